"""A chart as data. Its drawing in the terminal, its CSV and its figure all derive from this.

`at` is the share of the width near which a name should stand. `column` is a series' name in a CSV: by default its
name on the chart, and None if the chart's `further` rows hold it already.
"""

import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Literal

import numpy as np
from msgspec import Struct
from numpy.typing import ArrayLike

from tui_erm.core.numerics.arrays import Bools, Floats, Ints
from tui_erm.core.numerics.strict import ROUNDING
from tui_erm.ui.charts.axes import Axis
from tui_erm.ui.charts.canvas import Canvas
from tui_erm.ui.charts.inks import Glyph, Ink, Shade

Side = Literal["above", "below"]
Record = Mapping[str, object]
COMB = 0.4  # steps to a bin, under which each step stands apart


class Series(Struct, frozen=True):
    x: ArrayLike
    y: ArrayLike
    ink: Ink
    name: str = ""
    at: float = 0.5
    column: str | None = ""


class Polyline(Series, frozen=True):
    """A NaN breaks it."""

    side: Side | None = None  # for its name
    brief: str = ""  # its name on a narrow plot
    above: str = ""  # a remark, in its place if it all lies above the plot
    listed: str = ""  # in a figure, its name in the legend: it is one of a bundle, told apart by their dashes


class Points(Series, frozen=True):
    """Values that are marked one by one while they are few."""

    joined: bool = False  # whether neighbours are alike, so that many make a line


class Bars(Series, frozen=True):
    """One at each whole x. Shaded bars stand side by side."""

    shade: Shade | None = None


class Region(Series, frozen=True, kw_only=True):
    """One part of a stack: `y` is its thickness."""

    floor: Floats
    shade: Shade
    brief: str = ""


class Level(Struct, frozen=True):
    y: float
    ink: Ink
    name: str = ""
    at: float = 0.5
    column: str = ""


class Band(Struct, frozen=True):
    x: ArrayLike
    low: ArrayLike
    high: ArrayLike
    shade: Shade
    name: str = ""
    ink: Ink = Ink.TEXT
    at: float = 0.5
    column: str | None = ""  # with _low and _high


class Marks(Struct, frozen=True):
    x: ArrayLike
    y: ArrayLike | None  # None puts one mark on the x axis
    glyph: Glyph
    ink: Ink
    name: str = ""
    lifted: bool = False  # whether it stands just above its place, clear of a region


class Pair(Struct, frozen=True):
    """Two values on one sample. Where their marks would cover each other they become one, with this name."""

    x: float
    heights: Mapping[Ink, float]
    name: str


class Upright(Struct, frozen=True):
    x: float
    ink: Ink = Ink.DIM
    name: str = ""
    top: bool = False  # whether its name stands there
    foot: float | None = None  # the height at which it stops, above any regions


class Span(Struct, frozen=True):
    """The distance between two heights."""

    x: float
    low: float
    high: float
    ink: Ink
    name: str = ""


class Histogram(Struct, frozen=True):
    """Values from 0 up, in order, with those over a limit picked out."""

    values: Floats
    grain: float  # the step in which they come
    limit: float
    name: str  # of those over it
    series: str  # in a CSV

    def bins(self, end: float, most: int) -> tuple[Floats, Ints]:
        """Edges and counts. The last bin takes all that lies past the end."""
        steps = end / most / self.grain  # bins of whole steps avoid a false comb, and finer ones show a real comb
        width = self.grain * (steps if steps < COMB else math.ceil(steps))
        inner = self.limit + width * np.arange(-math.ceil(self.limit / width), math.ceil((end - self.limit) / width))
        clear = np.minimum(inner, end - inner) > end / most / 2  # a sliver at either end could not be seen
        inner = inner[clear | ((inner == self.limit) & (inner < end))]
        counts = np.bincount(np.searchsorted(inner + ROUNDING, self.values), minlength=len(inner) + 1)
        return np.array([0, *inner, max(end, self.values[-1])]).round(12), counts


class Field(Struct, frozen=True):
    """A shaded part of a picture, in a figure."""

    cells: Bools  # as [row, column], from the bottom left to the top right
    shade: Shade
    name: str


Layer = Series | Level | Band | Marks | Pair | Upright | Span | Histogram | Field


class Chart(Struct, frozen=True):
    title: str
    x: Axis
    y: Axis
    layers: Sequence[Layer]  # from the back to the front
    across: str  # what x is, in words
    up: str  # and y
    key: str = "n"  # the CSV column of x
    columns: Sequence[str] = ()  # those that its CSV always has
    further: Callable[[], Iterable[Record]] = tuple  # the numbers behind the drawing, such as trials and intervals
    footroom: bool = False  # whether a tall plot leaves room below zero, for the name of a line that lies there
    tall: float = 1  # in a figure, its height beside those above and below it
    to_scale: bool = False  # in a figure, whether a unit is as long on both axes


class Printout(Struct, frozen=True):
    """A table in a figure, set in fixed-width type as the terminal has it."""

    draw: Callable[[Canvas], object]
    columns: int
    rows: int = 20  # at most
    tall: float = 1
    title: str = ""


Panel = Chart | Printout
