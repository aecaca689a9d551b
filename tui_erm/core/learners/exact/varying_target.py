"""ERM where each trial has another target, so that a member has no one true risk for the class to know."""

import numpy as np

from tui_erm.core.batch import Batch
from tui_erm.core.distributions.base import Distribution
from tui_erm.core.distributions.random_labels import RandomLabels
from tui_erm.core.learners.exact.base import HypothesisClass
from tui_erm.core.learners.exact.cell_memorizer import CellMemorizer, votes_in
from tui_erm.core.learners.exact.ties import ExactLearner
from tui_erm.core.learners.optional import MOST_POINTS, PLAIN_COST
from tui_erm.core.numerics.strict import denoised
from tui_erm.core.predictor import Predictor
from tui_erm.core.sample import Sample

POINT_COST, CELL_COST = 30, 40  # rough nanoseconds


class VaryingTargetERM(ExactLearner):
    """The class only chooses. Each trial's own law scores the choice."""

    def __init__(self, hypotheses: HypothesisClass, law: RandomLabels) -> None:
        self._hypotheses, self.law = hypotheses, law
        self.capacity, self.parts = hypotheses.capacity, hypotheses.parts
        self.tie_rules = tuple(rule for rule in hypotheses.tie_rules if rule != "worst")  # that one needs the target
        self.largest_n = self.most_points = MOST_POINTS
        self._cells = hypotheses.count if isinstance(hypotheses, CellMemorizer) else None

    def fit(self, sample: Sample, rng: np.random.Generator) -> Predictor:
        return self._hypotheses.choose(sample, self.ties)

    @property
    def best_risk(self) -> float | None:
        """Known only where the class holds every target."""
        splits_the_cells = self._cells is not None and self._cells % self.law.cells == 0
        return self.law.bayes_risk if splits_the_cells or self._hypotheses.every_function else None

    def fit_cost(self, n: int) -> float:
        return self._hypotheses.fit_cost(n)

    def _plain_cost(self, n: int) -> float:
        return 2 * PLAIN_COST + self.fit_cost(n) + CELL_COST * self.law.cells

    def cost(self, n: int) -> float:
        return 100.0 + POINT_COST * n if self._cells == self.law.cells else self._plain_cost(n)

    def cost_in(self, world: Distribution, n: int) -> float:
        return self.cost(n) if world.as_assumed else self._plain_cost(n)

    def simulate(self, rng: np.random.Generator, n: int, trials: int) -> Batch | None:
        """A point votes +1 if its label is the target's. Where the votes are even, the cell's coin decides."""
        cells, noise = self.law.cells, self.law.flips[0]
        if self._cells != cells:
            return None
        fallen = np.sort(rng.integers(cells, size=(trials, n)))
        votes = votes_in(fallen, signs=1 - 2 * (rng.random((trials, n)) < noise))
        outvoted = (n - np.abs(votes).sum(axis=1)) / 2
        undecided = cells - np.count_nonzero(votes, axis=1)
        wrong = np.count_nonzero(votes < 0, axis=1) + rng.binomial(undecided, 0.5)
        return Batch(empirical=outvoted / n, true=denoised(noise + (1 - 2 * noise) * wrong / cells))
