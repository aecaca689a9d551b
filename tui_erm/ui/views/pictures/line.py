"""Points on a line: a histogram for each label, over the stretches where the rule says +1."""

from typing import cast

import numpy as np

from tui_erm.core.distributions.line import Line
from tui_erm.core.numerics.arrays import Bools, Floats
from tui_erm.notation import counted
from tui_erm.ui.charts.axes import Axis
from tui_erm.ui.charts.canvas import CHARACTER, Canvas
from tui_erm.ui.charts.inks import Glyph, Ink, Shade
from tui_erm.ui.charts.panel import mark_key, panel, shade_key
from tui_erm.ui.views.pictures.lanes import MOST_POINTS, Lanes, errors_key
from tui_erm.ui.views.pictures.subject import Subject

SHIFTED_ROWS = 7  # the least that both distributions need
WRONG_STRETCH = "━"  # of the axis, where the rule is wrong on most new points


def span(subject: Subject) -> tuple[float, float]:
    return cast(Line, subject.law.in_use if subject.law else subject.scene.distribution).span


def draw(canvas: Canvas, subject: Subject) -> None:
    x_name, both = subject.scene.scenario.x_name, subject.shifted and canvas.height >= SHIFTED_ROWS
    axis = Axis(*span(subject), x_name if len(x_name) > 1 else "")
    upper, lower = canvas.above((canvas.height - 1) // 2 if both else canvas.height)
    lanes = Lanes(upper.part(y=1), axis, ruled=not both)
    lanes.area.answer("picture")
    canvas.write(2, canvas.height - 1, "" if axis.name else x_name)
    cells = [] if subject.cell_edges is None else [counted(len(subject.cell_edges) + 1, "cell")]
    title, keys = ", ".join([subject.titled(MOST_POINTS), *cells]), _draw_rule(lanes, subject)
    if subject.sample:
        places, labels, wrong = subject.first_points(MOST_POINTS)
        lanes.points(places, labels, wrong)
        keys += [errors_key(canvas.look)] if wrong.any() and not (subject.score and canvas.look.colours) else []
    _draw_cut(lanes, subject)
    if both:
        _draw_new_points(lower, subject, axis)
    elif subject.law and subject.rule and upper.measure("  ".join([title, *keys, _wrong_key(subject)])) < upper.width:
        keys += _draw_differences(lanes, subject)
    elif subject.law and not subject.rule:
        lanes.area.shade(Shade.PLUS, np.broadcast_to(_masses(lanes, subject).argmax(axis=0) > 0, lanes.area.shape))
        keys.append(shade_key(Shade.PLUS, "+1 is likelier"))
    notes = ["  ".join(keys[:count]) for count in range(len(keys), 0, -1)]
    panel(upper, title, *notes, _cut_key(subject, briefly=True))


def _says_positive(lanes: Lanes, subject: Subject) -> Bools:
    assert subject.rule is not None
    return np.asarray(subject.rule.predict(lanes.plot.centres), bool)


def _draw_rule(lanes: Lanes, subject: Subject) -> list[str]:
    """Returns its key."""
    if not (rule := subject.rule):
        return []
    says = _says_positive(lanes, subject)
    if rule.cut is not None:
        return [_cut_key(subject)]
    lanes.area.shade(Shade.PLUS, np.broadcast_to(says, lanes.area.shape))
    if subject.cell_edges is not None and len(subject.cell_edges) < lanes.area.width / 1.5:
        columns = lanes.plot.columns(subject.cell_edges)
        lanes.area.put(np.s_[:, columns], "│", Ink.FRAME)
        bare = lanes.axis_row.cells[CHARACTER] == ord(lanes.area.spell("─"))
        lanes.axis_row.put(bare & np.isin(np.arange(lanes.area.width), columns), "┴", Ink.DIM)
    return [shade_key(Shade.PLUS, f"{subject.says} +1") if says.any() else "rule: −1 on new x"]


def _cut_key(subject: Subject, briefly: bool = False) -> str:
    if not (rule := subject.rule) or rule.cut is None:
        return ""
    side = "≥" if rule.predict(np.array([rule.cut]))[0] else "<"
    test = f"+1 if {subject.scene.scenario.x_name} {side} {rule.name.rpartition(' ')[2]}"
    return mark_key(subject.ink, Glyph.CUT, test if briefly else f"rule: group {test}")


def _wrong_key(subject: Subject) -> str:
    return mark_key(Ink.WARN, WRONG_STRETCH, "wrong here" if subject.noiseless else "mostly wrong")


def _draw_cut(lanes: Lanes, subject: Subject) -> None:
    if subject.rule and subject.rule.cut is not None and lanes.area.width:
        lanes.cut(subject.rule.cut, subject.ink)


def _masses(lanes: Lanes, subject: Subject) -> Floats:
    """Of new points, as [label, column]."""
    assert subject.law is not None
    edges = np.linspace(lanes.plot.x.low, lanes.plot.x.high, lanes.area.width + 1)
    return cast(Line, subject.law.in_use).table(edges)[:, 1:-1]


def _differs(lanes: Lanes, subject: Subject) -> Bools:
    """The columns in which the rule gives the less likely label. One that the best rule itself cuts is left out."""
    negatives, positives = _masses(lanes, subject)
    lead = np.where(_says_positive(lanes, subject), negatives - positives, positives - negatives)
    assert subject.law is not None
    turns = lanes.plot.columns(cast(Line, subject.law.in_use).turning_points)
    cut_through = np.isin(np.arange(len(lead)), turns) & ~(np.roll(lead, 1) > 0) & ~(np.roll(lead, -1) > 0)
    return (lead > 1e-12) & ~cut_through


def _draw_differences(lanes: Lanes, subject: Subject) -> list[str]:
    """Along the axis, where they hide nothing. Returns their key."""
    differs = _differs(lanes, subject)[None][: lanes.axis_row.height]
    if differs.sum() < 2:  # a column is no finer than the rounding of two cuts to columns
        return []
    lanes.axis_row.put(
        differs & (lanes.axis_row.cells[CHARACTER] == ord(lanes.area.spell("─"))), WRONG_STRETCH, Ink.WARN
    )
    return [_wrong_key(subject)]


def _draw_new_points(canvas: Canvas, subject: Subject, axis: Axis) -> None:
    lanes = Lanes(panel(canvas, "New points", "the same rule, in a shifted world"), axis)
    _draw_rule(lanes, subject)
    masses = _masses(lanes, subject)
    masses[masses < 0.01 * masses.max()] = 0  # a tail goes on for ever
    says = _says_positive(lanes, subject) if subject.rule else None
    lanes.bars(masses, masses * (False if says is None else np.array([says, ~says])))
    _draw_cut(lanes, subject)
