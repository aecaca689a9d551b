"""The class's chart, in the view's place: its guesses, or what its samples gave."""

from statistics import fmean, median

import numpy as np

from tui_erm.core.numerics.strict import exceeds
from tui_erm.notation import counted, percent, real, rounded
from tui_erm.ui.charts.canvas import Canvas
from tui_erm.ui.charts.inks import Ink
from tui_erm.ui.charts.panel import panel
from tui_erm.ui.charts.text import inked
from tui_erm.ui.lessons import marking
from tui_erm.ui.lessons.marking import LETTERS, verdict_on
from tui_erm.ui.lessons.placeholders import numbers_in, unit_of
from tui_erm.ui.lessons.scope import why_outside
from tui_erm.ui.lessons.together import entries
from tui_erm.ui.lessons.together.histogram import Mark, draw_histogram
from tui_erm.ui.lessons.together.moves import cued_step, in_class, together_in
from tui_erm.ui.state.scene import Scene
from tui_erm.ui.state.state import State

NAMED = ("true risk", "empirical risk", "largest gap")  # the live numbers whose names read well in a heading


def exists(state: State) -> bool:
    """Guests see no guesses until the lecturer shares them."""
    together, playing = state.together, in_class(state)
    if together is None or playing is None or why_outside(state):
        return False
    if together.leading:
        return bool(playing.step.ask or playing.step.each)
    return bool(playing.step.ask) and together.cue.stage != "asked"


def is_shown(state: State) -> bool:
    """An answer's text is about the picture, so that comes back with it."""
    if not exists(state):
        return False
    together = together_in(state)
    due = {"asked": together.cue.guesses, "polled": True, "told": together.results}[together.cue.stage]
    return bool(due) != together.flipped and not state.detailed


def draw(canvas: Canvas, scene: Scene) -> None:
    step = cued_step(scene.state)
    if not scene.state.captioned:
        canvas = canvas.write_at_foot(canvas.wrap(sentence(scene)))
    if _is_of_results(scene.state):
        _draw_results(canvas, scene)
        return
    area = panel(canvas, "The class's guesses")
    if step.choices:
        _draw_choices(area, scene)
    else:
        answer = _answer(scene)
        mark = None if answer is None else Mark(answer, "answer", Ink.TRUE)
        draw_histogram(area, _numbers(scene.state), unit_of(step.answer, scene), Ink.YOURS, mark)


def sentence(scene: Scene) -> str:
    state, step = scene.state, cued_step(scene.state)
    if _is_of_results(state):
        return _about_results(scene)
    guesses, numbers, right = together_in(state).cue.guesses, _numbers(state), right_count(scene)
    if not guesses:
        return "There are no guesses."
    words = [f"{len(guesses)} answered."]
    if step.choices:
        counts = [f"{numbers.count(place + 1)} chose {LETTERS[place]}" for place in range(len(step.choices))]
        words.append(f"{', '.join(counts)}.")
    elif numbers:
        words.append(f"The median guess is {real(median(numbers))}{unit_of(step.answer, scene)}.")
    if unread := len(guesses) - len(numbers):
        words.append(f"{unread} gave no number.")
    if right is not None:
        words.append(f"{right} got it right.")
    return " ".join(words)


def right_count(scene: Scene) -> int | None:
    """None until the answer is shown, and where the question has no verdict."""
    state, step = scene.state, cued_step(scene.state)
    if together_in(state).cue.stage != "told":
        return None
    if step.correct:
        return _numbers(state).count(step.correct)
    if step.tolerance is None or (answer := _answer(scene)) is None:
        return None
    return sum(verdict_on(guess, answer, step.tolerance) == "right" for guess in _numbers(state))


def _is_of_results(state: State) -> bool:
    together = together_in(state)
    return together.leading and together.cue.stage == "told" and bool(cued_step(state).each)


# Guesses


def _numbers(state: State) -> list[float]:
    return [guess for guess in together_in(state).cue.guesses if guess is not None]


def _answer(scene: Scene) -> float | None:
    step, answer = cued_step(scene.state), together_in(scene.state).cue.answer
    return marking.answer_number(step, answer, scene) if marking.has_one_answer(step) else None


def _draw_choices(area: Canvas, scene: Scene) -> None:
    step, is_told = cued_step(scene.state), together_in(scene.state).cue.stage == "told"
    counts = [_numbers(scene.state).count(position) for position in range(1, len(step.choices) + 1)]
    spacing = 2 if area.height >= 2 * len(counts) else 1
    for place, count in enumerate(counts):
        is_right = is_told and place + 1 == step.correct
        ink = Ink.TRUE if is_right else Ink.YOURS
        bar = "█" * -(-count * (area.width - 20) // max(*counts, 1))
        note = inked(ink, "  the answer") if is_right else ""
        row = f"{inked(Ink.STRONG, LETTERS[place])} {count:>3} {inked(ink, bar)}{note}"
        area.write(0, spacing * (place + 1) - 1, row)


# Results


def _limit_words(scene: Scene) -> str:
    return "ε" if entries.limit_name(cued_step(scene.state), scene) == "epsilon" else "bound"


def _over(state: State) -> list[bool]:
    results = together_in(state).results
    return [each.limit is not None and exceeds(each.value / 100, each.limit / 100) for each in results]


def _draw_results(canvas: Canvas, scene: Scene) -> None:
    step, results = cued_step(scene.state), together_in(scene.state).results
    (name,) = numbers_in(step.each)
    name = name.removeprefix("my_").replace("_", " ")
    area = panel(canvas, f"The {name if name in NAMED else 'result'} on each guest's own sample")
    mark = None
    if limits := [each.limit for each in results if each.limit is not None]:
        words = _limit_words(scene)
        ink = Ink.TOLERANCE if words == "ε" else Ink.BOUND
        mark = Mark(fmean(limits), "mean bound" if np.ptp(limits) else words, ink, is_edge=True)
    values = [each.value for each in results]
    draw_histogram(area, values, unit_of(step.each, scene), Ink.TRUE, mark, _over(scene.state))


def _about_results(scene: Scene) -> str:
    results = together_in(scene.state).results
    if not results:
        return "No guest has drawn a sample yet."
    samples = counted(len(results), "sample")
    if all(each.limit is None for each in results):
        mean = rounded(fmean(each.value for each in results), 3)
        return f"Over {samples}, the mean is {mean}{unit_of(cued_step(scene.state).each, scene)}."
    over = sum(_over(scene.state))
    limit = "ε" if _limit_words(scene) == "ε" else "the bound"
    unlucky = inked(Ink.WARN, f"{over} of {samples} ({percent(over / len(results))})")
    delta = inked(Ink.TOLERANCE, percent(scene.settings.delta))
    return f"{unlucky} came out over {limit}. The share that we allow, δ, is {delta}."
