"""The picture's counts, the floor and the words of the no-free-lunch scenario."""

import re

import numpy as np
import pytest
from msgspec.structs import replace

import tui_erm
from tests.support.lessons import at, with_only
from tests.support.screens import opened, pressed
from tui_erm.core.live.results import settle
from tui_erm.ui.charts.records import records
from tui_erm.ui.charts.text import bare
from tui_erm.ui.lessons import placeholders
from tui_erm.ui.screen import layout, share
from tui_erm.ui.state.scene import Scene
from tui_erm.ui.views import VIEWS


def scene_of(state):
    question = layout.question(state)
    return Scene(state, settle(replace(question, parts=question.parts - {"curve"})))


@pytest.mark.parametrize("kind", ["memorizer", "thresholds", "intervals", "neighbours"])
def test_the_picture_counts_the_cells_that_were_seen_and_missed(kind):
    scene = scene_of(opened("no-free-lunch", trials=20, **{"class": kind}))
    screen, shown = share.text(scene, 80, 24), scene.results.shown
    seen = len({int(100 * x) for x in shown.sample.x})
    grid = "".join(row[56:] for row in screen.splitlines()[3:13])
    assert (grid.count("?"), grid.count("+") + grid.count("o")) == (100 - seen, seen)
    assert f"{seen} seen" in screen and f"{100 - seen} missed" in screen
    wrong = int(re.search(r"mostly wrong: (\d+)", screen)[1])
    assert (
        wrong
        == grid.count("░")
        == pytest.approx(100 * shown.true, abs=0.5 if kind in ("memorizer", "thresholds") else 6)
    )


@pytest.mark.parametrize(("settings", "missed", "floor"), [({}, 61, 30), ({"n": 100, "noise": 0.1}, 37, 25)])
def test_the_words_give_the_share_that_is_missed_and_the_floor(settings, missed, floor):
    scene = scene_of(opened("no-free-lunch", trials=200, **settings))
    screen = share.text(scene, 80, 24)
    assert f"a sample misses {missed}%" in screen and f"the floor is {floor}%" in screen
    assert f"ERM averages {scene.results.run.true_risk.value:.0%}" in screen


def test_a_few_samples_under_the_floor_are_called_luck():
    scenes = [scene_of(opened("no-free-lunch", trials=1, seed=seed)) for seed in range(6)]
    said = [("by luck" in share.text(each, 80, 24), each.results.run.true_risk.value < 0.295) for each in scenes]
    assert set(said) == {(True, True), (False, False)}


def test_the_floor_counts_only_the_points_that_are_not_copies():
    rows = records(VIEWS["risk"].charts(scene_of(opened("no-free-lunch", trials=1, repeats=5))))
    floors = {row["n"]: row["floor"] for row in rows if "floor" in row}
    assert len(floors) > 40 and floors == pytest.approx({n: 0.99 ** np.ceil(n / 5) / 2 for n in floors})


def test_a_learner_sees_no_errors_on_missed_cells():
    screen = share.text(scene_of(pressed(opened("no-free-lunch", trials=1), "t")), 80, 24)
    assert "missed" in screen and "wrong" not in screen and "averages" not in screen


def test_a_learner_from_python_stays_on_the_floor_too():
    class Commoner:
        def fit(self, X, y):
            self.label = np.sign(y.sum() + 0.5)
            return self

        def predict(self, X):
            return np.full(len(X), self.label)

    assert 0.3025 < tui_erm.run("no-free-lunch", learner=Commoner(), trials=30).true_risk.value < 0.52


def test_the_memorizer_follows_the_cells_until_it_is_given_a_size():
    state = pressed(opened("no-free-lunch", trials=1), "down", "right")
    assert (state.scenario.value("cells"), str(state.scenario.value("hypotheses"))) == (200, "2^200")
    result = tui_erm.run("no-free-lunch", cells=10, n=5, trials=20_000)
    assert result.true_risk.value == pytest.approx(0.9**5 / 2, abs=0.004) and result.settings["cells"] == 10
    assert str(tui_erm.load("no-free-lunch", cells=10, hypotheses="2^4").value("hypotheses")) == "2^4"
    with pytest.raises(tui_erm.InputError, match="Only random labels have cells"):
        tui_erm.load("threshold", cells=10)


def test_the_lessons_numbers():
    def said(state, text):
        return bare(placeholders.fill(text, with_only(state, "run", trials=5000)))

    assert said(at("The cells that were missed"), "{missed} {floor} {mean_true_risk}") == "61% 30% 30%"
    twice_n = pressed(at("No N is enough for every target"), "right", "right", "right")
    assert said(twice_n, "{n} {cells} {floor}") == "500 1,000 30%"  # 0.999^500 / 2
    assert at("Prior knowledge, when it is true").scenario.experiment.realisable


def test_the_key_of_errors_names_the_parts_that_its_chart_draws():
    text = tui_erm.snapshot("no-free-lunch", view="errors", trials=5).text
    assert (text.count("excess"), "estimation error" in text) == (3, False)  # key, chart and sentence


def test_the_proofs_chart_does_without_gaps_on_very_many_cells():
    screen = tui_erm.snapshot("no-free-lunch", view="proof", picture=False, cells=30_000, n=5, trials=2)
    assert "bound" in screen.text
