import pytest

from tests.support.lessons import typed
from tests.support.screens import blank, drawn, pressed
from tui_erm.ui.screen import actions, layout
from tui_erm.ui.state import changes

STEP = 'scenario = "threshold"\nsettings = { n = 50 }\nreadout = false\ntext = "Fifty points are few."\n'


def shows_text(state):
    return "Fifty points" in layout.draw(blank(state), 80, 24).to_text()


@pytest.mark.parametrize("view", ["risk", "gap", "proof", "errors", "vc"])
def test_by_default_any_key_that_changes_the_scenario_takes_the_text_away(begun, view):
    opened = begun(f'{STEP}view = "{view}"')
    names = [each.keys[0] for each in actions.available(opened) if each.keys and not isinstance(each.effect, str)]
    for key in set(names) - {"s", "esc", "tab", "shift+tab"}:  # a tab only selects a point of the board
        state = pressed(opened, key)
        assert shows_text(state) == ((state.scenario, state.focus) == (opened.scenario, opened.focus)), key


def test_every_setting_counts(begun):
    opened = begun(STEP)
    others = {"ties": "random", "select": "srm", "failing": True, "rule": "threshold:170", "repeats": 2, "noise": 0.1}
    others |= dict.fromkeys(["n", "seed", "claimed", "sample", "hypotheses"], 7)
    others |= dict.fromkeys(["epsilon", "delta", "shift", "holdout"], 0.3)
    assert [name for name, value in others.items() if shows_text(changes.set_to(opened, name, value))] == []


def test_the_views_own_sentences_stand_in_and_a_key_leads_back(begun):
    moved = pressed(opened := begun(STEP), "right")
    rows = drawn(moved, trials=20).to_text().splitlines()
    assert rows[2] == " This step was written for N = 50. Press z to go back."
    assert "On average ERM" in " ".join(rows[3:6])
    assert pressed(moved, "z") == opened
    assert shows_text(pressed(moved, "left"))


@pytest.mark.parametrize(
    ("free", "inside", "outside"),
    [
        ("n = [40, 70]", ["left", "right"], ["left left", "right right", "r", "e"]),
        ("n = true, sample = true", ["right " * 30, "r left"], ["f", "2"]),
        ('hypotheses = [61, "inf"]', ["h", "h" + " right" * 30], ["h left", "right"]),
        ("n = false", ["i", "b"], ["right"]),
    ],
)
def test_free_names_what_may_change_and_how_far(begun, free, inside, outside):
    opened = begun(f"{STEP}free = {{ {free} }}")
    assert [keys for keys in inside + outside if shows_text(typed(opened, *keys.split()))] == inside
