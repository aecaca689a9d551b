"""How many labellings N points have, and how many of them the class can give: as a chart, and as numbers."""

import math
from collections.abc import Iterator
from functools import partial

from msgspec import Struct

from tui_erm.core.theory.shattering import BOARD_POINTS, Shapes
from tui_erm.notation import whole
from tui_erm.ui.charts.axes import Axis
from tui_erm.ui.charts.canvas import Canvas
from tui_erm.ui.charts.chart import Chart, Layer, Marks, Polyline, Record
from tui_erm.ui.charts.drawing import draw_chart
from tui_erm.ui.charts.inks import Glyph, Ink, Shade
from tui_erm.ui.charts.panel import panel
from tui_erm.ui.state.scene import Scene

WORDED_FROM = 70  # columns from which the table's rows have room for their meanings


class Growth(Struct, frozen=True):
    symbol: str
    meaning: str
    ink: Ink
    values: dict[int, int]


def counts(shapes: Shapes) -> range:
    """Far enough past the VC dimension for the growth to fall visibly below 2^N."""
    return range(1, max(BOARD_POINTS, 4 * (shapes.vc_dimension or 0) - 2) + 1)


def most(shapes: Shapes, n: int) -> int | None:
    """g(N), where a formula for it is known."""
    return round(math.exp(shapes.log_growth(n))) if shapes.log_growth else None


def sauer(shapes: Shapes, n: int) -> int:
    return round(math.exp(shapes.log_sauer(n)))


def _series(scene: Scene) -> list[Growth]:
    """Sauer's bound stands in for a growth function that is not known."""
    shapes = scene.scenario.board.shapes
    found = [Growth("2^N", "all labellings", Ink.TEXT, {n: 2**n for n in counts(shapes)})]
    if not scene.results.truth:
        return found
    if growth := {n: value for n in counts(shapes) if (value := most(shapes, n))}:
        found.append(Growth("g(N)", "the class's most", Ink.TRUE, growth))
    if scene.shows("sauer", usually=not growth):
        found.append(Growth("Sauer", "a limit on g(N)", Ink.BOUND, {n: sauer(shapes, n) for n in counts(shapes)}))
    return found


def chart(scene: Scene) -> Chart:
    board = scene.scenario.board
    last = counts(board.shapes)[-1]
    doublings = Axis(
        0, last, whole=True, label=lambda power: f"2^{power:.0f}" if power > 10 else whole(2 ** int(power))
    )
    layers: list[Layer] = [
        Polyline(list(series.values), list(map(math.log2, series.values.values())), series.ink, series.symbol, at, None)
        for series, at in zip(_series(scene), (0.7, 0.9, 0.9), strict=False)
    ]
    if scene.results.truth and scene.shows("board"):
        reached = math.log2(len(board.possible))
        layers.append(Marks(len(board.points), reached, Glyph.SAMPLE, Ink.EMPIRICAL, "these points"))
    x, rows = Axis(1, last, "N", whole=True, spacing=3), partial(_rows, board.shapes)
    return Chart("Labellings of N points", x, doublings, layers, "points N", "labellings (log scale)", further=rows)


def _rows(shapes: Shapes) -> Iterator[Record]:
    for n in counts(shapes):
        yield {"n": n, "all_labellings": 2**n, "sauer_bound": sauer(shapes, n), "growth": most(shapes, n)}


def draw(canvas: Canvas, scene: Scene) -> None:
    growth = chart(scene)
    draw_chart(panel(canvas, growth.title, "equal steps up are equal factors", "log scale"), growth)


def table_rows(scene: Scene) -> int:
    return 1 + len(_series(scene))


def draw_table(canvas: Canvas, scene: Scene) -> None:
    """The column of the board's own N is picked out."""
    board = scene.scenario.board
    rows = [Growth("N", "points", Ink.STRONG, {n: n for n in counts(board.shapes)}), *_series(scene)]
    labels = [f"{row.symbol:5} {row.meaning}" if canvas.width >= WORDED_FROM else row.symbol for row in rows]
    for y, (row, label) in enumerate(zip(rows, labels, strict=True)):
        canvas.write(0, y, label, row.ink)
    x = max(map(len, labels)) + 1
    for n, width in _columns(board.shapes, len(board.points), canvas.width - x).items():
        column = canvas.part(x, 0, width, len(rows))
        if n == len(board.points) and scene.shows("board"):
            column.part(1).shade(Shade.BAR)
        for y, row in enumerate(rows):
            column.write_right(y, whole(row.values[n]), row.ink)
        x += width


def _columns(shapes: Shapes, present: int, room: int) -> dict[int, int]:
    """The width of each N that fits. Those go first that are far from the board's N and from the VC dimension."""
    widths = {n: max(2, len(whole(2**n))) + 1 + (room > 50) for n in counts(shapes)}
    turn = (shapes.vc_dimension or present) + 0.6
    for n in sorted(widths, key=lambda n: min(abs(n - present), abs(n - turn)), reverse=True):
        if sum(widths.values()) > room:
            del widths[n]
    return widths
