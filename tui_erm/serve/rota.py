"""Guests simulate in turns, so that a full class leaves the machine room to answer keys."""

import asyncio
import time
from collections.abc import Callable

BUSY_SHARE = 0.6  # of the machine, that simulations may fill
LARGEST_CHARGE = 0.4  # processor seconds; with no limit, a class that only answers keys would never get a turn
SLACK = 0.1  # seconds of an idle machine that can be saved up
LONGEST_TURN = 0.25  # seconds by the clock, after which the next guest goes anyway


class Rota:
    """Each guest pays for what they spent by waiting, and so does everyone behind them.

    That alone would trust the machine to have all its cores free, so only a few turns run at once as well.
    """

    def __init__(self, cores: int) -> None:
        self._cores = BUSY_SHARE * cores
        self._lanes = asyncio.Semaphore(max(1, int(self._cores)))
        self._paid_until = 0.0

    def delay(self, spent: float) -> float:
        now = time.monotonic()
        self._paid_until = max(self._paid_until, now - SLACK) + min(spent, LARGEST_CHARGE) / self._cores
        return max(0.0, self._paid_until - now)

    async def turn(self, spent: float, begin: Callable[[], None]) -> None:
        """Cancel it to end the turn early."""
        await asyncio.sleep(self.delay(spent))
        async with self._lanes:
            begin()
            await asyncio.sleep(LONGEST_TURN)
