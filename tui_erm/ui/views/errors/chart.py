"""The parts of the error stacked up, against the size of the class or against N."""

from collections.abc import Iterable, Iterator, Mapping
from functools import partial

import numpy as np
from msgspec.structs import replace

from tui_erm.core.numerics.strict import exceeds
from tui_erm.ui.charts.axes import Axis, percent_axis, round_above
from tui_erm.ui.charts.chart import Bars, Chart, Layer, Level, Marks, Polyline, Region, Upright
from tui_erm.ui.charts.inks import Glyph, Ink
from tui_erm.ui.views.axes import even_axis, n_axis, present_n
from tui_erm.ui.views.errors.parts import BAYES, Part, PartsByPlace, parts_by_n, parts_by_size
from tui_erm.ui.views.errors.places import SizedScene
from tui_erm.ui.views.errors.rows import COLUMNS, rows_along_n, rows_by_size
from tui_erm.ui.views.names import size_symbol
from tui_erm.ui.views.promises import quoted_label
from tui_erm.ui.views.words import share

REGIONS = ("bayes", "approximation", "estimation")
PARTS = (*REGIONS, "true", "empirical", "best", "along_n")
DWARFED = 1.25  # the worst size's risk over the Bayes risk
ROUND = (1, 1.5, 2, 2.5, 3, 4, 5, 6, 8)


def risk_axis(scene: SizedScene, risks: Iterable[float]) -> Axis:
    """From zero, so that each part looks as large as it is. Squared loss has no ceiling, so it is cut off."""
    heights = [risk for risk in risks if np.isfinite(risk)]
    top = max(heights, default=0)
    margin = max(4, len(size_symbol(scene)) + 1)  # so that the x axis's name fits in the corner
    if scene.bounded:
        return replace(percent_axis(0, min(1, round_above(1.12 * top or 0.5, ROUND))), margin=margin)
    known = scene.true_risks or scene.empirical_risks
    by_size = [*known.values()] if scene.simplest_last and not scene.shows_along_n else []
    simplest = (by_size[-1:] or heights or [0])[0]
    return Axis(0, round_above(1.1 * min(top, 1.5 * simplest or top) if top else 1, ROUND), margin=margin)


def question(scene: SizedScene) -> str:
    if scene.shows_choices and not scene.is_size:
        return f"Can a learner tune its {size_symbol(scene)}?"
    if scene.shows_choices:
        return f"Can a learner choose {size_symbol(scene)}, the size of its class?"
    if scene.has_parts:
        return "Where does the error come from?"
    varied = "size" if scene.is_size else size_symbol(scene)
    return "Would more rows help?" if scene.shows_along_n else f"Which {varied} does best on the other rows?"


def _stack(scene: SizedScene, parts: PartsByPlace) -> Iterator[Region]:
    """Each part runs over the places that have it."""
    reached = dict.fromkeys(parts, 0.0)
    for part, values in _by_part(parts).items():
        x, y, floor = list(values), list(values.values()), np.array([reached[place] for place in values])
        reached.update(zip(x, (floor + y).tolist(), strict=True))
        if scene.shows(part.shown_as):
            brief = part.short.replace("approximation", "approx.")
            yield Region(x, y, Ink.TEXT, part.short, column=part.column, floor=floor, shade=part.shade, brief=brief)


def _by_part(parts: PartsByPlace) -> dict[Part, dict[float, float]]:
    found = dict.fromkeys(part for each in parts.values() for part in each)
    return {part: {place: each[part] for place, each in parts.items() if part in each} for part in found}


def line_through(values: Mapping[int, float], ink: Ink, name: str, at: float, column: str = "") -> list[Polyline]:
    return [Polyline(list(values), list(values.values()), ink, name, at, column)] if values else []


def _shows_true(scene: SizedScene, medians: bool) -> bool:
    """The top of the regions is the mean true risk already, and a line along it would blur the thin ones."""
    return scene.shows("true", usually=medians, in_detail=False) or not scene.has_parts


def _height_name(scene: SizedScene, in_parts: bool = True) -> str:
    return "true risk in parts" if in_parts and scene.results.truth and scene.has_parts else "risk"


def _shows_empirical(scene: SizedScene) -> bool:
    has_regions = scene.results.truth and scene.has_parts
    return scene.shows("empirical", usually=scene.focus == scene.experiment.tuned or not has_regions)


def _bounds(scene: SizedScene) -> dict[int, float]:
    """δ's line: the mean bound on the true risk at each size."""
    scores = scene.tradeoff.scores if scene.focus == "delta" else {}
    return {place: each.bound for place, each in scores.items() if each.bound is not None}


def _tolerated(scene: SizedScene) -> dict[int, float]:
    """ε's line: the true risk above which the learner has failed."""
    runs = scene.tradeoff.results if scene.focus == "epsilon" else {}
    best = {place: run.best_in_class_risk for place, run in runs.items() if run.p_failure}
    return {place: risk + scene.settings.epsilon for place, risk in best.items() if risk is not None}


def by_size(scene: SizedScene) -> Chart:
    dwarfed, symbol = _is_dwarfed(scene), size_symbol(scene)
    x = even_axis(scene.sizes, symbol, margin=0.5 * dwarfed)
    y, layers = (_side_by_side if dwarfed else _stacked)(scene)
    in_parts = scene.shows_any(REGIONS)
    up = f"error on top of the {share(scene.bayes_risk)} Bayes risk" if dwarfed else _height_name(scene, in_parts)
    key = "size" if scene.is_size else symbol
    return Chart(question(scene), x, y, layers, symbol, up, key, COLUMNS, partial(rows_by_size, scene))


def _is_dwarfed(scene: SizedScene) -> bool:
    """Whether what lies above the Bayes risk is too thin to see on top of it, and no line needs the whole height."""
    bayes, risks = scene.bayes_risk, scene.true_risks
    if not (bayes and risks and scene.bounded) or scene.focus in ("epsilon", "delta"):
        return False
    return exceeds(max(risks.values()), bayes) and max(risks.values()) < DWARFED * bayes


def _side_by_side(scene: SizedScene) -> tuple[Axis, list[Layer]]:
    """A bar for each part above the Bayes risk. Stacked and magnified, tiny differences would look like a hump."""
    parts = parts_by_size(scene)
    layers: list[Layer] = [
        Bars(list(values), list(values.values()), Ink.TEXT, part.name, column=part.column, shade=part.shade)
        for part, values in _by_part(parts).items()
        if part != BAYES and scene.shows(part.shown_as)
    ]
    tallest = {int(place): max(list(each.values())[1:]) for place, each in parts.items()}
    return risk_axis(scene, tallest.values()), [*layers, *_pointers(scene, tallest, lifted=True)]


def _stacked(scene: SizedScene) -> tuple[Axis, list[Layer]]:
    true, empirical, bounds, tolerated = scene.true_risks, scene.empirical_risks, _bounds(scene), _tolerated(scene)
    heights = [*true.values(), *empirical.values(), *tolerated.values(), *(b for b in bounds.values() if b < 1)]
    regions = list(_stack(scene, parts_by_size(scene)))
    layers: list[Layer] = [*regions]
    if _shows_empirical(scene):
        layers += line_through(empirical, Ink.EMPIRICAL, "empirical risk", 0.75)
    if with_line := _shows_true(scene, medians=bool(scene.tradeoff.medians)):
        layers += line_through(true, Ink.TRUE, scene.true_name, 0.75)
    layers += line_through(tolerated, Ink.TOLERANCE, "best rule + ε", 0.5, "tolerated_risk")
    if bounds:
        label, values = quoted_label(scene, scene.sizes), list(bounds.values())
        above = "bound: over 100%" if min(values) > 1 else ""
        layers.append(Polyline(list(bounds), values, Ink.BOUND, label, 0.3, "mean_bound", above=above))
    if regions and (wild := scene.first_wild_place) is not None:
        layers.append(Upright(wild, name="wild fits", foot=true[wild]))
    return risk_axis(scene, heights), [*layers, *_pointers(scene, true, lifted=not with_line)]


def _pointers(scene: SizedScene, heights: Mapping[int, float], lifted: bool) -> Iterator[Layer]:
    """To the present size, and to the best."""
    if (place := scene.present_place) is not None:
        yield Upright(place, name=scene.size_at(place), foot=heights.get(place, 0))
    if (best := scene.tradeoff.best) is not None and scene.shows("best"):
        yield Marks(best, heights[best], Glyph.BEST, Ink.STRONG, lifted=lifted)


def along_n(scene: SizedScene) -> Chart:
    curve, rows = scene.results.curve, partial(rows_along_n, scene)
    true = curve.typical if curve else None
    x = n_axis(scene)
    y = risk_axis(scene, [*([] if true is None else true), *(curve.empirical if curve else [])])
    return Chart(question(scene), x, y, [*_along_n(scene)], "sample size N", _height_name(scene), "n", COLUMNS, rows)


def _along_n(scene: SizedScene) -> Iterator[Layer]:
    curve, best = scene.results.curve, scene.best_risk
    if curve and (true := curve.typical) is not None:
        wild = true is curve.median
        risks = dict(zip(curve.n.tolist(), true.tolist(), strict=True))
        yield from _stack(scene, parts_by_n(scene, risks, medians=wild))
        if _shows_true(scene, medians=False):
            yield Polyline(curve.n, true, Ink.TRUE, "median true risk" if wild else "true risk", 0.4)
    if curve and _shows_empirical(scene):
        yield Polyline(curve.n, curve.empirical, Ink.EMPIRICAL, "empirical risk", 0.4)
    if best is not None and scene.focus == "epsilon":
        yield Level(best + scene.settings.epsilon, Ink.TOLERANCE, "best rule + ε", 0.8, "tolerated_risk")
    if curve and scene.focus == "delta" and scene.experiment.bound:
        yield Polyline(curve.n, curve.bound, Ink.BOUND, quoted_label(scene), 0.8, "mean_bound")
    yield present_n(scene, foot=scene.average_true_risk or 0)
