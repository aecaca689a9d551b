"""Logistic regression: the least log loss, with a small penalty, on the monomials up to a degree."""

from typing import Annotated, ClassVar

import numpy as np

from tui_erm.core.distributions.base import Distribution
from tui_erm.core.distributions.plane import Plane
from tui_erm.core.distributions.table import Table
from tui_erm.core.learners.base import Learner
from tui_erm.core.learners.trained.base import MOST_NUMBERS, Story, TrainedFamily
from tui_erm.core.learners.trained.inputs import MOST_INPUTS, inputs_of
from tui_erm.core.learners.trained.linear import Linear
from tui_erm.core.learners.trained.monomials import Monomials
from tui_erm.core.learners.trained.run import Run
from tui_erm.core.numerics.arrays import Bools, Floats, Numbers
from tui_erm.core.parameter import Parameter

HIGHEST_DEGREE, MOST_WEIGHTS = 10, MOST_INPUTS + 1
PENALTIES = (0.0, 1e-6, 1e-5, 1e-4, 0.001, 0.01, 0.1, 1.0, 10.0)
MOST_WORK = 10**9  # N × weights², which is one Newton step
FEW_WEIGHTS = 40  # finding the span of a sample would take longer than solving for them all
LEAST_FELT_PENALTY = 1e-6  # with less, nothing is sure to hold the weights in that span


class Logistic(TrainedFamily, frozen=True, tag="logistic"):
    who: ClassVar[str] = "Logistic regression"
    degree: Annotated[
        int, Parameter("The highest power of a feature.", 0, HIGHEST_DEGREE, larger="richer", is_size=True)
    ] = 1
    penalty: Annotated[float, Parameter("How much large weights cost.", 0, 1e6, PENALTIES, "simpler")] = 0.001

    def learner(self, distribution: Distribution) -> Learner:
        self.check_size(self._highest(distribution))
        return LogisticLearner(self.suited(distribution), self.degree, self.penalty)

    def _highest(self, distribution: Distribution) -> int:
        inputs = inputs_of(self.suited(distribution)).count
        return max(degree for degree in range(HIGHEST_DEGREE + 1) if Monomials(inputs, degree).count <= MOST_WEIGHTS)

    def stops(self, distribution: Distribution) -> list[int]:
        return list(range(min(self.degree, 1), self._highest(distribution) + 1))

    def up_to(self, distribution: Distribution) -> list[int]:
        return list(range(min(self.degree, 1), self.degree + 1))


class LogisticLearner(Linear):
    kind = "logistic"
    steps = 200  # Newton's method usually ends within ten
    story = Story(
        step="step",
        objective="log loss, the mean of ln(1 + e^(−y·score)), plus the penalty, by Newton's method",
        method="Each step moves the weights to lower a smooth stand-in for the errors.",
        ending="More steps would hardly move it",
    )

    def __init__(self, distribution: Plane | Table, degree: int, penalty: float) -> None:
        super().__init__(distribution, degree)
        self.penalty = penalty
        self.limit(MOST_WORK / self.monomials.count**2, MOST_NUMBERS / self.monomials.count)

    def start(self, x: Numbers, y: Bools, rng: np.random.Generator) -> Run:
        newton = self.loops.NewtonInSpan if self._works_in_span(len(y)) else self.loops.Newton
        return newton(x, y, self.monomials, self.penalty)

    def _works_in_span(self, n: int) -> bool:
        return self.monomials.count > max(2 * n, FEW_WEIGHTS) and self.penalty >= LEAST_FELT_PENALTY

    def train_each(self, terms: Floats, y: Bools, rng: np.random.Generator) -> tuple[Floats, Floats, Floats]:
        return self.loops.train_each(terms, y, self.penalty, self.steps)

    def step_cost(self, n: int) -> float:
        weights = n + 1 if self._works_in_span(n) else self.monomials.count
        return 3 * n + weights**2 * (10 + 0.1 * n + 0.1 * weights)

    def fit_cost(self, n: int) -> float:
        finding_span = 0.3 * self.monomials.count * n**2 if self._works_in_span(n) else 0
        return super().fit_cost(n) + finding_span

    def likely_steps(self, n: int) -> float:
        return 4 + 2 * self.monomials.degree
