"""Values worked out apart from this package: by formula, by enumeration in exact fractions, or by long simulation."""

import pytest
from pytest import approx

import tui_erm
from tests.support.steps import last
from tui_erm.core.studies.ladders import climb
from tui_erm.core.studies.needed import needed
from tui_erm.core.studies.selection import best_place


def ladder(name, scenario, **settings):
    opened = tui_erm.load(scenario, **settings)
    steps = last(climb(name, opened.experiment, 10_000, 1e10))
    return {step: value.value for step, value in steps.items() if value}


def points(claim, scenario, **settings):
    opened = tui_erm.load(scenario, **settings)
    return last(needed(claim, opened.experiment))


def near(estimate, value):
    """Within two 95% margins."""
    return abs(estimate.value - value) <= estimate.high - estimate.low + 1e-9


@pytest.mark.parametrize(("size", "n"), [(1, 184.44), (60, 389.16), (61, 389.99)])
def test_hoeffding_sample_sizes(size, n):
    assert tui_erm.bound("hoeffding", epsilon=0.1, delta=0.05, hypotheses=size).n_unrounded == approx(n, abs=0.005)


def test_realisable_and_vc_sample_sizes():
    assert tui_erm.bound("realisable", epsilon=0.1, delta=0.05, hypotheses="3^10").n == 140
    assert tui_erm.bound("vc", epsilon=0.05, delta=0.05, vc_dimension=10, growth="power").n == 452_957


@pytest.mark.parametrize("n", [1, 50, 10**9])
def test_the_memorizer_overfits_at_every_n(n):
    circle, noisy = tui_erm.run("circle", n=n), tui_erm.run("memorizer", n=n)
    assert (circle.empirical_risk.value, circle.true_risk.value) == (0, 0.5)
    assert (noisy.empirical_risk.value, noisy.true_risk.value, noisy.true_risk.method) == (0, 0.8, "exact")
    assert (noisy.bayes_risk, noisy.approximation_error, noisy.estimation_error.value) == (0.2, 0, 0.6)


def test_the_memorizers_risk_follows_from_the_distribution():
    assert tui_erm.run("memorizer", noise=0.35).true_risk.value == approx(0.65)
    assert [tui_erm.run("circle", ties=ties).true_risk.value for ties in ("random", "worst")] == [0.5, 1]


def test_a_finite_memorizer_on_the_circle():
    assert near(tui_erm.run("circle", hypotheses="2^20", trials=10**5).true_risk, 0.038472)


def test_the_realisable_ladder_on_discs():
    expected = [2.947816e-3, 5.891607e-3, 1.351093e-2, 0.412302, 0.539036, 0.680533]
    assert list(ladder("realisable", "circle", class_="discs").values()) == approx(expected, rel=2e-6)
    deep = list(ladder("realisable", "circle", class_="discs", n=1000).values())
    assert deep[:3] == approx([2.454746e-51, 4.909493e-51, 4.909554e-51], rel=1e-6, abs=0)
    assert tui_erm.proof("circle", class_="discs", trials=10).bad_hypotheses == 80


@pytest.mark.parametrize(("ties", "actual"), [("first", 26), ("worst", 32)])
def test_the_points_that_discs_need(ties, actual):
    found = points("realisable", "circle", class_="discs", ties=ties)
    assert (found.bound, found.actual, found.exact) == (77, actual, True)


@pytest.mark.parametrize(("size", "risk", "cut"), [(61, 0.185255, 172), (13, 0.190293, 170)])
def test_the_best_thresholds(size, risk, cut):
    scenario = tui_erm.load("threshold", hypotheses=size)
    assert scenario.distribution.bayes_risk == approx(0.184802, abs=5e-7)
    assert (scenario.experiment.hypotheses.best_risk, scenario.experiment.hypotheses.best.cut) == approx(
        (risk, cut), abs=5e-7
    )


def test_threshold_means():
    result = tui_erm.run("threshold", trials=200_000)
    means = [result.empirical_risk.value, result.true_risk.value, result.largest_gap.value]
    assert means == approx([0.1782, 0.18915, 0.0418], abs=1.5e-4)


@pytest.mark.parametrize(
    ("n", "gap", "union"),
    [(100, 0.231, 2.20694), (390, 5.07e-4, 3.00069e-3), (1000, 1.91e-9, 7.90079e-9), (5000, 1.56e-44, 3.37241e-44)],
)
def test_the_uniform_ladder_on_thresholds(n, gap, union):
    steps = ladder("uniform", "threshold", n=n)
    assert steps["gap"] == approx(gap, rel=0.05, abs=0)
    assert steps["union"] == approx(union, rel=5e-6, abs=0)


@pytest.mark.parametrize("seed", range(3))
def test_the_points_that_thresholds_need(seed):
    gap, failure = (points(claim, "threshold", seed=seed) for claim in ("uniform", "agnostic"))
    assert (gap.bound, failure.bound) == (390, 1560)
    # The chance at N = 172 is 0.0499 ± 0.0003 by two million trials, so no short simulation can tell it from δ.
    assert (gap.actual, gap.exact) in ((172, False), (173, False))
    assert 29 <= failure.actual <= 32


@pytest.mark.parametrize(("n", "cells"), [(20, 8), (100, 16), (390, 32), (5000, 512)])
def test_the_best_memorizer_grows_with_n(n, cells):
    results = tui_erm.sweep("tradeoff", "hypotheses", [f"2^{2**power}" for power in range(12)], n=n, trials=3000)
    assert 2 ** best_place(results) == cells


@pytest.mark.parametrize(
    ("ties", "true", "failure"),
    [("first", 0.329352, 0.275144), ("random", 0.3190015, 0.219803), ("worst", 0.38045, 0.4174)],
)
def test_an_enumerated_case_with_gaps_that_equal_epsilon(ties, true, failure):
    result = tui_erm.run("realisable", noise=0.2, hypotheses=5, n=4, epsilon=0.2, ties=ties, trials=10**6)
    assert near(result.empirical_risk, 0.12335)
    assert near(result.p_uniform_gap, 0.7984)
    assert near(result.true_risk, true)
    assert near(result.p_failure, failure)


def test_a_thousand_coins():
    result = tui_erm.run("coins", trials=10**6)
    assert near(result.p_perfect_fit, 0.623576)
    assert near(result.empirical_risk, 0.037644)


def test_three_intervals_reach_the_bayes_risk():
    results = tui_erm.sweep("intervals", "k", [2, 3, 4], trials=1)
    assert [(r.bayes_risk, r.approximation_error == 0) for r in results] == [(0.16, False), (0.16, True), (0.16, True)]


def test_the_points_that_intervals_need_are_found():
    assert 700 < points("uniform", "intervals").actual < 900


def test_srm_underfits_until_n_is_large():
    def picks(n):
        results = tui_erm.sweep("intervals", "k", range(1, 7), n=n, trials=200)
        return [[r.settings["k"] for r in results if getattr(r.srm, mark)] for mark in ("picked", "truly_best")]

    assert (picks(400), picks(5000)) == ([[1], [3]], [[3], [3]])


def test_the_case_where_union_sampling_would_run_low():
    assert ladder("realisable", "circle", hypotheses="2^1000", n=2500)["misleading"] == approx(8.7e-3, rel=0.01)


def test_half_planes_on_a_square_and_on_a_line():
    board = tui_erm.load("threshold").board
    square = board.from_flag("half-planes:1:0:0,0,1:4,0,1:4,4,1:0,4,1")
    assert (len(square.possible), len(board.from_flag("half-planes:1:0:0,0,1:1,2,1:2,4,1").possible)) == (14, 6)


def test_a_lone_threshold_sits_midway_and_a_tie_moves_the_lower_member():
    assert tui_erm.load("threshold", hypotheses=1).experiment.hypotheses.best.cut == 170
    scenario = tui_erm.load("realisable", hypotheses=4)
    assert scenario.experiment.hypotheses.cells.edges.tolist() == approx([0, 0.5, 2 / 3, 1])
