"""A class that plays one lesson together, as one screen knows it. Of guests it holds nothing but numbers."""

from typing import Literal

from msgspec import Struct

# A question waits; its guesses are on every screen; or else the step's text shows.
Stage = Literal["asked", "polled", "told"]


class Result(Struct, frozen=True):
    """What one guest's own sample gave, in the unit that the screen writes it in."""

    value: float
    limit: float | None = None  # that it should not exceed: ε, or its bound


class Cue(Struct, frozen=True):
    """Where the lecturer has led the class."""

    index: int
    stage: Stage
    guesses: tuple[float | None, ...] = ()  # numbers, or choices' positions; None stands for one in words
    answer: str = ""  # as the lecturer's screen gives it

    @property
    def place(self) -> tuple[int, Stage]:
        return self.index, self.stage


class Together(Struct, frozen=True):
    title: str  # the lesson's
    cue: Cue
    flipped: bool = False  # whether the user has swapped the view and the class's chart
    # Only on the lecturer's screen
    leading: bool = False
    invitation: str = ""
    guests: int = 0
    results: tuple[Result, ...] = ()
