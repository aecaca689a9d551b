"""The predictor at one step, beside its two risks against the step."""

from collections.abc import Iterator
from functools import partial

import numpy as np
from msgspec.structs import replace

from tui_erm.core.live.training import Moment, least_true
from tui_erm.core.numerics.arrays import Bools, Floats
from tui_erm.ui.charts.axes import Axis, LogAxis, percent_axis, round_above
from tui_erm.ui.charts.canvas import Canvas
from tui_erm.ui.charts.chart import Chart, Layer, Marks, Polyline, Record, Upright
from tui_erm.ui.charts.drawing import draw_chart
from tui_erm.ui.charts.inks import Glyph, Ink
from tui_erm.ui.charts.panel import panel
from tui_erm.ui.state.scene import Scene
from tui_erm.ui.views.pictures import Subject, draw_picture, is_wide, with_picture
from tui_erm.ui.views.pictures.charted import MOST_POINTS, lanes
from tui_erm.ui.views.pictures.lanes import Lanes, errors_key
from tui_erm.ui.views.train import playback
from tui_erm.ui.views.view import Columns

TITLE = "What it has learned"
FEW_STEPS = 20  # up to which the axis is linear
ZERO = Upright(0, Ink.EMPIRICAL)  # the score from which it says +1


def draw(canvas: Canvas, scene: Scene) -> None:
    if not _is_charted(scene):
        _draw_rule(canvas, scene)
        return
    if not scene.shows("sample"):
        _draw_chart(canvas, scene)
        return
    if is_wide(scene):
        chart, picture = canvas.above(-max(4, canvas.height // 3))
    else:
        picture, chart = canvas.beside(canvas.width // 2 + 1)
    _draw_chart(chart, scene)
    _draw_rule(picture, scene)


def step_axis(scene: Scene) -> Axis:
    last, name = playback.last_step(scene), playback.learner(scene).story.step
    return LogAxis(1, last, name) if last > FEW_STEPS else Axis(1, max(last, 2), name, whole=True, spacing=4)


def _risk_axis(scene: Scene) -> Axis:
    """It has room for the steps to come, so that it holds still while they play."""
    moments = scene.results.training.moments if scene.results.training else ()
    highest = max((max(each.empirical, each.true or 0, each.unseen or 0) for each in moments), default=0.5)
    return percent_axis(0, min(1, round_above(max(highest, 0.05), (1, 1.5, 2, 3, 4, 5, 6, 8))))


def risks(scene: Scene) -> Chart:
    x, moments = step_axis(scene), playback.seen(scene)
    y = replace(_risk_axis(scene), margin=len(x.name) + 1)  # so that the corner has room for that name
    layers = list(_layers(scene, moments, float(x.unit(moments[-1].step)))) if moments else []
    return Chart("Risk as it trains", x, y, layers, x.name, "risk", "step", further=partial(_rows, scene, moments))


def _rows(scene: Scene, moments: tuple[Moment, ...]) -> Iterator[Record]:
    for at in moments:
        risks = {"empirical_risk": at.empirical, "true_risk": at.true}
        unseen = at.unseen if scene.distribution.known else at.true
        yield {"step": at.step, **risks, "unseen_risk": unseen, "minimised_loss": at.stage.objective}


def _layers(scene: Scene, moments: tuple[Moment, ...], reached: float) -> Iterator[Layer]:
    steps, now = [each.step for each in moments], moments[-1]
    if now.unseen is not None and scene.shows("unseen"):
        unseen = np.array([each.unseen for each in moments])
        yield Polyline(steps, unseen, Ink.UNSEEN, "on rows not drawn", 0.6 * reached, "unseen_risk")
    if now.true is not None and scene.shows("true"):
        yield Polyline(steps, np.array([each.true for each in moments]), Ink.TRUE, "true risk", 0.25 * reached)
        yield Marks(now.step, now.true, Glyph.SAMPLE, Ink.TRUE)
    if scene.shows("empirical"):
        yield Polyline(steps, [each.empirical for each in moments], Ink.EMPIRICAL, "empirical risk", 0.4 * reached)
        yield Marks(now.step, now.empirical, Glyph.SAMPLE, Ink.EMPIRICAL)
    if (best := least_true(moments)) and scene.shows("least"):
        name = "best" if playback.is_best_of_all(scene, best) else "best so far"
        if scene.look.ascii:  # where the star looks like the line that it is on
            yield Upright(best.step)
        yield Marks(best.step, best.true or 0, Glyph.BEST, Ink.TRUE, name)


def _draw_chart(canvas: Canvas, scene: Scene) -> None:
    chart, moments = risks(scene), playback.seen(scene)
    note = f"{chart.x.name} {moments[-1].step:,}" if moments else ""
    area = panel(canvas, chart.title, f"{note}, paused" if note and playback.is_held(scene) else "", note)
    draw_chart(area, chart).area.answer("steps")


def panels(scene: Scene) -> Columns:
    charts = [risks(scene)] if _is_charted(scene) else []
    if not (playback.seen(scene) and (scene.shows("sample") or not charts)):
        return [charts]
    if is_wide(scene):
        return [[*charts, lanes(*_scored(scene, MOST_POINTS), ZERO)]]
    return with_picture(charts, _subject(scene))


def _is_charted(scene: Scene) -> bool:
    return scene.shows_any(("empirical", "true"))


def _subject(scene: Scene) -> Subject:
    training, moments = scene.results.training, playback.seen(scene)
    if not (training and moments):
        return Subject(scene, TITLE)
    law = training.law if scene.shows("target", usually=scene.settings.shift > 0) else None
    trying = None if playback.is_over(scene) else moments[-1].stage.trying
    return Subject(scene, TITLE, training.sample, moments[-1].stage.predictor, law, trying=trying)


def _scored(scene: Scene, most: int | None = None) -> tuple[str, Axis, tuple[Floats, Bools, Bools]]:
    """A table has too many columns to draw, so its rows are lined up by their scores, which training pulls apart."""
    assert scene.results.training
    scores, sample = playback.seen(scene)[-1].stage.scores[:most], scene.results.training.sample
    rows = "each row" if len(scores) == sample.n else f"the first {len(scores):,} rows"
    end = 2 * round_above(max(float(np.quantile(np.abs(scores), 0.8)), 1))
    labels = sample.y[: len(scores)]
    points = scores.clip(-end, end), labels, (scores >= 0) != labels
    return f"Its score for {rows} drawn", Axis(-end, end, "score: it says +1 from 0 up"), points


def _draw_rule(canvas: Canvas, scene: Scene) -> None:
    if not is_wide(scene):
        draw_picture(canvas, _subject(scene))
    elif not playback.seen(scene):
        panel(canvas, TITLE)
    else:
        title, axis, points = _scored(scene)
        errors = errors_key(canvas.look)
        strip = Lanes(panel(canvas, title, f"it says +1 from 0 up  {errors}", errors), replace(axis, name=""))
        strip.points(*points)
        strip.plot.upright(ZERO.x, ZERO.ink)
