"""Reading a guess, and setting the answer and a verdict beside it once the results give the answer."""

import re
from contextlib import suppress

from msgspec.structs import replace

from tui_erm.errors import InputError
from tui_erm.notation import parse_real
from tui_erm.ui.charts.text import bare
from tui_erm.ui.lessons import placeholders
from tui_erm.ui.lessons.scope import why_not_as_asked
from tui_erm.ui.lessons.touring import with_guess
from tui_erm.ui.state.lesson import Guess, Playing, Step, Verdict
from tui_erm.ui.state.scene import Scene
from tui_erm.ui.state.state import State

LETTERS = "abcdef"  # of the choices, since a click on a view's tab presses a digit

_NUMBER = re.compile(r"-?(?:\d[\d,]*\.?\d*|\.\d+)(?:[e^/]-?\d+)?")
_THOUSANDS = re.compile(r"-?[1-9]\d{0,2}(,\d{3})+(\.\d*)?")
_STRAY_KEYS = re.compile(r"(?<!\d)[a-z]\d|\d(?!e-\d)[a-z]{1,2}\b")  # such as t2i, but not 1e4 or 26points
_MULTIPLE = re.compile(r"\d *(k\b|m\b|hundred|thousand|million)")


def number_in(text: str, in_percent: bool) -> float | None:
    """The one number in some words, in the answer's unit. A bare number is taken to be in that unit already."""
    text = text.lower().replace("−", "-")
    found = [number.rstrip(",") for number in _NUMBER.findall(text)]
    if len(found) != 1 or _MULTIPLE.search(text) or _STRAY_KEYS.search(text):
        return None
    (number,) = found
    number = number.replace(",", "" if _THOUSANDS.fullmatch(number) else ".")
    with suppress(InputError):
        if "%" in text:
            return parse_real(number) / (1 if in_percent else 100)
        return parse_real(number) * (100 if in_percent and "/" in number else 1)
    return None


def verdict_on(guess: float, answer: float, tolerance: float) -> Verdict:
    if abs(guess - answer) <= tolerance + 1e-9 * abs(answer):  # 0.4 − 0.3 is a little over 0.1
        return "right"
    return "low" if guess < answer else "high"


def recorded(scene: Scene) -> State:
    """The state with its guess marked, so that the verdict stays when the controls move."""
    playing = scene.state.playing
    if playing is None or (guess := marked(playing, scene)) == playing.guess:
        return scene.state
    return with_guess(scene.state, guess)


def marked(playing: Playing, scene: Scene) -> Guess:
    """A guess is about the step as it was asked, so no other state changes its mark."""
    step, guess = playing.step, playing.guess
    if not (step.ask and playing.answered):
        return guess
    if answer := _lecturers_answer(playing, scene.state):
        return replace(guess, answer=answer, verdict=_verdict(step, guess, answer, scene))
    if not placeholders.is_known(step.answer, scene):
        return guess
    if placeholders.numbers_in(step.answer) and why_not_as_asked(step, scene.state):
        return guess
    if guess.answer and placeholders.keys_in(step.ask):  # it was asked of whatever its keys had led to
        return guess
    answer = bare(placeholders.fill(step.answer, scene))
    return replace(guess, answer=answer, verdict=_verdict(step, guess, answer, scene))


def has_one_answer(step: Step) -> bool:
    """Whether a question is about the same state on every screen of a class."""
    return not (step.each or placeholders.keys_in(step.ask))


def _lecturers_answer(playing: Playing, state: State) -> str:
    """A whole class is marked by one answer, and at once, however far each guest's own trials have come."""
    together = state.together
    follows = together and not together.leading and together.title == playing.title
    return together.cue.answer if together and follows and has_one_answer(playing.step) else ""


def _verdict(step: Step, guess: Guess, answer: str, scene: Scene) -> Verdict | None:
    if step.correct and guess.choice:
        return "right" if guess.choice == step.correct else "wrong"
    if step.tolerance is None:
        return None
    guessed, true = guessed_number(step, guess, scene), answer_number(step, answer, scene)
    return None if guessed is None or true is None else verdict_on(guessed, true, step.tolerance)


def guessed_number(step: Step, guess: Guess, scene: Scene) -> float | None:
    return number_in(guess.text, in_percent=placeholders.unit_of(step.answer, scene) == "%")


def answer_number(step: Step, answer: str, scene: Scene) -> float | None:
    """The number in a written answer, in the unit that guesses are read in."""
    in_percent = placeholders.unit_of(step.answer, scene) == "%"
    number = number_in(answer, in_percent)
    is_bare_chance = in_percent and "%" not in answer  # too small or too large to be written as a percentage
    return 100 * number if number and is_bare_chance else number
