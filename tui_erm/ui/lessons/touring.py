"""Moving through a lesson."""

from msgspec.structs import replace

from tui_erm.notation import plain
from tui_erm.ui.lessons.scope import why_outside
from tui_erm.ui.state.changes import refocused, start
from tui_erm.ui.state.lesson import Guess, Lesson, Playing
from tui_erm.ui.state.state import Pace, State

LONGEST_GUESS = 20


def playing_in(state: State) -> Playing:
    """For the moves that are offered only while a lesson plays."""
    assert state.playing is not None
    return state.playing


def _enter(state: State, playing: Playing) -> State:
    step = playing.step
    custom = step.origin if step.origin.path else state.custom
    entered = replace(state, scenario=step.scenario, origin=step.origin, custom=custom, playing=playing, pace=Pace())
    entered = refocused(replace(entered, focus=step.focus or "n", detailed=False, introducing=False, store=()))
    return entered.saying(f"{why}.") if (why := step.scenario.unasked.why) else entered


def opening(lesson: Lesson, index: int = 0) -> State:
    """The first state of a playground that opens on a lesson."""
    return begin(replace(start(lesson.steps[0].origin), custom=None), lesson, index)


def begin(state: State, lesson: Lesson, index: int = 0) -> State:
    return resume(state, Playing(lesson, (Guess(),) * len(lesson.steps), index))


def resume(state: State, place: Playing) -> State:
    is_another = state.playing is not None and state.playing.title != place.title
    return _enter(state.leaving_lesson() if is_another else state, place)


def with_guess(state: State, guess: Guess) -> State:
    playing = playing_in(state)
    guesses = (*playing.guesses[: playing.index], guess, *playing.guesses[playing.index + 1 :])
    return replace(state, playing=replace(playing, guesses=guesses))


def guess(state: State, text: str) -> State:
    return with_guess(state, Guess(plain(text).lstrip()[:LONGEST_GUESS]))


def forward(state: State) -> State:
    if not (playing := state.playing):
        return state.saying("Page down moves through a lesson. Press l to start one.")
    if playing.asking and why_outside(state):
        return reset(state)
    if playing.asking:
        return replace(state, playing=replace(playing, answered=True))
    if playing.at_end:
        return state.saying("That was the last step. Press l for another lesson, or esc to explore.")
    return _enter(state, replace(playing, index=playing.index + 1, answered=False))


def back(state: State) -> State:
    """From an answer to its question, or else to the step before."""
    playing = playing_in(state)
    if playing.step.ask and playing.answered:
        return _enter(state, replace(playing, answered=False))
    return previous(state)


def previous(state: State) -> State:
    """The step before, with any question answered."""
    playing = playing_in(state)
    if playing.index:
        return _enter(state, replace(playing, index=playing.index - 1, answered=True))
    return _enter(state, replace(playing, answered=False)) if playing.step.ask else state


def reset(state: State) -> State:
    return _enter(state, playing_in(state))


def places_left(state: State) -> list[Playing]:
    present = state.playing.title if state.playing else None
    return [each for each in state.left if each.title != present]
