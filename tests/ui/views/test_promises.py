"""No view or report quotes an invalid bound as if it held, and none calls a valid one invalid."""

import re

import pytest
from msgspec.structs import replace

import tui_erm
from tests.support.screens import blank, drawn, opened, pressed
from tests.support.view_claims import scenes_of
from tui_erm.cli import reports
from tui_erm.ui.charts.inks import Ink
from tui_erm.ui.charts.text import bare, inked, to_ascii
from tui_erm.ui.promise import Promise
from tui_erm.ui.screen import layout
from tui_erm.ui.state import changes
from tui_erm.ui.state.controls import main_controls, stops
from tui_erm.ui.state.state import Pace
from tui_erm.ui.views import applies, view_of
from tui_erm.ui.views.promises import records

QUOTED = re.compile(r"\b(?:bound|Hoeffding)\b[^.]*?\d", re.IGNORECASE)  # a bound, and then a number
EXCUSED = re.compile(r"[Ii]nvalid|falsely|assumptions fail|tells the bound|Press")
PROMISING = re.compile(r"\b(?:keeps every|keeps ERM|bound holds|covers|promise[sd]?|ceiling)\b")
INVALID = [
    ("threshold", {"hypotheses": 7, "n": 300, "shift": 1, "rule": "threshold:170"}),
    ("realisable", {"hypotheses": 5, "n": 200, "repeats": 10}),
    ("rectangle", {"n": 200, "repeats": 10}),
    ("threshold", {"hypotheses": 4, "n": 100, "repeats": 5, "shift": 0.5, "claimed": 1, "select": "srm"}),
    ("threshold", {"hypotheses": 4, "n": 100, "repeats": 5, "select": "holdout"}),
    ("perceptron", {"n": 20, "repeats": 2}),
]
VALID = [("threshold", {"hypotheses": 7, "n": 100, "claimed": 10**4, "rule": "threshold:170"})]
SLOW_PARTS = ["curve", "proofs_by_n", "proofs_by_epsilon", "proofs_by_size", "enough", "proofs", "choices"]


def scenes(name, settings):
    for view in ("risk", "gap", "proof", "errors", "train"):
        state = replace(opened(name, view, **settings), pace=Pace(8))
        state = replace(state, scenario=state.scenario.showing(placing=False))
        if not applies(state):
            continue
        for scene in scenes_of(state, ["n", "epsilon", "delta", "size", "claimed"], without=SLOW_PARTS):
            yield scene
            if scene.settings.rule and view == "risk":
                yield replace(scene, state=replace(scene.state, scenario=scene.scenario.showing(placing=True)))


def rows_of(scene):
    view = view_of(scene.state)
    return [bare(row) for row in (*view.sentences(scene), view.hint(scene), *view.details(scene))]


@pytest.mark.parametrize(("name", "settings"), INVALID)
def test_an_invalid_bound_is_called_so_wherever_it_is_quoted(name, settings):
    for scene in scenes(name, settings):
        for row in rows_of(scene):
            assert not PROMISING.search(row), row
            assert not QUOTED.search(row) or EXCUSED.search(row), row
        if scene.scenario.display.view != "risk":  # its rows may run together
            for row in view_of(scene.state).sentences(scene):
                assert len(to_ascii(bare(row))) <= 78, bare(row)


@pytest.mark.parametrize(("name", "settings"), VALID)
def test_a_valid_bound_is_never_called_invalid(name, settings):
    for scene in scenes(name, settings):
        assert not re.search("invalid|falsely", " ".join(rows_of(scene)), re.IGNORECASE)


@pytest.mark.parametrize("key", "nedh")
@pytest.mark.parametrize("view", ["risk", "proof"])
def test_its_line_stays_marked_under_every_focus(view, key):
    state = pressed(opened("threshold", view, shift=1), key)
    assert "(invalid" in layout.draw(blank(state), 120, 30).to_text()


def test_the_steps_of_an_invalid_proof_are_not_said_to_grow():
    states = [pressed(opened("threshold", "proof"), "a"), opened("threshold", "proof", shift=1)]  # both show the chart
    screens = [layout.draw(blank(state), 80, 24).to_text() for state in states]
    assert ["larger" in screen for screen in screens] == [True, False]


def test_a_line_through_sizes_that_pass_the_claim_is_marked():
    state = pressed(opened("threshold", "proof", claimed=100), "h")
    assert "bound (partly invalid)" in layout.draw(blank(state), 120, 30).to_text()


def test_a_false_count_spoils_only_the_bounds_that_use_it():
    gap = drawn(pressed(opened("coins", "gap", claimed=1), "i"), trials=20).to_text()
    assert ("; Hoeffding" in gap, "invalid union bound" in gap) == (True, True)
    outside = drawn(opened("threshold", claimed=1, rule="threshold:170.5"), trials=1).to_text()
    inside = drawn(opened("threshold", claimed=1, rule="threshold:170"), trials=1).to_text()
    assert ("covers every threshold" in outside, "covers" in inside) == (True, False)


def test_a_placed_rule_is_warned_of_where_the_class_has_no_bound():
    text = drawn(opened("circle", repeats=10, n=2000, rule="disc:1"), trials=1).to_text()
    assert ("falsely assumes" in text, "covers" in text) == (True, False)


@pytest.mark.parametrize(
    ("broke", "trials", "said", "red"),
    [
        (50, 100_000, "0.05% of 100,000 samples: within δ = 5%.", False),
        (5, 100, "5% of 100 samples: within δ = 5%.", False),
        (1, 10, "10% of 10 samples: over δ = 5%, maybe by chance.", False),
        (600, 10_000, "6% of 10,000 samples: over δ = 5%.", True),
    ],
)
def test_broken_bounds_get_a_share_and_a_verdict(broke, trials, said, red):
    record = records(Promise(0.05, ()), broke, trials)[0]
    assert (bare(record), record[0] == inked(Ink.WARN, "")[0]) == (said, red)


def test_the_reports_mark_an_invalid_bound():
    scenario = tui_erm.load("threshold", hypotheses=7, n=100, claimed=1)
    run = reports.run(tui_erm.run(scenario, trials=50), scenario)
    assert all(part in run for part in ("invalid bound\n", "Invalid bound: true ≤", "falsely assumes"))
    assert "Invalid: Hoeffding" in reports.proof(tui_erm.proof(scenario, trials=50), scenario)
    swept = tui_erm.sweep(scenario, over="claimed", values=[1, 7], trials=50)
    assert reports.sweep(swept, scenario, "claimed").count(", invalid") == 1


def test_each_n_that_a_bound_asks_for_names_its_claim():
    risk = drawn(pressed(opened("threshold"), "e"), trials=20).to_text()
    proof = "\n".join(rows_of(blank(pressed(opened("threshold", "proof"), "d"))))
    assert re.search("failures .* N = 1,560", risk)
    assert re.search("gaps? over ε.* N = 390.*\n.*\n.*failure .* N = 1,560", proof)


@pytest.mark.parametrize("view", ["risk", "gap", "proof", "errors"])
@pytest.mark.parametrize("name", ["threshold", "memorizer"])
def test_no_hint_points_past_the_end_of_a_control(name, view):
    start = opened(name, view)
    for control in (*main_controls(start.scenario), "claimed"):
        for end in (0, -1):
            state = replace(changes.set_to(start, control, stops(start.scenario, control)[end]), focus=control)
            hint = bare(view_of(state).hint(blank(state)))
            for arrow in re.findall(r"(?:^Press|, or) ([←→]) (?:for|to)", hint):
                assert pressed(state, {"←": "left", "→": "right"}[arrow]).scenario != state.scenario, hint
