"""Learners that choose their own size, on each sample, from what a learner can see."""

import math
from abc import abstractmethod
from collections.abc import Callable, Sequence

import numpy as np
from msgspec.structs import replace

from tui_erm.core.batch import Batch, Comparison
from tui_erm.core.distributions.base import Distribution
from tui_erm.core.learners.base import Learner
from tui_erm.core.learners.exact.erm import ERM
from tui_erm.core.learners.optional import PLAIN_COST
from tui_erm.core.loss import Loss, empirical_risk
from tui_erm.core.numerics.arrays import Floats, Ints, pick
from tui_erm.core.numerics.strict import ROUNDING
from tui_erm.core.predictor import Predictor
from tui_erm.core.sample import Sample


def first_least(scores: Floats) -> Ints:
    """The place of the least score down the first axis. Ties go to the first."""
    return (scores <= scores.min(axis=0) + ROUNDING).argmax(axis=0)


class Chooser(Learner):
    """Its candidates are learners of one kind, from the smallest size up."""

    def __init__(self, candidates: Sequence[Learner], loss: Loss, simplest_last: bool = False) -> None:
        self.candidates, self.loss, self.simplest_last = candidates, loss, simplest_last
        self._classes = [each.hypotheses for each in candidates if isinstance(each, ERM)]
        self.largest_n = self.most_points = min(each.most_points for each in candidates)
        self.moments_for_interval = candidates[-1].moments_for_interval
        self.parts = sum(each.parts for each in candidates)
        self.shaped = candidates[-1].shaped

    @property
    def ready(self) -> bool:
        return self.candidates[-1].ready

    def prepare(self) -> None:
        self.candidates[-1].prepare()

    def held(self, n: int) -> int:
        """How many of n points are kept aside."""
        return 0

    def winner(self, scores: Floats) -> Ints:
        """The place of the least score down the first axis. Ties go to the simplest candidate."""
        return len(scores) - 1 - first_least(scores[::-1]) if self.simplest_last else first_least(scores)

    def compare(self, largest: ERM, rng: np.random.Generator, n: int, trials: int) -> Comparison:
        """Run every candidate on a whole batch."""
        held = self.held(n)
        return largest.hypotheses.compare(self._classes, rng, n - held, held, trials, largest.ties)

    @abstractmethod
    def decide(self, comparison: Comparison, n: int) -> Batch:
        """Make the choice for a whole batch."""

    def simulate(self, rng: np.random.Generator, n: int, trials: int) -> Batch | None:
        largest = self.candidates[-1]
        if not isinstance(largest, ERM) or self.cost(n) == self._plain_cost(n):
            return None
        return self.decide(self.compare(largest, rng, n, trials), n)

    def cost(self, n: int) -> float:
        return min(self._batch_cost(n), self._plain_cost(n))

    def _batch_cost(self, n: int) -> float:
        return self._classes[-1].compare_cost(self._classes, n) if self._classes else math.inf

    def _plain_cost(self, n: int) -> float:
        return sum(PLAIN_COST + each.fit_cost(n) for each in self.candidates)

    def cost_in(self, world: Distribution, n: int) -> float:
        return self.cost(n) if world.as_assumed else self._plain_cost(n)

    def has_moment(self, order: int, n: int, repeats: int = 1) -> bool:
        return all(each.has_moment(order, n - self.held(n), repeats) for each in self.candidates)


class SRM(Chooser):
    """Structural risk minimisation: the least empirical risk plus that size's own term."""

    def __init__(self, candidates: Sequence[Learner], loss: Loss, terms: Callable[[int], Floats]) -> None:
        super().__init__(candidates, loss)
        self.terms = terms

    def fit(self, sample: Sample, rng: np.random.Generator) -> Predictor:
        predictors = [each.fit(sample, rng) for each in self.candidates]
        empirical = np.array([empirical_risk(h, sample, self.loss) for h in predictors])
        picked = int(first_least(empirical + self.terms(sample.n)))
        return replace(predictors[picked], picked=picked)

    def decide(self, comparison: Comparison, n: int) -> Batch:
        picked = first_least(comparison.empirical + self.terms(n)[:, None])
        return Batch(pick(comparison.empirical, picked), pick(comparison.true, picked), picked=picked)


class Holdout(Chooser):
    """Fit every size on most of the points, and keep the predictor that does best on the rest. It is not refitted."""

    def __init__(self, candidates: Sequence[Learner], loss: Loss, share: float, simplest_last: bool = False) -> None:
        super().__init__(candidates, loss, simplest_last)
        self.share = share

    def held(self, n: int) -> int:
        return held_out_points(n, self.share)

    def fit(self, sample: Sample, rng: np.random.Generator) -> Predictor:
        training, aside = sample.split(sample.n - self.held(sample.n))
        predictors = [each.fit(training, rng) for each in self.candidates]
        scores = np.array([empirical_risk(h, aside, self.loss) for h in predictors])
        picked = int(self.winner(scores))
        return replace(predictors[picked], picked=picked, held_out=float(scores[picked]), fitted_on=training.n)

    def decide(self, comparison: Comparison, n: int) -> Batch:
        assert comparison.held_out is not None
        picked = self.winner(comparison.held_out)
        held_out = pick(comparison.held_out, picked)
        share = self.held(n) / n
        empirical = (1 - share) * pick(comparison.empirical, picked) + share * held_out
        return Batch(empirical, pick(comparison.true, picked), picked=picked, held_out=held_out)


def held_out_points(n: float, share: float) -> int:
    """The nearest whole number, leaving at least one point on each side."""
    return max(1, min(int(n * share + 0.5), int(n) - 1))
