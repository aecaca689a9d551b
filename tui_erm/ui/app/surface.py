"""The widget that shows a canvas, and repaints only the rows that changed."""

import numpy as np
from rich.segment import Segment
from textual.geometry import Region
from textual.strip import Strip
from textual.widget import Widget

from tui_erm.ui.charts.canvas import CHARACTER, INK, SPACE, WIDE_TAIL, Canvas, runs
from tui_erm.ui.charts.inks import Look, style


class Surface(Widget):
    ALLOW_SELECT = False
    DEFAULT_CSS = "Surface { width: 100%; height: 100%; }"

    def __init__(self) -> None:
        super().__init__()
        self.canvas = Canvas(0, 0, Look())
        self._cells = self.canvas.finished()
        self._strips: dict[int, Strip] = {}

    def show(self, canvas: Canvas) -> None:
        before, comparable = self._cells, canvas.look == self.canvas.look
        self.canvas, self._cells = canvas, canvas.finished()
        if not comparable or before.shape != self._cells.shape:
            self._strips.clear()
            self.refresh()
            return
        differs = before != self._cells
        differs[INK] &= self._cells[CHARACTER] != SPACE
        changed, regions = differs.any(axis=0), []
        for y in np.flatnonzero(changed.any(axis=1)).tolist():
            self._strips.pop(y, None)
            wide = WIDE_TAIL in before[CHARACTER, y] or WIDE_TAIL in self._cells[CHARACTER, y]
            end = canvas.width if wide else int(np.flatnonzero(changed[y])[-1]) + 1  # never cut a wide character
            regions.append(Region(0, y, end, 1))  # Textual sends every region from the left edge, so one a row
        if regions:
            self.refresh(*regions)

    def render_line(self, y: int) -> Strip:
        look = self.canvas.look
        if y >= self.canvas.height or not self.canvas.width:
            return Strip.blank(self.size.width, style(look, 0, 0))
        if y not in self._strips:
            segments = [Segment(text, style(look, ink, shade)) for _, text, ink, shade in runs(self._cells[:, y])]
            self._strips[y] = Strip(segments, self.canvas.width)
        return self._strips[y].adjust_cell_length(self.size.width, style(look, 0, 0))

    def render_lines(self, crop: Region) -> list[Strip]:
        """Straight from our own cache: there is no border, padding or filter for Textual to add."""
        return [self.render_line(y).crop(crop.x, crop.right) for y in crop.line_range]
