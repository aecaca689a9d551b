"""A guided tour, and a place in it."""

from collections.abc import Mapping
from typing import Any, Literal

from msgspec import Struct
from msgspec.structs import replace

from tui_erm.core.scenario import Scenario

Free = Mapping[str, tuple[Any, ...] | None]  # two ends, or a choice's values, or None for any value
Verdict = Literal["right", "low", "high", "wrong"]


class Step(Struct, frozen=True, kw_only=True):
    """A step that asks hides the truth behind its question; its text explains the answer."""

    title: str
    text: str
    scenario: Scenario  # behind a step of text alone, the last one, for whoever leaves the lesson there
    origin: Scenario  # before the step's own settings
    free: Free = {}  # what may change with the text staying true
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


class Lesson(Struct, frozen=True):
    title: str
    description: str
    steps: tuple[Step, ...]

    def seeded(self, seed: int | None) -> "Lesson":
        """The same questions, on other samples."""
        steps = (s if s.keeps_sample else replace(s, scenario=s.scenario.changed({"seed": seed})) for s in self.steps)
        return replace(self, steps=tuple(steps))


class Guess(Struct, frozen=True):
    """Plain data, which can be counted, saved and restored. The last two fields wait until the answer is known."""

    text: str = ""  # as typed
    choice: int | None = None  # a position from 1
    sent: bool = False  # in a class, after which typing starts a new guess
    answer: str = ""  # as it was shown, to the question as it was asked
    verdict: Verdict | None = None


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
    def at_end(self) -> bool:
        return self.index + 1 == len(self.lesson.steps)

    @property
    def asking(self) -> bool:
        """Whether it waits for a prediction, with the truth hidden."""
        return bool(self.step.ask) and not self.answered

    @property
    def parts(self) -> frozenset[str] | None:
        """The only parts to draw, or None to draw as usual."""
        return self.step.show if self.asking or self.step.reveal is None else self.step.reveal

    @property
    def focus(self) -> str | None:
        """The control that the step talks about."""
        return self.step.focus

    @property
    def words(self) -> bool:
        """Whether the view's own sentences show. They could answer a question before its time."""
        return self.step.readout and not self.asking
