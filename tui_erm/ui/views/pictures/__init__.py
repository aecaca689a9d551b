"""The sample on screen, with what a rule makes of it. A picture belongs to a domain."""

from collections.abc import Callable
from typing import NamedTuple

from tui_erm.core.distributions.base import Domain
from tui_erm.ui.charts.canvas import Canvas
from tui_erm.ui.state.scene import Scene
from tui_erm.ui.views.pictures import curve, line, plane, table, tosses
from tui_erm.ui.views.pictures.subject import GLYPHS, INKS, Subject

__all__ = ["GLYPHS", "INKS", "PICTURES", "Subject", "draw_picture", "is_wide"]


class Picture(NamedTuple):
    draw: Callable[[Canvas, Subject], None]
    wide: bool  # a strip, which fits under a chart; the others go beside it


PICTURES: dict[Domain, Picture] = {
    "line": Picture(line.draw, wide=True),
    "plane": Picture(plane.draw, wide=False),
    "table": Picture(table.draw, wide=True),
    "tosses": Picture(tosses.draw, wide=True),
    "curve": Picture(curve.draw, wide=False),
}


def is_wide(scene: Scene) -> bool:
    return PICTURES[scene.scenario.distribution.domain].wide


def draw_picture(canvas: Canvas, scene: Scene, subject: Subject | None = None) -> None:
    """By default, of the learner's own rule."""
    PICTURES[scene.scenario.distribution.domain].draw(canvas, subject or Subject.of(scene))
