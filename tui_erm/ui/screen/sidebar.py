"""The scenario list and the controls: a sidebar where there is room, and one line where there is not."""

from collections.abc import Sequence

import numpy as np

from tui_erm.ui.charts.canvas import Canvas
from tui_erm.ui.charts.inks import Ink, Shade
from tui_erm.ui.charts.panel import panel
from tui_erm.ui.charts.text import inked, key
from tui_erm.ui.screen.listing import draw_more, draw_scenarios, window_around
from tui_erm.ui.state.controls import all_controls, has_slider, original_value, rank, standing, stops, value_text
from tui_erm.ui.state.state import State
from tui_erm.ui.state.visits import scenario_names
from tui_erm.ui.views import view_of

FEWEST_SCENARIO_ROWS = 4
SLIDER_COLUMNS = 16  # at most, on a line that it shares


def control_order(state: State) -> list[str]:
    """The view's own controls, and then the rest."""
    return list(dict.fromkeys([*view_of(state).controls(state.scenario), *all_controls(state.scenario)]))


def _always_shown(state: State) -> list[str]:
    scenario = state.scenario
    return [*view_of(state).controls(scenario), *(["class"] if len(scenario.families) > 1 else [])]


def _on_show(state: State) -> list[str]:
    """Those always shown, and any other that is focused or has been changed."""
    shown = {*_always_shown(state), state.focus}
    return [name for name in control_order(state) if name in shown or _is_changed(state, name)]


def _is_changed(state: State, name: str) -> bool:
    value = state.scenario.value(name)
    if name == "bound" and value == "textbook":  # as in a lesson that names no bound
        return not (state.playing or state.scenario.experiment.bound is state.scenario.experiment.bound_for("auto"))
    return bool(value != original_value(state.scenario, state.origin, name))


def draw_sidebar(canvas: Canvas, state: State) -> None:
    names = _on_show(state)
    browsing = state.focus not in _always_shown(state)
    everything = control_order(state)
    if browsing or canvas.height >= len(scenario_names(state)) + 2 * len(everything) + 3:
        names = everything
    wanted = sum(1 + has_slider(name) for name in names) + (names != everything)
    listed = min(len(scenario_names(state)), max(FEWEST_SCENARIO_ROWS, canvas.height - 3 - wanted))
    draw_scenarios(panel(canvas, "Scenario", key("s")).part(height=listed), state)
    area = panel(canvas.part(y=listed + 2), "Controls", "" if canvas.look.ascii else key("↑") + key("↓"))
    used = _draw_controls(area, state, names, spare=area.height - len(names) - (names != everything))
    if names != everything and used < area.height:
        more = area.part(y=used, height=1)
        draw_more(more, range(len(names)), len(everything))
        more.answer("more", next(name for name in everything if name not in names))
        used += 1
    _draw_prose(area.part(y=used + 1), state)


def _draw_controls(area: Canvas, state: State, names: Sequence[str], spare: int) -> int:
    """The spare rows hold sliders, the focused control's first. Returns the rows used."""
    sliders = [name for name in dict.fromkeys([state.focus, *names]) if has_slider(name)][: max(spare, 1)]
    window = window_around(names.index(state.focus), len(names), area.height - 1)
    row = 0
    for name in names[window.start : window.stop]:
        line = area.part(y=row, height=1)
        _mark_control(line, state, name)
        start = line.write_right(0, value_text(state.scenario, name), Ink.STRONG)
        label = _label(name, state)
        line.write(0, 0, label if line.measure(label) < start else _label(name, state, worded=False))
        row += 1
        if name in sliders:
            _draw_slider(area.part(y=row, height=1), state, name)
            row += 1
    if len(window) == len(names):
        return row
    more = area.part(y=area.height - 1)
    draw_more(more, window, len(names))
    more.answer("more", names[window.stop if window.stop < len(names) else window.start - 1])
    return area.height


def _draw_prose(area: Canvas, state: State) -> None:
    scenario = state.scenario
    about = f"{scenario.description} {scenario.credit}".strip()
    for title, text in (("About", about), ("How to read it", view_of(state).guide)):
        if text and len(area.wrap(text)) < area.height:
            area = area.part(y=panel(area, title).paragraph(0, text, Ink.DIM) + 2)


def draw_folded(canvas: Canvas, state: State, only_focused: bool = False) -> None:
    """The controls on one line. Only the focused one keeps its slider; short of room, the others lose their words."""
    names = [state.focus] if only_focused else _on_show(state)

    def text(name: str, worded: bool) -> str:
        return f"{_label(name, state, worded)} {inked(Ink.STRONG, value_text(state.scenario, name))}"

    def spare(texts: dict[str, str]) -> int:
        return canvas.width + 2 - sum(canvas.measure(each) + 2 for each in texts.values())

    texts = {name: text(name, worded=True) for name in names}
    if spare(texts) < 0:
        texts = {name: text(name, worded=name == state.focus) for name in names}
    while spare(texts) < 0 and len(texts) > 1:
        del texts[next(name for name in reversed(texts) if name != state.focus)]
    x, slider = 0, min(spare(texts), SLIDER_COLUMNS)
    for name, each in texts.items():
        line = canvas.part(x, width=canvas.measure(each))
        _mark_control(line, state, name)
        x += line.write(0, 0, each)
        if name == state.focus and has_slider(name) and slider >= 5:
            _draw_slider(canvas.part(x + 1, width=slider - 1), state, name)
            x += slider
        x += 2


def _label(name: str, state: State, worded: bool = True) -> str:
    ink = Ink.STRONG if name == state.focus else Ink.DIM
    setting = state.scenario.setting(name)
    if not setting.word:
        return inked(ink, setting.symbol)
    symbol = inked(Ink.STRONG, setting.symbol)
    return f"{symbol} {inked(ink, setting.word)}" if worded else symbol


def _mark_control(line: Canvas, state: State, name: str) -> None:
    line.answer("control", name)
    if name == state.focus:
        line.shade(Shade.FOCUS)


def _draw_slider(track: Canvas, state: State, name: str) -> None:
    focused = name == state.focus
    values = [rank(stop) for stop in stops(state.scenario, name)]
    if len(values) < 2 or state.scenario.experiment.overrules(name):
        track.put(np.s_[:], "─", Ink.FRAME)
        return
    place = int(np.searchsorted(values, rank(standing(state.scenario, name))))
    knob = round(min(1, place / (len(values) - 1)) * (track.width - 1))
    track.put(np.s_[:, knob:], "─", Ink.FRAME)
    track.put(np.s_[:, :knob], "━", Ink.TEXT if focused else Ink.FRAME)
    track.put(np.s_[:, knob], "■", Ink.STRONG if focused else Ink.DIM)
    track.answer("slider", name)
