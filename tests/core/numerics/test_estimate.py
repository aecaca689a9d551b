import numpy as np
import pytest
from scipy.stats import binom

from tui_erm.core.numerics.estimate import Estimate, Moments, Probability


@pytest.mark.parametrize("trials", [1, 2, 5, 20, 100, 1000, 100_000])
def test_a_shares_interval_covers_at_least_94_percent_everywhere(trials):
    """Coverage is least just outside the end of some interval, so those are the chances to try."""
    hits = np.arange(min(trials, 1000) + 1)
    intervals = [Probability.from_hits(int(count), trials) for count in hits]
    low, high = np.array([[each.low, each.high] for each in intervals]).T
    chances = np.concatenate([low * (1 - 1e-9), high * (1 + 1e-9)])
    chances = chances[(chances > 0) & (chances < min(1, 800 / trials))][:, None]
    covered = (low <= chances) & (chances <= high)
    coverage = (binom.pmf(hits, trials, chances) * covered).sum(axis=1)
    assert coverage.min() >= 0.94


def test_no_hits_is_not_a_zero():
    never = Probability.from_hits(0, 1000)
    assert (never.value, never.log10, never.unseen) == (0, None, True)
    assert (1 - never.high) ** 1000 == pytest.approx(0.025)


def test_a_mean_is_never_cut_to_fit_a_range():
    estimate = Estimate.mean(Moments.of(np.array([3.0, 3.2, 3.1])), np.inf).plus(0.5)
    assert estimate.value == pytest.approx(3.6)
    assert estimate.low < 3.6 < estimate.high


def test_a_medians_interval_covers_a_tail_with_no_mean():
    samples = np.abs(np.random.default_rng(0).standard_cauchy((2000, 40)))
    assert 0.94 <= np.mean([each.low <= 1 <= each.high for each in map(Estimate.median, samples)]) <= 0.99
