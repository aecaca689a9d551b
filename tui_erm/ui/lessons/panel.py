"""A lesson's step, above the view."""

from tui_erm.ui.charts.canvas import Canvas
from tui_erm.ui.charts.inks import Ink, Shade
from tui_erm.ui.charts.panel import panel
from tui_erm.ui.charts.text import NO_BREAK, inked, key, shaded, unbroken, width
from tui_erm.ui.lessons.keys import NEXT, RESET
from tui_erm.ui.lessons.lesson import Playing, playing_in
from tui_erm.ui.lessons.placeholders import fill, parts_needed
from tui_erm.ui.state.scene import Scene
from tui_erm.ui.state.state import State

TEXT_ROWS, FIELD_COLUMNS = 4, 8


def needs(state: State) -> set[str]:
    """The parts of the results that the step quotes. The answer's are worked out while the question waits."""
    playing = playing_in(state)
    return parts_needed(f"{playing.step.ask} {playing.step.answer} {playing.step.text}") if playing else set()


def draw_step(body: Canvas, scene: Scene) -> Canvas:
    """Returns the room that is left."""
    if not (playing := playing_in(scene.state)):
        return body
    step = playing.step
    rows = list(body.wrap(fill(step.ask if playing.asking else step.text, scene)))
    if playing.asking:
        rows.append(_field(playing))
    elif step.ask and (comparison := _comparison(playing, scene)):
        rows = [*body.wrap(comparison), *rows]
    top, body = body.above(1 + max(TEXT_ROWS + bool(step.ask), len(rows)))
    place = f"step {playing.index + 1} of {len(playing.lesson.steps)}"
    changed = f"changed: {key(RESET)} resets  " if step.differs_from(scene.scenario) else ""
    area = panel(top, step.title, changed + place, place)
    for y, row in enumerate(rows):
        area.write(0, y, row)
    return body


def _field(playing: Playing) -> str:
    typed = unbroken(f" {playing.guess}_")
    field = shaded(Shade.FOCUS, inked(Ink.STRONG, typed + NO_BREAK * (FIELD_COLUMNS - width(typed))))
    return f"{inked(Ink.STRONG, 'Type your guess:')} {field} and press {key(NEXT)}."


def _comparison(playing: Playing, scene: Scene) -> str:
    """The guess was about the step as it was asked, so it goes once a control moves."""
    step, guess = playing.step, playing.guess.strip()
    if step.differs_from(scene.scenario):
        return ""
    guessed = f"Your guess: {inked(Ink.STRONG, guess)}" if guess else ""
    answer = f"The answer: {inked(Ink.STRONG, fill(step.answer, scene))}" if step.answer else ""
    return f"{guessed}    {answer}".strip()
