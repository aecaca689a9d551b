"""Keys that several views share: swapping a chart for its picture, and asking for a sample."""

from collections.abc import Callable

from tui_erm.ui.state import changes
from tui_erm.ui.state.action import Action
from tui_erm.ui.state.scene import Scene
from tui_erm.ui.state.state import State

SWAP = "a"


def wants_picture(scene: Scene, part: str, usually: bool) -> bool:
    """As the user chose. A lesson's words were written for the chart, unless its step names this part."""
    chosen = scene.scenario.display.picture
    return scene.shows(part, usually and not scene.state.step, in_detail=False) if chosen is None else chosen


def swapping(title: str, is_shown: Callable[[Scene], bool], why_none: Callable[[Scene], str | None]) -> Action:
    def swap(scene: Scene) -> State:
        if why := why_none(scene):
            return scene.state.saying(why)
        return scene.state.showing(picture=not is_shown(scene))

    return Action((SWAP,), title, swap)


def resampling(is_shown: Callable[[Scene], bool]) -> Action:
    """For a view whose picture alone shows samples."""
    return Action(("r",), "New sample", lambda scene: changes.new_sample(scene.state, shown=is_shown(scene)))


def rigged_sample(scene: Scene) -> State:
    return changes.new_sample(scene.state, failing=True)
