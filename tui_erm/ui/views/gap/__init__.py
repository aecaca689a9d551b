"""Gap: how far can one sample mislead?"""

from functools import partial
from typing import ClassVar

import numpy as np

from tui_erm.core.absent import why_absent
from tui_erm.core.scenario import Scenario
from tui_erm.ui.charts.axes import round_above
from tui_erm.ui.charts.canvas import Canvas
from tui_erm.ui.charts.panel import panel
from tui_erm.ui.charts.text import key
from tui_erm.ui.state import changes
from tui_erm.ui.state.action import Action, on_state
from tui_erm.ui.state.scene import Scene
from tui_erm.ui.state.state import State
from tui_erm.ui.views.gap import details, histograms, profile, sentences
from tui_erm.ui.views.gap.gaps import lines_up
from tui_erm.ui.views.gap.histograms import shows_histograms
from tui_erm.ui.views.pictures import draw_picture
from tui_erm.ui.views.view import Rows, View

QUESTION = "How far can one sample mislead?"
COLUMNS_FOR_BOTH = 90
BINS = 50


class GapView(View):
    name = "Gap"
    guide = (
        "A rule's gap is the distance between its empirical and its true risk. The chart has both risks of every "
        "rule, on one sample: ERM takes the lowest empirical risk, lucky or not. The histograms have the gap over "
        "many samples, for one rule fixed beforehand and for whichever rule strays furthest."
    )
    parts: ClassVar = {
        "true": "each rule's true risk",
        "empirical": "each rule's empirical risk, on the sample on screen",
        "choice": "ERM's pick",
        "best": "the rule with the least true risk",
        "widest": "the largest gap on this sample",
        "tolerance": "the band of ε around the true risks, and the rules outside it",
        "deceptive": "the bad rules that make no error on the sample",
        "fixed": "the histogram of one fixed rule's gap",
        "largest": "the histogram of the largest gap, or else of the gap of the learner's own rule",
    }
    actions = (
        Action(
            ("f",),
            "A sample rigged for a large gap",
            on_state(partial(changes.new_sample, failing=True)),
            opens_view=True,
        ),
    )

    def needs(self, state: State) -> list[str]:
        return ["profile", "spreads"]

    def obstacle(self, scenario: Scenario) -> str | None:
        if scenario.distribution.loss.bounded:
            return None
        why = why_absent("bound", scenario.experiment)
        return f"This view sets gaps beside their bounds. {why} Press {key('4')} for the parts of the error."

    def draw(self, canvas: Canvas, scene: Scene) -> None:
        with_profile = lines_up(scene) and any(scene.shows(part, usually=True) for part in profile.PARTS)
        roomy = canvas.width >= COLUMNS_FOR_BOTH and not scene.state.playing
        with_histograms = scene.results.truth and (roomy or shows_histograms(scene))
        if with_profile and with_histograms:
            left, right = canvas.beside(canvas.width * 5 // 9)
            profile.draw(panel(left, QUESTION, f"{profile.extent(scene)}, on one sample", "one sample"), scene)
            histograms.draw(right, scene)
        elif with_profile:
            profile.draw(panel(canvas, QUESTION, f"{profile.extent(scene)}, on one sample"), scene)
        elif with_histograms:
            histograms.draw(panel(canvas, QUESTION), scene)
        else:
            draw_picture(panel(canvas, QUESTION), scene)

    def sentences(self, scene: Scene) -> list[str]:
        return sentences.answer(scene)

    def hint(self, scene: Scene) -> str:
        return sentences.hint(scene)

    def details(self, scene: Scene) -> list[str]:
        return details.entries(scene)

    def numbers(self, scene: Scene) -> Rows:
        """The rules that are drawn, and then the histograms."""
        header = ("series", "position", "true_risk", "empirical_risk", "gap_from", "gap_to", "trials")
        rows: list[tuple[object, ...]] = []
        if found := scene.results.profile:
            true = found.standing.true.tolist() if found.standing else [None] * len(found.position)
            members = zip(found.position.tolist(), true, found.empirical.tolist(), strict=True)
            rows += [("member", *member, None, None, None) for member in members]
        if spreads := scene.results.spreads:
            series = {"fixed_gap": spreads.fixed, "largest_gap": spreads.largest, "learned_gap": spreads.learned}
            gaps = {name: spread.gaps for name, spread in series.items() if spread}
            end = round_above(max(each[-1] for each in gaps.values()) or 1)
            for name, each in gaps.items():
                counts, edges = np.histogram(each, BINS, (0, end))
                bins = zip(edges.round(12).tolist(), edges[1:].round(12).tolist(), counts.tolist(), strict=False)
                rows += [(name, None, None, None, *bounds) for bounds in bins]
        return header, rows
