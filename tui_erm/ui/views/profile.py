"""True and empirical risk across the class, on the sample on screen."""

import numpy as np

from tui_erm.ui.charts.axes import Axis
from tui_erm.ui.charts.canvas import Canvas
from tui_erm.ui.charts.inks import Ink, Shade
from tui_erm.ui.charts.panel import panel
from tui_erm.ui.charts.plot import Plot
from tui_erm.ui.state.scene import Scene


def draw_profile(canvas: Canvas, title: str, scene: Scene) -> None:
    profile, shown, epsilon = scene.results.profile, scene.results.shown, scene.settings.epsilon
    ranked = bool(profile and profile.axis == "members")
    area = panel(canvas, title)
    if not (profile and shown):
        Plot(area, Axis(0, 1, label=lambda _: ""), Axis(0, 1))
        return
    x, true, empirical = profile.position, profile.standing.true, profile.empirical
    margin = 0.5 if ranked or len(x) == 1 else 0
    top = 0.6 if max(true.max() + min(epsilon, 0.1), empirical.max()) <= 0.62 else 1
    with Plot(
        area, Axis(x[0] - margin, x[-1] + margin, profile.axis, whole=ranked), Axis(0, max(top, empirical.max()))
    ) as plot:
        if scene.truth:
            wide, levels = np.concatenate([[plot.x.low], x, [plot.x.high]]), np.pad(true, 1, mode="edge")
            plot.band(wide, levels - epsilon, levels + epsilon, Shade.TOLERANCE)
        if len(x) <= plot.area.width // 3:
            plot.marks(x, empirical, "•", Ink.EMPIRICAL)
        else:
            (plot.dots if ranked else plot.line)(x, empirical, Ink.EMPIRICAL, "empirical")
        if scene.truth:
            plot.line(wide, levels, Ink.TRUE, "true")
            plot.marks(x[profile.standing.outside], empirical[profile.standing.outside], "×", Ink.WARN)
            plot.marks(x[profile.standing.deceptive], 0, "!", Ink.WARN)
        plot.upright(profile.chosen)
        plot.marks(profile.chosen, shown.empirical, "◆", Ink.STRONG, "ERM")
