"""A grid of character cells, each with an ink, and a shade for each of its halves."""

import copy
import unicodedata
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Any

import numpy as np
from msgspec import Struct
from rich.cells import cell_len

from tui_erm.core.numerics.arrays import Bools, Numbers
from tui_erm.ui.charts import text as texts
from tui_erm.ui.charts.inks import SHADE_AS_INK, SHADES, Ink, Look, Shade
from tui_erm.ui.charts.raster import BRAILLE

SPACE, WIDE_TAIL = ord(" "), 0  # the second cell of a wide character holds nothing
CHARACTER, INK, SHADE, LOWER_SHADE = range(4)
LOWER_HALF = ord("▄")
UPPER_DOTS, LOWER_DOTS = 0b00011011, 0b11100100  # of a braille character


class Spot(Struct, frozen=True):
    """A place that answers the mouse, in screen cells."""

    x: int
    y: int
    width: int
    height: int
    action: str
    argument: str = ""

    def holds(self, x: int, y: int) -> bool:
        return 0 <= x - self.x < self.width and 0 <= y - self.y < self.height


class Canvas:
    """A part of a canvas shares its cells with the whole, and nothing drawn on it can leave it."""

    def __init__(self, width: int, height: int, look: Look) -> None:
        self.cells = np.zeros((4, height, width), np.uint32)
        self.cells[CHARACTER] = SPACE
        self.look, self.x, self.y = look, 0, 0
        self.spots: list[Spot] = []
        self.clipped: list[str] = []  # text that did not fit

    @property
    def width(self) -> int:
        return int(self.cells.shape[2])

    @property
    def height(self) -> int:
        return int(self.cells.shape[1])

    @property
    def shape(self) -> tuple[int, int]:
        return self.height, self.width

    def part(self, x: int = 0, y: int = 0, width: int | None = None, height: int | None = None) -> "Canvas":
        part = copy.copy(self)
        x, y = max(x, 0), max(y, 0)
        part.cells = self.cells[:, y:, x:][:, : _at_least_zero(height), : _at_least_zero(width)]
        part.x, part.y = self.x + x, self.y + y
        return part

    def above(self, rows: int) -> tuple["Canvas", "Canvas"]:
        """Split into the first rows and the rest. A negative number counts from the bottom."""
        rows = rows if rows >= 0 else self.height + rows
        return self.part(height=rows), self.part(y=rows)

    def beside(self, columns: int, gap: int = 2) -> tuple["Canvas", "Canvas"]:
        return self.part(width=columns), self.part(x=columns + gap)

    def spell(self, text: str) -> str:
        return texts.to_ascii(text) if self.look.ascii else text

    def measure(self, text: str) -> int:
        return texts.width(self.spell(text))

    def wrap(self, text: str) -> tuple[str, ...]:
        return texts.wrap(self.spell(text), self.width)

    def write(self, x: int, y: int, text: str, ink: Ink = Ink.TEXT) -> int:
        """Write one row, and return the column after it."""
        for piece, piece_ink, shade in texts.spans(self.spell(text), ink):
            codes = _codes(piece)
            room = self.width - x if 0 <= y < self.height and x >= 0 else 0
            if len(codes) > room:
                self.clipped.append(texts.bare(text))
                if room <= 0:
                    break
                codes = codes[:room].copy()
                codes[-1] = ord("~" if self.look.ascii else "…")
                if room > 1 and _codes(piece)[room - 1] == WIDE_TAIL:
                    codes[-2] = SPACE
            cells = self.cells[:, y, x : x + len(codes)]
            cells[CHARACTER], cells[INK] = codes, piece_ink
            if shade is not None:
                cells[SHADE:] = shade
            if piece_ink == Ink.KEY:
                self.part(x, y, len(codes), 1).answer("key", piece)
            x += len(codes)
        return x

    def write_right(self, y: int, text: str, ink: Ink = Ink.TEXT) -> int:
        """Write against the right edge, and return the column where the text starts."""
        start = max(0, self.width - self.measure(text))
        self.write(start, y, text, ink)
        return start

    def write_rows(self, rows: Sequence[str], y: int = 0, ink: Ink = Ink.TEXT) -> int:
        """Returns the row after the last."""
        for place, row in enumerate(rows, y):
            self.write(0, place, row, ink)
        return y + len(rows)

    def paragraph(self, y: int, text: str, ink: Ink = Ink.TEXT) -> int:
        """Write wrapped text, and return the row after it."""
        return self.write_rows(self.wrap(text), y, ink)

    def write_at_foot(self, rows: Sequence[str], least: int = 0) -> "Canvas":
        """They take at least so many rows. Returns the room above."""
        above, foot = self.above(max(0, self.height - max(len(rows), least)))
        foot.write_rows(rows)
        return above

    def put(self, where: Any, glyph: str | Numbers, ink: Ink) -> None:
        """Set the cells that a NumPy index picks out."""
        self.cells[CHARACTER][where] = ord(self.spell(glyph)[0]) if isinstance(glyph, str) else glyph
        self.cells[INK][where] = ink

    def tint(self, where: Any, ink: Ink) -> None:
        """Change the ink of cells, and keep their characters."""
        self.cells[INK][where] = ink

    def shade(self, shade: Shade, where: Any = ...) -> None:
        self.cells[SHADE][where] = self.cells[LOWER_SHADE][where] = shade

    def shade_halves(self, shade: Shade, halves: Bools) -> None:
        """`halves` has two rows for each row of cells."""
        self.cells[SHADE][halves[::2]] = shade
        self.cells[LOWER_SHADE][halves[1::2]] = shade

    def answer(self, action: str, argument: str = "") -> None:
        self.spots.append(Spot(self.x, self.y, self.width, self.height, action, argument))

    def spot_at(self, x: int, y: int) -> Spot | None:
        return next((spot for spot in reversed(self.spots) if spot.holds(x, y)), None)

    def finished(self) -> Numbers:
        """Each cell's character, ink and shade as shown. A blank takes the ink before it."""
        cells = self.cells[:LOWER_SHADE].copy()
        characters, inks, shades = cells
        lower = self.cells[LOWER_SHADE]
        split = (shades != lower) & (characters == SPACE) & (self.look.shaded and not self.look.ascii)
        characters[split], inks[split] = LOWER_HALF, SHADE_AS_INK + lower[split]
        beside = _beside_band(characters, shades, lower)
        shades[~split] = np.maximum(shades, lower)[~split]  # a cell with a character has room for one shade
        shades[beside] = Shade.NONE
        if not self.look.shaded:
            textured = (characters == SPACE) & (shades > Shade.FOCUS)
            characters[textured] = np.array([ord(self.look.texture(shade)) for shade in Shade])[shades[textured]]
            inks[textured] = np.array([SHADES[shade].ink for shade in Shade])[shades[textured]]
            shades[shades != Shade.FOCUS] = Shade.NONE
        last_inked = np.maximum.accumulate(np.where(characters == SPACE, 0, np.arange(self.width)), axis=1)
        cells[INK] = np.take_along_axis(inks, last_inked, axis=1)  # longer runs, fewer escape codes
        return cells

    def to_text(self) -> str:
        return "".join(_decode(row).replace("\0", "").rstrip() + "\n" for row in self.finished()[CHARACTER])


def _beside_band(characters: Numbers, upper: Numbers, lower: Numbers) -> Bools:
    """The cells where a line runs just outside a band, which must not seem to hold it. The thinnest band stays."""
    in_upper, in_lower = upper == Shade.BAND, lower == Shade.BAND
    dotted = (characters > BRAILLE) & (characters <= BRAILLE + 0xFF)
    clear = (characters & np.where(in_upper, UPPER_DOTS, LOWER_DOTS)) == 0
    thick = in_upper.sum(axis=0) + in_lower.sum(axis=0) > 1
    return np.asarray(dotted & (in_upper != in_lower) & clear & thick)


def runs(row: Numbers) -> Iterator[tuple[int, str, int, int]]:
    """The stretches of one finished row that share a style: column, text, ink and shade."""
    starts = [0, *(np.flatnonzero((row[INK:, 1:] != row[INK:, :-1]).any(axis=0)) + 1).tolist()]
    text = _decode(row[CHARACTER])
    inks, shades = row[INK:, starts].tolist()
    for start, end, ink, shade in zip(starts, [*starts[1:], len(text)], inks, shades, strict=True):
        yield start, text[start:end].replace("\0", ""), ink, shade


def _decode(codes: Numbers) -> str:
    return codes.tobytes().decode("utf-32-le")


def _at_least_zero(number: int | None) -> int | None:
    return None if number is None else max(number, 0)


@lru_cache(maxsize=2048)
def _codes(text: str) -> Numbers:
    if not text.isascii():
        text = "".join((c + "\0")[: cell_len(c)] for c in unicodedata.normalize("NFC", text))
    return np.frombuffer(text.encode("utf-32-le"), np.uint32)
