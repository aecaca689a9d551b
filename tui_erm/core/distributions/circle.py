"""Uniform points in a disc, labelled +1 inside a smaller one."""

import math
from typing import ClassVar

import numpy as np

from tui_erm.core.distributions.base import Columns, Domain, Positive, Real, Scoring
from tui_erm.core.distributions.plane import Masses, Plane, Units
from tui_erm.core.distributions.uniform import Patches
from tui_erm.core.numerics.areas import Box, disc_in_box, disc_within, normalised
from tui_erm.core.numerics.arrays import Floats, Numbers
from tui_erm.core.predictor import Predictor, Stretches


class Circle(Patches, Plane, frozen=True, tag="circle"):
    """Points lie in the plane. The area of the concentric disc through a point is uniform, so it is also a line."""

    domain: ClassVar[Domain] = "plane"
    aspect: ClassVar[float] = 6
    outer_area: Positive = 2.0
    inner_area: Real = 1.0

    def __post_init__(self) -> None:
        if not 0 <= self.inner_area <= self.outer_area:
            raise ValueError("`inner_area` must lie between 0 and `outer_area`")

    def risk(self, h: Predictor) -> float:
        return Patches.risk(self, h) if isinstance(h.shape, Stretches) else Plane.risk(self, h)

    def scoring(self, h: Predictor) -> Scoring:
        return "exact" if isinstance(h.shape, Stretches) else Plane.scoring(self, h)

    def columns(self, x: Numbers) -> Columns:
        return [*Plane.columns(self, x), ("area", self.place(x).tolist())]

    # As a line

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

    # In the plane

    @property
    def _radii(self) -> tuple[float, float]:
        return math.sqrt(self.inner_area / math.pi), math.sqrt(self.outer_area / math.pi)

    @property
    def frame(self) -> tuple[float, float, float, float]:
        radius = self._radii[1]
        return -radius, radius, -radius, radius

    @property
    def units(self) -> Units:
        """Those in which its area is 2."""
        return Units(length=math.sqrt(self.outer_area / 2))

    def spread(self, u: Numbers, v: Numbers, part: int = 0) -> tuple[Numbers, Numbers]:
        radius, angle = self._radii[1] * np.sqrt(u), 2 * np.pi * v
        return radius * np.cos(angle), radius * np.sin(angle)

    def density_at(self, points: Numbers) -> Floats:
        return (self.place(points) <= self.outer_area) / self.outer_area

    def clean_chance_at(self, points: Numbers) -> Numbers:
        return self.place(points) < self.inner_area

    def clean_in_half_planes(self, abc: Floats) -> Masses:
        offset = normalised(abc, self._radii[1])[2]
        inner, outer = (disc_within(radius, offset) / self.outer_area for radius in self._radii)
        return outer - inner, inner

    def clean_in_boxes(self, box: Box) -> Masses:
        inner, outer = (disc_in_box(radius, box) / self.outer_area for radius in self._radii)
        return outer - inner, inner
