"""A chart: a titled panel with its legend outside the data, two axes, and things to draw between them."""

from collections.abc import Sequence
from enum import Enum

import numpy as np
from numpy.typing import ArrayLike

from tui_erm.core.numerics.arrays import Bools, Floats, Ints, Numbers
from tui_erm.ui.charts.axes import Axis
from tui_erm.ui.charts.canvas import CHARACTER, SPACE, Canvas
from tui_erm.ui.charts.inks import Ink, Look, Shade
from tui_erm.ui.charts.raster import BRAILLE, rasterise
from tui_erm.ui.charts.text import NO_BREAK, inked, shaded, unbroken

ALL_DOTS, LEFT_DOTS = 0b11111111, 0b01000111
EIGHTHS = " ▁▂▃▄▅▆▇█"


class Stroke(Enum):
    """Series differ by more than colour: a legend sample, a character for ASCII, and the dots kept, cell by cell."""

    SOLID = "⠤⠤⠤", "*", (ALL_DOTS,)
    DASHED = "⠤⠤ ", "=", (ALL_DOTS, ALL_DOTS, 0)
    SHORT = "⠤ ⠤", "~", (ALL_DOTS, 0)
    DOTTED = "⠄⠄⠄", ".", (LEFT_DOTS,)
    SPARSE = "⠄ ⠄", "-", (LEFT_DOTS, 0)
    POINTS = "⠂⠄⠁", ".", (ALL_DOTS,)


def line_key(look: Look, ink: Ink, stroke: Stroke, name: str) -> str:
    sample, character, _ = stroke.value
    return inked(ink, unbroken(f"{character * 2 if look.ascii else sample.strip()} {name}"))


def mark_key(ink: Ink, glyph: str, name: str) -> str:
    return inked(ink, unbroken(f"{glyph} {name}"))


def shade_key(shade: Shade, name: str) -> str:
    return shaded(shade, NO_BREAK * 2) + inked(Ink.DIM, unbroken(f" {name}"))


def panel(canvas: Canvas, title: str, legend: Sequence[str] = (), note: str = "") -> Canvas:
    """Draw a heading with a rule, a note at its right, and the legend. Returns the room that is left."""
    canvas.put(np.s_[:1], "─", Ink.FRAME)
    end = canvas.write(0, 0, f"{title} ", Ink.STRONG)
    keys = "  ".join(legend)
    if note and end + canvas.measure(note) + 2 <= canvas.width:
        canvas.write_right(0, f" {note}", Ink.DIM)
    elif note:
        keys += "  " + inked(Ink.DIM, unbroken(note))
    elif keys and end + canvas.measure(keys) + 2 <= canvas.width:
        canvas.write_right(0, f" {keys}")
        keys = ""
    return canvas.part(y=canvas.paragraph(1, keys.strip()) if keys else 1)


class Plot:
    def __init__(self, canvas: Canvas, x: Axis, y: Axis, y_labels: bool = True, axes: bool = True) -> None:
        self.x, self.y, self.area = x, y, canvas
        self._inked: Bools | bool = False
        self._centred = axes and y_labels  # the ends of the y axis sit in the middle of their rows, as labels do
        if not axes:
            return
        axis_rows = 2 if canvas.height >= 10 else 1  # a short chart writes its labels on the axis itself
        self.y, ticks = y.fitted(canvas.height - axis_rows) if y_labels else (y, [])
        margin = max((canvas.measure(label) for _, label in ticks), default=-1) + 1
        self.area, self._below = canvas.part(x=margin).above(max(0, canvas.height - axis_rows))
        if margin and self.area.height:
            spine = canvas.part(width=margin, height=self.area.height)
            spine.put(np.s_[:, -1:], "│", Ink.FRAME)
            for value, label in ticks:
                spine.write_right(int(self.rows(value)), inked(Ink.DIM, label) + "┤", Ink.FRAME)
            canvas.write(margin - 1, self.area.height, "└", Ink.FRAME)
        if self.area.width and self._below.height:
            in_corner = canvas.measure(x.name) < margin - 1 + (axis_rows - 1)
            canvas.write(0, canvas.height - 1, x.name if in_corner else "")
            self._draw_x_axis(axis_rows - 1, "" if in_corner else x.name)

    def _draw_x_axis(self, row: int, name: str) -> None:
        below = self._below
        below.put(np.s_[:1], "─", Ink.FRAME)
        ticks = self.x.ticks(max(2, below.width // self.x.spacing + 1))
        limit, free = below.width, 0
        if name:  # too long for the corner, so it ends the axis
            limit = below.write_right(0, f" {name}", Ink.TEXT)
        for value, label in ticks:
            column, length = int(self.columns(value)), below.measure(label)
            start = min(max(column - length // 2, 0), below.width - length)
            if start >= free and start + length <= (below.width if row else limit):
                if row and column < limit:
                    below.put(np.s_[0, column], "┬", Ink.FRAME)
                free = below.write(start, row, label, Ink.DIM) + 1

    def columns(self, x: ArrayLike) -> Ints:
        return _cell(self.x.unit(x), self.area.width)

    def rows(self, y: ArrayLike) -> Ints:
        return self.area.height - 1 - _cell(self._up(y), self.area.height)

    def _up(self, y: ArrayLike) -> Floats:
        rows = max(self.area.height, 2)
        return (0.499 + self.y.unit(y) * (rows - 1)) / rows if self._centred else self.y.unit(y)

    @property
    def centres(self) -> Floats:
        """The middle of each column, on a linear axis."""
        return self.x.low + (self.x.high - self.x.low) * _middles(self.area.width)

    def line(self, x: ArrayLike, y: ArrayLike, ink: Ink, stroke: Stroke = Stroke.SOLID) -> None:
        area = self.area
        dots = rasterise(self.x.unit(x), self._up(y), area.width, area.height, stroke is not Stroke.POINTS)
        _, character, pattern = stroke.value
        columns = np.arange(area.width)
        if not area.look.ascii and np.count_nonzero(dots) > 1:
            stacked = (dots[1:] > 0) & (dots[:-1] > 0)
            steep = stacked.sum(axis=0) > 1  # there the pattern runs down the rows
            along = np.where(steep, np.arange(area.height)[:, None], columns)
            dots = dots & np.array(pattern, np.uint32)[along % len(pattern)]
        # A cell has one ink, so lines that run together take turns.
        shared = (dots > 0) & self._inked
        drawn = (dots > 0) & ~(shared & (columns % 3 == 0))
        self._inked = self._inked | drawn
        area.put(drawn, character if area.look.ascii else BRAILLE + dots[drawn], ink)

    def level(self, y: float, ink: Ink, stroke: Stroke = Stroke.DOTTED) -> None:
        self.line([self.x.low, self.x.high], [y, y], ink, stroke)

    def upright(self, x: float, glyph: str, ink: Ink) -> None:
        """A vertical line, behind whatever is drawn already."""
        if 0 <= self.x.unit(x) <= 1 and self.area.width:
            column = self.area.part(int(self.columns(x)), width=1)
            column.put(column.cells[CHARACTER] == SPACE, glyph, ink)

    def marks(self, x: ArrayLike, y: ArrayLike, glyph: str, ink: Ink) -> None:
        across, up = np.broadcast_arrays(*np.atleast_1d(self.x.unit(x), self._up(y)))
        inside = (np.abs(across - 0.5) <= 0.5) & (np.abs(up - 0.5) <= 0.5) & (self.area.cells.size > 0)
        rows = self.area.height - 1 - _cell(up[inside], self.area.height)
        self.area.put((rows, _cell(across[inside], self.area.width)), glyph, ink)

    def mark_axis(self, x: float, glyph: str, ink: Ink) -> None:
        """On the x axis, or just above it where the axis carries its own labels."""
        if 0 <= self.x.unit(x) <= 1 and self.area.cells.size:
            row = self._below.part(height=1) if self._below.height > 1 else self.area.part(y=self.area.height - 1)
            row.put(np.s_[0, int(self.columns(x))], glyph, ink)

    def band(self, x: ArrayLike, low: ArrayLike, high: ArrayLike, shade: Shade) -> None:
        """Shade the cells that lie between two curves."""
        across, low, high = np.broadcast_arrays(self.x.unit(x), self._up(low), self._up(high))
        if across.size:
            columns, up = _middles(self.area.width), _middles(self.area.height)[::-1, None]
            up = up + 0.2 / max(self.area.height, 1)  # off the ticks, or a hair above a round value would fill a row
            bottom, top = (np.interp(columns, across, edge, left=np.nan, right=np.nan) for edge in (low, high))
            self.area.shade(shade, (bottom <= up) & (up < top))

    def bars(self, heights: Floats, ink: Ink) -> None:
        """One bar a column, in eighths of a cell. Any height above zero shows."""
        eighths = np.ceil(np.clip(self.y.unit(heights), 0, 1) * 8 * self.area.height).astype(int)
        levels = np.clip(eighths - 8 * np.arange(self.area.height)[::-1, None], 0, 8)
        glyphs: Numbers = np.array([ord(glyph) for glyph in self.area.spell(EIGHTHS)])
        self.area.put(levels > 0, glyphs[levels[levels > 0]], ink)


def _middles(count: int) -> Floats:
    return (np.arange(count) + 0.5) / max(count, 1)


def _cell(unit: Floats, count: int) -> Ints:
    return np.asarray(np.clip(np.floor(unit * count), 0, max(count - 1, 0)), int)
