"""Bounds that invert a tail: how high could a true risk be, and still leave so few errors a given chance?

SciPy's inverses fail for a tiny chance, which may be e^−1500 here. So each tail is summed in logarithms, and solved by
Newton's method, which cannot go astray since those logarithms are concave.
"""

import math
from functools import lru_cache

import numpy as np

from tui_erm.core.numerics.arrays import Floats
from tui_erm.core.theory.bounds import GHOST_POINTS, log_choose, log_sauer

REMEMBERED = 2**16  # counts of errors whose bounds are kept


@lru_cache(maxsize=REMEMBERED)
def binomial_upper(errors: int, n: int, log_chance: float) -> float:
    """The Clopper-Pearson limit: the p at which P(Binomial(n, p) ≤ errors) is that chance."""
    if errors == n:
        return 1.0
    if log_chance > math.log(0.6):  # the other tail is the small one, and keeps its digits
        return 1 - binomial_upper(n - errors - 1, n, math.log(-math.expm1(log_chance)))
    counts = _counts_that_matter(errors, n)
    ratios, log_ways, right = counts / (n - counts + 1), log_choose(n, errors), n - errors
    # Solving for u = −ln(1 − p) keeps p below 1. A normal approximation gives the first guess.
    u = math.log1p((errors + 1) / right) + math.sqrt(-2 * log_chance * (errors + 1) / (n * right))
    step = math.inf
    while abs(step) > 1e-9 * u:
        odds = math.exp(-u) / -math.expm1(-u)  # against an error
        tail_over_last = _series(ratios * odds)
        log_tail = log_ways - errors * math.log1p(odds) - right * u + math.log(tail_over_last)
        step = (log_tail - log_chance) * tail_over_last / right
        u += step
    return -math.expm1(-u)


@lru_cache(maxsize=REMEMBERED)
def hypergeometric_upper(errors: int, n: int, dimension: int, delta: float) -> float:
    """The VC bound of Leboeuf, LeBlanc and Marchand (2021), which counts errors on a ghost sample exactly."""
    if errors == n:
        return 1.0
    ghosts = GHOST_POINTS * n
    log_chance = math.log(delta / 4) - log_sauer(n + ghosts, dimension)
    return max(1, _too_many_bad(errors, n, ghosts, log_chance) - 1 - errors) / ghosts


def _too_many_bad(errors: int, n: int, ghosts: int, log_chance: float) -> int:
    """The fewest bad points among n + ghosts, for which n drawn of them hold at most `errors` with that chance."""
    total, most = n + ghosts, ghosts + errors  # with more bad points than that, so few errors are impossible
    counts = _counts_that_matter(errors, n)
    ratios = counts / (n - counts + 1)

    def improved(guess: int) -> int:
        """One step of Newton's, which never lands below the answer."""
        bad = min(guess - 1, most)
        tail_over_last = _series(ratios * (total - bad - n + counts) / (bad - counts + 1))
        log_last = log_choose(bad, errors) + log_choose(total - bad, n - errors) - log_choose(total, n)
        surplus = log_last + math.log(tail_over_last) - log_chance
        if bad == most:
            return most + 1 if surplus > 0 else most
        fall = -math.log1p(-(n - errors) / (total - bad) / tail_over_last)  # of the tail, with one more bad point
        return min(most + 1, bad + math.ceil(surplus / fall))

    spread = math.sqrt(-2 * log_chance * (errors + 1) * (1 - errors / n) * ghosts / total)
    guess = improved(math.ceil((errors + 1 + spread) * total / n))
    while (better := improved(guess)) < guess:
        guess = better
    return guess


def _counts_that_matter(errors: int, n: int) -> Floats:
    """From `errors` down, for ten standard deviations or so. Counts below those add nothing to a lower tail."""
    reach = 9 * math.isqrt(errors * (n - errors) // n) + 30
    return np.arange(errors, max(0, errors - reach), -1, dtype=float)


def _series(ratios: Floats) -> float:
    """1 + r₁ + r₁r₂ + …"""
    return 1 + float(ratios.cumprod().sum())
