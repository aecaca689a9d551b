"""Colours by role, so that a quantity keeps its colour everywhere.

The hues follow Okabe and Ito's palette for colour-blind readers. Inks are xterm-256 numbers even on true-colour
terminals, since those codes are half as long on the wire.
"""

from dataclasses import dataclass
from enum import IntEnum, auto
from functools import cache
from typing import Literal

from rich.color import Color
from rich.style import Style

Colours = Literal[16777216, 256, 16, 0]
TRUE_COLOUR: Colours = 16777216


class Ink(IntEnum):
    TEXT = 0
    STRONG = auto()
    DIM = auto()
    FRAME = auto()
    KEY = auto()
    WARN = auto()
    TRUE = auto()
    EMPIRICAL = auto()
    BOUND = auto()
    TOLERANCE = auto()  # ε and δ
    REALISABLE = auto()
    POSITIVE = auto()
    NEGATIVE = auto()


class Shade(IntEnum):
    NONE = 0
    BAR = auto()
    FOCUS = auto()
    BAND = auto()
    TOLERANCE = auto()
    PLUS = auto()
    WRONG = auto()
    BAYES = auto()
    APPROXIMATION = auto()
    ESTIMATION = auto()


# Dark and light in 256 colours, then dark and light in 16.
INKS = {
    Ink.TEXT: (252, 234, 7, 0),
    Ink.STRONG: (231, 16, 15, 0),
    Ink.DIM: (247, 241, 7, 8),
    Ink.FRAME: (241, 247, 8, 8),
    Ink.KEY: (222, 18, 11, 4),
    Ink.WARN: (209, 160, 9, 1),
    Ink.TRUE: (75, 26, 14, 4),
    Ink.EMPIRICAL: (214, 166, 11, 1),
    Ink.BOUND: (176, 126, 13, 5),
    Ink.TOLERANCE: (42, 29, 10, 2),
    Ink.REALISABLE: (229, 94, 15, 0),
    Ink.POSITIVE: (123, 24, 14, 6),
    Ink.NEGATIVE: (181, 95, 7, 0),
}
# Dark and light, then the texture that stands in where there are too few colours, in Unicode and in ASCII.
SHADES = {
    Shade.NONE: (234, 231, " ", " "),
    Shade.BAR: (236, 254, " ", " "),
    Shade.FOCUS: (24, 153, " ", " "),
    Shade.BAND: (17, 189, "░", ":"),
    Shade.TOLERANCE: (236, 194, "░", ":"),
    Shade.PLUS: (237, 195, "·", "'"),
    Shade.WRONG: (52, 224, "░", "/"),
    Shade.BAYES: (238, 252, "░", "."),
    Shade.APPROXIMATION: (58, 223, "▒", "%"),
    Shade.ESTIMATION: (18, 153, "·", ":"),
}
# Softer tints, dark and light, where the terminal has them.
TINTS = {
    Shade.BAND: ("#1f3550", "#d8e7fb"),
    Shade.TOLERANCE: ("#1d342d", "#dcf2e7"),
    Shade.PLUS: ("#24353b", "#e0f0f5"),
    Shade.WRONG: ("#57291f", "#fbd9cc"),
    Shade.APPROXIMATION: ("#60501c", "#f5df9b"),
    Shade.ESTIMATION: ("#20456e", "#c3dbf8"),
}
BOLD = (Ink.STRONG, Ink.KEY)


@dataclass(frozen=True)
class Look:
    """What the terminal can show, and what its user prefers."""

    light: bool = False
    ascii: bool = False
    colours: Colours = TRUE_COLOUR

    @property
    def shaded(self) -> bool:
        return self.colours >= 256

    def texture(self, shade: Shade) -> str:
        return SHADES[shade][3] if self.ascii else SHADES[shade][2]


@cache
def style(look: Look, ink: int, shade: int) -> Style:
    bold, column = ink in BOLD, int(look.light)
    if look.shaded:
        tints = TINTS.get(Shade(shade)) if look.colours == TRUE_COLOUR else None
        background = Color.parse(tints[column]) if tints else Color.from_ansi(int(SHADES[Shade(shade)][column]))
        return Style(color=Color.from_ansi(INKS[Ink(ink)][column]), bgcolor=background, bold=bold or None)
    focused = shade == Shade.FOCUS
    if not look.colours:
        return Style(bold=bold or None, reverse=focused or None)
    colour = Color.from_ansi(INKS[Ink.STRONG if focused else Ink(ink)][2 + column])
    return Style(color=colour, bgcolor=Color.from_ansi(15 * column), bold=bold or None, reverse=focused or None)
