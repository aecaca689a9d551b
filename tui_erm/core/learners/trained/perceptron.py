"""The perceptron: move the line towards one point that it gets wrong, until there is none."""

from typing import Annotated, ClassVar

import numpy as np

from tui_erm.core.distributions.base import Distribution
from tui_erm.core.distributions.plane import Plane
from tui_erm.core.distributions.table import Table
from tui_erm.core.learners.base import Learner
from tui_erm.core.learners.trained.base import Story, TrainedFamily
from tui_erm.core.learners.trained.linear import Linear
from tui_erm.core.learners.trained.run import Run
from tui_erm.core.numerics.arrays import Bools, Floats, Numbers
from tui_erm.core.parameter import Parameter
from tui_erm.core.settings import round_numbers

MOST_STEPS = 10**6
MOST_WORK = 10**11  # N × weights × steps


class Perceptron(TrainedFamily, frozen=True, tag="perceptron"):
    who: ClassVar[str] = "The perceptron"
    steps: Annotated[
        int, Parameter("The most steps that training takes.", 1, MOST_STEPS, round_numbers(10**5, (1, 3)))
    ] = 10_000

    def learner(self, distribution: Distribution) -> Learner:
        return PerceptronLearner(self.suited(distribution), self.steps)


class PerceptronLearner(Linear):
    """It may run out of steps, so it is not exact ERM."""

    kind = "perceptron"
    story = Story(
        step="step",
        objective="perceptron loss, the mean of max(0, −y·score)",
        method="A working rule turns to mend one error a step. The one with fewest is kept.",
        ending="No point is wrong",
    )

    def __init__(self, distribution: Plane | Table, steps: int) -> None:
        super().__init__(distribution, degree=1)
        self.steps = steps
        self.limit(MOST_WORK / (self.monomials.count * steps))

    def start(self, x: Numbers, y: Bools, rng: np.random.Generator) -> Run:
        return self.loops.Pocket(x, y, self.monomials, rng)

    def train_each(self, terms: Floats, y: Bools, rng: np.random.Generator) -> tuple[Floats, Floats, Floats]:
        return self.loops.train_each(terms, y, self.steps, rng)

    def step_cost(self, n: int) -> float:
        return 30 + n * (0.4 + 0.15 * self.monomials.count)

    def likely_steps(self, n: int) -> float:
        """Where a line separates the points, it finds one in about as many steps as there are points."""
        separable = self.has_line_target and not any(self.distribution.flips)
        return min(2 * n, self.steps) if separable else self.steps
