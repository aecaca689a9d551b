"""A figure: panels in columns, over a caption."""

import io
import re
import textwrap
from collections.abc import Sequence
from typing import Any

import matplotlib
import matplotlib.figure
import numpy as np
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.transforms import offset_copy

from tui_erm.ui.charts.axes import Axis, LogAxis
from tui_erm.ui.charts.canvas import CHARACTER, SPACE, Canvas, runs
from tui_erm.ui.charts.chart import Bars, Chart, Field, Histogram, Panel, Polyline, Printout, Region
from tui_erm.ui.charts.inks import Ink, style
from tui_erm.ui.charts.svg import hex_of
from tui_erm.ui.charts.text import bare
from tui_erm.ui.figures import layers, names
from tui_erm.ui.figures.paper import PAPER, colour, typeset

FONT, SMALL_FONT = 12, 9.5  # in points
LETTER_WIDTH, LINE_HEIGHT = 0.602, 1.45  # of a fixed-width font, for each point of its size
STYLE: dict[Any, Any] = {
    "font.size": FONT,
    "text.parse_math": False,  # users' text stays text
    "text.usetex": False,
    "axes.titlesize": FONT + 0.5,
    "axes.titleweight": "bold",
    "axes.titlelocation": "left",
    "axes.titlepad": 9,
    "axes.facecolor": "white",
    "axes.edgecolor": colour(Ink.DIM),
    "axes.spines.top": False,
    "axes.spines.right": False,
    "xtick.labelsize": FONT - 1.5,
    "ytick.labelsize": FONT - 1.5,
    **dict.fromkeys(("text.color", "axes.labelcolor", "xtick.color", "ytick.color"), colour(Ink.TEXT)),
}
UNDATED: dict[str, dict[str, None]] = {"pdf": {"CreationDate": None}, "svg": {"Date": None}}


class Figure(matplotlib.figure.Figure):
    """A notebook shows it even where pyplot has not been imported."""

    def _repr_png_(self) -> bytes:
        return self.as_bytes("png", dpi=100)

    def as_bytes(self, kind: str, dpi: int = 200) -> bytes:
        """The same figure gives the same file. Journals refuse the fonts that a PDF would have by default."""
        file = io.BytesIO()
        with matplotlib.rc_context({"pdf.fonttype": 42, "svg.hashsalt": "tui-erm"}):
            self.savefig(file, format=kind, dpi=dpi, metadata=UNDATED.get(kind))
        return file.getvalue()


def compose(columns: Sequence[Sequence[Panel]], caption: str, width: float, height: float) -> Figure:
    """The size is in inches."""
    if all(isinstance(panel, Printout) for column in columns for panel in column):
        rows = max(sum(_printed(panel).shape[1] for panel in each if isinstance(panel, Printout)) for each in columns)
        height = min(height, 1.2 + rows * FONT * LINE_HEIGHT / 72)
    with matplotlib.rc_context(STYLE):
        figure = Figure((width, height), dpi=100, facecolor="white", layout="constrained")
        FigureCanvasAgg(figure)
        figure.set_layout_engine("constrained", w_pad=0.1, h_pad=0.07)
        lines = textwrap.fill(typeset(caption), int(width * 72 / SMALL_FONT / 0.53))
        figure.supxlabel(lines, x=0.1 / width, ha="left", size=SMALL_FONT, color=colour(Ink.DIM))
        widths = [max(map(_width, column)) for column in columns]
        grid, drawn = figure.add_gridspec(1, len(columns), width_ratios=widths), []
        for place, column, share in zip(grid, columns, widths, strict=True):  # type: ignore[call-overload]
            stack = place.subgridspec(len(column), 1, height_ratios=[panel.tall for panel in column])
            for room, panel in zip(stack, column, strict=True):
                axes, inches = figure.add_subplot(room), width * share / sum(widths)
                drawn.append((axes, panel, inches, _draw(axes, panel, inches, height / len(column))))
        _name_everything(figure, drawn)
    return figure


def _width(panel: Panel) -> float:
    return panel.columns / 52 if isinstance(panel, Printout) else 0.85 if panel.to_scale and panel.tall == 1 else 1


def _draw(axes: Axes, panel: Panel, width: float, height: float) -> list[names.Name]:
    title = bare(panel.title)
    axes.set_title(textwrap.fill(title[:1].upper() + title[1:], max(16, int((width - 0.8) * 72 / FONT / 0.62))))
    if isinstance(panel, Printout):
        axes.set_axis_off()
        return []
    _draw_axes(axes, panel, width, height)
    drawn = [name for layer in panel.layers for name in layers.draw(axes, layer, panel)]
    _draw_legend(axes, panel, width)
    return drawn


def _draw_axes(axes: Axes, chart: Chart, width: float, height: float) -> None:
    x, y = chart.x, chart.y
    axes.set_xscale("log" if isinstance(x, LogAxis) else "linear")
    axes.minorticks_off()
    if chart.across:
        axes.set_xticks(*_ticks(x, min(6 if chart.to_scale else 11, width * 10 / x.spacing + 1)))
    if chart.up and not any(isinstance(layer, Histogram) for layer in chart.layers):
        most = 4 * height if y.whole else 6 if chart.to_scale else 1.6 * height  # whole ones may be the names of rows
        axes.set_yticks(*_ticks(y, max(3, most * min(chart.tall, 1))))
    if not chart.across:
        axes.set_axis_off()
    elif not chart.up:
        axes.set_yticks([])
    filled = any(isinstance(layer, Region | Bars | Histogram | Field) for layer in chart.layers)
    below = 0.03 * y.high * (y.low == 0 and not filled)  # so that a line at zero does not hide in the axis
    axes.set(xlim=(x.low, x.high), ylim=(y.low - below, y.high), xlabel=chart.across, ylabel=chart.up)
    if chart.to_scale:
        axes.set_aspect("equal", anchor="N")


def _ticks(axis: Axis, most: float) -> tuple[list[float], list[str]]:
    ticks = [(place, label) for place, label in axis.ticks(most) if label]
    return [place for place, _ in ticks], [typeset(label) for _, label in ticks]


def _draw_legend(axes: Axes, chart: Chart, width: float) -> None:
    """Under the axes, for what has no one place where its name could stand."""
    if labels := axes.get_legend_handles_labels()[1]:
        handle = 3 if any(isinstance(layer, Polyline) and layer.listed for layer in chart.layers) else 1.2
        entries = [len(each) + round(2 * handle) for each in labels]
        room = int(width * 72 / (FONT - 2) / 0.55) - 6
        across = len(labels) if sum(entries) + 4 * len(labels) <= room else room // (max(entries) + 1)
        drop = 22 + 14 * len(chart.across.splitlines()) if chart.across else 0  # past the ticks and the axis's name
        under = offset_copy(axes.transAxes, axes.figure.figure, y=-drop, units="points")
        options = {"frameon": False, "fontsize": FONT - 2, "handlelength": handle, "columnspacing": 1.2}
        axes.legend(loc="upper center", bbox_to_anchor=(0.5, 0), bbox_transform=under, ncols=max(1, across), **options)


def _name_everything(figure: Figure, drawn: list[tuple[Axes, Panel, float, list[names.Name]]]) -> None:
    """A region too thin for its name goes in the legend, which moves the layout, so those are found first."""
    figure.draw_without_rendering()
    for axes, panel, width, found in drawn:
        if isinstance(panel, Chart) and any(name.floor is not None for name in found):
            for name in names.place(axes, found):
                next(each for each in axes.collections if each.get_gid() == name.text).set_label(name.text)
            for text in list(axes.texts):
                text.remove()
            _draw_legend(axes, panel, width)
    figure.draw_without_rendering()
    for axes, panel, _, found in drawn:
        if isinstance(panel, Printout):
            _print(axes, panel)
        else:
            in_legend = axes.get_legend_handles_labels()[1]
            names.place(axes, [name for name in found if name.floor is None or name.text not in in_legend])


def _printed(printout: Printout) -> Any:
    """Its cells, down to the last row that is used."""
    canvas = Canvas(printout.columns, printout.rows, PAPER)
    printout.draw(canvas)
    cells = canvas.finished()
    return cells[:, : 1 + np.flatnonzero((cells[CHARACTER] != SPACE).any(axis=1)).max(initial=0)]


def _print(axes: Axes, printout: Printout) -> None:
    cells = _printed(printout)
    width, height = np.array(axes.bbox.size) * 72 / axes.figure.dpi
    size = min(FONT, width / printout.columns / LETTER_WIDTH, height / cells.shape[1] / LINE_HEIGHT)
    axes.set(xlim=(0, width / size / LETTER_WIDTH), ylim=(height / size / LINE_HEIGHT, 0))
    for row in range(cells.shape[1]):
        for column, text, ink, shade in runs(cells[:, row]):
            look = style(PAPER, ink, shade)
            if shade:
                axes.fill_between([column, column + len(text)], row, row + 1, color=hex_of(look.bgcolor), lw=0)
            font = {"family": "DejaVu Sans Mono", "size": size, "weight": "bold" if look.bold else "normal"}
            for word in re.finditer(r"\S+", text):  # each in its own place, since letters are rounded to pixels
                axes.text(column + word.start(), row + 0.75, word[0], font, color=hex_of(look.color), in_layout=False)
