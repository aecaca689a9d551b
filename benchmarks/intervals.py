"""ERM for k intervals against a plain numba loop of the same recurrence. Both sample, sort and find the true risk."""

import numba
import numpy as np

import tui_erm
from benchmarks.timing import Rows, microseconds_a_trial
from tui_erm.core.learners.exact.intervals import Unions
from tui_erm.core.numerics.sampling import generator

EDGES, EXCESS = np.linspace(0, 1, 6), np.cumsum([0, 0.12, -0.16, 0.12, -0.16, 0.12])
POSITIVE_MASS, K, N = 0.52, 3, 400


@numba.njit
def compiled(rng: np.random.Generator, n: int, k: int, trials: int) -> float:
    """The mean true risk on the `intervals` scenario."""
    total, best = 0.0, np.zeros((2 * k + 1, n + 1), np.int32)
    for _ in range(trials):
        x, votes = np.sort(rng.random(n)), 0
        for i in range(1, n + 1):
            votes += 1 if rng.random() < (0.1 if int(5 * x[i - 1]) % 2 else 0.8) else -1
            for end in range(1, 2 * k + 1):
                best[end, i] = max(best[end, i - 1], best[end - 1, i] + (-votes if end % 2 else votes))
        risk, i = POSITIVE_MASS, n
        for end in range(2 * k, 0, -1):
            while i and best[end, i - 1] == best[end, i]:
                i -= 1
            excess = np.interp(x[i - 1], EDGES, EXCESS) if i else 0.0
            risk += excess if end % 2 else -excess
        total += risk
    return total / trials


def erm_only(trials: int) -> float:
    unions, total = tui_erm.load("intervals").experiment.hypotheses, 0.0
    assert isinstance(unions, Unions)
    for start in range(0, trials, unions.batch_size(N)):
        sample = unions.line.draw_sorted(generator(0, start), N, min(trials - start, unions.batch_size(N)))
        total += unions.risks_on(*sample, N, "first").true.sum()
    return total / trials


def measure() -> Rows:
    rng = np.random.default_rng(0)
    assert abs(compiled(rng, N, K, 20_000) - erm_only(20_000)) < 5e-4, "the two must do the same work"
    peer = microseconds_a_trial(lambda trials: compiled(rng, N, K, trials), 1)
    yield f"k = 3, N = 400: times the numba loop ({peer:.1f} µs)", peer / microseconds_a_trial(erm_only, 1), ">= 2"
    small, large = (
        microseconds_a_trial(lambda t, n=n: tui_erm.run("intervals", n=n, trials=t), 1) for n in (N, 10 * N)
    )
    yield "a full trial, with the largest gap, over the numba loop", small / peer, "<= 3"
    yield "a full trial at N = 4,000 over one at N = 400", large / small, "<= 15"
