"""Which gaps a class has to show, and what is promised of them."""

from tui_erm.core.absent import why_absent
from tui_erm.core.live.spreads import Spread
from tui_erm.ui.promise import OF_THE_POINTS, Promise
from tui_erm.ui.state.scene import Scene


def lines_up(scene: Scene) -> bool:
    """Whether the class's rules can be drawn side by side."""
    return why_absent("members", scene.experiment) is None


def searchable(scene: Scene) -> bool:
    """Whether the largest gap over the class can be found."""
    return why_absent("gaps", scene.experiment) is None


def chosen_spread(scene: Scene) -> Spread | None:
    """The gap that one fixed rule's is set against: the largest, or where that is not known, the learner's own."""
    spreads = scene.results.spreads
    return (spreads.largest or spreads.learned) if spreads else None


def fixed_spread(scene: Scene) -> Spread | None:
    return scene.results.spreads.fixed if scene.results.spreads else None


def fixed_promise(scene: Scene) -> Promise:
    """That of Hoeffding's inequality for one rule, which counts no class."""
    return Promise.of(scene.experiment, OF_THE_POINTS)


def term(scene: Scene) -> float | None:
    """The distance within which the bound keeps every gap, on all but a share δ of samples."""
    return scene.experiment.gap_guarantees.term(scene.settings.n)
