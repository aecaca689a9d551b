"""VC: can the class give these points any labels?"""

from collections.abc import Callable
from functools import partial
from typing import ClassVar

from msgspec.structs import replace

from tui_erm.core.scenario import Display
from tui_erm.core.theory.board import COLUMNS, MOST_INTERVALS, ROWS, SHAPES, Board
from tui_erm.ui.charts.canvas import Canvas, Spot
from tui_erm.ui.charts.chart import Chart, Printout
from tui_erm.ui.charts.inks import Ink
from tui_erm.ui.charts.panel import panel
from tui_erm.ui.charts.text import inked
from tui_erm.ui.state.action import Action, Effect
from tui_erm.ui.state.scene import Scene
from tui_erm.ui.state.state import State
from tui_erm.ui.views.vc import growth
from tui_erm.ui.views.vc.board import board_chart, draw_board
from tui_erm.ui.views.vc.sentences import answer, details, hint
from tui_erm.ui.views.view import Columns, KeyHelp, Rows, View


def _board_title(width: int, scene: Scene) -> str:
    """A lesson step may leave out the sentences, which otherwise give the answer."""
    board, step = scene.scenario.board, scene.state.step
    question = f"Can {board.class_name if width > 35 else 'it'} give these labels?"
    if board.kind == "half-planes" and width > 35:
        question = "Can a straight line part + from o?"
    if step and scene.scenario.display.truth and not scene.results.truth:  # the step has a question of its own
        return "Points to label"
    if step is None or step.words or not scene.results.truth:
        return question
    verdict = "Yes: this rule does." if board.labels in board.possible else inked(Ink.WARN, "No.")
    return f"{question} {verdict}" if width > 65 else question


def _on_board(change: Callable[[Board], Board]) -> Effect:
    return lambda scene: scene.state.showing(board=change(scene.scenario.board))


def _move(across: int, up: int, scene: Scene) -> State:
    board = scene.scenario.board
    x, y = board.places[board.selected]
    return scene.state.showing(board=board.moved_to(x + across, y + up))


def _select(direction: int, scene: Scene) -> State:
    board = scene.scenario.board
    return scene.state.showing(board=replace(board, selected=(board.selected + direction) % len(board.points)))


def _next_class(board: Board) -> Board:
    return replace(board, kind=SHAPES[(SHAPES.index(board.kind) + 1) % len(SHAPES)])


def _more_intervals(board: Board) -> Board:
    k = board.k % MOST_INTERVALS + 1 if board.kind == "intervals" else board.k
    return replace(board, kind="intervals", k=k)


def _place(spot: Spot, x: int, y: int) -> tuple[int, int]:
    return (x - spot.x) * COLUMNS // spot.width, ROWS - 1 - (y - spot.y) * ROWS // spot.height


class VCView(View):
    name = "VC"
    guide = (
        "Place points and label them, and see whether any rule of the class agrees. The growth function g(N) is the "
        "most labellings that the class can give to N points. The Vapnik-Chervonenkis (VC) dimension is the last N at "
        "which that is all 2^N."
    )
    parts: ClassVar = {
        "board": "the labelled points",
        "rule": "on the board, a rule that gives these labels",
        "numbers": "the table of N, g(N) and 2^N",
        "growth": "the chart of g(N) and 2^N",
        "sauer": "Sauer's bound, in the table and the chart",
    }
    uses_scenario = False
    actions = (
        Action(("left", "<"), "Move the point left", partial(_move, -1, 0)),
        Action(("right", ">"), "Move the point right", partial(_move, 1, 0)),
        Action(("up",), "Move the point up", partial(_move, 0, 1)),
        Action(("down",), "Move the point down", partial(_move, 0, -1)),
        Action(("tab",), "Next point", partial(_select, 1)),
        Action(("shift+tab",), "Previous point", partial(_select, -1)),
        Action(("y", "enter"), "Flip the point's label", _on_board(Board.flipped)),
        Action(("a",), "Add a point", _on_board(Board.added)),
        Action(("del", "backspace"), "Remove the point", _on_board(Board.removed)),
        Action(("u",), "An impossible labelling", _on_board(Board.stumped)),
        Action(("c",), "Next class", _on_board(_next_class)),
        Action(("k",), "More intervals", _on_board(_more_intervals)),
    )
    sentences = staticmethod(answer)
    hint = staticmethod(hint)
    details = staticmethod(details)

    def charts(self, scene: Scene) -> list[Chart]:
        return [growth.chart(scene)]

    def panels(self, scene: Scene) -> Columns:
        board = [board_chart(scene, _board_title(80, scene))] if scene.shows("board") else []
        chart = self.charts(scene) if scene.shows("growth") else []
        table = Printout(partial(growth.draw_table, scene=scene), 78, tall=0.3)
        numbers = [table] if scene.shows("numbers", usually=False) else []
        return [[*board, *chart, *numbers]] if numbers or scene.scenario.board.shapes.on_line else [board, chart]

    def draw(self, canvas: Canvas, scene: Scene) -> None:
        with_board, with_chart = scene.shows("board"), scene.shows("growth")
        rows = growth.table_rows(scene) if scene.shows("numbers") else 0
        if rows and (canvas.height - rows > ROWS or not with_board):
            canvas, foot = canvas.above(-rows - (canvas.height - rows > ROWS + 2))
            growth.draw_table(foot.part(y=foot.height - rows), scene)
        elif rows:  # no room for it below the board, so it takes the chart's place
            canvas, beside = canvas.beside(2 * COLUMNS + 1)
            growth.draw_table(beside.part(y=1), scene)
            with_chart = False
        if with_board and with_chart:
            scale = min((canvas.height - 1) // ROWS, canvas.width * 3 // 5 // (2 * COLUMNS))
            canvas, right = canvas.beside(max(2 * COLUMNS * scale + 2, canvas.width // 2 - 1))
            growth.draw(right, scene)
        elif with_chart:
            growth.draw(canvas, scene)
        if with_board:
            draw_board(panel(canvas, _board_title(canvas.width, scene)), scene)

    def footer(self, scene: Scene) -> list[KeyHelp]:
        return [("y", "flip"), ("a", "add"), ("tab", "next"), ("c", "class"), ("del", "remove")]

    def press(self, scene: Scene, spot: Spot, x: int, y: int, right_button: bool) -> State:
        """A press selects a point or adds one, and the right button removes one."""
        state, board = scene.state, scene.scenario.board
        if (point := board.at(*_place(spot, x, y))) is None:
            return state if right_button else state.showing(board=board.added(_place(spot, x, y)))
        board = replace(board, selected=point)
        return state.showing(board=board.removed() if right_button else board)

    def drag(self, scene: Scene, spot: Spot, x: int, y: int) -> State:
        return scene.state.showing(board=scene.scenario.board.moved_to(*_place(spot, x, y)))

    def click(self, scene: Scene, spot: Spot, before: State) -> State:
        """A click on a point flips its label."""
        board = scene.scenario.board
        unmoved = board.points == before.scenario.board.points
        return scene.state.showing(board=board.flipped()) if unmoved else scene.state

    def points(self, scene: Scene) -> Rows:
        return ("x1", "x2", "y"), scene.scenario.board.points

    def flags(self, display: Display, before: Display) -> list[str]:
        return ["--board", display.board.to_flag()] if display.board and display.board != before.board else []
