"""Proof: where does the proof lose?"""

from collections.abc import Sequence
from functools import partial
from typing import ClassVar

from msgspec.structs import replace

from tui_erm.core.absent import why_absent
from tui_erm.core.learners.registry import ALL_SETTINGS
from tui_erm.core.scenario import Display, Scenario
from tui_erm.core.studies.ladders import STEPS
from tui_erm.ui import steps
from tui_erm.ui.charts.canvas import Canvas, Spot
from tui_erm.ui.charts.chart import Chart, Printout
from tui_erm.ui.charts.drawing import LEAST_ROWS, draw_captioned
from tui_erm.ui.charts.panel import panel
from tui_erm.ui.charts.text import key
from tui_erm.ui.state import changes
from tui_erm.ui.state.action import Action
from tui_erm.ui.state.scene import Scene
from tui_erm.ui.state.state import State
from tui_erm.ui.views.proof import chart, grid, picture, table
from tui_erm.ui.views.proof.along import over, shows_needed
from tui_erm.ui.views.proof.details import entries, why_one_ladder
from tui_erm.ui.views.proof.ladder import ProofScene, ladders, rungs, selected
from tui_erm.ui.views.proof.sentences import answer, hint
from tui_erm.ui.views.swap import SWAP, resampling, swapping
from tui_erm.ui.views.view import Columns, KeyHelp, View

ROWS_FOR_BOTH = 32
TABLE_ROWS, TABLE_COLUMNS, COLUMNS_FOR_ALL = 13, 38, 118


def _next_rung(direction: int, scene: Scene) -> State:
    shown = [(name, step) for name in ladders(scene) for step in ProofScene.of(scene, name).values]
    following = shown[(shown.index(selected(scene)) + direction) % len(shown)]
    return scene.state.showing(step=rungs(scene).index(following))


def _other_ladder(scene: Scene) -> State:
    if not scene.state.truth:
        return scene.state.saying("The other proof needs a perfect rule, and a learner cannot know of one.")
    other = next((name for name in ladders(scene) if name != selected(scene)[0]), None)
    if other is None:
        return scene.state.saying(why_one_ladder(scene) or "The other proof needs a perfect rule in the class.")
    return scene.state.showing(step=rungs(scene).index((other, STEPS[other][0])))


def _heading(canvas: Canvas, scene: ProofScene) -> Canvas:
    return panel(canvas, steps.claim(scene.name, scene.guarantees, scene.promise), steps.TITLES[scene.name].lower())


def _draw_with_chart(canvas: Canvas, scene: ProofScene) -> None:
    area = _heading(canvas, scene)
    if not scene.shows("steps"):
        draw_captioned(area, chart.chances(scene))
    elif not scene.shows_any(chart.PARTS):
        table.draw(area, scene)
    else:
        left, right = area.beside(max(table.least_width(area, scene), min(area.width // 2, 60)))
        table.draw(left, scene)
        draw_captioned(right, chart.chances(scene))


def _draw_with_picture(canvas: Canvas, scene: ProofScene) -> None:
    """The chart comes too where there is room: beyond the picture, or else under the steps."""
    area = _heading(canvas, scene)
    wide = area.width >= COLUMNS_FOR_ALL
    if wide and not scene.guided:
        area, beyond = area.beside(TABLE_COLUMNS + 2 + picture.COLUMNS)
        draw_captioned(beyond, chart.chances(scene))
    spare = area.width - 2 - table.least_width(area, scene)
    left, right = area.beside(area.width - 2 - min(max(spare, picture.LEAST_COLUMNS), picture.COLUMNS))
    if area.height >= TABLE_ROWS + LEAST_ROWS and not (wide or scene.guided):
        left, under = left.above(TABLE_ROWS)
        draw_captioned(under, chart.chances(scene))
    table.draw(left, scene, pictured=True)
    picture.draw(right, scene)


WHOLE_WORLD = Action(
    ("w",), "Treat the rows as the whole world", lambda scene: changes.set_to(scene.state, "population", True)
)


class ProofView(View):
    name = "Proof"
    guide = (
        "A proof is a ladder from the true chance that things go wrong up to the bound on it. Each step is at least "
        "as large as the one before, and its factor says how much it gives away. The picture has a row for each "
        "rule and a column for each of 32 real samples. The chart follows the truth, the selected step and the bound "
        "along N, ε or the size of the class, whichever has the focus."
    )
    parts: ClassVar = {
        "steps": "the steps of the proof, with the chance and the factor of each",
        "samples": "in place of the chart, the picture of the rules on real samples",
        **chart.PARTS,
    }
    actions = (
        Action(("up",), "Previous step", partial(_next_rung, -1)),
        Action(("down",), "Next step", partial(_next_rung, 1)),
        Action(("w",), "The other proof", _other_ladder, opens_view=True),
        swapping("The chart, or the picture of the samples", grid.is_shown, grid.why_none),
        resampling(grid.is_shown),
    )
    sidebar_from = 120
    sentences = staticmethod(answer)
    hint = staticmethod(hint)
    details = staticmethod(entries)

    def needs(self, state: State) -> list[str]:
        scene = Scene.unanswered(state)
        wanted = {"enough": shows_needed(scene), "marked": grid.is_shown(scene)}
        return ["proofs", f"proofs_by_{over(scene)}", *(part for part, needed in wanted.items() if needed)]

    def obstacle(self, scenario: Scenario) -> str | None:
        if why := why_absent("proof", scenario.experiment):
            return f"{why} Press {key('1')} for its risks, or {key('s')} for another scenario."
        why = why_absent("law", scenario.experiment)
        return why and f"{why} Press {key('w')} to turn on population, which treats the rows as the whole world."

    def ways_out(self, scenario: Scenario) -> Sequence[Action]:
        return () if scenario.distribution.known or why_absent("proof", scenario.experiment) else (WHOLE_WORLD,)

    def charts(self, scene: Scene) -> list[Chart]:
        charts = [chart.chances(ProofScene.of(scene, name)) for name in ladders(scene)]
        scene = ProofScene.of(scene)
        if grid.is_shown(scene) and (found := grid.marked(scene)):
            charts.append(grid.as_chart(scene, found))
        return charts

    def panels(self, scene: Scene) -> Columns:
        """Of the selected proof."""
        scene, pictured = ProofScene.of(scene), grid.is_shown(scene)
        claim = steps.claim(scene.name, scene.guarantees, scene.promise)
        draw_steps = partial(table.draw, scene=scene, pictured=pictured)
        charts = [chart.chances(scene)] if scene.shows_any(chart.PARTS) else []
        if pictured and (found := grid.marked(scene)):
            charts = [grid.as_chart(scene, found)]
        if not scene.shows("steps"):
            return [[replace(each, title=claim) for each in charts]]
        return [[Printout(draw_steps, 48 if scene.guided else 44, title=claim)], charts]

    def draw(self, canvas: Canvas, scene: Scene) -> None:
        names = ladders(scene)
        if grid.is_shown(scene) and canvas.height > picture.LEAST_ROWS:
            _draw_with_picture(canvas, ProofScene.of(scene))
        elif len(names) == 1 or canvas.height < ROWS_FOR_BOTH or scene.state.playing:
            _draw_with_chart(canvas, ProofScene.of(scene))
        else:
            for name, half in zip(names, canvas.above(canvas.height // 2), strict=True):
                _draw_with_chart(half, ProofScene.of(scene, name))

    def footer(self, scene: Scene) -> list[KeyHelp]:
        other = [("w", "switch")] * (len(ladders(scene)) > 1)
        third = ("tab", "control") if grid.why_none(scene) else (SWAP, "chart" if grid.is_shown(scene) else "picture")
        return [("↑↓", "step"), ("←→", f"change {ALL_SETTINGS[scene.state.focus].symbol}"), third, *other]

    def press(self, scene: Scene, spot: Spot, x: int, y: int, right_button: bool) -> State:
        return scene.state.showing(step=int(spot.argument))

    def flags(self, display: Display, before: Display) -> list[str]:
        return ["--step", str(display.step)] if display.step != before.step else []
