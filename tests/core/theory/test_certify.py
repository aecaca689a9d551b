"""The limits that `certify` gives."""

import math

import mpmath
import numpy as np
import pytest
from scipy.special import betainccinv
from scipy.stats import binomtest

from tui_erm import InputError, certify
from tui_erm.cli.commands import dispatch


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


@pytest.mark.parametrize("delta", [0.5, 0.05, 1e-6])
@pytest.mark.parametrize("models", [2, 3, 12])
def test_worse_than_best_is_scipys_binomial_test_corrected_for_all_pairs(models, delta):
    rng, verdicts = np.random.default_rng(models), set()
    for n in range(10, 600, 15):
        wrong = {f"m{at}": rng.random(n) < rng.uniform(0.05, 0.4) for at in range(models)}
        result = certify(np.zeros(n, bool), wrong, delta)
        for model in result.models:
            disagree = wrong[model.name] != wrong[result.best]
            lost = int(wrong[model.name][disagree].sum())
            chance = binomtest(lost, int(disagree.sum())).pvalue if disagree.any() else 1
            assert model.worse_than_best is bool(chance * math.comb(models, 2) <= delta * (1 + 1e-12))
            verdicts.add(model.worse_than_best)
    assert verdicts == {False, True}


def test_pairing_tells_apart_models_whose_limits_overlap():
    best, worse = certify_counts(1000, [200, 206], 0.05).models
    assert worse.worse_than_best and worse.empirical_risk < best.binomial_upper


def test_the_printed_table_is_sorted_and_names_ties(tmp_path, capsys):
    errors = {"poor": 30, "first": 4, "near": 6, "twin": 4}
    rows = [",".join(str(int((row % 2) != (row < count))) for count in (0, *errors.values())) for row in range(60)]
    (file := tmp_path / "models.csv").write_text("\n".join([",".join(["y", *errors]), *rows]))
    assert dispatch(["certify", str(file), "--label", "y"]) == 0
    lines = capsys.readouterr().out.splitlines()
    assert [line.split()[0] for line in lines[2:6]] == ["first", "twin", "near", "poor"]
    said = {line.split()[0]: line.rpartition(": ")[2] for line in lines if line.endswith("'.")}
    assert said == {"Tied": "'twin'.", "These": "'near'.", "Truly": "'poor'."}


def test_a_notebook_shows_the_ranking_and_the_assumptions():
    result = certify([0, 1, 1, 0], {"<b>": [1, 1, 0, 0], "good": [0, 1, 0, 0]})
    page = result._repr_html_()
    assert page.index("<td>good") < page.index("&lt;b&gt;") and "<b>" not in page
    assert all(assumption in page for assumption in result.assumptions)
