"""In place of the chart against N: the true risk of the rule on screen, as an area."""

import numpy as np

from tui_erm.core.predictor import Predictor
from tui_erm.ui.charts.canvas import Canvas
from tui_erm.ui.charts.chart import Chart, Region
from tui_erm.ui.charts.drawing import draw_chart
from tui_erm.ui.charts.inks import Ink, Shade
from tui_erm.ui.charts.panel import panel, shade_key
from tui_erm.ui.state.scene import Scene
from tui_erm.ui.views.pictures import densities
from tui_erm.ui.views.pictures.lanes import MARGIN
from tui_erm.ui.views.swap import wants_picture
from tui_erm.ui.views.words import share

TITLE = "Where is this rule wrong?"


def is_shown(scene: Scene) -> bool:
    return wants_picture(scene, "densities", usually=False) and not densities.why_none(scene)


def chart(scene: Scene) -> Chart:
    return densities.chart(scene, TITLE, _where_wrong)


def _where_wrong(found: densities.Densities, learned: Predictor) -> densities.Shaded:
    wrong = found.wrong(learned)
    return [Region(found.x, wrong, Ink.TEXT, "true risk", floor=np.zeros_like(wrong), shade=Shade.DIFFERS)], []


def draw(canvas: Canvas, scene: Scene) -> None:
    true = share(scene.results.shown.true if scene.results.shown else None)
    keys = (shade_key(Shade.DIFFERS, words) for words in (f"its true risk: {true} of the area", f"true risk: {true}"))
    draw_chart(panel(canvas, TITLE, *keys).part(x=MARGIN), chart(scene), y_labels=False)
