"""Moving through a lesson."""

from dataclasses import replace

from tui_erm.notation import plain
from tui_erm.ui.lessons.lesson import Lesson, Playing, playing_in
from tui_erm.ui.state.changes import refocused
from tui_erm.ui.state.state import Pace, State

LONGEST_GUESS = 20


def _enter(state: State, playing: Playing) -> State:
    step = playing.step
    own = step.origin if step.origin.path else state.own
    entered = replace(state, scenario=step.scenario, origin=step.origin, own=own, playing=playing, pace=Pace())
    return refocused(replace(entered, focus=step.focus or "n", detailed=False, introducing=False, store=()))


def begin(state: State, lesson: Lesson, index: int = 0) -> State:
    is_another = state.playing is not None and state.playing.title != lesson.title
    return _enter(state.leaving_lesson() if is_another else state, Playing(lesson, index))


def guess(state: State, text: str) -> State:
    playing = playing_in(state)
    return replace(state, playing=replace(playing, guess=plain(text).lstrip()[:LONGEST_GUESS])) if playing else state


def forward(state: State) -> State:
    if not (playing := playing_in(state)):
        return state.saying("Page down moves through a lesson. Press l to start one.")
    if playing.asking:
        return replace(state, playing=replace(playing, answered=True))
    if playing.at_end:
        return state.saying("That was the last step. Press l for another lesson, or esc to explore.")
    return begin(state, playing.lesson, playing.index + 1)


def back(state: State) -> State:
    if not (playing := playing_in(state)):
        return state
    if playing.step.ask and playing.answered:
        return begin(state, playing.lesson, playing.index)
    return _enter(state, Playing(playing.lesson, playing.index - 1, answered=True)) if playing.index else state


def reset(state: State) -> State:
    return _enter(state, playing) if (playing := playing_in(state)) else state


def places_left(state: State) -> list[Playing]:
    present = state.playing.title if state.playing else None
    return [each for each in state.left if isinstance(each, Playing) and each.title != present]
