"""Everything that decides what is on screen, apart from the results."""

from dataclasses import dataclass, field, replace

from tui_erm.core.scenario import Scenario
from tui_erm.ui.charts.inks import Look
from tui_erm.ui.lessons.lesson import Playing

RESTING_TRIALS = 100_000


@dataclass(frozen=True)
class Pace:
    """`rate` is in trials a second: None for full speed, and 0 for the opening's gradual ramp."""

    trials: int = RESTING_TRIALS
    rate: float | None = None
    paused: bool = False


@dataclass(frozen=True)
class State:
    scenario: Scenario
    origin: Scenario  # as its file gives it
    own: Scenario | None = None  # the user's file, which stays on the list of scenarios
    look: Look = field(default_factory=Look)
    pace: Pace = field(default_factory=Pace)
    focus: str = "n"  # a setting's name, or "board"
    message: str = ""
    warning: bool = False
    playing: Playing | None = None
    guest: bool = False  # over `serve`, with no access to files

    @property
    def truth(self) -> bool:
        """Whether the truth is shown. It is not while a lesson waits for a prediction."""
        return self.scenario.display.truth and not (self.playing and self.playing.asking)

    def saying(self, message: str, warning: bool = False) -> "State":
        return replace(self, message=message, warning=warning)
