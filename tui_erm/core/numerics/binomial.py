"""Binomial tails, which stay right far below the smallest float. SciPy loads on first use, as it is slow to import."""

import math

import numpy as np

from tui_erm.core.numerics.arrays import Floats, Numbers


def log_sum(logs: Numbers) -> float:
    """ln Σ e^x."""
    largest = float(np.max(logs, initial=-np.inf))
    return largest if largest == -np.inf else largest + float(np.log(np.exp(logs - largest).sum()))


def log_choose(n: Numbers | int, k: Numbers) -> Floats:
    from scipy.special import gammaln

    return gammaln(n + 1) - gammaln(k + 1) - gammaln(n - k + 1)


def log_pmf(k: Numbers, n: int, p: Floats) -> Floats:
    from scipy.special import xlog1py, xlogy

    return log_choose(n, k) + xlogy(k, p) + xlog1py(n - k, -p)


def log_tail(k: Floats, n: int, p: Floats) -> Floats:
    """ln P(X ≥ k) for X ~ Binomial(n, p), where k lies above the mean."""
    from scipy.special import betainc

    result = np.full(len(k), -np.inf)
    possible = (k <= n) & (p > 0)
    k, p = k[possible], p[possible]
    logs = log_pmf(k, n, p)
    deep = logs < -100
    logs[~deep] = np.log(betainc(k[~deep], n - k[~deep] + 1, p[~deep]))
    logs[deep] += np.log(_tail_over_first_term(k[deep], n, p[deep]))
    result[possible] = logs
    return result


def log_one_tail(k: int, n: int, p: float) -> float:
    """The same for a single tail, summed term by term, so that a first picture need not wait for SciPy to load."""
    if k > n or p == 0:
        return -math.inf
    first = (
        math.lgamma(n + 1) - math.lgamma(k + 1) - math.lgamma(n - k + 1) + k * math.log(p) + (n - k) * math.log1p(-p)
    )
    counts = np.arange(k, min(n, k + 50 + 5 * math.isqrt(n)), dtype=float)  # ten standard deviations, at the least
    ratios = (n - counts) * p / ((counts + 1) * (1 - p))
    return first + math.log1p(np.cumprod(ratios).sum())


def _tail_over_first_term(k: Floats, n: int, p: Floats) -> Floats:
    """The incomplete beta function's continued fraction, of which a few levels suffice this far out."""
    fraction = np.ones_like(p)
    for m in range(8, 0, -1):
        even = m * np.maximum(n - k + 1 - m, 0) * p / ((k + 2 * m - 1) * (k + 2 * m))
        odd = (k + m - 1) * (n + m) * p / ((k + 2 * m - 2) * (k + 2 * m - 1))
        fraction = 1 - odd / (1 + even / fraction)
    return (1 - p) / fraction


def log_chernoff(k: Floats, n: int, p: Floats) -> Floats:
    """A quick upper bound on the logarithm of the tail from k outwards."""
    from scipy.special import rel_entr

    return -rel_entr(k, n * p) - rel_entr(n - k, n * (1 - p))


def log_outside(below: Floats, above: Floats, n: int, p: Floats) -> Floats:
    """ln P(X ≤ below) and ln P(X ≥ above), as two rows."""
    return np.stack([log_tail(n - below, n, 1 - p), log_tail(above, n, p)])


def draw_tail(rng: np.random.Generator, k: Floats, n: int, p: Floats) -> Floats:
    """Draw X given X ≥ k, by rejection from the geometric law that touches the tail at k."""
    ratio = (n - k) * p / ((k + 1) * (1 - p))
    drawn, waiting = k.copy(), np.flatnonzero(ratio > 0)
    while len(waiting):
        start, chance, decay = k[waiting], p[waiting], ratio[waiting]
        steps = rng.geometric(1 - decay) - 1
        drawn[waiting] = np.minimum(start + steps, n)
        log_accept = log_pmf(drawn[waiting], n, chance) - log_pmf(start, n, chance) - steps * np.log(decay)
        waiting = waiting[(start + steps > n) | (-rng.standard_exponential(len(waiting)) > log_accept)]
    return drawn
