"""Two groups, each with a normal law."""

import math
from statistics import NormalDist

import msgspec
import numpy as np

from tui_erm.core.distributions.base import Chance, Positive, Real
from tui_erm.core.distributions.line import Line
from tui_erm.core.numerics.arrays import Floats, Numbers
from tui_erm.core.numerics.lazy import cached_property


class Normal(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    mean: Real
    sd: Positive

    def __post_init__(self) -> None:
        if self.sd < 1e-6 * abs(self.mean):
            raise ValueError("`sd` must be at least a millionth of `mean`")

    def cdf(self, x: Numbers) -> Floats:
        z = (self.mean - x) / (self.sd * math.sqrt(2))
        if z.size <= 1024:  # too few to be worth importing SciPy for
            return np.fromiter(map(math.erfc, z.ravel().tolist()), float).reshape(z.shape) / 2
        from scipy.special import erfc

        return erfc(z) / 2

    def log_density(self, x: Floats) -> Floats:
        return -0.5 * ((x - self.mean) / self.sd) ** 2 - math.log(self.sd * math.sqrt(2 * math.pi))

    def around(self, reach: float, count: int = 2) -> Floats:
        return self.mean + self.sd * np.linspace(-reach, reach, count)


class Gaussians(Line, frozen=True, tag="gaussians"):
    negative: Normal
    positive: Normal
    prior: Chance = 0.5

    def __post_init__(self) -> None:
        if self.prior in (0, 1):
            raise ValueError("`prior` must lie strictly between 0 and 1")

    @property
    def span(self) -> tuple[float, float]:
        ends = [*self.negative.around(3.5), *self.positive.around(3.5)]
        return float(min(ends)), float(max(ends))

    @cached_property
    def turning_points(self) -> Floats:
        """The roots of a quadratic: where the two weighted log densities meet."""
        pull_down, pull_up = (1 - 2 * self.flips[0]) * (1 - self.prior), (1 - 2 * self.flips[1]) * self.prior
        if pull_down * pull_up <= 0:
            return np.empty(0)
        # In the negative group's units, where the positive group has this shift and scale.
        shift, scale = (self.positive.mean - self.negative.mean) / self.negative.sd, self.positive.sd / self.negative.sd
        shift = shift if abs(shift) > 1e-100 else 0.0  # or the one root would overflow
        roots = np.roots([scale**2 - 1, 2 * shift, 2 * scale**2 * math.log(pull_up / pull_down / scale) - shift**2])
        return np.sort(self.negative.mean + self.negative.sd * roots[np.isreal(roots)].real)

    def mass_below(self, x: Numbers, label: int) -> Floats:
        if not any(self.flips):
            return self.prior * self.positive.cdf(x) if label else (1 - self.prior) * self.negative.cdf(x)
        masses = (1 - self.prior) * self.negative.cdf(x), self.prior * self.positive.cdf(x)
        return self.with_noise(*masses, label)

    def _log_densities(self, x: Floats) -> tuple[Floats, Floats]:
        negative, positive = self.negative.log_density(x), self.positive.log_density(x)
        return negative + math.log1p(-self.prior), positive + math.log(self.prior)

    def quantile(self, share: Floats) -> Floats:
        """Interpolate in a table, then polish with Newton's method."""
        grid = np.unique([self.negative.around(9, 500), self.positive.around(9, 500)])
        shares = np.maximum.accumulate(self._cdf(grid))
        step = np.searchsorted(shares, share).clip(1, len(grid) - 1)
        x = np.interp(share, shares, grid)
        for _ in range(3):
            density = np.exp(np.logaddexp(*self._log_densities(x))) + 1e-200
            x = np.clip(x - (self._cdf(x) - share) / density, grid[step - 1], grid[step])
        return x

    def _cdf(self, x: Floats) -> Floats:
        return self.mass_below(x, 0) + self.mass_below(x, 1)

    def positive_chance(self, x: Floats) -> Floats:
        negative, positive = self._log_densities(np.clip(x, -1e15, 1e15))
        clean = 1 / (1 + np.exp(np.minimum(negative - positive, 700)))
        return self.with_noise(1 - clean, clean, 1)

    def draw_x(self, rng: np.random.Generator, shape: tuple[int, ...]) -> Floats:
        normals = rng.standard_normal((*shape, 2))  # in pairs, so that a longer draw begins with a shorter one
        positive, z = normals[..., 0] < NormalDist().inv_cdf(self.prior), normals[..., 1]
        return np.where(positive, self.positive.mean + self.positive.sd * z, self.negative.mean + self.negative.sd * z)
