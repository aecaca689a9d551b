"""A predictor: the rule that a learner hands back."""

from collections.abc import Callable

import numpy as np
from msgspec import Struct

from tui_erm.core.numerics.arrays import Floats, Numbers


class Shape(Struct, frozen=True, eq=False):
    """What a predictor looks like. A distribution that knows the shape can give its true risk exactly."""


class Stretches(Shape, frozen=True, eq=False):
    """On a line: sorted edges, and on each stretch between them the chance of saying +1, which is usually 0 or 1."""

    edges: Floats
    positive: Numbers

    def at(self, places: Floats) -> Numbers:
        """An edge belongs to the stretch above it."""
        return self.positive[np.searchsorted(self.edges, places, side="right")]

    def merged(self) -> "Stretches":
        """The same rule, with an edge only where its label changes."""
        changes = np.flatnonzero(self.positive[1:] != self.positive[:-1])
        return Stretches(self.edges[changes], self.positive[np.append(0, changes + 1)])


class Predictor(Struct, frozen=True, eq=False):
    """It knows nothing of the truth. All but its name and `predict` are optional."""

    name: str
    predict: Callable[[Numbers], Numbers]  # from a distribution's points to labels: True for +1, or real numbers
    shape: Shape | None = None
    cut: float | None = None  # where a threshold, a disc or a stump changes its label
    column: str | None = None  # of a table, that the cut is on
    index: int | None = None  # in a listed class
    picked: int | None = None  # the place of its size, where the learner chose among sizes
    held_out: float | None = None  # its mean loss on points that were kept aside
    fitted_on: int | None = None  # how many of the sample's first points it learned from, where not all
    cv_score: float | None = None  # of its size, where cross-validation chose that
    steps: int | None = None  # that its training took, where the learner stops by itself


def always(label: bool, x: Numbers) -> Numbers:
    """The predictions of a rule that gives one label everywhere."""
    return np.full(len(x), label)
