"""A guest's share of the processor, counted over everything that the process does."""

import time

BURST = 0.3  # processor seconds that can be saved up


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
