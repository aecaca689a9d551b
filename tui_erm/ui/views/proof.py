"""Proof: where does the proof lose?"""

import math
from dataclasses import replace
from functools import partial
from itertools import pairwise

import numpy as np

from tui_erm.core.experiments.ladders import STEPS, LadderName, last_step
from tui_erm.core.experiments.proof import bad_count
from tui_erm.core.live.proofs import Proof, formulas_only
from tui_erm.core.numerics.estimate import Probability
from tui_erm.core.scenario import Display
from tui_erm.core.theory.guarantees import Claim
from tui_erm.files.records import as_json
from tui_erm.notation import from_log, real, whole
from tui_erm.ui import phrases
from tui_erm.ui.charts.axes import Axis, LogAxis, powers_of_ten, round_above
from tui_erm.ui.charts.canvas import Canvas, Spot
from tui_erm.ui.charts.inks import Ink, Shade
from tui_erm.ui.charts.panel import panel
from tui_erm.ui.charts.plot import Plot
from tui_erm.ui.charts.text import inked, key
from tui_erm.ui.state.action import Action
from tui_erm.ui.state.scene import Scene
from tui_erm.ui.state.state import State
from tui_erm.ui.views.view import KeyHelp, Rows, View

LEARNERS_STEPS = ("bound", "vc_bound")  # the others need the truth
INKS = {"failure": Ink.TRUE, "gap": Ink.TRUE, "bound": Ink.BOUND, "vc_bound": Ink.BOUND}
INKS |= dict.fromkeys(("misleading", "union", "bad_power", "bad_exp"), Ink.STEP)


def rungs(scene: Scene) -> list[tuple[LadderName, str]]:
    """The steps that can be selected, through both ladders."""
    names: list[LadderName] = ["realisable", "uniform"] if scene.realisable else ["uniform"]
    ends = {"bound", "vc_bound"}
    return [
        (name, step) for name in names for step in STEPS[name] if step not in ends - {last_step(name, scene.experiment)}
    ]


def selected(scene: Scene) -> tuple[LadderName, str]:
    return rungs(scene)[scene.scenario.display.step % len(rungs(scene))]


def _proof(scene: Scene, name: LadderName) -> Proof:
    return (scene.results.proofs or {}).get(name) or formulas_only(name, scene.experiment)


def _draw(canvas: Canvas, scene: Scene) -> None:
    if scene.realisable and canvas.width >= 156:
        for name, half in zip(STEPS, canvas.beside(canvas.width // 2 - 1), strict=True):
            _draw_ladder(half, scene, name)
    elif scene.realisable and canvas.height >= 38:
        for name, half in zip(STEPS, canvas.above(canvas.height // 2 + 2), strict=True):
            _draw_ladder(half, scene, name)
    else:
        _draw_ladder(canvas, scene, selected(scene)[0])


def _draw_ladder(canvas: Canvas, scene: Scene, name: LadderName) -> None:
    proof, steps = _proof(scene, name), [step for ladder, step in rungs(scene) if ladder == name]
    event = phrases.EVENTS[name]
    area = panel(canvas, f"Where does the proof lose? {phrases.LADDER_TITLES[name]}", f"chance of {event}")
    visible = {step: proof.steps[step] for step in steps if scene.truth or step in LEARNERS_STEPS}
    explain_all, bad = area.height >= 2 * len(steps) + 14, bad_count(proof.log_bad) if scene.truth else None
    table = [
        (
            step,
            phrases.step_formula(name, step, scene.guarantees, bad),
            *_cells(step, visible, proof.finished),
            phrases.factor(visible.get(step), visible.get(above)),
        )
        for above, step in zip(["", *steps], steps, strict=False)
    ]
    widths = [max(least, *(area.measure(row[i]) for row in table)) + 1 for i, least in enumerate((8, 22, 8, 13, 6))]
    if sum(widths) + 1 > area.width:  # the explanation below still has the selected step's formula
        widths[1] = 0
    y = 0
    for row in table:
        step, line = row[0], area.part(y=y, height=1)
        if chosen := (name, step) == selected(scene):
            line.shade(Shade.BAR)
        line.answer("rung", str(rungs(scene).index((name, step))))
        x = line.write(0, 0, "▸" if chosen else " ", Ink.STRONG)
        for text, width, ink in zip(row, widths, (INKS[step], Ink.TEXT, Ink.STRONG, Ink.DIM, Ink.WARN), strict=True):
            if width:
                line.write(x, 0, text, ink)
            x += width
        _draw_bar(line.part(x), visible.get(step), list(visible.values()), INKS[step])
        y = area.part(x=3).paragraph(y + 1, phrases.STEPS[name][step][1], Ink.DIM) if explain_all else y + 1
    if not explain_all and selected(scene)[0] == name:
        row = table[steps.index(selected(scene)[1])]
        y = area.paragraph(y, ("" if widths[1] else f"{row[1]}. ") + phrases.STEPS[name][row[0]][1], Ink.DIM)
    _draw_curves(area.part(y=y), scene, name, proof, list(visible))


def _cells(step: str, visible: dict[str, Probability | None], finished: bool) -> tuple[str, str]:
    """A step's value, and how it was obtained."""
    if step not in visible:
        return "?", "hidden"
    if (value := visible[step]) is None:
        return ("none", "H too large") if finished else (phrases.PENDING, "")
    return phrases.value(value), "vacuous" if value.log > 0 else phrases.method(value)


def _draw_bar(canvas: Canvas, value: Probability | None, others: list[Probability | None], ink: Ink) -> None:
    """On a log scale across the ladder, so that equal factors are equal lengths."""
    logs = [other.log for other in others if other and math.isfinite(other.log)]
    if value and math.isfinite(value.log) and canvas.width >= 4:
        share = (value.log - min(logs)) / (max(logs) - min(logs) or 1)
        canvas.put(np.s_[:, : 1 + round(share * (canvas.width - 1))], "━", ink)


def _draw_curves(canvas: Canvas, scene: Scene, name: LadderName, proof: Proof, steps: list[str]) -> None:
    if canvas.height < 4:
        return
    settings, ns = scene.settings, list(proof.along)
    if not scene.guarantees.finite:
        steps = [step for step in steps if step in ("failure", "misleading", "gap", "vc_bound")] or steps
    if canvas.height < 10 and len(steps) > 3:
        steps = list(dict.fromkeys([steps[0], selected(scene)[1], steps[-1]]))
    logs = {step: np.array([_log10(proof.along[n].get(step)) for n in ns]) for step in steps}
    area = panel(canvas, "Along N")
    # The formulas alone set the scale, so that it holds still while the estimates arrive.
    delta, bound = math.log10(settings.delta), np.nan_to_num(logs[steps[-1]], nan=0)
    low = -round_above(max(2 - min(delta, bound.min() if scene.guarantees.finite else 0), 4), (1, 1.5, 2, 3, 4, 6, 8))
    across = Axis(0, ns[-1], "N", whole=True) if scene.guarantees.finite else LogAxis(1, ns[-1], "N")
    with Plot(area, across, powers_of_ten(low, -low / 3)) as plot:
        plot.level(delta, Ink.TOLERANCE, "δ", at=0)
        for step in reversed(steps):
            plot.line(ns, logs[step], INKS[step], step)
        plot.upright(settings.n)
        plot.mark_axis(scene.guarantees.needed(name) or -1, "▲", Ink.BOUND, "asked")
        if scene.truth and (found := (scene.results.enough or {}).get(name)) and found.actual:
            plot.mark_axis(found.actual, "△", Ink.TRUE, "enough")


def _log10(value: Probability | None) -> float:
    return math.nan if value is None or value.log10 is None else value.log10


def _readout(scene: Scene) -> list[str]:
    name, facts = selected(scene)[0], scene.results.facts
    claims: list[Claim] = ["uniform", scene.guarantees.failure_claim(scene.realisable)]
    lines = [_biggest_loss(scene, name), *(_needed(scene, claim) for claim in claims)]
    if facts and scene.truth and not scene.realisable:
        lines.append(
            f"No realisable ladder: {phrases.why_not_realisable(scene.scenario.distribution, facts.best_risk)}."
        )
    elif scene.truth and name == "realisable" and (bad := bad_count(_proof(scene, name).log_bad)) is not None:
        count = whole(bad) if isinstance(bad, int) else bad
        lines.append(
            f"{count} of the {scene.experiment.hypotheses.size} hypotheses are bad: their true risk is over ε."
        )
    return lines


def _biggest_loss(scene: Scene, name: LadderName) -> str:
    if not scene.truth:
        return "A learner can work out only the last step: the others need the truth."
    if not (scene.guarantees.finite or scene.guarantees.capacity.vc_dimension):
        return "The proof cannot start: H has no finite size or VC dimension to count with."
    proof = _proof(scene, name)
    known = [(step, value) for step, value in proof.steps.items() if value]
    if not known or known[0][0] != STEPS[name][0] or len(known) < 2:
        return f"The bound is {phrases.PENDING} times the truth."
    if known[0][1].log == -math.inf:
        return f"The true chance is {phrases.chance(known[0][1])}, against a bound of {phrases.bound(known[-1][1])}."
    loss, step = max((b.log - a.log, step) for (_, a), (step, b) in pairwise(known))
    total = inked(Ink.WARN, from_log(known[-1][1].log - known[0][1].log))
    return f"The bound is {total} times the truth; '{step}' loses most, ×{from_log(loss)}."


def _needed(scene: Scene, claim: Claim) -> str:
    asked, found = scene.guarantees.needed(claim), (scene.results.enough or {}).get(claim)
    start = f"For P({phrases.EVENTS[claim]}) ≤ {real(scene.settings.delta)}"
    if asked is None:
        never = scene.truth and found and found.actual is None
        return f"{start} no bound applies{', and no N is enough' if never else ''}."
    asks = f"{start} the {'' if scene.guarantees.finite else 'VC '}bound asks N ≥ {inked(Ink.BOUND, whole(asked))}"
    if not scene.truth:
        return f"{asks}."
    if found and found.actual is None:
        return f"{asks}; too slow to check."
    return f"{asks}; the truth, N ≥ {inked(Ink.TRUE, phrases.enough(found))}."


def _hint(scene: Scene) -> str:
    steps = f"{key('↑')} {key('↓')} explain each step."
    if scene.realisable:
        return f"{steps} {key('w')} switches to the other ladder."
    return f"{steps} For both ladders, press {key('s')} until Realisable class."


def _table(scene: Scene) -> Rows:
    rows = [
        (name, step, n, *as_json(value).values())
        for name, proof in (scene.results.proofs or {}).items()
        for n, ladder in sorted((proof.along | {scene.settings.n: proof.steps}).items())
        for step, value in ladder.items()
        if value
    ]
    return ("ladder", "step", "n", "value", "low", "high", "method", "log10"), rows


def _select_rung(state: State, step: int) -> State:
    return replace(state, scenario=state.scenario.showing(step=step))


def _next_rung(direction: int, scene: Scene) -> State:
    return _select_rung(scene.state, (scene.scenario.display.step + direction) % len(rungs(scene)))


def _other_ladder(scene: Scene) -> State:
    other = next((place for place, (name, _) in enumerate(rungs(scene)) if name != selected(scene)[0]), None)
    if other is None:
        return scene.state.saying("This class is not realisable, so it has one ladder.")
    return _select_rung(scene.state, other)


GUIDE = (
    "Each step of a ladder is at least as large as the one above it. The top step is the truth, and the bottom one is "
    "the bound. The factors say what each step gives away, and the bars show the same on a log scale."
)


class ProofView(View):
    name = "Proof"
    guide = GUIDE
    actions = (
        Action(("up",), "Previous step", partial(_next_rung, -1)),
        Action(("down",), "Next step", partial(_next_rung, 1)),
        Action(("w",), "The other ladder", _other_ladder, opens_view=True),
    )

    def needs(self, state: State) -> list[str]:
        return ["proofs", "enough"]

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

    def footer(self, scene: Scene) -> list[KeyHelp]:
        return [("↑↓", "step"), ("←→", "change"), ("tab", "control")]

    def press(self, scene: Scene, spot: Spot, x: int, y: int, right_button: bool) -> State:
        return _select_rung(scene.state, int(spot.argument))

    def flags(self, display: Display, before: Display) -> list[str]:
        return ["--step", str(display.step)] if display.step != before.step else []
