"""VC: can the class give these points any labels?"""

import math

import numpy as np

from tui_erm.core.theory.board import COLUMNS, ROWS
from tui_erm.core.theory.shattering import BOARD_POINTS
from tui_erm.notation import whole
from tui_erm.ui.charts.axes import Axis
from tui_erm.ui.charts.canvas import Canvas
from tui_erm.ui.charts.inks import Ink, Shade
from tui_erm.ui.charts.plot import Plot, Stroke, line_key, mark_key, panel, shade_key
from tui_erm.ui.charts.text import inked, key
from tui_erm.ui.views.pictures import GLYPHS, INKS
from tui_erm.ui.state.scene import Rows, Scene, View


def _counts(scene: Scene) -> range:
    """Far enough past the VC dimension for the growth to fall visibly below 2^N."""
    return range(1, max(BOARD_POINTS, 4 * (scene.scenario.display.board.shapes.vc_dimension or 0) - 2) + 1)


def _draw(canvas: Canvas, scene: Scene) -> None:
    scale = max(1, min((canvas.height - 2) // ROWS, canvas.width * 3 // 5 // (2 * COLUMNS)))
    left, right = canvas.beside(max(2 * COLUMNS * scale + 1, canvas.width // 2))
    legend = [shade_key(Shade.PLUS, "a member's +1 side"), mark_key(Ink.DIM, "[ ]", "selected")]
    area = panel(left, f"Can {scene.scenario.display.board.class_name} give these labels?", legend)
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
    canvas.write(x - 1, y, "[ ]", Ink.STRONG if scene.state.focus == "board" else Ink.DIM)
    for (x, y), labels in labels_at.items():  # points that coincide with both labels show as one ±
        label = max(labels)
        canvas.put(np.s_[y : y + 1, x : x + 1], *(("±", Ink.WARN) if len(labels) > 1 else (GLYPHS[label], INKS[label])))


def _draw_growth(canvas: Canvas, scene: Scene) -> None:
    board, look = scene.scenario.display.board, scene.look
    shapes, counts = board.shapes, _counts(scene)
    legend = [line_key(look, Ink.DIM, Stroke.DASHED, "2^N")]
    if scene.truth:
        legend += [line_key(look, Ink.BOUND, Stroke.DOTTED, "Sauer")]
        legend += [line_key(look, Ink.TRUE, Stroke.SOLID, "g(N)")] if shapes.log_growth else []
        legend += [mark_key(Ink.EMPIRICAL, "●", "here")]
    doublings = Axis(
        0, counts[-1], whole=True, label=lambda power: f"2^{power:.0f}" if power > 10 else whole(2 ** int(power))
    )
    plot = Plot(
        panel(canvas, "Labellings of N points", legend), Axis(1, counts[-1], "N", whole=True, spacing=3), doublings
    )
    plot.line(counts, counts, Ink.DIM, Stroke.DASHED)
    if scene.truth:
        plot.line(counts, [shapes.log_sauer(n) / math.log(2) for n in counts], Ink.BOUND, Stroke.DOTTED)
        if shapes.log_growth:
            plot.line(counts, [shapes.log_growth(n) / math.log(2) for n in counts], Ink.TRUE)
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


GUIDE = (
    "Place points and label them, and see whether any member of the class agrees. The growth function g(N) is the most "
    "labellings that the class can give to N points; once it falls below 2^N, Sauer's bound keeps it polynomial."
)
VIEW = View("VC", GUIDE, lambda _: [], _draw, _readout, _hint, _table)
