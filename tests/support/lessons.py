"""The built-in lessons, opened at a step."""

from functools import cache

from msgspec.structs import replace

from tests.support.screens import blank, opened, pressed
from tui_erm.core.live.results import settle
from tui_erm.ui import lessons
from tui_erm.ui.lessons import keys, touring
from tui_erm.ui.lessons.scope import why_outside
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


def typed(state, *presses):
    """The state after these keys from the keyboard, which a waiting question takes first."""
    for key in presses:
        effect = keys.typing(state, key)
        state = effect(blank(state)) if effect else pressed(state, key)
    return state


def to_the_end(state, key, most=120):
    """The last state that the text is for, as a key is pressed again and again, and the first after that, if any."""
    for _ in range(most):
        following = pressed(state, key)
        if why_outside(following):
            return state, following
        if following.scenario == state.scenario:
            return following, None
        state = following
    return state, None


def with_only(state, *parts, trials=200):
    """The scene with just these parts of the results, which is far quicker than a whole screen's."""
    return Scene(state, settle(replace(layout.question(state), parts=frozenset(parts), trials=trials)))
