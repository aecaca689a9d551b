"""The parts of the error at the present settings, as a sum. It is the chart's key too."""

import numpy as np

from tui_erm.ui import phrases
from tui_erm.ui.charts.canvas import Canvas
from tui_erm.ui.charts.inks import Glyph, Ink
from tui_erm.ui.charts.text import NO_BREAK, inked, shaded
from tui_erm.ui.views.errors import areas
from tui_erm.ui.views.errors.parts import ESTIMATION, EXCESS, Part, parts_shown
from tui_erm.ui.views.errors.places import NO_PARTS, SizedScene
from tui_erm.ui.views.names import sized
from tui_erm.ui.views.words import amount

COLUMNS, INDENT = 30, 3


def draw(canvas: Canvas, scene: SizedScene) -> None:
    run, scenario = scene.results.run, scene.scenario
    size = [sized(scene, scenario.value(scene.experiment.tuned))] if scene.experiment.has_sizes else []
    if canvas.height > 6:
        line, canvas = canvas.above(2 if canvas.height > 15 else 1)
        line.write(0, 0, f"At {', '.join([*size, f'N = {phrases.setting(scene.settings.n)}'])}", Ink.DIM)
    if not scene.results.truth:
        canvas.paragraph(0, "The parts of the error are measured on new points, so a learner cannot see them.")
    elif not scene.has_parts:
        canvas.paragraph(0, NO_PARTS)
    if not (run and scene.has_parts):
        return
    parts, words = parts_shown(scene, run), canvas.part(INDENT)
    explained = sum(1 + len(words.wrap(_meaning(scene, part))) for part in parts) + 2 <= canvas.height
    y = 0
    for part, value in parts.items():
        canvas.write(0, y, f"{shaded(part.shade, NO_BREAK * 2)} {part.name}")
        canvas.write_right(y, amount(scene, value, Ink.STRONG, decimals=2))
        y = words.paragraph(y + 1, _meaning(scene, part), Ink.DIM) if explained else y + 1
    has_medians = run.average == "median" or scene.tradeoff.medians
    words.put(np.s_[y : y + 1], "─", Ink.FRAME)
    words.write(0, y + 1, f"{run.average} true risk" if has_medians else "true risk, in all", Ink.TRUE)
    words.write_right(y + 1, amount(scene, run.true_risk.value, Ink.TRUE, decimals=2))
    y += 2 + (y + 2 + sum(len(canvas.wrap(note)) for note in _notes(scene)) < canvas.height)
    for note in _notes(scene):
        if y + len(canvas.wrap(note)) <= canvas.height:
            y = canvas.paragraph(y, note, Ink.DIM)


def _meaning(scene: SizedScene, part: Part) -> str:
    if scene.settings.shift and part in (ESTIMATION, EXCESS):
        return "it learned from a sample, and before the shift"
    return part.meaning


def _notes(scene: SizedScene) -> list[str]:
    """On what the chart shows besides the parts."""
    if not scene.results.tradeoff or scene.shows_along_n or areas.is_shown(scene):
        return []
    notes = [f"{inked(Ink.STRONG, Glyph.BEST)} stands over the best {scene.noun}"] * scene.shows("best")
    if (wild := scene.first_wild_place) is not None:
        notes.append(f"From {scene.size_at(wild)}, wild fits leave only the median.")
    return notes
