"""Rows of a table: along the one column that the rule looks at, or else counted by label."""

from collections.abc import Sequence
from typing import cast

import numpy as np

from tui_erm.core.distributions.dataset import Dataset
from tui_erm.core.distributions.table import Table
from tui_erm.core.numerics.arrays import Floats, Ints, Numbers
from tui_erm.notation import counted, plain, shortened
from tui_erm.ui.charts.axes import Axis
from tui_erm.ui.charts.canvas import Canvas
from tui_erm.ui.charts.inks import Ink
from tui_erm.ui.charts.panel import panel
from tui_erm.ui.charts.text import inked
from tui_erm.ui.views.pictures.lanes import MARGIN, MOST_POINTS, UNCOLOURED_ERRORS, Lanes, errors_key, tallies
from tui_erm.ui.views.pictures.subject import INKS, LABELS, Subject

CATEGORY_COLUMNS = 8  # at least, for a bar and its name
ROOM_FOR_INFINITY = 0.1  # of the axis, so that the infinite values stand apart at its end


def draw(canvas: Canvas, subject: Subject) -> None:
    data, rule, title = cast(Table, subject.scene.distribution).data, subject.rule, subject.titled(MOST_POINTS)
    room = max(8, canvas.width - canvas.measure(title) - 4)
    name = inked(subject.ink, shortened(rule_words(subject), room))
    area = panel(canvas, title, f"{name}  {errors_key(canvas.look)}" if rule else "", name)
    if not subject.sample:
        return
    if rule and rule.column in data.categories:
        _draw_categories(area, subject, data, rule.column)
    elif not (rule and rule.column and _draw_numbers(area, subject, data, rule.column)):
        _draw_counts(area, subject, data)


def rule_words(subject: Subject) -> str:
    """What the rule tests, where that is one column."""
    data, rule = cast(Table, subject.scene.distribution).data, subject.rule
    if not (rule and rule.column):
        return ""
    constant = rule.cut is None and rule.column not in data.categories
    return f"{subject.says} {'' if constant else '+1 if '}{plain(rule.name)}"


def numeric_axis(values: Floats, drawn: Floats) -> Axis | None:
    """None where the values are too close together, or too far apart, to put on an axis."""
    is_finite = np.isfinite(values)
    low, high = float(values.min(where=is_finite, initial=np.inf)), float(values.max(where=is_finite, initial=-np.inf))
    if not 1e-9 * max(abs(low), 1e-200) < high - low < 1e200:
        return None
    room = ROOM_FOR_INFINITY * (high - low)
    left_off = {"missing": np.isnan(drawn).sum(), "infinite": np.isinf(drawn).sum()}
    name = ", ".join(f"{count:,} {kind}" for kind, count in left_off.items() if count)
    return Axis(low - room * (-np.inf in values), high + room * (np.inf in values), name)


def _draw_numbers(area: Canvas, subject: Subject, data: Dataset, column: str) -> bool:
    """Returns whether it could."""
    values, (rows, labels, wrong) = data.features[column], subject.first_points(MOST_POINTS)
    if not (axis := numeric_axis(values, values[rows])):
        return False
    known, low, high, lanes = ~np.isnan(values[rows]), axis.low, axis.high, Lanes(area, axis)
    lanes.points(values[rows][known].clip(low, high), labels[known], wrong[known])
    lanes.cut(subject)
    return True


def commonest_first(codes: Numbers, names: Sequence[str], places: int) -> tuple[list[str], Ints]:
    """The names of the categories that occur, in order, and each code's place. Those that do not fit share the last."""
    sizes, place_of = np.bincount(codes, minlength=len(names)), np.zeros(len(names), int)
    order = np.argsort(-sizes, kind="stable")[: np.count_nonzero(sizes)]
    place_of[order] = np.minimum(np.arange(len(order)), places - 1)
    shown = [names[code] or "missing" for code in order[:places]]
    return [*shown[:-1], "others"] if len(order) > places else shown, place_of[codes]


def _draw_categories(area: Canvas, subject: Subject, data: Dataset, column: str) -> None:
    """One bar a category."""
    rows, labels, wrong = subject.first_points(MOST_POINTS)
    codes, width = data.features[column][rows], area.width - MARGIN
    names, places = commonest_first(codes, data.categories[column], max(1, width // CATEGORY_COLUMNS))
    bars = len(names)
    each = min(width // bars, 2 * CATEGORY_COLUMNS)
    columns = np.arange(width)
    inside = (columns % each < each - 1) & (columns < bars * each)
    bar_at = np.minimum(columns // each, bars - 1)
    masses, errors = (counts[:, bar_at] * inside for counts in tallies(places, labels, wrong, bars))
    Lanes(area.part(height=area.height - 1), Axis(0, 1), ruled=False).bars(masses, errors)
    for bar, name in enumerate(names):
        area.write(MARGIN + bar * each, area.height - 1, shortened(name, each - 1), Ink.DIM)


def _draw_counts(area: Canvas, subject: Subject, data: Dataset) -> None:
    """A bar for each label, with the errors at its end."""
    _, labels, wrong = subject.first_points(MOST_POINTS)
    masses, errors = (counts[:, 0].tolist() for counts in tallies(np.zeros(len(labels), int), labels, wrong, 1))
    scale = max(area.width - MARGIN - 41, 4) / max(masses)
    names = ("tails", "heads") if subject.by_coins else data.label_names
    for row, label in enumerate((1, 0)):
        line = area.part(MARGIN, row, height=1)
        area.write(MARGIN - 3, row, LABELS[label], INKS[label])
        whole, missed = (int(np.ceil(count[label] * scale)) for count in (masses, errors))
        line.put(np.s_[:, :whole], "▆", INKS[label])
        line.put(np.s_[:, whole - missed : whole], "▆" if area.look.colours else UNCOLOURED_ERRORS, Ink.WARN)
        text = f"{shortened(names[label], 12)}: {counted(masses[label], 'row')}"
        line.write(whole + 1, 0, f"{text}, {errors[label]:,} wrong" if subject.rule else text, Ink.DIM)
