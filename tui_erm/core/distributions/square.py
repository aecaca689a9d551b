"""Uniform points in the square [−1, 1]², labelled by a rectangle or by a line."""

from typing import Any, Literal

import msgspec
import numpy as np

from tui_erm.core.distributions.base import Distribution, Real, Scoring
from tui_erm.core.distributions.plane import Masses, Plane, Samples
from tui_erm.core.numerics.areas import Box, area_within, clipped, corners, normalised
from tui_erm.core.numerics.arrays import Bools, Floats, Numbers
from tui_erm.core.numerics.lazy import cached_property
from tui_erm.core.numerics.strict import denoised
from tui_erm.core.predictor import Predictor
from tui_erm.core.shapes import Boxes, HalfPlane

SIDES = (-1.0, 1.0, -1.0, 1.0)
AREA = 4
REACH = 2  # no point of the square is this far from its centre


class Target(msgspec.Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    rectangle: tuple[Real, Real, Real, Real] | None = None
    line: tuple[Real, Real, Real] | None = None

    def __post_init__(self) -> None:
        if (self.rectangle is None) == (self.line is None):
            raise ValueError("`target` must hold either `rectangle` or `line`")
        if self.line and not any(self.line[:2]):
            raise ValueError("`line` is [a, b, c] for ax + by + c ≥ 0, so a and b cannot both be 0")
        if self.rectangle:
            x_low, x_high, y_low, y_high = self.rectangle
            if not (-1 <= x_low < x_high <= 1 and -1 <= y_low < y_high <= 1):
                raise ValueError("`rectangle` is [x_low, x_high, y_low, y_high]: each pair must rise within −1 and 1")


class Square(Plane, frozen=True, tag="square"):
    target: Target | Literal["random-line"]

    @property
    def frame(self) -> tuple[float, float, float, float]:
        return SIDES

    @property
    def _rectangle(self) -> tuple[float, float, float, float] | None:
        return None if isinstance(self.target, str) else self.target.rectangle

    @cached_property
    def _line(self) -> Floats:
        assert isinstance(self.target, Target), "a random line exists only in an `instance`"
        return normalised(np.array(self.target.line), REACH)

    @property
    def target_shape(self) -> HalfPlane | Boxes | None:
        if isinstance(self.target, str):
            return None
        return Boxes.rectangle(*self._rectangle) if self._rectangle else HalfPlane(np.array(self.target.line, float))

    def spread(self, u: Numbers, v: Numbers, part: int = 0) -> tuple[Numbers, Numbers]:
        return 2 * u - 1, 2 * v - 1

    def density_at(self, points: Numbers) -> Floats:
        return _inside(SIDES, points) / AREA

    def clean_chance_at(self, points: Numbers) -> Numbers:
        return _inside(self._rectangle, points) if self._rectangle else HalfPlane(self._line[..., None]).at(points)

    def clean_in_half_planes(self, abc: Floats) -> Masses:
        square, abc = corners(SIDES)[..., None], normalised(abc, REACH)
        target = corners(self._rectangle)[..., None] if self._rectangle else clipped(square, self._line)
        positives = area_within(target, abc) / AREA
        return area_within(square, abc) / AREA - positives, positives

    def clean_in_boxes(self, box: Box) -> Masses:
        box = _cut_to(SIDES, box)
        if self._rectangle:
            positives = _area(_cut_to(self._rectangle, box)) / AREA
        else:
            positives = area_within(corners(box), self._line) / AREA
        return _area(box) / AREA - positives, positives

    @cached_property
    def positive_share(self) -> float:
        """Of the square, before any noise. A random line gives each side to +1 equally often."""
        return 0.5 if isinstance(self.target, str) else float(self._clean_totals[1])

    @property
    def bayes_risk(self) -> float:
        negative, positive = (min(flip, 1 - flip) for flip in self.flips)
        return negative + self.positive_share * (positive - negative)

    def instance(self, rng: np.random.Generator) -> Distribution:
        if isinstance(self.target, Target):
            return self
        return Square(Target(line=tuple(_random_lines(rng, 1)[:, 0].tolist())), noise=self.noise)

    def draw_batch(self, rng: np.random.Generator, n: int, trials: int) -> Samples:
        if isinstance(self.target, Target):
            return Plane.draw_batch(self, rng, n, trials)
        return Plane.draw_batch(_Squares(self.target, _random_lines(rng, trials), noise=self.noise), rng, n, trials)

    def mixed_with(self, other: Any, share: float) -> Distribution:
        return SquareMixture(self, other, share)


class _Squares(Square, frozen=True):
    """The laws of a batch, with a line for each trial."""

    lines: Floats

    @property
    def _line(self) -> Floats:
        return self.lines

    @cached_property
    def _clean_totals(self) -> Masses:
        return self.clean_in_half_planes(np.array([[0.0], [0.0], [1.0]]))


class SquareMixture(Distribution, frozen=True):
    """The same points, of which a share is labelled by a second target. It scores predictors, and draws no points."""

    first: Square
    second: Square
    share: float

    def risk(self, h: Predictor) -> float:
        return (1 - self.share) * self.first.risk(h) + self.share * self.second.risk(h)

    def scoring(self, h: Predictor) -> Scoring:
        return self.first.scoring(h)

    @cached_property
    def bayes_risk(self) -> float:
        """The two targets cut the square into four regions, and in each the chance of +1 is constant."""
        first, second, both = self.first.positive_share, self.second.positive_share, self._shared_positives()
        regions = np.array([[1 - first - second + both, second - both], [first - both, both]])
        chances = [np.array([law.flips[0], 1 - law.flips[1]]) for law in (self.first, self.second)]
        chance = (1 - self.share) * chances[0][:, None] + self.share * chances[1]
        return float(denoised((regions * np.minimum(chance, 1 - chance)).sum()))

    def _shared_positives(self) -> float:
        first, second = self.first, self.second
        if isinstance(first.target, str) or isinstance(second.target, str):
            return first.positive_share * second.positive_share  # on average, since the targets are independent
        if second.target.rectangle:
            return float(first.clean_in_boxes(second.target.rectangle)[1])
        return float(first.clean_in_half_planes(np.array(second.target.line)[:, None])[1][0])


def _random_lines(rng: np.random.Generator, count: int) -> Floats:
    """Each through two uniform points."""
    x1, y1, x2, y2 = rng.uniform(-1, 1, (4, count))
    return normalised(np.array([y1 - y2, x2 - x1, x1 * y2 - x2 * y1]), REACH)


def _inside(box: Box, points: Numbers) -> Bools:
    x_low, x_high, y_low, y_high = box
    x, y = points[..., 0], points[..., 1]
    return (x_low <= x) & (x <= x_high) & (y_low <= y) & (y <= y_high)


def _cut_to(limits: Box, box: Box) -> Box:
    x_low, x_high = (np.clip(x, limits[0], limits[1]) for x in box[:2])
    y_low, y_high = (np.clip(y, limits[2], limits[3]) for y in box[2:])
    return x_low, x_high, y_low, y_high


def _area(box: Box) -> Floats:
    x_low, x_high, y_low, y_high = box
    return np.subtract(x_high, x_low) * np.subtract(y_high, y_low)
