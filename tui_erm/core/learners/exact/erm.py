"""Empirical risk minimisation as a learner: a class, and a rule for ties."""

import math
from typing import Any
from weakref import WeakValueDictionary

import numpy as np

from tui_erm.core.batch import Batch, Fit
from tui_erm.core.distributions.base import Distribution
from tui_erm.core.distributions.random_labels import RandomLabels
from tui_erm.core.learners.base import Family, Learner
from tui_erm.core.learners.exact.base import LARGEST_GRID, HypothesisClass
from tui_erm.core.learners.exact.listed import Listed
from tui_erm.core.learners.exact.ties import ExactLearner
from tui_erm.core.learners.exact.varying_target import VaryingTargetERM
from tui_erm.core.learners.optional import PLAIN_COST, batch_for
from tui_erm.core.predictor import Predictor
from tui_erm.core.sample import Sample
from tui_erm.core.theory.size import Size
from tui_erm.errors import InputError
from tui_erm.notation import whole


class ERM(ExactLearner):
    def __init__(self, hypotheses: HypothesisClass) -> None:
        self.hypotheses, self.tie_rules = hypotheses, hypotheses.tie_rules
        self.capacity, self.parts = hypotheses.capacity, hypotheses.parts
        self.largest_n, self.most_points = hypotheses.largest_n, hypotheses.most_points

    def fit(self, sample: Sample, rng: np.random.Generator) -> Predictor:
        return self.hypotheses.choose(sample, self.ties)

    @property
    def best(self) -> Predictor:
        return self.hypotheses.best

    @property
    def best_risk(self) -> float:
        return self.hypotheses.best_risk

    @property
    def notes(self) -> list[str]:
        return self.hypotheses.notes

    def class_in(self, world: Distribution) -> HypothesisClass:
        """Its class, with the true risks of this world."""
        return self.hypotheses if world.in_use is world.in_training else self.hypotheses.judged_by(world.in_use)

    def shortcut(self, world: Distribution, rng: np.random.Generator, n: int, trials: int, gaps: bool) -> Batch:
        hypotheses, judge = self.hypotheses, self.class_in(world)
        if independent := _as_good_as(world, n):
            simulate = hypotheses.simulate if gaps else hypotheses.simulate_risks
            return simulate(rng, independent, trials, self.ties)
        if isinstance(hypotheses, Listed) and isinstance(judge, Listed) and self._tables_cost(n) < self._points_cost(n):
            errors = hypotheses.errors_with_repeats(rng, n, world.repeats, trials)
            choice, judged = judge.judge(errors, n, self.ties, rng)
            return judged if judge is hypotheses else judged._replace(unshifted=hypotheses.risks[choice])
        return Batch.join([self.fit_in(world, world.draw(rng, n)).trial for _ in range(trials)])

    def fit_in(self, world: Distribution, sample: Sample) -> Fit:
        h, trial = self.class_in(world).fit(sample, self.ties)
        return Fit(h, trial._replace(unshifted=world.unshifted_risk(h, sample)))

    def cost(self, n: int) -> float:
        return self.hypotheses.cost(n)

    def cost_in(self, world: Distribution, n: int) -> float:
        if independent := _as_good_as(world, n):
            return self.cost(independent)
        return min(self._tables_cost(n), self._points_cost(n))

    def _tables_cost(self, n: int) -> float:
        listed = self.hypotheses
        if not (isinstance(listed, Listed) and listed.distribution.known):  # tables of counts repeat rows
            return math.inf
        return max(self.cost(n), listed.given_cost(n) / 4)

    def _points_cost(self, n: int) -> float:
        return 2 * PLAIN_COST + self.fit_cost(n)

    def fit_cost(self, n: int) -> float:
        return self.hypotheses.fit_cost(n)

    def batch_size(self, world: Distribution, n: int) -> int:
        independent = _as_good_as(world, n)
        return self.hypotheses.batch_size(independent) if independent else batch_for(self.cost_in(world, n))


def _as_good_as(world: Distribution, n: int) -> int | None:
    """The number of independent points that give ERM the same trial. Copying all points alike changes no score."""
    independent, cut_short = divmod(n, world.repeats)
    return independent if world.in_use is world.in_training and not cut_short else None


_BUILT: WeakValueDictionary[tuple[Any, Any], HypothesisClass] = WeakValueDictionary()


class ExactFamily(Family, frozen=True):
    """A kind of class on which ERM is exact."""

    def build(self, distribution: Distribution) -> HypothesisClass:
        """Raise InputError where the class does not suit the distribution."""
        raise NotImplementedError

    def on(self, distribution: Distribution) -> HypothesisClass:
        """The class, shared for as long as anything uses it, so that its tables are built once."""
        built = _BUILT.get((self, distribution))
        if built is None:
            built = _BUILT[self, distribution] = self.build(distribution)
        return built

    def learner(self, distribution: Distribution) -> Learner:
        if isinstance(distribution, RandomLabels):
            return VaryingTargetERM(self.on(distribution), distribution)
        return ERM(self.on(distribution))

    def count(self, size: Size, largest: int = LARGEST_GRID) -> int:
        if size.count is None or size.count > largest:
            raise InputError(f"|H| = {size} is past the limit for '{self.kind}': use 1 to {whole(largest)}.")
        return size.count
