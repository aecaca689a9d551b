"""The bounds on a learned rule's true risk: their values, their defaults, and above all their validity."""

import itertools
import math

import numpy as np
import pytest
from msgspec.structs import replace
from scipy.stats import beta, binom, hypergeom

import tui_erm
from tui_erm.core.batch import Batch
from tui_erm.core.live.lab import Lab, Question
from tui_erm.core.live.results import ask, settle
from tui_erm.core.placed.score import placed_score
from tui_erm.core.settings import BOUNDS
from tui_erm.core.studies import extras
from tui_erm.core.studies.outcome import ordinary
from tui_erm.core.studies.stream import Stream
from tui_erm.core.theory.by_count import binomial_uppers
from tui_erm.core.theory.risk_bounds import RISK_BOUNDS


class AlwaysNegative:
    def fit(self, X, y):
        return self

    def predict(self, X):
        return -np.ones(len(X))


def live(scenario, *parts, trials=1):
    return settle(Question(scenario.experiment, frozenset(parts), trials))


def is_about(hits, trials, chance):
    return abs(hits - trials * chance) <= 4 * math.sqrt(trials * chance * (1 - chance))


# Values


@pytest.mark.parametrize(
    ("name", "mean"),
    {
        "vc": 0.654,
        "rademacher": 0.457,
        "hypergeometric": 0.285,
        "hoeffding": 0.278,
        "test": 0.266,
        "binomial": 0.246,
    }.items(),
)
def test_each_bound_has_its_reference_mean_on_thresholds(name, mean):
    result = tui_erm.run("threshold", bound=name, trials=5000)
    assert (result.bounds.name, result.bounds.true_risk) == (name, pytest.approx(mean, abs=0.003))
    score = result.true_risk if name == "test" else result.empirical_risk
    assert result.bounds.term == pytest.approx(mean - score.value, abs=0.004)


def test_a_test_of_one_coin_has_its_reference_mean_and_chance_to_break():
    result = tui_erm.run("coins", hypotheses=1, n=100, bound="test", trials=100_000)
    assert (result.bounds.test_points, result.bounds.true_risk) == (25, pytest.approx(0.673723, abs=0.001))
    assert is_about(result.bound_broken, result.trials, 0.021643)


@pytest.mark.parametrize(("n", "complexity"), [(4, 0.59375), (100, 0.150)])
def test_all_thresholds_have_their_rademacher_complexity(tmp_path, n, complexity):
    path = tmp_path / "line.toml"
    path.write_text(
        'format = 1\n[distribution]\nkind = "uniform"\n[[class]]\nkind = "thresholds"\nhypotheses = "inf"\n'
    )
    found = live(tui_erm.load(path, n=n), "bounds", trials=20_000).bounds.complexity
    assert found == pytest.approx(complexity, abs=0.01 if n == 4 else 0.002)


@pytest.mark.parametrize("n", [5000, 10**6, 10**9])
def test_a_run_takes_the_binomial_bound_of_each_count_to_seven_decimals(n):
    counts = np.random.default_rng(0).binomial(n, [[1e-4], [0.2], [0.999]], (3, 20)).ravel()
    expected = beta.isf(0.001, counts + 1, n - counts)
    assert binomial_uppers(counts / n, n, math.log(0.001)) == pytest.approx(expected, abs=1e-7)


@pytest.mark.parametrize("name", ["threshold", "tumours"])
def test_the_coins_on_screen_are_fitted_as_well_as_any_member_could(name):
    experiment = tui_erm.load(name, n=30, hypotheses=40, bound="rademacher").experiment
    sample = ordinary(experiment).sample
    fit = extras.fit_to_coins(sample, experiment.on_coins)
    members = map(experiment.hypotheses.member, range(experiment.hypotheses.members))
    assert np.array_equal(fit.sample.x, sample.x) and not np.array_equal(fit.sample.y, sample.y)
    assert fit.empirical == min(np.mean(h.predict(sample.x) != fit.sample.y) for h in members)
    shown = live(tui_erm.load(name, n=30, hypotheses=40, bound="rademacher"), "shown").shown
    assert shown.bound == pytest.approx(shown.empirical + 1 - 2 * fit.empirical + 3 * math.sqrt(math.log(40) / 60))


@pytest.mark.parametrize(
    ("name", "settings"),
    [("tumours", {}), ("tumours", {"population": True}), ("intervals", {"repeats": 3}), ("coins", {"hypotheses": 20})],
)
def test_the_shortcuts_fit_coins_as_well_as_the_samples_on_screen_do(name, settings):
    experiment = tui_erm.load(name, n=20, bound="rademacher", **settings).experiment
    samples = (ordinary(experiment.having(sample=number)).sample for number in range(150))
    plain = [extras.fit_to_coins(sample, experiment.on_coins).empirical for sample in samples]
    stream = Stream.of(experiment, extras=frozenset(["coins"]))
    quick = Batch.join([stream.batch(index) for index in range(stream.batches_for(600))]).on_coins
    assert np.mean(plain) == pytest.approx(quick.mean(), abs=4.5 * quick.std() / math.sqrt(150))


# Test points


def drawn_errors(experiment, risk, trials=40_000):
    risks = np.full(trials, risk)
    shares = extras.tested(Batch(risks, risks), experiment, np.random.default_rng(0))
    return np.rint(shares * experiment.case.test_points)


def test_on_a_table_the_test_points_are_different_rows_of_the_others():
    errors = drawn_errors(tui_erm.load("tumours", n=509, test=40).experiment, 15 / 60)
    assert (errors.mean(), errors.var()) == pytest.approx(hypergeom.stats(60, 15, 40), rel=0.03)


def test_a_test_of_all_the_other_rows_never_breaks():
    result = tui_erm.run("tumours", n=500, bound="test", trials=300)
    assert (result.bounds.test_points, result.bound_broken) == (69, 0)
    assert result.bounds.true_risk - result.bounds.term == pytest.approx(result.true_risk.value)


def test_on_a_table_a_test_is_judged_by_the_other_rows_and_a_class_by_all_rows():
    other_rows, all_rows = np.array([0.3, 0.1]), np.array([0.1, 0.3])
    trials = Batch(np.zeros(2), true=other_rows, covered=all_rows)
    each = tui_erm.load("tumours").experiment.with_each_bound
    breaks = {name: experiment.breaks(trials, np.full(2, 0.2)).tolist() for name, experiment in each.items()}
    assert breaks.pop("test") == [True, False]
    assert list(breaks.values()) == [[False, True]] * 3


def test_test_points_are_copied_as_the_samples_are():
    errors = drawn_errors(tui_erm.load("threshold", repeats=4, test=10).experiment, 0.3)
    assert (errors.mean(), errors.var()) == pytest.approx((3, (16 + 16 + 4) * 0.21), rel=0.03)


@pytest.mark.parametrize("settings", [{}, {"hypotheses": "inf"}, {"learner": AlwaysNegative()}])
def test_test_points_come_from_the_world_before_the_shift(settings):
    runs = [
        tui_erm.run("threshold", n=100, bound="test", test=2000, shift=each, trials=100, **settings) for each in (0, 1)
    ]
    assert runs[1].bounds.true_risk == pytest.approx(runs[0].bounds.true_risk, abs=0.01)
    assert runs[1].bounds.broken_assumptions == ("same law",)
    assert "learner" in settings or runs[1].bound_broken > 50


# Validity

HARD = [
    ("coins", {"hypotheses": 1}),
    ("coins", {"hypotheses": 1000}),
    ("threshold", {"noise": 0.5, "ties": "worst"}),
    ("threshold", {"hypotheses": "inf", "noise": 0.4, "ties": "worst"}),
    ("realisable", {"ties": "worst"}),
    ("memorizer", {"hypotheses": "2^8", "noise": 0.5, "ties": "worst"}),
    ("memorizer", {"ties": "worst"}),
    ("intervals", {"noise": 0.5, "ties": "worst"}),
    ("rectangle", {}),
    ("tumours", {"hypotheses": 2}),
]


@pytest.mark.parametrize(("n", "delta"), [(5, 0.5), (60, 0.05), (500, 0.2)])
@pytest.mark.parametrize(("name", "settings"), HARD)
def test_every_bound_breaks_on_at_most_delta_of_hard_samples(name, settings, n, delta):
    scenario = tui_erm.load(name, n=n, delta=delta, **settings)
    standings = live(scenario, "bounds", trials=1000).bounds.each
    assert standings.keys() == scenario.experiment.with_each_bound.keys() >= {"test"}
    for bound, standing in standings.items():
        assert standing.broken <= binom.isf(1e-4, standing.trials, delta), bound


@pytest.mark.parametrize("bound", ["binomial", "test"])
def test_on_one_coin_the_exact_bounds_use_nearly_all_of_delta(bound):
    """One error more or fewer would make it 2.1% or 10%."""
    result = tui_erm.run("coins", hypotheses=1, n=30, test=30, bound=bound, trials=100_000)
    assert is_about(result.bound_broken, result.trials, 0.049369)


def test_on_many_coins_the_binomial_bound_uses_nearly_all_of_delta():
    allowed = binom.cdf(binom.ppf(0.05 / 50, 2000, 0.5) - 1, 2000, 0.5)
    result = tui_erm.run("coins", hypotheses=50, n=2000, bound="binomial", trials=100_000)
    assert 0.04 < (chance := 1 - (1 - allowed) ** 50) < 0.05
    assert is_about(result.bound_broken, result.trials, chance)


def test_the_least_of_several_is_no_bound():
    standings = live(tui_erm.load("coins", hypotheses=1, n=30, test=30), "bounds", trials=20_000).bounds
    assert is_about(standings.least_broken * 20_000, 20_000, 1 - (1 - 0.049369) ** 2)


@pytest.mark.parametrize("bound", ["hoeffding", "binomial", "vc", "hypergeometric", "rademacher", "test"])
def test_a_claimed_size_bears_only_on_the_bounds_that_count_rules(bound):
    honest, told = (tui_erm.run("threshold", bound=bound, claimed=each, trials=50).bounds for each in (None, 1))
    counts = bound in ("hoeffding", "binomial")
    assert (told != honest, told.broken_assumptions) == (counts, ("fixed class",) * counts)


# Choosing


def test_the_setting_names_every_bound():
    assert set(BOUNDS) == {"auto", "textbook", *RISK_BOUNDS}


@pytest.mark.parametrize(
    ("name", "settings", "default", "textbook"),
    [
        ("threshold", {}, "hoeffding", "hoeffding"),
        ("tumours", {}, "hoeffding", "hoeffding"),
        ("threshold", {"hypotheses": "inf"}, "hypergeometric", "vc"),
        ("intervals", {}, "hypergeometric", "vc"),
        ("rectangle", {}, "hypergeometric", "vc"),
        ("perceptron", {}, "hypergeometric", "vc"),
        ("moons", {"class_": "network"}, "test", "hoeffding"),
        ("moons", {"class_": "boosting"}, "test", "hoeffding"),
        ("moons", {"class_": "network", "claimed": 10}, "hoeffding", "hoeffding"),
        ("moons", {"learner": AlwaysNegative()}, "test", None),
        ("intervals", {"select": "srm"}, "srm", "srm"),
        ("intervals", {"select": "holdout"}, "holdout", "holdout"),
        ("intervals", {"select": "cv"}, "test", "test"),
        ("moons", {"class_": "neighbours"}, "test", None),
        ("circle", {}, None, None),
        ("sine", {}, None, None),
    ],
)
def test_each_learner_has_its_default(name, settings, default, textbook):
    bounds = [tui_erm.load(name, bound=each, **settings).experiment.bound for each in ("auto", "textbook")]
    assert [bound and bound.name for bound in bounds] == [default, textbook]


@pytest.mark.parametrize(
    ("name", "settings", "message"),
    [
        (
            "intervals",
            {"bound": "binomial"},
            "needs a finite count.* Choose from: vc, rademacher, hypergeometric, test",
        ),
        ("coins", {"bound": "vc"}, "needs a known, finite VC dimension"),
        ("threshold", {"bound": "hypergeometric", "n": 10**6 + 1}, "at most a million"),
        ("rectangle", {"bound": "rademacher"}, "best fit to any labels"),
        ("perceptron", {"bound": "rademacher"}, "best fit to any labels"),
        ("intervals", {"bound": "test", "select": "srm"}, "Choose from: srm"),
        ("threshold", {"bound": "holdout"}, "select to be holdout"),
        ("sine", {"bound": "test"}, "no ceiling"),
        ("threshold", {"bound": "best"}, "is not one of"),
        ("threshold", {"test": 0}, "out of range"),
    ],
)
def test_a_bound_that_does_not_apply_is_refused_with_the_reason(name, settings, message):
    with pytest.raises(tui_erm.InputError, match=message):
        tui_erm.load(name, **settings)


def test_a_sweep_over_bounds_judges_the_same_trials():
    results = tui_erm.sweep("threshold", "bound", ["vc", "rademacher", "test"], trials=200)
    assert [each.bounds.name for each in results] == ["vc", "rademacher", "test"]
    assert results[0].true_risk == results[1].true_risk == results[2].true_risk


def test_changing_delta_or_the_bound_keeps_the_trials():
    lab, experiment = Lab(), tui_erm.load("threshold").experiment
    question = Question(experiment, frozenset(["shown", "run", "curve"]), 100)
    settle(question, lab=lab)
    for bound, delta in itertools.product(["binomial", "test", "hypergeometric"], [0.05, 0.01]):
        freeze = ask(lab, replace(question, experiment=experiment.having(bound=bound, delta=delta)))
        assert (list(lab.work()), freeze(True).run.bounds.name) == ([], bound)


@pytest.mark.parametrize(
    ("rule", "bound", "by", "givens"),
    [
        ("threshold:170", "binomial", "binomial", {"hypotheses": 61}),
        ("threshold:170.5", "binomial", "hypergeometric", {"vc_dimension": 1}),
        ("threshold:170.5", "test", "hypergeometric", {"vc_dimension": 1}),
        ("threshold:170", "test", "hoeffding", None),
        ("threshold:170", "rademacher", "rademacher", None),
        ("threshold:170.5", "textbook", "vc", None),
    ],
)
def test_a_placed_rule_gets_the_bound_of_its_class_or_kind_and_never_a_test(rule, bound, by, givens):
    scenario = tui_erm.load("threshold", rule=rule, bound=bound)
    score = placed_score(scenario.experiment, live(scenario, "shown").shown)
    assert (score.by.name, score.true < score.bound < 1) == (by, True)
    if givens:
        assert score.bound == pytest.approx(tui_erm.bound(by, errors=score.errors, n=390, delta=0.05, **givens).upper)
