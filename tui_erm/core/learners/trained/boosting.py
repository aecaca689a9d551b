"""Gradient boosted trees: a sum of small trees, each fitted to what the earlier ones still get wrong."""

import math
from typing import Annotated, ClassVar

import numpy as np

from tui_erm.core.distributions.base import Distribution
from tui_erm.core.distributions.plane import Plane
from tui_erm.core.distributions.table import Table
from tui_erm.core.learners.base import Learner
from tui_erm.core.learners.trained.base import RATES, Story, Trained, TrainedFamily
from tui_erm.core.learners.trained.inputs import Reader
from tui_erm.core.learners.trained.run import Run
from tui_erm.core.numerics.arrays import Bools, Numbers
from tui_erm.core.parameter import Parameter
from tui_erm.core.settings import round_numbers
from tui_erm.core.theory.capacity import Capacity
from tui_erm.core.theory.size import Size
from tui_erm.notation import counted

MOST_ROUNDS = 5000
MOST_WORK = 10**10  # N × inputs × depth × rounds
MOST_ROUNDS_SHOWN = 500  # in a chart against the rounds, unless more are set


class Boosting(TrainedFamily, frozen=True, tag="boosting"):
    who: ClassVar[str] = "Boosting"
    rounds: Annotated[
        int,
        Parameter(
            "The trees that boosting adds up.", 1, MOST_ROUNDS, round_numbers(MOST_ROUNDS), "richer", is_size=True
        ),
    ] = 100
    depth: Annotated[
        int, Parameter("How many questions a tree may ask in a row.", 1, 6, (1, 2, 3, 4, 5, 6), "richer")
    ] = 2
    rate: Annotated[float, Parameter("How much of each new tree is added to the sum.", 1e-30, 1e6, RATES)] = 0.3

    def learner(self, distribution: Distribution) -> Learner:
        return BoostingLearner(self.suited(distribution), self)

    def nested(self, distribution: Distribution) -> list[int]:
        return [rounds for rounds in self.stops(distribution) if rounds <= max(MOST_ROUNDS_SHOWN, self.rounds)]


class BoostingLearner(Trained):
    kind = "boosting"
    shaped = True
    story = Story(
        step="round",
        objective="log loss, the mean of ln(1 + e^(−y·score)), one tree at a time",
        method="Each round adds one small tree, fitted to what the others still get wrong.",
        coin_loss=math.log(2),
    )

    def __init__(self, distribution: Plane | Table, keys: Boosting) -> None:
        super().__init__(distribution)
        self.steps, self.depth, self.rate = keys.rounds, keys.depth, keys.rate
        leaves, inputs = 2**self.depth, self.inputs.count
        split_bits = 32 + (inputs - 1).bit_length()  # where, and on which input
        tree_bits = (leaves - 1) * split_bits + leaves * 32
        trees = counted(self.steps, "tree")
        self.capacity = Capacity(Size(2, self.steps * tree_bits), counted=f"{trees} of {tree_bits:,} bits")
        self.name = f"a sum of {trees}"
        self.limit(MOST_WORK / (inputs * self.depth * self.steps))

    def reader(self, sample_x: Numbers) -> Reader:
        return self.inputs.ordered

    def start(self, x: Numbers, y: Bools, rng: np.random.Generator) -> Run:
        return self.loops.Trees(x, y, self.steps, self.depth, self.rate)

    def step_cost(self, n: int) -> float:
        return n * (3 + self.depth * (1 + 1.5 * self.inputs.count)) + 120 * 2**self.depth * self.inputs.count

    @property
    def point_cost(self) -> float:
        return self.steps * (1 + self.depth)
