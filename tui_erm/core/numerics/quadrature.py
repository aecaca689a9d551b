"""The true risk of a rule of unknown shape, by quadrature that measures its own error.

The domain is cut into cells of known mass, and each holds two independent random nodes. A rule's excess risk is the
mean of two estimates, one from each node, and where they differ tells its standard error. So a smooth rule is settled
on few nodes, and only a rough one moves on to more.
"""

import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from tui_erm.core.numerics.arrays import Bools, Floats, Numbers
from tui_erm.core.numerics.strict import rounded_off

TOLERANCE = 0.002
STANDARD_ERROR = TOLERANCE / 4
FIRST_CELLS = 2**9  # too few to settle any rule: they only tell how many it will take
GROWTH = math.sqrt(2)  # of the cells, from each level to the next
FINEST = 20  # with 2^20 nodes, even a rule that tosses coins is within STANDARD_ERROR


class Nodes(NamedTuple):
    points: Numbers
    likelier: Bools  # the label of the Bayes rule
    stakes: Floats  # what the other label adds to the risk


# For about so many cells: the first node of each and then the second, their masses, and their chances of +1.
Scatter = Callable[[int], tuple[Numbers, Floats, Floats]]


class Quadrature:
    def __init__(self, scatter: Scatter, bayes_risk: float) -> None:
        self.scatter, self.bayes_risk = scatter, bayes_risk
        self._levels: dict[int, Nodes] = {}

    def risk(self, predict: Callable[[Numbers], Numbers]) -> float:
        level = 0
        while True:
            nodes = self._nodes(level)
            lost = nodes.stakes * (predict(nodes.points) != nodes.likelier)
            first, second = lost.reshape(2, -1)
            unseen = 2 / len(lost) ** 2  # small patches may have missed every node, so allow for two more
            differences = first - second
            variance = differences @ differences + unseen
            if variance <= STANDARD_ERROR**2 or level == FINEST:
                return rounded_off(self.bayes_risk + lost.sum())
            # Along a smooth boundary in the plane, the variance falls as the number of cells to the power 1.5.
            level = min(FINEST, level + math.ceil(math.log(variance / STANDARD_ERROR**2, GROWTH) / 1.5))

    def _nodes(self, level: int) -> Nodes:
        if level not in self._levels:
            points, masses, chances = self.scatter(round(FIRST_CELLS * GROWTH**level))
            points.flags.writeable = False  # every trial shares them
            stakes = masses * np.abs(2 * chances - 1)
            if total := stakes.sum():
                stakes *= (1 - 2 * self.bayes_risk) / total  # their true total is known
            self._levels[level] = Nodes(points, chances > 0.5, stakes)
        return self._levels[level]
