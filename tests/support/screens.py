"""Screens without a terminal."""

from msgspec.structs import replace

import tui_erm
from tui_erm.core.live.results import Results
from tui_erm.ui.screen import actions, layout, share
from tui_erm.ui.state import changes
from tui_erm.ui.state.scene import Scene
from tui_erm.ui.state.state import Pace


def opened(source, view="risk", trials=300, **settings):
    origin = tui_erm.load(source, label=settings.pop("label", None))
    return replace(changes.start(tui_erm.load(origin, **settings).showing(view=view), origin), pace=Pace(trials))


def blank(state):
    """The scene before any trial."""
    return Scene(state, Results.blank(layout.question(state)))


def pressed(state, *keys):
    """The state after these keys, each pressed on a screen with only its first results."""
    for key in keys:
        state = state.saying("")
        try:
            state = actions.for_key(state, key).effect(blank(state))
        except tui_erm.InputError as error:
            state = state.saying(str(error), warning=True)
    return state


def drawn(state, size=(80, 24), trials=300):
    return layout.draw(share.settled(replace(state, pace=Pace(trials))), *size)
