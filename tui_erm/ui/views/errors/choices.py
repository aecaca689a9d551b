"""Choosing the size on each sample: how often each way picks each size, and what that costs."""

from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from tui_erm.core.absent import why_too_easy
from tui_erm.core.experiments.selection import choosing
from tui_erm.core.live.sample import Scores
from tui_erm.core.live.tradeoff import sizes_shown, ways_to_choose
from tui_erm.core.settings import Select
from tui_erm.notation import percent
from tui_erm.ui import phrases
from tui_erm.ui.charts.axes import Axis
from tui_erm.ui.charts.canvas import Canvas
from tui_erm.ui.charts.inks import Glyph, Ink
from tui_erm.ui.charts.plot import Plot
from tui_erm.ui.charts.text import inked, key
from tui_erm.ui.phrases import PENDING
from tui_erm.ui.state.scene import Scene
from tui_erm.ui.views.arrows import can_move, press
from tui_erm.ui.views.errors.chart import risk_axis
from tui_erm.ui.views.errors.places import empirical_risks, true_name, true_risks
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


def srm_sum(scene: Scene, place: int, scores: Scores) -> float | None:
    """The mean of what SRM minimises, at one size."""
    if not (scene.scenario.family.resizable and scene.bounded):
        return None
    srm = choosing(scene.experiment, "srm", sizes_shown(scene.experiment))
    term = srm.candidates[place].guarantees.term(scene.settings.n)
    return None if term is None else scores.empirical_risk.value + term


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


def draw_chart(canvas: Canvas, scene: Scene) -> None:
    """The risk at each size, and under it a lane of bars for each way."""
    sizes, ways, tradeoff = sizes_shown(scene.experiment), _ways(scene), scene.results.tradeoff
    lane = min(max((canvas.height - LEAST_CHART_ROWS) // max(len(ways), 1), 2), 6)
    upper, lanes = canvas.above(canvas.height - lane * len(ways))
    true, empirical = true_risks(scene), empirical_risks(scene)
    levels = {way: risk for way in ways if (risk := _true_risk(scene, way)) is not None}
    line = true if scene.results.truth else empirical
    axis = even_axis(sizes, size_symbol(scene), margin=0.5)
    with Plot(upper, axis, _close_axis(scene, [*line.values(), *levels.values()])) as plot:
        for at, (way, risk) in zip((0.85, 0.6), levels.items(), strict=False):
            plot.level(risk, WAYS[way].ink, f"{WAYS[way].name}'s true risk", at)
        if line:
            ink, name = (
                (Ink.TRUE, f"true risk of each {axis.name}")
                if scene.results.truth
                else (Ink.EMPIRICAL, "empirical risk")
            )
            plot.line(list(line), list(line.values()), ink, name, at=0.25)
        if tradeoff and tradeoff.best is not None:
            plot.mark_axis(tradeoff.best, Glyph.BEST, Ink.STRONG)  # among the lines it would seem to lie above them
    for index, way in enumerate(ways):
        _draw_lane(lanes.part(plot.area.x - lanes.x, index * lane, height=lane), axis, WAYS[way], shares(scene, way))


def _close_axis(scene: Scene, risks: list[float]) -> Axis:
    """These are lines and not regions, so the axis need not start from zero."""
    axis = risk_axis(scene, risks)
    return replace(axis, low=0.75 * min(risks, default=0))


def _draw_lane(canvas: Canvas, axis: Axis, way: Way, picked: Mapping[int, float]) -> None:
    canvas.write(0, 0, f"how often {way.name} picks each", way.ink)
    if picked and canvas.width:
        plot = Plot(canvas.part(y=1), axis, Axis(0, 1), axes=False)
        places = np.clip(np.round(plot.centres), 0, len(picked) - 1).astype(int)
        heights = np.array(list(picked.values()))[places]
        if canvas.width >= 2 * len(picked):
            heights[np.flatnonzero(np.diff(places))] = 0  # a space between bars
        plot.bars(heights, way.ink)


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
    if scene.settings.select:
        largest = phrases.setting(sizes_shown(scene.experiment)[-1])
        more = can_move(scene, scene.scenario.family.control, "→")
        offer = f"{key('→')} to offer more" if more else f"{key('←')} to offer fewer"
        return f"It chooses among the sizes up to {largest}. Press {key('h')} and {offer}."
    if scene.focus != "select":
        return "Set select to one of the two ways, to use it in the other views too."
    return f"Press {key('→')} to select one of the two ways, and use it in the other views too."
