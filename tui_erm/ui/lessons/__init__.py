"""Lesson files: the built-in ones beside this file, and reading any of them."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Annotated, Any

import msgspec

from tui_erm.core.scenario import Scenario
from tui_erm.core.settings import ViewName
from tui_erm.core.theory.board import Board
from tui_erm.errors import InputError
from tui_erm.files import scenarios
from tui_erm.files.toml import blame, convert, read_toml
from tui_erm.notation import plain, quoted
from tui_erm.ui.lessons import placeholders
from tui_erm.ui.lessons.lesson import Lesson, Step
from tui_erm.ui.state.controls import all_controls
from tui_erm.ui.views import VIEWS

FOLDER = Path(__file__).parent
BUILT_IN = ("overfitting", "uniform-convergence", "vc-dimension", "learners", "assumptions")
Prose = Annotated[str, msgspec.Meta(max_length=450)]


class _Step(msgspec.Struct, forbid_unknown_fields=True):
    scenario: str
    text: Prose
    title: Annotated[str, msgspec.Meta(max_length=50)] = ""
    ask: Prose = ""
    answer: Annotated[str, msgspec.Meta(max_length=50)] = ""
    view: ViewName | None = None
    truth: bool | None = None
    rung: Annotated[int, msgspec.Meta(ge=0, le=20)] | None = None
    readout: bool = True
    show: list[str] | None = None
    reveal: list[str] | None = None
    focus: str | None = None
    board: Board | None = None
    settings: dict[str, Any] = {}


class _File(msgspec.Struct, forbid_unknown_fields=True):
    step: Annotated[list[dict[str, Any]], msgspec.Meta(min_length=1, max_length=500)]
    title: str = ""
    description: str = ""


@cache
def built_in() -> dict[str, tuple[str, str]]:
    """The title and description of each built-in lesson, by name."""
    files = {name: read_toml(FOLDER / f"{name}.toml") for name in BUILT_IN}
    return {name: (file["title"], file["description"]) for name, file in files.items()}


def locate(source: str) -> Path:
    path = FOLDER / f"{source}.toml" if source in BUILT_IN else Path(source)
    if not path.suffix:
        raise InputError(f"There is no lesson {quoted(source)}. Use a .toml file, or one of: {', '.join(BUILT_IN)}.")
    return path


def load(source: str) -> Lesson:
    """Every step is checked now, so that none can fail in front of a class."""
    path = locate(source)

    @cache
    def open_scenario(name: str) -> Scenario:
        return scenarios.load(path.parent / name if name.endswith(".toml") else name)

    with blame(path):
        file, steps = convert(read_toml(path), _File), []
        for number, table in enumerate(file.step, 1):
            with blame(f"step {number}" + (f" ({quoted(table['title'])})" if "title" in table else "")):
                step = convert(table, _Step)
                steps.append(_checked(step, open_scenario(step.scenario), _prose(file.title or path.stem)))
    return Lesson(_prose(file.title or path.stem), _prose(file.description), tuple(steps))


def _checked(step: _Step, origin: Scenario, lesson_title: str) -> Step:
    text, ask, answer = _prose(step.text), _prose(step.ask), _prose(step.answer)
    for prose in (text, ask, answer):
        placeholders.check(prose)
    _check_question(step)
    display = {"view": step.view, "truth": step.truth, "step": step.rung, "board": step.board, "intro": False}
    scenario = origin.changed(scenarios.checked_types(step.settings))
    scenario = scenario.showing(**{name: value for name, value in display.items() if value is not None})
    parts = [*VIEWS[scenario.display.view].parts, "controls"]
    _check_names("show", step.show or [], parts)
    _check_names("reveal", step.reveal or [], parts)
    _check_names("focus", [step.focus] if step.focus else [], all_controls(scenario))
    show, reveal = (None if names is None else frozenset(names) for names in (step.show, step.reveal))
    title = _prose(step.title) or lesson_title[:50]
    return Step(title, text, ask, scenario, origin, step.readout, show, step.focus, answer, reveal)


def _check_question(step: _Step) -> None:
    if (step.answer or step.reveal) and not step.ask:
        raise InputError("`answer` and `reveal` belong to a question, and this step has no `ask`.")
    for name in placeholders.numbers_in(step.answer):
        if name in placeholders.numbers_in(step.ask):
            raise InputError(f"`ask` gives its own answer away: it names {{{name}}}.")


def _check_names(key: str, names: Sequence[str], known: Sequence[str]) -> None:
    for name in names:
        if name not in known:
            raise InputError(f"`{key}` cannot name {quoted(name)} here. Choose from: {', '.join(known)}.")


def _prose(text: str) -> str:
    return " ".join(plain(text).split())
