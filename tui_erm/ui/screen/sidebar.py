"""The scenario list and the controls: a sidebar where there is room, and one line where there is not."""

from typing import Any

import numpy as np

from tui_erm.core.distributions.base import Noise
from tui_erm.core.scenario import Scenario
from tui_erm.core.settings import SETTINGS
from tui_erm.core.theory.size import Size
from tui_erm.files.scenarios import built_in
from tui_erm.ui import phrases
from tui_erm.ui.charts.canvas import Canvas
from tui_erm.ui.charts.inks import Ink, Shade
from tui_erm.ui.charts.plot import panel
from tui_erm.ui.charts.text import inked, key
from tui_erm.ui.state.state import State

OTHER_SETTINGS = ("noise", "ties", "seed")


def main_controls(scenario: Scenario) -> tuple[str, ...]:
    return "n", "epsilon", "delta", scenario.family.control


def rank(value: Any) -> Any:
    """What orders a setting's values."""
    if isinstance(value, Noise):
        return (value.positive + value.negative) / 2
    return round(value.log, 9) if isinstance(value, Size) else value


def stops(scenario: Scenario, name: str) -> list[Any]:
    """The values that a control steps through, in order."""
    if name == scenario.family.control:
        return scenario.family.steps(scenario.distribution)
    if name == "ties":
        return list(scenario.hypotheses.tie_rules)
    return [step for step in SETTINGS[name].steps if name != "n" or step <= scenario.hypotheses.largest_n]


def scenario_names(state: State) -> dict[str, str]:
    """Titles by name. The user's own file has the empty name."""
    return ({"": state.own.title} if state.own else {}) | built_in()


def current_name(state: State) -> str:
    return state.scenario.name if state.scenario.path is None else ""


def draw_sidebar(canvas: Canvas, state: State, guide: str) -> None:
    scenario, names = state.scenario, scenario_names(state)
    area = panel(canvas, "Scenario")
    for row, (name, title) in enumerate(names.items()):
        line, chosen = area.part(y=row, height=1), name == current_name(state)
        line.answer("scenario", name)
        line.write(0, 0, f"{'▸' if chosen else ' '}{title}", Ink.STRONG if chosen else Ink.DIM)
    spare = area.height - len(names) - 6
    area = panel(area.part(y=len(names) + (spare >= 1)), "Controls", note=" ".join(map(key, "nedh")))
    controls = [*main_controls(scenario), "class", *OTHER_SETTINGS][: area.height]
    label_width = max(area.measure(SETTINGS[name].symbol) for name in controls)
    for row, name in enumerate(controls):
        _draw_control(area.part(y=row, height=1), state, name, label_width, min(6, area.width - 15))
    area = area.part(y=len(controls) + 1)
    for title, text in (("About", f"{scenario.description} {scenario.credit}".strip()), ("How to read it", guide)):
        if text and len(area.wrap(text)) < area.height:
            area = area.part(y=panel(area, title).paragraph(0, text, Ink.DIM) + 2)


def draw_folded(canvas: Canvas, state: State) -> None:
    """Only the focused control keeps its slider."""
    scenario, x = state.scenario, 0
    if state.focus == "board":
        board = scenario.display.board
        canvas.write(
            0, 0, f"{key('c')} class {inked(Ink.STRONG, board.class_name)}  points {len(board.points)}", Ink.DIM
        )
        return
    names = [*main_controls(scenario), "class"]
    names += [name for name in OTHER_SETTINGS if name == state.focus or _unusual(state, name)]
    lengths = [canvas.measure(f"{SETTINGS[name].symbol} {value_text(scenario, name)}") + 2 for name in names]
    spare = canvas.width - sum(lengths)
    for name, length in zip(names, lengths, strict=True):
        slider = min(spare, 18) if name == state.focus and spare >= 5 and name not in ("class", "seed") else 0
        if name in OTHER_SETTINGS and x + length - 2 > canvas.width:
            break
        _draw_control(canvas.part(x, width=length - 2 + slider), state, name, 0, 0)
        x += length + slider


def _unusual(state: State, name: str) -> bool:
    return bool(state.scenario.value(name) != state.origin.value(name))


def value_text(scenario: Scenario, name: str) -> str:
    return str(scenario.value(name)) if name == "seed" else phrases.setting(scenario.value(name))


def _draw_control(line: Canvas, state: State, name: str, label_width: int, value_width: int) -> None:
    scenario, focused = state.scenario, state.focus == name
    line.answer("control", name)
    if focused:
        line.shade(Shade.FOCUS)
    x = max(label_width, line.write(0, 0, SETTINGS[name].symbol, Ink.STRONG if focused else Ink.DIM)) + 1
    text = value_text(scenario, name)
    x = max(x + value_width, line.write(x, 0, text, Ink.STRONG)) + 1
    track = line.part(x)
    if name not in ("class", "ties", "seed") and track.width >= 3:
        values = [rank(stop) for stop in stops(scenario, name)]
        place = int(np.searchsorted(values, rank(scenario.value(name))))
        knob = round(min(1, place / max(1, len(values) - 1)) * (track.width - 1))
        track.put(np.s_[:, knob:], "─", Ink.DIM if focused else Ink.FRAME)
        track.put(np.s_[:, :knob], "━", Ink.TEXT if focused else Ink.DIM)
        track.put(np.s_[:, knob], "●", Ink.STRONG)
        track.answer("slider", name)
