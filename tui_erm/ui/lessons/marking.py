"""Setting the answer and a verdict beside a guess, once the results give the answer."""

from msgspec.structs import replace

from tui_erm.ui.charts.text import bare
from tui_erm.ui.lessons import placeholders
from tui_erm.ui.lessons.guesses import Guess, Verdict, number_in, verdict_on
from tui_erm.ui.lessons.lesson import Playing, Step, playing_in
from tui_erm.ui.lessons.numbers import NUMBERS
from tui_erm.ui.lessons.touring import with_guess
from tui_erm.ui.state.scene import Scene
from tui_erm.ui.state.state import State


def recorded(scene: Scene) -> State:
    """The state with its guess marked, so that the verdict stays when the controls move."""
    playing = playing_in(scene.state)
    if playing is None or (guess := marked(playing, scene)) == playing.guess:
        return scene.state
    return with_guess(scene.state, guess)


def marked(playing: Playing, scene: Scene) -> Guess:
    """A guess is about the step as it was asked, so no other state changes its mark."""
    step, guess = playing.step, playing.guess
    if not (step.ask and playing.answered and placeholders.is_known(step.answer, scene)):
        return guess
    if placeholders.numbers_in(step.answer) and playing.why_not_as_asked(scene.state):
        return guess
    if guess.answer and placeholders.keys_in(step.ask):  # it was asked of whatever its keys had led to
        return guess
    answer = bare(placeholders.fill(step.answer, scene))
    return replace(guess, answer=answer, verdict=_verdict(step, guess, answer))


def _verdict(step: Step, guess: Guess, answer: str) -> Verdict | None:
    if step.correct and guess.choice:
        return "right" if guess.choice == step.correct else "wrong"
    if step.tolerance is None:
        return None
    is_chance = any(NUMBERS[name].is_chance for name in placeholders.numbers_in(step.answer))
    in_percent = "%" in answer or is_chance
    guessed, true = number_in(guess.text, in_percent), number_in(answer, in_percent)
    if guessed is None or true is None:
        return None
    if is_chance and "%" not in answer:  # too small or too large to be written as a percentage
        true *= 100
    return verdict_on(guessed, true, step.tolerance)
