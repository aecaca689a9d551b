"""Hints about ← and →, which never point past the end of a control."""

from typing import Literal

from tui_erm.core.absent import why_meaningless
from tui_erm.core.learners.registry import ALL_SETTINGS
from tui_erm.ui.charts.text import key
from tui_erm.ui.state.controls import rank, standing, stops
from tui_erm.ui.state.scene import Scene

Arrow = Literal["←", "→"]
LEFT, RIGHT = key("←"), key("→")


def can_move(scene: Scene, control: str, arrow: Arrow) -> bool:
    here = rank(standing(scene.scenario, control))
    places = map(rank, stops(scene.scenario, control))
    return any(place > here if arrow == "→" else place < here for place in places)


def stuck_hint(scene: Scene) -> str | None:
    """The whole hint, where the arrows can change nothing."""
    control = scene.focus or "n"
    if scene.experiment.overrules(control):
        return "Set select to none, to choose it yourself."
    is_only_class = control == "class" and len(scene.scenario.families) == 1
    if is_only_class or why_meaningless(control, scene.experiment):
        return f"Press {key('↓')} for the next control."
    return None


def press(scene: Scene, arrow: Arrow, purpose: str) -> str:
    """The start of a hint for the focused control: such as "Press → for more points", or at that end the way back."""
    control = scene.focus or "n"
    if can_move(scene, control, arrow):
        return f"Press {key(arrow)} {purpose}"
    symbol = ALL_SETTINGS[control].symbol
    return f"Press {LEFT} to lower {symbol}" if arrow == "→" else f"Press {RIGHT} to raise {symbol}"
