"""The parts of the error stacked up, against the size of the class or against N."""

from collections.abc import Iterable, Iterator, Mapping
from functools import partial

import numpy as np
from msgspec.structs import replace

from tui_erm.core.live.learning_curve import reach
from tui_erm.core.live.tradeoff import sizes_shown
from tui_erm.core.numerics.strict import exceeds
from tui_erm.ui import phrases
from tui_erm.ui.charts.axes import Axis, LogAxis, percent_axis, round_above
from tui_erm.ui.charts.chart import Bars, Chart, Layer, Level, Marks, Polyline, Region, Upright
from tui_erm.ui.charts.inks import Glyph, Ink
from tui_erm.ui.state.scene import Scene
from tui_erm.ui.views.errors.parts import (
    APPROXIMATION,
    BAYES,
    BIAS,
    ESTIMATION,
    EXCESS,
    MEDIAN_EXCESS,
    NOISE,
    Part,
    parts_shown,
)
from tui_erm.ui.views.errors.places import (
    empirical_risks,
    first_wild_place,
    has_parts,
    is_size,
    present_place,
    shows_along_n,
    shows_choices,
    simplest_last,
    true_name,
    true_risks,
)
from tui_erm.ui.views.errors.rows import COLUMNS, rows_along_n, rows_by_size
from tui_erm.ui.views.names import size_symbol, sized
from tui_erm.ui.views.promises import quoted_label
from tui_erm.ui.views.sizes import even_axis
from tui_erm.ui.views.words import share

REGIONS = ("bayes", "approximation", "estimation")
PARTS = (*REGIONS, "true", "empirical", "best", "along_n")
DWARFED = 1.25  # the worst size's risk over the Bayes risk
ROUND = (1, 1.5, 2, 2.5, 3, 4, 5, 6, 8)


def risk_axis(scene: Scene, risks: Iterable[float]) -> Axis:
    """From zero, so that each part looks as large as it is. Squared loss has no ceiling, so it is cut off."""
    heights = [risk for risk in risks if np.isfinite(risk)]
    top = max(heights, default=0)
    margin = max(4, len(size_symbol(scene)) + 1)  # so that the x axis's name fits in the corner
    if scene.bounded:
        return replace(percent_axis(0, min(1, round_above(1.12 * top or 0.5, ROUND))), margin=margin)
    by_size = [*true_risks(scene).values()] if simplest_last(scene) and not shows_along_n(scene) else []
    simplest = (by_size[-1:] or heights or [0])[0]
    return Axis(0, round_above(1.1 * min(top, 1.5 * simplest or top) if top else 1, ROUND), margin=margin)


def question(scene: Scene) -> str:
    if shows_choices(scene) and not is_size(scene):
        return f"Can a learner tune its {size_symbol(scene)}?"
    if shows_choices(scene):
        return f"Can a learner choose {size_symbol(scene)}, the size of its class?"
    if has_parts(scene):
        return "Where does the error come from?"
    varied = "size" if is_size(scene) else size_symbol(scene)
    return "Would more rows help?" if shows_along_n(scene) else f"Which {varied} does best on the other rows?"


def _stack(scene: Scene, parts: Mapping[float, Mapping[Part, float]]) -> Iterator[Region]:
    """Each part runs over the places that have it."""
    reached = dict.fromkeys(parts, 0.0)
    for part, values in _by_part(parts).items():
        x, y, floor = list(values), list(values.values()), np.array([reached[place] for place in values])
        reached.update(zip(x, (floor + y).tolist(), strict=True))
        if scene.shows(part.shown_as):
            brief = part.short.replace("approximation", "approx.")
            yield Region(x, y, Ink.TEXT, part.short, column=part.column, floor=floor, shade=part.shade, brief=brief)


def _by_part(parts: Mapping[float, Mapping[Part, float]]) -> dict[Part, dict[float, float]]:
    found = dict.fromkeys(part for each in parts.values() for part in each)
    return {part: {place: each[part] for place, each in parts.items() if part in each} for part in found}


def line_through(values: Mapping[int, float], ink: Ink, name: str, at: float, column: str = "") -> list[Polyline]:
    return [Polyline(list(values), list(values.values()), ink, name, at, column)] if values else []


def _shows_true(scene: Scene, medians: bool) -> bool:
    """The top of the regions is the mean true risk already, and a line along it would blur the thin ones."""
    return scene.shows("true", usually=medians, in_detail=False) or not has_parts(scene)


def _height_name(scene: Scene, in_parts: bool = True) -> str:
    return "true risk in parts" if in_parts and scene.results.truth and has_parts(scene) else "risk"


def _shows_empirical(scene: Scene) -> bool:
    has_regions = scene.results.truth and has_parts(scene)
    return scene.shows("empirical", usually=scene.focus == scene.experiment.tuned or not has_regions)


def _bounds(scene: Scene) -> dict[int, float]:
    """δ's line: the mean bound on the true risk at each size."""
    scores = scene.results.tradeoff.scores if scene.results.tradeoff and scene.focus == "delta" else {}
    return {place: each.bound for place, each in scores.items() if each.bound is not None}


def _tolerated(scene: Scene) -> dict[int, float]:
    """ε's line: the true risk above which the learner has failed."""
    runs = scene.results.tradeoff.results if scene.results.tradeoff and scene.focus == "epsilon" else {}
    best = {place: run.best_in_class_risk for place, run in runs.items() if run.p_failure}
    return {place: risk + scene.settings.epsilon for place, risk in best.items() if risk is not None}


def by_size(scene: Scene) -> Chart:
    dwarfed, symbol = _is_dwarfed(scene), size_symbol(scene)
    x = even_axis(sizes_shown(scene.experiment), symbol, margin=0.5 * dwarfed)
    y, layers = (_side_by_side if dwarfed else _stacked)(scene)
    in_parts = scene.shows_any(REGIONS)
    up = f"error on top of the {share(scene.bayes_risk)} Bayes risk" if dwarfed else _height_name(scene, in_parts)
    key = "size" if is_size(scene) else symbol
    return Chart(question(scene), x, y, layers, symbol, up, key, COLUMNS, partial(rows_by_size, scene))


def _is_dwarfed(scene: Scene) -> bool:
    """Whether what lies above the Bayes risk is too thin to see on top of it, and no line needs the whole height."""
    bayes, risks = scene.bayes_risk, true_risks(scene)
    if not (bayes and risks and scene.bounded) or scene.focus in ("epsilon", "delta"):
        return False
    return exceeds(max(risks.values()), bayes) and max(risks.values()) < DWARFED * bayes


def _side_by_side(scene: Scene) -> tuple[Axis, list[Layer]]:
    """A bar for each part above the Bayes risk. Stacked and magnified, tiny differences would look like a hump."""
    parts = _parts_by_size(scene)
    layers: list[Layer] = [
        Bars(list(values), list(values.values()), Ink.TEXT, part.name, column=part.column, shade=part.shade)
        for part, values in _by_part(parts).items()
        if part != BAYES and scene.shows(part.shown_as)
    ]
    tallest = {int(place): max(list(each.values())[1:]) for place, each in parts.items()}
    return risk_axis(scene, tallest.values()), [*layers, *_pointers(scene, tallest, lifted=True)]


def _stacked(scene: Scene) -> tuple[Axis, list[Layer]]:
    tradeoff = scene.results.tradeoff
    true, empirical, bounds, tolerated = true_risks(scene), empirical_risks(scene), _bounds(scene), _tolerated(scene)
    heights = [*true.values(), *empirical.values(), *tolerated.values(), *(b for b in bounds.values() if b < 1)]
    regions = list(_stack(scene, _parts_by_size(scene))) if tradeoff else []
    layers: list[Layer] = [*regions]
    if _shows_empirical(scene):
        layers += line_through(empirical, Ink.EMPIRICAL, "empirical risk", 0.75)
    if with_line := _shows_true(scene, medians=bool(tradeoff and tradeoff.medians)):
        layers += line_through(true, Ink.TRUE, true_name(scene), 0.75)
    layers += line_through(tolerated, Ink.TOLERANCE, "best rule + ε", 0.5, "tolerated_risk")
    if bounds:
        label, values = quoted_label(scene, sizes_shown(scene.experiment)), list(bounds.values())
        above = "bound: over 100%" if min(values) > 1 else ""
        layers.append(Polyline(list(bounds), values, Ink.BOUND, label, 0.3, "mean_bound", above=above))
    if regions and (wild := first_wild_place(scene)) is not None:
        layers.append(Upright(wild, name="wild fits", foot=true[wild]))
    return risk_axis(scene, heights), [*layers, *_pointers(scene, true, lifted=not with_line)]


def _pointers(scene: Scene, heights: Mapping[int, float], lifted: bool) -> Iterator[Layer]:
    """To the present size, and to the best."""
    tradeoff = scene.results.tradeoff
    if (place := present_place(scene)) is not None:
        yield Upright(place, name=sized(scene, sizes_shown(scene.experiment)[place]), foot=heights.get(place, 0))
    if tradeoff and tradeoff.best is not None and scene.shows("best"):
        yield Marks(tradeoff.best, heights[tradeoff.best], Glyph.BEST, Ink.STRONG, lifted=lifted)


def _parts_by_size(scene: Scene) -> dict[float, dict[Part, float]]:
    """Medians do not add up, so a line of medians has only the noise under it."""
    assert scene.results.tradeoff
    runs, medians = scene.results.tradeoff.results, scene.results.tradeoff.medians
    parts: dict[float, dict[Part, float]] = {place: parts_shown(scene, run) for place, run in runs.items()}
    if medians:
        return {place: each if BIAS in each else {NOISE: each[NOISE]} for place, each in parts.items()}
    return parts


def along_n(scene: Scene) -> Chart:
    curve, rows = scene.results.curve, partial(rows_along_n, scene)
    true = curve.typical if curve else None
    x = LogAxis(1, reach(scene.experiment), "N")
    y = risk_axis(scene, [*([] if true is None else true), *(curve.empirical if curve else [])])
    return Chart(question(scene), x, y, [*_along_n(scene)], "sample size N", _height_name(scene), "n", COLUMNS, rows)


def _along_n(scene: Scene) -> Iterator[Layer]:
    curve, bayes, best, n = scene.results.curve, scene.bayes_risk, scene.best_risk, scene.settings.n
    if curve and (true := curve.typical) is not None:
        wild = true is curve.median
        if bayes is not None:
            floor = {BAYES if scene.bounded else NOISE: bayes}
            rest = MEDIAN_EXCESS if wild else EXCESS
            if best is not None and scene.bounded:
                floor[APPROXIMATION], rest = best - bayes, ESTIMATION
            risks = zip(curve.n.tolist(), true.tolist(), strict=True)
            yield from _stack(scene, {each: floor | {rest: risk - sum(floor.values())} for each, risk in risks})
        if _shows_true(scene, medians=False):
            yield Polyline(curve.n, true, Ink.TRUE, "median true risk" if wild else "true risk", 0.4)
    if curve and _shows_empirical(scene):
        yield Polyline(curve.n, curve.empirical, Ink.EMPIRICAL, "empirical risk", 0.4)
    if best is not None and scene.focus == "epsilon":
        yield Level(best + scene.settings.epsilon, Ink.TOLERANCE, "best rule + ε", 0.8, "tolerated_risk")
    if curve and scene.focus == "delta" and scene.experiment.bound:
        yield Polyline(curve.n, curve.bound, Ink.BOUND, quoted_label(scene), 0.8, "mean_bound")
    yield Upright(n, name=f"N = {phrases.setting(n)}", foot=scene.average_true_risk or 0)
