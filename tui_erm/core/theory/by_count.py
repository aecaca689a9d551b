"""A bound depends on a trial only through its count of errors, so a long run works each count out once."""

import math
from collections.abc import Callable
from functools import lru_cache, partial

import numpy as np

from tui_erm.core.numerics.arrays import Floats, Ints
from tui_erm.core.theory.inversion import binomial_upper, hypergeometric_upper

EXACT_COUNTS = 1024


def binomial_uppers(shares: Floats, n: int, log_chance: float) -> Floats:
    """For these shares of errors among n points."""
    return _tabulated(partial(_interpolated, n=n, log_chance=log_chance), shares, n)


def hypergeometric_uppers(shares: Floats, n: int, dimension: int, delta: float) -> Floats:
    def uppers(counts: Ints) -> Floats:
        return np.array([hypergeometric_upper(count, n, dimension, delta) for count in counts.tolist()])

    return _tabulated(uppers, shares, n)


def _tabulated(uppers: Callable[[Ints], Floats], shares: Floats, n: int) -> Floats:
    counts = np.rint(shares * n).astype(np.int64)
    least, most = counts.min(), counts.max()
    if most - least >= len(counts):  # a table would be the longer
        return uppers(counts)
    return uppers(np.arange(least, most + 1))[counts - least]


def _interpolated(counts: Ints, n: int, log_chance: float) -> Floats:
    """Among 10⁹ points hardly two trials have the same count. But the bound is then straight to seven decimals."""
    knots = _knots(n)
    above = np.searchsorted(knots, counts)
    below = above - (knots[above] > counts)
    needed = knots[np.union1d(below, above)]
    return np.interp(counts, needed, [binomial_upper(count, n, log_chance) for count in needed.tolist()])


@lru_cache(maxsize=64)
def _knots(n: int) -> Ints:
    """Every count near 0 or n, and further in, counts that are a thousandth apart."""
    half = n // 2 + 1
    spaced = np.geomspace(1, half, EXACT_COUNTS * math.ceil(math.log(half + 1)))
    low = np.append(0, np.rint(spaced)).astype(np.int64)
    return np.union1d(low, n - low)
