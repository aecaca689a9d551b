"""Risk: can ERM's score on its own sample be trusted?"""

from collections.abc import Sequence
from typing import ClassVar

from msgspec.structs import replace

from tui_erm.core.scenario import Display
from tui_erm.core.studies.cautions import DRAWN_ROWS_COUNT
from tui_erm.ui.charts.canvas import Canvas, Spot
from tui_erm.ui.charts.chart import Chart
from tui_erm.ui.charts.drawing import draw_chart
from tui_erm.ui.charts.inks import Ink
from tui_erm.ui.charts.text import inked, key
from tui_erm.ui.state.action import Action
from tui_erm.ui.state.scene import Scene
from tui_erm.ui.state.state import State
from tui_erm.ui.views.pictures import Subject, densities, draw_picture, is_wide, with_picture
from tui_erm.ui.views.pictures.line import SHIFTED_ROWS
from tui_erm.ui.views.pictures.plane import WIDE_KEY
from tui_erm.ui.views.risk import area, chart, classes, details, hints, no_free_lunch, sentences
from tui_erm.ui.views.risk.placed import placing, showing
from tui_erm.ui.views.swap import rigged_sample, swapping
from tui_erm.ui.views.view import Columns, KeyHelp, View
from tui_erm.ui.views.words import share

STRIP_ROWS, LEAST_CHART_ROWS, LEAST_CHART_COLUMNS = 4, 11, 33
RACE_WITH_PICTURE = 95  # columns
FAILING = Action(("f",), "A sample rigged for failure, or else for a large gap", rigged_sample)


class RiskView(View):
    name = "Risk"
    guide = (
        "The learner is run on many samples of each size N, and the lines average the results. Empirical risk is its "
        "share of errors on its own sample, and true risk its share on new points. The bound is what theory "
        "promises for the true risk. The picture shows one of the samples. Each control adds what it is about."
    )
    parts: ClassVar = {
        **chart.PARTS,
        "classes": "in place of the usual lines, the true risk of each of the scenario's classes against N",
        "sample": "the picture of one sample",
        "rule": "in the picture, the learner's rule and its errors",
        "target": "in the picture, the best rule, or where the learner's differs from it",
        "others": "in the picture of a curve, the fits to other samples",
        "densities": "on a line, in place of the chart, the rule's true risk as an area under the two densities",
        "mine": "in place of all else, the user's own rule to move; the step's settings must give a `rule`",
        "rival": "beside the user's scores, the learner's",
    }
    actions = (
        FAILING,
        placing.BEGIN,
        swapping("The true risk as an area, or the chart", area.is_shown, densities.why_none),
    )
    sidebar_from = 80
    shows_notes = shows_sample = True
    mishap = "failure"

    def needs(self, state: State) -> list[str]:
        wanted = {"others": state.scenario.distribution.domain == "curve", "race": _races(Scene.unanswered(state))}
        return ["curve", *(part for part, needed in wanted.items() if needed)]

    def keys(self, state: State) -> Sequence[Action]:
        return (*placing.KEYS, FAILING) if placing.is_on(state) else self.actions

    def shows_controls(self, state: State) -> bool:
        return not placing.is_on(state)

    def charts(self, scene: Scene) -> list[Chart]:
        if _races(scene):
            return [classes.chart(scene)]
        return [area.chart(scene) if area.is_shown(scene) else chart.risks(scene)]

    def panels(self, scene: Scene) -> Columns:
        if placing.is_on(scene.state):
            return showing.panels(scene)
        if _races(scene) or not scene.shows("sample"):
            return [self.charts(scene)]
        return with_picture(self.charts(scene) if scene.shows_any(chart.PARTS) else [], Subject.of(scene))

    def draw(self, canvas: Canvas, scene: Scene) -> None:
        if placing.is_on(scene.state):
            showing.draw(canvas, scene)
        elif area.is_shown(scene):
            _draw_area(canvas, scene)
        elif _races(scene):
            _draw_race(canvas, scene)
        elif not scene.shows("sample"):
            draw_chart(chart.heading(canvas, scene), chart.risks(scene))
        elif not scene.shows_any(chart.PARTS):
            _draw_sample(canvas, scene)
        elif not is_wide(scene):
            draw_chart(_beside_sample(chart.heading(canvas, scene), scene), chart.risks(scene))
        else:
            _draw_over_strip(canvas, scene)

    def sentences(self, scene: Scene) -> list[str]:
        if placing.is_on(scene.state):
            return showing.sentences(scene)
        if _races(scene):
            if scene.scenario.value("population"):
                return [*classes.sentences(scene), DRAWN_ROWS_COUNT]
            meaning = sentences.answer(scene)[:1] if scene.focus == "class" else []
            return [*meaning, *classes.sentences(scene)]
        return no_free_lunch.answer(scene) if no_free_lunch.speaks(scene) else sentences.answer(scene)

    def hint(self, scene: Scene) -> str:
        return showing.hint(scene) if placing.is_on(scene.state) else hints.hint(scene)

    def details(self, scene: Scene) -> list[str]:
        return [*(classes.details(scene) if _races(scene) else ()), *details.entries(scene)]

    def footer(self, scene: Scene) -> list[KeyHelp] | None:
        return placing.footer(scene) if placing.is_on(scene.state) else None

    def press(self, scene: Scene, spot: Spot, x: int, y: int, right_button: bool) -> State:
        if placing.is_on(scene.state):
            return placing.press(scene, spot, x, y)
        return scene.state.saying("Press m to place a rule of your own here.")

    def drag(self, scene: Scene, spot: Spot, x: int, y: int) -> State:
        return placing.drag(scene, spot, x, y) if placing.is_on(scene.state) else scene.state

    def flags(self, display: Display, before: Display) -> list[str]:
        return ["--placing" if display.placing else "--no-placing"] if display.placing != before.placing else []


def _races(scene: Scene) -> bool:
    return classes.is_on(scene) and not (placing.is_on(scene.state) or area.is_shown(scene))


def _draw_race(canvas: Canvas, scene: Scene) -> None:
    """Its lines lie close together, so the sample shows only where there is room to spare."""
    room = classes.heading(canvas, scene)
    if room.width >= RACE_WITH_PICTURE and scene.shows("sample") and not is_wide(scene):
        room = _beside_sample(room, scene)
    draw_chart(room, classes.chart(scene))


def _draw_area(canvas: Canvas, scene: Scene) -> None:
    """With the sample that the rule was learned from under it, where there is room."""
    if scene.shows("sample") and canvas.height >= LEAST_CHART_ROWS + STRIP_ROWS:
        canvas, strip = canvas.above(-STRIP_ROWS)
        _draw_sample(strip, scene)
    area.draw(canvas, scene)


def _draw_sample(canvas: Canvas, scene: Scene) -> None:
    """The words give averages, so its own score stands in its title. A lesson says what it wants known."""
    subject, shown = Subject.of(scene), scene.results.shown
    if shown and scene.bounded and shown.predictor.held_out is None and not scene.state.step:
        score = inked(Ink.WARN if shown.empirical else Ink.DIM, f"{share(shown.empirical)} errors")
        subject = replace(subject, score=score if canvas.measure(f"{subject.title}: {score}") <= canvas.width else "")
    draw_picture(canvas, subject)


def _beside_sample(room: Canvas, scene: Scene) -> Canvas:
    """Draws it as a square with its keys below, or in a short panel beside it. Returns the room to its left."""
    wanted = 2 * (room.height - 5) if room.height >= 16 else WIDE_KEY if room.height >= 12 else 2 * room.height + 21
    most = max(room.width * 2 // 5, 43)
    if scene.settings.shift and scene.results.truth:  # there are two pictures
        wanted, most = 4 * room.height, max(room.width // 2, 43)
    columns = max(22, min(wanted, most, room.width - LEAST_CHART_COLUMNS - 2))
    left, right = room.beside(room.width - 2 - columns)
    _draw_sample(right, scene)
    return left


def _draw_over_strip(canvas: Canvas, scene: Scene) -> None:
    """Until the first key, what was read from a table takes the picture's place."""
    notes = details.notes(scene) if scene.state.introducing else []
    note_rows = [row for note in notes for row in canvas.wrap(note)]
    rows = max(STRIP_ROWS, canvas.height // 8 * 2)
    if scene.settings.shift and scene.results.truth:
        rows = max(SHIFTED_ROWS, rows + 3)
    if scene.scenario.left_out or scene.experiment.learner.notes:  # these must be seen, even at the chart's cost
        rows = max(rows, len(note_rows))
    rows = min(rows, canvas.height - LEAST_CHART_ROWS)
    if rows < STRIP_ROWS and not scene.state.playing:
        draw_chart(chart.heading(canvas, scene), chart.risks(scene))
        return
    upper, strip = canvas.above(-max(rows, STRIP_ROWS))
    draw_chart(chart.heading(upper, scene), chart.risks(scene))
    if not notes:
        _draw_sample(strip, scene)
        return
    if len(note_rows) > strip.height:
        more = f"{scene.scenario.family.about} Press {key('?')} for more.".strip()
        note_rows = [*_whole_notes(strip, notes), more]
    for y, row in enumerate(note_rows):
        strip.write(0, y, row, Ink.DIM)


def _whole_notes(strip: Canvas, notes: list[str]) -> list[str]:
    """The rows of those that fit with a row to spare, so that none breaks off."""
    rows: list[str] = []
    for note in map(strip.wrap, notes):
        if len(rows) + len(note) < strip.height:
            rows += note
    return rows
