"""The further controls explain themselves: those that break a bound's assumptions, and those that pick a size."""

from tui_erm.core.absent import why_idle
from tui_erm.notation import counted, percent, whole
from tui_erm.ui import phrases
from tui_erm.ui.charts.inks import Ink
from tui_erm.ui.charts.text import inked
from tui_erm.ui.phrases import PENDING
from tui_erm.ui.state.scene import Scene
from tui_erm.ui.views.names import BOUND, TRUE, setting, size_symbol
from tui_erm.ui.views.risk.scores import on_average, this_bound, usual_bound
from tui_erm.ui.views.words import amount, fitting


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


def explain_select(scene: Scene) -> list[str]:
    select, symbol = scene.settings.select, size_symbol(scene)
    if select is None:
        return [
            f"Now you choose {symbol}. With select, the learner chooses it on each sample,",
            "by the least bound (srm), points kept aside (holdout) or cross-validation (cv).",
        ]
    by = {
        "srm": f"the least {BOUND}",
        "holdout": "the best score on points kept aside",
        "cv": "the best cross-validation score",
    }[select]
    takes = f"learner takes the {symbol} with {by}."
    return [fitting(f"On each sample the {takes}", f"The {takes}"), _picked(scene)]


def _picked(scene: Scene) -> str:
    shown, symbol = scene.results.shown, size_symbol(scene)
    if not shown or shown.predictor.picked is None:
        return f"This time it took {PENDING}"
    size = inked(Ink.STRONG, f"{symbol} = {phrases.setting(scene.experiment.sizes[shown.predictor.picked])}")
    true = "" if shown.true is None else f", with {TRUE} {amount(scene, shown.true, Ink.TRUE)}"
    return fitting(f"This time it took {size}{true}. {this_bound(scene)}", f"This time it took {size}{true}.")


def explain_holdout(scene: Scene) -> list[str]:
    settings = scene.settings
    if settings.select != "holdout":
        return [
            "A holdout keeps this share of the points aside, to judge each size by.",
            "It matters only once select is set to holdout.",
        ]
    held = inked(Ink.STRONG, whole(scene.experiment.case.held_out))
    return [f"{held} of the {whole(settings.n)} points are kept aside, to judge each size by.", _picked(scene)]


def explain_tune(scene: Scene) -> list[str]:
    symbol = inked(Ink.STRONG, size_symbol(scene))
    meaning = f"Tune names the parameter that select chooses on each sample: here, {symbol}."
    return [meaning, _picked(scene) if scene.settings.select else "It matters only once select is set."]


def explain_folds(scene: Scene) -> list[str]:
    n, folds = scene.settings.n, scene.settings.folds
    cut = f"Cross-validation cuts the {whole(n)} points into {inked(Ink.STRONG, counted(min(n, folds), 'fold'))}"
    return [
        f"{cut}{': leave-one-out' * (folds >= n)}.",
        f"Each fold in turn is kept aside, to score each {size_symbol(scene)} fitted on the others.",
        _picked(scene),
    ]
