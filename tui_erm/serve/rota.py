"""Guests simulate in turns, so that a full class leaves the machine room to answer keys."""

import asyncio
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

BUSY_SHARE = 0.6  # of the machine; turns wait while the class is using more
# Seconds by the clock
SLACK = 0.1  # of an idle machine, that can be saved up
LONGEST_WAIT = 0.5  # of the guest who is next; with no limit, a class that only answers keys would never get a turn
LONGEST_TURN = 0.25  # after which the next guest goes anyway


class Rota:
    """Whatever any guest spends, on a turn or on answering a key, puts off the next turn.

    That alone would trust the machine to have all its cores free, so only a few turns run at once as well.
    """

    def __init__(self, cores: int) -> None:
        self._cores = BUSY_SHARE * cores
        self._lanes = asyncio.Semaphore(max(1, int(self._cores)))
        self._paid_until = 0.0
        self._pauses, self._unpaused = 0, asyncio.Event()
        self._unpaused.set()

    @contextmanager
    def paused(self) -> Iterator[None]:
        """No turn begins meanwhile."""
        self._pauses += 1
        self._unpaused.clear()
        try:
            yield
        finally:
            self._pauses -= 1
            if not self._pauses:
                self._unpaused.set()

    def charge(self, processor_seconds: float) -> None:
        now = time.monotonic()
        self._paid_until = min(max(self._paid_until, now - SLACK) + processor_seconds / self._cores, now + LONGEST_WAIT)

    def delay(self) -> float:
        """Seconds until all that was spent is paid for."""
        return max(0.0, self._paid_until - time.monotonic())

    async def turn(self, begin: Callable[[], None]) -> None:
        """Cancel it to end the turn early."""
        async with self._lanes:
            latest = time.monotonic() + LONGEST_WAIT
            while (delay := min(self.delay(), latest - time.monotonic())) > 0:
                await asyncio.sleep(delay)
            await self._unpaused.wait()
            begin()
            await asyncio.sleep(LONGEST_TURN)
