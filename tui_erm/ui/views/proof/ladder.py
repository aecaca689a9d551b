"""The ladders at the present settings: their steps, the selected one, and the chance at each."""

from tui_erm.core.live.proofs import Proof
from tui_erm.core.numerics.estimate import Probability
from tui_erm.core.studies.ladders import STEPS, LadderName, formulas, last_step, why_no_step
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


class ProofScene(Scene, frozen=True, kw_only=True):
    """The scene, with one of its proofs."""

    name: LadderName
    step: str | None  # the selected one, if it belongs to this proof
    proof: Proof
    values: dict[str, Probability | None]  # of the two ends, and of the steps between that exist here or are selected

    @classmethod
    def of(cls, scene: Scene, name: LadderName | None = None) -> "ProofScene":
        """By default, with the selected proof."""
        selected_name, selected_step = selected(scene)
        name = name or selected_name
        step = selected_step if name == selected_name else None
        proof = (scene.results.proofs or {}).get(name) or Proof(formulas(name, scene.experiment))
        first, *_, last = every = _all_steps(scene, name)
        existing = {each: proof.steps[each] for each in every if not why_no_step(name, each, scene.experiment)}
        values = {each: existing.get(each) for each in every if each in (first, last, step, *existing)}
        return cls(scene.state, scene.results, name=name, step=step, proof=proof, values=values)

    @property
    def ends(self) -> tuple[Probability | None, Probability | None]:
        """The truth and the bound."""
        truth, *_, bound = self.values.values()
        return truth, bound
