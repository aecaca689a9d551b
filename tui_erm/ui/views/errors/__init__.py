"""Errors: where does the error come from?"""

from collections.abc import Sequence
from functools import partial
from typing import ClassVar

from tui_erm.core.absent import why_meaningless
from tui_erm.core.scenario import Scenario
from tui_erm.ui.charts.canvas import Canvas
from tui_erm.ui.charts.chart import Chart, Printout
from tui_erm.ui.charts.panel import panel
from tui_erm.ui.state.scene import Scene
from tui_erm.ui.state.state import State
from tui_erm.ui.views.errors import chart, choices, details, sentences, split
from tui_erm.ui.views.errors.places import has_parts, shows_along_n, shows_choices
from tui_erm.ui.views.view import Columns, View

COLUMNS_FOR_ALL = 110


class ErrorsView(View):
    name = "Errors"
    guide = (
        "The learner's average true risk is the Bayes risk, which no rule beats; plus the approximation error, which "
        "the best rule of the class adds; plus the estimation error, which comes from seeing only a sample. Under "
        "squared loss the three are noise, bias² and variance. Focus select to let the learner choose the size."
    )
    parts: ClassVar = {
        "bayes": "the region of the Bayes risk, or of the noise",
        "approximation": "the region of the approximation error, or of the bias²",
        "estimation": "the region of the estimation error, of the variance, or of the whole excess",
        "true": "the line of the true risk, along the top of the regions",
        "empirical": "the line of the empirical risk",
        "best": "the mark at the best size",
        "split": "the parts as numbers, at the present size and N",
        "choices": "how often SRM and the holdout pick each size, and their true risks",
        "along_n": "the chart against N, in place of that against the size",
    }
    sidebar_from = 120

    def needs(self, state: State) -> list[str]:
        scene = Scene.unanswered(state)
        wanted = {
            "tradeoff": state.scenario.family.resizable,
            "curve": shows_along_n(scene) or state.detailed,
            "choices": shows_choices(scene),
        }
        return [part for part, needed in wanted.items() if needed]

    def controls(self, scenario: Scenario) -> Sequence[str]:
        if why_meaningless("select", scenario.experiment):
            return ("n",)
        return "n", scenario.family.control, "select"

    def charts(self, scene: Scene) -> list[Chart]:
        if shows_choices(scene):
            return choices.charts(scene)
        if shows_along_n(scene):
            return [chart.along_n(scene)]
        return [chart.by_size(scene), chart.along_n(scene)] if scene.state.detailed else [chart.by_size(scene)]

    def panels(self, scene: Scene) -> Columns:
        """The tables come only where they are asked for."""
        if shows_choices(scene):
            table = Printout(partial(choices.draw_table, scene=scene), split.COLUMNS)
            return [[table] if scene.guided else [], self.charts(scene)]
        parts = [Printout(partial(split.draw, scene=scene), 40)] if has_parts(scene) and scene.shows("split") else []
        charted = any(scene.shows(part, usually=True) for part in chart.PARTS)
        return [parts, self.charts(scene) if charted else []]

    def draw(self, canvas: Canvas, scene: Scene) -> None:
        choosing = shows_choices(scene)
        area = panel(canvas, chart.question(scene), "" if choosing else f"average of {scene.trials_note}")
        if not (choosing or any(scene.shows(part, usually=True) for part in chart.PARTS)):
            split.draw(area, scene)
            return
        both = scene.state.detailed and not (choosing or shows_along_n(scene))
        with_split = has_parts(scene) and scene.shows("split", usually=True)
        if choosing or (with_split and (not both or area.width >= COLUMNS_FOR_ALL)):
            left, area = area.beside(min(max(split.COLUMNS, area.width // 4), 44))
            (choices.draw_table if choosing else split.draw)(left, scene)
        if choosing:
            choices.draw(area, scene)
            return
        for room, each in zip(area.beside(area.width // 2) if both else [area], self.charts(scene), strict=True):
            chart.draw(room, each)

    def sentences(self, scene: Scene) -> list[str]:
        return choices.answer(scene) if shows_choices(scene) else sentences.answer(scene)

    def hint(self, scene: Scene) -> str:
        return choices.hint(scene) if shows_choices(scene) else sentences.hint(scene)

    def details(self, scene: Scene) -> list[str]:
        return details.entries(scene)
