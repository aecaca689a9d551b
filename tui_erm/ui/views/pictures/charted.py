"""The pictures as charts, for a figure. On paper there is room for each point, where a terminal must count them."""

from collections.abc import Iterator
from typing import cast

import numpy as np
from msgspec.structs import replace

from tui_erm.core.distributions.table import Table
from tui_erm.core.numerics.arrays import Bools, Floats, Numbers
from tui_erm.core.numerics.sampling import generator
from tui_erm.notation import plain, shortened
from tui_erm.ui.charts.axes import Axis
from tui_erm.ui.charts.chart import Chart, Field, Layer, Marks, Polyline, Upright
from tui_erm.ui.charts.inks import Glyph, Ink, Shade
from tui_erm.ui.views.pictures import curve, plane, table
from tui_erm.ui.views.pictures.subject import GLYPHS, INKS, LABELS, Subject

MOST_POINTS, MOST_TOSSES, MOST_CATEGORIES = 1000, 100, 7
NEW_POINTS = 200
FINENESS = 400  # places along each side, at which a rule is asked
LANES = Axis(-0.5, 1.5, whole=True, label=lambda lane: LABELS[int(lane)])


def labelled(x: Numbers, y: Numbers, labels: Bools, wrong: Bools) -> Iterator[Marks]:
    for missed in (False, True):
        for label in (1, 0):
            picked = (labels == label) & (wrong == missed)
            ink, name = (Ink.WARN, f"{LABELS[label]}, an error") if missed else (INKS[label], f"label {LABELS[label]}")
            yield Marks(x[picked], y[picked], GLYPHS[label], ink, name)


def lanes(title: str, axis: Axis, points: tuple[Numbers, Bools, Bools], *behind: Layer, spread: float = 0.3) -> Chart:
    """A lane for each label, in which the points are scattered so that they can be seen apart."""
    x, labels, wrong = points
    y = labels + generator(0).uniform(-spread, spread, len(x))
    return Chart(title, axis, LANES, [*behind, *labelled(x, y, labels, wrong)], axis.name, "label", tall=0.36)


def on_line(subject: Subject) -> list[Chart]:
    axis, rule = Axis(*subject.line.span, subject.scene.scenario.x_name), subject.rule
    edges = np.linspace(axis.low, axis.high, 5 * FINENESS + 1)
    behind: list[Layer] = []
    if rule:
        says = np.asarray(rule.predict((edges[1:] + edges[:-1]) / 2), bool)
        behind.append(Field(says[None], Shade.PLUS, f"{subject.says} +1"))
        behind += [Upright(rule.cut, subject.ink)] if rule.cut is not None else []
    elif subject.law:
        masses = subject.line.table(edges)[:, 1:-1]
        behind.append(Field(masses.argmax(axis=0)[None] > 0, Shade.PLUS, "+1 is likelier"))
    sample = lanes(subject.titled(MOST_POINTS), axis, subject.first_points(MOST_POINTS), *behind)
    if not subject.shifted:
        return [sample]
    x, labels = plane.new_points(subject, NEW_POINTS)
    wrong = subject.wrong_on(x, labels)
    unnamed = replace(sample, layers=[replace(layer, name="") for layer in sample.layers])  # one legend serves both
    return [unnamed, lanes("New points, from a shifted world", axis, (x, labels, wrong), *behind)]


def of_tosses(subject: Subject) -> list[Chart]:
    _, labels, wrong = subject.first_points(MOST_TOSSES)
    axis = Axis(0.5, len(labels) + 0.5, "toss", whole=True)
    return [lanes(subject.titled(len(labels)), axis, (np.arange(len(labels)) + 1, labels, wrong), spread=0)]


def of_table(subject: Subject) -> list[Chart]:
    """Along the one column that the rule looks at, or else in the order drawn."""
    data, rule = cast(Table, subject.scene.distribution).data, subject.rule
    (rows, labels, wrong), title = subject.first_points(MOST_POINTS), subject.titled(MOST_POINTS)
    if rule and (column := rule.column):
        title, values = f"{title}: {table.rule_words(subject)}", data.features[column][rows]
        if column in data.categories:
            names, places = table.commonest_first(values, data.categories[column], MOST_CATEGORIES)
            shown = [shortened(name, 14) for name in names]
            axis = Axis(-0.5, len(shown) - 0.5, plain(column), whole=True, label=lambda place: shown[int(place)])
            x = places + generator(1).uniform(-0.35, 0.35, len(places))
            return [lanes(title, axis, (x, labels, wrong))]
        if numeric := table.numeric_axis(data.features[column], values):
            axis = replace(numeric, name=plain(column) + (f" ({numeric.name})" if numeric.name else ""))
            cut = [] if rule.cut is None else [Upright(float(np.clip(rule.cut, axis.low, axis.high)), subject.ink)]
            return [lanes(title, axis, (values.clip(axis.low, axis.high), labels, wrong), *cut)]
    axis = Axis(0.5, len(rows) + 0.5, "rows, in the order drawn", whole=True)
    return [lanes(title, axis, (np.arange(len(rows)) + 1, labels, wrong))]


def grid(x: Axis, y: Axis) -> Floats:
    """The middles of a field's cells, as [row, column, x or y]."""
    middles = (np.arange(FINENESS) + 0.5) / FINENESS
    return np.stack(np.meshgrid(*(axis.low + (axis.high - axis.low) * middles for axis in (x, y))), axis=-1)


def in_plane(subject: Subject) -> list[Chart]:
    """In a shifted world, new points get a picture too."""
    points, labels, _ = subject.first_points(MOST_POINTS)
    first = _plane(subject, subject.titled(MOST_POINTS), points, labels, with_truth=not subject.shifted)
    if not subject.shifted:
        return [first]
    return [first, _plane(subject, "New points", *plane.new_points(subject, NEW_POINTS), with_truth=True)]


def _plane(subject: Subject, title: str, points: Numbers, labels: Bools, with_truth: bool) -> Chart:
    left, right, bottom, top = subject.frame
    x, y = Axis(left, right), Axis(bottom, top)
    regions = plane.regions(subject if with_truth else replace(subject, law=None), grid(x, y).reshape(-1, 2))
    fields = [Field(cells.reshape(FINENESS, -1), shade, name) for shade, (cells, name) in regions.items()]
    across, up = plane.axis_names(subject) or ("x₁", "x₂")
    marks = labelled(points[:, 0], points[:, 1], labels, subject.wrong_on(points, labels))
    return Chart(title, x, y, [*fields, *marks], across, up, to_scale=True)


def of_curve(subject: Subject) -> list[Chart]:
    chart, scene, sample = curve.chart(subject), subject.scene, subject.sample
    assert sample
    x = np.linspace(chart.x.low, chart.x.high, FINENESS)
    others = (scene.results.others or ()) if scene.shows("others") else ()
    fits = [Polyline(x, fit.predict(x), Ink.FRAME, "other samples' fits") for fit in others]
    ys = sample.y[: curve.MOST_POINTS].clip(chart.y.low, chart.y.high)
    points = Marks(sample.x[: curve.MOST_POINTS], ys, Glyph.POINT, Ink.TEXT, "sample")
    return [replace(chart, layers=[*fits, *chart.layers, points])]
