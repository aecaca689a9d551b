"""A rule placed by hand, against counting and against a large sample."""

import math

import numpy as np
import pytest
from msgspec.structs import replace

import tui_erm
from tests.support.naive import naive_hypergeometric
from tui_erm.core.live.lab import Lab, Question
from tui_erm.core.live.results import ask, settle
from tui_erm.core.placed.geometry import kinds_on, nearest_member, starting_rule
from tui_erm.core.placed.rule import Placed
from tui_erm.core.placed.score import placed_score
from tui_erm.files.scenarios import to_toml

RULES = {
    "threshold:174.5": ("threshold", lambda x: x >= 174.5, 1),
    "disc:0.7": ("circle", lambda x: math.pi * (x**2).sum(axis=1) < 0.7, 1),
    "rectangle:-0.2,0.5,-0.4,0.1": ("circle", lambda x: (abs(x - [0.15, -0.15]) <= [0.35, 0.25]).all(axis=1), 4),
    "line:90,0.25": ("circle", lambda x: x[:, 1] >= 0.25, 3),
}


def question(scenario):
    return Question(scenario.experiment, frozenset({"shown", "run", "curve"}), 50)


@pytest.mark.parametrize("rule", RULES)
def test_a_placed_rule_is_scored_like_any_other(rule):
    name, says, dimension = RULES[rule]
    scenario = tui_erm.load(name, rule=rule, n=200)
    shown = settle(question(scenario)).shown
    own, large = placed_score(scenario.experiment, shown), scenario.distribution.draw(np.random.default_rng(0), 400_000)
    assert own.errors == (says(shown.sample.x) != shown.sample.y).sum()
    assert own.true == pytest.approx((says(large.x) != large.y).mean(), abs=0.003)
    assert own.bound == pytest.approx(naive_hypergeometric(own.errors, 200, dimension, 0.05))
    textbook = placed_score(tui_erm.load(scenario, bound="textbook").experiment, shown)
    growth = sum(math.comb(400, i) for i in range(dimension + 1))
    assert textbook.bound == pytest.approx(own.errors / 200 + math.sqrt(8 / 200 * math.log(4 * growth / 0.05)))
    assert placed_score(scenario.experiment, shown.without_truth()).true is None


def test_a_member_of_the_class_gets_the_bound_of_the_class():
    scenario = tui_erm.load("threshold", rule="threshold:175")
    own = placed_score(scenario.experiment, settle(question(scenario)).shown)
    assert own.bound - own.empirical == pytest.approx(math.sqrt(math.log(2 * 61 / 0.05) / 780))
    grid = scenario.experiment.hypotheses
    moved = [nearest_member(Placed("threshold", (174.8,)), grid, steps).numbers[0] for steps in (-1, 0, 99)]
    assert moved == [174, 175, 200]


def test_moving_the_rule_simulates_nothing_and_blanks_nothing():
    lab, moved = Lab(), question(tui_erm.load("threshold", rule="threshold:160"))
    results = settle(question(tui_erm.load("threshold")), lab=lab)
    assert results.carried_to(moved) == replace(results, question=moved)
    ask(lab, moved)
    assert list(lab.work()) == []


def test_the_rule_is_saved_with_the_scenario(tmp_path):
    for kind in kinds_on(tui_erm.load("circle").distribution):
        scenario = tui_erm.load("circle", rule=starting_rule(kind, tui_erm.load("circle").distribution))
        (tmp_path / "mine.toml").write_text(to_toml(scenario, tmp_path), "utf-8")
        assert tui_erm.load(tmp_path / "mine.toml").settings.rule == scenario.settings.rule


@pytest.mark.parametrize(
    ("name", "rule", "cause"),
    [
        ("threshold", "disc:1", "Place a threshold"),
        ("coins", "threshold:1", "no line or plane"),
        ("circle", "rectangle:1,0,0,1", "left must not pass"),
        ("circle", "line:1", "line:DEGREES,OFFSET"),
        ("circle", "disc:nan", "not a number"),
    ],
)
def test_a_rule_that_cannot_be_placed_says_why(name, rule, cause):
    with pytest.raises(tui_erm.InputError, match=cause):
        tui_erm.load(name, rule=rule)
