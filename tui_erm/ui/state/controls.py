"""The controls: the settings that keys and sliders move."""

import math
from typing import Any

from tui_erm.core.absent import why_meaningless
from tui_erm.core.distributions.base import Noise
from tui_erm.core.scenario import Scenario
from tui_erm.core.settings import SETTINGS, SIZE_SETTINGS
from tui_erm.core.theory.size import Size
from tui_erm.notation import shortened
from tui_erm.ui import phrases

WORDS = {"n": "points", "epsilon": "tolerance", "delta": "bad luck", "hypotheses": "rules", "k": "intervals"}
CLASS_COLUMNS = 13  # a user's own learner may have a long name
FOCUS_KEYS = {"n": "n", "e": "epsilon", "d": "delta", "h": "hypotheses"}
CHOICES = ("class", "ties", "select", "population")  # they go round, and have no slider
FURTHER = ("class", "noise", "repeats", "shift", "claimed", "select", "holdout", "ties", "seed")


def main_controls(scenario: Scenario) -> tuple[str, ...]:
    return "n", "epsilon", "delta", scenario.family.control


def all_controls(scenario: Scenario) -> tuple[str, ...]:
    of_a_table = ["population"] if scenario.distribution.domain == "table" else []
    return *main_controls(scenario), *FURTHER, *of_a_table


def present_name(scenario: Scenario, name: str) -> str:
    """The sizes are one control, which goes by the name that the present class gives it."""
    if name in SIZE_SETTINGS:
        return scenario.family.control
    return name if name in all_controls(scenario) else "n"


def has_slider(name: str) -> bool:
    return name not in (*CHOICES, "seed")


def value_text(scenario: Scenario, name: str) -> str:
    if (value := scenario.value(name)) is None:
        return "unknown" if name in SIZE_SETTINGS else "none"
    if name == "noise" and why_meaningless(name, scenario.experiment):  # a curve has noise, but of another kind
        return "n/a"
    if name == "class":
        return shortened(value, CLASS_COLUMNS)
    return str(value) if name == "seed" else phrases.setting(value)


def rank(value: Any) -> Any:
    """What orders a setting's values."""
    if isinstance(value, Noise):
        return (value.positive + value.negative) / 2
    if value is None:  # no size is claimed
        return math.inf
    return round(value.log, 9) if isinstance(value, Size) else value


def stops(scenario: Scenario, name: str) -> list[Any]:
    """The values that a control steps through, in order."""
    if name == scenario.family.control:
        return scenario.family.stops(scenario.distribution)
    if name == "ties":
        return list(scenario.experiment.learner.tie_rules)
    if name == "n":
        largest = scenario.experiment.largest_n
        return [*(step for step in SETTINGS[name].steps if step < largest), largest]
    return list(SETTINGS[name].steps)
