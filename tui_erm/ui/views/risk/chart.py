"""The risks against N: three lines, and whatever the focused control adds."""

import numpy as np

from tui_erm.core.live.curve import reach
from tui_erm.notation import percent, whole
from tui_erm.ui import phrases
from tui_erm.ui.charts.axes import Axis, LogAxis, percent_axis, round_above
from tui_erm.ui.charts.canvas import Canvas
from tui_erm.ui.charts.inks import Glyph, Ink, Shade
from tui_erm.ui.charts.panel import panel
from tui_erm.ui.charts.plot import Plot
from tui_erm.ui.state.scene import Scene
from tui_erm.ui.views.risk.bound import asked, has_tighter_bound
from tui_erm.ui.views.words import amount

PARTS = ("true", "empirical", "bound", "realisable", "tolerance", "asked", "band", "best", "bayes", "unseen", "marks")
LOW_TOP = 0.55
TALL = 15  # rows from which one is kept below zero, for the name of a line that lies there


def heading(canvas: Canvas, scene: Scene) -> Canvas:
    owner = "ERM's" if scene.experiment.learner.is_erm else "the"
    note = scene.trials_note
    sized = f"{note} of N points"
    return panel(canvas, f"Can {owner} score be trusted?", f"averages over {sized}", sized, note)


def draw(canvas: Canvas, scene: Scene) -> None:
    curve, n = scene.results.curve, scene.settings.n
    with Plot(canvas, LogAxis(1, reach(scene.experiment), "N"), _risk_axis(scene, canvas.height)) as plot:
        if (
            curve
            and curve.low is not None
            and curve.high is not None
            and scene.shows("band", usually=scene.focus == "delta")
        ):
            name = f"middle {percent(abs(1 - 2 * scene.settings.delta))}"
            plot.band(curve.n, curve.low, curve.high, Shade.BAND, name, Ink.TRUE, at=0.12, unbroken=True)
        _draw_floors(plot, scene)
        tolerance = scene.shows("tolerance", usually=scene.focus == "epsilon")
        if tolerance:
            _draw_tolerance(plot, scene)
        if curve and scene.shows("empirical", usually=True):
            plot.line(curve.n, curve.empirical, Ink.EMPIRICAL, "empirical risk", at=0.33, side="below")
        if curve and (true := curve.typical) is not None and scene.shows("true", usually=True):
            name = "true risk" if true is curve.true else "median true risk"
            plot.line(curve.n, true, Ink.TRUE, name, at=0.27, side="above")
        memorises_rows = not scene.experiment.learner.is_erm and scene.focus == "n"
        shows_unseen = scene.scenario.value("population") and scene.shows("unseen", usually=memorises_rows)
        if curve and curve.unseen is not None and shows_unseen:
            plot.line(curve.n, curve.unseen, Ink.UNSEEN, "rows not drawn", at=0.6)
        asking = scene.focus == "epsilon" and scene.best_risk is not None and asked(scene) is not None
        if scene.shows("bound", usually=not asking):  # it is not the one that asks for an N against failure
            _draw_bound(plot, scene)
        if scene.shows("realisable", usually=asking) and (asking or has_tighter_bound(scene)):
            _draw_failure_bound(plot, scene)
        if scene.shows("asked", usually=tolerance) and (needed := asked(scene)) is not None:
            plot.mark_axis(needed, Glyph.ASKED, Ink.BOUND, f"asks {whole(needed)}")
            if scene.focus == "epsilon":  # then the bound that asks for it is drawn
                plot.upright(needed, Ink.BOUND)
        plot.upright(n, name=f"N = {phrases.setting(n)}")
        if scene.shows("marks", usually=scene.settings.failing):
            _mark_sample(plot, scene)


def _risk_axis(scene: Scene, rows: int) -> Axis:
    """Under 0/1 loss it has one of two heights, so that it holds still."""
    facts, curve, shown = scene.results.facts, scene.results.curve, scene.results.shown
    true = curve.typical if curve else None
    if not scene.bounded:
        ends = [] if true is None else [true[0], 2 * true[-1]]
        heights = [*ends, 2 * curve.empirical.max()] if curve else []
        return Axis(0, round_above(max(heights, default=0) or 1, (1, 2, 5)), margin=4)
    heights = [shown.empirical, shown.true or 0] if shown else []
    if facts:
        memorises = scene.experiment.learner.capacity.unbounded
        heights += [(facts.bayes_risk or 0) + 0.05, (facts.first_risk or 0) * memorises]
    if (best := scene.best_risk) is not None and scene.shows("tolerance", usually=scene.focus == "epsilon"):
        heights.append(best + scene.settings.epsilon)
    if curve:
        settled = curve.trials >= 100
        heights += [line[settled].max(initial=0) for line in (curve.empirical, true) if line is not None]
    term = scene.experiment.terms(min(reach(scene.experiment), scene.experiment.largest_n))
    if term is not None and term.min() < 0.8:
        heights.append(term.min() + 0.2)  # room for the bound where it is tightest
    top = LOW_TOP if max(heights, default=0) <= LOW_TOP else 1
    return percent_axis(-top / rows if rows >= TALL else 0, top)


def _draw_floors(plot: Plot, scene: Scene) -> None:
    facts, best = scene.results.facts, scene.best_risk
    if facts and facts.bayes_risk is not None and scene.shows("bayes", usually=scene.focus == "noise", in_detail=False):
        plot.level(facts.bayes_risk, Ink.DIM, "best possible", at=0.1)
    sizing = scene.focus == scene.scenario.family.control
    if best is not None and scene.shows("best", usually=sizing, in_detail=sizing):
        plot.level(best, Ink.DIM, "best rule in H", at=0.1)


def _draw_tolerance(plot: Plot, scene: Scene) -> None:
    """Measured from the best rule's risk where that is known, and otherwise from the empirical risk."""
    curve, best, epsilon = scene.results.curve, scene.best_risk, scene.settings.epsilon
    if best is not None:
        plot.level(best + epsilon, Ink.TOLERANCE, "best + ε", at=0.92)
    elif curve:
        plot.line(curve.n, curve.empirical + epsilon, Ink.TOLERANCE, "empirical + ε", at=0.9)


def _draw_failure_bound(plot: Plot, scene: Scene) -> None:
    """It is measured from the best rule's risk, and meets the line of ε at the N that it asks for."""
    ns, claim = np.geomspace(1, plot.x.high, 30), scene.guarantees.failure_claim(scene.realisable)
    terms = np.array([scene.guarantees.term(n, claim) or 0 for n in ns.tolist()])
    if not scene.realisable:
        name = "bound, from best rule"
    else:
        name = "tighter bound" if scene.shows("bound", usually=True) else "bound"  # a lesson may have met no other
    heights = (scene.best_risk or 0) + terms
    plot.line(ns, heights, Ink.BOUND, _label(plot, scene, name), at=0.3 if scene.realisable else 0.7)


def _label(plot: Plot, scene: Scene, name: str) -> str:
    return scene.promise.label(name, roomy=plot.area.width >= 10 * len(name))


def _draw_bound(plot: Plot, scene: Scene) -> None:
    curve, experiment = scene.results.curve, scene.experiment
    if experiment.terms(2) is None:
        return
    name = "bound"
    if curve and len(curve.n) > 2:
        ns, bound = curve.n, curve.bound
    else:  # the formula alone, until there are scores to add it to
        ns, name = np.geomspace(experiment.smallest_n, plot.x.high, 25), "the bound's term"
        bound = np.array([experiment.terms(round(n)) for n in ns.tolist()]).min(axis=1)
    if bound.min() < 0.95 * plot.y.high:
        plot.line(ns, bound, Ink.BOUND, _label(plot, scene, name), at=0.55)
    elif curve and len(curve.n) > 2:
        where = "over 100%" if bound.min() > 1 else "off the chart"
        plot.remark(f"bound: {where}", Ink.BOUND)


def _mark_sample(plot: Plot, scene: Scene) -> None:
    """Two risks that would share a cell have one mark, with both numbers beside it."""
    if not (shown := scene.results.shown):
        return
    n, empirical, true = scene.settings.n, shown.empirical, shown.true
    if true is not None and plot.mark_row(n, true, Ink.TRUE) == plot.mark_row(n, empirical, Ink.EMPIRICAL):
        both = f"{amount(scene, empirical, Ink.EMPIRICAL)}, {amount(scene, true, Ink.TRUE)}"
        plot.marks(n, (empirical + true) / 2, Glyph.SAMPLE, Ink.STRONG, f"this sample: {both}")
        return
    if true is not None:
        plot.marks(n, true, Glyph.SAMPLE, Ink.TRUE)
    plot.marks(n, empirical, Glyph.SAMPLE, Ink.EMPIRICAL)
