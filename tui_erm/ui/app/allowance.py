"""A guest's share of the processor, counted over everything that the process does."""

import time
from collections.abc import Callable

BURST = 0.3  # processor seconds that can be saved up
TURN = 0.05  # processor seconds


class Allowance:
    def __init__(self, share: float) -> None:
        self.share = share
        self._settled = self._balance()

    def _balance(self) -> float:
        return self.share * time.monotonic() - time.process_time()

    def wait(self, overdraft: float = 0) -> float:
        """Seconds until the debt is no more than this many processor seconds."""
        balance = self._balance()
        self._settled = max(self._settled, balance - BURST)
        return max(0.0, self._settled - balance - overdraft) / self.share


class Turns:
    """A guest simulates only in their turn, which the server gives sooner or later as the machine has room."""

    def __init__(self, ask: Callable[[], None], pay: Callable[[float], None]) -> None:
        """`pay` tells the server how many more processor seconds have been spent."""
        self._ask, self._pay = ask, pay
        self.on_grant: Callable[[], None] = lambda: None
        self.waiting = False
        self._reported = self._ends = time.process_time()

    @property
    def mine(self) -> bool:
        return time.process_time() < self._ends

    def report(self) -> None:
        before, self._reported = self._reported, time.process_time()
        self._pay(self._reported - before)

    def request(self) -> None:
        if not self.waiting:
            self.waiting = True
            self.report()
            self._ask()

    def end(self) -> None:
        self._ends = 0.0

    def grant(self) -> None:
        self._ends = time.process_time() + TURN
        self.waiting = False
        self.on_grant()
