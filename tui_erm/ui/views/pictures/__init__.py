"""The sample on screen, with what a rule makes of it. A picture belongs to a domain."""

from collections.abc import Callable, Sequence

from msgspec import Struct

from tui_erm.core.distributions.base import Domain
from tui_erm.core.distributions.random_labels import RandomLabels
from tui_erm.ui.charts.canvas import Canvas
from tui_erm.ui.charts.chart import Chart, Panel
from tui_erm.ui.state.scene import Scene
from tui_erm.ui.views.pictures import cells, charted, curve, line, plane, table, tosses
from tui_erm.ui.views.pictures.subject import GLYPHS, INKS, Subject

__all__ = ["GLYPHS", "INKS", "PICTURES", "Subject", "draw_picture", "is_wide", "with_picture"]


class Picture(Struct, frozen=True):
    draw: Callable[[Canvas, Subject], None]
    charts: Callable[[Subject], list[Chart]]  # for a figure
    wide: bool  # a strip, which fits under a chart; the others go beside it


PICTURES: dict[Domain, Picture] = {
    "line": Picture(line.draw, charted.on_line, wide=True),
    "plane": Picture(plane.draw, charted.in_plane, wide=False),
    "table": Picture(table.draw, charted.of_table, wide=True),
    "tosses": Picture(tosses.draw, charted.of_tosses, wide=True),
    "curve": Picture(curve.draw, charted.of_curve, wide=False),
}
CELLS = Picture(cells.draw, cells.charts, wide=False)


def _picture(scene: Scene) -> Picture:
    """Random labels are drawn cell by cell, unless a rule is being placed along their line."""
    scenario = scene.scenario
    placing = scenario.settings.rule and scenario.display.placing
    if isinstance(scenario.distribution, RandomLabels) and not placing:
        return CELLS
    return PICTURES[scenario.distribution.domain]


def is_wide(scene: Scene) -> bool:
    return _picture(scene).wide


def draw_picture(canvas: Canvas, subject: Subject) -> None:
    _picture(subject.scene).draw(canvas, subject)


def with_picture(panels: Sequence[Panel], subject: Subject) -> list[list[Panel]]:
    """A figure's columns: the picture goes under these panels, or beside them."""
    picture = _picture(subject.scene)
    charts = picture.charts(subject) if subject.sample else []
    beside: list[list[Panel]] = [[chart] for chart in charts]
    return [[*panels, *charts]] if picture.wide else [[*panels], *beside]
