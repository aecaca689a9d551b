"""Other processes that draw some of a lab's batches while someone watches.

The lab never waits for them: a batch that does not come back, it draws itself. So they change no result.
"""

from collections import deque
from concurrent.futures import Future
from itertools import islice

from tui_erm.core.batch import Batch
from tui_erm.core.live.lab import Growing
from tui_erm.core.numerics.helper import Helper
from tui_erm.core.numerics.workers import WORTH_A_FRESH_START, cores
from tui_erm.core.studies.stream import Stream

MOST_HANDS = 3  # each holds its own copy of a table
SHARE_COST = 3e7  # rough nanoseconds
SHARES_AT_ONCE = 2  # so that the next is there when one is done


class Crew:
    """Its processes start once some work repays that, and stay for later questions."""

    def __init__(self, most: int = MOST_HANDS) -> None:
        self.most = most
        self.hands: list[Hand] = []

    def help_with(self, runs: list[Growing]) -> None:
        """Call this between steps."""
        if len(self.hands) < self.most:
            self._hire(sum(run.cost_left for run in runs))
        for hand in self.hands:
            hand.help_with(runs)

    def _hire(self, cost: float) -> None:
        if cost // WORTH_A_FRESH_START > len(self.hands):
            self.most = min(self.most, cores() - 1)
            if self.most:
                self.hands.append(Hand())

    def dismiss(self) -> None:
        self.most, hands, self.hands = 0, self.hands, []
        for hand in hands:
            hand.helper.close()


class Hand:
    def __init__(self) -> None:
        self.helper = Helper()
        self._streams: list[Stream] = []  # as it was last told them
        self._told: Future[None] = self.helper.submit(_learn, [])
        self._away: deque[tuple[Growing, list[int], Future[dict[int, Batch]]]] = deque()

    def help_with(self, runs: list[Growing]) -> None:
        self._collect()
        while runs and self._is_free:
            run = max(runs, key=lambda run: run.cost_left)
            if not run.cost_left:
                return
            if run.stream in self._streams:
                self._take_from(run)
            else:
                self._streams = [each.stream for each in runs]  # together, so that a table is sent once
                self._told = self.helper.submit(_learn, self._streams)

    @property
    def _is_free(self) -> bool:
        return self._told.done() and not self._told.exception() and len(self._away) < SHARES_AT_ONCE

    def _take_from(self, run: Growing) -> None:
        indices = list(islice(run.untaken, max(1, int(SHARE_COST / run.batch_cost))))
        run.promised.update(indices)
        self._away.append((run, indices, self.helper.submit(_draw, self._streams.index(run.stream), indices)))

    def _collect(self) -> None:
        while self._away and self._away[0][2].done():
            run, indices, reply = self._away.popleft()
            run.promised.difference_update(indices)
            if reply.exception():
                self._streams = []  # telling it again fails too, and then it is never free
            else:
                run.add(reply.result())


# In a helper

_known: list[Stream] = []


def _learn(streams: list[Stream]) -> None:
    _known[:] = streams
    for stream in streams:
        stream.experiment.learner.prepare()


def _draw(place: int, indices: list[int]) -> dict[int, Batch]:
    return _known[place].batches(indices)
