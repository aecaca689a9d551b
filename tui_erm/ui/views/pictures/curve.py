"""Points with real labels, the target that they scatter about, and the curves that a learner fits."""

from collections.abc import Iterator

import numpy as np
from msgspec.structs import replace

from tui_erm.ui.charts.axes import Axis
from tui_erm.ui.charts.canvas import Canvas
from tui_erm.ui.charts.chart import Chart, Marks, Points, Polyline, Record
from tui_erm.ui.charts.drawing import draw_chart
from tui_erm.ui.charts.inks import Glyph, Ink
from tui_erm.ui.charts.panel import mark_key, panel
from tui_erm.ui.charts.plot import Plot
from tui_erm.ui.views.pictures.subject import Subject

PLACES = 201  # at which a curve is evaluated
CELLS_FOR_A_POINT, MOST_POINTS = 4, 2000  # with more points than there is room for marks, they are small dots
LABELLED_FROM = 36  # columns, for the y axis
DOTS_FOR_A_COLUMN = 6
CELLS_FOR_A_FIT = 90  # more fits than that would fill the picture


def chart(subject: Subject) -> Chart:
    """The lines. The points, and the fits to other samples, are drawn as thickly as there is room for."""
    left, right, bottom, top = subject.frame
    x_axis, y_axis, x = Axis(left, right), Axis(bottom, top), np.linspace(left, right, PLACES)
    layers = []
    for law, name in zip(subject.laws if subject.law else (), ("target", "shifted target"), strict=False):
        inside = x[(law.low <= x) & (x <= law.high)]
        layers.append(Polyline(inside, law.target_at(inside), Ink.TRUE, name, 0.25 if name == "target" else 0.5))
    if subject.rule:
        layers.append(Polyline(x, subject.rule.predict(x), subject.ink, "fit", 0.75))

    def rows() -> Iterator[Record]:
        fits = {f"other_fit_{place}": fit.predict(x) for place, fit in enumerate(subject.scene.results.others or (), 1)}
        return ({"x": at, **{name: fit[row] for name, fit in fits.items()}} for row, at in enumerate(x.tolist()))

    return Chart(subject.titled(MOST_POINTS), x_axis, y_axis, layers, "x", "y", "x", ("x", "target", "fit"), rows)


def draw(canvas: Canvas, subject: Subject) -> None:
    scene, lines = subject.scene, chart(subject)
    others = scene.results.others if scene.shows("others") else None
    points_key = mark_key(Ink.TEXT, Glyph.POINT, "sample")
    others_key = mark_key(Ink.FRAME, "." if canvas.look.ascii else "⠒", "") + "other samples' fits" if others else ""
    area, title = canvas.part(y=1), lines.title
    # On a plot of their own, so that the lines in front do not take turns with them.
    behind = Plot(area, lines.x, lines.y, y_labels=area.width >= LABELLED_FROM)
    close = np.linspace(lines.x.low, lines.x.high, DOTS_FOR_A_COLUMN * behind.area.width)  # quicker than a dozen lines
    for fit in (others or ())[: max(3, behind.area.cells[0].size // CELLS_FOR_A_FIT)]:
        behind.dots(close, fit.predict(close), Ink.FRAME)
    layers = list(lines.layers)
    if sample := subject.sample:
        xs, ys = sample.x[:MOST_POINTS], np.clip(sample.y[:MOST_POINTS], behind.y.low, behind.y.high)
        if len(xs) * CELLS_FOR_A_POINT <= behind.area.cells[0].size:
            layers.append(Marks(xs, ys, Glyph.POINT, Ink.TEXT))
            title = subject.hiding(behind.visible(xs, ys)) or title
        else:
            layers.append(Points(xs, ys, Ink.TEXT))
    draw_chart(area, replace(lines, layers=layers), y_labels=area.width >= LABELLED_FROM)
    panel(canvas, title, f"{points_key}  {others_key}".rstrip(), others_key)
