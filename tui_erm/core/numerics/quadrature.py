"""The true risk of a rule of unknown shape, by quadrature that measures its own error.

The domain is cut into cells of known mass, and each holds two independent random nodes. A rule's excess risk is the
mean of two estimates, one from each node, and where they differ tells its standard error. So a smooth rule is settled
on few nodes, and only a rough one moves on to more.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from tui_erm.core.numerics.arrays import Bools, Floats, Numbers

TOLERANCE = 0.002
STANDARD_ERROR = TOLERANCE / 4
FIRST_CELLS = 2**11
FINEST = 8  # each level doubles the cells; with 2^20 nodes, even a rule that tosses coins is within STANDARD_ERROR


@dataclass(frozen=True, eq=False)
class Nodes:
    """The first node of every cell, and then the second."""

    points: Numbers
    likelier: Bools  # the label of the Bayes rule
    stakes: Numbers  # what the other label adds to the risk

    @classmethod
    def of(cls, points: Numbers, masses: Floats, positive_chance: Floats, bayes_risk: float) -> "Nodes":
        stakes = masses * np.abs(2 * positive_chance - 1)
        if total := stakes.sum():
            stakes *= (1 - 2 * bayes_risk) / total  # their true total is known
        points.flags.writeable = False  # every trial shares them
        return cls(points, positive_chance > 0.5, stakes)


def excess_risk(predict: Callable[[Numbers], Numbers], nodes_at: Callable[[int], Nodes]) -> float:
    """`nodes_at` gives the nodes for about this many cells."""
    level = 0
    while True:
        nodes = nodes_at(FIRST_CELLS << level)
        lost = nodes.stakes * (predict(nodes.points) != nodes.likelier)
        first, second = lost.reshape(2, -1)
        variance = np.square(first - second).sum() + _unseen_variance(len(lost))
        if variance <= STANDARD_ERROR**2 or level == FINEST:
            return float(lost.sum())
        # Along a smooth boundary in the plane, the variance falls as the number of cells to the power 1.5.
        level = min(FINEST, level + math.ceil(math.log2(variance / STANDARD_ERROR**2) / 1.5))


def _unseen_variance(nodes: int) -> float:
    """Small patches may all have missed the nodes, so allow for two more."""
    return 2 / nodes**2
