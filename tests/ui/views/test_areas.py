"""A shaded area is the risk that it is said to be."""

from dataclasses import replace

import numpy as np
import pytest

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
