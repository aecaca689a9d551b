"""Sifts a terminal's input, so that only what the user meant reaches Textual.

Textual retypes any sequence that it cannot parse as keys, and digits and letters are our controls.
"""

import codecs
import re
from collections.abc import Generator, Iterator
from typing import Literal

from msgspec import Struct
from textual._ansi_sequences import ANSI_SEQUENCES_KEYS

ESCAPE_SECONDS, SEQUENCE_SECONDS, PASTE_SECONDS = 0.06, 2.0, 0.15
LONGEST_PASTE, LONGEST_BURST = 400, 48
PASTE_START, PASTE_END, STATUS_REPLY = b"\x1b[200~", b"\x1b[201~", b"\x1b[0n"
_TOKEN = re.compile(
    rb"(?P<text>[^\x1b]+)"
    rb"|(?P<legacy_mouse>\x1b\[M[^\x1b]{3})"
    rb"|(?P<string>\x1b[\]P_^X][^\x07\x1b\x03]*(?:\x07|\x1b\\))"
    rb"|(?P<sequence>\x1b\[\[[A-E]|\x1b\[(?![M\[])[ -?]*[@-~]|\x1bO[ -~])"
    rb"|(?P<unfinished>\x1b(?:\[M[^\x1b]{0,2}|\[\[|\[[ -?]*|O|[\]P_^X][^\x07\x1b\x03]*\x1b?)?\Z)"
    rb"|(?P<broken>\x1b\[M?[ -?]*)"
    rb"|(?P<escape>\x1b)"
)
_MOUSE = re.compile(rb"\x1b\[<\d{1,3};[1-9]\d{0,3};[1-9]\d{0,3}[Mm]")
_DECIMAL_MOUSE = re.compile(rb"\x1b\[\d+;\d+;\d+M")
_CURSOR_REPLY = re.compile(rb"\x1b\[2;(\d{1,4})R")  # on row 2, since on row 1 it would read as F3
_SYNC_REPLY = re.compile(rb"\x1b\[\?2026;\d\$y")


class Token(Struct, frozen=True):
    kind: Literal["keys", "escape", "paste", "reply", "column", "legacy_mouse"]
    text: str = ""


class Sieve:
    def __init__(self) -> None:
        self._held = b""
        self._paste: bytes | None = None
        self._last_input = self._held_since = self._last_escape = self._flooded = -SEQUENCE_SECONDS
        self._decode = codecs.getincrementaldecoder("utf-8")("ignore").decode

    def feed(self, data: bytes, now: float) -> Iterator[Token]:
        """Call it with no data now and then, so that a lone escape key is not held for ever."""
        if not data:
            yield from self._time_out(now)
            return
        if now - self._last_escape < SEQUENCE_SECONDS and re.match(rb"\[|[\]OP].", data):
            data = b"\x1b" + data  # a slow link split a sequence just after its first byte
        if data == b"\x03" or (self._paste is None and now - self._held_since > SEQUENCE_SECONDS):
            self._held, self._paste = b"", None  # whatever was left open, ctrl+c gets through, and soon all keys do
        if not self._held:
            self._held_since = now
        self._last_input, self._last_escape = now, -SEQUENCE_SECONDS
        data, self._held, at = self._held + data, b"", 0
        while at < len(data):
            if self._paste is not None:
                at = yield from self._read_paste(data, at)
                continue
            found = _TOKEN.match(data, at)
            assert found is not None
            at = found.end()
            if found.start():
                self._held_since = now
            yield from self._sift(found.lastgroup, found[0], now)

    def _time_out(self, now: float) -> Iterator[Token]:
        if self._held == b"\x1b" and self._paste is None and now - self._last_input > ESCAPE_SECONDS:
            self._held, self._last_escape = b"", now
            yield Token("escape")
        elif now - self._last_input > SEQUENCE_SECONDS:
            self._held, self._paste = b"", None

    def _read_paste(self, data: bytes, at: int) -> Generator[Token, None, int]:
        end = data.find(PASTE_END, at)
        if end < 0:  # its last bytes may be the start of the closing bracket
            end = max(at, len(data) - len(PASTE_END) + 1)
            self._paste, self._held = ((self._paste or b"") + data[at:end])[:LONGEST_PASTE], data[end:]
            return len(data)
        pasted, self._paste = ((self._paste or b"") + data[at:end])[:LONGEST_PASTE], None
        yield Token("paste", pasted.decode("utf-8", "ignore"))
        return end + len(PASTE_END)

    def _sift(self, kind: str | None, token: bytes, now: float) -> Iterator[Token]:
        if kind == "text":
            yield from self._sift_text(token, now)
        elif kind == "unfinished":
            self._held = token if len(token) < 4096 else token[:2]
        elif kind == "escape":
            yield Token("escape")
        elif kind == "legacy_mouse" or _DECIMAL_MOUSE.fullmatch(token):
            yield Token("legacy_mouse")
        elif token == PASTE_START:
            self._paste = b""
        elif token == STATUS_REPLY:
            yield Token("reply")
        elif cursor := _CURSOR_REPLY.fullmatch(token):
            yield Token("column", cursor[1].decode())
        elif kind == "sequence" and (
            _MOUSE.fullmatch(token) or _SYNC_REPLY.fullmatch(token) or token.decode() in ANSI_SEQUENCES_KEYS
        ):
            yield Token("keys", token.decode())

    def _sift_text(self, token: bytes, now: float) -> Iterator[Token]:
        """Nobody types a long, varied burst: it is a paste from a terminal that does not bracket them."""
        if (len(token) > LONGEST_BURST and len(set(token)) > 1) or len(token) > LONGEST_PASTE:
            self._flooded = now
        if now - self._flooded < PASTE_SECONDS:
            self._flooded = now
            token = b"\x03" if token.endswith(b"\x03") else b""
        if text := self._decode(token):
            yield Token("keys", text)
