"""Uniform points in a disc, labelled +1 inside a smaller one."""

from typing import ClassVar

import numpy as np

from tui_erm.core.distributions.base import Columns, Domain, Positive, Real
from tui_erm.core.distributions.uniform import Patches
from tui_erm.core.numerics.arrays import Floats, Numbers


class Circle(Patches, frozen=True, tag="circle"):
    """Points lie in the plane. The area of the concentric disc through a point is uniform, so it is also a line."""

    domain: ClassVar[Domain] = "plane"
    outer_area: Positive = 2.0
    inner_area: Real = 1.0

    def __post_init__(self) -> None:
        if not 0 <= self.inner_area <= self.outer_area:
            raise ValueError("`inner_area` must lie between 0 and `outer_area`")

    @property
    def span(self) -> tuple[float, float]:
        return 0.0, self.outer_area

    @property
    def positive_intervals(self) -> tuple[tuple[float, float], ...]:
        return ((0.0, self.inner_area),)

    def place(self, x: Numbers) -> Floats:
        return np.pi * np.square(x).sum(axis=-1)

    def points_at(self, places: Floats) -> Numbers:
        """The area's high random digits give the radius, and its low ones, which are independent of them, the angle."""
        radius = np.sqrt(places / np.pi)
        angle = 2 * np.pi * (places / self.outer_area * 2**26 % 1)
        return np.stack([radius * np.cos(angle), radius * np.sin(angle)], axis=-1)

    def columns(self, x: Numbers) -> Columns:
        return [("x1", x[:, 0].tolist()), ("x2", x[:, 1].tolist()), ("area", self.place(x).tolist())]
