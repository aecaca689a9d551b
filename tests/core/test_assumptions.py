"""Each broken assumption, and each way of choosing a size, against a simulation done point by point."""

import math
import random
from collections import Counter
from itertools import groupby
from statistics import fmean, stdev

import numpy as np
import pytest
from msgspec.structs import replace

import tui_erm
from tests.support import naive
from tests.support.cases import SHIFTED, case
from tui_erm.core.distributions.uniform import Uniform
from tui_erm.core.learners.exact.intervals import Intervals


def close(estimate, values):
    margin = 4 * stdev(values) / len(values) ** 0.5 + (estimate.high - estimate.low) + 1e-9
    return estimate.value == pytest.approx(fmean(values), abs=margin)


@pytest.mark.parametrize(
    ("settings", "chance"),
    [
        ({"hypotheses": 1}, 0.003319),
        ({"hypotheses": 1, "repeats": 10}, 0.171875),
        ({"hypotheses": 1000, "claimed": 1}, 0.963994),
    ],
)
def test_the_bound_on_coins_breaks_as_often_as_it_should(settings, chance):
    result = tui_erm.run("coins", n=100, trials=200_000, **settings)
    assert result.bound_broken / result.trials == pytest.approx(chance, abs=4 * (chance * (1 - chance) / 2e5) ** 0.5)


@pytest.mark.parametrize("name", ["thresholds", "all discs", "memorizer", "one interval", "predictions"])
def test_repeats_are_few_draws_copied_and_cut_off(name, small_table):
    scenario = tui_erm.load(case(name, small_table), n=10, repeats=4, ties="worst")
    world, rng, trials = naive.world_of(scenario), random.Random(0), []
    for _ in range(400):
        points = [point for point in [world.draw(rng) for _ in range(3)] for _ in range(4)][:10]
        trials.append(naive.erm(naive.members(scenario, world, points), points))
    result = tui_erm.run(scenario, trials=1500)
    assert close(result.empirical_risk, [least for least, _, _ in trials])
    assert close(result.true_risk, [max(tied) for _, tied, _ in trials])
    assert close(result.largest_gap, [gap for _, _, gap in trials])


@pytest.mark.parametrize("name", ["thresholds", "discs", "memorizer", "memorizer on gaussians"])
def test_a_shift_changes_the_true_risks_and_not_the_sample(name, small_table):
    scenario = case(name, small_table)
    scenario = tui_erm.load(replace(scenario, shifted=SHIFTED[scenario.distribution.kind]), shift=0.6)
    world, rng = naive.world_of(scenario), random.Random(0)
    members = naive.members(scenario, naive.Shifting(world, naive.World(scenario.shifted), 0.6), [])
    trials = [naive.erm(members, [world.draw(rng) for _ in range(scenario.settings.n)]) for _ in range(500)]
    result = tui_erm.run(scenario, trials=1500)
    assert result.best_in_class_risk == pytest.approx(min(risk for _, risk in members), abs=1e-9)
    assert close(result.empirical_risk, [least for least, _, _ in trials])
    assert close(result.largest_gap, [gap for _, _, gap in trials])
    if not name.startswith("memorizer"):  # whose `first` is not the first of the naive list
        assert close(result.true_risk, [tied[0] for _, tied, _ in trials])


@pytest.mark.parametrize("name", ["thresholds", "memorizer", "discs"])
def test_the_bayes_risk_under_a_shift_is_that_of_the_mixture(name, small_table):
    scenario = case(name, small_table)
    scenario = tui_erm.load(replace(scenario, shifted=SHIFTED[scenario.distribution.kind]), shift=0.4)
    mixture = naive.Shifting(naive.world_of(scenario), naive.World(scenario.shifted), 0.4)
    low, width = (100, 0.01) if name == "thresholds" else (0, 0.00025)
    slices = [(low + step * width, low + (step + 1) * width) for step in range(14_000)]
    bayes = sum(min(mixture.mass(a, b, 1), mixture.mass(a, b, -1)) for a, b in slices)
    assert tui_erm.run(scenario, trials=1).bayes_risk == pytest.approx(bayes, abs=1e-6)


def test_more_data_stops_helping_under_a_shift():
    result = tui_erm.run("threshold", shift=1, n=10**5, trials=200)
    assert result.bound_broken == 200
    assert result.bounds.broken_assumptions == ("same law",)


def test_nothing_that_needs_an_assumption_is_called_exact_without_it():
    broken = tui_erm.proof("realisable", repeats=10, trials=20_000)
    failure = broken.realisable["failure"]
    assert failure.method == "simulated"
    assert failure.low < 0.89**5 < failure.high  # five distinct points all miss the nearest bad threshold's strip
    assert [broken.realisable[step] for step in ("union", "bad_power", "bad_exp")] == 3 * [None]
    assert broken.uniform["union"] is None
    assert [each.actual for each in broken.needed_n.values()] == 3 * [None]


def test_a_claimed_size_changes_the_bounds_and_nothing_else():
    honest, claimed = (tui_erm.proof("coins", n=100, epsilon=0.1, claimed=size) for size in (None, 1))
    assert claimed.uniform["gap"] == honest.uniform["gap"]
    assert claimed.uniform["bound"].value == pytest.approx(2 * math.exp(-2))
    assert claimed.uniform["gap"].value > claimed.uniform["bound"].value
    assert claimed.needed_n["uniform"].actual == honest.needed_n["uniform"].actual


def test_claiming_at_least_the_real_size_breaks_no_assumption():
    broken = [tui_erm.run("threshold", claimed=size, trials=1).bounds.broken_assumptions for size in (60, 61, 1000)]
    assert broken == [("fixed class",), (), ()]


@pytest.mark.parametrize(
    ("name", "settings", "searched"),
    [("threshold", {}, 1 + 2 + 4 + 8 + 16 + 32 + 61), ("tradeoff", {}, 2**16), ("coins", {"hypotheses": 5}, 12)],
)
def test_srm_searches_all_its_sizes_or_just_the_largest_where_they_are_nested(name, settings, searched):
    claims = [tui_erm.load(name, select="srm", claimed=size, **settings) for size in (searched - 1, searched)]
    assert [each.experiment.broken for each in claims] == [["fixed class"], []]


def test_a_choice_among_sizes_that_all_hold_the_target_is_said_to_be_given_away():
    notes = [tui_erm.load(name, select="srm").notes for name in ("realisable", "threshold")]
    assert ["handed the answer" in " ".join(each) for each in notes] == [True, False]
    assert tui_erm.load("realisable").notes == []


@pytest.mark.parametrize("n", [1, 10])
def test_a_holdout_that_no_n_can_serve_is_refused_with_a_way_out(n):
    with pytest.raises(tui_erm.InputError, match="smaller class"):
        tui_erm.load("coins", hypotheses=10**7, select="holdout", n=n)
    assert tui_erm.load("coins", hypotheses=10**5, select="holdout").settings.n == 10


def naive_choice(scenario, select, rng):
    """One trial: the size picked, its empirical risk, its true risk, and whether its bound broke."""
    world, n, delta = naive.world_of(scenario), scenario.settings.n, scenario.settings.delta
    points, sizes = [world.draw(rng) for _ in range(n)], (1, 2, 4, 7)
    training, aside = (points[: n - n // 4], points[n - n // 4 :]) if select == "holdout" else (points, [])

    def errors(predict, some):
        return sum(predict(x) != y for x, y in some) / len(some)

    options = []
    for size in sizes:
        members = naive.members(tui_erm.load(scenario, select="none", hypotheses=size), world, [])
        predict, risk = min(members, key=lambda member: errors(member[0], training))
        if aside:
            bound = errors(predict, aside) + math.sqrt(math.log(2 * len(sizes) / delta) / (2 * len(aside)))
        else:
            bound = errors(predict, points) + math.sqrt(math.log(2 * size * len(sizes) / delta) / (2 * n))
        options.append((bound, size, errors(predict, points), risk))
    return min(options)


@pytest.mark.parametrize("select", ["srm", "holdout"])
def test_a_size_is_picked_on_each_sample(select):
    off_centre = Uniform(positive=((0.63, 1.0),), noise=0.15)
    scenario = replace(tui_erm.load("realisable"), distribution=off_centre)
    scenario = replace(scenario, families=(type(scenario.family)(0, 1, hypotheses=7),))
    scenario = tui_erm.load(scenario, n=32, select=select, holdout=0.25, delta=0.5)
    rng = random.Random(0)
    bounds, sizes, empirical, true = zip(*(naive_choice(scenario, select, rng) for _ in range(500)), strict=True)
    result = tui_erm.run(scenario, trials=1500)
    assert list(result.picked) == [1, 2, 4, 7]
    assert result.picked == pytest.approx({size: Counter(sizes)[size] / 500 for size in result.picked}, abs=0.08)
    assert close(result.empirical_risk, empirical)
    assert close(result.true_risk, true)
    assert result.bounds.true_risk == pytest.approx(fmean(bounds), abs=4.5 * stdev(bounds) / 375**0.5)
    broken = fmean(risk > bound for risk, bound in zip(true, bounds, strict=True))
    assert result.bound_broken / 1500 == pytest.approx(broken, abs=0.02)


def test_a_sweep_marks_the_size_that_srm_picks_most_often():
    results = tui_erm.sweep("intervals", "k", [3, 1, 2], n=2000, trials=200)
    chosen = tui_erm.run("intervals", k=3, n=2000, select="srm", trials=200).picked
    assert {each.settings["k"]: each.srm.share for each in results} == chosen
    assert [each.settings["k"] for each in results if each.srm.picked] == [max(chosen, key=chosen.get)]


@pytest.mark.parametrize(
    ("name", "settings", "cause"),
    [
        ("coins", {"shift": 0.5}, "no second world"),
        ("threshold", {"select": "holdout", "n": 1}, "at least 2 points"),
        ("threshold", {"repeats": 2, "n": 10**6}, "limit with repeats"),
        ("threshold", {"claimed": "inf"}, "finite size"),
        ("threshold", {"select": "best"}, "srm, holdout"),
    ],
)
def test_a_setting_without_a_meaning_says_why(name, settings, cause):
    with pytest.raises(tui_erm.InputError, match=cause):
        tui_erm.load(name, **settings)


def test_ties_between_sizes_go_to_the_smallest():
    one_interval = replace(tui_erm.load("realisable"), families=(Intervals(5),))
    assert tui_erm.run(one_interval, select="holdout", trials=300).picked[1] == 1


def test_each_draw_comes_in_one_run_and_the_last_run_is_cut_short():
    sample = tui_erm.load("threshold", repeats=4).experiment.world.draw(np.random.default_rng(0), 10)
    assert [len(list(run)) for _, run in groupby(zip(sample.x, sample.y, strict=True))] == [4, 4, 2]
