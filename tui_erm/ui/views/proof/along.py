"""The ladders along the setting that has the focus."""

from typing import Any

from tui_erm.core.live.proofs import Over, Trace, formulas_along
from tui_erm.core.studies.needed import Needed
from tui_erm.core.theory.guarantees import Claim
from tui_erm.ui.state.controls import rank
from tui_erm.ui.state.scene import Scene
from tui_erm.ui.views.proof.ladder import ProofScene


def over(scene: Scene) -> Over:
    """The setting along which the chart runs."""
    if scene.sizing and scene.scenario.family.resizable:
        return "size"
    return "epsilon" if scene.focus == "epsilon" else "n"


def setting_along(scene: Scene) -> str:
    """Its name, which for a size depends on the class."""
    return scene.scenario.family.control if over(scene) == "size" else over(scene)


def present(scene: Scene) -> Any:
    """The value of that setting."""
    return scene.scenario.value(setting_along(scene))


def trace(scene: ProofScene) -> Trace:
    """In order along the axis, with the table's own numbers at the chosen value."""
    name, simulated = scene.name, getattr(scene.results, f"proofs_by_{over(scene)}") or {}
    found = formulas_along(name, over(scene), scene.experiment) | simulated.get(name, {})
    others = {place: ladder for place, ladder in found.items() if rank(place) != rank(present(scene))}
    return dict(sorted((others | {present(scene): scene.values}).items(), key=lambda each: rank(each[0])))


def shows_needed(scene: Scene) -> bool:
    return scene.focus == "delta" or scene.shows("needed", usually=False)


def enough(scene: Scene, claim: Claim) -> Needed | None:
    return (scene.results.enough or {}).get(claim)
