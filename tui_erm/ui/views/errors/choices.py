"""Choosing the size on each sample: how often each way picks each size, and what that costs."""

import math
from collections.abc import Mapping
from functools import partial

from msgspec import Struct
from msgspec.structs import replace

from tui_erm.core.absent import why_no_srm, why_too_easy
from tui_erm.core.live.tradeoff import ways_to_choose
from tui_erm.core.numerics.estimate import Estimate
from tui_erm.core.settings import Select
from tui_erm.notation import percent, whole
from tui_erm.ui import phrases
from tui_erm.ui.charts.axes import Axis, percent_axis
from tui_erm.ui.charts.canvas import Canvas
from tui_erm.ui.charts.chart import Bars, Chart, Layer, Level, Marks
from tui_erm.ui.charts.drawing import LEAST_ROWS, draw_chart
from tui_erm.ui.charts.inks import Glyph, Ink
from tui_erm.ui.charts.text import inked, key
from tui_erm.ui.flattery import flattery
from tui_erm.ui.phrases import PENDING
from tui_erm.ui.views.arrows import can_move, press
from tui_erm.ui.views.axes import even_axis
from tui_erm.ui.views.errors.chart import line_through, question, risk_axis
from tui_erm.ui.views.errors.places import SizedScene
from tui_erm.ui.views.errors.rows import COLUMNS, rows_by_size
from tui_erm.ui.views.names import size_symbol, sized
from tui_erm.ui.views.picks import run_of, shares, usual_size
from tui_erm.ui.views.words import amount, capital, fitting, share


class Way(Struct, frozen=True):
    name: str
    meaning: str
    ink: Ink


WAYS: dict[Select, Way] = {
    "srm": Way("SRM", "structural risk minimisation takes the least bound, which favours small sizes", Ink.BOUND),
    "holdout": Way("holdout", "takes what does best on {share} of the points, kept aside", Ink.UNSEEN),
    "cv": Way("cross-validation", "keeps each of {folds} parts aside in turn, then refits on all", Ink.FOLDS),
}


def ways_shown(scene: SizedScene) -> list[Select]:
    ways = scene.results.choices.ways if scene.results.choices else ways_to_choose(scene.experiment)
    return [way for way in ways if way in _ways_named(scene)]


def _ways_named(scene: SizedScene) -> list[Select]:
    """A lesson's step must ask for cross-validation, since its words may be about the other two."""
    with_cv = scene.settings.select == "cv" or scene.shows("cv", usually=not scene.state.step)
    return [way for way in WAYS if way != "cv" or with_cv]


def winners_score(scene: SizedScene, way: Select) -> Estimate | None:
    """On the points that were kept aside from it."""
    scores = scene.results.choices.scores.get(way) if scene.results.choices else None
    return (scores.cv_risk or scores.holdout_risk) if scores else None


def _true_risk(scene: SizedScene, way: Select) -> float | None:
    return run.true_risk.value if (run := run_of(scene, way)) else None


def _risk_name(scene: SizedScene, way: Select) -> str:
    run = run_of(scene, way)
    return "median true risk" if run and run.average == "median" else "true risk"


def _why_not(scene: SizedScene, way: Select) -> str:
    if way == "srm" and not scene.bounded:
        return "needs a bound, and squared loss has none"
    if way == "srm" and why_no_srm(scene.experiment):
        return "needs a bound, and no size has one" if scene.is_size else "needs bounds that differ"
    return "needs at least 2 points" if scene.settings.n < 2 else "is too slow to simulate at this N"


def draw_table(canvas: Canvas, scene: SizedScene) -> None:
    rows = []
    if scene.results.truth:
        title = f"{Glyph.BEST} best {scene.noun}"
        least = None if scene.tradeoff.best is None else scene.true_risks[scene.tradeoff.best]
        rows.append((title, "from the true risks, which no learner sees", Ink.STRONG, least))
    for name in _ways_named(scene):
        way, settings = WAYS[name], scene.settings
        meaning = way.meaning.format(share=percent(settings.holdout), folds=whole(min(settings.folds, settings.n)))
        remark = meaning if name in ways_shown(scene) else _why_not(scene, name)
        rows.append((way.name, remark, way.ink, _true_risk(scene, name)))
    words = canvas.part(2)
    spare = canvas.height - 1 - sum(1 + len(words.wrap(meaning)) for _, meaning, _, _ in rows)
    canvas.write(0, 0, "chosen by", Ink.DIM)
    if scene.results.truth:
        canvas.write_right(0, scene.true_name, Ink.DIM)
    y = 1
    for title, meaning, ink, risk in rows:
        canvas.write(0, y, title, ink)
        if risk is not None:
            canvas.write_right(y, amount(scene, risk, ink, decimals=1))
        y = y + 1 if spare < 0 else words.paragraph(y + 1, meaning, Ink.DIM) + (spare >= len(rows) - 1)


def charts(scene: SizedScene) -> list[Chart]:
    """The risk at each size, and then a lane of bars for each way."""
    axis, levels = even_axis(scene.sizes, size_symbol(scene), margin=0.5), _levels(scene)
    layers: list[Layer] = [*levels]
    if scene.results.truth:
        line, column = scene.true_risks, scene.true_name.replace(" ", "_")
        layers += line_through(line, Ink.TRUE, f"true risk of each {axis.name}", 0.25, column)
    else:
        line = scene.empirical_risks
        layers += line_through(line, Ink.EMPIRICAL, "empirical risk", 0.25)
    if scene.tradeoff.best is not None:  # on the axis: among the lines it would seem to lie above them
        layers.append(Marks(scene.tradeoff.best, None, Glyph.BEST, Ink.STRONG))
    y, rows = _close_axis(scene, [*line.values()], [level.y for level in levels]), partial(rows_by_size, scene)
    risks = Chart(question(scene), axis, y, layers, axis.name, "risk", "size", COLUMNS, rows)
    return [risks, *(_lane(axis, way, shares(scene, way)) for way in ways_shown(scene))]


def _levels(scene: SizedScene) -> list[Level]:
    """Each way's true risk; or, once cross-validation is selected, its winner's true risk and score."""
    if scene.settings.select == "cv":
        names: dict[Select, str] = {"cv": f"winner's {_risk_name(scene, 'cv')}"}
    else:
        suffix = "" if len(ways_shown(scene)) > 2 else "'s true risk"
        names = {way: WAYS[way].name + suffix for way in ways_shown(scene)}
    levels = [
        Level(risk, WAYS[way].ink, name, at, f"true_risk_of_{way}")
        for at, (way, name) in zip((0.85, 0.6, 0.2), names.items(), strict=False)
        if (risk := _true_risk(scene, way)) is not None
    ]
    if scene.settings.select == "cv" and (score := winners_score(scene, "cv")):
        levels.append(Level(score.value, Ink.EMPIRICAL, "winner's score", 0.6, "cv_risk"))
    return levels


def _lane(axis: Axis, name: Select, picked: Mapping[int, float]) -> Chart:
    way = WAYS[name]
    bars = Bars(list(picked), list(picked.values()), way.ink, column=f"picked_by_{name}")
    title = f"how often {way.name} picks each"
    return Chart(title, axis, percent_axis(0, 1), [bars], axis.name, "samples", "size", tall=0.35)


def draw(canvas: Canvas, scene: SizedScene) -> None:
    risks, *lanes = charts(scene)
    rows = min(max((canvas.height - LEAST_ROWS) // max(len(lanes), 1), 2), 6)
    upper, lower = canvas.above(canvas.height - rows * len(lanes))
    margin = draw_chart(upper, risks).area.x - lower.x
    for index, (way, lane) in enumerate(zip(ways_shown(scene), lanes, strict=True)):
        lower.write(margin, index * rows, lane.title, WAYS[way].ink)
        draw_chart(lower.part(margin, index * rows + 1, height=rows - 1), lane, axes=False)


def _close_axis(scene: SizedScene, line: list[float], levels: list[float]) -> Axis:
    """These are lines and not regions, so the axis need not start from zero. A score lies close to its true risk."""
    ceiling = 1.5 * max(levels) if levels and scene.settings.select == "cv" else math.inf
    risks = [*(min(risk, ceiling) for risk in line), *levels]
    axis = risk_axis(scene, risks)
    return replace(axis, low=0.75 * min(risks, default=0))


def answer(scene: SizedScene) -> list[str]:
    ways, select = ways_shown(scene), scene.settings.select
    if not ways:
        return [f"Choosing a {scene.noun} {_why_not(scene, 'holdout')}."]
    if select == "srm" or (not select and "cv" not in ways):
        rows = [_outcome(scene, way) for way in ways[:2]]
    else:
        rows = [f"{_usual_pick(scene, select)}." if select else _usual_picks(scene), _flattery(scene, select or "cv")]
    too_easy = why_too_easy(scene.experiment)
    return [*rows, too_easy] if too_easy else rows


def _who(name: Select) -> str:
    return f"{'the ' * (name == 'holdout')}{inked(WAYS[name].ink, WAYS[name].name)}"


def _usual_picks(scene: SizedScene) -> str:
    picks = []
    for way in ways_shown(scene):
        size = phrases.setting(usual_size(scene, way)) if shares(scene, way) else PENDING
        picks.append(f"{_who(way)} {inked(Ink.STRONG, size)}")
    symbol, listed = size_symbol(scene), ", ".join(picks)
    return fitting(f"The {symbol} picked most often: {listed}.", f"Usual {symbol}: {listed}.")


def _flattery(scene: SizedScene, name: Select) -> str:
    estimate, run = winners_score(scene, name), run_of(scene, name)
    score = amount(scene, estimate.value if estimate else None, Ink.EMPIRICAL, decimals=1)
    who = f"{_who(name)}'s winner scores {score}"
    start = f"Its winner scores {score}" if scene.settings.select else capital(who)
    if not (estimate and run):
        return f"{start} on average."
    true = amount(scene, run.true_risk.value, WAYS[name].ink, decimals=1)
    if run.average == "median":
        return fitting(f"{start} on average; its median true risk is {true}.", f"{start}; median risk {true}.")
    verdict = flattery(scene.experiment, estimate, run)
    if not verdict.flatters:
        both = f"{start}; its true risk is {true}"
        return fitting(f"{both}: {verdict.words}.", f"{start}; truly {true}: {verdict.words}.", f"{both}.")
    flatters = inked(Ink.WARN, verdict.words)
    return fitting(
        f"{start}, but its true risk is {true}: {flatters}.",
        f"{start}, but truly {true}: {flatters}.",
        f"{start}, but its true risk is {true}.",
    )


def _usual_pick(scene: SizedScene, name: Select) -> str:
    if not (picked := shares(scene, name)):
        return capital(f"{_who(name)} is being simulated")
    size = inked(Ink.STRONG, sized(scene, usual_size(scene, name)))
    return capital(f"{_who(name)} picks {size} most often ({share(max(picked.values()))} of samples)")


def _outcome(scene: SizedScene, name: Select) -> str:
    way, start = WAYS[name], _usual_pick(scene, name)
    if (risk := _true_risk(scene, name)) is None:
        return f"{start}."
    what = _risk_name(scene, name)
    value = amount(scene, risk, way.ink, decimals=1)
    return fitting(f"{start}. Overall {what} {value}.", f"{start}. Overall risk {value}.", f"{start}.")


def hint(scene: SizedScene) -> str:
    if scene.focus == "n":
        return f"{press(scene, '→', 'for more points')}, and watch the picks move."
    if scene.focus == "tune":
        return f"Press {key('→')} to tune another parameter."
    if scene.settings.select and scene.settings.tune:
        return f"It chooses among all the stops of the {size_symbol(scene)} slider."
    if scene.settings.select and scene.simplest_last:
        return f"It chooses among the sizes from this one up. Press {key('h')} to change that."
    if scene.settings.select:
        largest = phrases.setting(scene.sizes[-1])
        more = can_move(scene, scene.scenario.family.control, "→")
        offer = f"{key('→')} to offer more" if more else f"{key('←')} to offer fewer"
        return f"It chooses among the sizes up to {largest}. Press {key('h')} and {offer}."
    if scene.focus != "select":
        return "Set select to one of these ways, to use it in the other views too."
    return f"Press {key('→')} to select one of these ways, and use it in the other views too."
