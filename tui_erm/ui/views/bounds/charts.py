"""The bounds as charts: side by side at this N, and each against N."""

import math
from collections.abc import Iterator
from functools import partial
from operator import itemgetter

from tui_erm.ui.charts.axes import Axis, percent_axis
from tui_erm.ui.charts.chart import Bars, Chart, Layer, Level, Polyline, Record
from tui_erm.ui.charts.inks import Ink
from tui_erm.ui.state.scene import Scene
from tui_erm.ui.views.axes import n_axis, present_n
from tui_erm.ui.views.bounds.rows import QUESTION, BoundRow, rows, selected

COLUMNS = ("bound", "trials", "mean_bound", "share_of_bounds_broken", "broken_assumptions", "needs")
TICK = 0.2
ROOM_FOR_NAMES = 2  # of the two risks, in widths of a bar


def risk_axis(scene: Scene) -> Axis:
    """It ends at a tick past every bar, or at 100%."""
    heights = [scene.average_true_risk or 0, *(row.standing.mean for row in rows(scene) if row.standing)]
    return percent_axis(0, min(1, TICK * (math.floor(max(heights) / TICK) + 1)) if scene.results.bounds else 1)


def side_by_side(scene: Scene) -> Chart:
    applying = [row for row in rows(scene) if not row.lacks]
    names = ["\n" * (place % 2) + _bar_name(scene, row) for place, row in enumerate(applying)]  # staggered, to fit
    means = [row.standing.mean if row.standing else math.nan for row in applying]
    layers: list[Layer] = [Bars(range(len(means)), means, Ink.BOUND, column=None)]
    if (true := scene.average_true_risk) is not None:
        layers.append(Level(true, Ink.TRUE, "true", 0.95, "mean_true_risk"))
    if (empirical := scene.mean_empirical_risk) is not None:
        layers.append(Level(empirical, Ink.EMPIRICAL, "empirical", 0.95, "mean_empirical_risk"))
    names += [""] * ROOM_FOR_NAMES
    x = Axis(-0.5, len(names) - 0.5, whole=True, label=lambda place: names[round(place)], spacing=1)
    return Chart(QUESTION, x, risk_axis(scene), layers, "bound", "risk", "bound", COLUMNS, partial(_records, scene))


def _bar_name(scene: Scene, row: BoundRow) -> str:
    name = f"test, +{scene.experiment.case.test_points:,}" if row.bound.extra == "test" else row.bound.called
    return name if row.promise.valid else f"{name}\n(invalid)"


def _records(scene: Scene) -> Iterator[Record]:
    for row in rows(scene):
        record: dict[str, object] = {"bound": row.bound.name, "n": scene.settings.n, "needs": row.lacks}
        if standing := row.standing:
            broken = None if standing.broken is None else standing.broken / standing.trials
            record |= {"trials": standing.trials, "mean_bound": standing.mean, "share_of_bounds_broken": broken}
        yield record | {"broken_assumptions": list(row.promise.broken)}


def against_n(scene: Scene) -> Chart:
    """The selected bound is drawn last. The others run close together, so the screen names only the outermost."""
    curves, chosen = scene.results.bound_curves or {}, selected(scene)
    others = [row for row in rows(scene) if row.bound is not chosen.bound]
    ranked = [row for _, row in sorted(((row.standing.mean, row) for row in others if row.standing), key=itemgetter(0))]
    named = [chosen, *ranked[:1], *ranked[-1:]]
    layers: list[Layer] = []
    for row in [*others, chosen]:
        if curve := curves.get(row.bound.name):
            ink, column = Ink.BOUND if row is chosen else Ink.DIM, f"mean_{row.bound.name}_bound"
            name, at = _line_name(scene, row) if row in named else "", 0.25 if row in ranked[:1] else 0.5
            layers.append(Polyline(curve.n, curve.bound, ink, name, at, column, listed=_line_name(scene, row)))
    if (curve := next(iter(curves.values()), None)) and curve.true is not None:
        layers.append(Polyline(curve.n, curve.true, Ink.TRUE, "true risk", 0.2, "mean_true_risk", "below"))
    layers.append(present_n(scene))
    return Chart("The bounds as N grows", n_axis(scene), percent_axis(0, 1), layers, "sample size N", "risk")


def _line_name(scene: Scene, row: BoundRow) -> str:
    name = row.bound.called
    if row.bound.extra == "test":
        name = row.title if scene.settings.test else "test on N/4 more"
    return row.promise.label(name, roomy=False)
