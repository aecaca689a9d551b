"""|H| forecasters who each toss a coin of their own, so that their errors are independent."""

import math
from functools import lru_cache, partial

import numpy as np
from msgspec.structs import replace

from tui_erm.core.batch import Batch, Fit
from tui_erm.core.distributions.base import Columns, Distribution
from tui_erm.core.distributions.coins import Tosses
from tui_erm.core.learners.exact.base import LARGEST_GRID, HypothesisClass
from tui_erm.core.learners.exact.erm import ExactFamily
from tui_erm.core.learners.exact.listed import Listed
from tui_erm.core.numerics import binomial
from tui_erm.core.numerics.arrays import Bools, Floats, Ints, Numbers
from tui_erm.core.numerics.lazy import cached_property
from tui_erm.core.numerics.sampling import generator
from tui_erm.core.numerics.strict import counts_outside
from tui_erm.core.parameter import Hypotheses
from tui_erm.core.predictor import Predictor
from tui_erm.core.sample import Draw, Sample
from tui_erm.core.settings import Ties, round_numbers
from tui_erm.core.theory.size import Size


class Coins(ExactFamily, frozen=True, tag="coins"):
    hypotheses: Hypotheses = 1000

    def build(self, distribution: Distribution) -> HypothesisClass:
        return FairCoins(self.require(distribution, Tosses, needs="'coins'"), self.count(Size.parse(self.hypotheses)))

    def stops(self, distribution: Distribution) -> list[Size]:
        return [Size(count) for count in round_numbers(LARGEST_GRID)]

    def nested(self, distribution: Distribution) -> list[Size]:
        return [Size(count) for count in sorted({*round_numbers(10**6, (1,)), self.count(Size.parse(self.hypotheses))})]


class FairCoins(Listed):
    """A table is simply each coin's number of errors."""

    def __init__(self, tosses: Tosses, members: int) -> None:
        super().__init__(tosses)
        self.members, self.size = members, Size(members)
        self.most_points = int(np.clip(10**6 // members, 1, 10**4))

    @property
    def risks(self) -> Floats:
        return np.broadcast_to(0.5, self.members)

    @cached_property
    def risk_groups(self) -> tuple[Floats, Floats]:
        return self.risks[:1], np.array([self.size.log])

    @cached_property
    def best(self) -> Predictor:
        return self.member(0)

    @cached_property
    def best_risk(self) -> float:
        return 0.5

    def member(self, index: int) -> Predictor:
        return Predictor(f"coin {index + 1:,}", partial(_fresh_calls, (index,)), index=index)

    def fit(self, sample: Sample, ties: Ties) -> Fit:
        """The chosen coin remembers how it called the sample's tosses."""
        coin, trial = super().fit(sample, ties)
        return Fit(replace(coin, predict=partial(self._recall, sample, coin.index or 0)), trial)

    def _recall(self, sample: Sample, coin: int, tosses: Numbers) -> Bools:
        calls = _fresh_calls((*sample.seed, Draw.COINS, coin), np.arange(max(tosses.max(), sample.x.max()) + 1))
        calls[sample.x] = sample.y ^ self.misses(sample)[:, coin]
        return calls[tosses]

    def errors(self, tables: Numbers) -> Numbers:
        return tables

    def cost(self, n: int) -> float:
        return 250

    def given_cost(self, n: int) -> float:
        return 60.0 * self.members

    def draw(self, rng: np.random.Generator, n: int, trials: int) -> Ints:
        return rng.binomial(n, 0.5, (trials, self.members)).T

    def draw_given(self, rng: np.random.Generator, n: int, members: Ints, errors: Ints) -> Ints:
        tables = self.draw(rng, n, len(members))
        tables[members, np.arange(len(members))] = errors
        return tables

    def simulate(self, rng: np.random.Generator, n: int, trials: int, ties: Ties) -> Batch:
        """Only the luckiest and the unluckiest coin matter, and quantiles give those directly."""
        to_lowest, to_highest = rng.random((2, trials))
        lowest = highest = -np.expm1(np.log1p(-to_lowest) / self.members)
        if others := self.members - 1:
            highest = lowest + (1 - lowest) * to_highest ** (1 / others)
        counts, cdf = _fair_binomial(n)
        least_risk, most_risk = counts[np.searchsorted(cdf[:-1], [lowest, highest], side="right")] / n
        return Batch(least_risk, np.full(trials, 0.5), largest_gap=np.maximum(0.5 - least_risk, most_risk - 0.5))

    def misses(self, sample: Sample) -> Bools:
        """misses[toss, coin], for the tosses that the sample holds as points."""
        chances = sample.generator(Draw.COINS).random((sample.x.max() + 1, self.members))[sample.x]
        if sample.counts is None:
            return chances < 0.5
        left, misses = sample.counts[:, 0].copy(), np.empty(chances.shape, bool)
        for toss, chance in enumerate(chances):  # deal out each coin's known errors
            misses[toss] = chance * (sample.n - toss) < left
            left -= misses[toss]
        return misses

    def count(self, sample: Sample) -> Ints:
        if sample.counts is not None:
            return sample.counts
        rest = self.draw(sample.generator(Draw.REST), sample.n - len(sample.x), 1)
        return self.misses(sample).sum(axis=0)[:, None] + rest

    def scatter(self, table: Ints, n: int, most_points: int, seed: tuple[int, ...]) -> Sample:
        x, y = self.distribution.draw_points(generator(*seed, Draw.X), generator(*seed, Draw.Y), min(n, most_points))
        return Sample(x, y, n, seed, table)

    def calls(self, sample: Sample) -> Columns:
        calls = np.where(self.misses(sample) ^ sample.y[:, None], 1, -1)
        return [(f"coin {coin}", column) for coin, column in enumerate(calls.T.tolist(), 1)]

    def log_failure(self, n: int, epsilon: float, ties: Ties) -> float:
        return -math.inf  # every coin is as good as the best

    def log_gap(self, n: int, epsilon: float) -> float:
        """1 − (1 − q)^|H|, where q is one coin's chance of a large gap."""
        half = self.risks[:1]
        log_one = binomial.log_sum(binomial.log_outside(*counts_outside(half, n, epsilon), n, half))
        if not -600 < log_one < 0:
            return min(0.0, log_one + self.size.log)
        return math.log(-math.expm1(self.members * math.log1p(-math.exp(log_one))))


def _fresh_calls(seed: tuple[int, ...], tosses: Numbers) -> Bools:
    return generator(*seed).random(tosses.max() + 1)[tosses] < 0.5


@lru_cache(maxsize=64)
def _fair_binomial(n: int) -> tuple[Ints, Floats]:
    """Counts within twelve standard deviations, beyond which no float can reach, and their cumulative chances."""
    reach = 6 * math.isqrt(n) + 12
    counts = np.arange(max(0, n // 2 - reach), min(n, n // 2 + reach) + 1)
    logs = np.concatenate([[0], np.cumsum(np.log((n - counts[:-1]) / counts[1:]))])
    cdf = np.cumsum(np.exp(logs - logs.max()))
    return counts, cdf / cdf[-1]
