"""A run's endless stream of trials. Each batch has its own seed, so any worker can draw any batch."""

from dataclasses import dataclass
from enum import IntEnum

from tui_erm.core.learners.exact.base import HypothesisClass, Trials
from tui_erm.core.numerics.sampling import generator
from tui_erm.core.settings import Ties


class Purpose(IntEnum):
    """Keeps the random streams of one seed apart."""

    TRIALS = 0
    SHOWN = 1
    FAILING = 2
    RARE = 3


@dataclass(frozen=True)
class Stream:
    hypotheses: HypothesisClass
    n: int
    ties: Ties
    seed: int

    def start_of(self, index: int) -> int:
        """The number of trials before a batch. The first batch is small, so that a first picture comes at once."""
        size = self.hypotheses.batch_size(self.n)
        return max(1, size // 16) + (index - 1) * size if index else 0

    def batches_for(self, trials: int) -> int:
        return 1 + max(0, -((self.start_of(1) - trials) // self.hypotheses.batch_size(self.n)))

    def batch(self, index: int) -> Trials:
        rng = generator(self.seed, Purpose.TRIALS, self.n, index)
        return self.hypotheses.simulate(rng, self.n, self.start_of(index + 1) - self.start_of(index), self.ties)
