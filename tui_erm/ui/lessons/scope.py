"""The states that a step's words were written for: the step as it opens, give or take what it names as `free`."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from msgspec.structs import asdict, fields

from tui_erm.core.learners.registry import ALL_SETTINGS
from tui_erm.core.scenario import Scenario
from tui_erm.core.settings import Settings
from tui_erm.core.theory.board import Board
from tui_erm.errors import InputError
from tui_erm.notation import quoted
from tui_erm.ui import phrases
from tui_erm.ui.lessons.placeholders import keys_in
from tui_erm.ui.state.controls import (
    CHOICES,
    FOCUS_KEYS,
    all_controls,
    has_slider,
    present_name,
    rank,
    stops,
    value_text,
)
from tui_erm.ui.state.lesson import Free, Step
from tui_erm.ui.state.state import State
from tui_erm.ui.views import VIEWS

Facet = tuple[Any, str]  # a thing that the user can change: its value, and words to end "This step was written for …"

COUNTS = ("rung", "points", "intervals")
UNORDERED = ("sample", "failing", "rule", "truth", "places", "labels")
# The rest of the display only changes how the same thing is shown, or has a facet of its own.
_DISPLAY_APART = ("view", "truth", "step", "board", "focus", "details", "intro", "train_step", "selected")


def why_outside(state: State) -> str | None:
    """What the lesson's words now due were written for, if that is not this state."""
    if not (playing := state.playing):
        return None
    step = playing.step
    return why_not_as_asked(step, state) if playing.asking else _why_outside(step, state, step.free)


def why_not_as_asked(step: Step, state: State) -> str | None:
    """A question is about one state, unless it offers a key itself."""
    return _why_outside(step, state, step.free if keys_in(step.ask) else {})


def fills_screen(state: State) -> bool:
    """Whether a step of text alone takes the view's place. A key that changes anything brings the view out."""
    return bool(state.playing and state.playing.step.alone and not why_outside(state))


def _why_outside(step: Step, state: State, free: Free) -> str | None:
    """Only a departure that `free` names is let pass."""
    if state.origin != step.origin:
        return "its scenario as it was"
    scenario, written = state.scenario, step.scenario
    present, expected = _facets(scenario), _facets(written)
    if scenario.chosen != written.chosen:
        if not (_allows(free, "class", scenario.family.kind) and scenario.family in written.families):
            return _range_words("class", free) or f"the class {value_text(written, 'class')}"
        others = {"class", written.family.control, *written.family.parameters}
        expected = {name: facet for name, facet in expected.items() if name not in others}
    for name, (value, words) in expected.items():
        if name in present and (now := present[name][0]) != value and not _allows(free, name, now):
            return _range_words(name, free) or words
    focus = present_name(scenario, step.focus or "n")
    if state.focus != focus and state.focus not in free:
        return f"arrows that move {ALL_SETTINGS[focus].symbol}"
    return None


def _allows(free: Free, name: str, value: Any) -> bool:
    if name not in free:
        return False
    if (limits := free[name]) is None:
        return True
    return value in limits if name in CHOICES else bool(rank(limits[0]) <= rank(value) <= rank(limits[1]))


def _range_words(name: str, free: Free) -> str | None:
    if not (limits := free.get(name)):
        return None
    values = ["none" if limit is None else phrases.setting(limit) for limit in limits]
    if name in CHOICES:
        return f"the {ALL_SETTINGS[name].symbol} {' or '.join(values)}"
    return None if name in COUNTS else f"{ALL_SETTINGS[name].symbol} from {values[0]} to {values[1]}"


# Facets, with the most telling first


def _facets(scenario: Scenario) -> dict[str, Facet]:
    display, rule, board = scenario.display, scenario.settings.rule, scenario.display.board or Board()
    rest = [value for name, value in asdict(display).items() if name not in _DISPLAY_APART]
    drawn = "picked to go wrong" if scenario.settings.failing else "drawn at random"
    first: dict[str, Facet] = {
        "view": (display.view, f"the {VIEWS[display.view].name} view"),
        "kind of rule": (rule and rule.kind, f"a {rule.kind} of your own" if rule else "the learner's own rule"),
        "rule": (rule, "the rule where it stood"),
        "failing": (scenario.settings.failing, f"a sample {drawn}"),
        "sample": (scenario.settings.sample, "the sample that it opened with"),
        "truth": (display.truth, f"a screen with the truth {'shown' if display.truth else 'hidden'}"),
        "rung": (display.step, "another step of the proof"),
        "board's class": (board.kind, board.class_name),
        "intervals": (board.k, board.class_name),
        "points": (len(board.points), "another number of points"),
        "places": (board.places, "the points where they stood"),
        "labels": (board.labels, "the labels that it opened with"),
        "display": (rest, "the picture that it opened with"),
    }
    names = [*all_controls(scenario), *(field.name for field in fields(Settings))]
    return first | {name: _setting(scenario, name) for name in names if name not in first}


def _setting(scenario: Scenario, name: str) -> Facet:
    return scenario.value(name), f"{ALL_SETTINGS[name].symbol} = {value_text(scenario, name)}"


# Reading `free`


def check_names(key: str, names: Iterable[str], known: Sequence[str]) -> None:
    for name in names:
        if name not in known:
            raise InputError(f"`{key}` cannot name {quoted(name)} here. Choose from: {', '.join(known)}.")


def read_free(table: Mapping[str, bool | list[Any]], scenario: Scenario) -> Free:
    check_names("free", table, [*all_controls(scenario), *UNORDERED, *COUNTS])
    return {name: _limits(name, given, scenario) for name, given in table.items() if given is not False}


def invited(keys: Sequence[str], scenario: Scenario, focus: str) -> Free:
    """What the keys that a step names would change, for a step that has no `free`."""
    free: dict[str, tuple[Any, ...] | None] = {}
    for key in keys:
        if key in FOCUS_KEYS:
            focus = present_name(scenario, FOCUS_KEYS[key])
            free[focus] = (scenario.value(focus),) * 2
        elif key in ("←", "→") and has_slider(focus):
            low, high = free.get(focus) or (scenario.value(focus),) * 2
            ends = [low, high, stops(scenario, focus)[0 if key == "←" else -1]]
            free[focus] = min(ends, key=rank), max(ends, key=rank)
        elif key == "f" or (key == "r" and not scenario.settings.failing):  # r would undo a rigged sample
            free |= dict.fromkeys(["sample", "failing"] if key == "f" else ["sample"])
    return free


def _limits(name: str, given: bool | list[Any], scenario: Scenario) -> tuple[Any, ...] | None:
    if isinstance(given, bool):
        return None
    if name in UNORDERED:
        raise InputError(f"`free.{name}` has no order, so it can only be true.")
    if name == "class":
        return tuple(families[place].kind for families, place in (scenario.offering(str(kind)) for kind in given))
    if name in COUNTS and not all(isinstance(count, int) for count in given):
        raise InputError(f"`free.{name}` takes whole numbers.")
    limits = tuple(given if name in COUNTS else map(ALL_SETTINGS[name].parse, given))
    if name not in CHOICES and (len(limits) != 2 or rank(limits[0]) > rank(limits[1])):
        raise InputError(f"`free.{name}` must be true, or its two ends: [lowest, highest].")
    return limits
