import numpy as np
import pytest
from msgspec.structs import replace

from tests.support.screens import blank, drawn, opened, pressed
from tui_erm.core.studies import ladders
from tui_erm.ui.charts.records import records
from tui_erm.ui.screen import layout, share
from tui_erm.ui.views import VIEWS


@pytest.mark.parametrize(
    ("name", "keys"),
    [("realisable", "3 down down"), ("realisable", "3 down down down"), ("threshold", "3 d"), ("threshold", "3 h a")],
)
def test_proof_snapshot(name, keys, matches):
    matches(pressed(opened(name), *keys.split()))


def text(state):
    return drawn(state, trials=20).to_text()


@pytest.mark.parametrize(
    ("step", "title"),
    [
        (0, "Truth: ERM fails"),
        (3, "Each R(h) > ε"),
        (5, "Bound: |H_B| ≤ |H|"),
        (7, "Union bound"),
    ],
)
def test_a_stored_step_keeps_its_meaning(step, title):
    state = opened("realisable", "proof")
    assert (
        f"▸{title}" in layout.draw(blank(replace(state, scenario=state.scenario.showing(step=step))), 80, 24).to_text()
    )


def test_the_arrows_skip_the_steps_that_an_infinite_class_lacks():
    state = pressed(opened("realisable", "proof", hypotheses="inf"), "down", "down")
    assert state.scenario.display.step == 5
    assert "2·g(2·50)·2^(−50·0.1/2) = 35.7" in text(state)


def test_an_infinite_realisable_class_is_asked_for_291_points():
    assert "N = 291 (▲)" in text(pressed(opened("realisable", "proof", hypotheses="inf"), "d"))


def test_without_a_bound_there_is_no_factor():
    screen = text(pressed(opened("memorizer", "proof"), "d"))
    assert ("No bound applies" in screen, "no N is enough" in screen, "×" in screen) == (True, True, False)


def test_a_bound_whose_assumption_fails_stays_and_may_lie_below_the_truth():
    screen = text(opened("coins", "proof", claimed=1, hypotheses=100))
    assert "which is wrong: the truth is higher" in screen
    assert "bound (invalid here)" in screen
    assert "|H|" in screen.splitlines()[-3] + screen.splitlines()[-2] + screen.splitlines()[-4]


@pytest.mark.parametrize(("key", "setting"), [("n", "n"), ("e", "epsilon"), ("h", "hypotheses")])
def test_each_point_of_the_chart_is_the_proof_at_that_setting(key, setting):
    scene = share.settled(pressed(opened("realisable", "proof", hypotheses=13), key, "a"))
    rows = records(VIEWS["proof"].charts(scene))
    unions = {row[setting]: row["value"] for row in rows if (row["ladder"], row["step"]) == ("realisable", "union")}
    assert (list(rows[0])[2], len(unions) > 8) == (setting, True)
    for place, union in unions.items():
        at = {"n": 50, "epsilon": 0.1, "hypotheses": 13} | {setting: place}
        risks = np.abs(np.linspace(0, 1, at["hypotheses"]) - 0.5) if at["hypotheses"] > 1 else np.zeros(1)
        assert union == pytest.approx(((1 - risks[risks > at["epsilon"] + 1e-9]) ** at["n"]).sum(), rel=1e-9, abs=0)


def test_a_large_class_is_summed_over_only_at_the_chosen_settings(monkeypatch):
    summed = []
    monkeypatch.setattr(ladders, "union", lambda *given, union=ladders.union: summed.append(given) or union(*given))
    share.settled(opened("threshold", "proof", trials=5, hypotheses=30_000, n=20))
    assert len(summed) == 1


def test_the_learner_is_not_told_that_the_class_is_realisable():
    screen = text(pressed(opened("realisable", "proof"), "t", "r", "i"))
    assert [word for word in ("perfect", "bad rule", "other proof") if word in screen] == []
