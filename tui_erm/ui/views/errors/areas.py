"""The parts of the error as areas: under the densities on a line, or about a curve's mean fit."""

from functools import partial
from typing import cast

import numpy as np
from msgspec.structs import replace

from tui_erm.core.distributions.curve import Curve
from tui_erm.core.live.mean_fit import why_no_mean_fit
from tui_erm.core.predictor import Predictor
from tui_erm.notation import counted
from tui_erm.ui.charts.axes import Axis
from tui_erm.ui.charts.canvas import Canvas
from tui_erm.ui.charts.chart import Band, Chart, Layer, Marks, Polyline, Region
from tui_erm.ui.charts.drawing import draw_chart
from tui_erm.ui.charts.inks import Glyph, Ink
from tui_erm.ui.charts.panel import mark_key, shade_key
from tui_erm.ui.charts.text import inked, key
from tui_erm.ui.phrases import PENDING
from tui_erm.ui.state.scene import Scene
from tui_erm.ui.views.errors.parts import APPROXIMATION, BAYES, BIAS, ESTIMATION, EXCESS, VARIANCE
from tui_erm.ui.views.errors.places import SizedScene
from tui_erm.ui.views.pictures import GLYPHS, densities
from tui_erm.ui.views.swap import SWAP, wants_picture
from tui_erm.ui.views.words import fitting, share

TAIL = 0.002  # of all points, left off each end, so that the thin areas get more columns


def on_curve(scene: Scene) -> bool:
    return scene.distribution.domain == "curve"


def why_none(scene: SizedScene) -> str | None:
    if scene.shows_choices:
        return "There is no picture of a choice among sizes."
    if on_curve(scene):
        return why_no_mean_fit(scene.experiment) if scene.results.truth else "A learner cannot see the target."
    return densities.why_none(scene)


def is_shown(scene: SizedScene) -> bool:
    """Where two groups overlap, the Bayes risk dwarfs the rest, and only the picture has room for all three."""
    usually = scene.distribution.kind == "gaussians" and scene.focus == "n" and not scene.state.detailed
    return wants_picture(scene, "areas", usually) and not why_none(scene)


def chart(scene: SizedScene) -> Chart:
    if on_curve(scene):
        return _about_the_mean_fit(scene)
    best = scene.results.facts.best if scene.results.facts else None
    return densities.chart(scene, "where one sample's rule is wrong", partial(_in_parts, best), TAIL)


def draw(canvas: Canvas, scene: SizedScene) -> None:
    """The rules may lie a hair apart, so a key names them, and as many of the thin areas as it has room for."""
    found, (caption, canvas) = chart(scene), canvas.above(1)
    cuts = [layer for layer in found.layers if isinstance(layer, Marks) and layer.glyph not in GLYPHS]
    thin = [layer for layer in found.layers if isinstance(layer, Region)][1:]
    keys = "  ".join(mark_key(cut.ink, cut.glyph, cut.name) for cut in cuts)
    with_areas = "  ".join([keys, *(shade_key(area.shade, area.name) for area in thin)])
    caption.write(0, 0, (with_areas if caption.measure(with_areas) <= caption.width else keys) or found.title, Ink.DIM)
    layers = [replace(layer, name="") if any(layer is cut for cut in cuts) else layer for layer in found.layers]
    draw_chart(canvas, replace(found, layers=layers), y_labels=on_curve(scene))


def _in_parts(best: Predictor | None, found: densities.Densities, learned: Predictor) -> densities.Shaded:
    """From the bottom up. Their areas add up to the learned rule's true risk."""
    excess = found.wrong(learned) - found.overlap
    heights = {BAYES: found.overlap, EXCESS: excess}
    cuts = [Marks(found.bayes_cuts, None, Glyph.CUT, Ink.TRUE, "Bayes rule")]
    if best:
        approximation = found.approximation(learned, best)
        heights = {BAYES: found.overlap, APPROXIMATION: approximation, ESTIMATION: excess - approximation}
        cuts.append(densities.cut_of(best, Glyph.BEST, Ink.STRONG, "best in H"))
    areas, floor = [], np.zeros(len(found.x))
    for part, height in heights.items():
        areas.append(Region(found.x, height, Ink.TEXT, part.short, column=part.column, floor=floor, shade=part.shade))
        floor = floor + height
    return areas, cuts


def _about_the_mean_fit(scene: SizedScene) -> Chart:
    found, (left, right, bottom, top) = scene.results.mean_fit, cast(Curve, scene.distribution).frame
    layers: list[Layer] = []
    if found:
        left, right = found.x[0], found.x[-1]
        under, over = np.minimum(found.mean, found.target), np.maximum(found.mean, found.target)
        layers = [
            Band(found.x, found.mean - found.sd, found.mean + found.sd, VARIANCE.shade, column="fit"),
            Band(found.x, under, over, BIAS.shade, column=None),
            Polyline(found.x, found.target, Ink.TRUE, "target", 0.25),
            Polyline(found.x, found.mean, Ink.EMPIRICAL, "mean fit", 0.75),
        ]
    title = f"the fits to {counted(found.fits, 'sample') if found else PENDING}"
    return Chart(title, Axis(left, right, "x"), Axis(bottom, top), layers, "x", "y", "x")


def sentence(scene: SizedScene) -> str:
    if on_curve(scene):
        return "Bias is the mean fit's miss. Variance is the fits' spread about it (± 1 sd)."
    shown, bayes, best = scene.results.shown, scene.bayes_risk, scene.best_risk
    if not (shown and shown.true is not None and bayes is not None):
        return f"Shaded: the true risk of one sample's rule, {PENDING}"
    levels = [0, bayes, *([] if best is None else [best]), shown.true]
    total, *parts = (inked(Ink.TRUE, share(value, 2)) for value in (shown.true, *np.diff(levels).tolist()))
    start = f"Shaded: the true risk of one sample's rule, {total}"
    return fitting(f"{start} = {' + '.join(parts)}.", f"{start}.")


def hint(scene: SizedScene) -> str:
    first = f"{key('h')} to change the class" if on_curve(scene) else f"{key('r')} for another sample"
    return f"Press {first}, or {key(SWAP)} for the chart of the averages."
