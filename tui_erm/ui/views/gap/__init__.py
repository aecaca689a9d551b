"""Gap: how far can one sample mislead?"""

from typing import ClassVar

from tui_erm.core.absent import why_absent
from tui_erm.core.scenario import Scenario
from tui_erm.ui.charts.canvas import Canvas
from tui_erm.ui.charts.chart import Chart
from tui_erm.ui.charts.drawing import draw_chart
from tui_erm.ui.charts.panel import panel
from tui_erm.ui.charts.text import key
from tui_erm.ui.state.action import Action
from tui_erm.ui.state.scene import Scene
from tui_erm.ui.state.state import State
from tui_erm.ui.views.gap import histograms, profile
from tui_erm.ui.views.gap.details import entries
from tui_erm.ui.views.gap.gaps import lines_up
from tui_erm.ui.views.gap.histograms import shows_histograms
from tui_erm.ui.views.gap.profile import QUESTION
from tui_erm.ui.views.gap.sentences import answer, hint
from tui_erm.ui.views.pictures import Subject, draw_picture, with_picture
from tui_erm.ui.views.swap import rigged_sample
from tui_erm.ui.views.view import Columns, View

COLUMNS_FOR_BOTH = 90


class GapView(View):
    name = "Gap"
    shows_sample = True
    guide = (
        "A rule's gap is the distance between its empirical and its true risk. The chart has both risks of every "
        "rule, on one sample: ERM takes the lowest empirical risk, lucky or not. The histograms have the gap over "
        "many samples, for one rule fixed beforehand and for whichever rule strays furthest."
    )
    parts: ClassVar = {
        **profile.PARTS,
        "fixed": "the histogram of one fixed rule's gap",
        "largest": "the histogram of the largest gap, or else of the gap of the learner's own rule",
    }
    actions = (Action(("f",), "A sample rigged for a large gap", rigged_sample, opens_view=True),)
    sentences = staticmethod(answer)
    hint = staticmethod(hint)
    details = staticmethod(entries)

    def needs(self, state: State) -> list[str]:
        return ["profile", "spreads"]

    def obstacle(self, scenario: Scenario) -> str | None:
        if scenario.distribution.loss.bounded:
            return None
        why = why_absent("bound", scenario.experiment)
        return f"This view sets gaps beside their bounds. {why} Press {key('4')} for the parts of the error."

    def charts(self, scene: Scene) -> list[Chart]:
        spreads = histograms.charts(scene) if scene.results.truth else []
        return [profile.risks(scene), *spreads] if _shows_profile(scene) else spreads

    def panels(self, scene: Scene) -> Columns:
        charts = self.charts(scene)
        if _shows_profile(scene):
            return [charts[:1], charts[1:]]
        return [charts] if charts else with_picture([], Subject.of(scene))

    def draw(self, canvas: Canvas, scene: Scene) -> None:
        with_profile = _shows_profile(scene)
        roomy = canvas.width >= COLUMNS_FOR_BOTH and not scene.state.playing
        with_histograms = scene.results.truth and (roomy or shows_histograms(scene))
        note = f"{profile.extent(scene)}, on one sample"
        if with_profile and with_histograms:
            left, right = canvas.beside(canvas.width * 5 // 9)
            draw_chart(panel(left, QUESTION, note, "one sample"), profile.risks(scene))
            histograms.draw(right, scene)
        elif with_profile:
            draw_chart(panel(canvas, QUESTION, note), profile.risks(scene))
        elif with_histograms:
            histograms.draw(panel(canvas, QUESTION), scene)
        else:
            draw_picture(panel(canvas, QUESTION), Subject.of(scene))


def _shows_profile(scene: Scene) -> bool:
    return lines_up(scene) and scene.shows_any(profile.PARTS)
