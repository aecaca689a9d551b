"""Cross-validation: each fold in turn is kept aside, so that every point helps both to learn and to judge."""

import math
from collections.abc import Sequence

import numpy as np
from msgspec.structs import replace

from tui_erm.core.batch import Batch, Comparison
from tui_erm.core.learners.base import Learner
from tui_erm.core.learners.choosers import Chooser
from tui_erm.core.learners.exact.erm import ERM
from tui_erm.core.learners.folds import SharesFolds, fold_sizes, shuffled, splits
from tui_erm.core.loss import Loss, empirical_risk
from tui_erm.core.numerics.arrays import Floats, pick
from tui_erm.core.numerics.dropping import drop_if_unwanted
from tui_erm.core.predictor import Predictor
from tui_erm.core.sample import Sample

MOST_POINTS_FITTED = 10**8  # by one candidate, over all the folds of a sample
MOST_FOLDS_AT_ONCE = 100  # a batch holds the counts of every fold


class CrossValidation(Chooser):
    """Take the candidate with the best mean score over the folds, and fit it again on all the points."""

    def __init__(
        self, candidates: Sequence[Learner], loss: Loss, folds: int, simplest_last: bool = False, shuffle: bool = False
    ) -> None:
        super().__init__(candidates, loss, simplest_last)
        self.folds, self.shuffle = folds, shuffle
        affordable = max(MOST_POINTS_FITTED // folds, math.isqrt(MOST_POINTS_FITTED))
        self.largest_n = self.most_points = min(self.most_points, affordable)

    def fit(self, sample: Sample, rng: np.random.Generator) -> Predictor:
        scores = self.scores(shuffled(sample) if self.shuffle else sample, rng)
        picked = int(self.winner(scores))
        return replace(self.candidates[picked].fit(sample, rng), picked=picked, cv_score=float(scores[picked]))

    def scores(self, sample: Sample, rng: np.random.Generator) -> Floats:
        """Each candidate's mean, over the folds, of its risk on a fold that it was not fitted on."""
        quick = self._sharing.fold_scores(self.candidates, sample, self.folds) if self._sharing else None
        return self.plain_scores(sample, rng) if quick is None else quick

    def plain_scores(self, sample: Sample, rng: np.random.Generator) -> Floats:
        risks = []
        for others, fold in splits(sample, self.folds):
            drop_if_unwanted()
            risks.append([empirical_risk(each.fit(others, rng), fold, self.loss) for each in self.candidates])
        return np.mean(risks, axis=0)

    # Shortcuts

    @property
    def _sharing(self) -> SharesFolds | None:
        return largest if isinstance(largest := self.candidates[-1], SharesFolds) else None

    def compare(self, largest: ERM, rng: np.random.Generator, n: int, trials: int) -> Comparison:
        return largest.hypotheses.cross_validate(self._classes, rng, fold_sizes(n, self.folds), trials, largest.ties)

    def decide(self, comparison: Comparison, n: int) -> Batch:
        assert comparison.held_out is not None
        picked = self.winner(comparison.held_out)
        empirical, true = pick(comparison.empirical, picked), pick(comparison.true, picked)
        return Batch(empirical, true, picked=picked, cv_score=pick(comparison.held_out, picked))

    def _batch_cost(self, n: int) -> float:
        folds = min(self.folds, n)
        return (folds + 1) * super()._batch_cost(n) if folds <= MOST_FOLDS_AT_ONCE else math.inf

    def _plain_cost(self, n: int) -> float:
        folds = min(self.folds, n)
        quick = self._sharing.folds_cost(self.candidates, n, folds) if self._sharing else None
        return quick or (folds + 1) * super()._plain_cost(n)
