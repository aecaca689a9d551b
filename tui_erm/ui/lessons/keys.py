"""A lesson's keys."""

from tui_erm.ui.lessons import touring
from tui_erm.ui.state.action import Action, on_state
from tui_erm.ui.state.state import State
from tui_erm.ui.views.view import KeyHelp

ACTIONS = (
    Action(("l",), "Lessons", "lessons"),
    Action(("pgdn",), "Lesson: next step", on_state(touring.forward)),
    Action(("pgup",), "Lesson: previous step", on_state(touring.back)),
    Action(("home",), "Lesson: reset this step", on_state(touring.reset)),
    Action(("esc",), "Lesson: leave", on_state(touring.leave)),
)


def actions(state: State) -> list[Action]:
    """These come before a view's own keys and the common ones."""
    asking = state.playing and state.playing.asking
    answer = [Action(("t",), "Lesson: show the answer", on_state(touring.forward))] if asking else []
    return [*answer, *ACTIONS]


def footer(state: State) -> list[KeyHelp]:
    """The keys that lead the footer while a lesson plays."""
    return [("pgdn", "next"), ("pgup", "back"), ("esc", "leave")] if state.playing else []
