"""A chart's layers, drawn on matplotlib's axes."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.textpath import TextPath
from matplotlib.ticker import PercentFormatter
from numpy.typing import ArrayLike
from scipy.interpolate import PchipInterpolator
from scipy.ndimage import gaussian_filter

from tui_erm.core.numerics.arrays import Floats
from tui_erm.ui.charts import chart as layers
from tui_erm.ui.charts.axes import LogAxis
from tui_erm.ui.charts.chart import Band, Bars, Chart, Field, Histogram, Layer, Marks, Points, Polyline
from tui_erm.ui.charts.inks import Glyph, Ink
from tui_erm.ui.charts.records import BINS
from tui_erm.ui.charts.text import bare
from tui_erm.ui.figures.names import Name
from tui_erm.ui.figures.paper import colour, tint

FEW_POINTS = 120  # up to which each is a mark, and not a speck
MARKERS: dict[Glyph, dict[str, Any]] = {
    Glyph.POSITIVE: {"marker": "+", "ms": 7, "mew": 1.4},
    Glyph.NEGATIVE: {"marker": "o", "ms": 5.5, "mew": 1.1, "mfc": "none"},
    Glyph.POINT: {"marker": "o", "ms": 4},
    Glyph.SAMPLE: {"marker": "o", "ms": 8},
    Glyph.CHOICE: {"marker": "D", "ms": 7},
    Glyph.BEST: {"marker": "*", "ms": 14, "mec": "white", "mew": 0.6},
    Glyph.ASKED: {"marker": "^", "ms": 10},
    Glyph.ENOUGH: {"marker": "^", "ms": 10, "mfc": "white"},
    Glyph.EVENT: {"marker": "s", "ms": 7},
    Glyph.CUT: {"marker": "|", "ms": 14, "mew": 3},
    Glyph.MISSED: {"marker": ".", "ms": 4},
    Glyph.BEYOND: {"marker": "x", "ms": 6, "mew": 1.5},
    Glyph.DECEPTIVE: {"marker": TextPath((-2, -3.6), "!", 10), "ms": 13, "mew": 0.5},
}
MEANINGS = {Glyph.BEST: "best", Glyph.BEYOND: "gap over ε"}  # which the screen gives in its words
# So that the lines can be told apart in grey too.
STROKES: dict[Ink, dict[str, Any]] = {
    Ink.BOUND: {"ls": (0, (5, 1.5))},
    Ink.TOLERANCE: {"lw": 1.5},
    Ink.DIM: {"lw": 1.2},
    Ink.FRAME: {"lw": 0.8, "alpha": 0.6},
}
DASHES = [(1, 0), (1, 1.5), (6, 2, 1, 2), (3, 3), (10, 3), (6, 2, 1, 2, 1, 2), (1, 4)]  # for a bundle of lines


def draw(axes: Axes, layer: Layer, chart: Chart) -> Iterator[Name]:
    """Yields what it has drawn, to be named or kept clear of. What has a `label` goes in the legend."""
    (left, right), (bottom, top) = axes.get_xlim(), axes.get_ylim()
    match layer:
        case Polyline(_, y, ink) if layer.above and not (chart.y.unit(y) < 0.95).any():
            yield Name(f"↑ {layer.above}", ink, [left, right], top, 0.7)
        case Polyline(x, y, ink) if layer.listed:
            x, y = _smooth(chart, x, y)
            dashes = DASHES[len(axes.get_legend_handles_labels()[1]) % len(DASHES)]
            stroke = {"dashes": dashes} if ink == Ink.DIM else {}
            line = axes.plot(x, y, lw=2.2, color=colour(ink), label=bare(layer.listed))[0]
            line.set(**STROKES.get(ink, {}), **stroke)
            yield Name("", ink, x, y)
        case Points(x, y, ink, name, at) if not (layer.joined and np.size(x) > FEW_POINTS // 6):
            size = 4 if np.size(x) <= FEW_POINTS else 2
            axes.plot(x, y, "o", ms=size, mew=0, color=colour(ink), gid=name)
            yield Name(name, ink, x, y, at, joined=False)
        case Polyline(x, y, ink, name, at) | Points(x, y, ink, name, at):
            x, y = _smooth(chart, x, y)
            axes.plot(x, y, lw=2.2, color=colour(ink), gid=name)[0].set(**STROKES.get(ink, {}))
            if ink == Ink.FRAME:  # one of many faint ones, which a name may cover
                axes.lines[-1].set_label("" if name in axes.get_legend_handles_labels()[1] else name)
            else:
                yield Name(name, ink, x, y, at, layer.side if isinstance(layer, Polyline) else None)
        case layers.Level(y, ink, name, at):
            yield from draw(axes, Polyline([left, right], [y, y], ink, name, at), chart)
        case Band():
            yield _fill(axes, layer, chart)
        case layers.Region(x, y, ink, name):
            yield _fill(axes, Band(x, layer.floor, layer.floor + np.asarray(y), layer.shade, name, ink), chart)
        case Marks():
            yield from _marks(axes, layer, chart)
        case layers.Pair(x, heights, name):
            for ink, y in heights.items():
                yield from _marks(axes, Marks(x, y, Glyph.SAMPLE, ink), chart)
            yield Name(name, Ink.STRONG, x, list(heights.values()), joined=False)
        case layers.Upright(x, ink, name) if left <= x <= right:
            solid = ink in (Ink.EMPIRICAL, Ink.YOURS)  # a rule's cut
            axes.axvline(x, color=colour(ink), lw=2 if solid else 1.2, ls="-" if solid else ":", zorder=1.5)
            yield Name(name, ink, x, [bottom, top], height=float(layer.top or layer.foot is not None))
        case layers.Span(x, low, high, ink, name):
            axes.plot([x, x], [low, high], color=colour(ink), lw=2, marker="_", ms=7, mew=2, zorder=3)
            yield Name(name, ink, x, [low, high])
        case Bars():
            yield _bars(axes, layer, [each for each in chart.layers if isinstance(each, Bars)])
        case Histogram():
            yield from _histogram(axes, layer, chart)
        case Field():
            _field(axes, layer, chart)


def _smooth(chart: Chart, x: ArrayLike, y: ArrayLike) -> tuple[Floats, Floats]:
    """Along decades, a curve through the points that never overshoots them. Elsewhere each point is a case apart."""
    x, y = (np.asarray(each, float) for each in np.broadcast_arrays(x, y))
    if not (isinstance(chart.x, LogAxis) and len(x) > 2 and (np.diff(x) > 0).all() and np.isfinite(y).all()):
        return x, y
    close = np.union1d(x, np.geomspace(x[0], x[-1], 300))
    return close, PchipInterpolator(np.log(x), y)(np.log(close))


def _fill(axes: Axes, band: Band, chart: Chart) -> Name:
    (close, bottom), (others, top) = _smooth(chart, band.x, band.low), _smooth(chart, band.x, band.high)
    top = np.interp(close, others, top)
    axes.fill_between(close, bottom, top, color=tint(band.shade), lw=0, gid=band.name)
    return Name(band.name, band.ink, close, top, floor=bottom)


def _marks(axes: Axes, marks: Marks, chart: Chart) -> Iterator[Name]:
    x, y = np.broadcast_arrays(*np.atleast_1d(marks.x, axes.get_ylim()[0] if marks.y is None else marks.y))
    seen = (np.abs(chart.x.unit(x) - 0.5) <= 0.501) & ((np.abs(chart.y.unit(y) - 0.5) <= 0.501) | (marks.y is None))
    if not seen.any():
        return
    style = MARKERS.get(marks.glyph, MARKERS[Glyph.POINT])
    crowd = sum(np.size(layer.x) for layer in chart.layers if isinstance(layer, Marks))
    if crowd > FEW_POINTS and marks.glyph in (Glyph.POSITIVE, Glyph.NEGATIVE, Glyph.POINT):
        style = style | {"ms": 0.75 * style["ms"], "mew": 0.9}
    is_a_kind = np.ndim(marks.x) > 0  # and not one thing, to point at
    name = bare(marks.name).removesuffix(f" ({marks.glyph})") or MEANINGS.get(marks.glyph, "")
    line = axes.plot(x[seen], y[seen], ls="", color=colour(marks.ink), clip_on=False, zorder=4, **style)[0]
    line.set(label=name if is_a_kind else "", in_layout=False)
    yield Name("" if is_a_kind else name, marks.ink, x[seen], y[seen], joined=False)


def _bars(axes: Axes, bars: Bars, group: list[Bars]) -> Name:
    width, slot = 0.8 / len(group), [each is bars for each in group].index(True)
    x = np.asarray(bars.x) - 0.4 + width * (slot + 0.5)
    if bars.shade:
        axes.bar(x, bars.y, width, color=tint(bars.shade), ec=colour(Ink.DIM), lw=0.6, label=bars.name)
    else:
        pale = (colour(bars.ink), 0.18)  # so that lines and names can run over them
        axes.bar(x, bars.y, width, color=pale, ec=colour(bars.ink), label=bars.name)
    return Name("", bars.ink, x, bars.y, joined=False)


def _histogram(axes: Axes, histogram: Histogram, chart: Chart) -> Iterator[Name]:
    edges, counts = histogram.bins(chart.x.high, BINS)
    edges[-1], shares, over = chart.x.high, counts / counts.sum(), edges[:-1] >= histogram.limit
    axes.set_ylim(0, 1.15 * shares.max())
    axes.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    axes.locator_params(axis="y", nbins=3, steps=[1, 2, 5, 10])
    for ink, name, picked in ((Ink.TRUE, "", ~over), (Ink.WARN, histogram.name, over & (counts > 0))):
        left, width = edges[:-1][picked], np.diff(edges)[picked]
        axes.bar(left, shares[picked], width, align="edge", color=colour(ink), ec="white", lw=0.3)
        heights = np.linspace(0, shares[picked], 20)
        sides = np.r_[np.tile(left, 20), np.tile(left + width, 20)]
        yield Name(name, ink, sides, np.r_[heights, heights].ravel(), joined=False)


def _field(axes: Axes, field: Field, chart: Chart) -> None:
    if not field.cells.any():
        return
    cells = np.pad(field.cells.astype(float), 1, "edge")
    sizes = zip((chart.y, chart.x), field.cells.shape, strict=True)
    y, x = (axis.low + (axis.high - axis.low) * (np.arange(size + 2) - 0.5) / size for axis, size in sizes)
    rounded = gaussian_filter(cells, 1) if len(field.cells) > 1 else cells  # or the edges would be stairs
    axes.contourf(x, y, rounded, [0.5, 2], colors=[tint(field.shade)], zorder=0)
    axes.fill([], [], color=tint(field.shade), label=field.name)
