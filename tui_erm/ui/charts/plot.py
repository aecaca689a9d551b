"""A plot: two axes, and things to draw between them. Lines are solid, and named where they run."""

from typing import Any, Self

import numpy as np
from msgspec import Struct
from numpy.typing import ArrayLike

from tui_erm.core.numerics.arrays import Bools, Floats, Ints, Numbers
from tui_erm.ui.charts import naming
from tui_erm.ui.charts.axes import Axis
from tui_erm.ui.charts.canvas import CHARACTER, SPACE, Canvas
from tui_erm.ui.charts.chart import Band, Side
from tui_erm.ui.charts.inks import INKS, Glyph, Ink, Shade
from tui_erm.ui.charts.raster import BRAILLE, rasterise
from tui_erm.ui.charts.text import inked

EIGHTHS = " ▁▂▃▄▅▆▇█"
ROOMY = 22  # rows from which the x axis has its labels on a row of their own

_DOT_ROWS = (0b1001, 0b10010, 0b100100, 0b11000000)  # braille's bits, from the top


def _touching(dots: int) -> int:
    """The rows of a braille cell that hold these dots, and the rows next to them."""
    held = [row for row, bits in enumerate(_DOT_ROWS) if dots & bits]
    return sum(bits for row, bits in enumerate(_DOT_ROWS) if any(abs(row - each) <= 1 for each in held))


_TOUCHING = np.array([_touching(dots) for dots in range(256)], np.uint32)


class _Name(Struct, frozen=True):
    text: str
    ink: Ink
    cells: Bools
    at: float
    inside: bool = False
    side: Side | None = None


class Plot:
    """Use it in a `with` block: names are placed at its end, once it is known where everything lies.

    Wherever a method takes `at`, that is the share of the width near which the name should stand.
    """

    def __init__(self, canvas: Canvas, x: Axis, y: Axis, y_labels: bool = True, axes: bool = True) -> None:
        self.x, self.y, self.area = x, y, canvas
        self._centred = axes and y_labels  # the ends of the y axis sit in the middle of their rows, as labels do
        if axes:
            self._draw_axes(canvas, y_labels)
        self._lines: list[tuple[Ink, Floats, Floats, Bools]] = []
        self._crowd = np.zeros((self.area.height, self.area.width), int)  # lines through each cell
        self._line_dots = np.zeros(self._crowd.shape, np.uint32)
        self._inked_dots = np.zeros(self._crowd.shape, np.uint32)  # of the line that gives each cell its ink
        self._names: list[_Name] = []
        self._upright_names: list[tuple[str, Ink, int, bool]] = []

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        for name in sorted(self._names, key=lambda name: (name.inside, -len(name.text))):  # the hardest to place first
            characters = self.area.cells[CHARACTER]
            taken = np.where(characters == SPACE, 0, np.where(self._crowd > 0, naming.LINE, naming.TEXT))
            taken[characters == ord(self.area.spell(Glyph.UPRIGHT))] = 1.5
            if name.side:
                taken += _wrong_side(name.cells, name.side)
            length = self.area.measure(name.text)
            if found := naming.place(length, name.cells, self._crowd > 0, taken, name.at, name.inside):
                self.area.write(*found, name.text, name.ink)
                self._crowd[found[1], found[0] : found[0] + length] = 0
        for upright in self._upright_names:
            self._name_upright(*upright)

    # Axes

    def _draw_axes(self, canvas: Canvas, y_labels: bool) -> None:
        axis_rows = 2 if canvas.height >= ROOMY else 1
        self.y, ticks = self.y.fitted(canvas.height - axis_rows) if y_labels else (self.y, [])
        margin = max(self.y.margin, *(canvas.measure(label) for _, label in ticks)) + 1 if ticks else 0
        self.area, below = canvas.part(x=margin).above(max(0, canvas.height - axis_rows))
        if margin and self.area.height:
            spine = canvas.part(width=margin, height=self.area.height)
            spine.put(np.s_[:, -1:], "│", Ink.FRAME)
            for value, label in ticks:
                spine.write_right(int(self.rows(value)), inked(Ink.DIM, label) + "┤", Ink.FRAME)
            canvas.write(margin - 1, self.area.height, "└", Ink.FRAME)
        if self.area.width and below.height:
            in_corner = canvas.measure(self.x.name) < margin - 1
            if in_corner:
                canvas.part(width=margin - 2).write_right(canvas.height - 1, self.x.name)
            self._draw_x_axis(below, axis_rows - 1, "" if in_corner else self.x.name)

    def _draw_x_axis(self, below: Canvas, row: int, name: str) -> None:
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

    # From values to cells, and back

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

    @property
    def pixels(self) -> tuple[Floats, Floats]:
        """x and y at the middle of each half cell, top row first, on linear axes. A half cell is square."""
        bottom, top = self._up([self.y.low, self.y.high])
        shares = (_middles(2 * self.area.height)[::-1] - bottom) / (top - bottom or 1)
        x, y = np.meshgrid(self.centres, self.y.low + (self.y.high - self.y.low) * shares)
        return x, y

    # Lines

    def line(
        self, x: ArrayLike, y: ArrayLike, ink: Ink, name: str = "", at: float = 0.5, side: Side | None = None
    ) -> None:
        """A NaN breaks the line. A cell has one ink, so lines that share it take turns.

        The others keep only the dots that touch those of the line whose turn it is: no line strays in another's colour.
        """
        across, up = self.x.unit(x), self._up(y)
        dots = rasterise(across, up, self.area.width, self.area.height)
        self._put_dots(dots, ink, name, at, side)
        self._line_dots |= dots
        characters = self.area.cells[CHARACTER]
        dotted = (dots > 0) & (characters > BRAILLE) & (characters <= BRAILLE + 0xFF)
        characters[dotted] = BRAILLE + (self._line_dots[dotted] & _TOUCHING[self._inked_dots[dotted]])
        self._lines.append((ink, across, up, dots > 0))

    def level(self, y: float, ink: Ink, name: str = "", at: float = 0.5) -> None:
        self.line([self.x.low, self.x.high], [y, y], ink, name, at)

    def dots(self, x: ArrayLike, y: ArrayLike, ink: Ink, name: str = "", at: float = 0.5) -> None:
        """Many small points, not joined."""
        self._put_dots(rasterise(self.x.unit(x), self._up(y), self.area.width, self.area.height, False), ink, name, at)

    def _put_dots(self, dots: Numbers, ink: Ink, name: str, at: float, side: Side | None = None) -> None:
        area, cells = self.area, dots > 0
        self._crowd += cells
        turn = np.add.outer(np.arange(area.height), np.arange(area.width))
        drawn = cells & (turn % np.maximum(self._crowd, 1) == self._crowd - 1)
        self._inked_dots[drawn] = dots[drawn]
        character = INKS[ink].ascii_line
        area.put(drawn, character if area.look.ascii else BRAILLE + dots[drawn], ink)
        if name:
            self._names.append(_Name(f"{name} ({character})" if area.look.ascii else name, ink, cells, at, side=side))

    def upright(self, x: float, ink: Ink = Ink.DIM, name: str = "", top: bool = False) -> None:
        """A vertical line, behind whatever is drawn already. Its name stands at its foot, or at its top."""
        if not (0 <= self.x.unit(x) <= 1 and self.area.cells.size):
            return
        column = int(self.columns(x))
        strip = self.area.part(column, width=1)
        strip.put(strip.cells[CHARACTER] == SPACE, Glyph.UPRIGHT, ink if ink != Ink.DIM else Ink.FRAME)
        if name:
            self._upright_names.append((name, ink, column, top))

    def _name_upright(self, name: str, ink: Ink, column: int, top: bool) -> None:
        length, blank = self.area.measure(name), (SPACE, ord(self.area.spell(Glyph.UPRIGHT)))
        for row in range(self.area.height) if top else reversed(range(self.area.height)):
            for start in (column + 1, column - length):
                under = self.area.cells[CHARACTER, row, max(start - 1, 0) : start + length + 1]
                if 0 <= start <= self.area.width - length and np.isin(under, blank).all():
                    self.area.write(start, row, name, ink)
                    return

    def remark(self, text: str, ink: Ink) -> None:
        """A few words at the top, about a line that lies above the plot."""
        top = np.zeros(self._crowd.shape, bool)
        top[:1] = True
        self._names.append(_Name(f"{'^' if self.area.look.ascii else '↑'} {text}", ink, top, 0.7, inside=True))

    # Marks

    def _inside(self, x: ArrayLike, y: ArrayLike) -> tuple[Floats, Floats]:
        """The points that lie on the plot, as shares of its width and height."""
        across, up = np.broadcast_arrays(*np.atleast_1d(self.x.unit(x), self._up(y)))
        inside = (np.abs(across - 0.5) <= 0.5) & (np.abs(up - 0.5) <= 0.5) & (self.area.cells.size > 0)
        return across[inside], up[inside]

    def visible(self, x: ArrayLike, y: ArrayLike) -> int:
        """How many marks these points would make. Some share a cell, and some lie off the plot."""
        across, up = self._inside(x, y)
        return len(set(zip(_cell(across, self.area.width).tolist(), _cell(up, self.area.height).tolist(), strict=True)))

    def marks(self, x: ArrayLike, y: ArrayLike, glyph: str, ink: Ink, name: str = "") -> None:
        across, up = self._inside(x, y)
        rows, columns = self.area.height - 1 - _cell(up, self.area.height), _cell(across, self.area.width)
        if len(rows) == 1:
            rows[0] = self._row_on_line(ink, across[0], up[0], rows[0], columns[0])
        if len(rows):
            self._put_marks((rows, columns), glyph, ink, name, float(across.mean()))

    def _put_marks(self, where: Any, glyph: str, ink: Ink, name: str, at: float) -> None:
        self.area.put(where, glyph, ink)
        self._crowd[where] = 0
        if name:
            cells = np.zeros(self._crowd.shape, bool)
            cells[where] = True
            self._names.append(_Name(name, ink, cells, at))

    def mark_row(self, x: float, y: float, ink: Ink) -> int:
        """The row that a lone mark of this ink would take."""
        row = int(self.rows(y))
        if not self.area.cells.size:
            return row
        return self._row_on_line(ink, float(self.x.unit(x)), float(self._up(y)), row, int(self.columns(x)))

    def _row_on_line(self, ink: Ink, across: float, up: float, row: int, column: int) -> int:
        """Rounding may part a mark from the line of its ink, when the two agree to within a dot."""
        for line_ink, xs, ups, cells in self._lines:
            line_rows = np.flatnonzero(cells[:, column])
            if line_ink == ink and len(line_rows) and abs(np.interp(across, xs, ups) - up) * self.area.height < 0.25:
                return int(line_rows[np.abs(line_rows - row).argmin()])
        return row

    def mark_axis(self, x: ArrayLike, glyph: str, ink: Ink, name: str = "") -> None:
        """Just above the x axis."""
        if 0 <= self.x.unit(x) <= 1 and self.area.cells.size:
            self._put_marks((-1, int(self.columns(x))), glyph, ink, name, float(self.x.unit(x)))

    # Regions, in half blocks

    def region(self, halves: Bools, shade: Shade, name: str = "", ink: Ink = Ink.TEXT, at: float = 0.5) -> None:
        """Shade the half cells that are true in an array laid out as `pixels` is. The name goes inside if it can."""
        self.area.shade_halves(shade, halves)
        if name:
            self._names.append(_Name(name, ink, halves[::2] | halves[1::2], at, inside=True))

    def band(self, band: Band) -> None:
        """Shade what lies between two curves. The true risk's band keeps half a cell where it is thinner than that."""
        across, low, high = np.broadcast_arrays(self.x.unit(band.x), self._up(band.low), self._up(band.high))
        if across.size:
            columns, up = _middles(self.area.width), _middles(2 * self.area.height)[::-1, None]
            bottom, top = (np.interp(columns, across, edge, left=np.nan, right=np.nan) for edge in (low, high))
            halves = (bottom <= up) & (up < top)
            if band.shade == Shade.BAND:
                halves |= np.abs(up - (bottom + top) / 2) * 4 * self.area.height <= 1
            self.region(halves, band.shade, band.name, band.ink, band.at)

    # Bars

    def counts(self, values: ArrayLike) -> Ints:
        """How many of the values fall in each column: a histogram for `bars`. Those off the axis count at its ends."""
        return np.bincount(self.columns(values), minlength=self.area.width)[: self.area.width]

    def bars(self, heights: ArrayLike, ink: Ink, name: str = "", at: float = 0.5) -> None:
        """One bar a column, in eighths of a cell. Any height above zero shows."""
        eighths = np.ceil(np.clip(self.y.unit(heights), 0, 1) * 8 * self.area.height).astype(int)
        levels = np.clip(eighths - 8 * np.arange(self.area.height)[::-1, None], 0, 8)
        glyphs: Numbers = np.array([ord(glyph) for glyph in self.area.spell(EIGHTHS)])
        self.area.put(levels > 0, glyphs[levels[levels > 0]], ink)
        self._crowd[levels > 0] = 1
        if name:
            self._names.append(_Name(name, ink, levels > 0, at))


def _wrong_side(line: Bools, side: Side) -> Bools:
    rows = np.s_[:] if side == "above" else np.s_[::-1]
    return np.asarray(np.logical_or.accumulate(line[rows])[rows])


def _middles(count: int) -> Floats:
    return (np.arange(count) + 0.5) / max(count, 1)


def _cell(unit: Floats, count: int) -> Ints:
    return np.asarray(np.clip(np.floor(unit * count), 0, max(count - 1, 0)), int)
