import pytest
from msgspec.structs import replace

from tests.support.screens import blank, drawn, opened, pressed
from tui_erm.core.settings import VIEW_NAMES
from tui_erm.files.scenarios import built_in
from tui_erm.ui import lessons
from tui_erm.ui.charts.inks import Ink, Look
from tui_erm.ui.lessons import touring
from tui_erm.ui.screen import layout, share
from tui_erm.ui.state.controls import all_controls
from tui_erm.ui.state.scene import Scene
from tui_erm.ui.views import VIEWS, applies

SIZES = [(80, 24), (120, 40)]


@pytest.mark.parametrize("view", VIEW_NAMES)
@pytest.mark.parametrize("name", built_in())
def test_every_view_is_complete_at_every_size(name, view):
    scene = share.settled(opened(name, view, trials=100))
    for size in [(80, 24), (81, 25), (99, 24), (100, 30), (110, 24), (80, 60), (160, 50), (200, 60), (300, 24)]:
        for ascii_only in (False, True):
            canvas = layout.draw(replace(scene, state=replace(scene.state, look=Look(ascii=ascii_only))), *size)
            assert canvas.clipped == [], size
            assert "…" not in canvas.to_text()
            assert canvas.to_text().isascii() == ascii_only


@pytest.mark.parametrize("size", [(79, 24), (80, 23), (30, 5)])
def test_a_small_window_asks_for_room(size):
    text = " ".join(layout.draw(blank(opened("circle")), *size).to_text().split())
    assert f"needs 80x24, and this window is {size[0]}x{size[1]}. Enlarge it, or press q to quit." in text


@pytest.mark.parametrize("size", [(0, 0), (1, 1)])
def test_a_window_of_one_cell_shows_the_start_of_that_request(size):
    assert layout.draw(blank(opened("circle")), *size).to_text() == "t\n"


@pytest.mark.parametrize("in_lesson", [False, True])
def test_a_notice_leaves_the_footer_alone(in_lesson):
    state = touring.begin(opened("threshold"), lessons.load("overfitting")) if in_lesson else opened("threshold")
    text = layout.draw(blank(state.saying("Hello.")), 80, 24).to_text()
    assert "Hello." in text
    assert "q quit" in text.splitlines()[-1]


@pytest.mark.parametrize("name", built_in())
def test_the_scenario_list_scrolls_to_the_open_one(name):
    state = opened(name)
    assert f"▸{state.scenario.title}" in layout.draw(blank(state), 80, 24).to_text()


@pytest.mark.parametrize("view", ["risk", "gap"])
def test_every_control_is_on_screen_once_focused(view):
    state = opened("threshold", view)
    for _ in all_controls(state.scenario):
        state = pressed(state, "tab")
        assert ("control", state.focus) in {(s.action, s.argument) for s in layout.draw(blank(state), 80, 24).spots}
    assert state.focus == "n"


def test_a_view_that_does_not_apply_says_why_and_computes_nothing(monkeypatch):
    monkeypatch.setattr(VIEWS["gap"], "obstacle", lambda _: "It has no gaps.")
    state = opened("threshold", "gap")
    assert "It has no gaps." in layout.draw(blank(state), 80, 24).to_text()
    assert "spreads" not in layout.question(state).parts


def test_a_lesson_step_draws_only_the_parts_that_it_names(tmp_path):
    step = 'scenario = "threshold"\ntext = "Look."\nreadout = false\nshow = ["bound"]\nfocus = "delta"'
    (path := tmp_path / "one.toml").write_text(f"format = 1\n[[step]]\n{step}", "utf-8")
    text = drawn(touring.begin(opened("circle"), lessons.load(str(path))), trials=20).to_text()
    assert [word for word in ("bound", "bad luck", "true risk", "tolerance") if word in text] == ["bound", "bad luck"]


@pytest.mark.parametrize("view", VIEW_NAMES)
def test_the_learners_view_has_no_number_or_line_in_the_ink_of_truth(view):
    def truths(scene):
        characters, inks, _ = layout.draw(scene, 120, 40).finished()
        return [c for c in map(chr, characters[inks == Ink.TRUE].tolist()) if c.isdigit() or "⠁" <= c <= "⣿"]

    scene = share.settled(opened("realisable", view, trials=50))
    hidden = Scene(pressed(scene.state, "t"), scene.results)
    assert (hidden.results.facts, hidden.results.run, truths(hidden)) == (None, None, [])
    assert truths(scene) or not applies(scene.state)


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize("name", ["threshold", "realisable", "intervals", "circle"])
def test_the_chart_holds_still_while_its_numbers_arrive(name, size):
    def axis_rows(scene):
        return [row for row, line in enumerate(layout.draw(scene, *size).to_text().splitlines()) if "┤" in line]

    state = opened(name)
    assert axis_rows(blank(state)) == axis_rows(share.settled(state))


def test_a_page_that_shows_the_words_itself_is_told_why_a_view_does_not_apply():
    scene = Scene.unanswered(pressed(opened("threshold"), "6"))
    assert "no training to watch" in layout.readout(scene)[0]
