"""What a view is given to draw."""

from collections.abc import Iterable

from msgspec import Struct
from msgspec.structs import force_setattr

from tui_erm.core.absent import why_absent
from tui_erm.core.distributions.base import Distribution
from tui_erm.core.experiment import Experiment
from tui_erm.core.live.lab import Question
from tui_erm.core.live.results import Results
from tui_erm.core.scenario import Scenario
from tui_erm.core.settings import Settings
from tui_erm.core.theory.guarantees import Guarantees
from tui_erm.notation import counted
from tui_erm.ui.charts.inks import Look
from tui_erm.ui.promise import Promise
from tui_erm.ui.state.state import State


class Scene(Struct, frozen=True):
    """A state, with results that belong to it. In the learner's view the truth is taken out of them, here alone."""

    state: State
    results: Results

    def __post_init__(self) -> None:
        if self.results.truth and not self.state.truth:
            force_setattr(self, "results", self.results.without_truth())

    @classmethod
    def unanswered(cls, state: State) -> "Scene":
        """A scene with no results, which can already say what it shows."""
        return cls(state, Results(Question(state.scenario.experiment, frozenset(), trials=0)))

    @property
    def scenario(self) -> Scenario:
        return self.state.scenario

    @property
    def settings(self) -> Settings:
        return self.scenario.settings

    @property
    def experiment(self) -> Experiment:
        return self.scenario.experiment

    @property
    def distribution(self) -> Distribution:
        return self.scenario.distribution

    @property
    def guarantees(self) -> Guarantees:
        return self.experiment.guarantees

    @property
    def promise(self) -> Promise:
        """That of the learner's bound. Where it has none, there is no assumption to break."""
        return Promise.of(self.experiment, ()) if why_absent("bound", self.experiment) else Promise.of(self.experiment)

    @property
    def look(self) -> Look:
        return self.state.look

    @property
    def bounded(self) -> bool:
        """Whether the loss is, so that a risk is a share of errors."""
        return self.distribution.loss.bounded

    @property
    def mean_empirical_risk(self) -> float | None:
        return self.results.scores.empirical_risk.value if self.results.scores else None

    @property
    def average_true_risk(self) -> float | None:
        """A mean, or a median where the run says so."""
        return self.results.run.true_risk.value if self.results.run else None

    @property
    def bayes_risk(self) -> float | None:
        return self.results.facts.bayes_risk if self.results.facts else None

    @property
    def best_risk(self) -> float | None:
        return self.results.facts.best_risk if self.results.facts else None

    @property
    def realisable(self) -> bool:
        return bool(self.results.facts and self.results.facts.realisable)

    @property
    def trials_note(self) -> str:
        return counted(self.results.scores.trials if self.results.scores else 0, "sample")

    @property
    def focus(self) -> str | None:
        """The control that explains itself. In a lesson step that names its parts, only the step's own does."""
        lesson = self.state.step
        silent = lesson is not None and lesson.parts is not None and lesson.focus is None and self.state.focus == "n"
        return None if silent else self.state.focus

    @property
    def sizing(self) -> bool:
        """Whether the focus is on the size of the class."""
        return self.focus == self.scenario.family.control

    @property
    def guided(self) -> bool:
        """Whether a lesson's step names the parts to draw."""
        return self.state.step is not None and self.state.step.parts is not None and not self.state.detailed

    def shows(self, part: str, usually: bool = True, in_detail: bool = True) -> bool:
        """Whether to draw a part. `i` shows those `in_detail`, a lesson step may name its own, or it is as usual."""
        lesson = self.state.step
        if self.state.detailed and in_detail:
            return True
        return part in lesson.parts if lesson and lesson.parts is not None else usually

    def shows_any(self, parts: Iterable[str]) -> bool:
        """Whether to draw any of these parts, all of which are usually drawn."""
        return any(map(self.shows, parts))
