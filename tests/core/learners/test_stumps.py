"""Stumps on numbers, gaps and categories, and the shortcut for long tables, against point-by-point ERM."""

import math
import random

import numpy as np
import pytest
from msgspec.structs import replace

import tui_erm
from tests.support import naive
from tui_erm.core.distributions.base import Noise
from tui_erm.core.learners.exact import stumps
from tui_erm.core.learners.exact.listed import Listed
from tui_erm.core.numerics.maxima import RangeMaxima
from tui_erm.core.numerics.sampling import generator
from tui_erm.core.studies.stream import plain_trials


def table(rows, kinds=("fine", "gaps", "coarse", "colour", "code")):
    rng = np.random.default_rng(rows)
    x = rng.normal(size=(3, rows))
    columns = {
        "fine": x[0],
        "gaps": np.where(rng.random(rows) < 0.2, np.nan, x[1].round(1)),
        "coarse": (x[2] > 0) * 2.5,
        "colour": rng.choice(["red", "green", "blue", ""], rows),
        "code": np.char.add("c", rng.integers(rows // 4, size=rows).astype(str)),
    }
    return {kind: columns[kind] for kind in kinds} | {"y": x[0] + x[1] + rng.normal(size=rows) > 0}


def columns(trials):
    return np.array([trials.empirical, trials.true, trials.largest_gap])


def by_bundles(hypotheses, rows, labels, ties):
    return hypotheses.bundles(rows, labels).judge(hypotheses.risk_maxima, rows.shape[1], ties, generator(1))


@pytest.mark.parametrize("kinds", [("fine", "gaps", "coarse", "colour", "code"), ("fine",), ("code",)])
@pytest.mark.parametrize(("n", "noise"), [(1, 0), (4, 0.2), (25, 0)])
def test_both_ways_of_scoring_give_the_naive_trial(kinds, n, noise):
    scenario = tui_erm.load(table(200, kinds), label="y", noise=noise)
    hypotheses, world, rng = scenario.experiment.hypotheses, naive.world_of(scenario), random.Random(n)
    members = naive.members(scenario, world, [])
    assert hypotheses.risks.tolist() == pytest.approx([risk for _, risk in members])

    samples = np.array([[world.draw(rng) for _ in range(n)] for _ in range(12)])
    rows, labels = samples[..., 0], samples[..., 1] > 0
    first, worst = (by_bundles(hypotheses, rows, labels, ties) for ties in ("first", "worst"))
    for trial, points in enumerate(samples.tolist()):
        least, tied, gap = naive.erm(members, points)
        errors = [sum(predict(x) != y for x, y in points) for predict, _ in members]
        assert (first.empirical[trial], first.largest_gap[trial]) == pytest.approx((least, gap))
        assert (first.true[trial], worst.true[trial]) == pytest.approx((tied[0], max(tied)))

        counts = np.zeros((*scenario.distribution.p.shape, 1), int)
        np.add.at(counts, (labels[trial] * 1, scenario.distribution.cells[1][rows[trial]], 0), 1)
        assert hypotheses.errors(counts)[:, 0].tolist() == errors


@pytest.mark.parametrize("ties", ["first", "worst", "random"])
@pytest.mark.parametrize(
    ("n", "noise", "size"), [(1, 0.2, None), (6, Noise(0.1, 0.3), None), (40, Noise(0.8, 0.4), 20)]
)
def test_with_noise_the_bundles_give_the_risks_on_the_other_rows(n, noise, size, ties):
    scenario = tui_erm.load(table(60), label="y", hypotheses=size)
    law = replace(scenario.distribution, noise=noise)
    hypotheses, rng = scenario.experiment.family.on(law), generator(n)
    calls = np.array([hypotheses.predict(index, np.arange(60)) for index in range(hypotheses.members)])
    chance = np.where(law.data.labels, 1 - law.flips[1], law.flips[0])
    losses = np.where(calls, 1 - chance, chance)

    rows = law.draw_batch(rng, n, 12)
    labels = law.draw_labels(rng, rows)
    found = hypotheses.judge_noisy_rows(rows, labels, ties, rng)
    for trial, (drawn, y) in enumerate(zip(rows, labels, strict=True)):
        empirical, true = (calls[:, drawn] != y).mean(axis=1), np.delete(losses, drawn, axis=1).mean(axis=1)
        tied = np.flatnonzero(empirical == empirical.min())
        allowed = {"first": tied[:1], "worst": tied[np.isclose(true[tied], true[tied].max())], "random": tied}[ties]
        risks = [pytest.approx((true[member], losses[member].mean())) for member in allowed]
        assert (found.true[trial], found.covered[trial]) in risks
        assert found.empirical[trial] == empirical.min()
        assert found.largest_gap[trial] == pytest.approx(np.abs(true - empirical).max())


def test_a_long_table_with_noise_takes_the_shortcut_and_agrees_with_plain_trials():
    experiment = tui_erm.load(table(4000), label="y", noise=0.3, n=10).experiment
    quick = experiment.hypotheses.simulate(generator(0), 10, 3000, "first")
    assert "risk_maxima" in vars(experiment.hypotheses)
    plain = plain_trials(experiment, generator(1), 300)
    for ours, theirs in ((quick.empirical, plain.empirical), (quick.true, plain.true)):
        assert ours.mean() == pytest.approx(theirs.mean(), abs=4.5 * ours.std() / math.sqrt(270))


@pytest.mark.parametrize("size", [None, 9, 60])
@pytest.mark.parametrize("n", [2, 300])
def test_a_stumps_errors_are_those_of_its_predictions_for_few_points_or_many(size, n):
    hypotheses = tui_erm.load(table(400), label="y", hypotheses=size).experiment.hypotheses
    sample = hypotheses.table.draw(generator(n), n)
    errors = [np.sum(hypotheses.predict(index, sample.x) != sample.y) for index in range(hypotheses.members)]
    assert hypotheses.errors(hypotheses.count(sample))[:, 0].tolist() == errors


def test_random_ties_give_each_tied_member_the_same_chance():
    scenario = tui_erm.load(table(40), label="y")
    points = [(3, 1), (8, -1), (20, 1)]
    _, tied, _ = naive.erm(naive.members(scenario, naive.world_of(scenario), []), points)
    rows, signs = np.tile(np.array(points).T[:, None], (1, 20_000, 1))
    risks, counts = np.unique(
        by_bundles(scenario.experiment.hypotheses, rows, signs > 0, "random").true.round(9), return_counts=True
    )
    expected, members = np.unique(np.round(tied, 9), return_counts=True)
    assert risks.tolist() == expected.tolist()
    assert counts / 20_000 == pytest.approx(members / len(tied), abs=0.015)


@pytest.mark.parametrize("size", [None, 2, 60, 5001, 5002])
def test_a_long_table_takes_the_shortcut_and_agrees_with_the_listing(size):
    hypotheses = tui_erm.load(table(4000), label="y", hypotheses=size, noise=0.1, population=True).experiment.hypotheses
    quick = columns(hypotheses.simulate(generator(0), 10, 3000, "worst"))
    assert ("risk_maxima" in vars(hypotheses)) == (size != 5001)
    listed = np.hstack(
        [columns(Listed.simulate(hypotheses, generator(1, batch), 10, 100, "worst")) for batch in range(6)]
    )
    margin = 4.5 * quick.std(axis=1) * math.sqrt(1 / 3000 + 1 / 600) + 1e-9
    assert (np.abs(quick.mean(axis=1) - listed.mean(axis=1)) <= margin).all()


@pytest.mark.parametrize("size", [1, 2, 9, 30, 75])
def test_fewer_stumps_keep_their_names_and_risks(size):
    every, some = (tui_erm.load(table(60), label="y", hypotheses=h).experiment.hypotheses for h in (None, size))
    risks = {every.name(index): risk for index, risk in enumerate(every.risks)}
    assert some.risks.tolist() == pytest.approx([risks[some.name(index)] for index in range(size)])


def test_of_two_names_for_the_best_stump_the_plain_one_is_given():
    rng = np.random.default_rng(0)
    for rows in range(2000, 30_000, 2500):
        sex = rng.choice(["female", "male"], rows)
        frame = {"sex": sex, "age": rng.random(rows), "y": (sex == "female") ^ (rng.random(rows) < 0.2)}
        assert tui_erm.run(frame, label="y", trials=1).settings["best_in_class"] == "sex = female"


def test_the_cuts_past_the_limit_are_counted(monkeypatch):
    monkeypatch.setattr(stumps, "LARGEST_GRID", 100)
    scenario = tui_erm.load(table(80, ["fine"]), label="y")
    assert scenario.notes[-1] == "Dropped the 30 finest cuts, past the limit of 100 stumps"
    assert tui_erm.run(scenario, trials=1).settings["dropped_cuts"] == 30


@pytest.mark.parametrize("length", [1, 16, 17, 150])
def test_range_maxima_are_those_of_every_slice(length):
    values = np.random.default_rng(length).random(length)
    starts, stops = np.triu_indices(length + 1, 1)
    maxima, expected = RangeMaxima(values, length), [values[a:b].max() for a, b in zip(starts, stops, strict=True)]
    assert maxima.exactly(starts, stops).tolist() == expected
    assert (maxima.at_most(starts, stops) >= expected).all()
