"""Unions of at most k intervals: an infinite class of VC dimension 2k."""

from functools import partial
from typing import Annotated, ClassVar

import msgspec
import numpy as np

from tui_erm.core.distributions.base import Distribution, Line
from tui_erm.core.learners.exact.base import LARGEST_SORTED_N, Family, Fit, HypothesisClass, Member, Sample, Trials
from tui_erm.core.learners.exact.segments import best_ends, best_gain
from tui_erm.core.numerics.arrays import WIDE_BATCH, Bools, Floats, Numbers, narrowest, pick, running
from tui_erm.core.numerics.lazy import cached_property
from tui_erm.core.numerics.strict import denoised
from tui_erm.core.settings import Ties
from tui_erm.core.theory.size import INFINITE


class Intervals(Family, frozen=True, tag="intervals"):
    control: ClassVar[str] = "k"
    k: Annotated[int, msgspec.Meta(ge=1, le=100)] = 1

    def build(self, distribution: Distribution) -> HypothesisClass:
        return Unions(self.require(distribution, Line, needs="'uniform', 'circle' or 'gaussians'"), self.k)

    def steps(self, distribution: Distribution) -> list[int]:
        return [*range(1, 11), 12, 15, 20, 30, 50, 100]

    def nested(self, distribution: Distribution) -> list[int]:
        return sorted({*range(1, 11), self.k})


class Unions(HypothesisClass):
    """Saying −1 everywhere misses every +1. An interval gains the +1s inside it, less the −1s."""

    size = INFINITE
    largest_n = most_points = LARGEST_SORTED_N
    tie_rules = ("first", "worst")

    def __init__(self, line: Line, k: int) -> None:
        super().__init__(line)
        self.line, self.k, self.vc_dimension = line, k, 2 * k

    def _risk(self, ends: Floats) -> Floats:
        excess = self.line.excess_below(ends)
        return denoised(self.first_risk - (excess[1::2] - excess[::2]).sum(axis=0))

    def _member(self, ends: Floats) -> Member:
        used = int((ends[1::2] > ends[::2]).sum())
        name = f"{used} interval{'' if used == 1 else 's'}"
        return Member(name, float(self._risk(ends)[0]), partial(_inside, ends[:, 0]))

    @cached_property
    def best(self) -> Member:
        places = np.concatenate([[-np.inf], self.line.turning_points, [np.inf]])
        return self._member(places[best_ends(self.line.excess_below(places)[:, None], self.k)[1]])

    def cost(self, n: int) -> float:
        return (n + 8) * (30.0 + 10 * self.k)

    def batch_size(self, n: int) -> int:
        """The same for every k up to 10, so that classes being compared see the same samples."""
        if n * max(self.k, 10) > 100_000:
            return max(1, 500_000 // (n * max(self.k, 10)))
        return int(np.clip(200_000 // (n + 8), 2 * WIDE_BATCH, 4096))

    def minimise(self, places: Floats, signs: Numbers, n: int, ties: Ties) -> tuple[Floats, Floats, Floats]:
        """ERM on sorted samples: its ends, its empirical risk and its true risk."""
        totals = _totals(signs)
        gain, rows = best_ends(totals, self.k)
        ends = pick(places, rows)
        if ties == "worst":  # half of the true risk is less than one error, so it only breaks ties
            sides = best_ends(_either_side(totals, signs, self.line.excess_below(places) / 2), self.k)[1]
            ends = pick(places, sides // 2)
            np.nextafter(ends, -np.inf, out=ends, where=(sides % 2 == 0) & (pick(signs, sides // 2) != 0))
        return ends, ((n + totals[-1]) // 2 - gain) / n, self._risk(ends)

    def _gaps(self, places: Floats, signs: Numbers, n: int) -> tuple[Floats, Floats]:
        totals = _totals(signs)
        first = (n + totals[-1]) / 2 - n * self.first_risk
        rows = max(1, 10_000 // places.shape[1])

        def surplus(start: int) -> Floats:
            """Beside its own negative, to find the largest gap in each direction."""
            block = np.s_[start : start + rows]
            both = _either_side(totals[block], signs[block], n * self.line.excess_below(places[block]))
            return np.hstack([both, -both])

        too_low, too_high = best_gain(map(surplus, range(0, len(places), rows)), self.k).reshape(2, -1)
        return np.maximum(too_low - first, too_high + first) / n, np.abs(first) / n

    def simulate(self, rng: np.random.Generator, n: int, trials: int, ties: Ties) -> Trials:
        places, signs = self.line.draw_sorted(rng, n, trials)
        _, empirical, true = self.minimise(places, signs, n, ties)
        return Trials(empirical, true, *self._gaps(places, signs, n))

    def fit(self, sample: Sample, ties: Ties) -> Fit:
        places, signs = self.line.in_order(sample.x, sample.y)
        ends, empirical, true = self.minimise(places, signs, sample.n, ties)
        return Fit(self._member(ends), Trials(empirical, true, *self._gaps(places, signs, sample.n)))


def _totals(signs: Numbers) -> Numbers:
    """The +1s less the −1s, up to each place."""
    return running(np.add, signs.astype(narrowest(3 * len(signs), signs.shape[1])))


def _inside(ends: Floats, x: Numbers) -> Bools:
    return np.searchsorted(ends, x) % 2 == 1


def _either_side(totals: Numbers, signs: Numbers, expected: Floats) -> Floats:
    """The running total less an expected one, just before each place and just after it."""
    both = np.empty_like(expected, shape=(2 * len(totals), totals.shape[1]))
    np.subtract(totals, expected, out=both[1::2])
    np.subtract(both[1::2], signs, out=both[::2])
    return both
