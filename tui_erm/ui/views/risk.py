"""Risk: can ERM's score on its own sample be trusted?"""

from collections.abc import Callable
from functools import partial
from typing import ClassVar

import numpy as np

from tui_erm.core.distributions.line import Line
from tui_erm.core.live.curve import reach
from tui_erm.core.numerics.arrays import Floats
from tui_erm.core.numerics.strict import exceeds
from tui_erm.core.scenario import Scenario
from tui_erm.core.theory.guarantees import Claim
from tui_erm.notation import percent, risk, whole
from tui_erm.ui import phrases
from tui_erm.ui.charts.axes import LogAxis, percent_axis
from tui_erm.ui.charts.canvas import Canvas
from tui_erm.ui.charts.inks import Glyph, Ink, Shade
from tui_erm.ui.charts.panel import panel
from tui_erm.ui.charts.plot import Plot
from tui_erm.ui.charts.text import inked, key
from tui_erm.ui.state import changes
from tui_erm.ui.state.action import Action, on_state
from tui_erm.ui.state.scene import Scene
from tui_erm.ui.state.state import State
from tui_erm.ui.views.pictures import LEGEND_COLUMNS, draw_picture, is_wide
from tui_erm.ui.views.view import Rows, View
from tui_erm.ui.views.words import empirical_risk, true_risk


def _parts(scenario: Scenario) -> list[str]:
    needs_profile = not isinstance(scenario.distribution, Line) and scenario.family.kind != "stumps"
    return ["curve", "profile"] if needs_profile else ["curve"]


def _draw(canvas: Canvas, scene: Scene) -> None:
    if is_wide(scene) and canvas.height >= 15:
        chart, picture = canvas.above(-max(4, canvas.height // 4))
    else:
        short = 2 * canvas.height + LEGEND_COLUMNS - 2
        picture_width = short if canvas.height < 15 else min(int(canvas.width * 0.43), 2 * canvas.height)
        chart, picture = canvas.beside(canvas.width - min(picture_width, canvas.width // 2) - 2)
    _draw_chart(chart, scene)
    draw_picture(picture, scene)


def _failure_claim(scene: Scene) -> Claim:
    return scene.guarantees.failure_claim(scene.realisable)


def _along(ns: Floats, term: Callable[[float], float | None]) -> Floats:
    return np.array([term(n) for n in ns.tolist()], float)


def _top(scene: Scene) -> float:
    """One of two heights, so that the axis holds still."""
    facts, curve, shown = scene.results.facts, scene.results.curve, scene.results.shown
    heights = [min(facts.first_risk, 0.8), facts.best_risk + scene.settings.epsilon] if facts else [1.0]
    heights += [shown.true] if shown else []
    heights += [curve.true[curve.trials >= 100].max(initial=0)] if curve else []
    return 0.6 if max(heights) <= 0.6 and scene.truth else 1


def _draw_chart(canvas: Canvas, scene: Scene) -> None:
    guarantees, settings, truth = scene.guarantees, scene.settings, scene.truth
    curve, facts = scene.results.curve, scene.results.facts
    end = reach(scene.experiment)
    area = panel(canvas, "Can ERM's score be trusted?", scene.trials_note)
    ns = np.geomspace(1, end, 40)
    with Plot(area, LogAxis(1, end, "N"), percent_axis(0, _top(scene))) as plot:
        if curve and truth and scene.shows("band", usually=scene.focus == "delta"):
            plot.band(curve.n, curve.low, curve.high, Shade.BAND)
        if curve and truth and scene.shows("true", usually=True):
            plot.line(curve.n, curve.true, Ink.TRUE, "true risk", at=0.25)
        if curve and scene.shows("empirical", usually=True):
            plot.line(curve.n, curve.empirical, Ink.EMPIRICAL, "empirical risk", at=0.35)
        if scene.shows("bound", usually=True):
            scores = np.interp(np.log(ns), np.log(curve.n), curve.empirical) if curve else 0
            plot.line(ns, scores + _along(ns, guarantees.term), Ink.BOUND, "bound", at=0.55)
        if facts and truth and scene.shows("tolerance", usually=scene.focus == "epsilon"):
            plot.level(facts.best_risk + settings.epsilon, Ink.TOLERANCE, "best + ε", at=0.9)
            plot.mark_axis(guarantees.needed(_failure_claim(scene)) or 0, Glyph.ASKED, Ink.BOUND, "asked")
        plot.upright(settings.n, name=f"N = {phrases.setting(settings.n)}")


def _readout(scene: Scene) -> list[str]:
    shown, run = scene.results.shown, scene.results.run
    empirical, true = (shown.empirical, shown.true) if shown else (None, None)
    lines = [
        f"{inked(Ink.EMPIRICAL, 'Empirical risk')} (error on this sample) {empirical_risk(empirical)}. "
        f"{inked(Ink.TRUE, 'True risk')} (on new points) {true_risk(true) if scene.truth else 'hidden'}.",
        _bound_line(scene, empirical, true),
    ]
    if not scene.truth:
        return [*lines, "A learner sees only this: the sample, and what the theory promises."]
    mean = inked(Ink.TRUE, phrases.mean(run.true_risk if run else None))
    if scene.guarantees.term(1) is not None:
        broken = f"{whole(run.bound_broken or 0)} of {whole(run.trials)}" if run else phrases.PENDING
        lines.append(f"It broke in {broken} samples; δ allows {percent(scene.settings.delta)}. Mean true {mean}.")
    else:
        lines.append(f"Mean true risk {mean}, and more points do not lower it.")
    bound = scene.guarantees.chance(_failure_claim(scene), scene.settings.n)
    observed = inked(Ink.TRUE, phrases.chance(run.p_failure if run else None))
    versus = f"bound {inked(Ink.BOUND, phrases.bound(bound))}" if bound else "no bound"
    return [*lines, f"P(failure: true > best+ε) {observed}; {versus}."]


def _bound_line(scene: Scene, empirical: float | None, true: float | None) -> str:
    if (term := scene.guarantees.term(scene.settings.n)) is None:
        return "No bound applies: H holds every function, so its size and VC dimension are ∞."
    formula = phrases.term_formula(scene.guarantees)
    if empirical is None or true is None:
        return f"Bound: true ≤ empirical + {formula} = empirical + {inked(Ink.BOUND, risk(term))}"
    holds = inked(Ink.WARN, ">") if scene.truth and exceeds(true - empirical, term) else "≤"
    total = inked(Ink.BOUND, risk(empirical + term) + (" (vacuous)" if empirical + term > 1 else ""))
    return (
        f"Bound: {true_risk(true) if scene.truth else 'true'} {holds} {total} = {empirical_risk(empirical)} + {formula}"
    )


def _hint(scene: Scene) -> str:
    scenario = scene.scenario
    if scene.experiment.hypotheses.every_function and len(scenario.families) > 1:
        other = scenario.families[(scenario.chosen + 1) % len(scenario.families)].kind
        return f"ERM overfits. Press {key('c')} to give it {other} instead, on the same sample."
    if scene.experiment.hypotheses.every_function:
        return f"ERM overfits. Press {key('h')} and then {key('←')} to shrink the class until it learns."
    return f"ERM, empirical risk minimisation, picks the fewest errors. {key('l')} starts a lesson."


def _table(scene: Scene) -> Rows:
    header = ("n", "trials", "mean_empirical_risk", "mean_true_risk", "true_risk_low", "true_risk_high", "bound_term")
    if not (curve := scene.results.curve):
        return header, []
    columns = (curve.n.astype(int), curve.trials.astype(int), curve.empirical, curve.true, curve.low, curve.high)
    return header, [(*row, scene.guarantees.term(row[0])) for row in zip(*(c.tolist() for c in columns), strict=True)]


GUIDE = (
    "Each trial draws a sample, and ERM picks the hypothesis with the fewest errors on it. The curves average the "
    "trials at each N, and the band holds all but the best and worst δ of the true risks. ○ and ● are the sample on "
    "screen; under the chart are its points, ERM's errors among them in red, and each label's density. "
    "▲ is the N that the bound asks for to keep every gap within ε, and △ to keep ERM from failing."
)


class RiskView(View):
    name = "Risk"
    guide = GUIDE
    parts: ClassVar = {
        "true": "the true risk against N",
        "empirical": "the empirical risk against N",
        "bound": "the bound against N",
        "tolerance": "the line at the best risk plus ε, and the N that the bound asks for",
        "band": "the band that holds the true risk on most samples",
        "sample": "the picture of one sample",
    }
    actions = (Action(("f",), "A sample that fails", on_state(partial(changes.new_sample, failing=True))),)
    sidebar_from = 80

    def needs(self, state: State) -> list[str]:
        return _parts(state.scenario)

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
