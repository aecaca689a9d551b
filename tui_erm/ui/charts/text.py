"""Text with inks, and its ASCII spelling.

Private-use characters mark where an ink or a shade begins. `notation.plain` removes them from users' text,
so nothing that a user writes can be markup.
"""

import re
import unicodedata
from collections.abc import Iterator
from functools import lru_cache

from rich.cells import cell_len

from tui_erm.ui.charts.inks import Ink, Shade

_INK, _SHADE, _RESET = 0xE000, 0xE040, "\ue07f"
_MARK = re.compile("([\ue000-\ue07f])")
NO_BREAK = "\u00a0"
SPELLINGS = {
    **{"ε": "eps", "δ": "delta", "θ": "theta", "Σ": "sum", "∞": "inf", "√": "sqrt", "²": "^2", "·": "*", "×": "x"},
    **{"≤": "<=", "≥": ">=", "≠": "!=", "≈": "~", "±": "+-", "−": "-", "–": "-", "…": "...", "⇔": "<=>", "½": "1/2"},
    **{"←": "left", "→": "right", "↑": "up", "↓": "down", "‘": "'", "’": "'", "“": '"', "”": '"', "—": "-"},
    **dict.fromkeys("─╌", "-"),
    **dict.fromkeys("│┃┤├▏▕▎▊", "|"),
    **dict.fromkeys("┌┐└┘┬┴┼", "+"),
    **dict.fromkeys("█▇▆▅▄◆", "#"),
    **{"▃": "_", "▂": "_", "▁": "_", "━": "=", "┊": ":", "┈": ".", "░": ":", "▒": "%", "•": ".", "●": "O", "○": "o"},
    **{"▲": "^", "△": "A", "▼": "v", "▸": ">", "◂": "<", "◉": "@", "★": "*", "■": "O", "↕": "^v", NO_BREAK: NO_BREAK},
}


def inked(ink: Ink, text: object) -> str:
    return f"{chr(_INK + ink)}{text}{_RESET}"


def shaded(shade: Shade, text: str) -> str:
    return f"{chr(_SHADE + shade)}{text}{_RESET}"


def key(name: str) -> str:
    """A key's name. A click on it presses the key."""
    return inked(Ink.KEY, name)


def unbroken(text: str) -> str:
    return text.replace(" ", NO_BREAK)


def bare(text: str) -> str:
    return _MARK.sub("", text).replace(NO_BREAK, " ")


def width(text: str) -> int:
    return cell_len(bare(text))


@lru_cache(maxsize=1024)
def to_ascii(text: str) -> str:
    return "".join(c if c.isascii() or _MARK.match(c) else SPELLINGS.get(c) or _unaccented(c) for c in text)


def _unaccented(character: str) -> str:
    return unicodedata.normalize("NFKD", character).encode("ascii", "ignore").decode() or "?"


def spans(text: str, ink: Ink) -> Iterator[tuple[str, Ink, Shade | None]]:
    """The stretches of text, each with its ink and shade. Marks nest."""
    pens: list[tuple[Ink, Shade | None]] = [(ink, None)]
    for index, piece in enumerate(_MARK.split(text)):
        if index % 2 == 0:
            if piece:
                yield piece.replace(NO_BREAK, " "), *pens[-1]
        elif piece == _RESET:
            pens = pens[:-1] or pens
        elif ord(piece) >= _SHADE:
            pens.append((pens[-1][0], Shade(ord(piece) - _SHADE)))
        else:
            pens.append((Ink(ord(piece) - _INK), pens[-1][1]))


def _open_marks(text: str) -> str:
    marks = ""
    for mark in _MARK.findall(text):
        marks = marks[:-1] if mark == _RESET else marks + mark
    return marks


@lru_cache(maxsize=256)
def wrap(text: str, columns: int) -> tuple[str, ...]:
    """Break at spaces, or anywhere in a word too long for a row, carrying an open ink over."""
    rows, row, used = [], "", 0
    words = re.findall(r" *[^ ]+", text)
    for word in (piece for each in words for piece in (each if width(each.lstrip(" ")) > columns else [each])):
        if row and used + width(word) > columns:
            rows.append(row)
            row, used, word = _open_marks(row), 0, word.lstrip(" ")
        row, used = row + word, used + width(word)
    return (*rows, row)
