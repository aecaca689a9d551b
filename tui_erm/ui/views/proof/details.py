"""Each step's formula and method, and the points that each claim needs."""

from tui_erm.core.live.proofs import is_large
from tui_erm.core.numerics.estimate import Probability
from tui_erm.core.studies.ladders import STEPS, why_no_step
from tui_erm.core.studies.proof import bad_count
from tui_erm.core.theory.guarantees import Claim
from tui_erm.notation import real, whole
from tui_erm.ui import phrases, steps
from tui_erm.ui.charts.inks import Ink
from tui_erm.ui.charts.text import inked
from tui_erm.ui.state.scene import Scene
from tui_erm.ui.views.promises import false_assumptions
from tui_erm.ui.views.proof.along import enough, shows_needed
from tui_erm.ui.views.proof.ladder import ENDS, ProofScene, ink_of, ladders


def entries(scene: Scene) -> list[str]:
    scene = ProofScene.of(scene)
    claims: list[Claim] = ["uniform", "realisable" if "realisable" in ladders(scene) else "agnostic"]
    return [
        *(_formula(scene, step, value) for step, value in scene.values.items() if value),
        steps.SYMBOLS if scene.results.truth else "",
        *(_needed(scene, claim) for claim in claims),
        *false_assumptions(scene.promise),
        _left_out(scene),
        _bad_rules(scene) if scene.name == "realisable" else why_one_ladder(scene),
        "The class is large, so the chart leaves out the middle steps." if is_large(scene.experiment) else "",
    ]


def _formula(scene: ProofScene, step: str, value: Probability) -> str:
    formula = steps.formula(scene.name, step, scene.guarantees, bad_count(scene.proof.log_bad))
    how = scene.promise.named() if step in ENDS and not scene.promise.valid else phrases.method(value)
    vacuous = "; over 1, so it says nothing" if value.log > 0 else ""
    return f"{formula} = {inked(ink_of(step), phrases.value(value))} ({how}{vacuous})"


def _needed(scene: Scene, claim: Claim) -> str:
    asked = scene.guarantees.needed(claim)
    start = f"For P({phrases.EVENTS[claim]}) ≤ {real(scene.settings.delta)}"
    asks = f"the {scene.promise.named()} asks N = {inked(Ink.BOUND, whole(asked))}" if asked else "no bound applies"
    if not (scene.results.truth and shows_needed(scene)):
        return f"{start} {asks}."
    return f"{start} {asks}; enough: {inked(Ink.TRUE, phrases.enough(enough(scene, claim)))}."


def _left_out(scene: ProofScene) -> str:
    reasons = (why_no_step(scene.name, step, scene.experiment) for step in STEPS[scene.name][1:] if step not in ENDS)
    why = next(filter(None, reasons), "")
    return why.replace("This step", "A step that is left out", 1)


def _bad_rules(scene: ProofScene) -> str:
    if (bad := bad_count(scene.proof.log_bad)) is None:
        return ""
    count = whole(bad) if isinstance(bad, int) else bad
    return f"Bad rules, with a true risk over ε: {count} of {scene.experiment.learner.capacity.size}."


def why_one_ladder(scene: Scene) -> str:
    facts = scene.results.facts
    if not facts or facts.best_risk is None or facts.realisable:
        return ""
    return f"The other proof needs a perfect rule: {phrases.why_not_realisable(facts.world.in_use, facts.best_risk)}."
