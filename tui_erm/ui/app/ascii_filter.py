"""Spells Textual's own borders and scroll bars in ASCII, under any driver."""

from rich.cells import cell_len
from rich.segment import Segment
from textual.color import Color
from textual.filter import LineFilter

from tui_erm.ui.charts.text import SPELLINGS


class AsciiFilter(LineFilter):
    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        return [segment._replace(text="".join(map(_same_width, segment.text))) for segment in segments]


def _same_width(character: str) -> str:
    return character if character.isascii() else SPELLINGS.get(character, "?")[0] * cell_len(character)
