"""Risk: can ERM's score on its own sample be trusted?"""

from functools import partial
from typing import ClassVar

import numpy as np

from tui_erm.ui.charts.canvas import Canvas
from tui_erm.ui.charts.inks import Ink
from tui_erm.ui.state import changes
from tui_erm.ui.state.action import Action, on_state
from tui_erm.ui.state.scene import Scene
from tui_erm.ui.state.state import State
from tui_erm.ui.views.pictures import draw_picture, is_wide
from tui_erm.ui.views.pictures.line import SHIFTED_ROWS
from tui_erm.ui.views.risk import chart, details, sentences
from tui_erm.ui.views.view import Rows, View

STRIP_ROWS, LEAST_CHART_ROWS, LEAST_CHART_COLUMNS = 4, 11, 33
CURVE_COLUMNS = {
    "n": "n",
    "trials": "trials",
    "empirical": "mean_empirical_risk",
    "true": "mean_true_risk",
    "low": "true_risk_low",
    "high": "true_risk_high",
}
FURTHER_COLUMNS = {"bound": "mean_bound", "median": "median_true_risk", "broken": "share_of_bounds_broken"}


class RiskView(View):
    name = "Risk"
    guide = (
        "The learner is run on many samples of each size N, and the lines average the results. Empirical risk is its "
        "share of errors on its own sample, and true risk its share on new points. The bound is what theory "
        "promises for the true risk. ● marks the one sample in the picture. Each control adds what it is about."
    )
    parts: ClassVar = {
        "true": "the true risk against N",
        "empirical": "the empirical risk against N",
        "bound": "the bound against N",
        "realisable": "the tighter bound that holds where some rule of the class is perfect",
        "tolerance": "the line ε above the best risk, and the N that the bound asks for",
        "band": "the band that holds the true risk on most samples",
        "best": "the true risk of the best rule in the class",
        "bayes": "the least true risk of any rule at all",
        "marks": "the two risks of the sample on screen",
        "sample": "the picture of one sample",
        "rule": "in the picture, the learner's rule and its errors",
        "target": "in the picture, the best rule, or where the learner's differs from it",
        "others": "in the picture of a curve, the fits to other samples",
    }
    actions = (Action(("f",), "A sample that fails", on_state(partial(changes.new_sample, failing=True))),)
    sidebar_from = 80
    shows_notes = True

    def needs(self, state: State) -> list[str]:
        return ["curve", *(["others"] if state.scenario.distribution.domain == "curve" else [])]

    def draw(self, canvas: Canvas, scene: Scene) -> None:
        scene = scene.as_seen()
        if not scene.shows("sample", usually=True):
            chart.draw(chart.heading(canvas, scene), scene)
        elif not any(scene.shows(part, usually=True) for part in chart.PARTS):
            draw_picture(canvas, scene)
        elif not is_wide(scene):
            area = chart.heading(canvas, scene)
            left, right = area.beside(area.width - 2 - _picture_columns(area))
            chart.draw(left, scene)
            draw_picture(right, scene)
        else:
            _draw_over_strip(canvas, scene)

    def sentences(self, scene: Scene) -> list[str]:
        return sentences.answer(scene.as_seen())

    def hint(self, scene: Scene) -> str:
        return sentences.hint(scene.as_seen())

    def details(self, scene: Scene) -> list[str]:
        return details.entries(scene.as_seen())

    def numbers(self, scene: Scene) -> Rows:
        """What is hidden or does not exist is left empty."""
        header = [*CURVE_COLUMNS.values(), "bound_term", *FURTHER_COLUMNS.values()]
        if not (curve := scene.results.curve):
            return header, []

        def cell(name: str, row: int) -> float | None:
            column = getattr(curve, name)
            if column is None or np.isnan(column[row]):
                return None
            return int(column[row]) if name in ("n", "trials") else float(column[row])

        return header, [
            [
                *(cell(name, row) for name in CURVE_COLUMNS),
                scene.guarantees.term(n),
                *(cell(name, row) for name in FURTHER_COLUMNS),
            ]
            for row, n in enumerate(curve.n.tolist())
        ]


def _picture_columns(area: Canvas) -> int:
    """A square with its keys below it, or in a short panel beside it."""
    wanted = 2 * (area.height - 5) if area.height >= 16 else 2 * area.height + 19
    return max(22, min(wanted, area.width - LEAST_CHART_COLUMNS - 2, max(area.width * 2 // 5, 43)))


def _draw_over_strip(canvas: Canvas, scene: Scene) -> None:
    """Until the first key, what was read from a table takes the picture's place."""
    notes = sentences.notes(scene) if scene.state.introducing else []
    note_rows = [row for note in notes for row in canvas.wrap(note)]
    rows = max(STRIP_ROWS, canvas.height // 8 * 2)
    if scene.settings.shift and scene.results.truth:
        rows = max(SHIFTED_ROWS, rows + 3)
    if scene.scenario.left_out or scene.experiment.learner.notes:  # these must be seen, even at the chart's cost
        rows = max(rows, len(note_rows))
    rows = min(rows, canvas.height - LEAST_CHART_ROWS)
    if rows < STRIP_ROWS and not scene.state.playing:
        chart.draw(chart.heading(canvas, scene), scene)
        return
    upper, strip = canvas.above(-max(rows, STRIP_ROWS))
    chart.draw(chart.heading(upper, scene), scene)
    if not notes:
        draw_picture(strip, scene)
        return
    if len(note_rows) > strip.height:
        note_rows[strip.height - 1 :] = [sentences.MORE_NOTES]
    for y, row in enumerate(note_rows):
        strip.write(0, y, row, Ink.DIM)
