"""Which entries of a list to show. One that does not fit gives its last row to saying so."""

from tui_erm.ui.charts.canvas import Canvas
from tui_erm.ui.charts.inks import Ink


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
