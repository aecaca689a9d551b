"""A guided tour, and a place in it."""

from msgspec import Struct
from msgspec.structs import replace

from tui_erm.core.scenario import Scenario
from tui_erm.core.settings import ViewName
from tui_erm.ui.lessons import scope
from tui_erm.ui.lessons.guesses import Guess
from tui_erm.ui.lessons.placeholders import keys_in
from tui_erm.ui.state.state import State


class Step(Struct, frozen=True, kw_only=True):
    """A step that asks hides the truth behind its question; its text explains the answer."""

    title: str
    text: str
    scenario: Scenario  # behind a step of text alone, the last one, for whoever leaves the lesson there
    origin: Scenario  # before the step's own settings
    free: scope.Free = {}  # what may change with the text staying true
    keeps_sample: bool = False  # whether its words are about a sample that was picked for them
    alone: bool = False  # whether it is text alone, with no view
    diagram: tuple[str, ...] = ()
    readout: bool = True
    show: frozenset[str] | None = None  # the only parts to draw
    focus: str | None = None
    ask: str = ""
    answer: str = ""  # in a word or a number, to set beside the guess
    tolerance: float | None = None  # how far from it a right guess may lie
    choices: tuple[str, ...] = ()
    correct: int | None = None  # a position from 1
    reveal: frozenset[str] | None = None  # the parts to draw with the answer, if not the same
    each: str = ""  # a live number, which every guest of a class finds on a sample of their own

    @property
    def has_one_answer(self) -> bool:
        """Whether a question is about the same state on every screen of a class."""
        return not (self.each or keys_in(self.ask))


class Lesson(Struct, frozen=True):
    title: str
    description: str
    steps: tuple[Step, ...]

    def seeded(self, seed: int | None) -> "Lesson":
        """The same questions, on other samples."""
        steps = (s if s.keeps_sample else replace(s, scenario=s.scenario.changed({"seed": seed})) for s in self.steps)
        return replace(self, steps=tuple(steps))


class Playing(Struct, frozen=True):
    lesson: Lesson
    guesses: tuple[Guess, ...]  # one for each step
    index: int = 0
    answered: bool = False

    @property
    def step(self) -> Step:
        return self.lesson.steps[self.index]

    @property
    def guess(self) -> Guess:
        return self.guesses[self.index]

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

    def why_outside(self, state: State) -> str | None:
        """What the words now due were written for, if that is not this state."""
        return self.why_not_as_asked(state) if self.asking else self._why_outside(state, self.step.free)

    def why_not_as_asked(self, state: State) -> str | None:
        """A question is about one state, unless it offers a key itself."""
        return self._why_outside(state, self.step.free if keys_in(self.step.ask) else {})

    def _why_outside(self, state: State, free: scope.Free) -> str | None:
        if state.origin != self.step.origin:
            return "its scenario as it was"
        return scope.why_outside(state, self.step.scenario, self.step.focus or "n", free)


def playing_in(state: State) -> Playing | None:
    return state.playing if isinstance(state.playing, Playing) else None


def fills_screen(state: State) -> bool:
    """Whether a step of text alone takes the view's place. A key that changes anything brings the view out."""
    playing = playing_in(state)
    return bool(playing and playing.step.alone and not playing.why_outside(state))
