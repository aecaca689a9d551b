"""Linear regression on the powers of x: the least mean squared loss + penalty · ‖w‖² / 2, with the intercept free."""

import math
from collections.abc import Sequence
from functools import partial
from typing import Annotated, Any, ClassVar, Self

import numpy as np

from tui_erm.core.batch import Batch
from tui_erm.core.distributions.base import Distribution
from tui_erm.core.distributions.curve import EXACT, HIGHEST_DEGREE, Curve, Weights
from tui_erm.core.learners.base import Family, Learner
from tui_erm.core.learners.folds import SharesFolds, side_by_side
from tui_erm.core.learners.optional import PLAIN_COST
from tui_erm.core.learners.trained.loading import Compiled
from tui_erm.core.numerics.arrays import Floats, Numbers
from tui_erm.core.numerics.lazy import cached_property
from tui_erm.core.parameter import Parameter
from tui_erm.core.predictor import Predictor
from tui_erm.core.sample import Sample
from tui_erm.errors import SettingError

PENALTIES = (0.0, 1e-8, 1e-6, 1e-5, 1e-4, 0.001, 0.01, 0.1, 1.0, 10.0)
MOST_CANCELLING = 1e12  # how much larger than a polynomial its terms may be, which leaves it four of sixteen digits
LARGEST_PENALISED = 1e8  # power of x; past it, rounding outweighs a penalty on its weight
BATCH_POINTS = 2**15  # larger arrays go back to the system after each batch, and fetching them again doubles the time
MOST_FOLD_POINTS = 10**6  # in the folds that are fitted side by side
STEADY_POINTS = 8  # a fit through more can blow up the rounding of its labels, as it would any other noise


class Polynomial(Family, frozen=True, tag="polynomial"):
    who: ClassVar[str] = "The polynomial"
    degree: Annotated[int, Parameter("The highest power of a feature.", larger="richer", is_size=True)] = 1
    intercept: Annotated[bool, Parameter("Whether the fit has a constant term.")] = True
    penalty: Annotated[float, Parameter("How much large weights cost.", 0, 1e12, PENALTIES, "simpler")] = 0.0

    def learner(self, distribution: Distribution) -> Learner:
        degrees = self.stops(distribution)
        if self.degree < degrees[0]:
            raise SettingError("With no intercept, degree 0 leaves nothing to fit: raise `degree`.")
        if self.degree > degrees[-1]:
            why = "" if degrees[-1] == HIGHEST_DEGREE else " on this range of x (from −1 to 1 it is 20)"
            raise SettingError(f"`degree` is past the limit for 'polynomial'{why}: use at most {degrees[-1]}.")
        return LeastSquares(self._curve(distribution), self)

    def stops(self, distribution: Distribution) -> list[Any]:
        """Away from 0 the powers of x look alike, so each degree costs more digits."""
        curve = self._curve(distribution)
        furthest = max(abs(curve.low), abs(curve.high))
        reach = (abs(curve.low + curve.high) + 2 * furthest) / (curve.high - curve.low)
        cancelling = reach + math.hypot(reach, 1)  # for each degree, in the worst case, which is Chebyshev's
        return [
            degree
            for degree in range(0 if self.intercept else 1, HIGHEST_DEGREE + 1)
            if cancelling**degree <= MOST_CANCELLING and not (self.penalty and furthest**degree > LARGEST_PENALISED)
        ]

    def up_to(self, distribution: Distribution) -> list[Any]:
        return [degree for degree in self.stops(distribution) if degree <= self.degree]

    def _curve(self, distribution: Distribution) -> Curve:
        return self.require(distribution, Curve, needs="'curve'")


class LeastSquares(Compiled, SharesFolds):
    kind = "polynomial"
    shaped = True

    def __init__(self, curve: Curve, family: Polynomial) -> None:
        self.curve, self.degree, self.penalty = curve, family.degree, family.penalty
        self.lowest = 0 if family.intercept else 1  # power of x
        self.weights = self.degree + 1 - self.lowest

    def fit(self, sample: Sample, rng: np.random.Generator) -> Predictor:
        """Points that share an x count as one heavier point, at their mean y."""
        x, place, counts = np.unique(sample.x, return_inverse=True, return_counts=True)
        y = np.bincount(place, sample.y) / counts
        if self._passes_through(len(x)):
            w, fitted = self._interpolate(x[None], y[None]), y
        else:
            scale = np.sqrt(counts)
            unexplained = scale * y
            w, _ = self._solve(*self._project(x[None], unexplained[None], scale), sample.n)
            fitted = y - unexplained / scale
        shape = self._shape(w[:, 0])
        predict = shape.at if self.penalty else partial(_predict, shape, x, fitted)
        return Predictor(f"a polynomial of degree {self.degree}", predict, shape)

    def fold_scores(self, candidates: Sequence[Self], sample: Sample, folds: int) -> Floats | None:
        if sample.n * min(folds, sample.n) > MOST_FOLD_POINTS or len(np.unique(sample.x)) < sample.n:
            return None
        stacks = list(side_by_side(sample, folds))
        return np.array([np.concatenate([each._risks_aside(*stack) for stack in stacks]).mean() for each in candidates])

    def folds_cost(self, candidates: Sequence[Self], n: int, folds: int) -> float | None:
        if n * folds > MOST_FOLD_POINTS:
            return None
        return sum(PLAIN_COST + each.fit_cost(n) + folds * each.cost(n) for each in candidates)

    def _risks_aside(self, x: Floats, y: Floats, x_aside: Floats, y_aside: Floats) -> Floats:
        """Fit each row of points, which must all differ, and score it on its row of other points."""
        n = x.shape[1]
        if self._passes_through(n):
            w = self._interpolate(x, y)
        else:
            w, _ = self._solve(*self._project(x, y.copy(), np.ones(n)), n)
        predicted = x_aside**self.lowest * np.polyval(w[::-1, :, None], x_aside)
        return np.square(predicted - y_aside).mean(axis=1)

    def _shape(self, w: Numbers) -> Weights:
        return Weights(np.concatenate([np.zeros(self.lowest), w]))

    def _passes_through(self, points: int) -> bool:
        return points < self.weights and not self.penalty

    def _interpolate(self, x: Floats, y: Floats) -> Floats:
        outwards = np.abs(x).argsort()
        x, y = np.take_along_axis(x, outwards, axis=1), np.take_along_axis(y, outwards, axis=1)
        return self.loops.interpolate(x, y / x**self.lowest, self.weights)

    def _project(self, x: Floats, y: Floats, scale: Floats) -> tuple[Floats, Floats, Floats]:
        return self.loops.project(x, y, scale, self.lowest, min(self.weights, len(scale)))

    def _solve(self, alpha: Floats, beta: Floats, along: Floats, n: int) -> tuple[Floats, Floats]:
        """The weights, and the sum of squared errors that the penalty adds."""
        if not self.penalty:
            return self.loops.unpenalised(alpha, beta, along), np.zeros(along.shape[1])
        ridge = self.penalty * n / 2
        solution = self.loops.penalised(alpha, beta, along, self.weights, ridge, 1 - self.lowest)
        w, errors = solution[: self.weights], solution[self.weights :]
        return w, ridge * np.square(errors).sum(axis=0)

    def simulate(self, rng: np.random.Generator, n: int, trials: int) -> Batch:
        curve, x = self.curve, rng.random((trials, n))
        x *= curve.high - curve.low
        x += curve.low
        y = self.loops.sine(x) if curve.target == "sine" else curve.target_at(x)
        if self._passes_through(n):
            w, errors = self._interpolate(x, y + curve.sd * rng.standard_normal(y.shape)), np.zeros(trials)
        else:
            w, errors = self._fit_with_noise(x, y, rng)
        powers, target, out_of_reach = self._coordinates
        deviation = np.full((len(target) + 1, trials), out_of_reach)
        np.subtract(powers @ w, target[:, None], out=deviation[:-1])
        return Batch(errors / n, curve.bayes_risk + np.einsum("kt,kt->t", deviation, deviation), deviation=deviation)

    def _fit_with_noise(self, x: Floats, clean: Floats, rng: np.random.Generator) -> tuple[Floats, Floats]:
        """The weights, and the sum of squared errors.

        Normal noise is the same in every orthonormal basis. So it is drawn along each q, along what they leave of the
        clean labels, and as one χ² for all the other directions.
        """
        (trials, n), sd = x.shape, self.curve.sd
        alpha, beta, along = self._project(x, clean, np.ones(n))
        along += rng.normal(0, sd, along.shape)
        w, errors = self._solve(alpha, beta, along, n)
        if n > self.weights:
            errors += np.square(self.loops.lengths(clean) + sd * rng.standard_normal(trials))
            errors += sd**2 * rng.gamma((n - self.weights - 1) / 2, 2, trials)
        return w, errors

    def _basis(self, x: Floats) -> Floats:
        """The class's polynomials at these places, in a form that keeps its digits."""
        centred = (2 * x - self.curve.low - self.curve.high) / (self.curve.high - self.curve.low)
        return x[..., None] ** self.lowest * np.polynomial.legendre.legvander(centred, self.weights - 1)

    @cached_property
    def _coordinates(self) -> tuple[Floats, Floats, float]:
        """Of each power and of the target, in a basis that is orthonormal under the law of x; and the target's rest."""
        x, roots, target = self.curve.nodes(EXACT)
        basis = np.linalg.qr(roots[:, None] * self._basis(x)).Q
        powers = roots[:, None] * x[:, None] ** np.arange(self.lowest, self.degree + 1)
        along = basis.T @ (roots * target)
        return basis.T @ powers, along, float(np.linalg.norm(roots * target - basis @ along))

    @property
    def best(self) -> Predictor:
        powers, target, _ = self._coordinates
        shape = self._shape(np.linalg.solve(np.triu(powers), target))
        return Predictor(f"a polynomial of degree {self.degree}", shape.at, shape)

    @property
    def best_risk(self) -> float:
        return self.curve.bayes_risk + self._coordinates[2] ** 2

    @property
    def moments_for_interval(self) -> int:  # type: ignore[override]
        """The more weights, the longer a few wild fits dominate the mean."""
        return max(3, self.weights)

    def has_moment(self, order: int, n: int, repeats: int = 1) -> bool:
        """All n points fall within d of each other with a chance like d^(n−1), and the risk is then like d^(2−2p).

        With no intercept, 0 acts as one more point, whose label is 0, and which is noise if the target misses it.
        """
        n = math.ceil(n / repeats)
        pinned = int(self.lowest and self.curve.low <= 0 <= self.curve.high)
        missed = pinned and self.curve.target_at(np.zeros(1))[0]
        rounding_shows = order >= 2 and min(n, self.weights) > STEADY_POINTS
        noisy = self.curve.sd or missed or rounding_shows
        others, free = n + pinned - 1, self.weights + pinned - 1
        return bool(self.penalty) or not noisy or others == 0 or others > 2 * order * free

    def cost(self, n: int) -> float:
        size = min(n, self.weights)
        solving = 8 * self.weights if self.penalty or n < self.weights else self.weights
        return 100 + 6 * n + size * (n + 30 + solving)

    def batch_size(self, world: Distribution, n: int) -> int:
        return min(super().batch_size(world, n), max(1, BATCH_POINTS // n))

    def fit_cost(self, n: int) -> float:
        return self.cost(n) + 100 * n


def _predict(shape: Weights, known_x: Floats, known_y: Floats, x: Floats) -> Floats:
    """A wild fit's huge terms cancel at its own points, so its values there are kept from the fitting."""
    nearest = np.searchsorted(known_x[:-1], x)
    return np.where(known_x[nearest] == x, known_y[nearest], shape.at(x))
