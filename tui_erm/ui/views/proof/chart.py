"""The truth, the selected step and the bound, along the setting that has the focus."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np

from tui_erm.core.experiments.ladders import LadderName
from tui_erm.core.live.proofs import Trace, spans_decades
from tui_erm.core.numerics.arrays import Floats
from tui_erm.core.numerics.estimate import Probability
from tui_erm.notation import percent, real
from tui_erm.ui import phrases
from tui_erm.ui.charts.axes import Axis, LogAxis, percent_axis, round_above
from tui_erm.ui.charts.canvas import Canvas
from tui_erm.ui.charts.inks import Glyph, Ink
from tui_erm.ui.charts.plot import Plot
from tui_erm.ui.state.scene import Scene
from tui_erm.ui.views.names import size_symbol
from tui_erm.ui.views.promises import bound_label
from tui_erm.ui.views.proof.along import enough, over, present, trace
from tui_erm.ui.views.proof.ladder import ink_of, selected, steps_shown
from tui_erm.ui.views.sizes import spaced_axis

PARTS = ("truth", "step", "bound", "delta", "needed")
LEAST_ROWS = 10


def draw(canvas: Canvas, scene: Scene, name: LadderName) -> None:
    ladders, (first, *middle, last) = trace(scene, name), steps_shown(scene, name)
    axis, x = _across(scene, name, list(ladders))
    here = x[list(ladders).index(present(scene))]
    bound_name = bound_label(scene, ladders if over(scene) == "size" else ())
    lines = {last: (bound_name, 0.6)} if scene.shows("bound", usually=True) else {}
    if selected(scene)[0] == name and selected(scene)[1] in middle and scene.shows("step", usually=True):
        lines[selected(scene)[1]] = ("this step", 0.8)
    if scene.shows("truth", usually=True):
        lines[first] = ("truth", 0.3)
    if canvas.height > LEAST_ROWS:
        caption, canvas = canvas.above(1)
        caption.write(0, 0, f"chance (1 is certain), by {axis.name}", Ink.DIM)
    with Plot(canvas, axis, _chance_axis(scene, _logs(ladders, last))) as plot:
        if scene.shows("delta", usually=scene.focus in ("delta", "epsilon")):
            plot.level(math.log10(scene.settings.delta), Ink.TOLERANCE, "δ", at=0.05)
        for step, (label, at) in lines.items():
            plot.line(x, _logs(ladders, step), ink_of(step), label, at)
        if last in lines and np.nan_to_num(_logs(ladders, last)).min() > plot.y.high:
            plot.remark("bound: far over 1", Ink.BOUND)
        if over(scene) == "n" and scene.shows("needed", usually=scene.focus == "delta"):
            _mark_needed(plot, scene, name)
        plot.upright(here, name="" if scene.focus == "delta" else _present_name(scene))


def _present_name(scene: Scene) -> str:
    if over(scene) == "epsilon":
        return f"ε = {percent(scene.settings.epsilon)}"
    return f"{'N' if over(scene) == 'n' else size_symbol(scene)} = {phrases.setting(present(scene))}"


def _across(scene: Scene, name: LadderName, places: Sequence[Any]) -> tuple[Axis, Sequence[float]]:
    """The x axis, and where each place lies on it."""
    if over(scene) == "size":
        return spaced_axis(places, size_symbol(scene))
    if over(scene) == "epsilon":
        return percent_axis(0, round_above(places[-1], (1, 2, 3, 5)), "ε"), places
    if spans_decades(name, scene.experiment):
        return LogAxis(1, places[-1], "N"), places
    return Axis(0, places[-1], "N", whole=True), places


def _log10(value: Probability | None) -> float:
    return math.nan if value is None or value.log10 is None else value.log10


def _logs(ladders: Trace, step: str) -> Floats:
    return np.array([_log10(ladder.get(step)) for ladder in ladders.values()])


def _chance_axis(scene: Scene, bound: Floats) -> Axis:
    """In powers of ten. The formulas alone set it, so that it holds still while the estimates arrive."""
    known = bound[~np.isnan(bound)]
    lowest = known.min(initial=0) if scene.guarantees.finite else 0
    depth = round_above(2 - min(math.log10(scene.settings.delta), lowest), (1, 2, 4, 6, 8))
    return Axis(-depth, max(1, min(math.ceil(known.max(initial=0)), depth)), whole=True, label=_power, margin=5)


def _power(exponent: float) -> str:
    return real(10.0**exponent) if abs(exponent) <= 3 else f"1e{exponent:.0f}"


def _mark_needed(plot: Plot, scene: Scene, name: LadderName) -> None:
    if asked := scene.guarantees.needed(name):
        plot.mark_axis(asked, Glyph.ASKED, Ink.BOUND, "asked")
    if (found := enough(scene, name)) and found.actual:
        plot.mark_axis(found.actual, Glyph.ENOUGH, Ink.TRUE, "enough")
