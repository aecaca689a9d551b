"""Errors: what does a larger class cost?"""

import math
from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from tui_erm.core.experiments.summary import RunResult
from tui_erm.core.live.curve import reach
from tui_erm.core.settings import SETTINGS
from tui_erm.core.theory.size import Size
from tui_erm.notation import plain, risk
from tui_erm.ui import phrases
from tui_erm.ui.charts.axes import Axis, LogAxis, categories, round_above
from tui_erm.ui.charts.canvas import Canvas
from tui_erm.ui.charts.inks import Ink, Shade
from tui_erm.ui.charts.panel import panel
from tui_erm.ui.charts.plot import Plot
from tui_erm.ui.charts.text import inked, key
from tui_erm.ui.state.scene import Scene
from tui_erm.ui.state.state import State
from tui_erm.ui.views.view import Rows, View
from tui_erm.ui.views.words import empirical_risk, true_risk


def _sizes(scene: Scene) -> list[Size | int]:
    return scene.scenario.family.nested(scene.scenario.distribution)


def _symbol(scene: Scene) -> str:
    return SETTINGS[scene.scenario.family.control].symbol


def _draw(canvas: Canvas, scene: Scene) -> None:
    area = panel(canvas, "What does a larger class cost?", scene.trials_note)
    by_size, by_n = area.beside(area.width * 4 // 7)
    _draw_by_size(by_size, scene)
    _draw_by_n(by_n, scene)


def _stack(plot: Plot, scene: Scene, x: ArrayLike, best: ArrayLike, true: ArrayLike, empirical: ArrayLike) -> None:
    plot.line(x, empirical, Ink.EMPIRICAL, "empirical")
    if scene.truth and (facts := scene.results.facts):
        plot.band(x, -1, facts.bayes_risk, Shade.BAYES, "Bayes")
        plot.band(x, facts.bayes_risk, best, Shade.APPROXIMATION)
        plot.band(x, best, true, Shade.ESTIMATION)
        plot.line(x, true, Ink.TRUE, "true")


def _risk_axis(scene: Scene, true: Sequence[float], empirical: Sequence[float]) -> Axis:
    """Close around the risks, so that small errors on top of a large Bayes risk still show."""
    facts = scene.results.facts
    risks = [*empirical, *([*true, facts.bayes_risk] if scene.truth and facts else [])] if len(empirical) else [0, 0.5]
    step = round_above(max(max(risks) - min(risks), 0.04) / 4, (1, 2, 5))
    low, high = math.floor(min(risks) / step - 0.15), math.ceil(max(risks) / step + 0.05)
    return Axis(max(0, low * step), min(1, high * step))


def _draw_by_size(canvas: Canvas, scene: Scene) -> None:
    sizes, tradeoff, symbol = _sizes(scene), scene.results.tradeoff, _symbol(scene)
    results = tradeoff.results if tradeoff else {}
    picked = next((place for place, result in results.items() if result.srm and result.srm.picked), None)
    area = panel(canvas, f"By {symbol}, at N = {phrases.setting(scene.settings.n)}")
    true = [result.true_risk.value for result in results.values()]
    empirical = [result.empirical_risk.value for result in results.values()]
    axis = _risk_axis(scene, true, empirical)
    with Plot(area, categories([phrases.setting(size) for size in sizes], symbol), axis) as plot:
        best = [result.best_in_class_risk for result in results.values()]
        if len(sizes) == len(results) == 1:
            _stack(plot, scene, [plot.x.low, plot.x.high], 2 * best, 2 * true, 2 * empirical)
        else:
            _stack(plot, scene, list(results), best, true, empirical)
        now = scene.scenario.value(scene.scenario.family.control)
        for place, size in enumerate(sizes):
            if size == now or (isinstance(size, Size) and size.log == now.log):
                plot.upright(place)
        if picked is not None:
            plot.mark_axis(picked, "◆", Ink.BOUND, "SRM")
        if scene.truth and tradeoff and tradeoff.best is not None:
            plot.mark_axis(tradeoff.best, "★", Ink.TRUE, "best")


def _draw_by_n(canvas: Canvas, scene: Scene) -> None:
    curve, facts = scene.results.curve, scene.results.facts
    now = phrases.setting(scene.scenario.value(scene.scenario.family.control))
    area = panel(canvas, f"By N, at {_symbol(scene)} = {now}")
    axis = _risk_axis(scene, curve.true.tolist() if curve else [], curve.empirical.tolist() if curve else [])
    with Plot(area, LogAxis(1, reach(scene.experiment), "N"), axis) as plot:
        if curve and facts:
            _stack(plot, scene, curve.n, np.full(len(curve.n), facts.best_risk), curve.true, curve.empirical)
        plot.upright(scene.settings.n)


def _readout(scene: Scene) -> list[str]:
    tradeoff, sizes = scene.results.tradeoff, _sizes(scene)
    results = tradeoff.results if tradeoff else {}
    srm = [
        f"SRM picks k = {sizes[place]}: mean empirical {empirical_risk(result.empirical_risk.value)} + VC term "
        f"{inked(Ink.BOUND, risk(result.srm.penalty))} is the least"
        + (" (vacuous)." if result.srm.objective > 1 else ".")
        for place, result in results.items()
        if result.srm and result.srm.picked
    ]
    if not scene.truth:
        return ["A learner sees only the empirical risk, which a larger class never raises.", *srm]
    return [_best_line(scene), _sum_line(scene.results.run), _best_member_line(scene), *(srm or [_trend_line(scene)])]


def _best_line(scene: Scene) -> str:
    tradeoff, start = scene.results.tradeoff, f"At N = {phrases.setting(scene.settings.n)} the best {_symbol(scene)}"
    if not tradeoff or tradeoff.best is None:
        return f"{start} is {phrases.PENDING}"
    size, least = phrases.setting(_sizes(scene)[tradeoff.best]), tradeoff.results[tradeoff.best].true_risk
    so_far = "" if tradeoff.measured else " so far"
    return f"{start} shown{so_far} is {size}, with mean true risk {inked(Ink.TRUE, phrases.mean(least))}."


def _sum_line(run: RunResult | None) -> str:
    texts = 4 * [phrases.PENDING]
    if run:
        bayes, approximation = round(run.bayes_risk, 4), round(run.approximation_error, 4)
        total = max(round(run.true_risk.value, 4), bayes + approximation)
        texts = [f"{abs(part):.4f}" for part in (total, bayes, approximation, total - bayes - approximation)]  # adds up
    return "Mean true {} = Bayes {} + approximation {} + estimation {}.".format(inked(Ink.TRUE, texts[0]), *texts[1:])


def _best_member_line(scene: Scene) -> str:
    if not (facts := scene.results.facts):
        return f"The best member has risk {phrases.PENDING}"
    return f"The best member, {plain(facts.best.name)}, has risk {true_risk(facts.best_risk)} (exact)."


def _trend_line(scene: Scene) -> str:
    tradeoff = scene.results.tradeoff
    if not tradeoff or tradeoff.best is None:
        return ""
    ends = tradeoff.results[0], tradeoff.results[len(tradeoff.results) - 1]
    approximation = " to ".join(f"{end.approximation_error:.3f}" for end in ends)
    estimation = " to ".join(f"{end.estimation_error.value:.3f}" for end in ends)
    return f"As H grows, approximation goes {approximation}, and estimation {estimation}."


def _hint(scene: Scene) -> str:
    if scene.scenario.family.control == "k":
        return f"SRM's penalty is loose, so it underfits until N is large: try {key('n')} and {key('→')}."
    return f"Raise N with {key('n')} and {key('→')}, and watch where the best class lies."


def _table(scene: Scene) -> Rows:
    header = ("size", "n", "trials", "bayes_risk", "approximation_error", "estimation_error", "true_risk")
    sizes, tradeoff = _sizes(scene), scene.results.tradeoff
    rows = [
        (
            size.as_json() if isinstance(size := sizes[place], Size) else size,
            *(scene.settings.n, each.trials, each.bayes_risk, each.approximation_error, each.estimation_error.value),
            *(each.true_risk.value, each.empirical_risk.value, each.srm and each.srm.objective),
        )
        for place, each in (tradeoff.results if tradeoff else {}).items()
    ]
    return (*header, "empirical_risk", "srm_objective"), rows


GUIDE = (
    "ERM's mean true risk is the Bayes risk, which no rule beats; plus the approximation error, which the best member "
    "of the class adds; plus the estimation error, which comes from seeing only a sample."
)


class ErrorsView(View):
    name = "Errors"
    guide = GUIDE

    def needs(self, state: State) -> list[str]:
        return ["curve", "tradeoff"]

    def draw(self, canvas: Canvas, scene: Scene) -> None:
        _draw(canvas, scene)

    def sentences(self, scene: Scene) -> list[str]:
        return _readout(scene)[:2]

    def hint(self, scene: Scene) -> str:
        return _hint(scene)

    def details(self, scene: Scene) -> list[str]:
        return _readout(scene)

    def numbers(self, scene: Scene) -> Rows:
        return _table(scene)
