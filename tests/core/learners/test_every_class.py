"""One suite for every class: the core must agree with naive ERM."""

import random
from statistics import fmean, stdev

import numpy as np
import pytest

import tui_erm
from tests.support import naive
from tests.support.cases import CASES, case
from tui_erm.core.learners.exact.listed import Listed
from tui_erm.core.numerics.sampling import generator
from tui_erm.core.studies.outcome import ordinary


@pytest.fixture(params=CASES)
def scenario(request, small_table):
    return case(request.param, small_table)


def chosen_risk(scenario, ties, tied):
    return {"first": tied[0], "worst": max(tied), "random": fmean(tied)}[ties]


def test_the_best_member_is_the_naive_one(scenario):
    risks = [risk for _, risk in naive.members(scenario, naive.world_of(scenario), [])]
    assert scenario.experiment.hypotheses.best_risk == pytest.approx(min(risks), abs=1e-7)
    assert scenario.experiment.hypotheses.first_risk == pytest.approx(risks[0], abs=1e-7)
    if scenario.experiment.hypotheses.size.finite:
        assert scenario.experiment.hypotheses.size.count == len(risks)


def test_erm_on_one_sample_is_the_naive_erm(scenario):
    world = naive.world_of(scenario)
    for index in range(8):
        sample = ordinary(scenario.experiment.having(sample=index)).sample
        points = [(x, 1 if y else -1) for x, y in zip(naive.places(scenario, sample.x), sample.y, strict=True)]
        least, tied, gap = naive.erm(naive.members(scenario, world, points), points)
        for ties in scenario.experiment.hypotheses.tie_rules:
            fit = scenario.experiment.hypotheses.fit(sample, ties)
            assert (fit.trial.empirical[0], fit.trial.largest_gap[0]) == pytest.approx((least, gap), abs=1e-7)
            assert np.mean(fit.predictor.predict(sample.x) != sample.y) == pytest.approx(least)
            true = scenario.distribution.risk(fit.predictor)
            assert fit.trial.true[0] == pytest.approx(true, abs=1e-9)
            if ties == "worst" or (ties == "first" and scenario.family.kind != "intervals"):
                assert true == pytest.approx(chosen_risk(scenario, ties, tied), abs=1e-7)
            else:
                assert min(tied) - 1e-7 <= true <= max(tied) + 1e-7


def test_simulated_batches_match_a_naive_simulation(scenario):
    world, rng, hypotheses = naive.world_of(scenario), random.Random(0), scenario.experiment.hypotheses
    finite = naive.members(scenario, world, []) if hypotheses.size.finite else None
    trials = []
    for _ in range(60 if scenario.value("k") == 2 else 500):
        points = [world.draw(rng) for _ in range(scenario.settings.n)]
        trials.append(naive.erm(finite or naive.members(scenario, world, points), points))
    for ties in hypotheses.tie_rules:
        result = tui_erm.run(scenario, ties=ties, trials=20_000)
        pairs = [(result.empirical_risk, [t[0] for t in trials]), (result.largest_gap, [t[2] for t in trials])]
        if finite or ties == "worst":
            pairs.append((result.true_risk, [chosen_risk(scenario, ties, t[1]) for t in trials]))
        for estimate, values in pairs:
            assert estimate.value == pytest.approx(fmean(values), abs=4 * stdev(values) / len(values) ** 0.5 + 1e-9)


def test_wide_batches_narrow_batches_and_single_samples_agree(scenario):
    """They take different routes through memory, and a wrong stride would skew one of them."""
    hypotheses, n = scenario.experiment.hypotheses, scenario.settings.n
    for ties in hypotheses.tie_rules:
        wide = np.array(hypotheses.simulate(generator(0), n, 4000, ties)[:3])
        narrow = np.hstack([hypotheses.simulate(generator(1, batch), n, 50, ties)[:3] for batch in range(80)])
        single = np.hstack(
            [hypotheses.fit(scenario.distribution.draw(generator(2, i), n), ties).trial[:3] for i in range(400)]
        )
        for other in (narrow, single):
            margin = 4.5 * wide.std(axis=1) * (1 / 4000 + 1 / other.shape[1]) ** 0.5 + 1e-9
            assert (np.abs(wide.mean(axis=1) - other.mean(axis=1)) <= margin).all()


def test_every_trial_obeys_the_lectures_inequalities(scenario):
    hypotheses = scenario.experiment.hypotheses
    trials = hypotheses.simulate(generator(3), 40, 300, "worst")
    assert (trials.true >= hypotheses.best_risk - 1e-12).all()
    assert (trials.true - hypotheses.best_risk <= 2 * trials.largest_gap + 1e-12).all()
    assert (np.abs(trials.true - trials.empirical) <= trials.largest_gap + 1e-12).all()


def test_larger_nested_classes_never_fit_worse(scenario):
    family, distribution = scenario.family, scenario.distribution
    classes = [family.having(family.control, size).on(distribution) for size in family.nested(distribution)]
    assert scenario.experiment.hypotheses.size.log in [each.size.log for each in classes]
    assert (np.diff([each.best_risk for each in classes]) <= 1e-12).all()


def test_the_largest_gap_of_intervals_survives_being_cut_into_blocks():
    """A long sample passes through many blocks and pieces. With k = 1 the answer is a plain running extreme."""
    scenario = tui_erm.load("intervals", k=1, n=30_000)
    shown, line = ordinary(scenario.experiment), scenario.distribution
    x, signs, n = np.sort(shown.sample.x), np.where(shown.sample.y, 1, -1)[np.argsort(shown.sample.x)], 30_000
    places = np.sort(np.concatenate([x - 1e-13, x + 1e-13, np.linspace(0, 1, 6)]))
    surplus = np.append(0, signs.cumsum())[np.searchsorted(x, places)] / n - line.excess_below(places)
    offset = shown.sample.y.mean() - 0.52
    rise, fall = ((s - np.minimum.accumulate(s)).max() for s in (surplus, -surplus))
    assert shown.trial.largest_gap[0] == pytest.approx(max(rise - offset, fall + offset), abs=1e-9)


def test_random_ties_in_an_infinite_class_go_by_length():
    """A fine grid picks among its tied members by count, which comes to the same."""
    grid, real = (tui_erm.run("realisable", hypotheses=h, n=3, ties="random", trials=10**5) for h in (201, "inf"))
    assert real.true_risk.value == pytest.approx(grid.true_risk.value, abs=0.003)


def test_coins_match_coins_tossed_one_by_one():
    errors = (np.random.default_rng(0).random((20_000, 7, 12)) < 0.5).mean(axis=2)
    result = tui_erm.run("coins", hypotheses=7, n=12, epsilon=0.25, trials=10**5)
    assert result.empirical_risk.value == pytest.approx(errors.min(axis=1).mean(), abs=0.003)
    assert result.largest_gap.value == pytest.approx(np.abs(errors - 0.5).max(axis=1).mean(), abs=0.003)
    assert result.p_uniform_gap.value == pytest.approx((np.abs(errors - 0.5).max(axis=1) > 0.2501).mean(), abs=0.012)


@pytest.mark.parametrize("size", [1, 2, 3, 7, 10, 11, 23])
def test_fewer_stumps_are_a_part_of_all_of_them(small_table, size):
    every, some = (tui_erm.load(small_table, label="sick", hypotheses=h).experiment.hypotheses for h in (None, size))
    risks = {every.name(index): risk for index, risk in enumerate(every.risks)}
    assert len({some.name(index) for index in range(size)}) == size
    assert some.risks.tolist() == pytest.approx([risks[some.name(index)] for index in range(size)])


def test_a_class_of_ones_own_matches_the_built_in_one():
    cuts = tuple(range(140, 201, 5))
    rules = tui_erm.Rules(tuple(lambda x, cut=cut: x >= cut for cut in cuts), cuts)
    own = tui_erm.run(tui_erm.Scenario(tui_erm.load("threshold").distribution, (rules,)), n=390)
    built_in = tui_erm.run("threshold", hypotheses=13)
    assert own.best_in_class_risk == pytest.approx(built_in.best_in_class_risk)
    assert own.true_risk.value == pytest.approx(built_in.true_risk.value, abs=3e-4)


def test_a_rule_that_changes_away_from_its_edges_is_refused():
    with pytest.raises(tui_erm.InputError, match=r"Rule 1 changes between 0\.5 and 1"):
        tui_erm.Scenario(tui_erm.load("realisable").distribution, (tui_erm.Rules((lambda x: x > 0.7,), (0.5,)),))


@pytest.mark.parametrize("size", [1, 2, 7, 600, 10**6])
@pytest.mark.parametrize("name", ["threshold", "realisable"])
def test_counting_the_cuts_below_a_place_by_arithmetic_is_exact(name, size):
    spacing = tui_erm.load(name, hypotheses=size).experiment.hypotheses.spacing
    cuts = spacing.every()
    some = cuts[:: 1 + size // 1000]
    anywhere = np.random.default_rng(0).uniform(spacing.low - 1, spacing.high + 1, 5000)
    places = np.concatenate([some, np.nextafter(some, -np.inf), anywhere, [-np.inf, np.inf]])
    assert np.array_equal(spacing.passed(places), np.searchsorted(cuts, places, side="right"))


@pytest.mark.parametrize("ties", ["first", "worst"])
def test_a_fine_grid_fits_a_sample_as_counting_every_member_does(ties):
    experiment = tui_erm.load("threshold", hypotheses=200_000, n=50).experiment
    grid, sample = experiment.hypotheses, ordinary(experiment).sample
    swept, counted = grid.fit(sample, ties), Listed.fit(grid, sample, ties)
    assert swept.predictor.index == counted.predictor.index
    assert np.ravel(swept.trial[:3]) == pytest.approx(np.ravel(counted.trial[:3]))
