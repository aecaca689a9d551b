"""A lesson's keys. Each of its moves has a key that every laptop has, and one that a clicker sends."""

from functools import partial

from tui_erm.ui.lessons import touring
from tui_erm.ui.lessons.marking import LETTERS
from tui_erm.ui.lessons.placeholders import keys_in
from tui_erm.ui.lessons.scope import fills_screen, why_outside
from tui_erm.ui.lessons.together import keys as class_keys
from tui_erm.ui.state.action import Action, Effect, on_state, saying
from tui_erm.ui.state.lesson import Guess, Playing
from tui_erm.ui.state.state import State
from tui_erm.ui.views.view import KeyHelp

NEXT, BACK, RESET = "enter", "p", "z"
CHOOSE = Action(("l",), "Lessons", "lessons")
WHILE_PLAYING = (
    Action((NEXT, "pgdn"), "Lesson: next step, or the answer", on_state(touring.forward)),
    Action((BACK,), "Lesson: previous step", on_state(touring.previous)),  # past its question, which would take the p
    Action(("pgup",), "Lesson: back, to the question if any", on_state(touring.back)),
    Action((RESET, "home"), "Lesson: reset this step", on_state(touring.reset)),
    Action(("esc",), "Lesson: leave", on_state(State.leaving_lesson)),
)
OTHERWISE = Action(("pgdn",), "Lesson: next step", on_state(touring.forward))
TURNING = (  # text alone has no control for the arrows to move
    Action(("right",), "Lesson: on", on_state(touring.forward)),
    Action(("left",), "Lesson: back", on_state(touring.back)),
)


def actions(state: State) -> list[Action]:
    """These come before a view's own keys and the common ones."""
    found = [*class_keys.actions(state), CHOOSE]
    if not state.playing:
        return [*found, OTHERWISE]
    guessing = _guessing(state.playing) if takes_guess(state) else ()
    return [*found, *WHILE_PLAYING, *guessing, *(TURNING if fills_screen(state) else ())]


def takes_guess(state: State) -> bool:
    """A lecturer only asks."""
    return bool(state.playing and state.playing.asking) and not (state.together and state.together.leading)


def _choosing(position: int) -> Effect:
    return on_state(partial(touring.with_guess, guess=Guess(choice=position)))


def _guessing(playing: Playing) -> list[Action]:
    erase = Action(("backspace",), "Lesson: erase", on_state(partial(touring.guess, text=playing.guess.text[:-1])))
    if not (count := len(playing.step.choices)):
        return [erase]
    chosen = playing.guess.choice or 0
    return [
        erase,
        *(Action((letter,), f"Lesson: choose {letter}", _choosing(i)) for i, letter in enumerate(LETTERS[:count], 1)),
        Action(("up",), "Lesson: the choice above", _choosing(chosen - 1 if chosen > 1 else count)),
        Action(("down",), "Lesson: the choice below", _choosing(chosen % count + 1)),
    ]


def typing(state: State, key: str) -> Effect | None:
    """While a question waits, the keyboard gives the guess. Only `?` and the keys that it names keep their meaning."""
    playing = state.playing
    if not (playing and takes_guess(state)):
        return None
    typed = "" if playing.guess.sent else playing.guess.text
    if len(key) > 1 or key == "?" or (not typed and key.lower() in keys_in(playing.step.ask)):
        return None
    if not (letters := LETTERS[: len(playing.step.choices)]):
        return on_state(partial(touring.guess, text=typed + key))
    for position, letter in enumerate(letters, 1):
        if key.lower() in (letter, str(position)):
            return _choosing(position)
    return saying(f"Press a letter from a to {letters[-1]} to choose.")


def footer(state: State, of_view: list[KeyHelp]) -> list[KeyHelp]:
    """The keys that lead the footer while a lesson plays. `of_view` are the view's."""
    return class_keys.footer(state, _footer_alone(state, of_view))


def _footer_alone(state: State, of_view: list[KeyHelp]) -> list[KeyHelp]:
    playing, outside = touring.playing_in(state), why_outside(state)
    if playing.asking:
        edit = [("↑↓", "choose")] if playing.step.choices else [("backspace", "erase")] if playing.guess.text else []
        back = [("pgup", "back")] if playing.index else []
        return [(NEXT, "question" if outside else "answer"), *edit, *back, ("esc", "leave")]
    if fills_screen(state):
        of_view = []
    elif state.step and playing.parts is not None:  # it shows only what it talks about, and so does its footer
        named = {*keys_in(playing.step.text), *(["→"] if playing.focus else [])}
        of_view = [
            (name, what) for name, what in of_view if name in named or (name in ("←→", "↑↓") and named & set(name))
        ]
    onward = ("l", "lessons") if playing.at_end else (NEXT, "next")
    back = [(BACK, "back")] if playing.index or playing.step.ask else []
    return [onward, *back, *([(RESET, "reset")] if outside else []), ("esc", "leave"), *of_view]
