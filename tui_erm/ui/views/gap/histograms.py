"""A gap over many samples: one fixed rule's, above that of whichever rule strays."""

import math

from tui_erm.core.live.spreads import Spread
from tui_erm.notation import counted
from tui_erm.ui.charts.axes import Axis, percent_axis, round_above
from tui_erm.ui.charts.canvas import Canvas
from tui_erm.ui.charts.chart import Chart, Histogram, Layer, Upright
from tui_erm.ui.charts.drawing import draw_chart
from tui_erm.ui.charts.inks import Ink
from tui_erm.ui.charts.panel import panel
from tui_erm.ui.state.scene import Scene
from tui_erm.ui.views.gap.gaps import chosen_spread, fixed_spread, lines_up, searchable, term
from tui_erm.ui.views.promises import bound_label

COLUMNS = ("series", "position", "true_risk", "empirical_risk", "gap_from", "gap_to", "trials")
LARGEST, LEARNED = ("The largest gap of any rule", "largest_gap"), ("The learned rule's gap", "learned_gap")


def charts(scene: Scene) -> list[Chart]:
    found = []
    if scene.shows("fixed"):
        title = "Your rule's gap" if scene.settings.rule else "Gap of a rule fixed in advance"
        found.append(_chart(scene, title, "fixed_gap", fixed_spread(scene)))
    if scene.shows("largest"):
        title, series = LARGEST if searchable(scene) else LEARNED
        found.append(_chart(scene, title, series, chosen_spread(scene), _promised(scene)))
    return found


def _chart(scene: Scene, title: str, series: str, spread: Spread | None, promised: float | None = None) -> Chart:
    epsilon = scene.settings.epsilon
    layers: list[Layer] = [Histogram(spread.gaps, 1 / scene.settings.n, epsilon, "over ε", series)] if spread else []
    layers.append(Upright(epsilon, Ink.TOLERANCE, "ε", top=True))
    if promised:
        layers.append(Upright(promised, Ink.BOUND, bound_label(scene), top=True))
    x, y = _gap_axis(scene), percent_axis(0, 1)
    return Chart(title, x, y, layers, "gap between empirical and true risk", "share of samples", "gap", COLUMNS)


def draw(canvas: Canvas, scene: Scene) -> None:
    shown = charts(scene)
    rows = canvas.height // max(len(shown), 1)
    for index, chart in enumerate(shown):
        bars = chart.layers[0]
        samples = counted(len(bars.values), "sample") if isinstance(bars, Histogram) else ""
        room = canvas.part(y=index * rows, height=None if chart is shown[-1] else rows)
        caption, plot = panel(room, chart.title).above(1)
        caption.write(0, 0, f"share of {samples or 'the samples'}, by gap", Ink.DIM)
        draw_chart(plot, chart)


def _promised(scene: Scene) -> float | None:
    """δ's mark: where the bound says that the gaps end."""
    promised = term(scene) if scene.focus == "delta" else None
    return promised if promised and promised < 1 else None


def _gap_axis(scene: Scene) -> Axis:
    """It follows from the settings, and grows only for gaps that would fall off it."""
    settings, spread = scene.settings, chosen_spread(scene)
    typical = max(1.5 * settings.epsilon, 1.5 / math.sqrt(settings.n), 1.3 * (_promised(scene) or 0))
    largest = float(spread.gaps[int(0.99 * len(spread.gaps))]) if spread else 0
    return percent_axis(0, min(1, round_above(max(typical, 1.1 * largest), (1, 1.5, 2, 3, 4, 6, 8))), "gap")


def shows_histograms(scene: Scene) -> bool:
    about_chances = scene.focus in ("epsilon", "delta", "repeats", "shift", "claimed", "rule")
    usually = scene.sizing or about_chances or not lines_up(scene)
    return any(scene.shows(part, usually) for part in ("fixed", "largest"))
