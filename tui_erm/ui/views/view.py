"""What a view offers. It owns its drawing, its words, its keys, its mouse and its state."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, ClassVar

from tui_erm.core.sample import Sample
from tui_erm.core.scenario import Display, Scenario
from tui_erm.core.studies.events import Event
from tui_erm.core.studies.outcome import as_columns
from tui_erm.errors import InputError
from tui_erm.ui.charts.canvas import Canvas, Spot
from tui_erm.ui.charts.chart import Chart, Panel
from tui_erm.ui.state.action import Action
from tui_erm.ui.state.controls import main_controls
from tui_erm.ui.state.scene import Scene
from tui_erm.ui.state.state import State

Rows = tuple[Sequence[str], Iterable[Iterable[Any]]]  # a header, and the rows under it
Columns = Sequence[Sequence[Panel]]  # from the left, and each from the top
KeyHelp = tuple[str, str]  # a key, and a word or two on what it does


class View(ABC):
    """A view itself holds nothing that changes: its state lives in `Display`, or in `State.kept`."""

    name: ClassVar[str]
    guide: ClassVar[str]  # how to read it, for the help and for a tall sidebar
    parts: ClassVar[Mapping[str, str]] = {}  # what a lesson step may name in `show`, and what each is
    actions: ClassVar[Sequence[Action]] = ()  # its own keys, which come before the common ones
    sidebar_from: ClassVar[int] = 110  # the least width of window at which it has room for the sidebar
    shows_notes: ClassVar[bool] = False  # whether it shows a newly opened scenario's notes itself
    shows_sample: ClassVar[bool] = False  # whether each trial's sample is drawn, so that they are worth watching
    mishap: ClassVar[Event | None] = "gap"  # what a failing sample shows here, if it can
    uses_scenario: ClassVar[bool] = True  # if not, it has no controls, and draws in their place

    # What it needs

    def basics(self, state: State) -> Iterable[str]:
        """The parts of the results that most views share: the sample on screen, and the run at N."""
        return "shown", "rarity", "run"

    def needs(self, state: State) -> Iterable[str]:
        """The further parts to compute."""
        return ()

    def obstacle(self, scenario: Scenario) -> str | None:
        """Why the view does not apply, and what to press. Then this is shown, and the view is asked nothing else."""
        return None

    def ways_out(self, scenario: Scenario) -> Sequence[Action]:
        """The keys that the obstacle offers, besides the common ones."""
        return ()

    def controls(self, scenario: Scenario) -> Sequence[str]:
        """The controls on show from the start. Any other appears once it is focused or changed."""
        return main_controls(scenario)

    def shows_controls(self, state: State) -> bool:
        return self.uses_scenario

    def keys(self, state: State) -> Sequence[Action]:
        """Its actions, where they depend on its state."""
        return self.actions

    # What it shows

    @abstractmethod
    def charts(self, scene: Scene) -> Sequence[Chart]:
        """As a window with room for them all would draw them. Its CSV derives from them."""

    @abstractmethod
    def draw(self, canvas: Canvas, scene: Scene) -> None: ...

    @abstractmethod
    def sentences(self, scene: Scene) -> list[str]:
        """The answer in plain words, a row each if they fit so, or else run together. Three rows of 78 at most."""

    def hint(self, scene: Scene) -> str:
        """One row on what to press next. It gives way to a notice, a lesson, or a third row of sentences."""
        return ""

    def details(self, scene: Scene) -> list[str]:
        """Everything else, with intervals and methods, most useful first. Each entry that has text starts a row."""
        return []

    def footer(self, scene: Scene) -> list[KeyHelp] | None:
        """The keys that lead the footer, if not the usual ones. "←→" and "↑↓" name pairs of arrows."""
        return None

    # The mouse, on the spots that `draw` marked with `canvas.answer`

    def press(self, scene: Scene, spot: Spot, x: int, y: int, right_button: bool) -> State:
        return scene.state

    def drag(self, scene: Scene, spot: Spot, x: int, y: int) -> State:
        return scene.state

    def click(self, scene: Scene, spot: Spot, before: State) -> State:
        """The button has come up where it went down. `before` is the state before the press."""
        return scene.state

    # Animation

    def tick_seconds(self, scene: Scene) -> float | None:
        """How long this picture stays before `tick` gives the next, or None while nothing moves."""
        return None

    def tick(self, scene: Scene) -> State:
        return scene.state

    # Sharing

    def panels(self, scene: Scene) -> Columns:
        """Those of its figure."""
        return [[chart] for chart in self.charts(scene)]

    def sample(self, scene: Scene) -> Sample | None:
        return scene.results.shown.sample if scene.results.shown else None

    def points(self, scene: Scene) -> Rows:
        """The points on screen, for a CSV file."""
        if not (sample := self.sample(scene)):
            raise InputError("The sample is still being drawn. Try again in a moment.")
        if (held := len(sample.x)) < sample.n:
            raise InputError(f"Only the first {held:,} points of a sample exist as points. Lower N to that.")
        names, columns = zip(*as_columns(scene.experiment, sample), strict=True)
        return names, zip(*columns, strict=True)

    def flags(self, display: Display, before: Display) -> list[str]:
        """The command line's words for this view's part of the display, where it differs from `before`."""
        return []
