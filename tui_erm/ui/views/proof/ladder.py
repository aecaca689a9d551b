"""The ladders at the present settings: their steps, the selected one, and what each gives away."""

from itertools import pairwise

from tui_erm.core.live.proofs import Proof, why_no_step
from tui_erm.core.numerics.estimate import Probability
from tui_erm.core.studies.ladders import STEPS, LadderName, formulas, last_step
from tui_erm.ui import steps
from tui_erm.ui.charts.inks import Ink
from tui_erm.ui.state.scene import Scene

ENDS = ("bound", "vc_bound")


def ink_of(step: str) -> Ink:
    return Ink.BOUND if step in ENDS else Ink.TRUE if step in ("failure", "gap") else Ink.STEP


def ladders(scene: Scene) -> list[LadderName]:
    """A guided step's question hides the numbers, but stays with the proof that it asks about."""
    asking = scene.guided and scene.scenario.display.truth and not scene.state.truth
    realisable = scene.experiment.realisable if asking else scene.realisable
    return ["realisable", "uniform"] if realisable and scene.experiment.learner.is_erm else ["uniform"]


def _all_steps(scene: Scene, name: LadderName) -> list[str]:
    return [*(step for step in STEPS[name] if step not in ENDS), last_step(name, scene.experiment)]


def rungs(scene: Scene) -> list[tuple[LadderName, str]]:
    """Every step through both ladders, as the stored `step` counts them."""
    return [(name, step) for name in ladders(scene) for step in _all_steps(scene, name)]


def selected(scene: Scene) -> tuple[LadderName, str]:
    return rungs(scene)[scene.scenario.display.step % len(rungs(scene))]


def steps_shown(scene: Scene, name: LadderName) -> list[str]:
    """The two ends, and between them the steps that exist here or are selected."""
    first, *middle, last = _all_steps(scene, name)
    kept = [s for s in middle if not why_no_step(name, s, scene.experiment) or (name, s) == selected(scene)]
    return [first, *kept, last]


def proof(scene: Scene, name: LadderName) -> Proof:
    return (scene.results.proofs or {}).get(name) or Proof(formulas(name, scene.experiment))


def values(scene: Scene, name: LadderName) -> dict[str, Probability | None]:
    found = proof(scene, name).steps
    return {s: None if why_no_step(name, s, scene.experiment) else found[s] for s in steps_shown(scene, name)}


def ends(scene: Scene, name: LadderName) -> tuple[Probability | None, Probability | None]:
    """The truth and the bound."""
    truth, *_, bound = values(scene, name).values()
    return truth, bound


def factors(scene: Scene, name: LadderName) -> dict[str, str]:
    """What each step gives away on the way to the bound, from the last one that has a value."""
    if ends(scene, name)[1] is None:
        return {}
    known = [(step, value) for step, value in values(scene, name).items() if value]
    return {step: steps.factor(value, above) for (_, above), (step, value) in pairwise(known)}


def worst_step(scene: Scene, name: LadderName) -> str | None:
    return steps.worst(values(scene, name))
