"""A sample: all that a learner is given."""

from enum import IntEnum

import numpy as np
from msgspec import Struct
from msgspec.structs import replace

from tui_erm.core.numerics.arrays import Ints, Numbers
from tui_erm.core.numerics.sampling import generator


class Draw(IntEnum):
    """The random streams of one sample."""

    X = 0
    Y = 1
    REST = 2  # the points that are added as counts
    TIES = 3
    COINS = 4
    LEARNER = 5  # such as a network's first weights
    TARGET = 6  # where each trial has a target of its own
    TEST = 7
    RELABEL = 8
    FOLDS = 9


class Sample(Struct, frozen=True, eq=False):
    """n points with their labels: True for +1, or a real number. Of a huge sample, x and y hold only the first."""

    x: Numbers
    y: Numbers
    n: int
    seed: tuple[int, ...]
    counts: Ints | None = None  # the whole sample's table, where that came before the points

    def generator(self, purpose: Draw, *more: int) -> np.random.Generator:
        return generator(*self.seed, purpose, *more)

    def split(self, first: int) -> tuple["Sample", "Sample"]:
        """The first points, and the rest."""
        head = replace(self, x=self.x[:first], y=self.y[:first], n=first)
        rest = replace(self, x=self.x[first:], y=self.y[first:], n=self.n - first)
        return head, rest
