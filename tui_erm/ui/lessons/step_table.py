"""A [[step]] table of a lesson file, and its checks."""

from collections.abc import Sequence
from textwrap import dedent
from typing import Annotated, Any

from msgspec import Meta, Struct

from tui_erm.core.population import changed_by_file
from tui_erm.core.scenario import Scenario
from tui_erm.core.settings import ViewName
from tui_erm.core.theory.board import Board
from tui_erm.errors import InputError
from tui_erm.files import scenarios
from tui_erm.notation import plain
from tui_erm.ui.charts.text import width, wrap
from tui_erm.ui.lessons import placeholders, scope
from tui_erm.ui.lessons.marking import LETTERS, number_in
from tui_erm.ui.lessons.numbers import NUMBERS, OF_A_KNOWN_LAW, OF_ONE_SAMPLE
from tui_erm.ui.state.controls import all_controls
from tui_erm.ui.state.lesson import Free, Step
from tui_erm.ui.views import VIEWS

PAGE_COLUMNS, PAGE_ROWS = 78, 19  # for the words and the diagram of a step of text alone, at 80x24
Prose = Annotated[str, Meta(max_length=450)]
Phrase = Annotated[str, Meta(max_length=50)]
Choice = Annotated[str, Meta(min_length=1, max_length=70)]
_OF_A_SCENARIO = ("view", "truth", "rung", "show", "reveal", "focus", "board", "settings", "free", "each")
_OF_A_QUESTION = ("answer", "reveal", "tolerance", "choices", "correct")
_PARTS_OF_A_KNOWN_LAW = {"bayes", "approximation", "estimation", "split", "realisable", "unseen"}


class StepTable(Struct, forbid_unknown_fields=True):
    text: Prose
    title: Phrase = ""
    diagram: str = ""
    scenario: str = ""
    settings: dict[str, Any] | None = None
    free: dict[str, bool | list[Any]] | None = None
    view: ViewName | None = None
    truth: bool | None = None
    rung: Annotated[int, Meta(ge=0, le=20)] | None = None
    board: Board | None = None
    readout: bool = True
    show: list[str] | None = None
    focus: str | None = None
    ask: Prose = ""
    answer: Phrase = ""
    tolerance: Annotated[float, Meta(ge=0)] | None = None
    choices: Annotated[list[Choice], Meta(min_length=2, max_length=len(LETTERS))] | None = None
    correct: Annotated[int, Meta(ge=1)] | None = None
    reveal: list[str] | None = None
    each: Phrase = ""

    def checked(self, origin: Scenario, lesson_title: str) -> Step:
        for words in self._all_words:
            placeholders.check(words)
        self._check_question()
        self._check_verdict()
        self._check_text_alone()
        scenario = self._opened(origin)
        self._check_each(scenario)
        parts = [*VIEWS[scenario.display.view].parts, "controls"]
        scope.check_names("show", self.show or [], parts)
        scope.check_names("reveal", self.reveal or [], parts)
        scope.check_names("focus", [self.focus] if self.focus else [], all_controls(scenario))
        return Step(
            title=prose(self.title) or lesson_title[:50],
            text=prose(self.text),
            scenario=scenario,
            origin=origin,
            free=self._free(scenario),
            keeps_sample=self._keeps_sample(origin),
            alone=not self.scenario,
            diagram=self._diagram_rows,
            readout=self.readout,
            show=None if self.show is None else frozenset(self.show),
            focus=self.focus,
            ask=prose(self.ask),
            answer=prose(self.answer) or self._right_choice,
            tolerance=self.tolerance,
            choices=tuple(map(prose, self.choices or ())),
            correct=self.correct,
            reveal=None if self.reveal is None else frozenset(self.reveal),
            each=prose(self.each),
        )

    @property
    def _all_words(self) -> list[str]:
        return [prose(words) for words in (self.text, self.ask, self.answer, self.each, *(self.choices or ()))]

    @property
    def _right_choice(self) -> str:
        if not (self.choices and self.correct):
            return ""
        return f"{LETTERS[self.correct - 1]}, {prose(self.choices[self.correct - 1])}"

    @property
    def _diagram_rows(self) -> tuple[str, ...]:
        rows = [plain(row.expandtabs()).rstrip() for row in self.diagram.splitlines()]
        return tuple(dedent("\n".join(rows)).strip("\n").splitlines())

    def _keeps_sample(self, origin: Scenario) -> bool:
        """An answer that is not a live number could not follow another sample, whatever is `free`."""
        if self.correct or (self.answer and not placeholders.numbers_in(self.answer)):
            return True
        is_picked = {"sample", "seed"} & set(self.settings or ()) or origin.settings.sample
        return bool(is_picked) and not (self.free or {}).get("sample")

    def _given(self, keys: Sequence[str]) -> list[str]:
        return [key for key in keys if getattr(self, key) not in (None, "", [])]

    def _opened(self, origin: Scenario) -> Scenario:
        on_board = (self.view or origin.display.view) == "vc"
        board = self.board or origin.display.board or (Board() if on_board else None)  # whatever the scenario's class
        display = {"view": self.view, "truth": self.truth, "step": self.rung, "board": board, "intro": False}
        scenario = changed_by_file(origin, scenarios.checked_types(self.settings or {}), self._needy(origin))
        if scenario.settings.bound == "auto" and "bound" not in (self.settings or {}):
            scenario = scenario.changed({"bound": "textbook"})  # its words were written for that one
        return scenario.showing(**{name: value for name, value in display.items() if value is not None})

    def _free(self, scenario: Scenario) -> Free:
        if self.free is None:
            return scope.invited(placeholders.keys_in(f"{self.ask} {self.text}"), scenario, self.focus or "n")
        return scope.read_free(self.free, scenario)

    def _needy(self, origin: Scenario) -> str:
        """What here needs a known distribution, if anything."""
        if (self.view or origin.display.view) == "proof":
            return "the proof"
        numbers = {name for words in self._all_words for name in placeholders.numbers_in(words)}
        parts = {*(self.show or ()), *(self.reveal or ())}
        return "this step" if numbers & OF_A_KNOWN_LAW or parts & _PARTS_OF_A_KNOWN_LAW else ""

    def _check_question(self) -> None:
        if not self.ask and (given := self._given(_OF_A_QUESTION)):
            raise InputError(f"`{given[0]}` belongs to a question, and this step has no `ask`.")
        for name in placeholders.numbers_in(self.answer):
            if name in placeholders.numbers_in(self.ask):
                raise InputError(f"`ask` gives its own answer away: it names {{{name}}}.")

    def _check_verdict(self) -> None:
        if self.correct and self.correct > len(self.choices or ()):
            raise InputError("`correct` must be the position of one of the `choices`, counted from 1.")
        if self.tolerance is None:
            return
        if self.choices:
            raise InputError("Give `choices` or a `tolerance`, not both.")
        live = placeholders.numbers_in(self.answer)
        if len(live) > 1 or (not live and number_in(self.answer, in_percent=False) is None):
            raise InputError('`tolerance` needs an `answer` that holds one number, such as "{true_risk}" or "14".')

    def _check_each(self, scenario: Scenario) -> None:
        if not self.each:
            return
        allowed = {f"{{{name}}}": NUMBERS[name] for name in OF_ONE_SAMPLE}
        if not (number := allowed.get(prose(self.each))):
            raise InputError(f"`each` must be a number that depends on the sample: {', '.join(allowed)}.")
        if number.truth and not scenario.display.truth:
            raise InputError(f"`each` names {prose(self.each)}, which is hidden while `truth` is false.")

    def _check_text_alone(self) -> None:
        if self.scenario:
            if self.diagram:
                raise InputError("A `diagram` takes the view's place, so its step can have no `scenario`.")
            return
        live = [f"{{{name}}}" for words in self._all_words for name in placeholders.numbers_in(words)]
        if needy := [*self._given(_OF_A_SCENARIO), *live]:
            raise InputError(f"`{needy[0]}` needs a `scenario`, and this step has none.")
        text, ask = (len(wrap(prose(words), PAGE_COLUMNS)) for words in (self.text, self.ask))
        room = PAGE_ROWS - (max(text + 2, ask + len(self.choices or [""])) if self.ask else text)
        rows = self._diagram_rows
        if len(rows) > room or any(width(row) > PAGE_COLUMNS for row in rows):
            raise InputError(f"The `diagram` must fit an 80x24 screen: here, {room} rows of {PAGE_COLUMNS} columns.")


def prose(text: str) -> str:
    return " ".join(plain(text).split())
