"""A bar for each bound, over the two risks, with how often each broke."""

import math

import numpy as np

from tui_erm.ui.charts.axes import Axis
from tui_erm.ui.charts.canvas import CHARACTER, SPACE, Canvas
from tui_erm.ui.charts.inks import Glyph, Ink, Shade
from tui_erm.ui.phrases import PENDING
from tui_erm.ui.state.scene import Scene
from tui_erm.ui.views.bounds.charts import TICK, risk_axis
from tui_erm.ui.views.bounds.rows import BoundRow, rows, selected
from tui_erm.ui.views.words import share

NAME_COLUMNS, VALUE_COLUMNS, BROKE_COLUMNS, INVALID = 21, 7, 7, "invalid"
FURTHER_ROWS = 5  # the column's name, a blank, the two risks and the axis


def height(scene: Scene) -> int:
    return len(rows(scene)) + FURTHER_ROWS


def draw(canvas: Canvas, scene: Scene) -> None:
    """Short of room, the axis goes first, and then the blank row."""
    listed, chosen, axis = rows(scene), selected(scene), risk_axis(scene)
    labels = VALUE_COLUMNS + len(INVALID) * any(not row.promise.valid for row in listed)
    track = canvas.part(NAME_COLUMNS, width=canvas.width - NAME_COLUMNS - BROKE_COLUMNS - labels)
    if scene.results.truth:
        canvas.write_right(0, "broke", Ink.DIM)
    for y, row in enumerate(listed[: canvas.height - 1], 1):
        _draw_bound(canvas.part(y=y, height=1), row, row.bound is chosen.bound, axis, track.width)
    true = scene.average_true_risk
    if true is not None:
        _mark_truth(track.part(y=1, height=len(listed)), listed, _columns(true, axis, track.width))
    below = canvas.part(y=1 + len(listed) + (canvas.height >= height(scene) - 1))
    risks = (("true risk", true, Ink.TRUE), ("empirical risk", scene.mean_empirical_risk, Ink.EMPIRICAL))
    for y, (name, risk, ink) in enumerate(risks[: below.height]):
        below.write(1, y, name, ink)
        if ink == Ink.TRUE and not scene.results.truth:
            below.write(NAME_COLUMNS, y, "hidden", Ink.DIM)
        else:
            _draw_bar(below.part(NAME_COLUMNS, y, height=1), risk, "▆", ink, axis, track.width)
    if below.height > len(risks):
        _draw_axis(below.part(NAME_COLUMNS, len(risks), height=1), axis, track.width)


def _draw_bound(line: Canvas, row: BoundRow, is_selected: bool, axis: Axis, width: int) -> None:
    line.answer("bound", row.bound.name)
    name, rest = line.beside(NAME_COLUMNS - 1, gap=1)
    name.write(0, 0, f" {row.title}", Ink.DIM if row.lacks else Ink.TEXT)
    if is_selected:
        name.write(0, 0, f"▸{row.title}", Ink.STRONG)
        name.shade(Shade.FOCUS)
    if row.lacks:
        why = f"needs {row.lacks}"
        rest.write(0, 0, why if rest.measure(why) <= rest.width else "does not apply", Ink.DIM)
        return
    standing = row.standing
    end = _draw_bar(rest, standing.mean if standing else None, "▆" if is_selected else "━", Ink.BOUND, axis, width)
    if not row.promise.valid:
        rest.write(end + 1, 0, INVALID, Ink.WARN)
    if standing and standing.broken is not None:
        too_often = row.promise.verdict(standing.broken, standing.trials).too_often
        rest.write_right(0, share(standing.broken / standing.trials), Ink.WARN if too_often else Ink.DIM)


def _columns(risk: float, axis: Axis, width: int) -> int:
    return round(min(risk / axis.high, 1) * width)


def _draw_bar(line: Canvas, risk: float | None, glyph: str, ink: Ink, axis: Axis, width: int) -> int:
    """Returns the column after its number."""
    if risk is None:
        return line.write(0, 0, PENDING, Ink.DIM)
    length = _columns(risk, axis, width)
    line.put(np.s_[:, :length], glyph, ink)
    return line.write(length + bool(length), 0, _briefly(risk), ink)


def _briefly(risk: float) -> str:
    if risk >= 10:
        return ">999%"
    return ">99%" if 0.995 <= risk < 1 else share(risk)


def _mark_truth(bars: Canvas, listed: list[BoundRow], length: int) -> None:
    """Up through the bars, from the end of the true risk's. It covers no words."""
    column = max(length - 1, 0)
    for y, row in enumerate(listed[: bars.height]):
        under = chr(bars.cells[CHARACTER, y, column])
        if row.standing and under in (*bars.spell("▆━"), chr(SPACE)):
            bars.put(np.s_[y, column], Glyph.UPRIGHT, Ink.TRUE)


def _draw_axis(line: Canvas, axis: Axis, width: int) -> None:
    line.put(np.s_[:, :width], "─", Ink.FRAME)
    ticks = math.floor(axis.high / TICK + 1e-9)
    for tick in range(0, ticks + 1, 1 if width >= 6 * ticks else ticks):
        line.write(_columns(tick * TICK, axis, width), 0, share(tick * TICK), Ink.DIM)
