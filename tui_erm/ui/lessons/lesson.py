"""A guided tour, and a place in it."""

from dataclasses import dataclass, replace

from msgspec import Struct

from tui_erm.core.scenario import Scenario
from tui_erm.core.settings import ViewName
from tui_erm.ui.state.state import State


class Step(Struct, frozen=True):
    """A step that asks hides the truth behind its question; its text explains the answer."""

    title: str
    text: str
    ask: str
    scenario: Scenario
    origin: Scenario  # before the step's own settings
    readout: bool = True
    show: frozenset[str] | None = None  # the only parts to draw
    focus: str | None = None
    answer: str = ""  # in a word or a number, to set beside the guess
    reveal: frozenset[str] | None = None  # the parts to draw with the answer, if not the same

    def differs_from(self, scenario: Scenario) -> bool:
        """Whether the user has moved anything that the text may rely on."""
        ours = self.scenario
        settings = replace(scenario.settings, sample=ours.settings.sample)
        same = (scenario.distribution, scenario.family, settings) == (ours.distribution, ours.family, ours.settings)
        seen, meant = scenario.display, ours.display
        return not same or (seen.view, seen.board.places) != (meant.view, meant.board.places)


class Lesson(Struct, frozen=True):
    title: str
    description: str
    steps: tuple[Step, ...]


@dataclass(frozen=True)
class Playing:
    lesson: Lesson
    index: int = 0
    answered: bool = False
    guess: str = ""

    @property
    def step(self) -> Step:
        return self.lesson.steps[self.index]

    @property
    def title(self) -> str:
        return self.lesson.title

    @property
    def view(self) -> ViewName:
        return self.step.scenario.display.view

    @property
    def at_end(self) -> bool:
        return self.index + 1 == len(self.lesson.steps)

    @property
    def asking(self) -> bool:
        return bool(self.step.ask) and not self.answered

    @property
    def parts(self) -> frozenset[str] | None:
        return self.step.show if self.asking or self.step.reveal is None else self.step.reveal

    @property
    def focus(self) -> str | None:
        return self.step.focus

    @property
    def words(self) -> bool:
        """They could answer a question before its time."""
        return self.step.readout and not self.asking


def playing_in(state: State) -> Playing | None:
    return state.playing if isinstance(state.playing, Playing) else None
