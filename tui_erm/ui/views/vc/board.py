"""The board: labelled points, over a rule that gives them those labels."""

import numpy as np

from tui_erm.core.theory.board import COLUMNS, ROWS, Board
from tui_erm.core.theory.shattering import Rule
from tui_erm.ui.charts.axes import Axis
from tui_erm.ui.charts.canvas import Canvas
from tui_erm.ui.charts.chart import Chart, Field, Layer
from tui_erm.ui.charts.inks import Ink, Shade
from tui_erm.ui.state.scene import Scene
from tui_erm.ui.views.pictures import GLYPHS, INKS
from tui_erm.ui.views.pictures.charted import grid, labelled


def draw_board(area: Canvas, scene: Scene) -> None:
    """As large as fits, in whole multiples, with two columns for each row so that it is square."""
    board = scene.scenario.board
    scale = max(1, min(area.height // ROWS, (area.width - 1) // (2 * COLUMNS)))
    width, height = 2 * COLUMNS * scale, ROWS * scale
    canvas = area.part((area.width - width - 1) // 2, (area.height - height) // 2, width + 1, height)
    if canvas.height < height:
        area.paragraph(0, "The board needs a taller window.", Ink.DIM)
        return
    canvas.part(width=width).answer("board")
    if rule := _shown_rule(scene):
        _shade(canvas, rule, scale)
    if board.shapes.on_line:
        canvas.put(np.s_[_cell(board, 0, 0, scale)[1]], "─", Ink.FRAME)
    elif not rule:
        canvas.put(np.s_[scale // 2 :: scale, scale :: 2 * scale], "." if scene.look.ascii else "·", Ink.FRAME)
    _draw_points(canvas, board, scale, shaded=rule is not None)


def board_chart(scene: Scene, title: str) -> Chart:
    board = scene.scenario.board
    x, y = Axis(-0.75, COLUMNS - 0.25), Axis(-0.5, 0.5) if board.shapes.on_line else Axis(-0.75, ROWS - 0.25)
    layers: list[Layer] = [Field(np.ones((1, 1), bool), Shade.BAR, "")]
    if rule := _shown_rule(scene):
        says = np.array([[rule(*place) for place in row] for row in grid(x, y).tolist()], bool)
        layers.append(Field(says, Shade.PLUS, "the rule says +1"))
    (across, up), labels = np.array(board.places).T, np.array(board.labels, bool)
    layers += labelled(across, 0 * up if board.shapes.on_line else up, labels, labels & False)
    return Chart(title, x, y, layers, "", "", tall=0.3 if board.shapes.on_line else 1, to_scale=True)


def _shown_rule(scene: Scene) -> Rule | None:
    board = scene.scenario.board
    shown = scene.results.truth and scene.shows("rule")
    return board.shapes.member(board.places, board.labels) if shown else None


def _cell(board: Board, x: int, y: int, scale: int) -> tuple[int, int]:
    row = ROWS - 1 - (ROWS // 2 if board.shapes.on_line else y)
    return 2 * scale * x + scale, row * scale + scale // 2


def _shade(canvas: Canvas, rule: Rule, scale: int) -> None:
    across = [(column - scale) / (2 * scale) for column in range(canvas.width)]
    up = [ROWS - 1 - (half / 2 - 0.25 - scale // 2) / scale for half in range(2 * canvas.height)]
    canvas.shade(Shade.MINUS)
    canvas.shade_halves(Shade.PLUS, np.array([[rule(x, y) for x in across] for y in up], bool))


def _draw_points(canvas: Canvas, board: Board, scale: int, shaded: bool) -> None:
    labels_at: dict[tuple[int, int], set[bool]] = {}
    for place, label in zip(board.places, board.labels, strict=True):
        labels_at.setdefault(_cell(board, *place, scale), set()).add(label)
    x, y = _cell(board, *board.places[board.selected], scale)
    canvas.write(x - 1, y, "[ ]", Ink.STRONG)
    for (x, y), labels in labels_at.items():  # points that coincide with both labels show as one ±
        label, cell = max(labels), canvas.part(x, y, 1, 1)
        cell.put(..., *(("±", Ink.WARN) if len(labels) > 1 else (GLYPHS[label], INKS[label])))
        if shaded:  # a cell has room for one shade, and it must be that of the point itself
            cell.shade(Shade.PLUS if label else Shade.MINUS)
