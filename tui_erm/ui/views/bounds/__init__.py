"""Bounds: which bound says the most?"""

from collections.abc import Sequence
from functools import partial
from typing import ClassVar

from msgspec.structs import replace

from tui_erm.core.absent import why_meaningless
from tui_erm.core.sample import Sample
from tui_erm.core.scenario import Display, Scenario
from tui_erm.ui.charts.canvas import Canvas, Spot
from tui_erm.ui.charts.chart import Chart
from tui_erm.ui.charts.drawing import draw_chart
from tui_erm.ui.charts.panel import panel
from tui_erm.ui.charts.text import key
from tui_erm.ui.state import changes
from tui_erm.ui.state.action import Action, on_state
from tui_erm.ui.state.scene import Scene
from tui_erm.ui.state.state import State
from tui_erm.ui.views.bounds import charts, table
from tui_erm.ui.views.bounds.rows import QUESTION, rows, selected, shows_coins, shows_curves
from tui_erm.ui.views.bounds.sentences import answer, details, explanation, hint
from tui_erm.ui.views.pictures import Subject, draw_picture, is_wide, with_picture
from tui_erm.ui.views.view import Columns, KeyHelp, View

WORD_ROWS, STRIP_ROWS, CHART_ROWS = 3, 4, 11
TABLE_COLUMNS, PICTURE_COLUMNS = 46, 60  # the least beside a picture, and the most


def _select_next(direction: int, scene: Scene) -> State:
    names = [row.bound.name for row in rows(scene)]
    return scene.state.showing(selected=names[(names.index(selected(scene).bound.name) + direction) % len(names)])


def _use_in_risk(scene: Scene) -> State:
    row = selected(scene)
    if row.lacks:
        return scene.state.saying(f"The {row.called} needs {row.lacks}.")
    chosen = changes.set_to(scene.state.showing(selected=""), "bound", row.bound.name)
    return changes.show_view(chosen.showing(placing=False), "risk")


NEW_COINS = Action(("r",), "New sample and coins", on_state(changes.new_sample))


class BoundsView(View):
    name = "Bounds"
    guide = (
        "Each bar is one bound on the true risk, averaged over many samples. A shorter one says more. The dotted line "
        "is the true risk, and at the right is the share of samples on which it passed that bound. A bound keeps its "
        "promise only if it is picked before the sample is seen."
    )
    parts: ClassVar = {
        "bars": "every bound, beside the two risks",
        "idea": "the selected bound in words",
        "coins": "the sample relabelled by coins, and the learner's fit to it",
        "curves": "every bound against N",
    }
    actions = (
        Action(("up",), "Previous bound", partial(_select_next, -1)),
        Action(("down",), "Next bound", partial(_select_next, 1)),
        Action(("u",), "Use this bound in Risk", _use_in_risk),
    )
    mishap = None
    sentences = staticmethod(answer)
    hint = staticmethod(hint)
    details = staticmethod(details)

    def needs(self, state: State) -> list[str]:
        scene = Scene.unanswered(state)
        return ["bounds", *["coins"] * shows_coins(scene), *["bound_curves"] * shows_curves(scene)]

    def obstacle(self, scenario: Scenario) -> str | None:
        why = why_meaningless("bound", scenario.experiment)
        return why and f"{why} Press {key('1')} for its risks, or {key('s')} for another scenario."

    def controls(self, scenario: Scenario) -> Sequence[str]:
        return "n", "delta", scenario.family.control, "test"

    def keys(self, state: State) -> Sequence[Action]:
        return (*self.actions, NEW_COINS) if shows_coins(Scene.unanswered(state)) else self.actions

    def charts(self, scene: Scene) -> list[Chart]:
        return [charts.side_by_side(scene), *([charts.against_n(scene)] if shows_curves(scene) else [])]

    def panels(self, scene: Scene) -> Columns:
        bars = [charts.side_by_side(scene)] if scene.shows("bars") else []
        if shows_coins(scene):
            return with_picture(bars, _coins(scene))
        return [bars, [charts.against_n(scene)] if shows_curves(scene) else []]

    def draw(self, canvas: Canvas, scene: Scene) -> None:
        if shows_coins(scene):
            _draw_with_coins(canvas, scene)
            return
        if scene.shows("bars"):
            canvas = _draw_table(canvas, scene)
        if scene.shows("idea"):
            canvas = _draw_idea(canvas, scene)
        if shows_curves(scene) and canvas.height >= CHART_ROWS:
            chart = charts.against_n(scene)
            draw_chart(panel(canvas, chart.title, "select a grey line to name it"), chart)

    def footer(self, scene: Scene) -> list[KeyHelp]:
        change = f"change {scene.scenario.setting(scene.state.focus).symbol}"
        return [("↑↓", "bound"), ("←→", change), ("u", "use in Risk"), ("tab", "control")]

    def press(self, scene: Scene, spot: Spot, x: int, y: int, right_button: bool) -> State:
        return scene.state.showing(selected=spot.argument) if spot.action == "bound" else scene.state

    def sample(self, scene: Scene) -> Sample | None:
        return scene.results.coins.sample if scene.results.coins else super().sample(scene)

    def flags(self, display: Display, before: Display) -> list[str]:
        return ["--selected", display.selected] if display.selected not in ("", before.selected) else []


def _draw_table(canvas: Canvas, scene: Scene) -> Canvas:
    """Returns the room that is left, as does the next."""
    area = panel(canvas, QUESTION, f"averages over {scene.trials_note}", scene.trials_note)
    upper, lower = area.above(table.height(scene))
    table.draw(upper, scene)
    return lower


def _draw_idea(canvas: Canvas, scene: Scene) -> Canvas:
    lines = [line for sentence in explanation(scene) for line in canvas.wrap(sentence)]
    if canvas.height < len(lines):
        return canvas
    for y, line in enumerate(lines, canvas.height > len(lines)):
        canvas.write(0, y, line)
    return canvas.part(y=WORD_ROWS + 2)


def _draw_with_coins(canvas: Canvas, scene: Scene) -> None:
    if not scene.shows("bars"):
        draw_picture(canvas, _coins(scene))
    elif not is_wide(scene):
        left, right = canvas.beside(max(TABLE_COLUMNS, canvas.width - PICTURE_COLUMNS))
        _draw_idea(_draw_table(left, scene), scene)
        draw_picture(right, _coins(scene))
    elif (below := _draw_table(canvas, scene)).height >= STRIP_ROWS:
        below = _draw_idea(below, scene) if below.height >= WORD_ROWS + 2 + STRIP_ROWS else below
        draw_picture(below.part(height=3 * STRIP_ROWS), _coins(scene))


def _coins(scene: Scene) -> Subject:
    """Rademacher complexity, to be seen: the sample relabelled by coins, and the learner's fit to it."""
    subject, fit = Subject(scene, "Labelled by coins", by_coins=True), scene.results.coins
    return replace(subject, sample=fit.sample, rule=fit.predictor) if fit else subject
