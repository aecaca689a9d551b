"""The risks against N: three lines, and whatever the focused control adds."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from tui_erm.core.live.learning_curve import reach
from tui_erm.notation import percent, whole
from tui_erm.ui.charts.axes import Axis, percent_axis, round_above
from tui_erm.ui.charts.canvas import Canvas
from tui_erm.ui.charts.chart import Band, Chart, Layer, Level, Marks, Pair, Polyline, Record, Upright
from tui_erm.ui.charts.inks import Glyph, Ink, Shade
from tui_erm.ui.charts.panel import panel
from tui_erm.ui.promise import line_name, textbook_name
from tui_erm.ui.state.scene import Scene
from tui_erm.ui.views.axes import n_axis, present_n
from tui_erm.ui.views.risk import no_free_lunch
from tui_erm.ui.views.risk.bound import asked, has_tighter_bound
from tui_erm.ui.views.words import amount

PARTS = {
    "true": "the true risk against N",
    "empirical": "the empirical risk against N",
    "bound": "the bound against N",
    "realisable": "the tighter bound that holds where some rule of the class is perfect",
    "tolerance": "the line ε above the best risk",
    "asked": "the N that the bound asks for",
    "band": "the band that holds the true risk on most samples",
    "best": "the true risk of the best rule in the class",
    "bayes": "the least true risk of any rule at all",
    "unseen": "on a table, the risk on the rows that were not drawn",
    "marks": "the two risks of the sample on screen",
    "floor": "on random labels, the floor under every learner's mean true risk",
}
LOW_TOP = 0.55
COLUMNS = {  # in a CSV, and in a `Curve`
    "n": "n",
    "trials": "trials",
    "mean_empirical_risk": "empirical",
    "mean_true_risk": "true",
    "true_risk_low": "low",
    "true_risk_high": "high",
    "bound_term": "",
    "mean_bound": "bound",
    "median_true_risk": "median",
    "share_of_bounds_broken": "broken",
}


def _title(scene: Scene) -> str:
    return "Can ERM's score be trusted?" if scene.experiment.learner.is_erm else "Can the score be trusted?"


def heading(canvas: Canvas, scene: Scene) -> Canvas:
    note = scene.trials_note
    sized = f"{note} of N points"
    return panel(canvas, _title(scene), f"averages over {sized}", sized, note)


def risks(scene: Scene) -> Chart:
    x, y, layers = n_axis(scene), _risk_axis(scene), list(_layers(scene))
    rows = partial(_rows, scene)
    return Chart(_title(scene), x, y, layers, "sample size N", "risk", "n", [*COLUMNS], rows, footroom=scene.bounded)


def _rows(scene: Scene) -> Iterator[Record]:
    if not (curve := scene.results.curve):
        return
    known = {name: values for name, field in COLUMNS.items() if (values := getattr(curve, field, None)) is not None}
    for row, n in enumerate(map(int, curve.n)):
        cells = {name: float(values[row]) for name, values in known.items()}
        terms = scene.experiment.terms(n)
        term = float(terms[0]) if terms is not None and len(terms) == 1 else None
        yield cells | {"n": n, "trials": int(curve.trials[row]), "bound_term": term}


def _layers(scene: Scene) -> Iterator[Layer]:
    curve = scene.results.curve
    yield from no_free_lunch.floor(scene)
    banded = scene.shows("band", usually=scene.focus == "delta")
    if curve and curve.low is not None and curve.high is not None and banded:
        name = f"middle {percent(abs(1 - 2 * scene.settings.delta))}"
        yield Band(curve.n, curve.low, curve.high, Shade.BAND, name, Ink.TRUE, 0.12, "true_risk")
    yield from _floors(scene)
    if tolerance := scene.shows("tolerance", usually=scene.focus == "epsilon"):
        yield from _tolerance(scene)
    if curve and scene.shows("empirical"):
        yield Polyline(curve.n, curve.empirical, Ink.EMPIRICAL, "empirical risk", 0.33, "mean_empirical_risk", "below")
    if curve and (true := curve.typical) is not None and scene.shows("true"):
        name, column = ("true risk", "mean_true_risk") if true is curve.true else ("median true risk", "")
        yield Polyline(curve.n, true, Ink.TRUE, name, 0.27, column, "above")
    memorises_rows = not scene.experiment.learner.is_erm and scene.focus == "n"
    shows_unseen = scene.scenario.value("population") and scene.shows("unseen", usually=memorises_rows)
    if curve and curve.unseen is not None and shows_unseen:
        yield Polyline(curve.n, curve.unseen, Ink.UNSEEN, "rows not drawn", 0.6, "mean_unseen_risk")
    asking = scene.focus == "epsilon" and scene.best_risk is not None and asked(scene) is not None
    if scene.shows("bound", usually=not asking):  # it is not the one that asks for an N against failure
        yield from _bound(scene)
    if scene.shows("realisable", usually=asking) and (asking or has_tighter_bound(scene)):
        yield _failure_bound(scene)
    if scene.shows("asked", usually=tolerance) and (needed := asked(scene)) is not None:
        yield Marks(needed, None, Glyph.ASKED, Ink.BOUND, f"asks {whole(needed)}")
        if scene.focus == "epsilon":  # then the bound that asks for it is drawn
            yield Upright(needed, Ink.BOUND)
    yield present_n(scene)
    if (shown := scene.results.shown) and scene.shows("marks", usually=scene.settings.failing):
        yield _sample(scene, shown.empirical, shown.true)


def _risk_axis(scene: Scene) -> Axis:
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
    if (least := scene.experiment.least_quoted(min(reach(scene.experiment), scene.experiment.largest_n))) < 0.8:
        heights.append(least + 0.2)  # room for the bound where it is tightest
    return percent_axis(0, LOW_TOP if max(heights, default=0) <= LOW_TOP else 1)


def _floors(scene: Scene) -> Iterator[Layer]:
    bayes, best = scene.bayes_risk, scene.best_risk
    if bayes is not None and scene.shows("bayes", usually=scene.focus == "noise", in_detail=False):
        yield Level(bayes, Ink.DIM, "best possible", 0.1, "bayes_risk")
    if best is not None and scene.shows("best", usually=scene.sizing, in_detail=scene.sizing):
        yield Level(best, Ink.DIM, "best rule in H", 0.1, "best_in_class_risk")


def _tolerance(scene: Scene) -> Iterator[Layer]:
    """Measured from the best rule's risk where that is known, and otherwise from the empirical risk."""
    curve, best, epsilon = scene.results.curve, scene.best_risk, scene.settings.epsilon
    if best is not None:
        yield Level(best + epsilon, Ink.TOLERANCE, "best + ε", 0.92, "tolerated_risk")
    elif curve:
        yield Polyline(curve.n, curve.empirical + epsilon, Ink.TOLERANCE, "empirical + ε", 0.9, "tolerated_risk")


def _failure_bound(scene: Scene) -> Polyline:
    """It is measured from the best rule's risk, and meets the line of ε at the N that it asks for."""
    claim = scene.guarantees.failure_claim(scene.realisable)
    ns = np.unique(np.geomspace(1, reach(scene.experiment), 30).round())
    heights = [(scene.best_risk or 0) + (scene.guarantees.term(n, claim) or 0) for n in ns.tolist()]
    if not scene.realisable:
        name = f"{textbook_name(scene.experiment)}, from best rule"
    else:
        name = "realisable bound" if scene.shows("bound") else "bound"  # a lesson may have met no other
    label, brief = scene.promise.label(name), scene.promise.label(name, roomy=False)
    return Polyline(ns, heights, Ink.BOUND, label, 0.3 if scene.realisable else 0.7, "failure_bound", brief=brief)


def _bound(scene: Scene) -> Iterator[Layer]:
    curve, experiment = scene.results.curve, scene.experiment
    if not experiment.bound:
        return
    if curve and len(curve.n) > 2:
        ns, bound, name, column = curve.n, curve.bound, line_name(experiment), "mean_bound"
        above = f"{name}: {'off the chart' if (bound <= 1).any() else 'over 100%'}"
    else:  # the formula alone, until there are scores to add it to
        ns = np.geomspace(experiment.smallest_n, reach(experiment), 25).round()
        bound = np.array([experiment.least_quoted(round(n)) for n in ns.tolist()])
        adds_term = experiment.terms(scene.settings.n) is not None
        name, column, above = "the bound's term" if adds_term else "the bound at no errors", "bound_term", ""
    label, brief = scene.promise.label(name), scene.promise.label(name.replace(" points", ""), roomy=False)
    yield Polyline(ns, bound, Ink.BOUND, label, 0.55, column, brief=brief, above=above)


def _sample(scene: Scene, empirical: float, true: float | None) -> Layer:
    if true is None:
        return Marks(scene.settings.n, empirical, Glyph.SAMPLE, Ink.EMPIRICAL)
    both = f"{amount(scene, empirical, Ink.EMPIRICAL)}, {amount(scene, true, Ink.TRUE)}"
    return Pair(scene.settings.n, {Ink.TRUE: true, Ink.EMPIRICAL: empirical}, f"this sample: {both}")
