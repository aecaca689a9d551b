"""Gap: why does one sample mislead?"""

import math
from functools import partial

import numpy as np

from tui_erm.core.live.gaps import Spread
from tui_erm.core.numerics.arrays import Floats, Numbers
from tui_erm.core.numerics.strict import ROUNDING, exceeds
from tui_erm.notation import plain, risk, whole
from tui_erm.ui import phrases
from tui_erm.ui.charts.axes import Axis, round_above
from tui_erm.ui.charts.canvas import Canvas
from tui_erm.ui.charts.inks import Ink
from tui_erm.ui.charts.panel import panel
from tui_erm.ui.charts.plot import Plot
from tui_erm.ui.charts.text import inked, key
from tui_erm.ui.state import changes
from tui_erm.ui.state.action import Action, on_state
from tui_erm.ui.state.scene import Scene
from tui_erm.ui.state.state import State
from tui_erm.ui.views.pictures import draw_picture
from tui_erm.ui.views.profile import draw_profile
from tui_erm.ui.views.view import Rows, View


def _draw(canvas: Canvas, scene: Scene) -> None:
    left, right = canvas.beside(canvas.width * 3 // 5 - 1)
    if scene.experiment.hypotheses.outline is None:
        draw_picture(left, scene)
    else:
        draw_profile(left, "Why does one sample mislead?", scene)
    spreads, facts = scene.results.spreads, scene.results.facts
    if not scene.truth:
        panel(right, "Gaps").paragraph(
            1, "A gap is a distance from the true risk, so a learner cannot see one.", Ink.DIM
        )
        return
    # The axis follows from the settings, and grows only for gaps that would fall off it.
    typical = max(1.25 * scene.settings.epsilon, min(1, 1.5 / math.sqrt(scene.settings.n)))
    largest = float(spreads[1].gaps[int(0.99 * len(spreads[1].gaps))]) if spreads else 0
    axis = Axis(0, min(1, round_above(max(typical, largest), (1, 1.5, 2, 3, 4, 6, 8))))
    upper, lower = right.above(right.height // 2)
    fixed = plain(facts.first_name)[:14] if facts else "one member"
    _draw_spread(
        panel(upper, f"Fixed h ({fixed}): its gap" if len(fixed) + 20 < upper.width else "One fixed h: its gap"),
        axis,
        spreads and spreads[0],
        scene,
    )
    _draw_spread(panel(lower, "Largest gap", scene.trials_note), axis, spreads and spreads[1], scene)


def _draw_spread(canvas: Canvas, axis: Axis, spread: Spread | None, scene: Scene) -> None:
    plot, epsilon = Plot(canvas, axis, Axis(0, 1), y_labels=False), scene.settings.epsilon
    if spread and plot.area.width:
        beyond = exceeds(spread.gaps, epsilon)
        within, over = (_column_counts(plot, gaps, scene) for gaps in (spread.gaps[~beyond], spread.gaps[beyond]))
        tallest = max(within.max(), over.max(), 1)
        plot.bars(within / tallest, Ink.TRUE)
        plot.bars(over / tallest, Ink.WARN)
    plot.upright(epsilon, Ink.TOLERANCE)
    if plot.area.height and plot.columns(epsilon) + 1 + canvas.measure("ε") <= plot.area.width:
        plot.area.write(int(plot.columns(epsilon)) + 1, 0, "ε", Ink.TOLERANCE)


def _column_counts(plot: Plot, gaps: Floats, scene: Scene) -> Numbers:
    """Gaps come in steps of 1/N. Bins of whole steps, with an edge at ε, avoid a false comb."""
    n, epsilon, columns = scene.settings.n, scene.settings.epsilon, plot.area.width
    steps = plot.x.high * n / columns
    if steps < 0.4:  # the comb is real, and each tooth gets its own column
        return np.bincount(plot.columns(gaps), minlength=columns)
    step = max(1, round(steps)) / n
    low = epsilon + ROUNDING + step * np.floor((plot.centres - epsilon) / step)
    low, high = np.where(low < 2 * ROUNDING, -1, low), np.where(low == low[-1], 2, low + step)
    return np.searchsorted(gaps, high, side="right") - np.searchsorted(gaps, low, side="right")


def _readout(scene: Scene) -> list[str]:
    if not scene.truth:
        shown = scene.results.shown
        least = risk(shown.empirical) if shown else phrases.PENDING
        return [f"The learner sees only the empirical risks. ERM takes the least, {least}."]
    settings, spreads, run = scene.settings, scene.results.spreads, scene.results.run
    fixed, largest = (inked(Ink.TRUE, phrases.chance(spreads and spreads[which].beyond)) for which in (0, 1))
    hoeffding, union = scene.guarantees.hoeffding, scene.guarantees.chance("uniform", settings.n)
    if run and run.p_perfect_fit.log > -math.inf and not scene.realisable:
        last = f"P(some member looks perfect, though none is) {phrases.chance(run.p_perfect_fit)}."
    else:
        mean = phrases.mean(run.largest_gap if run else None)
        last = f"The largest gap averages {mean}. ERM seeks out the luckiest member."
    return [
        _this_sample(scene),
        f"P(fixed h's gap > ε) {fixed}; Hoeffding {inked(Ink.BOUND, phrases.bound(hoeffding))}.",
        f"P(largest gap > ε) {largest}; {'union' if scene.guarantees.finite else 'VC'} bound "
        f"{inked(Ink.BOUND, phrases.bound(union))}.",
        last,
    ]


def _this_sample(scene: Scene) -> str:
    profile, shown = scene.results.profile, scene.results.shown
    largest = f"Here the largest gap is {risk(shown.largest_gap) if shown else phrases.PENDING}"
    if not profile or profile.standing.outside_count is None:
        return f"{largest}."
    counted = f"{largest}; {whole(profile.standing.outside_count)} of {scene.experiment.hypotheses.size} exceed ε"
    deceptive = profile.standing.deceptive_count
    return f"{counted}; {inked(Ink.WARN, f'bad yet perfect: {whole(deceptive)}')}." if deceptive else f"{counted}."


def _hint(scene: Scene) -> str:
    if scene.experiment.hypotheses.outline is not None:
        return f"A gap is the distance between the two risks. {key('f')} draws a sample that misleads."
    if scene.scenario.family.control == "k":
        return f"Unions of intervals cannot be lined up on one axis. {key('s')} gives classes that can."
    return f"Too many members to line up. For fewer, press {key('h')} and {key('enter')}, and type 2^16."


def _table(scene: Scene) -> Rows:
    """The members that are drawn, and then both histograms."""
    header = ("series", "position", "true_risk", "empirical_risk", "gap_from", "gap_to", "trials")
    rows: list[tuple[object, ...]] = []
    if profile := scene.results.profile:
        members = zip(
            profile.position.tolist(), profile.standing.true.tolist(), profile.empirical.tolist(), strict=True
        )
        rows += [("member", *member, None, None, None) for member in members]
    if spreads := scene.results.spreads:
        for name, spread in zip(("fixed_gap", "largest_gap"), spreads, strict=True):
            counts, edges = np.histogram(spread.gaps, 50, (0, round_above(spreads[1].gaps[-1] or 1)))
            bins = zip(edges.round(12).tolist(), edges[1:].round(12).tolist(), counts.tolist(), strict=False)
            rows += [(name, None, None, None, *each) for each in bins]
    return header, rows


GUIDE = (
    "On the left, every member's two risks on one sample: ERM takes the lowest empirical risk, lucky or not. On the "
    "right, the gap over many samples, for one member fixed in advance and for whichever member strays furthest."
)


class GapView(View):
    name = "Gap"
    guide = GUIDE
    actions = (
        Action(("f",), "A sample that fails", on_state(partial(changes.new_sample, failing=True)), opens_view=True),
    )

    def needs(self, state: State) -> list[str]:
        return ["profile", "spreads"]

    def draw(self, canvas: Canvas, scene: Scene) -> None:
        _draw(canvas, scene)

    def sentences(self, scene: Scene) -> list[str]:
        return _readout(scene)[:2]

    def hint(self, scene: Scene) -> str:
        return _hint(scene)

    def details(self, scene: Scene) -> list[str]:
        return _readout(scene)

    def numbers(self, scene: Scene) -> Rows:
        return _table(scene)
