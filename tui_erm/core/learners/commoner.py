"""Always giving a table's commoner label: the score that a learner must beat to be of any use."""

from functools import partial

import numpy as np

from tui_erm.core.distributions.base import Distribution
from tui_erm.core.distributions.table import Table
from tui_erm.core.learners.base import Family, Learner
from tui_erm.core.learners.optional import PLAIN_COST
from tui_erm.core.predictor import Predictor, always
from tui_erm.core.sample import Sample
from tui_erm.core.settings import LARGEST_N


class Commoner(Family, frozen=True, tag="commoner label"):
    def learner(self, distribution: Distribution) -> Learner:
        negatives, positives = self.require(distribution, Table, needs="a table").label_masses
        return Constant(bool(positives > negatives))


class Constant(Learner):
    largest_n = most_points = LARGEST_N

    def __init__(self, label: bool) -> None:
        self.predictor = Predictor("the commoner label", partial(always, label))

    def fit(self, sample: Sample, rng: np.random.Generator) -> Predictor:
        return self.predictor

    def cost(self, n: int) -> float:
        return PLAIN_COST
