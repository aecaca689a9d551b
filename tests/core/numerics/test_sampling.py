"""Every sampler must pass the same tests of its distribution."""

import numpy as np
import pytest
from scipy import stats

from tui_erm.core.numerics.sampling import Sampler, generator

METHODS = ["_by_points", "_by_poisson", "_by_binomials"]


def draw(method, p, n, trials, order="C"):
    counts = np.zeros((p.size, trials), np.int32, order=order)
    getattr(Sampler(p), method)(generator(7), n, counts)
    return counts


@pytest.mark.parametrize("order", "CF")
@pytest.mark.parametrize("method", METHODS)
def test_whole_tables_follow_the_multinomial_law(method, order):
    p, n, trials = np.array([0.5, 0, 0.3, 0.2]), 14, 100_000
    tables, seen = np.unique(draw(method, p, n, trials, order).T, axis=0, return_counts=True)
    assert (tables.sum(axis=1) == n).all()
    assert not tables[:, 1].any()
    expected = trials * stats.multinomial.pmf(tables[:, [0, 2, 3]], n, p[[0, 2, 3]])
    common = expected > 10
    pooled = [*seen[common], seen[~common].sum()], [*expected[common], trials - expected[common].sum()]
    assert stats.chisquare(*pooled).pvalue > 1e-3


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("outcomes", [50, 5000])
def test_counts_have_binomial_means_and_variances(method, outcomes):
    p, n, trials = np.random.default_rng(0).dirichlet(np.full(outcomes, 3.0)), 8000, 1500
    counts = draw(method, p, n, trials)
    assert stats.chisquare(counts.sum(axis=1), n * trials * p).pvalue > 1e-3
    assert np.mean(counts.var(axis=1, ddof=1) / (n * p * (1 - p))) == pytest.approx(1, abs=0.02)


def test_outcomes_rarer_than_one_slot_still_get_their_exact_share():
    p = np.array([1 - 200 * 4e-6, *[4e-6] * 200])
    rare = draw("_by_points", p, 20_000, 1000)[1:]
    assert rare.sum() == pytest.approx(16_000, abs=4 * 16_000**0.5)
    assert stats.chisquare(rare.sum(axis=1)).pvalue > 1e-3
    assert stats.chisquare(rare[:100].sum(axis=0)).pvalue > 1e-3  # and no trial is favoured


@pytest.mark.parametrize("n", [1, 2**15 - 1, 2**15, 10**9])
def test_counts_never_overflow(n):
    assert (Sampler(np.array([[1.0], [0.0]])).draw(generator(0), n, 200)[0] == n).all()
