"""The controls: the settings that keys and sliders move."""

import math
from typing import Any

from tui_erm.core.absent import why_meaningless
from tui_erm.core.distributions.base import Noise
from tui_erm.core.learners.registry import ALL_SETTINGS, PARAMETERS
from tui_erm.core.scenario import Scenario
from tui_erm.core.settings import SAMPLE_SETTINGS, SETTINGS
from tui_erm.core.theory.size import Size
from tui_erm.notation import percent, shortened
from tui_erm.ui import phrases

CLASS_COLUMNS = 13  # a user's own learner may have a long name
FOCUS_KEYS = {"n": "n", "e": "epsilon", "d": "delta", "h": "hypotheses"}
SWITCHES = tuple(name for name, setting in ALL_SETTINGS.items() if setting.is_switch)
CHOICES = ("class", "ties", "select", "tune", "bound", *SWITCHES)  # they go round, and have no slider


def main_controls(scenario: Scenario) -> tuple[str, ...]:
    cells = ["cells"] if "cells" in scenario.distribution.settings else []
    return "n", *cells, "epsilon", "delta", scenario.family.control


def tuned_parameters(scenario: Scenario) -> list[str]:
    """The class's parameters that have a slider of their own making, besides its size."""
    return [name for name in scenario.family.tunable if name != scenario.family.control]


def all_controls(scenario: Scenario) -> tuple[str, ...]:
    shared = [name for name in SETTINGS if _has_a_place(scenario, name)]
    names = [*main_controls(scenario), *tuned_parameters(scenario), *shared, *scenario.family.parameters]
    return tuple(dict.fromkeys(names))


def _has_a_place(scenario: Scenario, name: str) -> bool:
    if name == "ties":
        return len(scenario.experiment.tie_rules) > 1
    if name == "tune":
        return len(stops(scenario, name)) > 1
    if name == "folds":
        return scenario.settings.select == "cv"
    is_everywhere = name == "class" or hasattr(scenario.settings, name)
    return name not in SAMPLE_SETTINGS and (is_everywhere or name in scenario.distribution.settings)


def present_name(scenario: Scenario, name: str) -> str:
    """The sizes are one control, which goes by the name that the present class gives it."""
    if ALL_SETTINGS[name].is_size:
        return scenario.family.control
    if name in all_controls(scenario):
        return name
    return "class" if name in PARAMETERS else "n"


def original_value(scenario: Scenario, origin: Scenario, name: str) -> Any:
    """As the scenario opened. For a parameter, that is in the class now in use, which may have been added since."""
    if name not in PARAMETERS:
        return origin.value(name)
    is_listed = scenario.chosen < len(origin.families)
    family = origin.families[scenario.chosen] if is_listed else type(scenario.family)()
    return family.value(name, scenario.distribution)


def has_slider(name: str) -> bool:
    return name not in (*CHOICES, "seed")


def standing(scenario: Scenario, name: str) -> Any:
    """Where a control stands among its stops. A default stands at what it comes to."""
    experiment = scenario.experiment
    if name == "bound":
        return experiment.bound.name if experiment.bound else "auto"
    return experiment.test_points(scenario.settings.n) if name == "test" else scenario.value(name)


def value_text(scenario: Scenario, name: str) -> str:
    if scenario.experiment.overrules(name):
        return f"by {scenario.settings.select}"
    if name == "bound":
        return bound.called if (bound := scenario.experiment.bound) else "none"
    if name == "test" and why_meaningless(name, scenario.experiment):
        return "n/a"
    if (value := standing(scenario, name)) is None:
        return {"hypotheses": "unknown", "tune": "size"}.get(name, "none")
    if name == "noise" and why_meaningless(name, scenario.experiment):  # a curve has noise, but of another kind
        return "n/a"
    if name == "delta" or (name == "epsilon" and scenario.distribution.loss.bounded):  # as the words give them
        return percent(value)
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
    if name in scenario.family.parameters:
        return scenario.family.stops_of(name, scenario.distribution)
    if name == "ties":
        return list(scenario.experiment.tie_rules)
    if name == "tune":
        return list(dict.fromkeys([None, *tuned_parameters(scenario), scenario.settings.tune]))
    if name == "bound":
        names = list(scenario.experiment.with_each_bound)
        return names if scenario.experiment.bound_for("auto") else [*names, "auto"]
    if name == "n":
        largest = scenario.experiment.largest_n
        return [*(step for step in SETTINGS[name].steps if step < largest), largest]
    return list(SETTINGS[name].steps)
