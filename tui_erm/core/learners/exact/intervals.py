"""Unions of at most k intervals: an infinite class of VC dimension 2k."""

from collections.abc import Sequence
from typing import Annotated, ClassVar, NamedTuple

import numpy as np

from tui_erm.core.batch import Batch, Comparison, Fit
from tui_erm.core.distributions.base import Distribution
from tui_erm.core.distributions.line import Line
from tui_erm.core.learners.exact.base import LARGEST_SORTED_N, HypothesisClass
from tui_erm.core.learners.exact.erm import ExactFamily
from tui_erm.core.learners.exact.segments import best_ends, best_gain
from tui_erm.core.numerics.arrays import WIDE_BATCH, Bools, Floats, Numbers, for_scanning, narrowest, pick, running
from tui_erm.core.numerics.lazy import cached_property
from tui_erm.core.numerics.strict import denoised
from tui_erm.core.parameter import Parameter
from tui_erm.core.predictor import Predictor, Stretches
from tui_erm.core.sample import Sample
from tui_erm.core.settings import Ties
from tui_erm.core.theory.size import INFINITE

STOPS = (*range(1, 11), 12, 15, 20, 30, 50, 100)


class Intervals(ExactFamily, frozen=True, tag="intervals"):
    srm_in_sweeps: ClassVar[bool] = True
    k: Annotated[
        int,
        Parameter(
            "The most intervals that a hypothesis may use.", 1, 100, STOPS, "richer", is_size=True, word="intervals"
        ),
    ] = 1

    def build(self, distribution: Distribution) -> HypothesisClass:
        return Unions(self.require(distribution, Line, needs="'uniform', 'circle' or 'gaussians'"), self.k)

    def nested(self, distribution: Distribution) -> list[int]:
        return sorted({*range(1, 11), self.k})

    def up_to(self, distribution: Distribution) -> list[int]:
        return list(range(1, self.k + 1))


class Chosen(NamedTuple):
    ends: Floats  # [start or end, trial], in order
    empirical: Floats


class Unions(HypothesisClass):
    """Saying −1 everywhere misses every +1. An interval gains the +1s inside it, less the −1s."""

    size = INFINITE
    largest_n = most_points = LARGEST_SORTED_N
    tie_rules = ("first", "worst")

    def __init__(self, line: Line, k: int) -> None:
        super().__init__(line)
        self.line, self.k, self.vc_dimension = line, k, 2 * k

    def facing(self, law: Distribution) -> HypothesisClass:
        assert isinstance(law, Line)
        return Unions(law, self.k)

    def _risk(self, ends: Floats) -> Floats:
        excess = self.line.excess_below(ends)
        gained = (excess[1::2] - excess[::2]).sum(axis=0)
        return denoised(self.first_risk - gained)

    def _member(self, ends: Floats) -> Predictor:
        """An interval holds its end and not its start."""
        used = int((ends[1::2] > ends[::2]).sum())
        inside = np.arange(len(ends) + 1) % 2 == 1
        stretches = Stretches(np.where(np.isfinite(ends), np.nextafter(ends, np.inf), ends)[:, 0], inside)
        return self.line.predictor(f"{used} interval{'' if used == 1 else 's'}", stretches)

    @cached_property
    def best(self) -> Predictor:
        places = np.concatenate([[-np.inf], self.line.turning_points, [np.inf]])
        [(_, rows)] = best_ends(self.line.excess_below(places)[:, None], [self.k])
        return self._member(places[rows])

    def cost(self, n: int) -> float:
        return (n + 8) * (30.0 + 10 * self.k)

    def batch_size(self, n: int) -> int:
        """The same for every k up to 10, so that classes being compared see the same samples."""
        if n * max(self.k, 10) > 100_000:
            return max(1, 500_000 // (n * max(self.k, 10)))
        fewest = 2 * WIDE_BATCH if n <= 4000 else WIDE_BATCH  # a batch holds about 25 bytes a point
        return int(np.clip(200_000 // (n + 8), fewest, 4096))

    def minimise(self, places: Floats, signs: Numbers, n: int, ks: Sequence[int], ties: Ties) -> list[Chosen]:
        """ERM on sorted samples, for each of these k."""
        totals = _totals(signs)
        positives = (n + totals[-1]) // 2
        found = best_ends(totals, ks)
        if ties == "worst":
            each_ends = self._worst_ends(places, signs, totals, ks)
        else:
            each_ends = [pick(places, rows) for _, rows in found]
        return [Chosen(ends, (positives - gain) / n) for ends, (gain, _) in zip(each_ends, found, strict=True)]

    def _worst_ends(self, places: Floats, signs: Numbers, totals: Numbers, ks: Sequence[int]) -> list[Floats]:
        """Half of the true risk is less than one error, so as a reward it only breaks ties."""
        rewarded = _either_side(totals, signs, self.line.excess_below(places) / 2)
        each_ends = []
        for _, sides in best_ends(rewarded, ks):
            rows, after = np.divmod(sides, 2)
            ends = pick(places, rows)
            just_before_a_point = (after == 0) & (pick(signs, rows) != 0)
            each_ends.append(np.where(just_before_a_point, np.nextafter(ends, -np.inf), ends))
        return each_ends

    def _with_gaps(self, trials: Batch, places: Floats, signs: Numbers, n: int) -> Batch:
        """A member's gap is that of saying −1 everywhere, less its intervals' surplus over their expected gain."""
        totals = _totals(signs)
        first = (n + totals[-1]) / 2 - n * self.first_risk
        rows = max(1, 10_000 // places.shape[1])

        def surplus(start: int) -> Floats:
            """Beside its own negative, to find the largest gap in each direction."""
            block = np.s_[start : start + rows]
            both = _either_side(totals[block], signs[block], n * self.line.excess_below(places[block]))
            return np.hstack([both, -both])

        blocks = map(surplus, range(0, len(places), rows))
        too_low, too_high = best_gain(blocks, self.k).reshape(2, -1)
        largest = np.maximum(too_low - first, too_high + first)
        return trials._replace(largest_gap=largest / n)

    def risks_on(self, places: Floats, signs: Numbers, n: int, ties: Ties) -> Batch:
        [chosen] = self.minimise(places, signs, n, [self.k], ties)
        return Batch(chosen.empirical, self._risk(chosen.ends))

    def simulate_risks(self, rng: np.random.Generator, n: int, trials: int, ties: Ties) -> Batch:
        places, signs = self.line.draw_sorted(rng, n, trials)
        return self.risks_on(places, signs, n, ties)

    def simulate(self, rng: np.random.Generator, n: int, trials: int, ties: Ties) -> Batch:
        places, signs = self.line.draw_sorted(rng, n, trials)
        return self._with_gaps(self.risks_on(places, signs, n, ties), places, signs, n)

    def compare_cost(self, classes: Sequence[HypothesisClass], n: int) -> float:
        return sum(each.cost(n) for each in classes) / 3

    def compare(
        self, classes: Sequence[HypothesisClass], rng: np.random.Generator, n: int, held: int, trials: int, ties: Ties
    ) -> Comparison:
        places, signs = self.line.draw_sorted(rng, n, trials)
        found = self.minimise(places, signs, n, [each.k for each in classes if isinstance(each, Unions)], ties)
        empirical = np.array([chosen.empirical for chosen in found])
        true = np.array([self._risk(chosen.ends) for chosen in found])
        if not held:
            return Comparison(empirical, true, None)
        places, signs = self.line.draw_sorted(rng, held, trials)
        return Comparison(empirical, true, _errors_on(found, places, signs, held) / held)

    def cross_validate(
        self,
        classes: Sequence[HypothesisClass],
        rng: np.random.Generator,
        folds: Sequence[int],
        trials: int,
        ties: Ties,
    ) -> Comparison:
        ks, n = [each.k for each in classes if isinstance(each, Unions)], sum(folds)
        places, signs = self.line.draw_sorted(rng, n, trials)
        is_point, fold_of = signs != 0, np.zeros(signs.shape, int)
        in_order = np.tile(np.repeat(np.arange(len(folds)), folds), (trials, 1))
        fold_of.T[is_point.T] = rng.permuted(in_order, axis=1).ravel()
        risks = []
        for fold, points in enumerate(folds):
            aside = is_point & (fold_of == fold)
            found = self.minimise(_only(places, ~aside), _only(signs, ~aside), n - points, ks, ties)
            kept = aside | ~is_point
            risks.append(_errors_on(found, _only(places, kept), _only(signs, kept), points) / points)
        found = self.minimise(places, signs, n, ks, ties)
        true = np.array([self._risk(chosen.ends) for chosen in found])
        return Comparison(np.array([chosen.empirical for chosen in found]), true, np.mean(risks, axis=0))

    def choose(self, sample: Sample, ties: Ties) -> Predictor:
        places, signs = self.line.in_order(sample.x, sample.y)
        [chosen] = self.minimise(places, signs, sample.n, [self.k], ties)
        return self._member(chosen.ends)

    def fit(self, sample: Sample, ties: Ties) -> Fit:
        places, signs = self.line.in_order(sample.x, sample.y)
        [chosen] = self.minimise(places, signs, sample.n, [self.k], ties)
        trial = Batch(chosen.empirical, self._risk(chosen.ends))
        return Fit(self._member(chosen.ends), self._with_gaps(trial, places, signs, sample.n))


def _only(values: Numbers, kept: Bools) -> Numbers:
    """Of [place, trial], where each trial keeps equally many."""
    return for_scanning(values.T[kept.T].reshape(kept.shape[1], -1).T)


def _errors_on(found: Sequence[Chosen], places: Floats, signs: Numbers, n: int) -> Numbers:
    """errors[choice, trial], on other sorted samples of n points."""
    totals = _totals(signs)
    every_end = np.concatenate([chosen.ends for chosen in found])
    rows = np.array([np.searchsorted(*trial, side="right") - 1 for trial in zip(places.T, every_end.T, strict=True)])
    at_ends = pick(totals, rows.T).astype(int)
    each_interval = at_ends[1::2] - at_ends[::2]
    starts = np.cumsum([0, *(len(chosen.ends) // 2 for chosen in found[:-1])])
    return (n + totals[-1]) // 2 - np.add.reduceat(each_interval, starts)


def _totals(signs: Numbers) -> Numbers:
    """The +1s less the −1s, up to each place."""
    return running(np.add, signs.astype(narrowest(3 * len(signs), signs.shape[1])))


def _either_side(totals: Numbers, signs: Numbers, expected: Floats) -> Floats:
    """The running total less an expected one, just before each place and just after it."""
    both = np.empty_like(expected, shape=(2 * len(totals), totals.shape[1]))
    np.subtract(totals, expected, out=both[1::2])
    np.subtract(both[1::2], signs, out=both[::2])
    return both
