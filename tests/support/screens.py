"""Screens without a terminal."""

from dataclasses import replace

import tui_erm
from tui_erm.core.live.results import Results
from tui_erm.ui.screen import layout, share
from tui_erm.ui.state import actions, changes
from tui_erm.ui.state.state import Pace
from tui_erm.ui.state.scene import Scene


def opened(source, view="risk", trials=300, **settings):
    origin = tui_erm.load(source, label=settings.pop("label", None))
    return replace(changes.start(tui_erm.load(origin, **settings).showing(view=view), origin), pace=Pace(trials))


def pressed(state, *keys):
    """The state after these keys, each pressed on a screen with only its first results."""
    for key in keys:
        state = state.saying("")
        try:
            state = actions.for_key(state, key).effect(Scene(state, Results.blank(layout.question(state))))
        except tui_erm.InputError as error:
            state = state.saying(str(error), warning=True)
    return state


def drawn(state, size=(80, 24), trials=300):
    return layout.draw(share.settled(replace(state, pace=Pace(trials))), *size)
