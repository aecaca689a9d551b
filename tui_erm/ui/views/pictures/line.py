"""Points on a line: a histogram for each label, over the stretches where the rule says +1."""

import numpy as np

from tui_erm.core.numerics.arrays import Bools, Floats
from tui_erm.notation import counted
from tui_erm.ui.charts.axes import Axis
from tui_erm.ui.charts.canvas import Canvas
from tui_erm.ui.charts.inks import Glyph, Ink, Shade
from tui_erm.ui.charts.panel import mark_key, panel, shade_key
from tui_erm.ui.views.pictures.lanes import MOST_POINTS, Lanes, errors_key
from tui_erm.ui.views.pictures.subject import Subject

SHIFTED_ROWS = 7  # the least that both distributions need
WRONG_STRETCH = "━"  # of the axis, where the rule is wrong on most new points


def draw(canvas: Canvas, subject: Subject) -> None:
    x_name, both = subject.scene.scenario.x_name, subject.shifted and canvas.height >= SHIFTED_ROWS
    axis = Axis(*subject.line.span, x_name if len(x_name) > 1 else "")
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
    lanes.cut(subject)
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
    if rule.cut is not None:
        return [_cut_key(subject)]
    says = _says_positive(lanes, subject)
    lanes.area.shade(Shade.PLUS, np.broadcast_to(says, lanes.area.shape))
    if subject.cell_edges is not None and len(subject.cell_edges) < lanes.area.width / 1.5:
        columns = lanes.plot.columns(subject.cell_edges)
        lanes.area.put(np.s_[:, columns], "│", Ink.FRAME)
        lanes.mark_axis(np.isin(np.arange(lanes.area.width), columns), "┴", Ink.DIM)
    return [shade_key(Shade.PLUS, f"{subject.says} +1") if says.any() else "rule: −1 on new x"]


def _cut_key(subject: Subject, briefly: bool = False) -> str:
    if not (rule := subject.rule) or rule.cut is None:
        return ""
    side = "≥" if rule.predict(np.array([rule.cut]))[0] else "<"
    test = f"+1 if {subject.scene.scenario.x_name} {side} {rule.name.rpartition(' ')[2]}"
    return mark_key(subject.ink, Glyph.CUT, test if briefly else f"rule: group {test}")


def _wrong_key(subject: Subject) -> str:
    return mark_key(Ink.WARN, WRONG_STRETCH, "wrong here" if subject.noiseless else "mostly wrong")


def _masses(lanes: Lanes, subject: Subject) -> Floats:
    """Of new points, as [label, column]."""
    edges = np.linspace(lanes.plot.x.low, lanes.plot.x.high, lanes.area.width + 1)
    return subject.line.table(edges)[:, 1:-1]


def _draw_differences(lanes: Lanes, subject: Subject) -> list[str]:
    """Along the axis, the columns in which the rule gives the less likely label. Returns their key."""
    negatives, positives = _masses(lanes, subject)
    lead = np.where(_says_positive(lanes, subject), negatives - positives, positives - negatives)
    turns = lanes.plot.columns(subject.line.turning_points)  # a column that the best rule itself cuts is left out
    cut_through = np.isin(np.arange(len(lead)), turns) & ~(np.roll(lead, 1) > 0) & ~(np.roll(lead, -1) > 0)
    differs = (lead > 1e-12) & ~cut_through
    if differs.sum() < 2 or not lanes.axis_row.height:  # a column is no finer than the rounding of two cuts to columns
        return []
    lanes.mark_axis(differs, WRONG_STRETCH, Ink.WARN)
    return [_wrong_key(subject)]


def _draw_new_points(canvas: Canvas, subject: Subject, axis: Axis) -> None:
    lanes = Lanes(panel(canvas, "New points", "the same rule, in a shifted world"), axis)
    _draw_rule(lanes, subject)
    masses = _masses(lanes, subject)
    masses[masses < 0.01 * masses.max()] = 0  # a tail goes on for ever
    says = _says_positive(lanes, subject) if subject.rule else None
    lanes.bars(masses, masses * (False if says is None else np.array([says, ~says])))
    lanes.cut(subject)
