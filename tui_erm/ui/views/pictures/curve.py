"""Points with real labels, the target that they scatter about, and the curves that a learner fits."""

from collections.abc import Iterable, Sequence
from typing import Any, cast

import numpy as np

from tui_erm.core.distributions.curve import Curve
from tui_erm.core.numerics.arrays import Floats
from tui_erm.ui.charts.axes import Axis
from tui_erm.ui.charts.canvas import Canvas
from tui_erm.ui.charts.inks import Glyph, Ink
from tui_erm.ui.charts.panel import mark_key, panel
from tui_erm.ui.charts.plot import Plot
from tui_erm.ui.views.pictures.subject import Subject

PLACES = 201  # at which a curve is evaluated
CELLS_FOR_A_POINT, MOST_POINTS = 4, 2000  # with more points than there is room for marks, they are small dots
LABELLED_FROM = 36  # columns, for the y axis
DOTS_FOR_A_COLUMN = 6
CELLS_FOR_A_FIT = 90  # more fits than that would fill the picture


def _laws(subject: Subject) -> list[Curve]:
    scenario = subject.scene.scenario
    return cast(list[Curve], [scenario.distribution, *([scenario.shifted] if subject.shifted else [])])


def _axes(subject: Subject) -> tuple[Axis, Axis]:
    frames = np.array([law.frame for law in _laws(subject)])
    return Axis(frames[:, 0].min(), frames[:, 1].max()), Axis(frames[:, 2].min(), frames[:, 3].max())


def _across(axis: Axis) -> Floats:
    return np.linspace(axis.low, axis.high, PLACES)


def draw(canvas: Canvas, subject: Subject) -> None:
    scene, (x_axis, y_axis) = subject.scene, _axes(subject)
    others = scene.results.others if scene.shows("others", usually=True) else None
    points_key = mark_key(Ink.TEXT, Glyph.POINT, "sample")
    others_key = mark_key(Ink.FRAME, "." if canvas.look.ascii else "⠒", "") + "other samples' fits" if others else ""
    area, title = canvas.part(y=1), subject.titled(MOST_POINTS)
    x = _across(x_axis)
    # On a plot of their own, so that the lines in front do not take turns with them.
    behind = Plot(area, x_axis, y_axis, y_labels=area.width >= LABELLED_FROM)
    close = np.linspace(x_axis.low, x_axis.high, DOTS_FOR_A_COLUMN * behind.area.width)  # quicker than a dozen lines
    for fit in (others or ())[: max(3, behind.area.cells[0].size // CELLS_FOR_A_FIT)]:
        behind.dots(close, fit.predict(close), Ink.FRAME)
    with Plot(area, x_axis, y_axis, y_labels=area.width >= LABELLED_FROM) as plot:
        for law, name in zip(_laws(subject) if subject.law else (), ("target", "shifted target"), strict=False):
            own = np.linspace(law.low, law.high, PLACES)
            plot.line(own, law.target_at(own), Ink.TRUE, name, at=0.25 if name == "target" else 0.5)
        if subject.rule:
            plot.line(x, subject.rule.predict(x), subject.ink, "fit", at=0.75)
        if sample := subject.sample:
            xs, ys = sample.x[:MOST_POINTS], np.clip(sample.y[:MOST_POINTS], plot.y.low, plot.y.high)
            if len(xs) * CELLS_FOR_A_POINT <= plot.area.cells[0].size:
                plot.marks(xs, ys, Glyph.POINT, Ink.TEXT)
                title = subject.hiding(plot.visible(xs, ys)) or title
            else:
                plot.dots(xs, ys, Ink.TEXT)
    panel(canvas, title, f"{points_key}  {others_key}".rstrip(), others_key)


def numbers(subject: Subject) -> tuple[Sequence[str], Iterable[Iterable[Any]]]:
    """The curves, as a header and rows. What is hidden is left empty."""
    x = _across(_axes(subject)[0])
    others = subject.scene.results.others or ()
    columns = {
        "x": x,
        "target": _laws(subject)[0].target_at(x) if subject.law else None,
        "fit": subject.rule.predict(x) if subject.rule else None,
        **{f"other_fit_{place}": fit.predict(x) for place, fit in enumerate(others, 1)},
    }
    cells = [[None] * PLACES if column is None else column.tolist() for column in columns.values()]
    return list(columns), zip(*cells, strict=True)
