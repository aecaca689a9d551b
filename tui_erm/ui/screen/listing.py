"""The sidebar's lists. One that does not fit gives its last row to saying so."""

from msgspec.structs import replace

from tui_erm.ui.charts.canvas import Canvas, Spot
from tui_erm.ui.charts.inks import Ink
from tui_erm.ui.state.state import State
from tui_erm.ui.state.visits import current_name, open_scenario, scenario_names


def window_from(first: int, count: int, rows: int) -> range:
    if count <= rows:
        return range(count)
    start = min(max(first, 0), count - (rows - 1))
    return range(start, start + rows - 1)


def window_around(chosen: int, count: int, rows: int) -> range:
    return window_from(chosen - (rows - 3), count, rows)


def draw_more(line: Canvas, window: range, count: int) -> None:
    if arrows := "↑" * (window.start > 0) + "↓" * (window.stop < count):
        line.write(1, 0, "more" if line.look.ascii else f"{arrows} more", Ink.FRAME if line.look.shaded else Ink.DIM)


def draw_scenarios(area: Canvas, state: State) -> None:
    """Only a click on another's name opens one; the wheel and "more" scroll. Its spot holds its first row's place."""
    titles, current = scenario_names(state), current_name(state)
    names = list(titles)
    if state.first_listed is None:
        window = window_around(names.index(current) if current in names else 0, len(names), area.height)
    else:
        window = window_from(state.first_listed, len(names), area.height)
    area.answer("scenarios", str(window.start))
    for row, name in enumerate(names[window.start : window.stop]):
        chosen = name == current
        area.write(0, row, f"{'▸' if chosen else ' '}{titles[name]}", Ink.STRONG if chosen else Ink.DIM)
    draw_more(area.part(y=area.height - 1), window, len(names))


def press(state: State, spot: Spot, x: int, y: int) -> State:
    """The list holds still under a click, so that a double click opens one scenario."""
    names = list(scenario_names(state))
    window = window_from(int(spot.argument), len(names), spot.height)
    if (place := window.start + y - spot.y) in window:
        return replace(open_scenario(state, names[place]), first_listed=window.start)
    if window.stop == len(names):
        return replace(state, first_listed=0)
    on_up_arrow = window.start > 0 and x - spot.x <= 1 and not state.look.ascii
    return scroll(state, spot, -len(window) if on_up_arrow else len(window))


def scroll(state: State, spot: Spot, rows: int) -> State:
    window = window_from(int(spot.argument) + rows, len(scenario_names(state)), spot.height)
    return replace(state, first_listed=window.start)
