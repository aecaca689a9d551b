"""What people see of a table's two ways of being sampled: by default, and as the population."""

import json

import numpy as np
import pandas as pd
import pytest
from msgspec.structs import replace

import tui_erm
from tests.support.screens import drawn, opened, pressed
from tui_erm.core.live.learning_curve import LearningCurve
from tui_erm.core.live.levelling import levelling
from tui_erm.files.scenarios import to_toml
from tui_erm.ui import lessons
from tui_erm.ui.lessons.touring import begin
from tui_erm.ui.screen import share
from tui_erm.ui.state.state import Pace

TUMOURS = """format = 1
[distribution]
kind = "table"
path = "built-in:tumours.csv"
label = "diagnosis"
[[class]]
kind = "stumps"
hypotheses = 20
"""


def coins(rows, positives=0.5, copies=1):
    rng = np.random.default_rng(0)
    table = pd.DataFrame({"a": rng.random(rows), "b": rng.random(rows), "y": np.arange(rows) < positives * rows})
    return pd.concat([table] * copies)


def words(text):
    return " ".join(text.split())


@pytest.mark.parametrize(("rows", "n", "largest"), [(3, 1, 2), (41, 20, 36), (1000, 100, 900)])
def test_n_starts_at_half_the_rows_or_100_and_ends_at_nine_tenths(rows, n, largest):
    scenario = tui_erm.load(coins(rows), label="y")
    assert (scenario.settings.n, scenario.experiment.largest_n) == (n, largest)
    with pytest.raises(tui_erm.InputError, match=f"at most {largest},.*`population`"):
        tui_erm.load(scenario, n=largest + 1, repeats=10)


def test_json_claims_nothing_that_needs_a_known_distribution(cli):
    result, exact = (
        json.loads(cli(f"run tumours --trials 20 --format json {flag}")[1]) for flag in ("", "--population")
    )
    absent = ("bayes_risk", "approximation_error", "estimation_error", "excess_risk", "p_failure")
    assert [result[key] for key in absent] == [None] * 5
    assert None not in [exact[key] for key in absent]
    assert result["unseen_risk"] == result["true_risk"]
    for key in ("best_in_class", "best_in_class_risk", "realisable"):
        assert result[key] == exact[key]
    status, _, error = cli("run tumours -n 513")
    assert (status, "at most 512" in error, "--population" in error) == (2, True, True)


@pytest.mark.parametrize(
    ("more", "on", "says"),
    [
        ("[settings]\nn = 512", False, ""),
        ("[settings]\nn = 513", True, "N = 513 needs it"),
        ('[screen]\nview = "proof"', True, "the proof needs it"),
        ('[settings]\npopulation = false\n[screen]\nview = "proof"', False, "Press w"),
    ],
)
def test_a_file_that_is_silent_gets_population_where_it_needs_it_and_says_so(tmp_path, more, on, says):
    (path := tmp_path / "old.toml").write_text(TUMOURS + more)
    scenario = tui_erm.load(path)
    assert scenario.value("population") == on
    assert says in words(tui_erm.snapshot(path, trials=5).text)
    assert f"population = {str(on).lower()}" in to_toml(scenario, tmp_path)


@pytest.mark.parametrize(
    ("step", "on"),
    [
        ('text = "It errs on {true_risk}."', False),
        ('text = "No rule beats {bayes_risk}."', True),
        ('text = "Many points."\nsettings = { n = 5000 }', True),
        ('text = "The ladder."\nview = "proof"', True),
    ],
)
def test_so_does_a_lessons_step(tmp_path, step, on):
    (path := tmp_path / "old.toml").write_text(f'format = 1\ntitle = "Old"\n[[step]]\nscenario = "tumours"\n{step}')
    state = begin(opened("threshold"), lessons.load(str(path)))
    assert (state.scenario.value("population"), "Population is on" in state.message) == (on, on)


def test_a_proof_turns_population_on_unless_told_not_to(cli):
    line = "proof tumours --hypotheses 20 -n 1000 --trials 20"
    assert "Population is on, as the proof needs it" in cli(line)[1]
    assert json.loads(cli(f"{line} --format json")[1])["population"] is True
    assert "turn on --population" in cli("proof tumours --no-population")[2]


def test_the_proof_view_offers_population_with_one_key_and_its_command_reopens_it():
    blocked = pressed(opened("tumours", hypotheses=20), "3")
    assert "Press w" in drawn(blocked, trials=5).to_text()
    assert "--no-population" in share.command_words(share.settled(replace(blocked, pace=Pace(5))))
    assert "does not apply" not in drawn(pressed(blocked, "w"), trials=5).to_text()


def test_turning_population_off_brings_n_within_the_table():
    state = pressed(replace(opened("tumours", population=True, n=5000), focus="population"), "right")
    assert (state.scenario.value("population"), state.scenario.settings.n) == (False, 512)
    assert "N is now 512" in state.message


@pytest.mark.parametrize(
    ("table", "settings", "said", "unsaid"),
    [
        (coins(200, copies=3), {"n": 300}, "67% of rows are copies", ""),
        (coins(600).round({"a": 0, "b": 0}), {}, "always saying", "copies"),
        (coins(200, copies=3), {"distinct": True}, "always saying", "copies"),
        (coins(1000, positives=0.023), {}, "no better than always saying −1, which errs on 2.3%", "rests on"),
        (coins(1000, positives=0.977), {"noise": 0.1}, "always saying +1, which errs on 11.8%", ""),
        (coins(100), {"n": 90}, "rests on only 10 rows", ""),
    ],
    ids=["copies", "equal by chance", "distinct", "rare positives", "noise", "few rows"],
)
def test_a_risk_that_would_mislead_comes_with_a_warning(table, settings, said, unsaid):
    warnings = " ".join(tui_erm.run(table, label="y", trials=200, **settings).warnings)
    assert said in warnings
    assert not unsaid or unsaid not in warnings
    assert said in words(tui_erm.snapshot(table, label="y", trials=200, **settings).text)


def test_a_good_learner_on_plenty_of_rows_gets_no_warning():
    assert tui_erm.run("tumours", trials=50).warnings == ()


@pytest.mark.parametrize(
    ("true", "error", "trend"),
    [((0.2, 0.15), 0.002, "falling"), ((0.2, 0.199), 0.0005, "level"), ((0.2, 0.19), 0.01, "unclear")],
)
def test_the_end_of_a_learning_curve_is_judged_against_its_noise(true, error, trend):
    two = np.ones(2)
    curve = LearningCurve(
        n=np.array([256, 512]), trials=50 * two, empirical=two, bound=two, true=np.array(true), error=error * two
    )
    assert levelling(curve, tui_erm.load("tumours").experiment).trend == trend


def test_the_learning_curve_ends_at_the_largest_n():
    scene = share.settled(replace(opened("tumours", hypotheses=20), pace=Pace(20)))
    assert scene.results.curve.n[-2:].tolist() == [256, 512]


def test_under_population_the_rows_not_drawn_are_left_out_where_too_few_remain():
    state = opened("tumours", class_="logistic", population=True, n=3000)
    results = share.settled(replace(state, pace=Pace(5))).results
    assert (results.run.unseen_risk, results.shown.unseen) == (None, None)
    assert results.curve.n[~np.isnan(results.curve.unseen)].max() == 1000


@pytest.mark.parametrize("population", [False, True])
def test_classes_set_side_by_side_are_said_to_be_scored_on_drawn_rows_just_under_population(population):
    ranking = tui_erm.compare("tumours", classes=["stumps", "neighbours"], trials=5, population=population)
    scenario = tui_erm.load("tumours", population=population, hypotheses=20)
    racing = replace(opened(replace(scenario, families=scenario.families[:1] * 2)), focus="class")
    for said in (ranking.warnings, ranking.verdict, [drawn(racing, trials=5).to_text()]):
        assert ("favours memorising" in " ".join(said)) == population


def test_a_comparison_names_the_columns_that_it_takes_as_models(cli, tmp_path):
    path = tmp_path / "churn.csv"
    path.write_text("age,autopay,y\n" + "".join(f"{row / 2},{row % 3 % 2},{row % 2}\n" for row in range(20)))
    assert "takes as models: 'autopay'" in cli("compare --label y --classes predictions --trials 5", path)[1]
