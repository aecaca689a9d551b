"""What the error is drawn against, and the risks at each place along it."""

from msgspec.structs import replace

from tui_erm.core.live.tradeoff import along, is_present, sizes_shown
from tui_erm.ui.state.scene import Scene

NO_PARTS = "A table does not tell the Bayes risk, so its error is not split into parts."


def has_parts(scene: Scene) -> bool:
    return scene.distribution.known


def shows_choices(scene: Scene) -> bool:
    usually = bool(scene.settings.select) or scene.focus in ("select", "tune", "holdout", "folds")
    return scene.experiment.has_sizes and scene.shows("choices", usually, in_detail=False)


def shows_along_n(scene: Scene) -> bool:
    """A class of one size has nothing else to be drawn against."""
    return not scene.experiment.has_sizes or scene.shows("along_n", usually=False, in_detail=False)


def focused_parameter(scene: Scene) -> str | None:
    """Where the chart would not run along it already. Choices stay with the parameter that `select` chooses."""
    is_another = scene.focus in scene.scenario.family.tunable and scene.focus != scene.experiment.tuned
    return scene.focus if is_another and not shows_choices(scene) else None


def along_focus(scene: Scene) -> Scene:
    """The scene as the view reads it, in which the focused parameter stands for the size."""
    if (name := focused_parameter(scene)) is None:
        return scene
    scenario = replace(scene.scenario, settings=along(scene.experiment, name).settings)
    return Scene(replace(scene.state, scenario=scenario), scene.results)


def is_size(scene: Scene) -> bool:
    """Whether the chart runs along the size itself."""
    return scene.experiment.tuned == scene.scenario.family.control


def simplest_last(scene: Scene) -> bool:
    """Whether a larger value makes the class simpler, as a penalty does."""
    return scene.scenario.setting(scene.experiment.tuned).larger == "simpler"


def noun(scene: Scene) -> str:
    return "size" if is_size(scene) else "value"


def present_place(scene: Scene) -> int | None:
    sizes = sizes_shown(scene.experiment)
    return next((place for place, size in enumerate(sizes) if is_present(size, scene.experiment)), None)


def first_wild_place(scene: Scene) -> int | None:
    """The size from which only a median is measured, if smaller ones have a mean."""
    runs = scene.results.tradeoff.results if scene.results.tradeoff else {}
    wild = [place for place, run in runs.items() if run.average == "median"]
    return wild[0] if 0 < len(wild) < len(runs) and wild[-1] == max(runs) else None


def true_risks(scene: Scene) -> dict[int, float]:
    """By the place of each size: all means, or else all medians."""
    if not (tradeoff := scene.results.tradeoff):
        return {}
    return tradeoff.medians or {place: run.true_risk.value for place, run in tradeoff.results.items()}


def empirical_risks(scene: Scene) -> dict[int, float]:
    scores = scene.results.tradeoff.scores if scene.results.tradeoff else {}
    return {place: each.empirical_risk.value for place, each in scores.items()}


def true_name(scene: Scene) -> str:
    return "median true risk" if scene.results.tradeoff and scene.results.tradeoff.medians else "true risk"
