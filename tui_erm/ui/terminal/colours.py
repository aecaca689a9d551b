"""Halves what a picture costs to send. Textual sets both colours before every run of text, and resets them after."""

import re
from functools import lru_cache

Pen = tuple[str, str, str]  # the codes for attributes, foreground and background
PLAIN: Pen = ("", "39", "49")
_PIECE = re.compile(r"\x1b\[([\d;]*)m|(\x1b\[[\d;]*H|\n)|(\x1b|[^\x1b\n]+)")
_CODE = re.compile(r"[34]8;5;\d+|[34]8;2;\d+;\d+;\d+|\d+")


class ColourThrift:
    """Remembers the terminal's pen, and sends only the part of it that changes."""

    def __init__(self) -> None:
        self._wanted = PLAIN
        self._held: Pen | None = None

    def shorten(self, text: str) -> str:
        return _PIECE.sub(self._piece, text)

    def _piece(self, piece: re.Match[str]) -> str:
        if piece[1] is not None:
            self._wanted = _apply(self._wanted, piece[1])
            return ""
        if piece[2] or self._held == self._wanted:
            return piece[0]
        change, self._held = _change(self._held, self._wanted), self._wanted
        return change + piece[0]


@lru_cache(maxsize=512)
def _apply(pen: Pen, codes: str) -> Pen:
    for code in _CODE.findall(codes or "0"):
        attributes, foreground, background = pen
        if code == "0":
            pen = PLAIN
        elif len(code) > 1 and code[0] in "39":
            pen = attributes, code, background
        elif (len(code) > 1 and code[0] == "4") or (len(code) == 3 and code.startswith("10")):
            pen = attributes, foreground, code
        else:
            pen = f"{attributes};{code}".lstrip(";"), foreground, background
    return pen


@lru_cache(maxsize=512)
def _change(held: Pen | None, wanted: Pen) -> str:
    codes = []
    if held is None or (held[0] and held[0] != wanted[0]):
        codes, held = ["0"], PLAIN
    return f"\x1b[{';'.join([*codes, *(new for old, new in zip(held, wanted, strict=True) if new != old)])}m"
