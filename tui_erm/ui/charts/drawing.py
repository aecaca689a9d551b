"""A chart, drawn in the terminal."""

import numpy as np
from msgspec.structs import replace
from numpy.lib.stride_tricks import sliding_window_view

from tui_erm.core.numerics.arrays import Floats
from tui_erm.core.numerics.strict import exceeds
from tui_erm.ui.charts import chart as layers
from tui_erm.ui.charts.axes import Axis, round_above
from tui_erm.ui.charts.canvas import CHARACTER, SHADE, SPACE, Canvas
from tui_erm.ui.charts.chart import Band, Bars, Chart, Histogram, Layer, Pair, Region
from tui_erm.ui.charts.inks import Glyph, Ink, Shade
from tui_erm.ui.charts.plot import Plot

TALL = 15  # rows from which there is footroom
LEAST_ROWS = 10  # that a chart needs, before a caption may take one


def draw_chart(canvas: Canvas, chart: Chart, y_labels: bool = True, axes: bool = True) -> Plot:
    y = replace(chart.y, low=-chart.y.high / canvas.height) if chart.footroom and canvas.height >= TALL else chart.y
    if chart.layers and isinstance(chart.layers[0], Histogram):
        y = _axis_of_shares(canvas, chart, chart.layers[0])
    with Plot(canvas, chart.x, y, y_labels, axes) as plot:
        for layer in chart.layers if plot.area.cells.size else ():
            _draw(plot, layer, chart)
    if regions := [layer for layer in chart.layers if isinstance(layer, Region)]:
        _level_regions(plot.area)
        for region in regions:
            _name_region(plot.area, region)
    return plot


def draw_captioned(canvas: Canvas, chart: Chart) -> None:
    """Under a row that names its axes, where there is room."""
    if canvas.height > LEAST_ROWS:
        caption, canvas = canvas.above(1)
        caption.write(0, 0, f"{chart.up}, by {chart.x.name}", Ink.DIM)
    draw_chart(canvas, chart)


def _draw(plot: Plot, layer: Layer, chart: Chart) -> None:
    row = (plot.y.high - plot.y.low) / max(plot.area.height - 1, 1)
    match layer:
        case layers.Polyline(_, y, ink) if layer.above and not (plot.y.unit(y) < 0.95).any():
            plot.remark(layer.above, ink)
        case layers.Polyline(x, y, ink, name, at):
            cramped = layer.brief and 2.5 * len(name) > plot.area.width
            plot.line(x, y, ink, layer.brief if cramped else name, at, layer.side)
        case layers.Level(y, ink, name, at):
            plot.level(y, ink, name, at)
        case layers.Points(x, y, ink, name) if np.size(x) <= plot.area.width // 3:
            plot.marks(x, y, Glyph.POINT, ink, name)
        case layers.Points(x, y, ink, name, at):
            (plot.line if layer.joined else plot.dots)(x, y, ink, name, at)
        case Band():
            plot.band(layer)
        case Region(x, y):
            plot.band(Band(x, layer.floor, layer.floor + np.asarray(y), layer.shade))
        case layers.Marks(x, None, glyph, ink, name):
            plot.mark_axis(x, glyph, ink, name)
        case layers.Marks(x, y, glyph, ink, name):
            plot.marks(x, np.asarray(y) + row * layer.lifted, glyph, ink, name)
        case layers.Upright(x, ink, name, top, None):
            plot.upright(x, ink, name, top)
        case layers.Upright(x, ink, name, _, foot) if foot is not None:
            plot.marks(x, np.arange(plot.y.high, foot + row, -row / 2), Glyph.UPRIGHT, Ink.FRAME)
            plot.marks(x, plot.y.high, Glyph.UPRIGHT, ink, name)
        case layers.Span(x, low, high, ink, name):  # only the rows whose middles it spans, or it looks a row too long
            inset = min(high - low, row) / 2
            plot.marks(x, np.linspace(low + inset, high - inset, 2 * plot.area.height), Glyph.GAP, ink, name)
        case Pair():
            _draw_pair(plot, layer)
        case Bars(_, y) if not np.size(y):
            pass
        case Bars(shade=None):
            _draw_bars(plot, layer)
        case Bars():
            _draw_side_by_side(plot, layer, [each for each in chart.layers if isinstance(each, Bars)])
        case Histogram():
            _draw_histogram(plot, layer)


def _draw_pair(plot: Plot, pair: Pair) -> None:
    if len({plot.mark_row(pair.x, y, ink) for ink, y in pair.heights.items()}) == 1:
        plot.marks(pair.x, sum(pair.heights.values()) / 2, Glyph.SAMPLE, Ink.STRONG, pair.name)
        return
    for ink, y in pair.heights.items():
        plot.marks(pair.x, y, Glyph.SAMPLE, ink)


def _draw_bars(plot: Plot, bars: Bars) -> None:
    places = np.clip(np.round(plot.centres), 0, np.size(bars.y) - 1).astype(int)
    heights = np.asarray(bars.y)[places]
    if plot.area.width >= 2 * np.size(bars.y):
        heights[np.flatnonzero(np.diff(places))] = 0  # a space between bars
    plot.bars(heights, bars.ink)


def _draw_side_by_side(plot: Plot, bars: Bars, group: list[Bars]) -> None:
    width = max(1, int(0.9 * plot.area.width / (plot.x.high - plot.x.low) / len(group)))
    slot = [each.shade for each in group].index(bars.shade)
    across, up = plot.pixels
    for middle, height in zip(plot.columns(bars.x), np.asarray(bars.y), strict=True):
        column = (plot.columns(across) - max(0, middle - width * len(group) // 2)) // width == slot
        plot.region(column & (up >= 0) & (up < height), bars.shade or Shade.BAR)


def _shares(plot: Plot, histogram: Histogram) -> tuple[Floats, Floats]:
    """The share of the values in each column's bar: those within the limit, and those over it."""
    values, limit = histogram.values, histogram.limit
    if plot.x.high / histogram.grain < 0.4 * plot.area.width:  # the comb is real, and each tooth gets its own column
        within, over = (plot.counts(values[exceeds(values, limit) == beyond].round(12)) for beyond in (False, True))
    else:
        edges, counts = histogram.bins(plot.x.high, plot.area.width)
        heights = counts[np.searchsorted(edges[1:-1], plot.centres, side="right")]
        within, over = heights * (plot.centres < limit), heights * (plot.centres >= limit)
    return within / len(values), over / len(values)


def _axis_of_shares(canvas: Canvas, chart: Chart, histogram: Histogram) -> Axis:
    """The bins depend on the width, so a trial plot finds the tallest bar."""
    trial = Plot(Canvas(canvas.width, canvas.height, canvas.look), chart.x, chart.y)
    tallest = float(np.max(_shares(trial, histogram))) if trial.area.cells.size else 1
    return replace(chart.y, high=min(1, round_above(tallest or 1, (1, 2, 3, 4, 6, 8))))


def _draw_histogram(plot: Plot, histogram: Histogram) -> None:
    within, over = _shares(plot, histogram)
    plot.bars(within, Ink.TRUE)
    plot.bars(over, Ink.WARN, histogram.name, at=0.9)


def _level_regions(area: Canvas) -> None:
    """A cell with a line in it has room for one shade. The lower one keeps a thin region from biting into it."""
    upper, lower = area.cells[SHADE:]
    crossed = (area.cells[CHARACTER] != SPACE) & (upper != Shade.NONE) & (lower != Shade.NONE)
    upper[crossed] = lower[crossed]


def _name_region(area: Canvas, region: Region) -> None:
    """Only where a name fits wholly inside, since outside it would seem to name the next region."""
    free = (area.cells[SHADE:] == region.shade).all(axis=0) & (area.cells[CHARACTER] == SPACE)
    for name in map(area.spell, (region.name, region.brief or region.name)):
        if len(name) <= area.width and len(starts := np.argwhere(sliding_window_view(free, len(name), 1).all(axis=2))):
            row, column = starts[np.abs(starts - starts.mean(axis=0)).sum(axis=1).argmin()].tolist()
            area.write(column, row, name)
            return
