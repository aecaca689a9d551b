"""The screen's colours and text, as they are on white paper."""

import re

from tui_erm.ui.charts.inks import Ink, Look, Shade, style
from tui_erm.ui.charts.svg import hex_of
from tui_erm.ui.charts.text import bare

PAPER = Look(light=True)
RAISED = str.maketrans("0123456789N", "⁰¹²³⁴⁵⁶⁷⁸⁹ᴺ")


def colour(ink: Ink) -> str:
    return hex_of(style(PAPER, ink, Shade.NONE).color)


def tint(shade: Shade) -> str:
    return hex_of(style(PAPER, Ink.TEXT, shade).bgcolor)


def typeset(text: str) -> str:
    """Without its inks, and with powers such as 2^16 raised."""
    return re.sub(r"(?<=\d)\^(\d+|N)\b(?![.,]\d)", lambda power: power[1].translate(RAISED), bare(text))
