import re

import numpy as np
import pytest
from msgspec.structs import replace

import tui_erm
from tests.support.screens import drawn, opened, pressed
from tui_erm.ui.charts.canvas import SHADE
from tui_erm.ui.charts.chart import Polyline
from tui_erm.ui.charts.inks import Shade
from tui_erm.ui.charts.records import records
from tui_erm.ui.screen import layout, share
from tui_erm.ui.views import VIEWS


@pytest.mark.parametrize(("name", "keys"), [("tradeoff", "4"), ("threshold", "4"), ("intervals", "4 h down")])
def test_errors_snapshot(name, keys, matches):
    matches(pressed(opened(name), *keys.split()))


def test_thirteen_thresholds_show_three_parts_and_no_hump():
    canvas = drawn(pressed(opened("threshold", "errors", hypotheses=13), "a"), trials=2000)
    assert re.search(
        r"Bayes risk +18.48%.*approximation error +0.55%.*estimation error +0.3\d%", canvas.to_text(), re.S
    )
    heights = {shade: (canvas.cells[SHADE:, 4:18, 38:] == shade).sum(axis=(0, 1)) for shade in Shade}
    approximation, estimation = heights[Shade.APPROXIMATION], heights[Shade.ESTIMATION]
    assert not (approximation * estimation).any()  # side by side, so there is no total to show a hump
    assert min(approximation.max(), estimation.max()) >= 10
    assert (np.diff(approximation[approximation > 0]) <= 0).all()


def test_choosing_is_simulated_only_while_it_is_shown():
    state = opened("intervals", "errors")
    asked = [layout.question(each).parts for each in (state, pressed(state, "i"), pressed(state, "h", "down"))]
    assert ["choices" in parts for parts in asked] == [False, False, True]


def test_a_line_of_medians_is_not_mixed_with_means():
    scene = share.settled(opened("sine", "errors", trials=50))
    tradeoff = scene.results.tradeoff
    assert {run.average for run in tradeoff.results.values()} == {"mean", "median"}
    assert tradeoff.medians[2] == np.median(tui_erm.trials("sine", degree=2, trials=50).true)
    assert "median true risk" in layout.draw(scene, 80, 24).to_text()


def test_the_learners_numbers_hold_no_truth():
    rows = records(VIEWS["errors"].charts(share.settled(pressed(opened("tradeoff", "errors", trials=20), "t"))))
    filled = {name for row in rows for name, cell in row.items() if cell is not None}
    assert filled == {"size", "n", "trials", "empirical_risk", "srm_objective"}


def test_the_learners_view_of_a_penalty_has_room_for_its_whole_line():
    state = opened("sine", view="errors", trials=40, degree=9, n=12)
    scene = share.settled(replace(state.showing(truth=False), focus="penalty"))
    [chart] = VIEWS["errors"].charts(scene)
    [line] = [layer for layer in chart.layers if isinstance(layer, Polyline)]
    assert max(line.y) <= chart.y.high
