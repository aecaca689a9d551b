"""True and empirical risk across the class, on the sample on screen."""

import numpy as np

from tui_erm.ui.charts.axes import Axis
from tui_erm.ui.charts.canvas import Canvas
from tui_erm.ui.charts.inks import Ink, Shade
from tui_erm.ui.charts.plot import Plot, Stroke, line_key, mark_key, panel, shade_key
from tui_erm.ui.state.scene import Scene


def draw_profile(canvas: Canvas, title: str, scene: Scene) -> None:
    profile, shown, look, epsilon = scene.results.profile, scene.results.shown, scene.look, scene.settings.epsilon
    ranked = bool(profile and profile.axis == "members")
    stroke = Stroke.POINTS if ranked else Stroke.DASHED
    legend = [line_key(look, Ink.EMPIRICAL, stroke, "empirical"), mark_key(Ink.STRONG, "◆", "ERM")]
    if scene.truth:
        legend = [line_key(look, Ink.TRUE, Stroke.SOLID, "true"), shade_key(Shade.TOLERANCE, "±ε"), *legend]
        legend.append(mark_key(Ink.WARN, "×", "gap > ε"))
        if profile and profile.deceptive.any():
            legend.append(mark_key(Ink.WARN, "!", "bad, yet perfect"))
    area = panel(canvas, title, legend)
    if not (profile and shown):
        Plot(area, Axis(0, 1, label=lambda _: ""), Axis(0, 1))
        return
    x, true, empirical = profile.position, profile.true, profile.empirical
    margin = 0.5 if ranked or len(x) == 1 else 0
    top = 0.6 if max(true.max() + min(epsilon, 0.1), empirical.max()) <= 0.62 else 1
    plot = Plot(
        area, Axis(x[0] - margin, x[-1] + margin, profile.axis, whole=ranked), Axis(0, max(top, empirical.max()))
    )
    if scene.truth:
        wide, levels = np.concatenate([[plot.x.low], x, [plot.x.high]]), np.pad(true, 1, mode="edge")
        plot.band(wide, levels - epsilon, levels + epsilon, Shade.TOLERANCE)
    if len(x) <= plot.area.width // 3:
        plot.marks(x, empirical, "•", Ink.EMPIRICAL)
    else:
        plot.line(x, empirical, Ink.EMPIRICAL, stroke)
    if scene.truth:
        plot.line(wide, levels, Ink.TRUE)
        plot.marks(x[profile.outside], empirical[profile.outside], "×", Ink.WARN)
        plot.marks(x[profile.deceptive], 0, "!", Ink.WARN)
    plot.upright(profile.chosen, "┊", Ink.FRAME)
    plot.marks(profile.chosen, shown.fit.empirical, "◆", Ink.STRONG)
