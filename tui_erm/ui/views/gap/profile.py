"""True and empirical risk across the class, on the sample on screen."""

import numpy as np

from tui_erm.core.live.gaps import Profile, Standing
from tui_erm.notation import whole
from tui_erm.ui.charts.axes import Axis, percent_axis
from tui_erm.ui.charts.canvas import Canvas
from tui_erm.ui.charts.inks import Glyph, Ink, Shade
from tui_erm.ui.charts.plot import Plot
from tui_erm.ui.state.scene import Scene

PARTS = ("true", "empirical", "choice", "best", "widest", "tolerance", "deceptive")
CUTS = {"θ": "threshold", "area": "disc's area"}
TOPS = (0.6, 0.7)  # few, so that the axis seldom moves from one sample to the next


def draw(canvas: Canvas, scene: Scene) -> None:
    profile, shown = scene.results.profile, scene.results.shown
    if not (profile and shown):
        Plot(canvas, Axis(0, 1, label=lambda _: ""), percent_axis(0, TOPS[0]))
        return
    x, standing = profile.position, profile.standing
    highest = max(profile.empirical.max(), standing.true.max() if standing else 0)
    with Plot(canvas, _rules_axis(profile), percent_axis(0, next((top for top in TOPS if highest <= top), 1))) as plot:
        banded = standing and scene.shows("tolerance", usually=scene.focus == "epsilon")
        if standing and banded:
            _draw_band(plot, profile, standing, scene.settings.epsilon)
        if scene.shows("empirical", usually=True):
            _draw_empirical(plot, profile)
        if standing and scene.shows("true", usually=True):
            plot.line([plot.x.low, *x, plot.x.high], np.pad(standing.true, 1, "edge"), Ink.TRUE, "true risk", at=0.8)
        with_choice = scene.shows("choice", usually=True)
        if with_choice:  # named first, so that its name stands nearest
            plot.marks(profile.chosen, shown.empirical, Glyph.CHOICE, Ink.STRONG, _pick_name(plot, profile))
        if standing and banded:
            plot.marks(x[standing.outside], profile.empirical[standing.outside], Glyph.BEYOND, Ink.WARN)
        elif standing and scene.shows("widest", usually=True):
            _draw_widest(plot, profile, standing)
        if standing and scene.shows("deceptive", usually=True):
            plot.marks(x[standing.deceptive], 0, Glyph.DECEPTIVE, Ink.WARN, "bad, yet perfect")
        if standing and scene.shows("best", in_detail=False):
            best = standing.true.argmin()
            plot.marks(x[best], standing.true[best], Glyph.BEST, Ink.TRUE, f"truly best ({Glyph.BEST})")
        if with_choice:
            plot.marks(profile.chosen, shown.empirical, Glyph.CHOICE, Ink.STRONG)


def extent(scene: Scene) -> str:
    """Which rules are drawn: of a large class, only some."""
    profile, size = scene.results.profile, scene.experiment.learner.capacity.size
    if not (profile and size) or size.count == len(profile.position):
        return "every rule"
    return f"{whole(len(profile.position))} of the {size} rules"


def _rules_axis(profile: Profile) -> Axis:
    x = profile.position
    if profile.axis is None:
        return Axis(x[0] - 0.5, x[-1] + 0.5, "rules, best first" if profile.standing else "rules", whole=True)
    margin = 0.5 * (len(x) == 1)
    return Axis(x[0] - margin, x[-1] + margin, CUTS.get(profile.axis, profile.axis))


def _draw_band(plot: Plot, profile: Profile, standing: Standing, epsilon: float) -> None:
    x, true = [plot.x.low, *profile.position, plot.x.high], np.pad(standing.true, 1, "edge")
    plot.band(x, true - epsilon, true + epsilon, Shade.TOLERANCE, "true risk ± ε", Ink.TOLERANCE, at=0.1)


def _draw_empirical(plot: Plot, profile: Profile) -> None:
    """Neighbouring cuts are alike, and are joined. Other rules are not."""
    x, empirical, name = profile.position, profile.empirical, "empirical risk"
    if len(x) <= plot.area.width // 3:
        plot.marks(x, empirical, Glyph.POINT, Ink.EMPIRICAL, name)
    else:
        (plot.line if profile.axis else plot.dots)(x, empirical, Ink.EMPIRICAL, name, at=0.2)


def _widest(profile: Profile, standing: Standing) -> int:
    return int(np.abs(profile.empirical - standing.true).argmax())


def _pick_name(plot: Plot, profile: Profile) -> str:
    """Among other marks the name may stand some way off, so there it shows its own."""
    name, standing = "ERM's pick", profile.standing
    if standing is None:
        return name
    apart = abs(int(plot.columns(profile.position[_widest(profile, standing)]) - plot.columns(profile.chosen)))
    return f"{name} ({Glyph.CHOICE})" if apart < len(name) or standing.deceptive.any() else name


def _draw_widest(plot: Plot, profile: Profile, standing: Standing) -> None:
    """It takes only the rows whose middles it spans, or it would look a row longer than it is."""
    place = _widest(profile, standing)
    low, high = sorted((profile.empirical[place], standing.true[place]))
    inset = min(high - low, (plot.y.high - plot.y.low) / max(plot.area.height - 1, 1)) / 2
    if high > low:
        heights = np.linspace(low + inset, high - inset, 2 * plot.area.height)
        plot.marks(profile.position[place], heights, Glyph.GAP, Ink.WARN, "largest gap")
