"""Regression under squared loss: a true risk is the noise's variance, plus the mean of (h − target)²."""

from functools import cache
from typing import Annotated, Any, ClassVar, Literal

import msgspec
import numpy as np

from tui_erm.core.distributions.base import Distribution, Domain, Real, Scoring
from tui_erm.core.loss import SQUARED, Loss
from tui_erm.core.numerics.arrays import Floats, Numbers
from tui_erm.core.numerics.lazy import cached_property
from tui_erm.core.numerics.quadrature import STANDARD_ERROR
from tui_erm.core.predictor import Predictor, Shape

HIGHEST_DEGREE, WIDEST_SINE, NARROWEST = 20, 20, 1e-3
Moderate = Annotated[float, msgspec.Meta(ge=-1e4, le=1e4)]  # so that no power of it overflows
Rule = tuple[int, int]  # equal panels, and the Gauss-Legendre nodes in each
EXACT: Rule = (1, 80)  # to the last digit, for all polynomials and sines within the limits above
ROUGH: tuple[Rule, ...] = ((2**9, 4), (2**11, 4), (2**13, 4), (2**15, 4), (2**17, 4))


class Weights(Shape, frozen=True, eq=False):
    """A polynomial's coefficients, from the constant up."""

    w: Floats

    def at(self, x: Floats) -> Numbers:
        return np.polyval(self.w[::-1], x)


class Regression(Distribution, frozen=True):
    """x has a constant density between neighbouring `ends`, and y is the target plus noise of mean 0."""

    domain: ClassVar[Domain] = "curve"

    @property
    def ends(self) -> Floats:
        raise NotImplementedError

    def density_at(self, x: Floats) -> Floats:
        raise NotImplementedError

    def target_at(self, x: Floats) -> Floats:
        raise NotImplementedError

    @property
    def loss(self) -> Loss:
        return SQUARED

    def risk(self, h: Predictor) -> float:
        """A rule of unknown shape gets more nodes, until the jumps between neighbours no longer matter."""
        for rule in [EXACT] if isinstance(h.shape, Weights) else ROUGH:
            roots, errors = self._errors(h, rule)
            excess = float(np.square(roots * errors).sum())
            jumps = np.square(roots[1:]) * np.diff(np.square(errors)) / max(1, excess)
            if np.square(jumps).sum() / 2 <= STANDARD_ERROR**2:
                break
        return self.bayes_risk + excess

    def scoring(self, h: Predictor) -> Scoring:
        return "exact" if isinstance(h.shape, Weights) else "quadrature"

    def deviation(self, h: Predictor) -> Floats:
        roots, errors = self._errors(h, EXACT if isinstance(h.shape, Weights) else ROUGH[0])
        return roots * errors

    def _errors(self, h: Predictor, rule: Rule) -> tuple[Floats, Floats]:
        x, roots, target = self.nodes(rule)
        return roots, h.predict(x) - target

    def nodes(self, rule: Rule) -> tuple[Floats, Floats, Floats]:
        """Places, the square roots of the masses that they stand for, and the target there."""
        if rule not in self._known_nodes:
            places, weights = _on_unit_interval(rule)
            starts, widths = self.ends[:-1, None], np.diff(self.ends)[:, None]
            x = (starts + widths * places).ravel()
            x.flags.writeable = False  # every trial shares them
            masses = (widths * weights).ravel() * self.density_at(x)
            self._known_nodes[rule] = x, np.sqrt(masses), self.target_at(x)
        return self._known_nodes[rule]

    @cached_property
    def _known_nodes(self) -> dict[Rule, tuple[Floats, Floats, Floats]]:
        return {}


class Curve(Regression, frozen=True, tag="curve"):
    low: Moderate = -1.0
    high: Moderate = 1.0
    target: Literal["sine"] | Annotated[tuple[Real, ...], msgspec.Meta(min_length=1)] = "sine"
    sd: Annotated[float, msgspec.Meta(ge=0, le=1e12)] = 0.0

    def __post_init__(self) -> None:
        if self.high - self.low < NARROWEST:
            raise ValueError(f"`high` must be above `low`, by at least {NARROWEST}")
        if self.target == "sine" and self.high - self.low > WIDEST_SINE:
            raise ValueError(f"for the sine, `high` may be at most {WIDEST_SINE} above `low`")
        if self.target != "sine" and len(self.target) > HIGHEST_DEGREE + 1:
            raise ValueError(f"`target` may have degree {HIGHEST_DEGREE} at most")
        if any(self.flips):
            raise ValueError("`noise` flips labels, and a curve has numbers instead: use `sd`")

    @property
    def ends(self) -> Floats:
        return np.array([self.low, self.high], float)

    @cached_property
    def frame(self) -> tuple[float, float, float, float]:
        """The part of the plane worth drawing: x_low, x_high, y_low, y_high."""
        target = self.target_at(np.linspace(self.low, self.high, 401))
        margin = max(2.5 * self.sd, float(np.ptp(target)) / 4) or 1.0
        return self.low, self.high, float(target.min() - margin), float(target.max() + margin)

    def density_at(self, x: Floats) -> Floats:
        return ((self.low <= x) & (x <= self.high)) / (self.high - self.low)

    def target_at(self, x: Floats) -> Floats:
        return np.sin(np.pi * x) if isinstance(self.target, str) else Weights(np.array(self.target, float)).at(x)

    @property
    def bayes_risk(self) -> float:
        return self.sd**2

    def draw_points(self, x_rng: np.random.Generator, y_rng: np.random.Generator, n: int) -> tuple[Numbers, Numbers]:
        x = x_rng.uniform(self.low, self.high, n)
        return x, self.target_at(x) + self.sd * y_rng.standard_normal(n)

    def mixed_with(self, other: Any, share: float) -> Distribution:
        return CurveMixture(self, other, share)


class CurveMixture(Regression, frozen=True):
    """1 − share of one curve, and that share of another. It scores predictors, and draws no points."""

    first: Curve
    second: Curve
    share: float

    @cached_property
    def ends(self) -> Floats:
        return np.union1d(self.first.ends, self.second.ends)

    def density_at(self, x: Floats) -> Floats:
        return (1 - self.share) * self.first.density_at(x) + self.share * self.second.density_at(x)

    def target_at(self, x: Floats) -> Floats:
        """The mean of y at x."""
        density = self.density_at(x)
        second = self.share * self.second.density_at(x) / np.where(density > 0, density, 1)
        return (1 - second) * self.first.target_at(x) + second * self.second.target_at(x)

    @cached_property
    def bayes_risk(self) -> float:
        """Each curve's own noise, and its distance from that mean."""
        x, roots, target = self.nodes(EXACT)
        drawn = roots > 0
        x, masses, target = x[drawn], np.square(roots[drawn]), target[drawn]
        risk = 0.0
        for curve, share in ((self.first, 1 - self.share), (self.second, self.share)):
            its_masses = masses * curve.density_at(x) / self.density_at(x)
            risk += share * (curve.bayes_risk + float(its_masses @ np.square(curve.target_at(x) - target)))
        return float(risk)


@cache
def _on_unit_interval(rule: Rule) -> tuple[Floats, Floats]:
    panels, count = rule
    places, weights = np.polynomial.legendre.leggauss(count)
    return (np.arange(panels)[:, None] + (places + 1) / 2).ravel() / panels, np.tile(weights, panels) / (2 * panels)
