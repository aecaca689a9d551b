"""When to paint: requests collapse into one picture, which waits for room on the link."""

import asyncio
from collections.abc import Callable

FRAME, RETRY = 0.012, 0.025  # seconds between two pictures, and between two looks at a busy link


class Painter:
    def __init__(self, paint: Callable[[], object], may_paint: Callable[[bool], bool]) -> None:
        self._paint, self._may_paint = paint, may_paint
        self._timer: asyncio.TimerHandle | None = None
        self._urgent, self._painted = False, 0.0

    def request(self, delay: float = 0, urgent: bool = False) -> None:
        """An urgent picture answers the user, so it jumps the link's queue."""
        loop = asyncio.get_running_loop()
        self._urgent |= urgent
        due = max(loop.time() + delay, self._painted + FRAME)
        if self._timer is None or due < self._timer.when():
            self.cancel()
            self._timer = loop.call_at(due, self._attempt)

    def cancel(self) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer = None

    def _attempt(self) -> None:
        self._timer = None
        if self._may_paint(self._urgent):
            self._urgent, self._painted = False, asyncio.get_running_loop().time()
            self._paint()
        else:
            self.request(RETRY)
