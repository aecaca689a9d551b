"""The ladder as a table in words, with the selected step explained below it."""

from itertools import pairwise

import numpy as np
from msgspec import Struct
from msgspec.structs import astuple

from tui_erm.core.live.proofs import why_no_step
from tui_erm.core.studies.ladders import LadderName
from tui_erm.core.studies.proof import bad_count
from tui_erm.ui import phrases, steps
from tui_erm.ui.charts.canvas import Canvas
from tui_erm.ui.charts.inks import Ink, Shade
from tui_erm.ui.state.scene import Scene
from tui_erm.ui.views.proof.ladder import ENDS, factors, ink_of, proof, rungs, selected, values, worst_step

HEADER = ("step", "at most", "loses")
LEAST_COLUMNS = (18, 7, 5)  # so that the chart holds still while the numbers arrive
LEAST_BAR = 6


class StepRow(Struct, frozen=True):
    title: str
    chance: str
    factor: str


def chance_text(scene: Scene, name: LadderName, step: str) -> str:
    if value := values(scene, name)[step]:
        return steps.figure(value)
    if why_no_step(name, step, scene.experiment):
        return "none" if step in ENDS else "unknown"
    if not scene.results.truth:
        return "hidden"
    return "unknown" if proof(scene, name).finished else phrases.PENDING


def _rows(scene: Scene, name: LadderName) -> dict[str, StepRow]:
    lost = factors(scene, name)
    return {
        step: StepRow(_title(scene, name, step), chance_text(scene, name, step), lost.get(step, ""))
        for step in values(scene, name)
    }


def _title(scene: Scene, name: LadderName, step: str) -> str:
    return scene.promise.step_title(steps.described(name, step, scene.guarantees).title)


def _widths(canvas: Canvas, rows: dict[str, StepRow]) -> list[int]:
    columns = zip(*map(astuple, rows.values()), strict=True)
    return [max(least, *map(canvas.measure, texts)) for least, texts in zip(LEAST_COLUMNS, columns, strict=True)]


def least_width(canvas: Canvas, scene: Scene, name: LadderName) -> int:
    return sum(_widths(canvas, _rows(scene, name))) + len(HEADER)


def draw(canvas: Canvas, scene: Scene, name: LadderName, pictured: bool = False) -> None:
    """Beside the picture, the words are about that, and the factors give way if room is short."""
    rows, losses, worst = _rows(scene, name), _log_losses(scene, name), worst_step(scene, name)
    _, chance_end, factor_end = np.cumsum(np.add(_widths(canvas, rows), 1)).tolist()

    def write(line: Canvas, row: StepRow, inks: tuple[Ink, Ink, Ink]) -> None:
        line.write(1, 0, row.title, inks[0])
        line.part(width=chance_end).write_right(0, row.chance, inks[1])
        if factor_end <= line.width:
            line.part(width=factor_end).write_right(0, row.factor, inks[2])

    if scene.guided and selected(scene)[0] == name:  # the lesson has yet to explain the later steps
        rows = dict(list(rows.items())[: 1 + list(rows).index(selected(scene)[1])])
    if canvas.height > len(rows):
        header, canvas = canvas.above(1)
        write(header, StepRow(*HEADER), (Ink.DIM, Ink.DIM, Ink.DIM))
    for y, (step, row) in enumerate(rows.items()):
        line = canvas.part(y=y, height=1)
        line.answer("rung", str(rungs(scene).index((name, step))))
        if chosen := (name, step) == selected(scene):
            line.shade(Shade.BAR)
            line.write(0, 0, "▸", Ink.STRONG)
        ink = ink_of(step) if chosen or ink_of(step) != Ink.STEP else Ink.TEXT  # only what has a line has a colour
        write(line, row, (ink, ink, Ink.WARN if step == worst else Ink.DIM))
        if step in losses:
            _draw_bar(
                line.part(factor_end + 1), losses[step] / max(losses.values()), Ink.WARN if step == worst else ink
            )
    explained = selected(scene)[1] if selected(scene)[0] == name else next(iter(rows))
    _explain(canvas.part(1, len(rows)), scene, name, explained, pictured)


def _log_losses(scene: Scene, name: LadderName) -> dict[str, float]:
    """Of the steps that lose anything. As logarithms they add up to the loss of the whole proof."""
    known = [(step, value) for step, value in values(scene, name).items() if value]
    logs = {step: steps.log_factor(value, above) for (_, above), (step, value) in pairwise(known)}
    return {step: log for step, log in logs.items() if log and log > 0 and step in factors(scene, name)}


def _draw_bar(canvas: Canvas, share: float, ink: Ink) -> None:
    if canvas.width >= LEAST_BAR:
        canvas.put(np.s_[:, : round(share * canvas.width)], "━", ink)


def _explain(canvas: Canvas, scene: Scene, name: LadderName, step: str, pictured: bool) -> None:
    """As much as fits: the formula with the reason, and then the arithmetic, where the step is nothing else."""
    words, value = steps.described(name, step, scene.guarantees), values(scene, name)[step]
    reason = why_no_step(name, step, scene.experiment) or (pictured and words.drawn) or words.reason
    if not value and scene.results.truth and proof(scene, name).finished and reason == words.reason:
        reason += " Here they are too many to add up."
    if not scene.promise.valid:  # then a later step may be smaller
        reason = reason.replace(steps.LATER_STEPS, "With an assumption broken, the proof does not apply.")
    letters = steps.in_letters(words.formula)
    with_letters = letters and len(canvas.wrap(letters)) + len(canvas.wrap(reason)) <= canvas.height
    paragraphs = [(letters, Ink.STRONG), (reason, Ink.TEXT)] if with_letters else [(reason, Ink.TEXT)]
    if value and "{N}" in words.formula:
        formula = steps.formula(name, step, scene.guarantees, bad_count(proof(scene, name).log_bad))
        paragraphs.append((f"{formula} = {phrases.value(value)}", ink_of(step)))
    while paragraphs and (spare := canvas.height - sum(len(canvas.wrap(text)) for text, _ in paragraphs)) < 0:
        paragraphs.pop()
    y = 0
    for place, (text, ink) in enumerate(paragraphs):
        y = canvas.paragraph(y + (place < spare), text, ink)
