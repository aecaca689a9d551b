"""Polynomial regression against the fastest batched NumPy. Each side draws, fits, and finds both risks exactly."""

from functools import partial

import numpy as np

import tui_erm
from benchmarks.timing import Rows, microseconds_a_trial
from tui_erm.core.distributions.curve import Curve
from tui_erm.core.learners.trained.polynomial import Polynomial

SINE = tui_erm.Scenario(Curve(sd=0.3), (Polynomial(),))
SD = SINE.distribution.sd
POINTS_AT_ONCE = 2**14  # so that a batch stays in the cache
PLACES, WEIGHTS = np.polynomial.legendre.leggauss(40)


def by_lapack(gram: np.ndarray, right: np.ndarray) -> np.ndarray:
    return np.linalg.solve(gram.transpose(2, 0, 1), right.T[..., None])[..., 0].T


def side_by_side(gram: np.ndarray, right: np.ndarray) -> np.ndarray:
    """Gaussian elimination on all trials at once, which beats LAPACK on many small systems."""
    w = right.copy()
    for k in range(len(w) - 1):
        factors = gram[k + 1 :, k] / gram[k, k]
        gram[k + 1 :, k + 1 :] -= factors[:, None] * gram[k, k + 1 :]
        w[k + 1 :] -= factors * w[k]
    for k in reversed(range(len(w))):
        w[k] /= gram[k, k]
        w[:k] -= gram[:k, k] * w[k]
    return w


def batched(solver: str, n: int, degree: int, trials: int) -> tuple[float, float]:
    """The two mean risks, by the normal equations, built from sums of powers. They go wrong on wild fits."""
    rng, size, solve = np.random.Generator(np.random.SFC64(0)), degree + 1, SOLVERS[solver]
    at_nodes, hankel = np.vander(PLACES, size, increasing=True), np.add.outer(range(size), range(size))
    moments, with_target = at_nodes.T * WEIGHTS @ at_nodes / 2, at_nodes.T * WEIGHTS @ np.sin(np.pi * PLACES) / 2
    step = max(1, POINTS_AT_ONCE // n)
    powers, empirical, true = np.ones((size, step, n)), 0.0, 0.0
    for start in range(0, trials, step):
        these = powers[:, : trials - start]
        x = rng.random(out=these[1])
        x *= 2
        x -= 1
        y = np.sin(np.pi * x) + SD * rng.standard_normal(x.shape)
        for k in range(2, size):
            np.multiply(these[k - 1], x, out=these[k])
        sums, right = np.concatenate([these @ powers[0, 0], np.vecdot(these[1:], these[-1])]), np.vecdot(these, y)
        w = solve(sums[hankel], right)
        empirical += (np.vdot(y, y) - np.vdot(w, right)) / n
        true += np.vdot(w, moments @ w) - 2 * (with_target @ w).sum()
    return empirical / trials, true / trials + 1 / 2 + SD**2


SOLVERS = {"LAPACK": by_lapack, "side by side": side_by_side}


def ours(n: int, degree: int, trials: int) -> tuple[float, float]:
    result = tui_erm.run(SINE, n=n, degree=degree, trials=trials)
    return result.empirical_risk.value, result.true_risk.value


def measure() -> Rows:
    for solver in SOLVERS:
        assert np.allclose(batched(solver, 200, 3, 5000), ours(200, 3, 5000), rtol=0.01), "they must do the same work"
    for degree, n in ((1, 50), (3, 20), (3, 50), (3, 200), (3, 2000), (9, 20), (9, 50), (9, 200), (9, 2000)):
        peer = min(microseconds_a_trial(partial(batched, solver, n, degree)) for solver in SOLVERS)
        speed = peer / microseconds_a_trial(partial(ours, n, degree))
        yield f"degree {degree}, N = {n:,}: times batched NumPy ({peer:.1f} µs)", speed, ">= 2"
