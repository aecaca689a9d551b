"""Round normal laws in the plane, each with one label."""

import math
from functools import reduce
from typing import Annotated, Any, ClassVar

import msgspec
import numpy as np
from msgspec.structs import replace

from tui_erm.core.distributions.base import Distribution, Positive, Real, Scoring
from tui_erm.core.distributions.gaussians import Normal
from tui_erm.core.distributions.plane import Masses, Plane, Units
from tui_erm.core.numerics.areas import Box, Side, normalised
from tui_erm.core.numerics.arrays import Bools, Floats, Numbers
from tui_erm.core.numerics.lazy import cached_property

MOST_BLOBS = 50
STANDARD = Normal(0, 1)
SHOWN_SDS = 2.5
BAYES_NODES, BAYES_SDS = 2**18, 5.5  # over all blobs; and how far from each mean they reach


class Blob(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    label: int
    mean: tuple[Real, Real]
    sd: Positive = 0.5
    weight: Positive = 1.0

    def __post_init__(self) -> None:
        if self.label not in (1, -1):
            raise ValueError("`label` must be 1 or -1")
        if self.sd < 1e-4 * max(map(abs, self.mean)):  # batches are drawn in single precision
            raise ValueError("`sd` must be at least a ten-thousandth of each number in `mean`")

    def log_density(self, points: Numbers) -> Floats:
        squared_distance = np.square(points[..., 0] - self.mean[0]) + np.square(points[..., 1] - self.mean[1])
        return squared_distance * (-0.5 / self.sd**2) - math.log(2 * math.pi * self.sd**2)


class Blobs(Plane, frozen=True, tag="blobs"):
    aspect: ClassVar[float] = 5
    uniforms: ClassVar[int] = 3
    blobs: Annotated[tuple[Blob, ...], msgspec.Meta(min_length=1, max_length=MOST_BLOBS)]

    @cached_property
    def shares(self) -> Floats:
        weights = np.array([blob.weight for blob in self.blobs], float)
        return weights / weights.sum()

    @cached_property
    def _laws(self) -> Floats:
        """The x of each blob's mean, the y, and the sd."""
        return np.array([(*blob.mean, blob.sd) for blob in self.blobs], float).T

    @cached_property
    def _labels(self) -> Bools:
        return np.array([blob.label == 1 for blob in self.blobs])

    @cached_property
    def _shares_by_label(self) -> Floats:
        """As [label, blob]."""
        return self.shares * np.array([~self._labels, self._labels])

    @property
    def frame(self) -> tuple[float, float, float, float]:
        x, y, sd = self._laws
        reach = SHOWN_SDS * sd
        return float((x - reach).min()), float((x + reach).max()), float((y - reach).min()), float((y + reach).max())

    @cached_property
    def units(self) -> Units:
        """The mean, and the sd of the wider coordinate."""
        means, sd = self._laws[:2], self._laws[2]
        centre = means @ self.shares
        variances = (np.square(means - centre[:, None]) + sd**2) @ self.shares
        return Units(float(centre[0]), float(centre[1]), math.sqrt(variances.max()))

    def spread(self, u: Numbers, v: Numbers, part: Any = 0) -> tuple[Numbers, Numbers]:
        """The method of Box and Muller. Each point may have its own part."""
        x, y, sd = (values.take(part) for values in self._laws.astype(u.dtype))
        radius, angle = sd * np.sqrt(-2 * np.log(1 - u)), 2 * np.pi * v
        return x + radius * np.cos(angle), y + radius * np.sin(angle)

    def labelled(self, uniforms: Numbers) -> tuple[Numbers, Bools]:
        u, v, choice = uniforms
        passed = np.zeros(choice.shape, np.uint8)
        for edge in self.shares.cumsum()[:-1].tolist():  # several times quicker than a binary search
            passed += choice >= edge
        part = passed.astype(np.intp)
        return np.array(self.spread(u, v, part)), self._labels.take(part)

    def density_at(self, points: Numbers) -> Floats:
        return self._densities(points).sum(axis=0)

    def _densities(self, points: Numbers, log_unit: Floats | float = 0) -> Floats:
        """Clean, as p[label, point]."""
        densities = np.zeros((2, *points.shape[:-1]))
        for blob, share in zip(self.blobs, self.shares, strict=True):
            densities[int(blob.label == 1)] += share * np.exp(blob.log_density(points) - log_unit)
        return densities

    def clean_chance_at(self, points: Numbers) -> Numbers:
        """Far from every blob all densities round to 0, so they are taken relative to the largest."""
        largest = reduce(np.maximum, (blob.log_density(points) for blob in self.blobs))
        negative, positive = self._densities(points, largest)
        return positive / (negative + positive)

    def clean_in_half_planes(self, abc: Floats) -> Masses:
        x, y, sd = self._laws[..., None]
        a, b, c = normalised(abc, reach=1e15)
        return self._by_label(STANDARD.cdf((a * x + b * y + c) / sd))

    def clean_in_boxes(self, box: Box) -> Masses:
        x, y, _ = self._laws
        return self._by_label(self._between(x, box[0], box[1]) * self._between(y, box[2], box[3]))

    def clean_in_cells(self, x: Floats, y: Floats) -> Masses:
        """Within a blob the coordinates are independent, so the sum over the blobs is a product of matrices."""
        x_mean, y_mean, sd = self._laws[..., None]
        in_column, in_row = np.diff(STANDARD.cdf((x - x_mean) / sd)), np.diff(STANDARD.cdf((y - y_mean) / sd))
        negative, positive = (in_column.T * self._shares_by_label[:, None]) @ in_row
        return negative, positive

    def _between(self, means: Floats, low: Side, high: Side) -> Floats:
        """The chance that one coordinate lies between these, for each blob."""
        below, above = (STANDARD.cdf((np.asarray(side)[..., None] - means) / self._laws[2]) for side in (low, high))
        return np.moveaxis(above - below, -1, 0)

    def _by_label(self, chances: Floats) -> Masses:
        """From a chance[blob, ...]."""
        negative, positive = np.tensordot(self._shares_by_label, chances, 1)
        return negative, positive

    @cached_property
    def bayes_risk(self) -> float:
        """The mean chance of the less likely label, by the trapezoid rule about each blob.

        Where the grids overlap, the finer one counts for more: a wide blob's grid would step over a narrow blob.
        """
        side = np.linspace(-BAYES_SDS, BAYES_SDS, math.isqrt(BAYES_NODES // len(self.blobs)))
        grid = (side[:, None] + 1j * side).ravel() * np.exp(1j)  # turned, so that no row lies along an upright boundary
        grid = grid[np.abs(grid) < BAYES_SDS]
        bell = np.exp(-np.square(np.abs(grid)) / 2)
        fineness = self._laws[2] ** -2
        risk = total = 0.0
        for blob, least_fineness in zip(self.blobs, fineness, strict=True):
            points = blob.mean + blob.sd * np.array([grid.real, grid.imag]).T
            densities = np.exp([each.log_density(points) for each in self.blobs])
            masses = bell * least_fineness * (self.shares @ densities) / (fineness @ densities)
            chance = self.chance_at(points)
            risk += masses @ np.minimum(chance, 1 - chance)
            total += masses.sum()
        return float(risk / total)

    @property
    def bayes_scoring(self) -> Scoring:
        return "quadrature"

    def mixed_with(self, other: Any, share: float) -> Distribution:
        return Blobs((*self._without_noise(1 - share), *other._without_noise(share)))

    def _without_noise(self, total: float) -> list[Blob]:
        """The same law at this total weight, with a blob's flipped points as a second blob in the same place."""
        blobs = []
        for blob, share in zip(self.blobs, self.shares.tolist(), strict=True):
            flip = self.flips[blob.label == 1]
            blobs.append(replace(blob, weight=total * share * (1 - flip)))
            blobs.append(replace(blob, weight=total * share * flip, label=-blob.label))
        return [blob for blob in blobs if blob.weight]
