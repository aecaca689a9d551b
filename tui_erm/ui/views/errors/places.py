"""What the error is drawn against, and the risks at each place along it."""

from typing import Any

from msgspec.structs import replace

from tui_erm.core.live.tradeoff import Tradeoff, along, is_present, sizes_shown
from tui_erm.ui.state.scene import Scene
from tui_erm.ui.views.names import sized

NO_PARTS = "A table does not tell the Bayes risk, so its error is not split into parts."


class SizedScene(Scene, frozen=True):
    """The scene as the view reads it, in which the focused parameter stands for the size."""

    parameter: str | None = None  # the focused one, where the chart would not run along it already

    @classmethod
    def of(cls, scene: Scene) -> "SizedScene":
        """Choices stay with the parameter that `select` chooses."""
        usual, name = cls(scene.state, scene.results), scene.focus or "n"
        if name not in scene.scenario.family.tunable or name == scene.experiment.tuned or usual.shows_choices:
            return usual
        scenario = replace(scene.scenario, settings=along(scene.experiment, name).settings)
        return cls(replace(scene.state, scenario=scenario), scene.results, name)

    @property
    def shows_choices(self) -> bool:
        usually = bool(self.settings.select) or self.focus in ("select", "tune", "holdout", "folds")
        return self.experiment.has_sizes and self.shows("choices", usually, in_detail=False)

    @property
    def shows_along_n(self) -> bool:
        """A class of one size has nothing else to be drawn against."""
        return not self.experiment.has_sizes or self.shows("along_n", usually=False, in_detail=False)

    @property
    def has_parts(self) -> bool:
        return self.distribution.known

    @property
    def is_size(self) -> bool:
        """Whether the chart runs along the size itself."""
        return self.experiment.tuned == self.scenario.family.control

    @property
    def simplest_last(self) -> bool:
        """Whether a larger value makes the class simpler, as a penalty does."""
        return self.scenario.setting(self.experiment.tuned).larger == "simpler"

    @property
    def noun(self) -> str:
        return "size" if self.is_size else "value"

    @property
    def sizes(self) -> list[Any]:
        return sizes_shown(self.experiment)

    def size_at(self, place: int) -> str:
        return sized(self, self.sizes[place])

    @property
    def present_place(self) -> int | None:
        return next((place for place, size in enumerate(self.sizes) if is_present(size, self.experiment)), None)

    @property
    def tradeoff(self) -> Tradeoff:
        """It is empty until the first trials arrive."""
        return self.results.tradeoff or Tradeoff({}, measured=False)

    @property
    def first_wild_place(self) -> int | None:
        """The size from which only a median is measured, if smaller ones have a mean."""
        runs = self.tradeoff.results
        wild = [place for place, run in runs.items() if run.average == "median"]
        return wild[0] if 0 < len(wild) < len(runs) and wild[-1] == max(runs) else None

    @property
    def true_risks(self) -> dict[int, float]:
        """By the place of each size: all means, or else all medians."""
        return self.tradeoff.medians or {place: run.true_risk.value for place, run in self.tradeoff.results.items()}

    @property
    def empirical_risks(self) -> dict[int, float]:
        return {place: each.empirical_risk.value for place, each in self.tradeoff.scores.items()}

    @property
    def true_name(self) -> str:
        return "median true risk" if self.tradeoff.medians else "true risk"
