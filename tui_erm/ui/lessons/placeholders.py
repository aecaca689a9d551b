"""Names in braces in a lesson's text, such as {true_risk} and {key r}. Filling them in runs nothing of the file's."""

import re
from difflib import get_close_matches

from tui_erm.core.absent import why_absent
from tui_erm.core.live.results import PARTS
from tui_erm.errors import InputError
from tui_erm.ui.charts.inks import Ink
from tui_erm.ui.charts.text import inked, key, unbroken
from tui_erm.ui.lessons.numbers import NUMBERS, Number
from tui_erm.ui.phrases import PENDING
from tui_erm.ui.state.scene import Scene

_PLACEHOLDER = re.compile(r"\{\{|\}\}|\{key (?P<key>[^{}]*)\}|\{(?P<number>[^{}]*)\}")
NOT_APPLICABLE, HIDDEN = "n/a", "hidden"


def numbers_in(text: str) -> list[str]:
    return [found["number"] for found in _PLACEHOLDER.finditer(text) if found["number"] is not None]


def keys_in(text: str) -> list[str]:
    return [found["key"] for found in _PLACEHOLDER.finditer(text) if found["key"]]


def check(text: str) -> None:
    for name in numbers_in(text):
        if name not in NUMBERS:
            near = get_close_matches(name, NUMBERS, 1)
            cure = f"Did you mean {{{near[0]}}}?" if near else "For a plain brace, write it twice."
            raise InputError(f"There is no live number {{{name[:40]}}}. {cure}")


def parts_needed(text: str) -> set[str]:
    """The facts come unasked, and the scores come with the run."""
    parts = {NUMBERS[name].part for name in numbers_in(text)}
    return {part for part in PARTS if part in parts} | ({"run"} if "scores" in parts else set())


def is_known(text: str, scene: Scene) -> bool:
    """Whether every live number in the text has a value."""
    return all(_why_none(NUMBERS[name], scene) is None for name in numbers_in(text))


def unit_of(text: str, scene: Scene) -> str:
    """Whether a step's `answer` or `each` is in percent is known before its value is."""
    return "%" if "%" in text or any(NUMBERS[name].is_share(scene) for name in numbers_in(text)) else ""


def fill(text: str, scene: Scene) -> str:
    def replacement(found: re.Match[str]) -> str:
        if found["key"] is not None:
            return key(found["key"])
        if found["number"] is not None:
            return _written(NUMBERS[found["number"]], scene)
        return found[0][0]

    for together in (" = ", " %"):
        text = text.replace(together, unbroken(together))
    return _PLACEHOLDER.sub(replacement, text)


def _written(number: Number, scene: Scene) -> str:
    return _why_none(number, scene) or inked(number.ink, unbroken(number.form(scene, number.read(scene))))


def _why_none(number: Number, scene: Scene) -> str | None:
    """What stands in for a number that has no value."""
    if number.truth and not scene.results.truth:
        return inked(Ink.DIM, HIDDEN)
    if number.need and why_absent(number.need, scene.experiment):
        return inked(Ink.DIM, NOT_APPLICABLE)
    if number.read(scene) is not None:
        return None
    return PENDING if number.part and not scene.results.settled else inked(Ink.DIM, NOT_APPLICABLE)
