"""A histogram of a class's few numbers, with its count on each bar."""

from collections.abc import Sequence

import numpy as np
from msgspec import Struct

from tui_erm.core.numerics.arrays import Floats, Ints
from tui_erm.notation import real
from tui_erm.ui.charts.axes import Axis, round_above
from tui_erm.ui.charts.canvas import Canvas
from tui_erm.ui.charts.inks import Ink
from tui_erm.ui.charts.plot import Plot

BINS = 20
WILD = 5  # times the median size, beyond which a number must not squeeze the others into one bar
LARGEST = 1e15


class Mark(Struct, frozen=True):
    value: float
    name: str
    ink: Ink
    is_edge: bool = False  # whether no bar may straddle it


def draw_histogram(
    canvas: Canvas, values: Sequence[float], unit: str, ink: Ink, mark: Mark | None, are_over: Sequence[bool] = ()
) -> None:
    """Those that `are_over` their limit are drawn as a warning."""
    numbers = np.clip(np.array(values, float), -LARGEST, LARGEST)
    edges = _edges(numbers, unit, mark)
    width = edges[1] - edges[0]
    counts = _counts(numbers, edges)
    over = _counts(numbers[np.flatnonzero(are_over)], edges)
    if beyond := len(numbers) - counts.sum():
        canvas.write_right(0, f"{beyond} off the chart", Ink.DIM)
        canvas = canvas.part(y=1)
    spare = canvas.width % len(counts)  # so that all bars are equally wide
    canvas = canvas.part(x=spare // 2, width=canvas.width - spare)
    axis = Axis(edges[0], edges[-1], whole=width >= 0.5, label=lambda value: f"{real(round(value, 12))}{unit}")
    rows = max(canvas.height - 2, 2)  # at most, for the bars and one row of counts
    with Plot(canvas, axis, Axis(0, max(counts.max(), 4) * rows / (rows - 1)), y_labels=False) as plot:
        if not plot.area.cells.size:
            return
        bin_of_column = np.searchsorted(edges, plot.centres) - 1
        is_filled = np.diff(bin_of_column, append=-1) == 0  # a bin's last column parts it from the next
        plot.bars(counts[bin_of_column] * is_filled, ink)
        plot.bars(over[bin_of_column] * is_filled, Ink.WARN)
        for place in np.flatnonzero(counts):
            columns, label = np.flatnonzero(is_filled & (bin_of_column == place)), str(counts[place])
            top = int(np.ceil(plot.y.unit(counts[place]) * plot.area.height))
            plot.area.write(columns[0] + max(len(columns) - len(label), 0) // 2, plot.area.height - top - 1, label)
        if mark:
            at = mark.value - 0.01 * width * mark.is_edge  # in the gap before the first bar beyond it
            plot.upright(at, mark.ink, f"{mark.name} {real(round(mark.value, 3))}{unit}", top=True)


def _edges(numbers: Floats, unit: str, mark: Mark | None) -> Floats:
    """People guess round numbers, so each of those is the middle of a bar."""
    sizes = np.abs(numbers[numbers != 0])
    tame = 100 if unit else WILD * np.median(sizes) if sizes.size else 0
    held = [0, *numbers[np.abs(numbers) <= tame], 1.25 * mark.value if mark else 0]
    low, high = min(held), min(max(held), 100) if unit and not (mark and mark.value > 100) else max(held)
    width = round_above(max(high - low, 1e-9) / BINS if high > low else 5)
    edge = mark.value % width if mark and mark.is_edge else width / 2
    first = np.ceil((low - edge) / width - 1e-9) - 1
    return np.asarray(edge + width * (first + np.arange(BINS + 2)))


def _counts(numbers: Floats, edges: Floats) -> Ints:
    """A number on an edge belongs below it, as a risk of exactly ε is no failure."""
    slack = 1e-9 * (edges[1] - edges[0])
    return np.asarray(np.diff(np.searchsorted(np.sort(numbers), edges + slack, side="right")))
