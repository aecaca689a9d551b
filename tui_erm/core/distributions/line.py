"""Distributions on a line, where every true risk is a sum over stretches."""

from functools import partial
from typing import Any, ClassVar

import numpy as np

from tui_erm.core.distributions.base import Distribution, Domain, Scoring
from tui_erm.core.numerics.arrays import Bools, Floats, Numbers, for_scanning, in_pieces
from tui_erm.core.numerics.lazy import cached_property
from tui_erm.core.numerics.quadrature import Quadrature
from tui_erm.core.numerics.sampling import generator
from tui_erm.core.numerics.strict import denoised
from tui_erm.core.predictor import Predictor, Stretches


class Line(Distribution, frozen=True):
    """A distribution on the real line, with no point of positive mass."""

    domain: ClassVar[Domain] = "line"

    @property
    def span(self) -> tuple[float, float]:
        """The part of the line worth drawing."""
        raise NotImplementedError

    @property
    def turning_points(self) -> Floats:
        """Sorted places that include every change of the likelier label."""
        raise NotImplementedError

    def mass_below(self, x: Numbers, label: int) -> Floats:
        """P(X ≤ x and Y = label)."""
        raise NotImplementedError

    def quantile(self, share: Floats) -> Floats:
        raise NotImplementedError

    def positive_chance(self, x: Floats) -> Floats:
        """P(Y = +1 | X = x)."""
        raise NotImplementedError

    def draw_x(self, rng: np.random.Generator, shape: tuple[int, ...]) -> Floats:
        raise NotImplementedError

    def target_cut(self, below: int) -> float | None:
        """The place with this label below it and the other above, where the noiseless labels have one."""
        return None

    def place(self, x: Numbers) -> Floats:
        """Where each point lies along the line."""
        return x

    def points_at(self, places: Floats) -> Numbers:
        return places

    def predictor(self, name: str, stretches: Stretches, **details: Any) -> Predictor:
        return Predictor(name, partial(self._predict, stretches), stretches, **details)

    def _predict(self, stretches: Stretches, x: Numbers) -> Numbers:
        return stretches.at(self.place(x))

    def risk(self, h: Predictor) -> float:
        """On each stretch, saying +1 misses the −1s, and saying −1 misses the +1s."""
        stretches = h.shape
        if not isinstance(stretches, Stretches):
            return self._quadrature.risk(h.predict)
        negatives, positives = self.table(stretches.edges)
        says_positive = stretches.positive.astype(float)
        return float(denoised(negatives @ says_positive + positives @ (1 - says_positive)))

    def scoring(self, h: Predictor) -> Scoring:
        return "exact" if isinstance(h.shape, Stretches) else "quadrature"

    @cached_property
    def _quadrature(self) -> Quadrature:
        return Quadrature(self._scattered_along, self.bayes_risk)

    def _scattered_along(self, cells: int) -> tuple[Numbers, Floats, Floats]:
        """Two random places in each of so many equally likely cells."""
        shares = (np.arange(cells) + generator(0, cells).random((2, cells))) / cells
        places = self.quantile(shares.ravel())
        return self.points_at(places), np.full(2 * cells, 0.5 / cells), self.positive_chance(places)

    def mixed_with(self, other: Any, share: float) -> Distribution:
        return LineMixture(self, other, share)

    def excess_below(self, x: Numbers) -> Floats:
        """The mass of +1 less the mass of −1, up to x."""
        return self.mass_below(x, 1) - self.mass_below(x, 0)

    def table(self, edges: Floats) -> Floats:
        """p[label, cell], for the cells that these sorted edges cut the line into."""
        ends = np.concatenate([[-np.inf], edges, [np.inf]])

        def masses(cells: slice) -> Floats:
            below = [self.mass_below(ends[cells.start : cells.stop + 1], label) for label in (0, 1)]
            return np.maximum(np.diff(below), 0)

        return in_pieces(masses, len(edges) + 1)

    @cached_property
    def label_masses(self) -> Floats:
        return self.table(np.empty(0))[:, 0]

    @cached_property
    def bayes_risk(self) -> float:
        return float(self.table(self.turning_points).min(axis=0).sum())

    def draw_points(self, x_rng: np.random.Generator, y_rng: np.random.Generator, n: int) -> tuple[Numbers, Bools]:
        places = self.draw_x(x_rng, (n,))
        return self.points_at(places), y_rng.random(n) < self.positive_chance(places)

    def draw_sorted(self, rng: np.random.Generator, n: int, trials: int) -> tuple[Floats, Numbers]:
        """A batch of samples in the form that `in_order` gives."""
        x = self._framed(self.draw_x(rng, (trials, n)))
        x.sort()
        x = for_scanning(x.T)
        chances = np.empty_like(x)
        rng.random(out=chances.ravel(order="K"))
        is_positive = chances < self.positive_chance(x)
        signs = is_positive.view(np.int8) * np.int8(2) - np.int8(1)
        signs[0] = signs[-1] = 0
        signs[np.isin(x, self.turning_points)] = 0
        return x, signs

    def in_order(self, x: Floats, y: Bools) -> tuple[Floats, Numbers]:
        """One sample as sorted places and their signs ±1, with ±∞ and the turning points as places of sign 0.

        Between two neighbouring places, every risk is then monotone in where a hypothesis changes its label.
        """
        places = self._framed(self.place(x)[None])[0]
        signs = np.zeros(len(places), np.int8)
        signs[: len(x)] = np.where(y, 1, -1)
        order = np.argsort(places)
        return places[order, None], signs[order, None]

    def _framed(self, x: Floats) -> Floats:
        extra = np.concatenate([[-np.inf, np.inf], self.turning_points])
        return np.concatenate([x, np.broadcast_to(extra, (len(x), len(extra)))], axis=1)

    def draw_between(self, rng: np.random.Generator, low: Floats, high: Floats, label: int) -> Floats:
        """A point of this label from each stretch, by bisection on its mass."""
        start, end = self.mass_below(low, label), self.mass_below(high, label)
        mass = start + (end - start) * rng.random(len(low))
        left, right = self.quantile(np.array([0.0, 1.0]))
        low, high = np.maximum(low, left), np.minimum(high, right)
        for _ in range(40):
            middle = (low + high) / 2
            short = self.mass_below(middle, label) < mass
            low, high = np.where(short, middle, low), np.where(short, high, middle)
        return (low + high) / 2


class LineMixture(Line, frozen=True):
    """1 − share of one law on a line, and that share of another. It scores predictors, and draws no points."""

    first: Line
    second: Line
    share: float

    @property
    def span(self) -> tuple[float, float]:
        ends = (*self.first.span, *self.second.span)
        return min(ends), max(ends)

    def place(self, x: Numbers) -> Floats:
        return self.first.place(x)

    def mass_below(self, x: Numbers, label: int) -> Floats:
        return (1 - self.share) * self.first.mass_below(x, label) + self.share * self.second.mass_below(x, label)

    def risk(self, h: Predictor) -> float:
        return (1 - self.share) * self.first.risk(h) + self.share * self.second.risk(h)

    @cached_property
    def turning_points(self) -> Floats:
        """Each law's own landmarks, and wherever the excess of +1 over −1 peaks or dips between them."""
        laws = (self.first, self.second)
        landmarks = np.concatenate([[*law.span, *law.turning_points] for law in laws])
        shares = np.linspace(0, 1, 2001)
        grid = np.unique(np.concatenate([landmarks, *(law.quantile(shares) for law in laws)]))
        slopes = np.diff(self.excess_below(grid))
        moving = np.flatnonzero(np.abs(slopes) > 1e-15)
        rises = slopes[moving] > 0
        turns = np.flatnonzero(rises[1:] != rises[:-1])
        extremes = [self._extreme(grid[moving[turn]], grid[moving[turn + 1] + 1], rises[turn]) for turn in turns]
        return np.unique([*landmarks, *extremes])

    def _extreme(self, low: float, high: float, peak: bool) -> float:
        """Zoom in on it, sixteen times closer in each round."""
        for _ in range(6):
            places = np.linspace(low, high, 33)
            excess = self.excess_below(places)
            best = int(excess.argmax() if peak else excess.argmin())
            low, high = places[max(best - 1, 0)], places[min(best + 1, 32)]
        return float(places[best])
