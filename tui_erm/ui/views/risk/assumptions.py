"""The controls that break a bound's assumptions explain themselves."""

from tui_erm.core.absent import why_idle
from tui_erm.notation import counted, percent, whole
from tui_erm.ui import phrases
from tui_erm.ui.charts.inks import Ink
from tui_erm.ui.charts.text import inked
from tui_erm.ui.state.scene import Scene
from tui_erm.ui.views.names import BOUND, setting
from tui_erm.ui.views.risk.scores import on_average, usual_bound
from tui_erm.ui.views.words import fitting


def explain_repeats(scene: Scene) -> list[str]:
    n, repeats = scene.settings.n, scene.settings.repeats
    if repeats == 1:
        return [
            f"The {BOUND} assumes that the N points are drawn independently.",
            "Raise repeats to draw fewer, and copy each one.",
        ]
    draws = inked(Ink.STRONG, counted(-(-n // repeats), "draw"))
    cause, held = setting(scene, "repeats", Ink.WARN), f"N = {whole(n)} holds only {draws}"
    return [fitting(f"{cause} copies each point, so {held}.", f"{cause}: {held}."), on_average(scene)]


def explain_shift(scene: Scene) -> list[str]:
    shift = scene.settings.shift
    if not shift:
        return [
            f"The {BOUND} assumes that new points come from the same world as the sample.",
            "Raise shift to change that world once the learner has chosen.",
        ]
    cause, shifted = setting(scene, "shift", Ink.WARN), inked(Ink.STRONG, percent(shift))
    return [f"{cause}: {shifted} of new points come from a world that the sample never saw.", on_average(scene)]


def explain_claimed(scene: Scene) -> list[str]:
    claimed = scene.settings.claimed
    if claimed and not scene.experiment.claimed:
        return [why_idle(scene.experiment) or "", usual_bound(scene)]
    if claimed is None:
        return [
            f"A {BOUND} that uses |H| assumes that it counts every rule that was tried.",
            "Lower claimed to report the winner as if it had had fewer rivals.",
        ]
    size = scene.experiment.learner.capacity.size
    searched = "" if size is None or scene.settings.select else f"; the learner searched {phrases.setting(size)}"
    cause = setting(scene, "claimed", Ink.WARN if "claimed" in scene.promise.breakers else Ink.STRONG)
    told = f"{cause} tells the {BOUND} that |H| = {inked(Ink.STRONG, phrases.setting(claimed))}"
    return [fitting(f"{told}{searched}.", f"{told}."), on_average(scene), usual_bound(scene)]
