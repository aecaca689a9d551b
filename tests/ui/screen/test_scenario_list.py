"""Nothing but a reset loses a scenario's settings."""

import pytest
from msgspec.structs import replace

import tui_erm
from tests.support.screens import blank, opened, pressed
from tui_erm.files.scenarios import BUILT_IN, built_in
from tui_erm.ui import lessons
from tui_erm.ui.charts.inks import Look
from tui_erm.ui.lessons import touring
from tui_erm.ui.screen import layout, mouse
from tui_erm.ui.state import changes, pacing, visits


def sidebar(state):
    return [row[:21] for row in layout.draw(blank(state), 80, 24).to_text().splitlines()]


def listed(state):
    return [title for title in built_in().values() if any(title in row for row in sidebar(state)[2:8])]


def pointed_at(state, text, last=False):
    rows = [y for y, row in enumerate(sidebar(state)) if y and text in row]
    y = rows[-1 if last else 0]
    x = sidebar(state)[y].index(text)
    return layout.draw(blank(state), 80, 24).spot_at(x, y), x, y


def clicked(state, text, last=False):
    return mouse.press(blank(state), *pointed_at(state, text, last), False)


def wheeled(state, text, direction, last=False):
    return mouse.scroll(blank(state), pointed_at(state, text, last)[0], direction)


def test_the_wheel_scrolls_the_list_to_both_ends_and_opens_nothing():
    state = first = opened("threshold", n=77)
    titles, rows = list(built_in().values()), len(listed(first))
    for direction, end in ((-1, titles[-rows:]), (1, titles[:rows])):
        for _ in titles:
            state = wheeled(state, "more", direction)
        assert (listed(state), state.scenario) == (end, first.scenario)


@pytest.mark.parametrize("ascii_only", [False, True])
def test_more_pages_through_every_scenario_and_back_to_the_top(ascii_only):
    state = first = replace(opened("threshold", n=77), look=Look(ascii=ascii_only))
    seen = listed(first)
    while listed(state := clicked(state, "more")) != listed(first):
        seen += listed(state)
    assert (set(seen), state.scenario) == (set(built_in().values()), first.scenario)


def test_the_up_arrow_of_more_pages_up():
    state = opened("threshold")
    assert listed(clicked(clicked(state, "more"), "↑")) == listed(state)


def test_a_double_click_opens_the_scenario_that_was_pointed_at():
    state = opened("threshold")
    twice = clicked(clicked(state, "Lucky coins"), "Lucky coins")
    assert (twice.scenario.name, listed(twice)) == ("coins", listed(state))
    following = pressed(twice, "s")
    assert following.scenario.title in listed(following)


@pytest.mark.parametrize("name", ["threshold", "circle"])
def test_more_under_the_controls_changes_no_setting(name):
    state = first = opened(name)
    for _ in range(4):
        state = clicked(wheeled(state, "more", 1, last=True), "more", last=True)
    assert (state.scenario, state.message, state.focus != "n") == (first.scenario, "", True)


def test_each_scenario_keeps_its_settings_until_they_are_reset():
    state = pressed(opened("threshold", n=77, hypotheses=7), "s", "d", "left", "2")
    back = visits.open_scenario(state, "threshold")
    assert (back.scenario.settings.n, back.scenario.value("hypotheses").count) == (77, 7)
    assert (back.scenario.display.view, "Press z" in back.message) == ("gap", True)
    reset = pressed(back, "z")
    assert reset.scenario.experiment == tui_erm.load("threshold").experiment
    assert pressed(reset, "z").scenario == back.scenario
    assert pressed(reset, *["s"] * len(built_in())).scenario.settings.n == 390
    assert pressed(reset, "s").scenario.settings.delta == state.scenario.settings.delta == 0.02


def test_a_scenario_that_was_only_watched_opens_afresh():
    watched = pacing.tick(changes.start(tui_erm.load("threshold")))
    back = pressed(watched, *["s"] * len(built_in()))
    assert back.message == watched.scenario.description
    assert "already" in pressed(back, "z").message


def test_a_lessons_settings_are_not_remembered():
    state = touring.begin(opened("coins"), lessons.load("assumptions"), 2)
    name = state.scenario.name
    assert visits.open_scenario(pressed(state, "s"), name).scenario.experiment == tui_erm.load(name).experiment


def test_an_edit_of_the_users_file_outranks_what_was_remembered(tmp_path):
    (path := tmp_path / "mine.toml").write_text((BUILT_IN / "threshold.toml").read_text("utf-8"), "utf-8")
    away = pressed(opened(path, n=77), "s")
    assert visits.open_scenario(away, "").scenario.settings.n == 77
    edited = changes.reloaded(away, tui_erm.load(path, n=5), {})
    assert visits.open_scenario(edited, "").scenario.settings.n == 5
