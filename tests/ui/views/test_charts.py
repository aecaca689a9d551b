"""What a view exports is what it draws."""

import csv
import io

import numpy as np
import pytest
from msgspec.structs import replace

import tui_erm
from tests.support.screens import blank, opened, pressed
from tui_erm.ui.charts.chart import Histogram, Level, Polyline
from tui_erm.ui.screen import share
from tui_erm.ui.state.scene import Scene
from tui_erm.ui.state.state import Pace
from tui_erm.ui.views import view_of

RELEASED = {
    "risk": "n,trials,mean_empirical_risk,mean_true_risk,true_risk_low,true_risk_high,bound_term,mean_bound,"
    "median_true_risk,share_of_bounds_broken",
    "gap": "series,position,true_risk,empirical_risk,gap_from,gap_to,trials",
    "proof": "ladder,step,n,value,low,high,method,log10",
    "errors": "size,n,trials,bayes_risk,approximation_error,estimation_error,true_risk,empirical_risk,srm_objective,"
    "average,squared_bias,variance,picked_by_srm,picked_by_holdout",
    "vc": "n,all_labellings,sauer_bound,growth",
}


def settled(source, view, *keys):
    return share.settled(replace(pressed(opened(source, view), *keys), pace=Pace(30)))


def exported(scene):
    return list(csv.DictReader(io.StringIO(share.numbers_csv(scene))))


@pytest.mark.parametrize("view", RELEASED)
def test_the_released_columns_keep_their_names(view):
    assert set(RELEASED[view].split(",")) <= set(exported(settled("realisable", view))[0])


@pytest.mark.parametrize(
    ("source", "view", "key"),
    [
        ("realisable", "risk", "e"),
        ("rectangle", "errors", "d"),
        ("tradeoff", "errors", "e"),
        ("threshold", "gap", "n"),
        ("realisable", "proof", "d"),
    ],
)
def test_every_line_that_is_drawn_is_exported(source, view, key):
    scene = settled(source, view, key)
    rows = exported(scene)
    columns = [{row[name] for row in rows} for name in rows[0]]
    charts = view_of(scene.state).charts(scene)
    lines = [layer for chart in charts for layer in chart.layers if isinstance(layer, Polyline | Level)]
    assert lines
    for line in lines:
        drawn = {str(y) for y in np.ravel(line.y).tolist()} - {"nan"}
        assert any(drawn <= column for column in columns), line.name


def test_errors_against_n_exports_a_row_for_each_n():
    rows = {int(row["n"]): row for row in exported(settled("rectangle", "errors"))}
    assert {1, 100, 10_000} <= rows.keys()
    assert float(rows[100]["true_risk"]) == pytest.approx(tui_erm.run("rectangle", n=100).true_risk.value, abs=0.02)


def test_an_export_says_whether_its_trials_are_finished():
    scene = settled("realisable", "risk")
    running = Scene(scene.state, replace(scene.results, settled=False))
    paused, slowed = (
        Scene(replace(scene.state, pace=pace), scene.results) for pace in (Pace(30, None, True), Pace(30, 2))
    )
    answers = [{row["finished"] for row in exported(each)} for each in (scene, running, paused, slowed)]
    assert answers == [{"true"}, {"false"}, {"false"}, {"false"}]
    assert exported(blank(opened("realisable", "vc")))[0]["finished"] == "true"


@pytest.mark.parametrize(("n", "limit", "end"), [(390, 0.1, 0.15), (7, 0.3, 0.6), (1000, 0.0001, 0.06), (50, 1, 1)])
def test_a_histogram_loses_no_value_and_parts_them_at_its_limit(n, limit, end):
    values = np.sort(np.abs(np.random.default_rng(0).binomial(n, 0.5, 2000) / n - 0.5))
    edges, counts = Histogram(values, 1 / n, limit, "", "").bins(end, 50)
    assert counts.sum() == len(values)
    assert counts[edges[:-1] >= limit].sum() == sum(value > limit + 1e-9 for value in values)
