"""How many equally likely cells a sample leaves unseen."""

import math

import numpy as np

from tui_erm.core.numerics.binomial import log_choose, log_sum

LONGEST_RECURRENCE = 5 * 10**6


def log_unseen(at_least: int, watched: int, cells: int, n: int) -> float | None:
    """ln P(n points miss at least this many of the watched cells), or None where that is too costly."""
    if at_least > watched:
        return -math.inf
    if at_least <= watched - n:
        return 0.0
    missed = np.arange(at_least, watched + 1)
    with np.errstate(divide="ignore"):
        terms = log_choose(missed - 1, np.array(at_least - 1)) + log_choose(watched, missed)
        terms += n * np.log1p(-missed / cells)
    if terms[0] == -math.inf:
        return -math.inf
    if terms.max() < terms[0] + 3:  # inclusion-exclusion, while its alternating terms do not cancel
        return min(0.0, float(terms[0] + np.log(np.exp(terms - terms[0]) @ (-1.0) ** (missed - at_least))))
    most_seen = watched - at_least
    if n * (most_seen + 200) > LONGEST_RECURRENCE:
        return None
    # Otherwise follow the number of watched cells seen, one point at a time.
    new = (watched - np.arange(most_seen + 1)) / cells
    with np.errstate(divide="ignore"):
        log_new, log_old = np.log(new), np.log1p(-new)
    seen = np.where(np.arange(most_seen + 1) == 0, 0.0, -np.inf)
    for _ in range(n):
        grown = seen[:-1] + log_new[:-1]
        seen += log_old
        seen[1:] = np.logaddexp(seen[1:], grown)
    return min(0.0, log_sum(seen))
