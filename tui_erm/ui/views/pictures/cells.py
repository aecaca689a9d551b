"""Random labels: the line's cells, row after row, with those that the sample saw and those that it missed."""

import math
from typing import cast

import numpy as np
from msgspec import Struct

from tui_erm.core.distributions.random_labels import Labelled, RandomLabels
from tui_erm.core.numerics.arrays import Bools, Ints
from tui_erm.notation import counted
from tui_erm.ui.charts.axes import Axis
from tui_erm.ui.charts.canvas import Canvas
from tui_erm.ui.charts.chart import Chart, Field, Layer, Marks
from tui_erm.ui.charts.inks import Glyph, Ink, Shade
from tui_erm.ui.charts.panel import mark_key, panel, shade_key
from tui_erm.ui.charts.text import unbroken
from tui_erm.ui.views.pictures.subject import GLYPHS, INKS, LABELS, Subject

PROBES = 9  # places in a cell at which a rule is asked, since it may change its label there
KEY_ROWS, MOST_IN_A_FIGURE = 3, 900
WRONG = "mostly wrong"


class CellsShown(Struct, frozen=True):
    """The first cells of the line."""

    seen: Bools
    labels: Bools  # that most of a seen cell's points have
    wrong: Bools | None  # whether the rule is wrong on most of a cell; it needs the truth

    @classmethod
    def of(cls, subject: Subject, count: int) -> "CellsShown":
        assert subject.sample
        law = cast(RandomLabels, subject.scene.distribution)
        fallen = law.cell_of(subject.sample.x)
        points, positives = (np.bincount(each, minlength=law.cells) for each in (fallen, fallen[subject.sample.y]))
        wrong = None
        if subject.rule and subject.law:
            x = (np.arange(count)[:, None] + (np.arange(PROBES) + 0.5) / PROBES).ravel() / law.cells
            likelier = cast(Labelled, subject.law.in_use).positive_chance(x) > 0.5
            wrong = (subject.rule.predict(x) != likelier).reshape(count, PROBES).mean(axis=1) > 0.5
        return cls(points[:count] > 0, (2 * positives > points)[:count], wrong)

    @property
    def groups(self) -> list[tuple[Ints, Glyph, Ink, str]]:
        """The cells that have each mark, and its meaning."""
        seen = [(self.seen & (self.labels == y), GLYPHS[y], INKS[y], f"seen: {LABELS[y]}") for y in (1, 0)]
        every = [*seen, (~self.seen, Glyph.MISSED, Ink.FRAME, "missed")]
        return [(np.flatnonzero(picked), glyph, ink, name) for picked, glyph, ink, name in every]


def _columns(cells: int, most_columns: int, most_rows: int) -> int:
    """As near to a square as the room allows."""
    return max(1, min(most_columns, max(math.ceil(math.sqrt(cells)), math.ceil(cells / max(most_rows, 1)))))


def draw(canvas: Canvas, subject: Subject) -> None:
    total, body = cast(RandomLabels, subject.scene.distribution).cells, panel(canvas, subject.scored_title)
    if not subject.sample:
        return
    most_rows = max(body.height - (KEY_ROWS if body.width < 60 else 1), 1)
    width = 2 if total <= most_rows * (body.width // 2) else 1  # of a cell
    columns = _columns(total, body.width // width, most_rows)
    count = min(total, columns * most_rows)
    found = CellsShown.of(subject, count)
    y, x = np.divmod(np.arange(count), columns)
    for picked, glyph, ink, _ in found.groups if body.cells.size else ():
        body.put((y[picked], width * x[picked]), glyph, ink)
    for offset in range(width) if found.wrong is not None and body.cells.size else ():
        body.shade(Shade.DIFFERS, (y[found.wrong], width * x[found.wrong] + offset))
    keys = body.part(y=int(y[-1]) + 1)
    for row, text in enumerate(keys.wrap("  ".join(_keys(found, total, shaded=width > 1 or canvas.look.shaded)))):
        if row < keys.height:
            keys.write(0, row, text, Ink.DIM)


def _keys(found: CellsShown, total: int, shaded: bool) -> list[str]:
    count, seen = len(found.seen), int(found.seen.sum())
    keys = [mark_key(INKS[1], f"{GLYPHS[1]}{GLYPHS[0]}", f"{seen:,} seen")]
    keys.append(mark_key(Ink.DIM, Glyph.MISSED, f"{count - seen:,} missed"))
    if found.wrong is not None and shaded:
        keys.append(shade_key(Shade.DIFFERS, f"{WRONG}: {found.wrong.sum():,}"))
    return [unbroken(f"{counted(total, 'cell')}:" if count == total else f"The first {count:,} cells:"), *keys]


def charts(subject: Subject) -> list[Chart]:
    total = cast(RandomLabels, subject.scene.distribution).cells
    count = min(total, MOST_IN_A_FIGURE)
    found, columns = CellsShown.of(subject, count), math.ceil(math.sqrt(count))
    rows = math.ceil(count / columns)
    layers: list[Layer] = []
    if found.wrong is not None:
        wrong = np.pad(found.wrong, (0, rows * columns - count)).reshape(rows, columns)[::-1]
        layers.append(Field(wrong.repeat(8, axis=0).repeat(8, axis=1), Shade.DIFFERS, WRONG))
    layers += [Marks(at % columns, -(at // columns), glyph, ink, name) for at, glyph, ink, name in found.groups]
    x, y = (Axis(low, high, whole=True, label=lambda _: "") for low, high in ((-0.5, columns - 0.5), (0.5 - rows, 0.5)))
    across = f"{'the' if count == total else 'the first'} {counted(count, 'cell')}, row after row"
    return [Chart(subject.title, x, y, layers, across, "", to_scale=True)]
