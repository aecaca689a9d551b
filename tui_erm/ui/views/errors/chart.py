"""The parts of the error stacked up, against the size of the class or against N."""

from collections.abc import Iterable, Mapping

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from tui_erm.core.live.curve import reach
from tui_erm.core.live.tradeoff import sizes_shown
from tui_erm.core.numerics.arrays import Floats
from tui_erm.ui import phrases
from tui_erm.ui.charts.axes import Axis, LogAxis, percent_axis, round_above
from tui_erm.ui.charts.canvas import Canvas
from tui_erm.ui.charts.inks import Glyph, Ink
from tui_erm.ui.charts.plot import Plot
from tui_erm.ui.state.scene import Scene
from tui_erm.ui.views.errors import reading
from tui_erm.ui.views.errors.reading import Part, empirical_risks, present_place, true_name, true_risks
from tui_erm.ui.views.reading import bound_name, size_symbol, sized, sizing
from tui_erm.ui.views.risk.reading import bounded
from tui_erm.ui.views.sizes import even_axis

PARTS = ("bayes", "approximation", "estimation", "true", "empirical", "best", "along_n")
ROUND = (1, 1.5, 2, 2.5, 3, 4, 5, 6, 8)


def risk_axis(scene: Scene, risks: Iterable[float]) -> Axis:
    """From zero, so that each part looks as large as it is. Squared loss has no ceiling, so it is cut off."""
    heights = [risk for risk in risks if np.isfinite(risk)]
    top = max(heights, default=0)
    if bounded(scene):
        return percent_axis(0, min(1, round_above(1.1 * top or 0.5, ROUND)))
    return Axis(0, round_above(1.1 * min(top, 1.5 * heights[0] or top) if top else 1, ROUND), margin=4)


def _stack(plot: Plot, scene: Scene, parts: Mapping[float, Mapping[Part, float]]) -> None:
    """Each part runs over the places that have it."""
    reached = dict.fromkeys(parts, 0.0)
    for part in dict.fromkeys(part for each in parts.values() for part in each):
        x = [place for place, each in parts.items() if part in each]
        bottom = np.array([reached[place] for place in x])
        top = bottom + [parts[place][part] for place in x]
        reached.update(zip(x, top.tolist(), strict=True))
        if scene.shows(part.shown_as, usually=True):
            name = part.name.removesuffix(" error")
            at = _room_for(name, plot, plot.x.unit(x), bottom, top)
            plot.band(x, bottom, top, part.shade, "" if at is None else name, at=at or 0)


def _room_for(name: str, plot: Plot, across: Floats, bottom: Floats, top: Floats) -> float | None:
    """Where a region has most room for its name, if anywhere. Outside, it would seem to name another region."""
    columns, length = (np.arange(plot.area.width) + 0.5) / max(plot.area.width, 1), len(name) + 2
    if length > len(columns):
        return None
    floor, ceiling = (np.interp(columns, across, edge, left=0, right=0) for edge in (bottom, top.clip(max=plot.y.high)))
    heights = sliding_window_view(ceiling, length).min(axis=1) - sliding_window_view(floor, length).max(axis=1)
    roomy = np.flatnonzero(heights >= max(0.9 * heights.max(), 1.8 * plot.y.high / max(plot.area.height - 1, 1)))
    return float(roomy[len(roomy) // 2] + length / 2) / len(columns) if len(roomy) else None


def _point_out(plot: Plot, x: float, height: float, name: str) -> None:
    """An upright that stops above the regions, since a cell with a character in it has room for only one shade."""
    row = (plot.y.high - plot.y.low) / max(plot.area.height - 1, 1)
    plot.marks(x, np.arange(plot.y.high, height + row, -row / 2), Glyph.UPRIGHT, Ink.DIM)
    plot.marks(x, plot.y.high, Glyph.UPRIGHT, Ink.DIM, name)


def _line(plot: Plot, values: Mapping[int, float], ink: Ink, name: str, at: float) -> None:
    if values:
        plot.line(list(values), list(values.values()), ink, name, at)


def _shows_empirical(scene: Scene) -> bool:
    return scene.shows("empirical", usually=sizing(scene) or not scene.results.truth)


def _bounds(scene: Scene) -> dict[int, float]:
    """δ's line: the mean bound on the true risk at each size."""
    scores = scene.results.tradeoff.scores if scene.results.tradeoff and scene.focus == "delta" else {}
    return {place: each.bound for place, each in scores.items() if each.bound is not None}


def _tolerated(scene: Scene) -> dict[int, float]:
    """ε's line: the true risk above which the learner has failed."""
    runs = scene.results.tradeoff.results if scene.results.tradeoff and scene.focus == "epsilon" else {}
    best = {place: run.best_in_class_risk for place, run in runs.items()}
    return {place: risk + scene.settings.epsilon for place, risk in best.items() if risk is not None}


def draw_by_size(canvas: Canvas, scene: Scene) -> None:
    sizes, tradeoff = sizes_shown(scene.experiment), scene.results.tradeoff
    true, empirical, bounds, tolerated = true_risks(scene), empirical_risks(scene), _bounds(scene), _tolerated(scene)
    heights = [*true.values(), *empirical.values(), *tolerated.values(), *(b for b in bounds.values() if b < 1)]
    with Plot(canvas, even_axis(sizes, size_symbol(scene)), risk_axis(scene, heights)) as plot:
        if tradeoff and tradeoff.results:
            _stack(plot, scene, _parts_by_size(scene))
        if _shows_empirical(scene):
            _line(plot, empirical, Ink.EMPIRICAL, "empirical risk", at=0.75)
        if scene.shows("true", usually=True):
            _line(plot, true, Ink.TRUE, true_name(scene), at=0.75)
        _line(plot, tolerated, Ink.TOLERANCE, "best rule + ε", at=0.5)
        _line(plot, bounds, Ink.BOUND, bound_name(scene), at=0.3)
        if bounds and min(bounds.values()) > plot.y.high:
            plot.remark("bound: over 100%", Ink.BOUND)
        if (place := present_place(scene)) is not None:
            _point_out(plot, place, true.get(place, 0), sized(scene, sizes[place]))
        if tradeoff and tradeoff.best is not None and scene.shows("best", usually=True):
            plot.marks(tradeoff.best, true[tradeoff.best], Glyph.BEST, Ink.STRONG)


def _parts_by_size(scene: Scene) -> dict[float, dict[Part, float]]:
    """Medians do not add up, so a line of medians has only the noise under it."""
    assert scene.results.tradeoff
    runs, medians = scene.results.tradeoff.results, scene.results.tradeoff.medians
    parts: dict[float, dict[Part, float]] = {place: reading.parts_of(run) for place, run in runs.items()}
    if medians:
        return {
            place: each if reading.BIAS in each else {reading.NOISE: each[reading.NOISE]}
            for place, each in parts.items()
        }
    if bounded(scene) and any(reading.EXCESS in each for each in parts.values()):
        return {
            place: {reading.BAYES: run.bayes_risk, reading.EXCESS: run.excess_risk.value} for place, run in runs.items()
        }
    return parts


def draw_along_n(canvas: Canvas, scene: Scene) -> None:
    curve, facts, n = scene.results.curve, scene.results.facts, scene.settings.n
    wild = bool(curve and curve.true is not None and np.isnan(curve.true).any())
    true = None if not curve else curve.median if wild else curve.true
    heights = [*([] if true is None else true), *(curve.empirical if curve else [])]
    with Plot(canvas, LogAxis(1, reach(scene.experiment), "N"), risk_axis(scene, heights)) as plot:
        if curve and facts and true is not None:
            floor = {reading.BAYES if bounded(scene) else reading.NOISE: facts.bayes_risk}
            rest = reading.MEDIAN_EXCESS if wild else reading.EXCESS
            if facts.best_risk is not None and bounded(scene):
                floor[reading.APPROXIMATION], rest = facts.best_risk - facts.bayes_risk, reading.ESTIMATION
            risks = zip(curve.n.tolist(), true.tolist(), strict=True)
            _stack(plot, scene, {each: floor | {rest: risk - sum(floor.values())} for each, risk in risks})
            if scene.shows("true", usually=True):
                plot.line(curve.n, true, Ink.TRUE, "median true risk" if wild else "true risk", at=0.4)
        if curve and _shows_empirical(scene):
            plot.line(curve.n, curve.empirical, Ink.EMPIRICAL, "empirical risk", at=0.4)
        _point_out(plot, n, run.true_risk.value if (run := scene.results.run) else 0, f"N = {phrases.setting(n)}")
