import pytest
from msgspec.structs import replace

from tests.support.screens import blank, opened, pressed
from tui_erm.core.settings import VIEW_NAMES
from tui_erm.ui.charts.inks import Look
from tui_erm.ui.screen import actions, layout, mouse


def footer(state):
    return layout.draw(blank(state), 80, 24).to_text().splitlines()[-1]


def clicked(state, text):
    spot = layout.draw(blank(state), 80, 24).spot_at(footer(state).index(text), 23)
    return pressed(state, mouse.key_at(state, spot))


@pytest.mark.parametrize(("ascii_only", "arrows"), [(False, ("←", "→", "↑", "↓")), (True, ("<", ">", "up", "down"))])
@pytest.mark.parametrize(("name", "keys"), [("threshold", "e"), ("threshold", "3 down"), ("moons", "m")])
def test_a_click_on_an_arrow_presses_that_arrow(name, keys, ascii_only, arrows):
    state = replace(pressed(opened(name), *keys.split()), look=Look(ascii=ascii_only))
    for arrow, key in zip(arrows, ("left", "right", "up", "down"), strict=True):
        assert clicked(state, arrow) == pressed(state, key) != state


@pytest.mark.parametrize("view", VIEW_NAMES)
def test_every_view_offers_saving_at_80_columns_to_those_who_can_save(view):
    state = opened("moons", view)
    assert "x save" in footer(state)
    assert "save" not in footer(replace(state, guest=True))


@pytest.mark.parametrize("view", VIEW_NAMES)
@pytest.mark.parametrize("ascii_only", [False, True])
def test_every_key_that_is_drawn_does_something_when_clicked(view, ascii_only):
    state = replace(opened("moons", view), look=Look(ascii=ascii_only))
    keys = {spot.argument for spot in layout.draw(blank(state), 200, 50).spots if spot.action == "key"}
    assert {"?", "x", "ctrl+p"} <= keys
    assert [key for key in keys if actions.for_key(state, key) is None] == []
