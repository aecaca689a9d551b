"""Risk: can ERM's score on its own sample be trusted?"""

from collections.abc import Callable

import numpy as np

from tui_erm.core.distributions.base import Line
from tui_erm.core.live.curve import reach
from tui_erm.core.numerics.arrays import Floats
from tui_erm.core.numerics.strict import exceeds
from tui_erm.core.scenario import Scenario
from tui_erm.core.theory.guarantees import Claim
from tui_erm.notation import percent, risk, whole
from tui_erm.ui import phrases
from tui_erm.ui.charts.axes import Axis, LogAxis
from tui_erm.ui.charts.canvas import Canvas
from tui_erm.ui.charts.inks import Ink, Shade
from tui_erm.ui.charts.plot import Plot, Stroke, line_key, mark_key, panel, shade_key
from tui_erm.ui.charts.text import inked, key
from tui_erm.ui.views.pictures import LEGEND_COLUMNS, draw_picture, is_wide
from tui_erm.ui.state.scene import Rows, Scene, View, empirical_risk, true_risk


def _parts(scenario: Scenario) -> list[str]:
    needs_profile = not isinstance(scenario.distribution, Line) and scenario.family.kind != "stumps"
    return ["curve", "profile"] if needs_profile else ["curve"]


def _draw(canvas: Canvas, scene: Scene) -> None:
    if is_wide(scene) and canvas.height >= 15:
        chart, picture = canvas.above(-max(6, canvas.height // 3))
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
    heights = [min(facts.first_risk, 0.8), facts.best.risk + scene.settings.epsilon] if facts else [1.0]
    heights += [shown.fit.member.risk] if shown else []
    heights += [curve.true[curve.trials >= 100].max(initial=0)] if curve else []
    return 0.6 if max(heights) <= 0.6 and scene.truth else 1


def _draw_chart(canvas: Canvas, scene: Scene) -> None:
    guarantees, settings, truth = scene.guarantees, scene.settings, scene.truth
    curve, facts, shown = scene.results.curve, scene.results.facts, scene.results.shown
    end = reach(scene.hypotheses, settings)
    asks = [] if scene.state.playing and canvas.width < 50 else _asks(scene)  # their legend would crowd out the data
    title = "Can ERM's score be trusted?" if canvas.width >= 44 else "Risk against N"
    area = panel(canvas, title, _legend(scene, canvas.width >= 75, asks), scene.trials_note)
    plot = Plot(area, LogAxis(1, end, "N"), Axis(0, _top(scene)))
    ns = np.geomspace(1, end, 40)
    if truth and facts:
        plot.level(facts.best.risk + settings.epsilon, Ink.TOLERANCE, Stroke.SPARSE)
        if _failure_claim(scene) == "realisable":
            plot.line(ns, _along(ns, lambda n: guarantees.finite_term("realisable", n)), Ink.REALISABLE, Stroke.SHORT)
    if curve and len(curve.n) > 2:
        ns = ns[ns <= curve.n[-1] * 1.001]
        bound = np.interp(np.log(ns), np.log(curve.n), curve.empirical) + _along(ns, guarantees.term)
    else:
        bound = _along(ns, guarantees.term)
    plot.line(ns, bound, Ink.BOUND, Stroke.DOTTED)
    if curve:
        plot.line(curve.n, curve.empirical, Ink.EMPIRICAL, Stroke.DASHED)
        if truth:
            plot.band(curve.n, curve.low, curve.high, Shade.BAND)
            plot.line(curve.n, curve.true, Ink.TRUE)
    plot.upright(settings.n, "┊", Ink.DIM)
    for glyph, claim in asks:
        plot.mark_axis(guarantees.needed(claim) or 0, glyph, Ink.BOUND)
    if shown:
        plot.marks(settings.n, shown.fit.empirical, "○", Ink.EMPIRICAL)
        if truth:
            together = plot.rows(shown.fit.member.risk) == plot.rows(shown.fit.empirical)
            plot.marks(settings.n, shown.fit.member.risk, "◉" if together else "●", Ink.TRUE)


def _asks(scene: Scene) -> list[tuple[str, Claim]]:
    if scene.guarantees.needed("uniform") is None:
        return []
    return [("△", _failure_claim(scene)), ("▲", "uniform")] if scene.truth else [("▲", "uniform")]


def _legend(scene: Scene, roomy: bool, asks: list[tuple[str, Claim]]) -> list[str]:
    """Each entry keeps its width while numbers come and go, so that the chart below holds still."""
    look, run, curve = scene.look, scene.results.run, scene.results.curve
    true, empirical = "mean true", "mean empirical"
    if roomy:
        true += f" {phrases.mean(run.true_risk if run else None):<15}"
        empirical += f" {phrases.mean(run.empirical_risk if run else None):<15}"
    keys = [line_key(look, Ink.EMPIRICAL, Stroke.DASHED, empirical)]
    if scene.truth:
        keys = [line_key(look, Ink.TRUE, Stroke.SOLID, true), shade_key(Shade.BAND, "δ to 1−δ"), *keys]
    if scene.guarantees.term(1) is not None:
        name = "bound" if scene.guarantees.finite else "VC bound"
        keys.append(
            line_key(
                look, Ink.BOUND, Stroke.DOTTED, name if curve and len(curve.n) > 2 else name.replace("bound", "term ")
            )
        )
    if scene.truth:
        keys.append(line_key(look, Ink.TOLERANCE, Stroke.SPARSE, "best+ε"))
        if _failure_claim(scene) == "realisable":
            keys.append(line_key(look, Ink.REALISABLE, Stroke.SHORT, "ln(|H|/δ)/N"))
    for place, (glyph, claim) in enumerate(reversed(asks)):
        asked, event = whole(scene.guarantees.needed(claim) or 0), "gap" if claim == "uniform" else "failure"
        keys.append(
            mark_key(
                Ink.BOUND,
                glyph,
                f"N asked for {event}: {asked}" if roomy else f"{'' if place else 'asks N '}{asked} ({event})",
            )
        )
    if roomy:
        keys.append(mark_key(Ink.DIM, "○●" if scene.truth else "○", "this sample"))
    return keys


def _readout(scene: Scene) -> list[str]:
    shown, run = scene.results.shown, scene.results.run
    empirical, true = (shown.fit.empirical, shown.fit.member.risk) if shown else (None, None)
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
    if scene.hypotheses.deterministic and len(scenario.families) > 1:
        other = scenario.families[(scenario.chosen + 1) % len(scenario.families)].kind
        return f"ERM overfits. Press {key('c')} to give it {other} instead, on the same sample."
    if scene.hypotheses.deterministic:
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
VIEW = View("Risk", GUIDE, _parts, _draw, _readout, _hint, _table)
