"""VC: can the class give these points any labels?"""

import math
from collections.abc import Callable
from dataclasses import replace
from functools import partial

import numpy as np
from msgspec.structs import replace as with_fields

from tui_erm.core.scenario import Display
from tui_erm.core.theory.board import COLUMNS, MOST_INTERVALS, ROWS, SHAPES, Board
from tui_erm.core.theory.shattering import BOARD_POINTS
from tui_erm.notation import whole
from tui_erm.ui.charts.axes import Axis
from tui_erm.ui.charts.canvas import Canvas, Spot
from tui_erm.ui.charts.inks import Ink, Shade
from tui_erm.ui.charts.panel import panel
from tui_erm.ui.charts.plot import Plot
from tui_erm.ui.charts.text import inked, key
from tui_erm.ui.state.action import Action, Effect
from tui_erm.ui.state.scene import Scene
from tui_erm.ui.state.state import State
from tui_erm.ui.views.pictures import GLYPHS, INKS
from tui_erm.ui.views.view import KeyHelp, Rows, View


def _counts(scene: Scene) -> range:
    """Far enough past the VC dimension for the growth to fall visibly below 2^N."""
    return range(1, max(BOARD_POINTS, 4 * (scene.scenario.display.board.shapes.vc_dimension or 0) - 2) + 1)


def _draw(canvas: Canvas, scene: Scene) -> None:
    scale = max(1, min((canvas.height - 2) // ROWS, canvas.width * 3 // 5 // (2 * COLUMNS)))
    left, right = canvas.beside(max(2 * COLUMNS * scale + 1, canvas.width // 2))
    area = panel(left, f"Can {scene.scenario.display.board.class_name} give these labels?")
    width, height = 2 * COLUMNS * scale, ROWS * scale
    _draw_board(area.part((area.width - width) // 2, (area.height - height) // 2, width + 1, height), scene, scale)
    _draw_growth(right, scene)


def _draw_board(canvas: Canvas, scene: Scene, scale: int) -> None:
    board = scene.scenario.display.board
    canvas.part(width=2 * COLUMNS * scale).answer("board")

    def cell(x: int, y: int) -> tuple[int, int]:
        return 2 * scale * x + scale, (ROWS - 1 - (ROWS // 2 if board.shapes.on_line else y)) * scale + scale // 2

    if scene.truth and (rule := board.shapes.member(board.places, board.labels)):
        across = [(column - scale) / (2 * scale) for column in range(canvas.width)]
        up = [ROWS - 1 - (row - scale // 2) / scale for row in range(canvas.height)]
        canvas.shade(
            Shade.PLUS, np.array([[rule(x, y) for x in across] for y in up], bool).reshape(len(up), len(across))
        )
    if board.shapes.on_line:
        canvas.put(np.s_[cell(0, 0)[1] : cell(0, 0)[1] + 1], "─", Ink.FRAME)
    elif scene.look.shaded:
        canvas.put(np.s_[scale // 2 :: scale, scale :: 2 * scale], "·" if not scene.look.ascii else ".", Ink.FRAME)
    labels_at: dict[tuple[int, int], set[bool]] = {}
    for (x, y), label in zip(board.places, board.labels, strict=True):
        labels_at.setdefault(cell(x, y), set()).add(label)
    x, y = cell(*board.places[board.selected])
    canvas.write(x - 1, y, "[ ]", Ink.STRONG)
    for (x, y), labels in labels_at.items():  # points that coincide with both labels show as one ±
        label = max(labels)
        canvas.put(np.s_[y : y + 1, x : x + 1], *(("±", Ink.WARN) if len(labels) > 1 else (GLYPHS[label], INKS[label])))


def _draw_growth(canvas: Canvas, scene: Scene) -> None:
    board = scene.scenario.display.board
    shapes, counts = board.shapes, _counts(scene)
    doublings = Axis(
        0, counts[-1], whole=True, label=lambda power: f"2^{power:.0f}" if power > 10 else whole(2 ** int(power))
    )
    with Plot(
        panel(canvas, "Labellings of N points"), Axis(1, counts[-1], "N", whole=True, spacing=3), doublings
    ) as plot:
        plot.line(counts, counts, Ink.DIM, "2^N")
        if scene.truth:
            plot.line(counts, [shapes.log_sauer(n) / math.log(2) for n in counts], Ink.BOUND, "Sauer", 0.8)
            if shapes.log_growth:
                plot.line(counts, [shapes.log_growth(n) / math.log(2) for n in counts], Ink.TRUE, "g(N)", 0.8)
            plot.marks(len(board.points), math.log2(len(board.possible)), "●", Ink.EMPIRICAL)


def _readout(scene: Scene) -> list[str]:
    board = scene.scenario.display.board
    shapes, n, count = board.shapes, len(board.points), len(board.possible)
    keys = f"{key('y')} flips a label, {key('a')} adds, {key('del')} removes, {key('tab')} selects, arrows move."
    if not scene.truth:
        return [f"{n} points have {whole(2**n)} labellings. How many can this class give?", "", "", keys]
    found = "The shaded member gives these labels." if board.labels in board.possible else None
    shattered = "shattered" if count == 2**n else "not shattered"
    sauer = whole(round(math.exp(shapes.log_sauer(n))))
    most = f"g({n}) = {whole(round(math.exp(shapes.log_growth(n))))}; " if shapes.log_growth else ""
    return [
        found or inked(Ink.WARN, "No member gives these labels."),
        f"The class gives {inked(Ink.EMPIRICAL, f'{whole(count)} of {whole(2**n)}')} labellings of these points: "
        f"{shattered}.",
        f"VC dimension {shapes.vc_dimension or '∞'}: the most points it can shatter. {most}Sauer allows {sauer}.",
        keys,
    ]


def _hint(scene: Scene) -> str:
    more = f", {key('k')} the intervals" if scene.scenario.display.board.kind == "intervals" else ""
    return f"{key('u')} finds an impossible labelling. {key('c')} changes the class{more}."


def _table(scene: Scene) -> Rows:
    shapes = scene.scenario.display.board.shapes
    growth = shapes.log_growth
    rows = [
        (n, 2**n, round(math.exp(shapes.log_sauer(n))), growth and round(math.exp(growth(n)))) for n in _counts(scene)
    ]
    return ("n", "all_labellings", "sauer_bound", "growth"), rows


def _with_board(state: State, board: Board) -> State:
    return replace(state, scenario=state.scenario.showing(board=board))


def _on_board(change: Callable[[Board], Board]) -> Effect:
    return lambda scene: _with_board(scene.state, change(scene.scenario.display.board))


def _move(across: int, up: int, scene: Scene) -> State:
    board = scene.scenario.display.board
    x, y = board.places[board.selected]
    return _with_board(scene.state, board.moved_to(x + across, y + up))


def _select(direction: int, scene: Scene) -> State:
    board = scene.scenario.display.board
    return _with_board(scene.state, with_fields(board, selected=(board.selected + direction) % len(board.points)))


def _next_class(board: Board) -> Board:
    return with_fields(board, kind=SHAPES[(SHAPES.index(board.kind) + 1) % len(SHAPES)])


def _more_intervals(board: Board) -> Board:
    k = board.k % MOST_INTERVALS + 1 if board.kind == "intervals" else board.k
    return with_fields(board, kind="intervals", k=k)


def _place(spot: Spot, x: int, y: int) -> tuple[int, int]:
    return (x - spot.x) * COLUMNS // spot.width, ROWS - 1 - (y - spot.y) * ROWS // spot.height


GUIDE = (
    "Place points and label them, and see whether any member of the class agrees. The growth function g(N) is the most "
    "labellings that the class can give to N points; once it falls below 2^N, Sauer's bound keeps it polynomial."
)


class VCView(View):
    name = "VC"
    guide = GUIDE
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

    def needs(self, state: State) -> list[str]:
        return []

    def draw(self, canvas: Canvas, scene: Scene) -> None:
        _draw(canvas, scene)

    def sentences(self, scene: Scene) -> list[str]:
        return _readout(scene)[:2]

    def hint(self, scene: Scene) -> str:
        return _hint(scene)

    def details(self, scene: Scene) -> list[str]:
        return _readout(scene)

    def numbers(self, scene: Scene) -> Rows:
        return _table(scene)

    def footer(self, scene: Scene) -> list[KeyHelp]:
        return [("y", "flip"), ("a", "add"), ("del", "remove"), ("tab", "select"), ("c", "class")]

    def press(self, scene: Scene, spot: Spot, x: int, y: int, right_button: bool) -> State:
        """A press selects a point or adds one, and the right button removes one."""
        state, board = scene.state, scene.scenario.display.board
        if (point := board.at(*_place(spot, x, y))) is None:
            return state if right_button else _with_board(state, board.added(_place(spot, x, y)))
        board = with_fields(board, selected=point)
        return _with_board(state, board.removed() if right_button else board)

    def drag(self, scene: Scene, spot: Spot, x: int, y: int) -> State:
        return _with_board(scene.state, scene.scenario.display.board.moved_to(*_place(spot, x, y)))

    def click(self, scene: Scene, spot: Spot, before: State) -> State:
        """A click on a point flips its label."""
        board = scene.scenario.display.board
        unmoved = board.points == before.scenario.display.board.points
        return _with_board(scene.state, board.flipped()) if unmoved else scene.state

    def points(self, scene: Scene) -> Rows:
        return ("x1", "x2", "y"), scene.scenario.display.board.points

    def flags(self, display: Display, before: Display) -> list[str]:
        return ["--board", display.board.to_flag()] if display.board != before.board else []
