"""A lesson's keys. Each of its moves has a key that every laptop has, and one that a clicker sends."""

from functools import partial

from tui_erm.ui.lessons import touring
from tui_erm.ui.lessons.lesson import playing_in
from tui_erm.ui.lessons.placeholders import keys_in
from tui_erm.ui.state.action import Action, Effect, on_state
from tui_erm.ui.state.state import State
from tui_erm.ui.views.view import KeyHelp

NEXT, BACK, RESET = "enter", "p", "z"
CHOOSE = Action(("l",), "Lessons", "lessons")
WHILE_PLAYING = (
    Action((NEXT, "pgdn"), "Lesson: next step, or the answer", on_state(touring.forward)),
    Action((BACK, "pgup"), "Lesson: previous step", on_state(touring.back)),
    Action((RESET, "home"), "Lesson: reset this step", on_state(touring.reset)),
    Action(("esc",), "Lesson: leave", on_state(State.leaving_lesson)),
)
OTHERWISE = Action(("pgdn",), "Lesson: next step", on_state(touring.forward))


def actions(state: State) -> list[Action]:
    """These come before a view's own keys and the common ones."""
    return [CHOOSE, *WHILE_PLAYING] if state.playing else [CHOOSE, OTHERWISE]


def typing(state: State, key: str) -> Effect | None:
    """While a question waits, the keyboard writes the guess. Only the keys named on screen keep their meaning."""
    playing = playing_in(state)
    if not (playing and playing.asking):
        return None
    if key == "backspace":
        return on_state(partial(touring.guess, text=playing.guess[:-1]))
    reserved = ["?"] if playing.guess else ["?", "q", BACK, *keys_in(playing.step.ask)]
    if len(key) > 1 or key.lower() in reserved:
        return None
    return on_state(partial(touring.guess, text=playing.guess + key))


def footer(state: State, own: list[KeyHelp]) -> list[KeyHelp]:
    """The keys that lead the footer while a lesson plays. `own` are the view's."""
    playing = playing_in(state)
    assert playing is not None
    back = [(BACK, "back")] if playing.index or playing.answered else []
    if playing.asking and playing.guess:
        return [(NEXT, "answer"), ("backspace", "erase"), ("esc", "leave")]
    if playing.asking:
        return [(NEXT, "answer"), *back, ("esc", "leave")]
    if state.step and playing.parts is not None:  # it shows only what it talks about, and so does its footer
        named = {*keys_in(playing.step.text), *(["→"] if playing.focus else [])}
        own = [(name, what) for name, what in own if name in named or (name in ("←→", "↑↓") and named & set(name))]
    onward = ("l", "lessons") if playing.at_end else (NEXT, "next")
    return [onward, *back, ("esc", "leave"), *own]
