"""Distributions in the plane. Half-planes and boxes have exact true risks, and any other rule is scored by quadrature.

A point is a row [x, y]. "Clean" means before any label is flipped.
"""

import math
from typing import ClassVar, NamedTuple

import numpy as np

from tui_erm.core.distributions.base import Columns, Distribution, Domain, Scoring
from tui_erm.core.numerics.areas import Box, Side
from tui_erm.core.numerics.arrays import Bools, Floats, Numbers
from tui_erm.core.numerics.lazy import cached_property
from tui_erm.core.numerics.quadrature import Quadrature
from tui_erm.core.numerics.sampling import generator
from tui_erm.core.numerics.strict import denoised
from tui_erm.core.predictor import Predictor
from tui_erm.core.shapes import Boxes, HalfPlane

Masses = tuple[Floats, Floats]  # of −1, and of +1
EVERYWHERE: Box = (-math.inf, math.inf, -math.inf, math.inf)


class Units(NamedTuple):
    """Where a distribution lies and how large it is, so that a learner's steps and penalty suit it in any units."""

    x: float = 0.0
    y: float = 0.0
    length: float = 1.0

    def standardised(self, points: Numbers) -> Numbers:
        """Of points [..., coordinate, point]."""
        return points if self == Units() else (points - np.array([[self.x], [self.y]])) / self.length

    def restored(self, abc: Floats) -> Floats:
        """From lines ax + by + c among standardised points, to the same lines in the plane."""
        a, b, c = abc
        return np.array([a, b, c * self.length - a * self.x - b * self.y])


class Samples(NamedTuple):
    """Many samples side by side, and the law to score their predictors by."""

    x: Numbers  # [trial, coordinate, point], in single precision
    y: Bools  # [trial, point]
    law: "Plane"


class Plane(Distribution, frozen=True):
    """Its points come from one or more parts, each a unit square of uniform points that is spread over the plane."""

    domain: ClassVar[Domain] = "plane"
    aspect: ClassVar[float] = 1  # how much further `spread` stretches v than u
    uniforms: ClassVar[int] = 2  # the random numbers that make one point

    # What each distribution says

    @property
    def frame(self) -> tuple[float, float, float, float]:
        """The part of the plane worth drawing: x_low, x_high, y_low, y_high."""
        raise NotImplementedError

    @property
    def units(self) -> Units:
        return Units()

    @property
    def target_shape(self) -> HalfPlane | Boxes | None:
        """Where every clean label follows a rule of one of these shapes, that rule."""
        return None

    @property
    def shares(self) -> Floats:
        """The mass of each part."""
        return np.ones(1)

    def spread(self, u: Numbers, v: Numbers, part: int = 0) -> tuple[Numbers, Numbers]:
        """The x and y that these places of the unit square go to."""
        raise NotImplementedError

    def density_at(self, points: Numbers) -> Floats:
        raise NotImplementedError

    def clean_chance_at(self, points: Numbers) -> Numbers:
        """The chance of +1 at each point."""
        raise NotImplementedError

    def clean_in_half_planes(self, abc: Floats) -> Masses:
        raise NotImplementedError

    def clean_in_boxes(self, box: Box) -> Masses:
        raise NotImplementedError

    def clean_in_cells(self, x: Floats, y: Floats) -> Masses:
        """As [column, row], between these sorted edges."""
        return self.clean_in_boxes((x[:-1, None], x[1:, None], y[None, :-1], y[None, 1:]))

    # Pictures and export

    def target_at(self, points: Numbers) -> Bools:
        """The likelier clean label."""
        return self.clean_chance_at(points) > 0.5

    def chance_at(self, points: Numbers) -> Floats:
        """P(Y = +1 | X = point)."""
        return self._noisy_chance(self.clean_chance_at(points))

    def label_densities(self, points: Numbers) -> Floats:
        """p[label, point]."""
        chance = self.chance_at(points)
        return self.density_at(points) * np.array([1 - chance, chance])

    def columns(self, x: Numbers) -> Columns:
        return [("x1", x[:, 0].tolist()), ("x2", x[:, 1].tolist())]

    def _noisy_chance(self, clean_chance: Numbers) -> Floats:
        return self.flips[0] + (1.0 - sum(self.flips)) * clean_chance

    # Samples

    def labelled(self, uniforms: Numbers) -> tuple[Numbers, Bools]:
        """Points [coordinate, ...] with their clean labels, from uniform numbers [number, ...]."""
        x = np.array(self.spread(uniforms[0], uniforms[1]))
        return x, self.target_at(np.moveaxis(x, 0, -1))

    def draw_points(self, x_rng: np.random.Generator, y_rng: np.random.Generator, n: int) -> tuple[Numbers, Bools]:
        x, clean = self.labelled(x_rng.random((n, self.uniforms)).T)
        return np.ascontiguousarray(x.T), self._flip(clean, y_rng)

    def draw_batch(self, rng: np.random.Generator, n: int, trials: int) -> Samples:
        x, clean = self.labelled(rng.random((self.uniforms, trials, n), np.float32))
        return Samples(np.ascontiguousarray(x.swapaxes(0, 1), np.float32), self._flip(clean, rng), self)

    def _flip(self, clean: Bools, rng: np.random.Generator) -> Bools:
        return rng.random(clean.shape) < self._noisy_chance(clean) if any(self.flips) else clean

    # True risks

    def risk(self, h: Predictor) -> float:
        shape = h.shape
        if isinstance(shape, HalfPlane):
            return float(self.half_plane_risks(shape.abc[:, None])[0])
        if isinstance(shape, Boxes):
            negatives, positives = self.cell_masses(shape.x_edges, shape.y_edges)
            return float(denoised(np.where(shape.positive, negatives, positives).sum()))
        return self._plane_quadrature.risk(h.predict)

    def scoring(self, h: Predictor) -> Scoring:
        return "exact" if isinstance(h.shape, HalfPlane | Boxes) else "quadrature"

    def half_plane_risks(self, abc: Numbers) -> Floats:
        """Of the rules that say +1 where ax + by + c ≥ 0, from abc[3, rule]."""
        return self._risks(self.clean_in_half_planes(np.asarray(abc, float)))

    def box_risks(self, x_low: Side, x_high: Side, y_low: Side, y_high: Side) -> Floats:
        """Of the rules that say +1 in one upright rectangle."""
        sides = (x_low, x_high, y_low, y_high)
        x_low, x_high, y_low, y_high = (np.asarray(side, float) for side in sides)
        return self._risks(self.clean_in_boxes((x_low, x_high, y_low, y_high)))

    def _risks(self, inside: Masses) -> Floats:
        """A region's rule misses the −1s inside it, and the +1s outside."""
        positives = self.with_noise(*self._clean_totals, 1)
        return denoised(self.with_noise(*inside, 0) + positives - self.with_noise(*inside, 1))

    @cached_property
    def _clean_totals(self) -> Masses:
        return self.clean_in_boxes(EVERYWHERE)

    def cell_masses(self, x_edges: Numbers, y_edges: Numbers) -> Floats:
        """p[label, column, row], for the cells that these sorted edges cut the plane into."""
        x, y = (np.concatenate([[-np.inf], edges, [np.inf]]) for edges in (x_edges, y_edges))
        return self.noisy(*self.clean_in_cells(x, y))

    @cached_property
    def _plane_quadrature(self) -> Quadrature:
        return Quadrature(self._scattered, self.bayes_risk)

    def _scattered(self, cells: int) -> tuple[Floats, Floats, Floats]:
        """Two random points in each cell of each part's unit square."""
        rng, places, masses = generator(0, cells), [], []
        for part, share in enumerate(self.shares):
            columns = math.ceil(math.sqrt(share * cells / self.aspect))
            rows = math.ceil(share * cells / columns)
            column, row = np.indices((columns, rows)).reshape(2, -1)
            across, up = rng.random((2, 2, columns * rows))
            places.append(np.array(self.spread((column + across) / columns, (row + up) / rows, part)))
            masses.append(np.full((2, columns * rows), share / (2 * columns * rows)))
        points = np.concatenate(places, axis=-1).reshape(2, -1).T
        return points, np.concatenate(masses, axis=-1).ravel(), self.chance_at(points)
