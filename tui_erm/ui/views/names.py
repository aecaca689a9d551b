"""What sentences call the risks, the settings and the learner."""

from tui_erm.core.live.lab import Question
from tui_erm.core.live.results import Results
from tui_erm.core.settings import SETTINGS
from tui_erm.notation import percent
from tui_erm.ui import phrases
from tui_erm.ui.charts.inks import Ink
from tui_erm.ui.charts.text import inked, unbroken
from tui_erm.ui.state.controls import value_text
from tui_erm.ui.state.scene import Scene
from tui_erm.ui.state.state import State

LEARNERS = {
    "rectangles": "The tightest rectangle",
    "perceptron": "The perceptron",
    "logistic": "Logistic regression",
    "network": "The network",
    "boosting": "Boosting",
    "polynomial": "The polynomial",
}
EMPIRICAL, TRUE, BOUND = inked(Ink.EMPIRICAL, "empirical risk"), inked(Ink.TRUE, "true risk"), inked(Ink.BOUND, "bound")


def unanswered(state: State) -> Scene:
    """A scene with no results, which can already say what it shows."""
    return Scene(state, Results(Question(state.scenario.experiment, frozenset(), trials=0)))


def is_guided(scene: Scene) -> bool:
    """Whether a lesson's step names the parts to draw."""
    return scene.state.step is not None and scene.state.step.parts is not None and not scene.state.detailed


def sizing(scene: Scene) -> bool:
    """Whether the focus is on the size of the class."""
    return scene.focus == scene.scenario.family.control


def size_symbol(scene: Scene) -> str:
    return SETTINGS[scene.scenario.family.control].symbol


def sized(scene: Scene, size: object) -> str:
    """Such as "|H| = 61" or "degree = 3"."""
    return unbroken(f"{size_symbol(scene)} = {phrases.setting(size)}")


def tolerance(scene: Scene) -> str:
    return inked(Ink.TOLERANCE, unbroken(f"ε = {percent(scene.settings.epsilon)}"))


def learner(scene: Scene) -> str:
    return "ERM" if scene.experiment.learner.is_erm else "the learner"


def setting(scene: Scene, name: str, ink: Ink = Ink.STRONG) -> str:
    return inked(ink, unbroken(f"{SETTINGS[name].symbol} = {value_text(scene.scenario, name)}"))


def learner_name(scene: Scene) -> str:
    return "ERM" if scene.experiment.learner.is_erm else LEARNERS.get(scene.scenario.family.kind, "The learner")
