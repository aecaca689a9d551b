import math
import random
from fractions import Fraction
from itertools import pairwise, product

import numpy as np
import pytest
from msgspec.structs import replace
from scipy.stats import poisson

import tui_erm
from tests.support.steps import last
from tui_erm.core.distributions.uniform import Uniform
from tui_erm.core.learners.exact.intervals import Intervals
from tui_erm.core.learners.exact.thresholds import Thresholds
from tui_erm.core.numerics.estimate import Probability
from tui_erm.core.studies import chance, tails, union
from tui_erm.core.studies.ladders import climb, formulas, ladders_of, log_bad_count
from tui_erm.core.studies.needed import needed
from tui_erm.core.studies.outcome import failing
from tui_erm.core.studies.union import UnionSampler


def result_of(steps):
    while True:
        try:
            next(steps)
        except StopIteration as stop:
            return stop.value


def union_sampled(event, scenario, trials=20_000):
    sampler = result_of(UnionSampler.prepare(event, scenario.experiment.listing, scenario.settings))
    return last(chance.sample_union(sampler, scenario.settings.seed, trials, 1e12))


def simulated(event, scenario, trials):
    return last(chance.simulate(event, scenario.experiment, trials, 1e12))


def agree(one, other):
    return abs(one.value - other.value) <= math.hypot(one.high - one.low, other.high - other.low)


def random_scenario(rng):
    name, settings = rng.choice(
        [
            ("threshold", {"hypotheses": rng.choice([1, 2, 13, 200, "inf"])}),
            ("realisable", {"hypotheses": rng.choice([1, 2, 6, 101, 300, "inf"])}),
            ("circle", {"class_": "discs", "hypotheses": rng.choice([3, 40])}),
            ("circle", {"hypotheses": rng.choice(["2^2", "2^8", "2^60", "inf"])}),
            ("tradeoff", {"hypotheses": rng.choice(["2^3", "2^40"])}),
            ("coins", {"hypotheses": rng.choice([1, 50, 10**6])}),
        ]
    )
    n, epsilon = round(10 ** rng.uniform(0, 3.7)), rng.choice([0.01, 0.1, 0.25, 0.5, 0.9])
    ties = rng.choice(["first", "random", "worst"])
    return tui_erm.load(name, n=n, epsilon=epsilon, ties=ties, seed=rng.randrange(99), **settings)


@pytest.mark.parametrize("seed", range(120))
def test_every_ladder_is_shown_in_order(seed):
    scenario = random_scenario(random.Random(seed))
    for name in ladders_of(scenario.experiment):
        ladder = last(climb(name, scenario.experiment, 500, 3e7))
        steps = [step for step in ladder.values() if step]
        assert steps
        assert all(step.log_low <= step.log <= step.log_high for step in steps)
        assert all(lower.log <= upper.log + 1e-9 for lower, upper in pairwise(steps))


def as_measured(name, experiment):
    """A ladder's steps, before any estimate is moved into the limits that the proof gives it."""
    event = "gap" if name == "uniform" else "failure"
    known = result_of(union.union(event, experiment))
    tie_rules = [experiment.settings.ties, *["worst"] * (name == "realisable")]
    measured = [last(chance.estimates(event, experiment.having(ties=ties), 500, 3e7, known)) for ties in tie_rules]
    exact = formulas(name, experiment, log_bad_count(experiment)).values()
    return [*measured, *([Probability.exact(known.total)] if known else []), *filter(None, exact)]


@pytest.mark.parametrize("seed", range(120))
def test_every_ladder_is_in_order_as_measured(seed):
    """Each interval is 95%, so it is widened by half before it must reach the next step."""

    def lowest(step):
        return step.log_low - (step.log - step.log_low) / 2 if step.log_low > -math.inf else -math.inf

    def highest(step):
        return step.log_high + (step.log_high - step.log) / 2 if step.log > -math.inf else step.log_high

    experiment = random_scenario(random.Random(seed)).experiment
    for name in ladders_of(experiment):
        steps = as_measured(name, experiment)
        assert all(lowest(lower) <= highest(upper) + 1e-9 for lower, upper in pairwise(steps))


@pytest.mark.parametrize(
    ("event", "name", "settings"),
    [
        ("gap", "threshold", {"n": 200}),
        ("gap", "threshold", {"n": 230, "hypotheses": 1000}),
        ("gap", "tradeoff", {"n": 300, "hypotheses": "2^8"}),
        ("gap", "coins", {"n": 30, "hypotheses": 20, "epsilon": 0.25}),
        ("gap", "tumours", {"n": 300, "hypotheses": 60, "population": True}),
        ("failure", "realisable", {"n": 25, "ties": "random"}),
        ("failure", "circle", {"n": 30, "hypotheses": "2^8", "ties": "random"}),
    ],
)
def test_union_sampling_agrees_with_plain_simulation(event, name, settings):
    scenario = tui_erm.load(name, **settings)
    assert agree(union_sampled(event, scenario, 8000), simulated(event, scenario, 100_000))


@pytest.mark.parametrize("ties", ["first", "worst"])
@pytest.mark.parametrize(("name", "size"), [("realisable", 8), ("realisable", "inf"), ("circle", "2^30")])
def test_closed_forms_agree_with_plain_simulation(name, size, ties):
    scenario = tui_erm.load(name, hypotheses=size, n=60 if name == "circle" else 12, ties=ties)
    exact = chance.closed_form("failure", scenario.experiment)
    assert agree(exact, simulated("failure", scenario, 100_000))


def test_union_sampling_agrees_with_enumeration():
    """Every sample of five points over four cells, in exact fractions."""
    noise, epsilon, total = Fraction(1, 5), Fraction(2, 5), Fraction(0)
    p = {(cell, y): (1 - noise if y == (cell >= 2) else noise) / 4 for cell in range(4) for y in (False, True)}
    risks = [sum(mass for (cell, y), mass in p.items() if y != (cell >= cut)) for cut in range(5)]
    for sample in product(p, repeat=5):
        errors = [sum(y != (cell >= cut) for cell, y in sample) for cut in range(5)]
        if any(abs(Fraction(count, 5) - risk) > epsilon for count, risk in zip(errors, risks, strict=True)):
            total += math.prod(p[point] for point in sample)
    found = union_sampled("gap", tui_erm.load("realisable", noise=0.2, hypotheses=5, n=5, epsilon=0.4), 100_000)
    assert agree(found, Probability.exact(math.log(total)))
    assert found.high < 1.01 * found.value


def test_a_sum_over_groups_of_cells_equals_the_plain_sum():
    def total(experiment):
        return result_of(union.union("gap", experiment)).total

    memorizer = tui_erm.load("tradeoff", hypotheses="2^12", n=500).experiment
    each_member = tails.tails("gap", memorizer.listing.risks, 500, 0.1)
    assert total(memorizer) == pytest.approx(np.log(np.exp(each_member).sum()))


@pytest.mark.parametrize(
    ("name", "n", "epsilon"),
    [("threshold", 10**5, 0.1), ("threshold", 20, 0.1), ("threshold", 3, 0.01), ("realisable", 8, 0.3)],
)
def test_a_large_class_sums_to_what_its_members_do_one_by_one(name, n, epsilon):
    experiment = tui_erm.load(name, hypotheses=200_000, n=n, epsilon=epsilon).experiment
    each = np.logaddexp(*tails.tails("gap", experiment.listing.risks, n, epsilon))
    found = result_of(union.union("gap", experiment))
    assert found.total == pytest.approx(np.logaddexp.reduce(each), abs=1e-9 if n > 10**4 else 1e-7)
    assert found.largest == pytest.approx(each.max(), abs=tails.ALIKE)


def chance_of_a_large_gap_with_one_label(size, n):
    """Where every label is −1, a cut errs on the points above it. Follow their count down the grid, at ε = 1/10."""
    spaces, counts = size - 1, np.arange(n + 1)
    arrivals = poisson.pmf(counts[: 30 + 3 * n // spaces], n / spaces)
    within, strayed = np.where(counts == 0, 1.0, 0.0), 0.0
    for step in range(1, size - 1):
        within = np.convolve(within, arrivals)[: n + 1]
        outside = 10 * np.abs(counts * spaces - n * step) > n * spaces
        strayed += within[outside] @ poisson.pmf(n - counts[outside], n * (1 - step / spaces))
        within[outside] = 0
    return strayed / poisson.pmf(n, n)


@pytest.mark.parametrize(("size", "n", "trials"), [(61, 1000, 300), (1000, 600, 400)])
def test_union_sampled_intervals_cover_about_95_percent(size, n, trials):
    one_label = tui_erm.Scenario(Uniform(), (Thresholds(hypotheses=size),))
    experiment = tui_erm.load(one_label, n=n).experiment
    sampler = result_of(UnionSampler.prepare("gap", experiment.listing, experiment.settings))
    found = [last(chance.sample_union(sampler, seed, trials, 1e12)) for seed in range(200 if size == 61 else 150)]
    truth = chance_of_a_large_gap_with_one_label(size, n)
    assert 0.88 <= np.mean([each.low <= truth <= each.high for each in found]) <= (0.99 if size == 61 else 1)


def test_simulated_intervals_cover_about_95_percent():
    scenario = tui_erm.load("realisable", noise=0.2, hypotheses=5, n=4, epsilon=0.2)
    results = [tui_erm.run(scenario, seed=seed, trials=200) for seed in range(600)]
    for name, truth in (("true_risk", 0.329352), ("empirical_risk", 0.12335), ("p_failure", 0.275144)):
        assert 0.92 <= np.mean([getattr(r, name).low <= truth <= getattr(r, name).high for r in results]) <= 0.98


def test_intervals_cover_a_mean_of_mostly_zeros():
    """With 101 thresholds and `first`, the risk is 0.01 for each grid step before the nearest −1 point."""
    truth = sum(0.01 * (1 - step / 100) ** 400 for step in range(1, 51))
    results = [tui_erm.run("realisable", n=400, trials=300, seed=seed).true_risk for seed in range(400)]
    assert np.mean([each.low <= truth <= each.high for each in results]) >= 0.94


def test_a_pass_far_below_the_bounds_n_is_not_called_enough():
    """ERM seldom fails on a few points here, and always fails on 90,000."""
    scenario = tui_erm.load("memorizer", noise=0.8, hypotheses="2^65536", epsilon=0.05)
    assert tui_erm.run(scenario, n=90_000, trials=5).p_failure.value == 1
    found = last(needed("agnostic", scenario.experiment))
    assert (found.actual, found.never) == (None, False)


@pytest.mark.parametrize("size", ["2^16", "2^64", "2^1024"])
def test_no_n_past_the_one_called_enough_fails_too_often(size):
    scenario = tui_erm.load("memorizer", noise=0.8, hypotheses=size, epsilon=0.05)
    enough = last(needed("agnostic", scenario.experiment)).actual
    assert tui_erm.run(scenario, n=enough // 2, trials=500).p_failure.low > 0.05
    for times in (1, 1.3, 2, 5, 30):
        assert tui_erm.run(scenario, n=round(enough * times), trials=500).p_failure.low <= 0.05


def test_only_a_class_that_can_never_learn_is_said_never_to():
    assert last(needed("agnostic", tui_erm.load("circle").experiment)).never
    assert last(needed("agnostic", tui_erm.load("memorizer", noise=1).experiment)).actual == 1


@pytest.mark.parametrize(("dimension", "asked"), [(1, 291), (4, 877)])
def test_a_realisable_infinite_class_has_one_n_asked_for(dimension, asked):
    scenario = tui_erm.load("realisable", hypotheses="inf")
    if dimension == 4:
        scenario = replace(scenario, families=(Intervals(2),))
    assert scenario.experiment.guarantees.needed("realisable") == asked
    at, before = (scenario.experiment.guarantees.chance("realisable", n).value for n in (asked, asked - 1))
    assert at <= 0.05 < before
    if dimension == 1:
        result = tui_erm.proof(scenario, trials=100)
        assert result.needed_n["realisable"].vc_bound == asked
        assert result.realisable["vc_bound"].value == pytest.approx(2 * 101 * 2**-2.5)


@pytest.mark.parametrize(
    ("name", "settings"), [("coins", {}), ("threshold", {"noise": 0.5}), ("threshold", {"hypotheses": 1})]
)
def test_a_true_risk_that_no_sample_can_change_is_exact(name, settings):
    result = tui_erm.run(name, trials=50, **settings)
    assert (result.true_risk.method, result.true_risk.value) == ("exact", result.best_in_class_risk)
    assert (result.p_failure.method, result.p_failure.value) == ("exact", 0)


@pytest.mark.parametrize(
    ("name", "settings", "event"),
    [
        ("threshold", {"n": 5000}, "gap"),
        ("threshold", {"n": 10**9}, "gap"),
        ("threshold", {"n": 2000, "hypotheses": "inf"}, "gap"),
        ("realisable", {"n": 1000}, "failure"),
        ("realisable", {"n": 1000, "ties": "random"}, "failure"),
        ("realisable", {"n": 500, "hypotheses": "inf"}, "failure"),
        ("circle", {"n": 300, "hypotheses": "2^8"}, "failure"),
        ("coins", {"n": 100}, "gap"),
        ("tumours", {"n": 1500, "population": True}, "gap"),
        ("intervals", {}, "gap"),
    ],
)
def test_a_failing_sample_really_fails_on_its_points(name, settings, event):
    scenario = tui_erm.load(name, **settings)
    hypotheses, shown = scenario.experiment.hypotheses, last(failing(scenario.experiment))
    assert shown.given == event
    trial = shown.trial
    if len(shown.sample.x) == shown.sample.n and name != "coins":
        trial = hypotheses.fit(replace(shown.sample, counts=None), scenario.settings.ties).trial
    assert (trial.largest_gap if event == "gap" else trial.true) > scenario.settings.epsilon


def test_an_impossible_failure_gives_the_ordinary_sample():
    scenario = tui_erm.load("realisable", epsilon=0.6)
    assert last(failing(scenario.experiment)).given is None
