"""The limits that `certify` gives."""

import math

import mpmath
import numpy as np
import pytest
from scipy.special import betainccinv

from tui_erm import InputError, certify


def chance_of_at_most(errors, n, risk):
    with mpmath.workdps(50):
        risk = mpmath.mpf(min(risk, 1))
        return sum(mpmath.binomial(n, count) * risk**count * (1 - risk) ** (n - count) for count in range(errors + 1))


def certify_counts(n, errors, delta):
    return certify(np.zeros(n, bool), {f"m{at}": np.arange(n) < count for at, count in enumerate(errors)}, delta)


def test_scores_and_hoeffding_limits_follow_their_definitions():
    rng = np.random.default_rng(0)
    labels, predictions = rng.integers(2, size=200), {name: rng.integers(2, size=200) for name in "cab"}
    result = certify(labels, predictions, 0.1)
    assert (result.n, result.hypotheses, result.delta) == (200, 3, 0.1)
    assert [model.name for model in result.models] == ["c", "a", "b"]
    for model in result.models:
        errors = sum(guess != label for guess, label in zip(predictions[model.name], labels, strict=True))
        assert (model.errors, model.empirical_risk) == (errors, errors / 200)
        assert model.hoeffding_upper == pytest.approx(errors / 200 + math.sqrt(math.log(2 * 3 / 0.1) / 400))


def test_the_best_is_the_first_with_the_fewest_errors():
    assert certify_counts(10, [4, 2, 2, 3], 0.05).best == "m1"


@pytest.mark.parametrize("delta", [0.999, 0.05, 1e-20, 1e-300, 5e-324])
@pytest.mark.parametrize(("n", "errors"), [(1, 0), (10, 8), (100, 35), (300, 35), (1000, 20), (1500, 700), (10**6, 20)])
def test_the_binomial_limit_is_where_the_tail_equals_delta_over_k(n, errors, delta):
    upper = certify_counts(n, [errors, 0], delta).models[0].binomial_upper
    share = mpmath.mpf(delta) / 2
    assert chance_of_at_most(errors, n, upper * (1 + 1e-8)) < share < chance_of_at_most(errors, n, upper * (1 - 1e-8))


@pytest.mark.parametrize("delta", [0.999, 0.05, 1e-20])
@pytest.mark.parametrize("errors", [500, 10_000, 100_000, 700_000, 999_990])
def test_the_binomial_limit_agrees_with_scipy_on_a_large_sample(errors, delta):
    upper = certify_counts(10**6, [errors], delta).models[0].binomial_upper
    assert upper == pytest.approx(betainccinv(errors + 1, 10**6 - errors, delta), rel=1e-7)


@pytest.mark.parametrize("delta", [0.05, 1e-300])
def test_no_errors_and_all_errors_have_closed_forms(delta):
    perfect, hopeless = certify_counts(1000, [0, 1000], delta).models
    assert perfect.binomial_upper == pytest.approx(1 - (delta / 2) ** (1 / 1000))
    assert hopeless.binomial_upper == 1
    assert hopeless.hoeffding_upper == pytest.approx(1 + math.sqrt(math.log(4 / delta) / 2000))


@pytest.mark.parametrize("delta", [0, 1, -0.1, 95, math.nan])
def test_delta_must_be_a_probability(delta):
    with pytest.raises(InputError, match="between 0 and 1"):
        certify([0, 1], {"a": [0, 1]}, delta)
