"""Uniform points in a disc, labelled +1 inside a smaller one."""

import numpy as np

from tui_erm.core.distributions.base import Columns, Positive, Real
from tui_erm.core.distributions.uniform import Patches
from tui_erm.core.numerics.arrays import Floats, Numbers


class Circle(Patches, frozen=True, tag="circle"):
    """A point's x is the area of the concentric disc through it. That area is uniform, so the circle is a line."""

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

    def in_plane(self, x: Floats) -> tuple[Floats, Floats]:
        """Plane coordinates. The angle matters to no hypothesis, so x's own low random digits supply it."""
        radius, angle = np.sqrt(x / np.pi), 2 * np.pi * (x / self.outer_area * 2**26 % 1)
        return radius * np.cos(angle), radius * np.sin(angle)

    def columns(self, x: Numbers) -> Columns:
        across, up = self.in_plane(x)
        return [("x1", across.tolist()), ("x2", up.tolist()), ("area", x.tolist())]
