import math
import random
from dataclasses import replace
from fractions import Fraction
from itertools import pairwise, product

import numpy as np
import pytest

import tui_erm
from tests.support.steps import last
from tui_erm.core.experiments import chance, union
from tui_erm.core.experiments.ladders import climb
from tui_erm.core.experiments.shown import failing
from tui_erm.core.experiments.union import UnionSampler
from tui_erm.core.numerics.estimate import Probability


def result_of(steps):
    while True:
        try:
            next(steps)
        except StopIteration as stop:
            return stop.value


def union_sampled(event, scenario, trials=20_000):
    sampler = result_of(UnionSampler.prepare(event, scenario.hypotheses.listing, scenario.settings))
    return last(chance._sample_union(sampler, scenario.settings.seed, trials, 1e12))


def simulated(event, scenario, trials):
    return last(chance.simulate(event, scenario.hypotheses, scenario.settings, trials, 1e12))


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
def test_every_ladder_is_in_order(seed):
    scenario = random_scenario(random.Random(seed))
    for name in ["uniform", *["realisable"] * scenario.hypotheses.realisable]:
        ladder = last(climb(name, scenario.hypotheses, scenario.settings, 500, 3e7))
        steps = [step for step in ladder.values() if step]
        assert steps
        assert all(step.log_low <= step.log <= step.log_high for step in steps)
        assert all(lower.log <= upper.log + 1e-9 for lower, upper in pairwise(steps))


@pytest.mark.parametrize(
    ("event", "name", "settings"),
    [
        ("gap", "threshold", {"n": 200}),
        ("gap", "threshold", {"n": 230, "hypotheses": 1000}),
        ("gap", "tradeoff", {"n": 300, "hypotheses": "2^8"}),
        ("gap", "coins", {"n": 30, "hypotheses": 20, "epsilon": 0.25}),
        ("gap", "tumours", {"n": 300, "hypotheses": 60}),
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
    exact = chance.closed_form("failure", scenario.hypotheses, scenario.settings)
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


def test_grouped_and_pruned_sums_equal_the_plain_sum(monkeypatch):
    def total(hypotheses, scenario):
        return result_of(union.union("gap", hypotheses, scenario.settings)).total

    memorizer = tui_erm.load("tradeoff", hypotheses="2^12", n=500)
    assert total(memorizer.hypotheses, memorizer) == pytest.approx(total(memorizer.hypotheses.listing, memorizer))
    fine = tui_erm.load("threshold", hypotheses=50_000, n=10**5)
    pruned = total(fine.hypotheses, fine)
    monkeypatch.setattr(union, "CHUNK", 10**6)
    assert pruned == pytest.approx(total(fine.hypotheses, fine), abs=1e-9)


@pytest.mark.parametrize(("size", "n", "trials"), [(61, 1000, 300), (3000, 600, 400)])
def test_union_sampled_intervals_cover_about_95_percent(size, n, trials):
    scenario = tui_erm.load("threshold", hypotheses=size, n=n)
    sampler = result_of(UnionSampler.prepare("gap", scenario.hypotheses, scenario.settings))
    found = [last(chance._sample_union(sampler, seed, trials, 1e12)) for seed in range(200 if size == 61 else 50)]
    truth = np.mean([each.value for each in found])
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


def test_no_hits_is_not_a_zero():
    never = Probability.from_hits(0, 1000)
    assert (never.value, never.high, never.log10, never.unseen) == (0, pytest.approx(0.003), None, True)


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
        ("tumours", {"n": 1500}, "gap"),
        ("intervals", {}, "gap"),
    ],
)
def test_a_failing_sample_really_fails_on_its_points(name, settings, event):
    scenario = tui_erm.load(name, **settings)
    hypotheses, shown = scenario.hypotheses, last(failing(scenario.hypotheses, scenario.settings))
    assert shown.given == event
    fit = shown.fit
    if len(shown.sample.x) == shown.sample.n and name != "coins":
        fit = hypotheses.fit(replace(shown.sample, counts=None), scenario.settings.ties)
    assert (fit.largest_gap if event == "gap" else fit.member.risk) > scenario.settings.epsilon


def test_an_impossible_failure_gives_the_ordinary_sample():
    scenario = tui_erm.load("realisable", epsilon=0.6)
    assert last(failing(scenario.hypotheses, scenario.settings)).given is None
