"""Every colour and glyph, and the one thing that each means.

The hues follow Okabe and Ito's palette for colour-blind readers. Inks are xterm-256 numbers even on true-colour
terminals, since those codes are half as long on the wire.
"""

from enum import IntEnum, StrEnum, auto
from functools import cache
from typing import Literal

from msgspec import Struct
from rich.color import Color
from rich.style import Style

Colours = Literal[16777216, 256, 16, 0]
TRUE_COLOUR: Colours = 16777216


class Ink(IntEnum):
    """The colour of text, lines and marks."""

    TEXT = 0
    STRONG = auto()
    DIM = auto()
    FRAME = auto()
    KEY = auto()  # a key to press
    WARN = auto()  # what goes wrong: an error on the sample, a failure, a broken bound
    TRUE = auto()  # true risk, and whatever else only the distribution knows
    EMPIRICAL = auto()  # empirical risk, and whatever else comes from the sample, such as ERM's rule
    BOUND = auto()  # what the theory promises
    TOLERANCE = auto()  # ε and δ
    STEP = auto()  # a step of a proof, between the truth and the bound
    POSITIVE = auto()  # the label +1
    NEGATIVE = auto()  # the label −1
    YOURS = auto()  # the user's own rule or guess
    UNSEEN = auto()  # the risk on a table's rows that were not drawn
    FOLDS = auto()  # what cross-validation chooses
    RIVAL_1 = auto()  # the true risks of the classes that are not in use
    RIVAL_2 = auto()
    RIVAL_3 = auto()
    RIVAL_4 = auto()
    RIVAL_5 = auto()


class Shade(IntEnum):
    """The colour of a region."""

    NONE = 0
    BAR = auto()
    FOCUS = auto()
    BAND = auto()  # where the true risk lies on most samples
    TOLERANCE = auto()  # within ε
    MINUS = auto()  # a rule says −1
    PLUS = auto()  # a rule says +1
    DIFFERS = auto()  # a rule gives the less likely label, so it is wrong on most new points
    BAYES = auto()
    APPROXIMATION = auto()
    ESTIMATION = auto()
    EXCESS = auto()  # the last two together, where they cannot be told apart


class Glyph(StrEnum):
    """The marks on charts."""

    POSITIVE = "+"  # a point labelled +1
    NEGATIVE = "o"  # a point labelled −1
    POINT = "•"  # any other single value: a point with a real label, or one rule's risk
    SAMPLE = "●"  # the value on the sample on screen
    CHOICE = "◆"  # what the learner chose
    BEST = "★"  # the best that there is to choose
    ASKED = "▲"  # the N that a bound asks for
    ENOUGH = "△"  # the N that is truly enough
    BEYOND = "×"  # a value further than ε from the truth
    GAP = "│"  # the distance between a rule's two risks
    DECEPTIVE = "!"  # a bad rule that looks perfect
    EVENT = "■"  # in a proof, a rule that looks perfect on a sample, or whose gap there is over ε
    MISSED = "?"  # a cell in which no point fell
    CUT = "┃"  # where a rule changes its answer
    UPRIGHT = "┊"  # a place on the x axis, such as a control's value


class Pen(Struct, frozen=True):
    dark: int
    light: int
    dark_16: int
    light_16: int
    ascii_line: str = "."


INKS = {
    Ink.TEXT: Pen(252, 234, 7, 0),
    Ink.STRONG: Pen(231, 16, 15, 0),
    Ink.DIM: Pen(247, 241, 7, 8),
    Ink.FRAME: Pen(241, 247, 8, 8),
    Ink.KEY: Pen(222, 18, 11, 4),
    Ink.WARN: Pen(203, 160, 9, 1, "x"),
    Ink.TRUE: Pen(75, 26, 14, 4, "*"),
    Ink.EMPIRICAL: Pen(214, 166, 11, 3, "="),
    Ink.BOUND: Pen(176, 126, 13, 5, "~"),
    Ink.TOLERANCE: Pen(42, 29, 10, 2, "-"),
    Ink.STEP: Pen(229, 94, 15, 0, '"'),
    Ink.POSITIVE: Pen(123, 24, 6, 6),
    Ink.NEGATIVE: Pen(250, 239, 7, 0),
    Ink.UNSEEN: Pen(189, 60, 6, 6, "^"),
    Ink.YOURS: Pen(155, 64, 15, 0, "$"),
    Ink.FOLDS: Pen(218, 162, 5, 5, "%"),
    Ink.RIVAL_1: Pen(180, 130, 3, 3, "1"),
    Ink.RIVAL_2: Pen(255, 236, 15, 0, "2"),
    Ink.RIVAL_3: Pen(108, 22, 2, 2, "3"),
    Ink.RIVAL_4: Pen(174, 88, 1, 1, "4"),
    Ink.RIVAL_5: Pen(141, 54, 5, 5, "5"),
}
RIVALS = (Ink.RIVAL_1, Ink.RIVAL_2, Ink.RIVAL_3, Ink.RIVAL_4, Ink.RIVAL_5)
BOLD = (Ink.STRONG, Ink.KEY)


class Fill(Struct, frozen=True):
    """With 16 colours or none, a texture in an ink stands in for the colour."""

    dark: int
    light: int
    tints: tuple[str, str] | None = None  # softer, dark and light, where the terminal has them
    texture: str = " "
    ascii_texture: str = " "
    ink: Ink = Ink.FRAME


SHADES = {
    Shade.NONE: Fill(234, 231),
    Shade.BAR: Fill(236, 254),
    Shade.FOCUS: Fill(24, 153),
    Shade.BAND: Fill(17, 189, ("#1f3550", "#d8e7fb"), "░", ":", Ink.TRUE),
    Shade.TOLERANCE: Fill(22, 194, ("#1d3a30", "#dcf2e7"), "░", ":", Ink.TOLERANCE),
    Shade.MINUS: Fill(238, 253, ("#38393d", "#e0e0e3")),
    Shade.PLUS: Fill(23, 152, ("#164d5a", "#bfe5ee"), "·", "'", Ink.POSITIVE),
    Shade.DIFFERS: Fill(88, 217, ("#6b2722", "#f9bfb0"), "░", "/", Ink.WARN),
    Shade.BAYES: Fill(238, 252, None, "░", "."),
    Shade.APPROXIMATION: Fill(58, 223, ("#60501c", "#f5df9b"), "▒", "%", Ink.STEP),
    Shade.ESTIMATION: Fill(18, 153, ("#20456e", "#c3dbf8"), "·", ":", Ink.TRUE),
    Shade.EXCESS: Fill(60, 183, ("#3f3a66", "#d9d3f3"), "▒", "#", Ink.TRUE),
}
SHADE_AS_INK = 64  # added to a shade, it gives the ink of a half block


class Look(Struct, frozen=True):
    """What the terminal can show, and what its user prefers."""

    light: bool = False
    ascii: bool = False
    colours: Colours = TRUE_COLOUR

    @property
    def shaded(self) -> bool:
        return self.colours >= 256

    def texture(self, shade: Shade) -> str:
        return SHADES[shade].ascii_texture if self.ascii else SHADES[shade].texture


def _shade_colour(look: Look, shade: int) -> Color:
    fill = SHADES[Shade(shade)]
    if fill.tints and look.colours == TRUE_COLOUR:
        return Color.parse(fill.tints[look.light])
    return Color.from_ansi(fill.light if look.light else fill.dark)


@cache
def style(look: Look, ink: int, shade: int) -> Style:
    if ink >= SHADE_AS_INK:
        return Style(color=_shade_colour(look, ink - SHADE_AS_INK), bgcolor=_shade_colour(look, shade))
    bold, pen = ink in BOLD or None, INKS[Ink(ink)]
    if look.shaded:
        colour = Color.from_ansi(pen.light if look.light else pen.dark)
        return Style(color=colour, bgcolor=_shade_colour(look, shade), bold=bold)
    focused = shade == Shade.FOCUS or None
    if not look.colours:
        return Style(bold=bold, reverse=focused)
    pen = INKS[Ink.STRONG] if focused else pen
    colour = Color.from_ansi(pen.light_16 if look.light else pen.dark_16)
    return Style(color=colour, bgcolor=Color.from_ansi(15 if look.light else 0), bold=bold, reverse=focused)
