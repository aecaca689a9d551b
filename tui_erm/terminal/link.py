"""Output over a link that may be thin, slow or gone. Writing never blocks, and the app asks before it paints."""

import os
import select
import threading
import time
from collections.abc import Callable
from queue import SimpleQueue

BYTES_A_SECOND, BURST = 13_000, 2000
STATUS_REQUEST = "\x1b[5n"
PATIENCE = 3.0  # seconds after which an unanswered request counts as lost


class Link:
    """SSH buffers megabytes, so a slow reader does not show as a blocked write. A status request after each
    picture does show it: the terminal answers only once it has drawn everything before the request.
    """

    def __init__(self, descriptor: int, encode: Callable[[str], bytes], on_loss: Callable[[], object]) -> None:
        self._descriptor, self._encode, self._on_loss = descriptor, encode, on_loss
        self._queue: SimpleQueue[bytes | None] = SimpleQueue()
        self._queued = self._written = self._requests = self._replies = 0  # each is changed by one thread only
        self._credit, self._credited, self._requested = float(BURST), time.monotonic(), 0.0
        self._lost = False
        self._thread = threading.Thread(target=self._run, name="terminal-output", daemon=True)
        self._thread.start()

    def write(self, text: str) -> None:
        data = self._encode(text)
        self._queued += len(data)
        self._credit = max(self._topped_up() - len(data), -BYTES_A_SECOND / 2)
        self._queue.put(data)

    def request_receipt(self) -> None:
        """A terminal that ignored the first request is not asked again."""
        if self._replies or not self._requests:
            self._requests = self._replies + self.unanswered + 1
            self._requested = time.monotonic()
            self.write(STATUS_REQUEST)

    def note_reply(self) -> None:
        self._replies += 1

    @property
    def unanswered(self) -> int:
        lost = not self._replies or time.monotonic() - self._requested > PATIENCE
        return 0 if lost else max(0, self._requests - self._replies)

    def has_room(self, urgent: bool) -> bool:
        if urgent:
            return self._queued - self._written < BURST and self.unanswered <= 3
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
            while data:
                try:
                    select.select([], [self._descriptor], [])
                    sent = os.write(self._descriptor, data)
                except BlockingIOError:
                    continue
                except OSError:
                    self.note_loss()
                    return
                self._written, data = self._written + sent, data[sent:]
