import pytest

import tui_erm
from tests.support.screens import blank, drawn, opened, pressed
from tui_erm.files.scenarios import to_toml
from tui_erm.ui import lessons
from tui_erm.ui.screen import share


@pytest.mark.parametrize(("name", "keys"), [("threshold", "5"), ("threshold", "5 a u")])
def test_vc_snapshot(name, keys, matches):
    matches(pressed(opened(name), *keys.split()))


def test_the_growth_of_half_planes_is_given_as_numbers():
    rows = [row.split() for row in drawn(opened("moons", "vc"), trials=1).to_text().splitlines()]
    assert ["N", "points", *map(str, range(1, 11))] in rows
    assert ["2^N", "all", "labellings", *(f"{2**n:,}" for n in range(1, 11))] in rows
    assert ["g(N)", "the", "class's", "most", *(str(n * n - n + 2) for n in range(1, 11))] in rows


def test_the_table_reaches_past_the_vc_dimension():
    screen = drawn(pressed(opened("threshold", "vc"), *"kkkkk"), trials=1).to_text()
    assert ("2,048" in screen, "2,047" in screen) == (True, True)


def test_the_title_names_the_boards_class_and_not_the_scenarios():
    assert drawn(opened("moons", "vc"), trials=1).to_text().split()[:2] == ["Class:", "half-planes"]


@pytest.mark.parametrize(
    ("name", "keys", "expected"),
    [
        ("threshold", "5", "thresholds"),
        ("intervals", "5", "3 intervals"),
        ("intervals", "5 1 h left 5", "2 intervals"),
        ("rectangle", "5", "rectangles"),
        ("circle", "5", "the memorizer"),
        ("circle", "5 1 c 5", "half-planes"),
        ("circle", "5 a y 1 c 5", "the memorizer"),
        ("tradeoff", "5", "half-planes"),
    ],
)
def test_until_it_is_touched_the_board_has_the_scenarios_class_if_it_can(name, keys, expected):
    board = pressed(opened(name), *keys.split()).scenario.board
    assert (board.class_name, board.labels in board.possible) == (expected, True)


def test_the_plainest_board_is_kept_by_a_file_and_a_command_where_it_was_chosen(tmp_path):
    state = pressed(opened("rectangle"), *"5cccc")
    (path := tmp_path / "kept.toml").write_text(to_toml(state.scenario, tmp_path), "utf-8")
    assert tui_erm.load(path).board.kind == "half-planes"
    assert share.command_words(blank(state))[-1].startswith("half-planes:")


def test_a_lesson_step_that_names_no_board_has_half_planes(tmp_path):
    (path := tmp_path / "one.toml").write_text('format = 1\n[[step]]\nscenario = "threshold"\nview = "vc"\ntext = "."')
    assert lessons.load(str(path)).steps[0].scenario.board.kind == "half-planes"
