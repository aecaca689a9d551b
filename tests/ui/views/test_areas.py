"""A shaded area is the risk that it is said to be."""

import numpy as np
import pytest
from msgspec.structs import replace

from tests.support.screens import opened, pressed
from tui_erm.core.live.results import settle
from tui_erm.ui.charts.chart import Region
from tui_erm.ui.screen import layout, share
from tui_erm.ui.state.scene import Scene
from tui_erm.ui.views import view_of


def scene_of(state):
    question = layout.question(state)
    return Scene(state, settle(replace(question, parts=question.parts & {"shown", "run", "mean_fit"})))


def areas(scene):
    [chart] = view_of(scene.state).charts(scene)
    return {each.name: np.sum(each.y) * (each.x[1] - each.x[0]) for each in chart.layers if isinstance(each, Region)}


@pytest.mark.parametrize(
    ("name", "settings"),
    [("threshold", {"n": 10}), ("threshold", {"shift": 0.5}), ("tradeoff", {}), ("memorizer", {}), ("intervals", {})],
)
def test_the_area_where_a_rule_is_wrong_is_its_true_risk(name, settings):
    scene = scene_of(pressed(opened(name, trials=1, **settings), "a"))
    assert areas(scene) == {"true risk": pytest.approx(scene.results.shown.true, abs=0.003)}
    assert "group +1" in share.text(scene, 80, 24)


def test_the_key_says_why_there_are_no_densities():
    assert "on a line" in pressed(opened("moons"), "a").message
    assert "cannot see" in pressed(opened("threshold"), "t", "a").message


def test_the_three_parts_are_three_areas_on_whichever_side_the_learned_rule_falls():
    sides = set()
    for sample in range(12):
        scene = scene_of(opened("threshold", "errors", trials=1, hypotheses=13, n=20, sample=sample))
        facts, shown = scene.results.facts, scene.results.shown
        parts = {"approximation": facts.best_risk - facts.bayes_risk, "estimation": shown.true - facts.best_risk}
        assert areas(scene) == pytest.approx({"Bayes risk": facts.bayes_risk, **parts}, abs=6e-4)
        sides.add(np.sign(shown.predictor.cut - facts.best.cut))
        assert all(name in share.text(scene, 80, 24) for name in ("Bayes rule", "best in H", "learned"))
    assert sides == {-1, 0, 1}


def test_bias_and_variance_are_measured_from_the_mean_fit():
    scene = scene_of(pressed(opened("sine", "errors", trials=3000, degree=1, n=8), "a"))
    found, run = scene.results.mean_fit, scene.results.run
    assert np.mean((found.mean - found.target) ** 2) == pytest.approx(run.squared_bias, rel=0.08)
    assert np.mean(found.sd**2) == pytest.approx(run.variance, rel=0.15)
    assert "mean fit" in share.text(scene, 80, 24)
