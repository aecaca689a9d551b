"""What the mouse does to the state. A spot that is not the sidebar's belongs to the view."""

from msgspec.structs import replace

from tui_erm.ui.charts.canvas import Spot
from tui_erm.ui.screen import listing
from tui_erm.ui.state import changes
from tui_erm.ui.state.controls import CHOICES, present_name
from tui_erm.ui.state.scene import Scene
from tui_erm.ui.state.state import State
from tui_erm.ui.views import view_of

SIDEBAR_SPOTS = ("scenarios", "control", "more", "slider")


def key_at(state: State, spot: Spot) -> str | None:
    """The key that a press on this spot stands for, if any. The focused control asks for a typed value."""
    if spot.action == "key":
        return spot.argument
    return "v" if (spot.action, spot.argument) == ("control", state.focus) and state.focus not in CHOICES else None


def press(scene: Scene, spot: Spot, x: int, y: int, right_button: bool) -> State:
    state = scene.state
    if spot.action == "scenarios":
        return listing.press(state, spot, x, y)
    if spot.action in ("control", "more"):  # "more" brings a control into view, and changes none
        focused = replace(state, focus=present_name(state.scenario, spot.argument))
        goes_round = spot.action == "control" and spot.argument in CHOICES
        return changes.nudge(focused, spot.argument, 1) if goes_round else focused
    if spot.action == "slider":
        return drag(scene, spot, x, y)
    return view_of(state).press(scene, spot, x, y, right_button)


def drag(scene: Scene, spot: Spot, x: int, y: int) -> State:
    state = scene.state
    if spot.action == "slider":
        return changes.slide(state, present_name(state.scenario, spot.argument), (x - spot.x) / (spot.width - 1))
    return state if spot.action in SIDEBAR_SPOTS else view_of(state).drag(scene, spot, x, y)


def click(scene: Scene, spot: Spot, before: State) -> State:
    """The button has come up where it went down."""
    return scene.state if spot.action in SIDEBAR_SPOTS else view_of(scene.state).click(scene, spot, before)


def scroll(scene: Scene, spot: Spot, direction: int) -> State:
    if spot.action == "scenarios":
        return listing.scroll(scene.state, spot, -direction)
    if spot.action not in ("control", "slider"):
        return scene.state
    name = present_name(scene.scenario, spot.argument)
    return changes.nudge(replace(scene.state, focus=name), name, direction)
