"""A guest's share of the processor, counted over everything that the process does."""

import time
from collections.abc import Callable

from tui_erm.ui.app.scheduler import Scheduler

SHARE = 0.15  # of a core
# Processor seconds
BURST = 0.3  # that can be saved up
TURN = 0.05
FIRST_PICTURE = 0.015  # in which a guest's own change is answered without waiting for a turn
PAINTING_OVERDRAFT, INPUT_OVERDRAFT = 0.3, 0.8  # the debts at which pictures wait, and at which input is dropped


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


class GuestScheduler(Scheduler):
    """A guest simulates only in their turn, which the server gives sooner or later as the machine has room."""

    grace = 0.12  # since a picture without results would double the cost of a key
    first_report = longest_report = 0.5

    def __init__(self, ask: Callable[[], None], pay: Callable[[float], None]) -> None:
        """`pay` tells the server how many more processor seconds have been spent."""
        super().__init__()
        self._ask, self._pay = ask, pay
        self._allowance = Allowance(SHARE)
        self._waiting, self._free_until = False, 0.0
        self._paid = self._turn_ends = time.process_time()

    def ask_for_turn(self) -> None:
        if not self._waiting:
            self._waiting = True
            self._pay_up()
            self._ask()

    def grant_turn(self) -> None:
        self._turn_ends = time.process_time() + TURN
        self._waiting = False
        self.on_turn()

    def end_turn(self) -> None:
        self._turn_ends = 0.0

    def takes_input(self) -> bool:
        return not self._allowance.wait(INPUT_OVERDRAFT)

    def may_paint(self) -> bool:
        return not self._allowance.wait(PAINTING_OVERDRAFT)

    def may_animate(self) -> bool:
        return self._has_turn()

    def note_painting(self) -> None:
        self._pay_up()  # at once, so that the others' turns give way to a rush of keys

    def note_question(self, by_user: bool) -> None:
        self._free_until = time.thread_time() + FIRST_PICTURE if by_user else 0.0
        if by_user:
            self.end_turn()  # so that the first picture is reported as soon as it is made

    def may_work(self) -> bool:
        return self._has_turn() or self._is_free()

    def rest(self) -> float:
        return 0.0 if self._is_free() else self._allowance.wait()

    def _has_turn(self) -> bool:
        return time.process_time() < self._turn_ends

    def _is_free(self) -> bool:
        return time.thread_time() < self._free_until

    def _pay_up(self) -> None:
        before, self._paid = self._paid, time.process_time()
        self._pay(self._paid - before)
