"""A gap over many samples: one fixed rule's, above that of whichever rule strays."""

import math

import numpy as np

from tui_erm.core.live.spreads import Spread
from tui_erm.core.numerics.arrays import Floats, Numbers
from tui_erm.core.numerics.strict import ROUNDING, exceeds
from tui_erm.notation import counted
from tui_erm.ui.charts.axes import Axis, percent_axis, round_above
from tui_erm.ui.charts.canvas import Canvas
from tui_erm.ui.charts.inks import Ink
from tui_erm.ui.charts.panel import panel
from tui_erm.ui.charts.plot import Plot
from tui_erm.ui.state.scene import Scene
from tui_erm.ui.views.gap.gaps import chosen_spread, fixed_spread, lines_up, searchable, term
from tui_erm.ui.views.promises import bound_label


def draw(canvas: Canvas, scene: Scene) -> None:
    panels = {
        "fixed": ("Your rule's gap" if scene.settings.rule else "Gap of a rule fixed in advance", fixed_spread(scene)),
        "largest": (
            "The largest gap of any rule" if searchable(scene) else "The learned rule's gap",
            chosen_spread(scene),
        ),
    }
    shown = [part for part in panels if scene.shows(part, usually=True)]
    rows, axis = canvas.height // max(len(shown), 1), _gap_axis(scene)
    for index, part in enumerate(shown):
        title, spread = panels[part]
        samples = counted(len(spread.gaps), "sample") if spread else ""
        last = index == len(shown) - 1
        room = canvas.part(y=index * rows, height=None if last else rows)
        with Plot(
            panel(room, title, f"on each of {samples}" if spread else "", samples), axis, Axis(0, 1), y_labels=False
        ) as plot:
            if spread and plot.area.width:
                _draw_bars(plot, spread, scene)
            plot.upright(scene.settings.epsilon, Ink.TOLERANCE, "ε", top=True)
            if part == "largest" and (promised := _promised(scene)):
                plot.upright(promised, Ink.BOUND, bound_label(scene), top=True)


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


def _draw_bars(plot: Plot, spread: Spread, scene: Scene) -> None:
    beyond = exceeds(spread.gaps, scene.settings.epsilon)
    within, over = (_column_counts(plot, gaps, scene) for gaps in (spread.gaps[~beyond], spread.gaps[beyond]))
    tallest = max(within.max(), over.max(), 1)
    plot.bars(within / tallest, Ink.TRUE)
    plot.bars(over / tallest, Ink.WARN, "over ε", at=0.9)


def _column_counts(plot: Plot, gaps: Floats, scene: Scene) -> Numbers:
    """Gaps come in steps of 1/N. Bins of whole steps, with an edge at ε, avoid a false comb."""
    n, epsilon, columns = scene.settings.n, scene.settings.epsilon, plot.area.width
    steps = plot.x.high * n / columns
    if steps < 0.4:  # the comb is real, and each tooth gets its own column
        return np.bincount(plot.columns(gaps.round(12)), minlength=columns)
    step = math.ceil(steps) / n  # no narrower than a column, or a bin could fall between two
    low = epsilon + ROUNDING + step * np.floor((plot.centres - epsilon) / step)
    low, high = np.where(low < 2 * ROUNDING, -1, low), np.where(low == low[-1], 2, low + step)
    return np.searchsorted(gaps, high, side="right") - np.searchsorted(gaps, low, side="right")


def usually_histograms(scene: Scene) -> bool:
    return (
        scene.sizing
        or scene.focus in ("epsilon", "delta", "repeats", "shift", "claimed", "rule")
        or not lines_up(scene)
    )


def shows_histograms(scene: Scene) -> bool:
    return any(scene.shows(part, usually_histograms(scene)) for part in ("fixed", "largest"))
