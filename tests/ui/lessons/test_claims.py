"""What a step says can be seen, or will move, is so."""

import math

import numpy as np
import pytest

import tui_erm
from tests.support.lessons import asking, at, to_the_end, with_only
from tests.support.screens import drawn, pressed
from tui_erm.core.live.tradeoff import sizes_shown
from tui_erm.core.live.training import least_true
from tui_erm.core.placed.score import placed_score
from tui_erm.ui.charts.text import bare
from tui_erm.ui.lessons.placeholders import fill, parts_needed


def after(title, keys=""):
    return pressed(at(title), *keys.split())


def ends(title):
    """The furthest states, to the left and to the right, in which the step's text shows."""
    return [to_the_end(at(title), key)[0] for key in ("left", "right")]


def run(state, trials=500):
    return with_only(state, "run", trials=trials).results.run


def shown(state):
    return with_only(state, "shown").results.shown


def number(state, name, trials=200):
    return bare(fill(f"{{{name}}}", with_only(state, *parts_needed(f"{{{name}}}"), trials=trials)))


def chart(state):
    """The screen below the step's text."""
    return "\n".join(drawn(state, trials=20).to_text().splitlines()[6:])


def term(state, claim="uniform"):
    return state.scenario.experiment.guarantees.term(state.scenario.settings.n, claim)


def ladder(title, name):
    steps = with_only(at(title), "proofs").results.proofs[name].steps
    return {step: chance.value for step, chance in steps.items() if chance}


def labellings(state):
    board = state.scenario.board
    return len(board.possible), board.labels in board.possible


# Overfitting


def test_widening_the_disc_lowers_its_true_risk():
    states = at("Two kinds of risk"), after("Two kinds of risk", "right")
    narrow, wide = (placed_score(state.scenario.experiment, shown(state)) for state in states)
    assert narrow.errors > 0
    assert wide.true < narrow.true


def test_more_data_changes_neither_of_the_memorizers_risks():
    for state in (at("Does more data help?"), *ends("Does more data help?")):
        assert (shown(state).empirical, shown(state).true) == (0, 0.5)


def test_the_true_risk_is_drawn_only_with_the_answer():
    assert "true risk" not in chart(asking("Does more data help?"))
    assert "true risk" in chart(at("Does more data help?"))


def test_the_arrows_lead_to_the_memorizer_and_back():
    kinds = [number(after("The cure: allow fewer rules", keys), "class") for keys in ("left", "left right")]
    assert kinds == ["memorizer", "discs"]


def test_the_targets_neighbours_look_perfect():
    results = with_only(at("A class that holds the target"), "shown", "profile").results
    assert np.count_nonzero(results.profile.empirical == 0) > 10
    assert results.shown.true > 0


def test_failure_falls_under_delta_where_the_band_sinks_to_the_line():
    curve = with_only(at("Probably correct"), "curve", trials=2000).results.curve
    for keys, fails_often in (("", True), ("right", True), ("right right right", False)):
        state = after("Probably correct", keys)
        assert (run(state, 2000).p_failure.value > 0.05) == fails_often
        assert (np.interp(state.scenario.settings.n, curve.n, curve.high) > 0.1 + 1e-9) == fails_often


@pytest.mark.parametrize("keys", ["", "f"])
def test_bad_rules_that_look_perfect_are_marked(keys):
    state = after("Bad rules, misleading samples", keys)
    assert shown(state).true > 0.1
    assert "bad, yet perfect" in chart(state)


def test_calling_each_rule_barely_bad_loses_most():
    values = ladder("The proof: forget the details", "realisable")
    factors = np.diff(np.log(list(values.values())))
    assert list(values)[1 + factors.argmax()] == "bad_power"


def test_the_chart_marks_the_n_that_is_enough_only_with_the_answer():
    title = "How many points are enough?"
    assert number(at(title), "enough.realisable") == "26"
    assert number(at(title), "asked.realisable") == str(math.ceil(math.log(101 / 0.05) / 0.1))
    marks = [[mark in chart(state) for mark in ("ERM fails", "▲", "△")] for state in (asking(title), at(title))]
    assert marks == [[True, True, False], [True, True, True]]


def test_the_proofs_later_steps_wait_until_they_are_explained():
    title = "The proof: forget the details"
    assert ["1 − ε ≤ e^−ε" in chart(after(title, keys)) for keys in ("", "down")] == [False, True]
    assert "Bound" not in chart(after(title, "down"))


@pytest.mark.parametrize(
    ("title", "name", "expected"),
    [
        ("The cure: allow fewer rules", "hypotheses", "101"),
        ("A bound for the network", "hypotheses", f"2^{65 * 32}"),
        ("Enough points to learn", "asked.agnostic", "1,560"),
        ("Enough points to learn", "n", "1,560"),
        ("PAC learning", "asked.agnostic", "1,847"),
        ("PAC learning", "n", "1,847"),
        ("Choosing a size honestly: SRM", "k", "10"),
    ],
)
def test_a_number_that_is_written_out_is_the_live_one(title, name, expected):
    assert number(at(title), name) == expected


def test_a_simulated_chance_says_about_and_an_exact_one_does_not():
    state = at("ERM's rule is not fixed")
    about, share = number(state, "p_perfect", 5000).split()
    assert (about, float(share[:-1])) == ("about", pytest.approx(100 * (1 - (1 - 2**-10) ** 1000), abs=2))
    assert number(state, "p_fixed_gap") == "0.2%"


def test_more_discs_raise_the_bound_on_the_chart_but_hardly_the_true_risk():
    few, many = (
        at("The bound grows slowly with the class"),
        after("The bound grows slowly with the class", "right right right right"),
    )
    assert term(few, "realisable") + 0.03 < term(many, "realisable") < 2 * term(few, "realisable")
    assert float(run(many).true_risk) == pytest.approx(float(run(few).true_risk), abs=0.01)
    assert "bound" in chart(many)
    most = ends("The bound grows slowly with the class")[1]
    assert float(run(most).true_risk) == pytest.approx(float(run(few).true_risk), abs=0.01)


# Uniform convergence


def test_more_points_shrink_only_the_estimation_error():
    few, many = run(at("Three sources of error")), run(after("Three sources of error", "right right"))
    assert (few.bayes_risk, few.approximation_error) == (many.bayes_risk, many.approximation_error)
    assert float(many.estimation_error) < 0.8 * float(few.estimation_error)


def test_each_source_of_error_is_thick_enough_to_be_named():
    rows = [row[32:] for row in chart(at("Three sources of error")).splitlines()]
    assert all(any(name in row for row in rows) for name in ("Bayes risk", "approximation", "estimation"))


def test_fewer_rules_melt_the_estimation_error_away():
    runs = [run(after("All of it is estimation error", "left " * presses), 100) for presses in (0, 2, 4, 6)]
    errors = [float(each.estimation_error) for each in runs]
    assert errors == sorted(errors, reverse=True)
    assert errors[-1] < 0.03
    assert {each.approximation_error for each in runs} == {0}


def test_the_best_size_grows_with_n():
    assert [number(after("The trade-off", keys), "best_size") for keys in ("", "right " * 4)] == ["2^16", "2^32"]


def test_the_best_size_lies_between_the_ends_wherever_the_text_says_so():
    for state in ends("The trade-off"):
        best = with_only(state, "tradeoff", trials=50).results.tradeoff.best
        assert 0 < best < len(sizes_shown(state.scenario.experiment)) - 1


def test_a_fixed_rules_gaps_narrow_with_n():
    title = "One rule: the law of large numbers"
    few, many = (with_only(after(title, keys), "spreads").results.spreads.fixed for keys in ("", "right right right"))
    assert np.median(many.gaps) < 0.8 * np.median(few.gaps)


def test_the_union_bound_is_tight_for_coins():
    values = ladder("Where the union bound is tight", "uniform")
    assert values["union"] / values["gap"] < 1.05


def test_n_matters_far_more_than_the_number_of_rules():
    start, more_points, fewer_rules = (
        term(after("Three ways to a low bound", keys)) for keys in ("", "right", "h left")
    )
    assert 0 < start - fewer_rules < (start - more_points) / 2


# VC dimension


@pytest.mark.parametrize(
    ("title", "keys", "expected"),
    [
        ("Count labellings instead", "y", (4, True)),
        ("Count labellings instead", "u", (4, False)),
        ("Shattering", "", (4, True)),
        ("Shattering", "a u", (7, False)),
        ("VC dimension", "", (14, True)),
        ("VC dimension", "u", (14, False)),
        ("One good placing is enough", "", (6, False)),
        ("One good placing is enough", "up", (8, True)),
        ("Rectangles", "", (16, True)),
        ("The memorizer shatters everything", "", (64, True)),
    ],
)
def test_the_board_gives_the_labellings_that_a_step_promises(title, keys, expected):
    state = after(title, keys)
    assert labellings(state) == expected
    assert ("Yes" if expected[1] else "No.") in chart(state)


def test_one_more_interval_parts_the_lines_later():
    assert [number(after("The growth function", keys), "vc_dimension") for keys in ("", "k")] == ["2", "4"]


def test_spare_intervals_fit_the_noise_and_the_question_does_not_mark_the_best():
    state = at("How many intervals?")
    tradeoff = with_only(state, "tradeoff").results.tradeoff
    empirical = [float(each.empirical_risk) for each in tradeoff.results.values()]
    true = [float(each.true_risk) for each in tradeoff.results.values()]
    assert empirical == sorted(empirical, reverse=True)
    assert true[-1] > min(true) + 0.035  # a row of the chart
    assert sizes_shown(state.scenario.experiment)[tradeoff.best] == 3
    assert "= 3" not in chart(asking("How many intervals?"))


def test_srm_catches_up():
    title = "Structural risk minimisation"
    assert [number(after(title, keys), "srm_size", 30) for keys in ("", "right " * 4)] == ["1", "3"]


def test_on_few_points_a_holdout_picks_more_intervals_than_srm():
    fewest = ends("Structural risk minimisation")[0]
    assert int(number(fewest, "holdout_size", 50)) > int(number(fewest, "srm_size", 50))


# Sharper bounds


def test_the_bound_comes_down_from_65_to_25_percent():
    titles = [
        "A bound that says little",
        "Let coins measure the class",
        "Work the chances out exactly",
        "The binomial bound",
    ]
    means = [run(at(title), 2000).bounds.true_risk for title in titles]
    assert means == pytest.approx([0.654, 0.457, 0.285, 0.246], abs=0.005)


def test_the_memorizer_fits_every_coin():
    state = at("Coins for the memorizer")
    assert (number(state, "coin_risk"), number(state, "complexity")) == ("0%", "100%")


def test_a_test_says_what_a_count_of_bits_cannot_and_more_points_say_more():
    states = (
        at("Counting weights says nothing"),
        at("What a test set says"),
        after("What a test set says", "right right"),
    )
    counted, tested, tested_more = (run(state, 30).bounds.true_risk for state in states)
    assert counted > 1 > 0.6 > tested > tested_more


def test_the_least_bound_breaks_more_often_than_delta_though_none_does():
    standings = with_only(at("The least of several bounds"), "bounds", trials=20_000).results.bounds
    assert max(each.broken for each in standings.each.values()) / 20_000 < 0.05 < 0.07 < standings.least_broken


# Assumptions


@pytest.mark.parametrize(
    ("title", "cure"),
    [
        ("Assumption 1: the points are independent", "left " * 7),
        ("Can more data repair a shift?", None),
        ("Count everything that you could have picked", "right right right"),
    ],
)
def test_a_broken_assumption_breaks_the_bound_until_it_is_mended(title, cure):
    assert run(at(title), 100).bound_broken > 70
    if cure:
        assert run(after(title, cure), 100).bound_broken <= 5


def test_more_data_leaves_the_shifted_risk_where_it_was():
    few, many = (
        run(at(title)) for title in ("Assumption 2: the world stays the same", "Can more data repair a shift?")
    )
    assert float(many.true_risk) == pytest.approx(float(few.true_risk), abs=0.01)


def test_the_holdout_comes_close_to_the_best_size_and_srm_does_not():
    results = with_only(at("Choosing a size honestly: a holdout"), "choices", "tradeoff", trials=50).results
    best = float(results.tradeoff.results[results.tradeoff.best].true_risk)
    holdout, srm = (float(results.choices.results[way].true_risk) for way in ("holdout", "srm"))
    assert holdout < best + 0.02 < srm - 0.1


def test_no_threshold_breaks_its_bound_on_the_last_sample():
    state = at("Any rule, chosen in any way")
    sample = shown(state)
    for threshold in range(140, 201):
        own = placed_score(state.scenario.changed({"rule": f"threshold:{threshold}"}).experiment, sample)
        assert own.true <= own.bound


# Real learners


def test_a_higher_degree_lowers_both_risks():
    line, cubic = shown(at("A richer class")), shown(after("A richer class", "right right"))
    assert cubic.empirical < 0.6 * line.empirical
    assert cubic.true < 0.6 * line.true


def test_too_high_a_degree_overfits():
    sample = shown(at("Too rich"))
    assert sample.true > 20 * sample.empirical
    assert at("Too rich").playing.step.answer == "c, over ten times as high"


def test_a_higher_degree_trades_bias_for_variance():
    low, high = run(at("Bias and variance")), run(after("Bias and variance", "right " * 5))
    assert number(after("Bias and variance", "right " * 5), "degree") == "6"
    assert high.squared_bias < low.squared_bias
    assert high.variance > low.variance


@pytest.mark.parametrize("title", ["A neural network", "Boosting"])
def test_the_true_risk_rises_while_the_empirical_risk_falls(title):
    moments = with_only(at(title), "training").results.training.moments
    best, last = least_true(moments), moments[-1]
    assert last.true > best.true + 0.02
    assert last.empirical < best.empirical


def test_the_networks_bound_says_nothing_and_a_holdouts_says_much():
    assert shown(at("A bound for the network")).bound > 1
    held = shown(at("What people do instead"))
    assert held.true < held.bound < 0.3


def test_a_little_penalty_helps_and_too_much_harms():
    none, little, much = (shown(after("A penalty against overfitting", "right " * keys)) for keys in (0, 5, 9))
    assert little.true < min(none.true, much.true) / 2
    assert none.empirical < little.empirical < much.empirical


def test_on_coins_the_winners_score_is_far_below_its_true_risk():
    result = run(at("Tuning flatters"))
    assert result.true_risk.value == 0.5 > result.cv_risk.high + 0.05


def test_the_straight_line_wins_on_few_points_and_loses_on_many():
    scenario = at("Which learner is better?").scenario
    few = tui_erm.compare(scenario, n=10, trials=400).classes
    assert few[0].difference.value == 0 and all(each.worse_than_best for each in few[1:3])
    line, *rich = tui_erm.compare(scenario, classes="logistic,network,boosting", n=1000, trials=3).classes
    assert all(each.true_risk.value < line.true_risk.value - 0.05 for each in rich)
