"""Many trials side by side."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from tui_erm.core.numerics.arrays import Floats, Ints
from tui_erm.core.predictor import Predictor


class Batch(NamedTuple):
    """What a learner did on each sample. The last axis counts the trials. What does not exist is None."""

    empirical: Floats
    true: Floats
    largest_gap: Floats | None = None  # over every member of the class
    unseen: Floats | None = None  # the risk on a table's rows that were not drawn; NaN where all were
    deviation: Floats | None = None  # coordinates of h − target, whose squares add up to the excess risk
    picked: Ints | None = None  # the place of the size that was chosen
    held_out: Floats | None = None  # the mean loss on the points kept aside
    covered: Floats | None = None  # the risk that a bound is about, where that is not `true`
    unshifted: Floats | None = None  # under a shift, the risk on points that come as the sample's do
    tested: Floats | None = None  # the share of errors on test points
    on_coins: Floats | None = None  # ERM's empirical risk on points that coins have relabelled
    cv_score: Floats | None = None  # the chosen size's, in cross-validation
    steps: Floats | None = None  # of a learner that stops by itself

    @classmethod
    def join(cls, batches: Sequence["Batch"]) -> "Batch":
        columns = zip(*batches, strict=True)
        return cls._make(None if parts[0] is None else np.concatenate(parts, axis=-1) for parts in columns)

    def head(self, count: int) -> "Batch":
        return Batch._make(None if column is None else column[..., :count] for column in self)


class Fit(NamedTuple):
    """What a learner made of one sample."""

    predictor: Predictor
    trial: Batch  # a batch of one


class Comparison(NamedTuple):
    """Learners of several sizes on the same samples, as [size, trial]."""

    empirical: Floats  # on the points that they were given
    true: Floats
    held_out: Floats | None  # on the points kept aside, or the mean over the folds
