"""The proof's picture, in the terminal: a cell for each rule on each sample."""

import math
from collections.abc import Sequence

import numpy as np

from tui_erm.core.studies.marked import SAMPLES, Marked, MarkedRule
from tui_erm.ui import phrases, steps
from tui_erm.ui.charts.canvas import Canvas
from tui_erm.ui.charts.inks import Glyph, Ink
from tui_erm.ui.charts.panel import mark_key
from tui_erm.ui.views.proof import grid
from tui_erm.ui.views.proof.ladder import ProofScene

RISK_COLUMNS, WORD_COLUMNS = 6, 5
LEAST_COLUMNS, COLUMNS = RISK_COLUMNS + SAMPLES, WORD_COLUMNS + RISK_COLUMNS + SAMPLES
LEAST_ROWS = 9
ADDED, MANY = "░", "#"


def draw(canvas: Canvas, scene: ProofScene) -> None:
    found = grid.marked(scene)
    margin = min(canvas.width, COLUMNS) - SAMPLES
    labels, cells = canvas.part(width=margin - 1), canvas.part(margin, width=SAMPLES)
    labels.write_right(0, "true risk" if labels.width >= len("true risk") else "risk", Ink.DIM)
    if not found:
        cells.write(0, 0, f"{SAMPLES} samples {phrases.PENDING}", Ink.DIM)
        return
    fill = grid.filling(scene, found)
    room = canvas.height - (4 if scene.name == "realisable" else 3)  # the heading, the brackets and the key
    rows = grid.rows_within(found, room if found.rules <= min(room, len(found.rows)) else room - 2)
    _write_first_that_fits(cells, grid.samples_words(scene, found), f"{SAMPLES} rare samples")
    _draw_labels(labels.part(y=1), rows, with_words=scene.name == "realisable")
    for y, row in enumerate(rows, 1):
        line = cells.part(y=y, height=1)
        line.put(..., "." if canvas.look.ascii else "·", Ink.FRAME)
        _draw_bar(line, row, fill) if fill else _draw_marks(line, row)
    y = 1 + len(rows)
    if len(rows) < found.rules:
        labels.write_right(y, "others" if labels.width >= len("others") else "rest", Ink.DIM)
        _draw_others(cells.part(y=y, height=1), found, rows, fill)
        y += 1
    brackets = [] if fill else grid.brackets(scene, found)
    for row_number, bracket in enumerate(brackets, y):
        _draw_bracket(cells.part(y=row_number), bracket.length, bracket.versions, bracket.ink)
    if fill:
        _write_filling(cells.part(y=y), fill)
    _write_keys(canvas.part(y=y + (1 if fill else len(brackets))), scene, found, len(rows), bool(fill))


def _write_first_that_fits(canvas: Canvas, *versions: str) -> None:
    canvas.write(0, 0, next((each for each in versions if canvas.measure(each) <= canvas.width), versions[-1]), Ink.DIM)


def _draw_labels(canvas: Canvas, rows: Sequence[MarkedRule], with_words: bool) -> None:
    labels = grid.risk_labels(rows)
    for y, (row, label) in enumerate(zip(rows, labels, strict=True)):
        canvas.write_right(y, label, Ink.TRUE)
        if with_words and canvas.width >= WORD_COLUMNS + max(map(len, labels)):
            canvas.write(0, y, *(("bad", Ink.WARN) if row.counted else ("good", Ink.DIM)))


def _draw_marks(line: Canvas, row: MarkedRule) -> None:
    line.put(row.marked[None], Glyph.EVENT, Ink.WARN if row.counted else Ink.DIM)
    line.put(row.picked[None], Glyph.CHOICE, Ink.WARN if row.counted else Ink.EMPIRICAL)


def _draw_bar(line: Canvas, row: MarkedRule, fill: grid.Filling) -> None:
    true, filled = (round(share * fill.columns) for share in fill.shares(row))
    line.put(np.s_[:, :filled], ADDED, Ink.STEP)
    line.put(np.s_[:, :true], Glyph.EVENT, Ink.WARN)


def _draw_others(line: Canvas, found: Marked, rows: Sequence[MarkedRule], fill: grid.Filling | None) -> None:
    """The marks of the counted rules that have no row, so that the columns still add up."""
    if fill:
        shown = [row for row in rows if row.counted or fill.good_too]
        others = (found.rules if fill.good_too else found.counted_rules) - len(shown)
        line.write(0, 0, f"{others:,} more to fill alike", Ink.DIM)
        return
    line.put(..., "." if line.look.ascii else "·", Ink.FRAME)
    counts = found.counts - sum(row.marked.astype(int) for row in rows if row.counted)
    for x in np.flatnonzero(counts).tolist():
        line.write(x, 0, str(counts[x]) if counts[x] < 10 else MANY, Ink.WARN)


def _write_filling(canvas: Canvas, fill: grid.Filling) -> None:
    length = steps.round_from_log(fill.log_length, 2) if fill.log_length > -math.inf else "0"
    versions = f"filled to {length} marks, on average", f"filled to {length}"
    if fill.log_length > math.log(fill.columns):
        versions = f"filled past the edge, to {length} marks", f"{length} marks: runs past the edge"
    _write_first_that_fits(canvas, *versions)


def _draw_bracket(line: Canvas, length: int, versions: Sequence[str], ink: Ink) -> None:
    """With the first words that fit after it, or within it."""
    if length:
        line.write(0, 0, f"└{'─' * (length - 2)}┘" if length > 1 else "┴", ink)
    for words in versions:
        after, size = length + bool(length), line.measure(words)
        if after + size <= line.width or size + 2 <= length:
            line.write(after if after + size <= line.width else (length - size) // 2, 0, words, ink)
            return


def _write_keys(canvas: Canvas, scene: ProofScene, found: Marked, shown: int, filled: bool) -> None:
    keys = [mark_key(Ink.DIM if scene.name == "realisable" else Ink.WARN, Glyph.EVENT, grid.MEANINGS[scene.name])]
    if filled:
        keys = [mark_key(Ink.WARN, Glyph.EVENT, "truly expected"), mark_key(Ink.STEP, ADDED, "added")]
    elif scene.name == "realisable":
        keys.append(mark_key(Ink.EMPIRICAL, Glyph.CHOICE, "ERM's pick"))
    canvas.write_right(0, "  ".join(keys))
    if shown < found.rules:
        top = f"Top {shown} of {found.rules:,} rules"
        digits = [f"{top}; digits count marks", f"Top {shown} rules; digits count marks"] * (not filled)
        canvas.write_right(1, next(each for each in [*digits, top] if len(each) <= canvas.width), Ink.DIM)
