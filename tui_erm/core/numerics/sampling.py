"""Exact multinomial counts, by whichever of three methods is cheapest."""

import math

import numpy as np

from tui_erm.core.numerics.arrays import WIDE_BATCH, Floats, Ints, narrowest
from tui_erm.core.numerics.lazy import cached_property

# Rough nanoseconds, used only to choose a method and a batch size.
POINT_COST, POISSON_COST, BINOMIAL_COST = 2.2, 32.0, 55.0
CACHE_MISSES = ((2**11, 1), (2**15, 1.7), (2**18, 3), (math.inf, 15))  # how a point's cost grows with the outcomes
SHORTFALL = 2.5  # standard deviations by which the Poisson total aims below N
CHUNK = 2**16  # points drawn at once, so that they stay in the cache


def generator(*seed: int) -> np.random.Generator:
    """An independent stream for each tuple of numbers."""
    return np.random.Generator(np.random.SFC64(np.random.SeedSequence(seed[0], spawn_key=seed[1:])))


class Sampler:
    """Draws tables of counts from a table of probabilities."""

    def __init__(self, p: Floats) -> None:
        self.shape, self.size = p.shape, p.size
        # Where no outcome is impossible, p needs no copy: it may hold twenty million.
        self._rows: Ints | slice = slice(None) if p.all() else np.flatnonzero(p).astype(np.int32)
        self.p = p.ravel()[self._rows]
        if self.p.max() > 1 - 1e-9:  # rounding may have put it a hair over 1, which NumPy refuses
            self.p = self.p / self.p.sum()

    @cached_property
    def possible(self) -> Ints:
        return np.arange(self.size, dtype=np.int32)[self._rows]

    def draw(self, rng: np.random.Generator, n: int, trials: int) -> Ints:
        """Counts of n points, with the shape of p and then one axis for the trials."""
        counts = np.zeros((self.size, trials), narrowest(n, trials), order="C" if trials >= WIDE_BATCH else "F")
        costs = method_costs(len(self.p), n)
        (self._by_points, self._by_poisson, self._by_binomials)[costs.index(min(costs))](rng, n, counts)
        return counts.reshape(*self.shape, trials)

    def _by_points(self, rng: np.random.Generator, n: int, counts: Ints) -> None:
        starts = _trial_starts(counts)
        rows = max(1, CHUNK // len(starts))
        for done in range(0, n, rows):
            self._add_points(rng, counts, np.broadcast_to(starts, (min(rows, n - done), len(starts))))

    def _by_poisson(self, rng: np.random.Generator, n: int, counts: Ints) -> None:
        """Independent Poisson counts are multinomial given their total, so top them up to n."""
        mean = max(0.0, n - SHORTFALL * math.sqrt(n))
        drawn = rng.poisson(mean * self.p[:, None], (len(self.p), counts.shape[1]))
        drawn[:, drawn.sum(axis=0) > n] = 0  # an overshoot starts again, point by point
        counts[self._rows] = drawn
        self._add_points(rng, counts, np.repeat(_trial_starts(counts), n - drawn.sum(axis=0)))

    def _by_binomials(self, rng: np.random.Generator, n: int, counts: Ints) -> None:
        counts[self._rows] = rng.multinomial(n, self.p, counts.shape[1]).T

    def _add_points(self, rng: np.random.Generator, counts: Ints, starts: Ints) -> None:
        """One point for each of these trials, which are given by where they start in the memory of `counts`."""
        places = self._draw_outcomes(rng, starts.size).reshape(starts.shape).astype(np.intp)
        places *= counts.strides[0] // counts.itemsize
        places += starts
        np.add.at(counts.ravel(order="K"), places.ravel(), counts.dtype.type(1))

    def _draw_outcomes(self, rng: np.random.Generator, count: int) -> Ints:
        slots, leftover = self._lookup
        word = np.dtype(np.uint16 if len(slots) == 2**16 else np.uint32)
        bits = rng.bit_generator.random_raw(count * word.itemsize // 8 + 1).view(word)[:count]
        outcomes: Ints = slots.take(bits if word == np.uint16 else bits & (len(slots) - 1), mode="wrap")
        spare = np.flatnonzero(outcomes == self.size)
        # Sorted searches stay in the cache; shuffling the places makes the draws independent again.
        chances = np.sort(rng.random(len(spare))) * leftover[-1]
        outcomes[rng.permutation(spare)] = self.possible[np.searchsorted(leftover[:-1], chances, side="right")]
        return outcomes

    @cached_property
    def _lookup(self) -> tuple[Ints, Floats]:
        """Each outcome fills the whole slots that it deserves. The spare slots share out the fractions, exactly."""
        length = 2**16 if len(self.p) <= 2**11 else 2 ** min(22, len(self.p).bit_length() + 4)
        fractions, wholes = np.modf(self.p * length)
        slots = np.full(length, self.size, np.min_scalar_type(self.size))
        filled = np.repeat(self.possible.astype(slots.dtype), wholes.astype(np.intp))
        slots[: len(filled)] = filled
        return slots, np.cumsum(fractions)


def _trial_starts(counts: Ints) -> Ints:
    return np.arange(counts.shape[1], dtype=np.int32) * (counts.strides[1] // counts.itemsize)


def method_costs(outcomes: int, n: int) -> tuple[float, float, float]:
    """Nanoseconds a trial by points, by Poisson counts and by binomials."""
    point = POINT_COST * next(misses for most, misses in CACHE_MISSES if outcomes <= most)
    top_up = SHORTFALL * math.sqrt(n) + 0.007 * n
    return point * n, POISSON_COST * outcomes + 2 * point * top_up, BINOMIAL_COST * outcomes
