import re

import numpy as np
import pytest
from msgspec.structs import replace

from tests.support.screens import blank, drawn, opened, pressed
from tui_erm.ui.charts.inks import Ink, Look
from tui_erm.ui.screen import layout, share
from tui_erm.ui.state.state import Pace


@pytest.mark.parametrize(
    ("name", "keys"),
    [
        ("threshold", ""),
        ("threshold", "e"),
        ("threshold", "d"),
        ("threshold", "h"),
        ("threshold", "i"),
        ("threshold", "t"),
        ("threshold", "g"),
        ("circle", ""),
        ("circle", "c d"),
        ("tradeoff", "h"),
        ("coins", ""),
        ("tumours", "n"),
    ],
)
def test_risk_snapshot(name, keys, matches):
    matches(pressed(opened(name), *keys.split()))


def test_a_shifted_world_snapshot(matches):
    matches(replace(opened("threshold", shift=0.5), focus="shift"))


def test_a_large_window_snapshot(matches):
    matches(opened("threshold"), (120, 40))


def chart_and_words(state):
    rows = drawn(state, trials=100).to_text().splitlines()
    return [row[21:] for row in rows[2:14]], rows[20:23]


def test_the_first_screen_has_three_named_lines_in_twelve_rows():
    chart, _ = chart_and_words(opened("threshold"))
    assert all(row[5] in "│┤" for row in chart)
    assert all(name in " ".join(chart) for name in ("true risk", "empirical risk", "bound"))


@pytest.mark.parametrize("key", "nedh")
def test_each_main_control_changes_the_chart_and_its_sentence(key):
    first = opened("threshold")
    focused = pressed(first, key)
    before, after = chart_and_words(focused), chart_and_words(pressed(focused, "left"))
    assert (before[0] != after[0], before[1] != after[1]) == (True, True)
    if key != "n":
        assert all(ours != usual for ours, usual in zip(before, chart_and_words(first), strict=True))


def test_a_few_presses_make_the_memorizer_learn():
    state = pressed(opened("memorizer"), "h", *["left"] * 5)
    assert share.settled(replace(state, pace=Pace(200))).results.run.true_risk.value < 0.3  # from 0.8; the best is 0.2


def test_a_memorizer_with_nothing_to_get_wrong_is_not_said_to_overfit():
    text = drawn(opened("memorizer", noise=1)).to_text()
    assert ("and 0% of new points" in text, "overfit" in text) == (True, False)


def test_axes_and_formulas_are_there_before_any_trial():
    text = layout.draw(blank(pressed(opened("realisable"), "h")), 80, 24).to_text()
    assert all(part in text for part in ("10k", "40%┤", "the bound's term", "√(ln(2·101/0.05)/(2·50))"))


def test_the_first_screen_of_a_table_says_what_was_read(tmp_path):
    rows = [f"{1000 + 7 * i},{'female' if i % 2 else 'male'},{i % 5},{i % 2}" for i in range(40)]
    (path := tmp_path / "people.csv").write_text("\n".join(["person_id,sex,age,lived", *rows]), "utf-8")
    state = replace(opened(path, label="lived"), look=Look(colours=0))
    text = drawn(state, trials=20).to_text()
    said = (
        "40 rows, 2 features",
        "+1 is lived = 1",
        "Best rule on all rows: sex = female",
        "person_id",
        "the 20 other rows",
    )
    assert [part for part in said if part not in text] == []
    assert "One sample" in drawn(pressed(state, "n"), trials=20).to_text()


def test_a_setting_with_no_meaning_here_says_why():
    state = replace(opened("coins"), focus="shift")
    assert "no second world to shift to" in layout.draw(blank(state), 80, 24).to_text()
    assert pressed(state, "right").scenario == state.scenario


@pytest.mark.parametrize("n", [1, 50, 10_000])
@pytest.mark.parametrize("name", ["threshold", "realisable"])
def test_the_marks_of_the_sample_stand_at_its_n_and_neither_is_lost(name, n):
    rows = drawn(pressed(opened(name, n=n), "i"), trials=20).to_text().splitlines()
    chart = rows[: next(y for y, row in enumerate(rows) if "Details" in row)]
    columns = [x for row in chart for x, character in enumerate(row) if character == "●"]
    assert len(set(columns)) == 1
    assert len(columns) == (1 if "sample:" in "".join(chart) else 2)


def test_the_bound_meets_the_line_of_epsilon_at_the_n_that_it_asks_for():
    characters, inks, _ = drawn(pressed(opened("threshold"), "e"), trials=20).finished()
    lines = characters > 0x2800
    level = (lines & (inks == Ink.TOLERANCE)).sum(axis=1).argmax()
    meeting = np.flatnonzero(lines[level] & (inks[level] == Ink.BOUND))
    assert meeting.min() <= np.argwhere(characters == ord("▲"))[0, 1] <= meeting.max()


def test_the_first_screen_says_what_is_predicted_from_what():
    assert "group +1 if height ≥ " in drawn(opened("threshold"), trials=20).to_text()


def test_a_long_median_is_still_called_a_median_on_new_points():
    screen = drawn(opened("sine", degree=12, n=14), trials=50).to_text()
    assert re.search(r"on the sample; median [\d,]+ on new points\.", screen)
    assert "other rows" not in screen


def test_a_learner_that_chooses_its_size_says_which_it_took():
    state = opened("moons", class_="neighbours", select="cv", n=12)
    assert "Cross-validation chooses neighbours. On this sample it took" in drawn(state, trials=2).to_text()
