"""The bounds that invert a tail, against their definitions in exact arithmetic."""

import math

import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import binom, hypergeom

from tests.support.naive import naive_hypergeometric
from tui_erm import bound
from tui_erm.core.theory.bounds import log_sauer
from tui_erm.core.theory.inversion import binomial_upper, hypergeometric_upper


@pytest.mark.parametrize(
    ("errors", "n", "size", "upper"),
    [(69, 390, 61, 0.244618), (0, 50, 101, 0.141198), (3, 12, 1, 0.527327), (1400, 10**4, "2^2080", 0.382395)],
)
def test_the_binomial_bound_has_its_reference_values(errors, n, size, upper):
    assert bound("binomial", errors=errors, n=n, hypotheses=size, delta=0.05).upper == pytest.approx(upper, abs=1e-6)


@pytest.mark.parametrize(
    ("errors", "n", "dimension", "upper"),
    [(0, 50, 4, 0.415), (62, 400, 6, 0.381875), (13, 60, 3, 0.6375), (100, 1000, 10, 0.26675)],
)
def test_the_hypergeometric_bound_has_its_reference_values(errors, n, dimension, upper):
    assert bound("hypergeometric", errors=errors, n=n, vc_dimension=dimension, delta=0.05).upper == upper


@given(st.integers(1, 40), st.floats(0, 1), st.integers(1, 30), st.sampled_from([0.99, 0.3, 0.05, 1e-9, 1e-300]))
def test_the_hypergeometric_bound_follows_its_definition(n, share, dimension, delta):
    errors = round(share * n)
    assert hypergeometric_upper(errors, n, dimension, delta) == naive_hypergeometric(errors, n, dimension, delta)


@pytest.mark.parametrize(("errors", "n"), [(0, 10**6), (1800, 10**4), (400_000, 10**6), (9_900, 10**4)])
def test_on_a_large_sample_one_more_bad_point_takes_the_tail_under_its_share(errors, n):
    bad = round(hypergeometric_upper(errors, n, 3, 0.05) * 4 * n) + errors
    before, after = (hypergeom.logcdf(errors, 5 * n, each, n) for each in (bad, bad + 1))
    assert before > math.log(0.05 / 4) - log_sauer(5 * n, 3) >= after


@given(st.integers(1, 10**9), st.floats(0, 1), st.sampled_from([1 - 1e-12, 0.6, 0.5, 0.05, 1e-30]))
def test_the_binomial_bound_is_where_the_tail_crosses_delta(n, share, delta):
    errors = min(n - 1, round(share * n))
    upper = binomial_upper(errors, n, math.log(delta))
    below, above = max(0, upper - 1e-9), min(1, upper + 1e-9)
    assert binom.cdf(errors, n, above) <= delta <= binom.cdf(errors, n, below)


@pytest.mark.parametrize("size", ["2^1e15", "2^1000000"])
@pytest.mark.parametrize("n", [1, 100, 10**4])
def test_a_class_too_large_for_the_sample_gets_a_bound_of_one(size, n):
    assert bound("binomial", errors=n // 3, n=n, hypotheses=size, delta=0.05).upper == 1


@pytest.mark.parametrize("n", [1, 5, 25, 98])
def test_on_one_rule_the_binomial_bound_breaks_as_often_as_delta_allows_and_no_more(n):
    """Just past each limit, the chance of breaking is δ itself. So a limit that was any lower would fail here."""
    uppers = [binomial_upper(errors, n, math.log(0.05)) for errors in range(n + 1)]
    for risk in (upper + 1e-9 for upper in uppers[:-1]):
        breaks = sum(binom.pmf([errors for errors, upper in enumerate(uppers) if upper < risk], n, risk))
        assert 0.0499 < breaks <= 0.05
