"""What the mouse does to the state."""

from dataclasses import replace

from msgspec.structs import replace as with_fields

from tui_erm.core.theory.board import COLUMNS, ROWS
from tui_erm.ui.charts.canvas import Spot
from tui_erm.ui.state import changes
from tui_erm.ui.screen.actions import select_rung, with_board
from tui_erm.ui.state.state import State


def _place(spot: Spot, x: int, y: int) -> tuple[int, int]:
    return (x - spot.x) * COLUMNS // spot.width, ROWS - 1 - (y - spot.y) * ROWS // spot.height


def press(state: State, spot: Spot, x: int, y: int, right_button: bool) -> State:
    """On the board, a press selects a point or adds one, and the right button removes one."""
    if spot.action == "scenario":
        return changes.open_scenario(state, spot.argument)
    if spot.action == "rung":
        return select_rung(state, int(spot.argument))
    if spot.action == "control":
        focused = replace(state, focus=changes.present_name(state, spot.argument))
        return changes.nudge(focused, spot.argument, 1) if spot.argument in ("class", "ties") else focused
    if spot.action == "slider":
        return drag(state, spot, x, y)
    board = state.scenario.display.board
    if (point := board.at(*_place(spot, x, y))) is None:
        return state if right_button else with_board(state, board.added(_place(spot, x, y)))
    board = with_fields(board, selected=point)
    return with_board(state, board.removed() if right_button else board)


def drag(state: State, spot: Spot, x: int, y: int) -> State:
    if spot.action == "slider":
        return changes.slide(state, changes.present_name(state, spot.argument), (x - spot.x) / (spot.width - 1))
    if spot.action == "board":
        return with_board(state, state.scenario.display.board.moved_to(*_place(spot, x, y)))
    return state


def release(state: State, before: State) -> State:
    """A click on a point, with no drag, flips its label."""
    board = state.scenario.display.board
    unmoved = board.points == before.scenario.display.board.points
    return with_board(state, board.flipped()) if unmoved else state


def scroll(state: State, spot: Spot, direction: int) -> State:
    if spot.action not in ("control", "slider"):
        return state
    name = changes.present_name(state, spot.argument)
    return changes.nudge(replace(state, focus=name), name, direction)
