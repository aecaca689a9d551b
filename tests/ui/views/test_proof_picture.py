"""What can be counted on the proof's picture agrees with its words, and with the ladder beside it."""

import re

import pytest
from msgspec.structs import replace

from tests.support.screens import opened, pressed
from tui_erm.core.live.results import settle
from tui_erm.ui.charts.records import records
from tui_erm.ui.screen import layout, share
from tui_erm.ui.state.scene import Scene
from tui_erm.ui.views import VIEWS


def scene_of(name, **settings):
    state = opened(name, "proof", trials=5, **settings)
    question = layout.question(state)
    return Scene(state, settle(replace(question, parts=question.parts & {"proofs", "marked"})))


def at_step(scene, step, size=(80, 24)):
    state = replace(scene.state, scenario=scene.scenario.showing(step=step))
    canvas = layout.draw(Scene(state, scene.results), *size)
    assert not canvas.clipped
    return canvas.to_text()


def rows(screen, label):
    return re.findall(rf"{label} ([·■◆░#\d]{{32}})$", screen, re.MULTILINE)


def marks_by_column(screen, label):
    counts = {"·": 0, "■": 1, "◆": 1}
    cells = rows(screen, label) + rows(screen, "others")
    return [
        sum(counts[cell] if cell in counts else int(cell) for cell in column) for column in zip(*cells, strict=True)
    ]


@pytest.mark.parametrize(
    ("name", "settings", "union_step", "label"),
    [
        ("realisable", {"hypotheses": 11, "n": 8, "epsilon": 0.15}, 2, r"bad +\d+%"),
        ("realisable", {"hypotheses": 51}, 2, r"bad +\d+%"),
        ("coins", {}, 1, "50%"),
    ],
)
def test_the_brackets_count_the_marks_and_their_columns(name, settings, union_step, label):
    scene = scene_of(name, **settings)
    counts = marks_by_column(at_step(scene, 0), label)
    assert len(counts) == 32 and sum(counts) > sum(map(bool, counts)) > 0
    assert re.search(rf"(misleading|gap > ε): {sum(map(bool, counts))}\b", at_step(scene, 0))
    assert f"{sum(counts)} marks" in at_step(scene, union_step)


def test_erm_fails_where_its_pick_is_in_a_bad_row():
    screen = at_step(scene_of("realisable", hypotheses=11, n=8, epsilon=0.15), 0)
    assert f"ERM fails: {''.join(rows(screen, r'bad +[0-9]+%')).count('◆')}" in screen
    assert "32 samples, one a column" in screen and "Top" not in screen


def test_the_late_steps_fill_the_bad_rows_alike_and_then_the_good_ones():
    scene = scene_of("realisable", hypotheses=11, n=8, epsilon=0.15)

    def lengths(step, kind):
        return {32 - row.count("·") for row in rows(at_step(scene, step), rf"{kind} +\d+%")}

    assert (lengths(3, "bad"), lengths(3, "good")) == ({round(32 * 0.85**8)}, {0})
    assert lengths(5, "bad") == lengths(5, "good") == {10}  # 32·exp(−8·0.15) = 9.6
    solid = [row.count("■") for row in rows(at_step(scene, 3), r"bad +\d+%")]
    assert solid == [round(32 * (1 - risk) ** 8) for risk in (0.5, 0.4, 0.3, 0.2, 0.2, 0.3, 0.4, 0.5)]


def test_rare_samples_and_left_out_rules_are_owned_up_to():
    scene = scene_of("realisable")
    assert "32 rare samples: 1 in 170" in at_step(scene, 0)  # 2·0.89^50 − 0.78^50 = 0.00589
    assert "Top 10 of 101 rules" in at_step(scene, 0)
    assert "filled to 28 marks" in at_step(scene, 3)  # 32·0.9^50/0.00589


@pytest.mark.parametrize("size", [(120, 40), (160, 30)])
def test_a_large_window_has_the_chart_too(size):
    screen = at_step(scene_of("realisable", hypotheses=11), 0, size)
    assert "looks perfect" in screen and "chance (1 is certain), by N" in screen


def test_r_redraws_the_samples_and_a_swaps_in_the_chart():
    state = opened("realisable", "proof", trials=5, hypotheses=11, n=8)
    first, second, swapped = (share.settled(each) for each in (state, pressed(state, "r"), pressed(state, "a")))
    marks = [
        [row["marked"] for row in records(VIEWS["proof"].charts(each)) if "marked" in row] for each in (first, second)
    ]
    assert len(marks[0]) == 11 * 32 and marks[0] != marks[1] and not second.state.message
    assert "chance (1 is certain), by N" in share.text(swapped, 80, 24)
    assert "--no-picture" in share.command_words(swapped)


def test_where_no_picture_can_be_honest_the_key_says_why():
    assert "infinitely many" in pressed(opened("realisable", "proof", hypotheses="inf"), "a").message
    assert "cannot see" in pressed(opened("realisable", "proof"), "t", "a").message
