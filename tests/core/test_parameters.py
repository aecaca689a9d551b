"""Everything that derives from a parameter's declaration, for every parameter of every class."""

from typing import Annotated

import pytest
from msgspec.structs import replace
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVR
from sklearn.tree import DecisionTreeClassifier

import tui_erm
from tui_erm.cli.commands import cli
from tui_erm.core.learners.base import Family
from tui_erm.core.learners.registry import FAMILIES
from tui_erm.core.parameter import Parameter
from tui_erm.core.scenario import stored
from tui_erm.errors import InputError
from tui_erm.files import scenarios
from tui_erm.files.records import as_json
from tui_erm.ui.charts.text import bare
from tui_erm.ui.screen import share
from tui_erm.ui.state import changes
from tui_erm.ui.state.controls import all_controls
from tui_erm.ui.state.scene import Scene
from tui_erm.ui.views import view_of

HOMES = ("realisable", "circle", "coins", "sine", "tumours")
EVERY = [(kind, name) for kind, family in FAMILIES.items() if kind != "predictions" for name in family().parameters]


def moved(kind, name):
    """One stop from where it starts, in a scenario that need not list the class."""
    origin = next(each for each in map(tui_erm.load, HOMES) if FAMILIES[kind]().suits(each.distribution))
    before = replace(changes.start(origin.changed({"class": kind, "n": 10}), origin), focus=name)
    state = changes.nudge(before, name, 1)
    state = changes.nudge(before, name, -1) if state.scenario.family == before.scenario.family else state
    assert state.scenario.value(name) != before.scenario.value(name)
    return state


@pytest.mark.parametrize("family", FAMILIES.values())
def test_every_key_of_a_class_is_declared(family):
    assert tuple(family().parameters) == family.__struct_fields__


@pytest.mark.parametrize(("kind", "name"), EVERY)
def test_a_parameter_is_a_control_that_explains_itself(kind, name):
    state = moved(kind, name)
    assert name in all_controls(state.scenario)
    row = 1 if kind == "memorizer" else 0  # it first says what its rules are
    assert state.scenario.setting(name).symbol in bare(view_of(state).sentences(Scene.unanswered(state))[row])


@pytest.mark.parametrize(("kind", "name"), EVERY)
def test_a_copied_command_a_saved_file_and_json_all_hold_it(kind, name, tmp_path):
    state = moved(kind, name)
    scenario = state.scenario
    flags = cli.commands["play"].make_context("play", share.command_words(Scene.unanswered(state))[1:]).params
    settings = {key: flags[key] for key in ("class_", *scenario.family.parameters)}
    assert tui_erm.load(flags["scenario"], n=10, **settings).family == scenario.family
    (path := tmp_path / "saved.toml").write_text(scenarios.to_toml(scenario, tmp_path), "utf-8")
    assert tui_erm.load(path).family == scenario.family
    assert scenario.used(1)["parameters"][name] == stored(scenario.value(name))


def test_a_parameter_is_a_key_of_the_settings_table(tmp_path):
    text = (scenarios.BUILT_IN / "sine.toml").read_text("utf-8").replace("[settings]", "[settings]\npenalty = 0.5")
    (path := tmp_path / "ridge.toml").write_text(text, "utf-8")
    assert tui_erm.load(path).family.penalty == 0.5


def test_a_sweep_over_the_penalty_trades_variance_for_bias():
    light, heavy = tui_erm.sweep("sine", "penalty", [1e-4, 10], degree=9, n=12, trials=200)
    assert (as_json(heavy)["penalty"], as_json(heavy)["parameters"]) == (
        10,
        {"degree": 9, "intercept": True, "penalty": 10},
    )
    assert light.squared_bias < heavy.squared_bias
    assert light.variance > heavy.variance


def test_a_sweep_sets_a_parameter_of_a_users_estimator():
    def pipeline(strength):
        return make_pipeline(StandardScaler(), LogisticRegression(C=strength))

    given = pipeline(1.0)
    swept = tui_erm.sweep("tumours", "logisticregression__C", [1e-4, 10], learner=given, trials=3)
    direct = [tui_erm.run("tumours", learner=pipeline(strength), trials=3) for strength in (1e-4, 10)]
    assert [each.true_risk for each in swept] == [each.true_risk for each in direct]
    assert swept[0].true_risk.value > 2 * swept[1].true_risk.value
    assert (swept[1].settings["parameters"], given[-1].C) == ({"logisticregression__C": 10}, 1.0)


def test_none_is_a_value_in_such_a_sweep_and_a_wrong_name_is_refused():
    tree = DecisionTreeClassifier(max_depth=1)
    stump, full = tui_erm.sweep("tumours", "max_depth", [1, None], learner=tree, trials=3)
    assert stump.empirical_risk.value > full.empirical_risk.value == 0
    with pytest.raises(InputError, match="a parameter of your DecisionTreeClassifier"):
        tui_erm.sweep("tumours", "deepness", [1], learner=tree)


def test_only_exact_erm_has_a_control_for_ties():
    assert "ties" in all_controls(tui_erm.load("circle"))
    assert "ties" not in all_controls(tui_erm.load("circle", class_="network"))


def test_a_name_that_an_estimator_shares_with_a_setting_is_warned_of_with_a_way_to_reach_it():
    with pytest.warns(UserWarning, match="sweep svr__epsilon"):
        tui_erm.sweep("sine", "epsilon", [0.01], learner=SVR(), trials=1)
    tight, loose = tui_erm.sweep("sine", "svr__epsilon", [0.01, 0.9], learner=make_pipeline(SVR()), trials=2)
    assert tight.empirical_risk.value < loose.empirical_risk.value


def test_refusals_lead_to_the_way_to_sweep_or_tune_an_estimator():
    with pytest.raises(InputError, match="such as svr__C"):
        tui_erm.sweep("sine", "C", [1], learner=make_pipeline(SVR()))
    with pytest.raises(InputError, match="GridSearchCV"):
        tui_erm.load("sine", learner=SVR(), select="cv", tune="C")


def test_select_chooses_among_the_simpler_sizes_in_any_class_where_larger_is_simpler():
    class Smoothed(Family, frozen=True):
        k: Annotated[int, Parameter("How much is smoothed.", 1, 20, (1, 3, 5, 9, 15), "simpler", is_size=True)] = 5

    assert Smoothed().up_to(tui_erm.load("moons").distribution) == [5, 9, 15]
