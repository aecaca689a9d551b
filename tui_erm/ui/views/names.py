"""What sentences call the risks, the settings and the learner."""

from tui_erm.core.learners.registry import ALL_SETTINGS
from tui_erm.notation import percent
from tui_erm.ui import phrases
from tui_erm.ui.charts.inks import Ink
from tui_erm.ui.charts.text import inked, unbroken
from tui_erm.ui.state.controls import value_text
from tui_erm.ui.state.scene import Scene

EMPIRICAL, TRUE, BOUND = inked(Ink.EMPIRICAL, "empirical risk"), inked(Ink.TRUE, "true risk"), inked(Ink.BOUND, "bound")


def size_symbol(scene: Scene) -> str:
    return ALL_SETTINGS[scene.experiment.tuned].symbol


def sized(scene: Scene, size: object) -> str:
    """Such as "|H| = 61" or "degree = 3"."""
    return unbroken(f"{size_symbol(scene)} = {phrases.setting(size)}")


def tolerance(scene: Scene) -> str:
    return inked(Ink.TOLERANCE, unbroken(f"ε = {percent(scene.settings.epsilon)}"))


def bad_luck(scene: Scene) -> str:
    return inked(Ink.TOLERANCE, unbroken(f"δ = {percent(scene.settings.delta)}"))


def learner(scene: Scene) -> str:
    return "ERM" if scene.experiment.learner.is_erm else "the learner"


def setting(scene: Scene, name: str, ink: Ink = Ink.STRONG) -> str:
    return inked(ink, unbroken(f"{ALL_SETTINGS[name].symbol} = {value_text(scene.scenario, name)}"))


def learner_name(scene: Scene) -> str:
    return "ERM" if scene.experiment.learner.is_erm else scene.scenario.family.who
