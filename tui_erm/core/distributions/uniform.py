"""Uniform points, labelled by a target that is +1 on some intervals."""

from typing import Annotated

import msgspec
import numpy as np

from tui_erm.core.distributions.base import Real
from tui_erm.core.distributions.line import Line
from tui_erm.core.numerics.arrays import Bools, Floats, Numbers
from tui_erm.core.numerics.lazy import cached_property


class Patches(Line, frozen=True):
    """Uniform on `span`, where the target's label alternates from patch to patch."""

    @property
    def positive_intervals(self) -> tuple[tuple[float, float], ...]:
        raise NotImplementedError

    @cached_property
    def _patches(self) -> tuple[Floats, Bools]:
        """The edges of the patches, and the label of each."""
        edges = np.unique([*self.span, *np.ravel(self.positive_intervals)])
        middles, labels = (edges[:-1] + edges[1:]) / 2, np.zeros(len(edges) - 1, bool)
        for start, end in self.positive_intervals:
            labels |= (start < middles) & (middles < end)
        changes = np.concatenate([[True], labels[1:] != labels[:-1]])
        return np.append(edges[:-1][changes], edges[-1]), labels[changes]

    @cached_property
    def _masses(self) -> Floats:
        """The mass of each label below each edge."""
        edges, labels = self._patches
        shares = np.diff(edges) / (edges[-1] - edges[0])
        clean = [np.concatenate([[0], np.cumsum(shares * (labels == label))]) for label in (0, 1)]
        return self.noisy(*clean)

    @property
    def turning_points(self) -> Floats:
        return self._patches[0][1:-1]

    def target(self, x: Floats) -> Bools:
        """The label before any noise."""
        labels = np.full_like(x, self._patches[1][0], bool)
        for edge in self.turning_points:
            labels ^= x >= edge
        return labels

    def target_cut(self, below: int) -> float | None:
        edges, labels = self._patches
        if len(labels) == 1:
            return float(edges[-1] if labels[0] == below else edges[0])
        return float(edges[1]) if len(labels) == 2 and labels[0] == below else None

    def mass_below(self, x: Numbers, label: int) -> Floats:
        return self._interpolate(x, self._masses[label])

    def excess_below(self, x: Numbers) -> Floats:
        return self._interpolate(x, self._masses[1] - self._masses[0])

    def _interpolate(self, x: Numbers, masses: Floats) -> Floats:
        if x.flags.f_contiguous:  # np.interp is fastest on sorted neighbours, and would copy
            return np.interp(x.T, self._patches[0], masses).T
        return np.interp(x, self._patches[0], masses)

    def quantile(self, share: Floats) -> Floats:
        low, high = self.span
        return low + (high - low) * share

    def positive_chance(self, x: Floats) -> Floats:
        return self.flips[0] + (1 - sum(self.flips)) * self.target(x)

    def draw_x(self, rng: np.random.Generator, shape: tuple[int, ...]) -> Floats:
        return self.quantile(rng.random(shape))


class Uniform(Patches, frozen=True, tag="uniform"):
    low: Real = 0.0
    high: Real = 1.0
    positive: Annotated[tuple[tuple[Real, Real], ...], msgspec.Meta(max_length=100)] = ()

    def __post_init__(self) -> None:
        if self.high - self.low <= 1e-6 * max(abs(self.low), abs(self.high), 1e-6):
            raise ValueError("`high` must be above `low`, by at least 1e-12 and a millionth of their size")
        for start, end in self.positive:
            if not self.low <= start < end <= self.high:
                raise ValueError(f"`positive` interval [{start:g}, {end:g}] must run upwards within `low` and `high`")

    @property
    def span(self) -> tuple[float, float]:
        return self.low, self.high

    @property
    def positive_intervals(self) -> tuple[tuple[float, float], ...]:
        return self.positive
