"""The parts of the error stacked up, against the size of the class or against N."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from tui_erm.core.live.curve import reach
from tui_erm.core.live.tradeoff import sizes_shown
from tui_erm.core.numerics.strict import exceeds
from tui_erm.ui import phrases
from tui_erm.ui.charts.axes import Axis, LogAxis, percent_axis, round_above
from tui_erm.ui.charts.canvas import CHARACTER, SHADE, SPACE, Canvas
from tui_erm.ui.charts.inks import Glyph, Ink, Shade
from tui_erm.ui.charts.plot import Plot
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
    parts_of,
)
from tui_erm.ui.views.errors.places import (
    empirical_risks,
    first_wild_place,
    has_parts,
    present_place,
    true_name,
    true_risks,
)
from tui_erm.ui.views.names import size_symbol, sized
from tui_erm.ui.views.promises import bound_label
from tui_erm.ui.views.sizes import even_axis

REGIONS = ("bayes", "approximation", "estimation")
PARTS = (*REGIONS, "true", "empirical", "best", "along_n")
LEAST_ROWS = 10
DWARFED = 1.25  # the worst size's risk over the Bayes risk
ROUND = (1, 1.5, 2, 2.5, 3, 4, 5, 6, 8)


def risk_axis(scene: Scene, risks: Iterable[float]) -> Axis:
    """From zero, so that each part looks as large as it is. Squared loss has no ceiling, so it is cut off."""
    heights = [risk for risk in risks if np.isfinite(risk)]
    top = max(heights, default=0)
    margin = max(4, len(size_symbol(scene)) + 1)  # so that the x axis's name fits in the corner
    if scene.bounded:
        return replace(percent_axis(0, min(1, round_above(1.12 * top or 0.5, ROUND))), margin=margin)
    return Axis(0, round_above(1.1 * min(top, 1.5 * heights[0] or top) if top else 1, ROUND), margin=margin)


def _row(plot: Plot) -> float:
    return (plot.y.high - plot.y.low) / max(plot.area.height - 1, 1)


def _stack(plot: Plot, scene: Scene, parts: Mapping[float, Mapping[Part, float]]) -> list[Part]:
    """Each part runs over the places that have it. Returns those that it drew."""
    reached, drawn = dict.fromkeys(parts, 0.0), []
    for part in dict.fromkeys(part for each in parts.values() for part in each):
        x = [place for place, each in parts.items() if part in each]
        bottom = np.array([reached[place] for place in x])
        top = bottom + [parts[place][part] for place in x]
        reached.update(zip(x, top.tolist(), strict=True))
        if scene.shows(part.shown_as, usually=True):
            plot.band(x, bottom, top, part.shade)
            drawn.append(part)
    return drawn


def _level_regions(area: Canvas) -> None:
    """A cell with a line in it has room for one shade. The lower one keeps a thin region from biting into it."""
    upper, lower = area.cells[SHADE:]
    crossed = (area.cells[CHARACTER] != SPACE) & (upper != Shade.NONE) & (lower != Shade.NONE)
    upper[crossed] = lower[crossed]


def _name_regions(area: Canvas, parts: Iterable[Part]) -> None:
    """Only where a name fits wholly inside, since outside it would seem to name the next region."""
    for part in parts:
        free = (area.cells[SHADE:] == part.shade).all(axis=0) & (area.cells[CHARACTER] == SPACE)
        whole = area.spell(part.name.removesuffix(" error"))
        for name in (whole, whole.replace("approximation", "approx.")):
            if len(name) > area.width:
                continue
            starts = np.argwhere(sliding_window_view(free, len(name), axis=1).all(axis=2))
            if len(starts):
                row, column = starts[np.abs(starts - starts.mean(axis=0)).sum(axis=1).argmin()].tolist()
                area.write(column, row, name)
                break


def _point_out(plot: Plot, x: float, height: float, name: str) -> None:
    """An upright that stops above the regions, since a cell with a character in it has room for only one shade."""
    row = _row(plot)
    plot.marks(x, np.arange(plot.y.high, height + row, -row / 2), Glyph.UPRIGHT, Ink.FRAME)
    plot.marks(x, plot.y.high, Glyph.UPRIGHT, Ink.DIM, name)


def _line(plot: Plot, values: Mapping[int, float], ink: Ink, name: str, at: float) -> None:
    if values:
        plot.line(list(values), list(values.values()), ink, name, at)


def _shows_true(scene: Scene, medians: bool) -> bool:
    """The top of the regions is the mean true risk already, and a line along it would blur the thin ones."""
    return scene.shows("true", usually=medians, in_detail=False) or not has_parts(scene)


def _captioned(canvas: Canvas, scene: Scene, against: str, what: str = "true risk in parts") -> Canvas:
    if canvas.height <= LEAST_ROWS:
        return canvas
    caption, canvas = canvas.above(1)
    caption.write(0, 0, f"{what if scene.results.truth and has_parts(scene) else 'risk'}, by {against}", Ink.DIM)
    return canvas


def _shows_empirical(scene: Scene) -> bool:
    return scene.shows("empirical", usually=scene.sizing or not (scene.results.truth and has_parts(scene)))


def _bounds(scene: Scene) -> dict[int, float]:
    """δ's line: the mean bound on the true risk at each size."""
    scores = scene.results.tradeoff.scores if scene.results.tradeoff and scene.focus == "delta" else {}
    return {place: each.bound for place, each in scores.items() if each.bound is not None}


def _tolerated(scene: Scene) -> dict[int, float]:
    """ε's line: the true risk above which the learner has failed."""
    runs = scene.results.tradeoff.results if scene.results.tradeoff and scene.focus == "epsilon" else {}
    best = {place: run.best_in_class_risk for place, run in runs.items() if run.p_failure}
    return {place: risk + scene.settings.epsilon for place, risk in best.items() if risk is not None}


def draw_by_size(canvas: Canvas, scene: Scene) -> None:
    (_draw_side_by_side if _is_dwarfed(scene) else _draw_stacked)(canvas, scene)


def _is_dwarfed(scene: Scene) -> bool:
    """Whether what lies above the Bayes risk is too thin to see on top of it, and no line needs the whole height."""
    facts, risks = scene.results.facts, true_risks(scene)
    if not (facts and facts.bayes_risk and risks and scene.bounded) or scene.focus in ("epsilon", "delta"):
        return False
    return exceeds(max(risks.values()), facts.bayes_risk) and max(risks.values()) < DWARFED * facts.bayes_risk


def _draw_side_by_side(canvas: Canvas, scene: Scene) -> None:
    """A bar for each part above the Bayes risk. Stacked and magnified, tiny differences would look like a hump."""
    sizes, tradeoff, symbol = sizes_shown(scene.experiment), scene.results.tradeoff, size_symbol(scene)
    bars = {int(place): list(each.items())[1:] for place, each in _parts_by_size(scene).items()}
    tallest = {place: max(value for _, value in each) for place, each in bars.items()}
    canvas = _captioned(canvas, scene, symbol, "error above the Bayes risk")
    with Plot(canvas, even_axis(sizes, symbol, margin=0.5), risk_axis(scene, tallest.values())) as plot:
        across, up = plot.pixels
        for place, each in bars.items():
            width = max(1, int(0.9 * plot.area.width / len(sizes) / len(each)))
            start = max(0, int(plot.columns(place)) - width * len(each) // 2)
            for index, (part, value) in enumerate(each):
                column = (plot.columns(across) - start) // width == index
                if scene.shows(part.shown_as, usually=True):
                    plot.region(column & (up >= 0) & (up < value), part.shade)
        if (present := present_place(scene)) is not None:
            _point_out(plot, present, tallest.get(present, 0), sized(scene, sizes[present]))
        if tradeoff and tradeoff.best is not None and scene.shows("best", usually=True):
            plot.marks(tradeoff.best, tallest[tradeoff.best] + _row(plot), Glyph.BEST, Ink.STRONG)


def _draw_stacked(canvas: Canvas, scene: Scene) -> None:
    sizes, tradeoff = sizes_shown(scene.experiment), scene.results.tradeoff
    true, empirical, bounds, tolerated = true_risks(scene), empirical_risks(scene), _bounds(scene), _tolerated(scene)
    heights = [*true.values(), *empirical.values(), *tolerated.values(), *(b for b in bounds.values() if b < 1)]
    in_parts = any(scene.shows(part, usually=True) for part in REGIONS)
    with_line = _shows_true(scene, medians=bool(tradeoff and tradeoff.medians))
    canvas = _captioned(canvas, scene, size_symbol(scene), "true risk in parts" if in_parts else "risk")
    with Plot(canvas, even_axis(sizes, size_symbol(scene)), risk_axis(scene, heights)) as plot:
        regions = _stack(plot, scene, _parts_by_size(scene)) if tradeoff and tradeoff.results else []
        if _shows_empirical(scene):
            _line(plot, empirical, Ink.EMPIRICAL, "empirical risk", at=0.75)
        if with_line:
            _line(plot, true, Ink.TRUE, true_name(scene), at=0.75)
        _line(plot, tolerated, Ink.TOLERANCE, "best rule + ε", at=0.5)
        _line(plot, bounds, Ink.BOUND, bound_label(scene, sizes_shown(scene.experiment)), at=0.3)
        if bounds and min(bounds.values()) > plot.y.high:
            plot.remark("bound: over 100%", Ink.BOUND)
        if regions and (wild := first_wild_place(scene)) is not None:
            _point_out(plot, wild, true[wild], "wild fits")
        if (place := present_place(scene)) is not None:
            _point_out(plot, place, true.get(place, 0), sized(scene, sizes[place]))
        if tradeoff and tradeoff.best is not None and scene.shows("best", usually=True):
            lift = 0 if with_line else _row(plot)  # clear of the regions, where no line runs along them
            plot.marks(tradeoff.best, true[tradeoff.best] + lift, Glyph.BEST, Ink.STRONG)
    _level_regions(plot.area)
    _name_regions(plot.area, regions)


def _parts_by_size(scene: Scene) -> dict[float, dict[Part, float]]:
    """Medians do not add up, so a line of medians has only the noise under it."""
    assert scene.results.tradeoff
    runs, medians = scene.results.tradeoff.results, scene.results.tradeoff.medians
    parts: dict[float, dict[Part, float]] = {place: parts_of(run) for place, run in runs.items()}
    if medians:
        return {place: each if BIAS in each else {NOISE: each[NOISE]} for place, each in parts.items()}
    if scene.bounded and any(EXCESS in each for each in parts.values()):
        return {place: _with_one_excess(each) for place, each in parts.items()}
    return parts


def _with_one_excess(parts: Mapping[Part, float]) -> dict[Part, float]:
    bayes, *above = parts.values()
    return {BAYES: bayes, EXCESS: sum(above)}


def draw_along_n(canvas: Canvas, scene: Scene) -> None:
    curve, facts, n = scene.results.curve, scene.results.facts, scene.settings.n
    wild = bool(curve and curve.true is not None and np.isnan(curve.true).any())
    true = None if not curve else curve.median if wild else curve.true
    heights = [*([] if true is None else true), *(curve.empirical if curve else [])]
    regions = []
    with Plot(
        _captioned(canvas, scene, "N"), LogAxis(1, reach(scene.experiment), "N"), risk_axis(scene, heights)
    ) as plot:
        if curve and facts and facts.bayes_risk is not None and true is not None:
            floor = {BAYES if scene.bounded else NOISE: facts.bayes_risk}
            rest = MEDIAN_EXCESS if wild else EXCESS
            if facts.best_risk is not None and scene.bounded:
                floor[APPROXIMATION], rest = facts.best_risk - facts.bayes_risk, ESTIMATION
            risks = zip(curve.n.tolist(), true.tolist(), strict=True)
            regions = _stack(plot, scene, {each: floor | {rest: risk - sum(floor.values())} for each, risk in risks})
        if curve and true is not None and _shows_true(scene, medians=False):
            plot.line(curve.n, true, Ink.TRUE, "median true risk" if wild else "true risk", at=0.4)
        if curve and _shows_empirical(scene):
            plot.line(curve.n, curve.empirical, Ink.EMPIRICAL, "empirical risk", at=0.4)
        if facts and facts.best_risk is not None and scene.focus == "epsilon":
            plot.level(facts.best_risk + scene.settings.epsilon, Ink.TOLERANCE, "best rule + ε", at=0.8)
        if curve and scene.focus == "delta" and scene.experiment.terms(2) is not None:
            plot.line(curve.n, curve.bound, Ink.BOUND, bound_label(scene), at=0.8)
        _point_out(plot, n, run.true_risk.value if (run := scene.results.run) else 0, f"N = {phrases.setting(n)}")
    _level_regions(plot.area)
    _name_regions(plot.area, regions)
