"""The built-in lessons, opened at a step."""

from dataclasses import replace
from functools import cache

from tests.support.screens import opened
from tui_erm.core.live.results import settle
from tui_erm.ui import lessons
from tui_erm.ui.lessons import touring
from tui_erm.ui.screen import layout
from tui_erm.ui.state.scene import Scene

built_in = cache(lessons.load)
STEPS = {step.title: (name, index) for name in lessons.BUILT_IN for index, step in enumerate(built_in(name).steps)}


def asking(title):
    """The state on entering the step with this title."""
    name, index = STEPS[title]
    return touring.begin(opened("threshold"), built_in(name), index)


def at(title):
    """The same, with any question answered."""
    state = asking(title)
    return touring.forward(state) if state.playing.asking else state


def with_only(state, *parts, trials=200):
    """The scene with just these parts of the results, which is far quicker than a whole screen's."""
    return Scene(state, settle(replace(layout.question(state), parts=frozenset(parts), trials=trials)))
