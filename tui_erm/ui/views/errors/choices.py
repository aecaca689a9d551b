"""Choosing the size on each sample: how often each way picks each size, and what that costs."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from tui_erm.core.absent import why_no_srm, why_too_easy
from tui_erm.core.live.tradeoff import sizes_shown, ways_to_choose
from tui_erm.core.settings import Select
from tui_erm.notation import percent
from tui_erm.ui import phrases
from tui_erm.ui.charts.axes import Axis, percent_axis
from tui_erm.ui.charts.canvas import Canvas
from tui_erm.ui.charts.chart import Bars, Chart, Layer, Level, Marks
from tui_erm.ui.charts.drawing import draw_chart
from tui_erm.ui.charts.inks import Glyph, Ink
from tui_erm.ui.charts.text import inked, key
from tui_erm.ui.phrases import PENDING
from tui_erm.ui.state.scene import Scene
from tui_erm.ui.views.arrows import can_move, press
from tui_erm.ui.views.errors.chart import line_through, question, risk_axis
from tui_erm.ui.views.errors.places import empirical_risks, true_name, true_risks
from tui_erm.ui.views.errors.rows import COLUMNS, rows_by_size
from tui_erm.ui.views.names import size_symbol, sized
from tui_erm.ui.views.sizes import even_axis
from tui_erm.ui.views.words import amount, capital, fitting, share


class Way(NamedTuple):
    name: str
    meaning: str
    ink: Ink


WAYS: dict[Select, Way] = {
    "srm": Way("SRM", "structural risk minimisation takes the least bound, which favours small sizes", Ink.BOUND),
    "holdout": Way("holdout", "takes the size that does best on {share} of the points, kept aside", Ink.UNSEEN),
}
LEAST_CHART_ROWS = 10


def shares(scene: Scene, way: Select) -> dict[int, float]:
    """Of the samples on which it picks each size, by the size's place."""
    scores = scene.results.choices.scores.get(way) if scene.results.choices else None
    return dict(enumerate(scores.picked.values())) if scores and scores.picked else {}


def _ways(scene: Scene) -> list[Select]:
    return list(scene.results.choices.ways if scene.results.choices else ways_to_choose(scene.experiment))


def _true_risk(scene: Scene, way: Select) -> float | None:
    run = scene.results.choices.results.get(way) if scene.results.choices else None
    return run.true_risk.value if run else None


def _best_risk(scene: Scene) -> float | None:
    tradeoff = scene.results.tradeoff
    return true_risks(scene)[tradeoff.best] if tradeoff and tradeoff.best is not None else None


def _why_not(scene: Scene, way: Select) -> str:
    if way == "srm" and not scene.bounded:
        return "needs a bound, and squared loss has none"
    if way == "srm" and why_no_srm(scene.experiment):
        return "needs a bound, and no size has one"
    return "needs at least 2 points" if scene.settings.n < 2 else "is too slow to simulate at this N"


def draw_table(canvas: Canvas, scene: Scene) -> None:
    rows = []
    if scene.results.truth:
        rows.append(
            (f"{Glyph.BEST} best size", "from the true risks, which no learner sees", Ink.STRONG, _best_risk(scene))
        )
    for name, way in WAYS.items():
        meaning = way.meaning.format(share=percent(scene.settings.holdout))
        rows.append(
            (way.name, meaning if name in _ways(scene) else _why_not(scene, name), way.ink, _true_risk(scene, name))
        )
    words = canvas.part(2)
    spare = canvas.height - 1 - sum(1 + len(words.wrap(meaning)) for _, meaning, _, _ in rows)
    canvas.write(0, 0, "chosen by", Ink.DIM)
    if scene.results.truth:
        canvas.write_right(0, true_name(scene), Ink.DIM)
    y = 1
    for title, meaning, ink, risk in rows:
        canvas.write(0, y, title, ink)
        if risk is not None:
            canvas.write_right(y, amount(scene, risk, ink, decimals=1))
        y = y + 1 if spare < 0 else words.paragraph(y + 1, meaning, Ink.DIM) + (spare >= len(rows) - 1)


def charts(scene: Scene) -> list[Chart]:
    """The risk at each size, and then a lane of bars for each way."""
    tradeoff, axis = scene.results.tradeoff, even_axis(sizes_shown(scene.experiment), size_symbol(scene), margin=0.5)
    levels = {way: risk for way in _ways(scene) if (risk := _true_risk(scene, way)) is not None}
    layers: list[Layer] = [
        Level(risk, WAYS[way].ink, f"{WAYS[way].name}'s true risk", at, f"true_risk_of_{way}")
        for at, (way, risk) in zip((0.85, 0.6), levels.items(), strict=False)
    ]
    if scene.results.truth:
        line, column = true_risks(scene), true_name(scene).replace(" ", "_")
        layers += line_through(line, Ink.TRUE, f"true risk of each {axis.name}", 0.25, column)
    else:
        line = empirical_risks(scene)
        layers += line_through(line, Ink.EMPIRICAL, "empirical risk", 0.25)
    if tradeoff and tradeoff.best is not None:  # on the axis: among the lines it would seem to lie above them
        layers.append(Marks(tradeoff.best, None, Glyph.BEST, Ink.STRONG))
    y, rows = _close_axis(scene, [*line.values(), *levels.values()]), partial(rows_by_size, scene)
    risks = Chart(question(scene), axis, y, layers, axis.name, "risk", "size", COLUMNS, rows)
    return [risks, *(_lane(axis, way, shares(scene, way)) for way in _ways(scene))]


def _lane(axis: Axis, name: Select, picked: Mapping[int, float]) -> Chart:
    way = WAYS[name]
    bars = Bars(list(picked), list(picked.values()), way.ink, column=f"picked_by_{name}")
    title = f"how often {way.name} picks each"
    return Chart(title, axis, percent_axis(0, 1), [bars], axis.name, "samples", "size", tall=0.35)


def draw(canvas: Canvas, scene: Scene) -> None:
    risks, *lanes = charts(scene)
    rows = min(max((canvas.height - LEAST_CHART_ROWS) // max(len(lanes), 1), 2), 6)
    upper, lower = canvas.above(canvas.height - rows * len(lanes))
    margin = draw_chart(upper, risks).area.x - lower.x
    for index, (way, lane) in enumerate(zip(_ways(scene), lanes, strict=True)):
        lower.write(margin, index * rows, lane.title, WAYS[way].ink)
        draw_chart(lower.part(margin, index * rows + 1, height=rows - 1), lane, axes=False)


def _close_axis(scene: Scene, risks: list[float]) -> Axis:
    """These are lines and not regions, so the axis need not start from zero."""
    axis = risk_axis(scene, risks)
    return replace(axis, low=0.75 * min(risks, default=0))


def answer(scene: Scene) -> list[str]:
    outcomes = [_outcome(scene, way) for way in _ways(scene)] or [f"Choosing a size {_why_not(scene, 'holdout')}."]
    too_easy = why_too_easy(scene.experiment)
    return [*outcomes, too_easy] if too_easy else outcomes


def _outcome(scene: Scene, name: Select) -> str:
    way, picked = WAYS[name], shares(scene, name)
    who = inked(way.ink, way.name) if name == "srm" else f"the {inked(way.ink, way.name)}"
    if not picked:
        return capital(f"{who} picks {PENDING}")
    usual = max(picked, key=picked.__getitem__)
    size = inked(Ink.STRONG, sized(scene, sizes_shown(scene.experiment)[usual]))
    start = capital(f"{who} picks {size} most often ({share(picked[usual])} of samples)")
    if (risk := _true_risk(scene, name)) is None:
        return f"{start}."
    run = scene.results.choices.results[name] if scene.results.choices else None
    what = "median true risk" if run and run.average == "median" else "true risk"
    value = amount(scene, risk, way.ink, decimals=1)
    return fitting(f"{start}. Overall {what} {value}.", f"{start}. Overall risk {value}.", f"{start}.")


def hint(scene: Scene) -> str:
    if scene.focus == "n":
        return f"{press(scene, '→', 'for more points')}, and watch the picks move."
    if scene.settings.select and scene.scenario.setting(scene.scenario.family.control).larger == "simpler":
        return f"It chooses among the sizes from this one up. Press {key('h')} to change that."
    if scene.settings.select:
        largest = phrases.setting(sizes_shown(scene.experiment)[-1])
        more = can_move(scene, scene.scenario.family.control, "→")
        offer = f"{key('→')} to offer more" if more else f"{key('←')} to offer fewer"
        return f"It chooses among the sizes up to {largest}. Press {key('h')} and {offer}."
    if scene.focus != "select":
        return "Set select to one of the two ways, to use it in the other views too."
    return f"Press {key('→')} to select one of the two ways, and use it in the other views too."
