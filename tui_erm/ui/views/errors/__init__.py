"""Errors: where does the error come from?"""

from collections.abc import Sequence
from functools import partial
from typing import ClassVar

from tui_erm.core.absent import why_meaningless
from tui_erm.core.live.tradeoff import varying
from tui_erm.core.scenario import Scenario
from tui_erm.ui.charts.canvas import Canvas
from tui_erm.ui.charts.chart import Chart, Printout
from tui_erm.ui.charts.drawing import draw_captioned
from tui_erm.ui.charts.panel import panel
from tui_erm.ui.state.controls import tuned_parameters
from tui_erm.ui.state.scene import Scene
from tui_erm.ui.state.state import State
from tui_erm.ui.views.errors import areas, chart, choices, details, sentences, split
from tui_erm.ui.views.errors.places import SizedScene
from tui_erm.ui.views.swap import resampling, swapping
from tui_erm.ui.views.view import Columns, View

COLUMNS_FOR_ALL = 110


def _shows_areas(scene: Scene) -> bool:
    return areas.is_shown(SizedScene.of(scene))


class ErrorsView(View):
    name = "Errors"
    guide = (
        "The learner's average true risk is the Bayes risk, which no rule beats; plus the approximation error, which "
        "the best rule of the class adds; plus the estimation error, which comes from seeing only a sample. Under "
        "squared loss the three are noise, bias² and variance. The key a draws them as areas. Focus select to let "
        "the learner choose the size, or a parameter such as the penalty to draw the error against that."
    )
    parts: ClassVar = {
        "bayes": "the region of the Bayes risk, or of the noise",
        "approximation": "the region of the approximation error, or of the bias²",
        "estimation": "the region of the estimation error, of the variance, or of the whole excess",
        "true": "the line of the true risk, along the top of the regions",
        "empirical": "the line of the empirical risk",
        "best": "the mark at the best size",
        "split": "the parts as numbers, at the present size and N",
        "areas": "in place of the chart, the parts as areas: under the densities, or about the mean fit",
        "choices": "how often SRM and the holdout pick each size, and their true risks",
        "cv": "among those choices, cross-validation's, which shows anyway while it is selected",
        "along_n": "the chart against N, in place of that against the size",
    }
    actions = (
        swapping("The parts as areas, or the chart", _shows_areas, lambda scene: areas.why_none(SizedScene.of(scene))),
        resampling(lambda scene: _shows_areas(scene) and not areas.on_curve(scene)),
    )
    sidebar_from = 120

    def needs(self, state: State) -> list[str]:
        scene = SizedScene.of(Scene.unanswered(state))
        wanted = {
            "tradeoff": scene.experiment.has_sizes,
            varying(scene.parameter or ""): scene.parameter is not None,
            "curve": scene.shows_along_n or state.detailed,
            "choices": scene.shows_choices,
            "mean_fit": areas.is_shown(scene) and areas.on_curve(scene),
        }
        return [part for part, needed in wanted.items() if needed]

    def controls(self, scenario: Scenario) -> Sequence[str]:
        if why_meaningless("select", scenario.experiment):
            return "n", *tuned_parameters(scenario)
        return "n", scenario.family.control, "select", *tuned_parameters(scenario)

    def charts(self, scene: Scene) -> list[Chart]:
        scene = SizedScene.of(scene)
        if scene.shows_choices:
            return choices.charts(scene)
        if areas.is_shown(scene):
            return [areas.chart(scene)]
        if scene.shows_along_n:
            return [chart.along_n(scene)]
        return [chart.by_size(scene), chart.along_n(scene)] if scene.state.detailed else [chart.by_size(scene)]

    def panels(self, scene: Scene) -> Columns:
        """The tables come only where they are asked for."""
        scene = SizedScene.of(scene)
        if scene.shows_choices:
            table = Printout(partial(choices.draw_table, scene=scene), split.COLUMNS)
            return [[table] if scene.guided else [], self.charts(scene)]
        with_split = scene.has_parts and scene.shows("split", usually=False)
        parts = [Printout(partial(split.draw, scene=scene), 40)] if with_split else []
        charted = areas.is_shown(scene) or scene.shows_any(chart.PARTS)
        return [parts, self.charts(scene) if charted else []]

    def draw(self, canvas: Canvas, scene: Scene) -> None:
        scene = SizedScene.of(scene)
        choosing, pictured = scene.shows_choices, areas.is_shown(scene)
        with_split = scene.has_parts and scene.shows("split")
        averaged = not choosing and (with_split or not pictured)
        area = panel(canvas, chart.question(scene), f"average of {scene.trials_note}" if averaged else "")
        if not (choosing or pictured or scene.shows_any(chart.PARTS)):
            split.draw(area, scene)
            return
        both = scene.state.detailed and not (choosing or pictured or scene.shows_along_n)
        if choosing or (with_split and (not both or area.width >= COLUMNS_FOR_ALL)):
            left, area = area.beside(min(max(split.COLUMNS, area.width // 4), 44))
            (choices.draw_table if choosing else split.draw)(left, scene)
        if choosing or pictured:
            (choices.draw if choosing else areas.draw)(area, scene)
            return
        for room, each in zip(area.beside(area.width // 2) if both else [area], self.charts(scene), strict=True):
            draw_captioned(room, each)

    def sentences(self, scene: Scene) -> list[str]:
        scene = SizedScene.of(scene)
        return choices.answer(scene) if scene.shows_choices else sentences.answer(scene)

    def hint(self, scene: Scene) -> str:
        scene = SizedScene.of(scene)
        return choices.hint(scene) if scene.shows_choices else sentences.hint(scene)

    def details(self, scene: Scene) -> list[str]:
        return details.entries(SizedScene.of(scene))
