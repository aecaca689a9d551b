"""Everything that decides what is on screen, apart from the results."""

from collections.abc import Callable, Mapping
from typing import TypeVar

from msgspec import Struct, field
from msgspec.structs import replace

from tui_erm.core.scenario import Scenario
from tui_erm.ui.charts.inks import Look
from tui_erm.ui.state.lesson import Playing
from tui_erm.ui.state.together import Together

RESTING_TRIALS = 100_000
T = TypeVar("T")


class Pace(Struct, frozen=True):
    """`rate` is in trials a second: None for full speed, and 0 for the opening's gradual ramp."""

    trials: int = RESTING_TRIALS
    rate: float | None = None
    paused: bool = False


class Visit(Struct, frozen=True):
    """A scenario as the user left it, and as its file gives it."""

    scenario: Scenario
    origin: Scenario


class State(Struct, frozen=True):
    scenario: Scenario
    origin: Scenario  # as its file gives it
    custom: Scenario | None = None  # the user's file, which stays on the list of scenarios
    visits: Mapping[str, Visit] = field(default_factory=dict)  # by the scenario's name
    first_listed: int | None = None  # where the list of scenarios was scrolled to; at None it follows the open one
    look: Look = field(default_factory=Look)
    pace: Pace = field(default_factory=Pace)
    focus: str = "n"  # a control's name
    detailed: bool = False  # whether every detail is shown
    message: str = ""
    warning: bool = False
    introducing: bool = False  # from opening a scenario until the next key: its notes are shown
    playing: Playing | None = None
    left: tuple[Playing, ...] = ()  # where each lesson was left, the latest first
    together: Together | None = None  # in a class that a lecturer leads
    animated: bool = False  # whether a view can move, as in the app; a still picture shows where it would end
    guest: bool = False  # over `serve`, with no access to files
    limit: Callable[[Scenario, Scenario], Scenario] | None = None  # what is allowed, given what is wanted and present
    downloads: bool = False  # whether a guest can keep things all the same, through a browser
    captioned: bool = False  # whether a web page shows the words, so that the screen leaves them out
    store: tuple[object, ...] = ()  # what the views keep: see `kept`

    @property
    def truth(self) -> bool:
        """Whether the truth is shown. It is not while a lesson waits for a prediction."""
        return self.scenario.display.truth and not (self.playing and self.playing.asking)

    @property
    def step(self) -> Playing | None:
        """The lesson's step, while its own view is on screen. Any other view draws as usual."""
        is_its_view = self.playing and self.playing.step.scenario.display.view == self.scenario.display.view
        return self.playing if is_its_view else None

    @property
    def can_save(self) -> bool:
        return self.downloads or not self.guest

    def saying(self, message: str, warning: bool = False) -> "State":
        return replace(self, message=message, warning=warning, introducing=False)

    def showing(self, **display: object) -> "State":
        return replace(self, scenario=self.scenario.showing(**display))

    def looking(self, **look: object) -> "State":
        return replace(self, look=replace(self.look, **look))

    def leaving_lesson(self) -> "State":
        """Its place is kept, since a class has no other way back to its lecturer's own lesson."""
        if self.playing is None:
            return self
        others = [each for each in self.left if each.title != self.playing.title]
        return replace(self, playing=None, left=(self.playing, *others))

    def kept(self, kind: type[T]) -> T:
        """A view's own passing state: a frozen struct with defaults. What must be saved belongs in `Display`."""
        return next((value for value in self.store if isinstance(value, kind)), None) or kind()

    def keeping(self, value: object) -> "State":
        return replace(self, store=(*(other for other in self.store if type(other) is not type(value)), value))
