"""A lesson's step, above the view."""

from tui_erm.ui.charts.canvas import Canvas
from tui_erm.ui.charts.inks import Ink
from tui_erm.ui.charts.panel import panel
from tui_erm.ui.charts.text import inked, key
from tui_erm.ui.lessons.lesson import playing_in
from tui_erm.ui.lessons.placeholders import fill, parts_needed
from tui_erm.ui.state.scene import Scene
from tui_erm.ui.state.state import State

TEXT_ROWS = 4


def needs(state: State) -> set[str]:
    """The parts of the results that the step's text quotes."""
    playing = playing_in(state)
    return parts_needed(playing.step.ask + playing.step.text) if playing else set()


def draw_step(body: Canvas, scene: Scene) -> Canvas:
    """Returns the room that is left."""
    if not (playing := playing_in(scene.state)):
        return body
    step = playing.step
    text = fill(step.ask if playing.asking else step.text, scene)
    if playing.asking:
        text += " " + inked(Ink.STRONG, "Predict, then press ") + key("pgdn") + "."
    top, body = body.above(1 + max(TEXT_ROWS, len(body.wrap(text))))
    place = f"{playing.index + 1}/{len(playing.lesson.steps)}"
    changed = f"changed: {key('home')} resets  " if step.differs_from(scene.scenario) else ""
    panel(top, step.title, changed + place, place).paragraph(0, text)
    return body
