"""How the lecturer moves a class on, and how a guest follows."""

from typing import Any

from msgspec.structs import replace

from tui_erm.ui.lessons import touring
from tui_erm.ui.lessons.marking import number_in
from tui_erm.ui.lessons.scope import why_outside
from tui_erm.ui.state import visits
from tui_erm.ui.state.lesson import Playing, Step
from tui_erm.ui.state.state import State
from tui_erm.ui.state.together import Cue, Stage, Together

HELD = "The class is on a question. You can explore once its answer is shown."


def together_in(state: State) -> Together:
    assert state.together is not None
    return state.together


def having(state: State, **changes: Any) -> State:
    return replace(state, together=replace(together_in(state), **changes))


def in_class(state: State) -> Playing | None:
    """The class's lesson, unless this screen has left it to explore."""
    playing = state.playing
    return playing if playing and state.together and playing.title == state.together.title else None


def place_in(state: State) -> Playing:
    """The same, whether it is playing or has been left."""
    title = together_in(state).title
    return in_class(state) or next(place for place in touring.places_left(state) if place.title == title)


def cued_step(state: State) -> Step:
    return place_in(state).lesson.steps[together_in(state).cue.index]


def gathered(state: State) -> State:
    """A state that is playing a lesson, as the start of a class."""
    playing = touring.playing_in(state)
    return replace(state, together=Together(playing.title, Cue(playing.index, "asked" if playing.asking else "told")))


def rejoined(state: State) -> State:
    index, stage = together_in(state).cue.place
    place = replace(place_in(state), index=index, answered=stage == "told")
    return touring.resume(visits.remembering(state), place)


def flipped(state: State) -> State:
    return having(state, flipped=not together_in(state).flipped)


def checked(wanted: State, present: State) -> State:
    """No guest leaves an open question for a screen that might answer it, and the menu opens no copy of the lesson."""
    together, playing = together_in(wanted), in_class(wanted)
    if playing and playing.lesson is not place_in(present).lesson:
        return rejoined(present)
    if together.leading:
        return wanted
    is_open = together.cue.stage != "told"
    in_step = playing and (playing.index, playing.asking) == (together.cue.index, is_open)
    if is_open and not (playing and in_step and not wanted.detailed and not why_outside(wanted)):
        return present.saying(HELD)
    return rejoined(present) if playing and not in_step else wanted


def _cued(state: State, cue: Cue) -> State:
    together = together_in(state)
    return having(state, cue=cue, flipped=together.flipped and cue.place == together.cue.place)


def _staged(state: State, stage: Stage) -> State:
    return _cued(state, replace(together_in(state).cue, stage=stage))


# The lecturer


def led(state: State) -> State:
    """With the cue at the lecturer's own place. While they explore, the class stays where it is."""
    if not (playing := in_class(state)):
        return state
    cue = together_in(state).cue
    if not playing.asking:
        return _cued(state, Cue(playing.index, "told", answer=playing.guess.answer))
    return _cued(state, Cue(playing.index, "polled" if cue.place == (playing.index, "polled") else "asked"))


def forward(state: State) -> State:
    """The guesses come between a question and its answer."""
    playing = place_in(state)
    if together_in(state).cue.stage == "asked" and not why_outside(state):
        return _staged(state, "polled")
    if playing.at_end and not playing.asking:
        return state.saying("That was the last step. Guests can explore until you press q.")
    return touring.forward(state)


def back(state: State) -> State:
    return _staged(state, "asked") if together_in(state).cue.stage == "polled" else touring.back(state)


# A guest


def with_a_sample_each(state: State, seat: int) -> State:
    """At a step with `each`, every seat has a sample of its own."""

    def custom(step: Step) -> Step:
        scenario = step.scenario.resampled(seat, step.scenario.settings.failing)
        return replace(step, scenario=scenario) if step.each else step

    playing = place_in(state)
    lesson = replace(playing.lesson, steps=tuple(map(custom, playing.lesson.steps)))
    return touring.resume(state, replace(playing, lesson=lesson))


def followed(state: State, cue: Cue) -> State:
    """One who has left the lesson to explore is called back only by a step that needs everyone."""
    before, state = together_in(state).cue, _cued(state, cue)
    if cue.place == before.place:
        return state
    if (playing := in_class(state)) and cue.index == before.index and before.stage != "told":
        return replace(state, playing=replace(playing, answered=cue.stage == "told")).saying("")
    if playing or cue.stage != "told" or cued_step(state).each:
        return rejoined(state).saying("")
    return state


def sent(state: State) -> State:
    """A guess counts as it is typed, so this only says so."""
    playing = place_in(state)
    if not (playing.guess.text or playing.guess.choice):
        return state.saying("Make a guess first. The lecturer will show the answer.")
    state = touring.with_guess(state, replace(playing.guess, sent=True))
    if playing.guess.text and number_in(playing.guess.text, in_percent=False) is None:
        return state.saying("Only a single number can go on the class's chart. You can guess again.", warning=True)
    return state.saying("Your guess is counted. You can change it until the answer is shown.")
