"""What a view is given to draw, and what it must offer."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from tui_erm.core.learners.exact.base import HypothesisClass
from tui_erm.core.live.results import Results
from tui_erm.core.scenario import Scenario
from tui_erm.core.settings import Settings
from tui_erm.core.theory.guarantees import Guarantees
from tui_erm.notation import risk, whole
from tui_erm.ui import phrases
from tui_erm.ui.charts.canvas import Canvas
from tui_erm.ui.charts.inks import Ink, Look
from tui_erm.ui.charts.text import inked
from tui_erm.ui.state.state import State

Rows = tuple[Sequence[str], Iterable[Iterable[Any]]]


@dataclass(frozen=True)
class Scene:
    """A state, with results that belong to it."""

    state: State
    results: Results

    @property
    def scenario(self) -> Scenario:
        return self.state.scenario

    @property
    def settings(self) -> Settings:
        return self.scenario.settings

    @property
    def hypotheses(self) -> HypothesisClass:
        return self.scenario.hypotheses

    @property
    def guarantees(self) -> Guarantees:
        return Guarantees(self.hypotheses, self.settings)

    @property
    def look(self) -> Look:
        return self.state.look

    @property
    def truth(self) -> bool:
        return self.state.truth

    @property
    def realisable(self) -> bool:
        return bool(self.results.facts and self.results.facts.realisable)

    @property
    def trials_note(self) -> str:
        trials = self.results.run.trials if self.results.run else 0
        return f"{whole(trials)} trial{'' if trials == 1 else 's'}"


@dataclass(frozen=True)
class View:
    name: str
    guide: str  # how to read it, for the help and for a tall sidebar
    parts: Callable[[Scenario], Iterable[str]]  # of the results, beyond those that every view gets
    draw: Callable[[Canvas, Scene], None]
    readout: Callable[[Scene], list[str]]
    hint: Callable[[Scene], str]
    table: Callable[[Scene], Rows]


def true_risk(value: float | None) -> str:
    return inked(Ink.TRUE, phrases.PENDING if value is None else risk(value))


def empirical_risk(value: float | None) -> str:
    return inked(Ink.EMPIRICAL, phrases.PENDING if value is None else risk(value))
