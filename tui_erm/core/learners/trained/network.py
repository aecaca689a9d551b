"""A neural network with one hidden layer."""

import math
from typing import Annotated, ClassVar

import numpy as np

from tui_erm.core.distributions.base import Distribution
from tui_erm.core.distributions.plane import Plane
from tui_erm.core.distributions.table import Table
from tui_erm.core.learners.base import Learner, doublings_below
from tui_erm.core.learners.trained.base import MOST_NUMBERS, RATES, Story, Trained, TrainedFamily
from tui_erm.core.learners.trained.inputs import inputs_of
from tui_erm.core.learners.trained.run import Run
from tui_erm.core.numerics.arrays import Bools, Numbers
from tui_erm.core.parameter import Parameter
from tui_erm.core.settings import round_numbers
from tui_erm.core.theory.capacity import Capacity
from tui_erm.core.theory.size import Size
from tui_erm.notation import counted

WIDEST, MOST_WEIGHTS, MOST_STEPS = 1024, 40_000, 100_000
MOST_WORK = 10**11  # N × weights × steps
MOST_STEP_WORK = 2 * 10**8  # N × weights
WIDEST_SHOWN = 64  # in a chart against the width, unless the width set is larger


class Network(TrainedFamily, frozen=True, tag="network"):
    who: ClassVar[str] = "The network"
    width: Annotated[
        int,
        Parameter(
            "The units in a network's hidden layer.", 1, WIDEST, larger="richer", is_size=True, unit="hidden units"
        ),
    ] = 16
    steps: Annotated[
        int, Parameter("The most steps that training takes.", 1, MOST_STEPS, round_numbers(10**4, (1, 3)))
    ] = 300
    rate: Annotated[float, Parameter("How far each step moves the weights.", 1e-30, 1e6, RATES)] = 0.03

    def learner(self, distribution: Distribution) -> Learner:
        self.check_size(self._widest(distribution))
        return NetworkLearner(self.suited(distribution), self)

    def _widest(self, distribution: Distribution) -> int:
        inputs = inputs_of(self.suited(distribution)).count
        return min(WIDEST, (MOST_WEIGHTS - 1) // (inputs + 2))

    def stops(self, distribution: Distribution) -> list[int]:
        return sorted({*doublings_below(self._widest(distribution) + 1), self.width})

    def nested(self, distribution: Distribution) -> list[int]:
        return [width for width in self.stops(distribution) if width <= max(WIDEST_SHOWN, self.width)]


class NetworkLearner(Trained):
    kind = "network"
    story = Story(
        step="step",
        objective="log loss, the mean of ln(1 + e^(−y·score)), by gradient descent with Adam",
        method="Each step nudges every weight to lower a smooth stand-in for the errors.",
        coin_loss=math.log(2),
    )

    def __init__(self, distribution: Plane | Table, keys: Network) -> None:
        super().__init__(distribution)
        self.width, self.steps, self.rate = keys.width, keys.steps, keys.rate
        self.weights = self.width * (self.inputs.count + 2) + 1
        numbers = self.weights + self.inputs.learned
        what = "weights, means and sds" if self.inputs.learned else "weights"
        self.capacity = Capacity(Size(2, 32 * numbers), counted=f"{numbers:,} {what} of 32 bits")
        self.name = f"a network of {counted(self.width, 'unit')}"
        self.limit(MOST_WORK / (self.weights * self.steps), MOST_STEP_WORK / self.weights, MOST_NUMBERS / self.width)

    def start(self, x: Numbers, y: Bools, rng: np.random.Generator) -> Run:
        return self.loops.Adam(x, y, self.width, self.rate, rng)

    def step_cost(self, n: int) -> float:
        return 100 + (n + 16) * self.weights * 0.2

    @property
    def point_cost(self) -> float:
        return 0.12 * self.weights
