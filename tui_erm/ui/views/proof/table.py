"""The ladder as a table in words, with the selected step explained below it."""

from itertools import pairwise

import numpy as np

from tui_erm.core.numerics.estimate import Probability
from tui_erm.core.studies.ladders import why_no_step
from tui_erm.core.studies.proof import bad_count
from tui_erm.ui import phrases, steps
from tui_erm.ui.charts.canvas import Canvas
from tui_erm.ui.charts.inks import Ink, Shade
from tui_erm.ui.views.proof.ladder import ENDS, ProofScene, ink_of, rungs

HEADER = ("step", "at most", "loses")
LEAST_COLUMNS = (18, 7, 5)  # so that the chart holds still while the numbers arrive
LEAST_BAR = 6
Row = tuple[str, str, str]  # under that header


def _chance_text(scene: ProofScene, step: str) -> str:
    if value := scene.values[step]:
        return steps.figure(value)
    if why_no_step(scene.name, step, scene.experiment):
        return "none" if step in ENDS else "unknown"
    if not scene.results.truth:
        return "hidden"
    return "unknown" if scene.proof.finished else phrases.PENDING


def _rises(scene: ProofScene) -> dict[str, tuple[Probability, Probability]]:
    """On the way to the bound, each step's value and that of the last step above it that has one."""
    known = [(step, value) for step, value in scene.values.items() if value] if scene.ends[1] else []
    return {step: (value, above) for (_, above), (step, value) in pairwise(known)}


def _rows(scene: ProofScene) -> dict[str, Row]:
    rows, rises = {}, _rises(scene)
    for step in scene.values:
        title = scene.promise.step_title(steps.described(scene.name, step, scene.guarantees).title)
        rows[step] = title, _chance_text(scene, step), steps.factor(*rises[step]) if step in rises else ""
    return rows


def _widths(canvas: Canvas, rows: dict[str, Row]) -> list[int]:
    columns = zip(*rows.values(), strict=True)
    return [max(least, *map(canvas.measure, texts)) for least, texts in zip(LEAST_COLUMNS, columns, strict=True)]


def least_width(canvas: Canvas, scene: ProofScene) -> int:
    return sum(_widths(canvas, _rows(scene))) + len(HEADER)


def draw(canvas: Canvas, scene: ProofScene, pictured: bool = False) -> None:
    """Beside the picture, the words are about that, and the factors give way if room is short."""
    rows, worst = _rows(scene), steps.worst(scene.values)
    # As logarithms, the steps' losses add up to that of the whole proof.
    losses = {step: log for step, rise in _rises(scene).items() if (log := steps.log_factor(*rise)) and log > 0}
    _, chance_end, factor_end = np.cumsum(np.add(_widths(canvas, rows), 1)).tolist()

    def write(line: Canvas, row: Row, ink: Ink, factor_ink: Ink) -> None:
        title, chance, factor = row
        line.write(1, 0, title, ink)
        line.part(width=chance_end).write_right(0, chance, ink)
        if factor_end <= line.width:
            line.part(width=factor_end).write_right(0, factor, factor_ink)

    if scene.guided and scene.step:  # the lesson has yet to explain the later steps
        rows = dict(list(rows.items())[: 1 + list(rows).index(scene.step)])
    if canvas.height > len(rows):
        header, canvas = canvas.above(1)
        write(header, HEADER, Ink.DIM, Ink.DIM)
    for y, (step, row) in enumerate(rows.items()):
        line = canvas.part(y=y, height=1)
        line.answer("rung", str(rungs(scene).index((scene.name, step))))
        if chosen := step == scene.step:
            line.shade(Shade.BAR)
            line.write(0, 0, "▸", Ink.STRONG)
        ink = ink_of(step) if chosen or ink_of(step) != Ink.STEP else Ink.TEXT  # only what has a line has a colour
        write(line, row, ink, Ink.WARN if step == worst else Ink.DIM)
        if step in losses and (track := line.part(factor_end + 1)).width >= LEAST_BAR:
            length = round(losses[step] / max(losses.values()) * track.width)
            track.put(np.s_[:, :length], "━", Ink.WARN if step == worst else ink)
    _explain(canvas.part(1, len(rows)), scene, scene.step or next(iter(rows)), pictured)


def _explain(canvas: Canvas, scene: ProofScene, step: str, pictured: bool) -> None:
    """As much as fits: the formula with the reason, and then the arithmetic, where the step is nothing else."""
    words, value = steps.described(scene.name, step, scene.guarantees), scene.values[step]
    reason = why_no_step(scene.name, step, scene.experiment) or (pictured and words.drawn) or words.reason
    if not value and scene.results.truth and scene.proof.finished and reason == words.reason:
        reason += " Here they are too many to add up."
    if not scene.promise.valid:  # then a later step may be smaller
        reason = reason.replace(steps.LATER_STEPS, "With an assumption broken, the proof does not apply.")
    letters = steps.in_letters(words.formula)
    with_letters = letters and len(canvas.wrap(letters)) + len(canvas.wrap(reason)) <= canvas.height
    paragraphs = [(letters, Ink.STRONG), (reason, Ink.TEXT)] if with_letters else [(reason, Ink.TEXT)]
    if value and "{N}" in words.formula:
        formula = steps.formula(scene.name, step, scene.guarantees, bad_count(scene.proof.log_bad))
        paragraphs.append((f"{formula} = {phrases.value(value)}", ink_of(step)))
    while paragraphs and (spare := canvas.height - sum(len(canvas.wrap(text)) for text, _ in paragraphs)) < 0:
        paragraphs.pop()
    y = 0
    for place, (text, ink) in enumerate(paragraphs):
        y = canvas.paragraph(y + (place < spare), text, ink)
