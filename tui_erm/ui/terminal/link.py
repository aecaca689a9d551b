"""Output over a link that may be thin, slow or gone. Writing never blocks, and the app asks before it paints."""

import threading
import time
from collections.abc import Callable
from queue import SimpleQueue

from tui_erm.ui.terminal.colours import ColourThrift

BYTES_A_SECOND, BURST = 13_000, 2000
STATUS_REQUEST = "\x1b[5n"
FIRST_PATIENCE, PATIENCE = 0.4, 15.0  # seconds of silence after which the first request, or later ones, count as lost


class Link:
    """SSH buffers megabytes, so a slow reader does not show as a blocked write. A status request after each
    picture does show it: the terminal answers only once it has drawn everything before the request.
    """

    def __init__(self, send: Callable[[bytes], None], on_loss: Callable[[], object]) -> None:
        self._send, self._on_loss, self._thrift = send, on_loss, ColourThrift()
        self._queue: SimpleQueue[bytes | None] = SimpleQueue()
        self._queued = self._written = 0  # each is changed by one thread only
        self._credit, self._credited = float(BURST), time.monotonic()
        self._counting, self._outstanding, self._heard = threading.Lock(), 0, 0.0
        self._asked = self._answers = self._lost = False
        self._thread = threading.Thread(target=self._run, name="terminal-output", daemon=True)
        self._thread.start()

    def write(self, text: str) -> None:
        data = self._thrift.shorten(text).encode("utf-8", "replace")
        self._queued += len(data)
        self._credit = max(self._topped_up() - len(data), -BYTES_A_SECOND / 2)
        self._queue.put(data)

    def request_receipt(self) -> None:
        """Ask first before any picture, so that the answer is quick. A terminal that gives none is not asked again."""
        with self._counting:
            if self._asked and not self._answers:
                return
            if not self._outstanding:
                self._heard = time.monotonic()
            self._asked, self._outstanding = True, self._outstanding + 1
        self.write(STATUS_REQUEST)

    def note_reply(self) -> None:
        with self._counting:
            self._answers, self._heard, self._outstanding = True, time.monotonic(), max(0, self._outstanding - 1)

    @property
    def unanswered(self) -> int:
        with self._counting:
            if time.monotonic() - self._heard > (PATIENCE if self._answers else FIRST_PATIENCE):
                self._outstanding = 0
            return self._outstanding

    def has_room(self, urgent: bool) -> bool:
        if urgent:
            return self._queued - self._written < BURST and self.unanswered <= 2
        return self._queued == self._written and not self.unanswered and self._topped_up() >= 0

    def wait_for_replies(self, seconds: float) -> None:
        """A reply that came after we quit would be typed into the shell."""
        deadline = time.monotonic() + seconds
        while self.unanswered and not self._lost and time.monotonic() < deadline:
            time.sleep(0.005)

    def note_loss(self) -> None:
        if not self._lost:
            self._lost = True
            self._on_loss()

    def close(self, seconds: float) -> None:
        self._queue.put(None)
        self._thread.join(seconds)

    def _topped_up(self) -> float:
        now = time.monotonic()
        self._credit, self._credited = min(BURST, self._credit + (now - self._credited) * BYTES_A_SECOND), now
        return self._credit

    def _run(self) -> None:
        while (data := self._queue.get()) is not None:
            try:
                self._send(data)
            except OSError:
                self.note_loss()
                return
            self._written += len(data)
