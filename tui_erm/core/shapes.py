"""Shapes in the plane whose true risk every distribution there can give exactly. A point is a row [x, y]."""

import numpy as np

from tui_erm.core.numerics.arrays import Bools, Floats, Numbers
from tui_erm.core.predictor import Shape


class HalfPlane(Shape, frozen=True, eq=False):
    """+1 where ax + by + c ≥ 0."""

    abc: Floats

    def at(self, points: Numbers) -> Bools:
        a, b, c = self.abc
        return a * points[..., 0] + b * points[..., 1] + c >= 0


class Boxes(Shape, frozen=True, eq=False):
    """Sorted edges cut the plane into upright cells, and `positive[column, row]` is the label of each."""

    x_edges: Floats
    y_edges: Floats
    positive: Bools

    @classmethod
    def rectangle(cls, x_low: float, x_high: float, y_low: float, y_high: float) -> "Boxes":
        """+1 inside it, and on its sides."""
        x_edges = np.array([x_low, np.nextafter(float(x_high), np.inf)])
        y_edges = np.array([y_low, np.nextafter(float(y_high), np.inf)])
        middle = np.array([False, True, False])
        return cls(x_edges, y_edges, np.outer(middle, middle))

    def at(self, points: Numbers) -> Bools:
        """An edge belongs to the cell above it."""
        column = np.searchsorted(self.x_edges, points[..., 0], side="right")
        row = np.searchsorted(self.y_edges, points[..., 1], side="right")
        return self.positive[column, row]


NOWHERE = Boxes(np.empty(0), np.empty(0), np.array([[False]]))
