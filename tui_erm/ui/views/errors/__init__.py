"""Errors: where does the error come from?"""

from collections.abc import Sequence
from typing import ClassVar

from tui_erm.core.absent import why_meaningless
from tui_erm.core.live.tradeoff import sizes_shown
from tui_erm.core.scenario import Scenario, stored
from tui_erm.ui.charts.canvas import Canvas
from tui_erm.ui.charts.panel import panel
from tui_erm.ui.state.scene import Scene
from tui_erm.ui.state.state import State
from tui_erm.ui.views.errors import chart, choices, details, sentences, split
from tui_erm.ui.views.errors.places import has_parts, shows_along_n, shows_choices
from tui_erm.ui.views.names import size_symbol
from tui_erm.ui.views.view import Rows, View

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

    def draw(self, canvas: Canvas, scene: Scene) -> None:
        choosing = shows_choices(scene)
        question = "Where does the error come from?"
        if not has_parts(scene):
            question = "Would more rows help?" if shows_along_n(scene) else "Which size does best on the other rows?"
        if choosing:
            question = f"Can a learner choose {size_symbol(scene)}, the size of its class?"
        area = panel(canvas, question, "" if choosing else f"average of {scene.trials_note}")
        if not (choosing or any(scene.shows(part, usually=True) for part in chart.PARTS)):
            split.draw(area, scene)
            return
        both = scene.state.detailed and not (choosing or shows_along_n(scene))
        with_split = has_parts(scene) and scene.shows("split", usually=True)
        if choosing or (with_split and (not both or area.width >= COLUMNS_FOR_ALL)):
            left, area = area.beside(min(max(split.COLUMNS, area.width // 4), 44))
            (choices.draw_table if choosing else split.draw)(left, scene)
        if choosing:
            choices.draw_chart(area, scene)
        elif both:
            left, right = area.beside(area.width // 2)
            chart.draw_by_size(left, scene)
            chart.draw_along_n(right, scene)
        else:
            (chart.draw_along_n if shows_along_n(scene) else chart.draw_by_size)(area, scene)

    def sentences(self, scene: Scene) -> list[str]:
        return choices.answer(scene) if shows_choices(scene) else sentences.answer(scene)

    def hint(self, scene: Scene) -> str:
        return choices.hint(scene) if shows_choices(scene) else sentences.hint(scene)

    def details(self, scene: Scene) -> list[str]:
        return details.entries(scene)

    def numbers(self, scene: Scene) -> Rows:
        """What is hidden or does not exist is left empty."""
        results, sizes = scene.results, sizes_shown(scene.experiment)
        scores, runs = {0: results.scores}, {0: results.run}
        if results.tradeoff:
            scores, runs = dict(results.tradeoff.scores), dict(results.tradeoff.results)
        rows = []
        for place, seen in scores.items():
            run = runs.get(place)
            row = {
                "size": stored(sizes[place]),
                "n": scene.settings.n,
                "trials": seen and seen.trials,
                "bayes_risk": run and run.bayes_risk,
                "approximation_error": run and run.approximation_error,
                "estimation_error": run and run.estimation_error and run.estimation_error.value,
                "true_risk": run and run.true_risk.value,
                "empirical_risk": seen and seen.empirical_risk.value,
                "srm_objective": seen and choices.srm_sum(scene, place, seen),
                "average": run and run.average,
                "squared_bias": run and run.squared_bias,
                "variance": run and run.variance,
                "picked_by_srm": choices.shares(scene, "srm").get(place),
                "picked_by_holdout": choices.shares(scene, "holdout").get(place),
            }
            rows.append(row)
        return list(rows[0]) if rows else [], [row.values() for row in rows]
