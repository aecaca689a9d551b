"""The truth, the selected step and the bound, along the setting that has the focus."""

import math
from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any

import numpy as np

from tui_erm.core.live.proofs import Trace, spans_decades
from tui_erm.core.numerics.arrays import Floats
from tui_erm.core.scenario import stored
from tui_erm.core.studies.ladders import LadderName
from tui_erm.files.records import as_json
from tui_erm.notation import percent, real
from tui_erm.ui import phrases, steps
from tui_erm.ui.charts.axes import Axis, LogAxis, percent_axis, round_above
from tui_erm.ui.charts.chart import Chart, Layer, Level, Marks, Polyline, Record, Upright
from tui_erm.ui.charts.inks import Glyph, Ink
from tui_erm.ui.state.scene import Scene
from tui_erm.ui.views.axes import spaced_axis
from tui_erm.ui.views.names import size_symbol
from tui_erm.ui.views.promises import bound_label
from tui_erm.ui.views.proof.along import enough, over, present, setting_along, trace
from tui_erm.ui.views.proof.ladder import ProofScene

PARTS = {
    "truth": "the line of the true chance",
    "step": "the line of the selected step",
    "bound": "the line of the bound",
    "delta": "the level δ",
    "needed": "the N that the bound asks for, and the N that is enough",
}


def chances(scene: ProofScene) -> Chart:
    ladders = trace(scene)
    axis, x = _across(scene, list(ladders))
    y = _chance_axis(scene, _logs(ladders, list(scene.values)[-1]))
    setting = setting_along(scene)
    across = {"n": "sample size N", "epsilon": "tolerance ε"}.get(setting, axis.name)
    layers, rows = list(_layers(scene, ladders, x)), partial(_rows, scene.name, setting, ladders)
    return Chart(steps.TITLES[scene.name], axis, y, layers, across, "chance (1 is certain)", setting, further=rows)


def _rows(name: LadderName, setting: str, ladders: Trace) -> Iterator[Record]:
    for place, ladder in ladders.items():
        for step, value in ladder.items():
            if value:
                yield {"ladder": name, "step": step, setting: stored(place), **as_json(value)}


def _layers(scene: ProofScene, ladders: Trace, x: Sequence[float]) -> Iterator[Layer]:
    first, *middle, last = scene.values
    if scene.shows("delta", usually=scene.focus in ("delta", "epsilon")):
        yield Level(math.log10(scene.settings.delta), Ink.TOLERANCE, "δ", 0.05, "log10_delta")
    if scene.shows("bound"):
        label, bound = bound_label(scene, ladders if over(scene) == "size" else ()), _logs(ladders, last)
        above = "" if np.isnan(bound).any() else "bound: far over 1"
        yield Polyline(x, bound, Ink.BOUND, label, 0.6, None, above=above)
    if scene.step in middle and scene.shows("step"):
        yield Polyline(x, _logs(ladders, scene.step), Ink.STEP, "this step", 0.8, None)
    if scene.shows("truth"):
        yield Polyline(x, _logs(ladders, first), Ink.TRUE, "truth", 0.3, None)
    if over(scene) == "n" and scene.shows("needed", usually=scene.focus == "delta"):
        if asked := scene.guarantees.needed(scene.name):
            yield Marks(asked, None, Glyph.ASKED, Ink.BOUND, "asked")
        if (found := enough(scene, scene.name)) and found.actual:
            yield Marks(found.actual, None, Glyph.ENOUGH, Ink.TRUE, "enough")
    yield Upright(x[list(ladders).index(present(scene))], name="" if scene.focus == "delta" else _present_name(scene))


def _present_name(scene: Scene) -> str:
    if over(scene) == "epsilon":
        return f"ε = {percent(scene.settings.epsilon)}"
    return f"{'N' if over(scene) == 'n' else size_symbol(scene)} = {phrases.setting(present(scene))}"


def _across(scene: ProofScene, places: Sequence[Any]) -> tuple[Axis, Sequence[float]]:
    """The x axis, and where each place lies on it."""
    if over(scene) == "size":
        return spaced_axis(places, size_symbol(scene))
    if over(scene) == "epsilon":
        return percent_axis(0, round_above(places[-1], (1, 2, 3, 5)), "ε"), places
    if spans_decades(scene.name, scene.experiment):
        return LogAxis(1, places[-1], "N"), places
    return Axis(0, places[-1], "N", whole=True), places


def _logs(ladders: Trace, step: str) -> Floats:
    chances = [ladder.get(step) for ladder in ladders.values()]
    return np.array([math.nan if each is None or each.log10 is None else each.log10 for each in chances])


def _chance_axis(scene: Scene, bound: Floats) -> Axis:
    """In powers of ten. The formulas alone set it, so that it holds still while the estimates arrive."""
    known = bound[~np.isnan(bound)]
    lowest = known.min(initial=0) if scene.guarantees.finite else 0
    depth = round_above(2 - min(math.log10(scene.settings.delta), lowest), (1, 2, 4, 6, 8))
    return Axis(-depth, max(1, min(math.ceil(known.max(initial=0)), depth)), whole=True, label=_power, margin=5)


def _power(exponent: float) -> str:
    return real(10.0**exponent) if abs(exponent) <= 3 else f"1e{exponent:.0f}"
