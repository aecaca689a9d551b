"""The sample on screen, with what ERM made of it."""

import numpy as np

from tui_erm.core.distributions.circle import Circle
from tui_erm.core.distributions.line import Line
from tui_erm.core.distributions.table import Table
from tui_erm.core.learners.exact.stumps import TableStumps
from tui_erm.core.live.sample import Shown
from tui_erm.core.numerics.arrays import Floats, Numbers
from tui_erm.notation import plain
from tui_erm.ui.charts.axes import Axis
from tui_erm.ui.charts.canvas import Canvas
from tui_erm.ui.charts.inks import Ink, Shade
from tui_erm.ui.charts.panel import mark_key, panel, shade_key
from tui_erm.ui.charts.plot import Plot
from tui_erm.ui.state.scene import Scene
from tui_erm.ui.views.profile import draw_profile

GLYPHS, INKS = ("o", "+"), (Ink.NEGATIVE, Ink.POSITIVE)
LEGEND_COLUMNS = 16
LABEL_KEYS = [mark_key(INKS[1], "+", "+1"), mark_key(INKS[0], "o", "−1")]


def is_wide(scene: Scene) -> bool:
    """Whether the picture is a strip, which fits under a chart; the others go beside it."""
    distribution = scene.scenario.distribution
    on_line = isinstance(distribution, Line) and not isinstance(distribution, Circle)
    return on_line or isinstance(scene.experiment.hypotheses, TableStumps)


def draw_picture(canvas: Canvas, scene: Scene) -> None:
    distribution, shown = scene.scenario.distribution, scene.results.shown
    title = {None: "One sample", "failure": "ERM fails", "gap": "A large gap"}[shown.given if shown else None]
    if isinstance(distribution, Circle):
        _draw_circle(canvas, title, scene, distribution)
    elif isinstance(distribution, Line):
        _draw_line(canvas, title, scene, distribution)
    elif isinstance(distribution, Table) and is_wide(scene):
        _draw_column(canvas, title, scene, distribution)
    else:
        draw_profile(canvas, title, scene)


def _scatter(plot: Plot, shown: Shown, across: Floats, up: Floats) -> None:
    """The sample's first points. Those that ERM gets wrong are drawn last, in the warning ink."""
    x, y = shown.sample.x[: len(across)], shown.sample.y[: len(across)]
    wrong = shown.predictor.predict(x) != y
    for missed in (False, True):
        for label in (0, 1):
            picked = (y == label) & (wrong == missed)
            plot.marks(across[picked], up[picked], GLYPHS[label], Ink.WARN if missed else INKS[label])


def _shade_regions(canvas: Canvas, scene: Scene, line: Line, x: Floats, inside: Numbers | bool = True) -> None:
    if shown := scene.results.shown:
        says = shown.predictor.predict(line.points_at(x))
        canvas.shade(Shade.PLUS, np.broadcast_to(says & inside, (canvas.height, canvas.width)))
        if scene.truth:
            wrong = (line.positive_chance(x) - 0.5) * np.where(says, 1, -1) < 0
            canvas.shade(Shade.DIFFERS, np.broadcast_to(wrong & inside, (canvas.height, canvas.width)))


def _region_keys(scene: Scene) -> list[str]:
    return [shade_key(Shade.PLUS, "ERM says +1"), *([shade_key(Shade.DIFFERS, "differs")] if scene.truth else [])]


def _draw_circle(canvas: Canvas, title: str, scene: Scene, circle: Circle) -> None:
    target = [mark_key(Ink.TRUE, "─", "target")] if scene.truth else []
    legend = [*LABEL_KEYS, *target, *_region_keys(scene)]
    if canvas.width >= 2 * canvas.height + LEGEND_COLUMNS - 2:  # a short panel has more room beside the circle
        area, side = panel(canvas, title).beside(2 * canvas.height - 2, gap=1)
        for row, entry in enumerate(legend):
            side.write(0, row, entry)
    else:
        area = panel(canvas, title, "  ".join(legend), "  ".join(LABEL_KEYS))
    rows = min(area.height, area.width // 2)  # cells are twice as tall as wide
    area = area.part((area.width - 2 * rows) // 2, (area.height - rows) // 2, 2 * rows, rows)
    radius = float(np.sqrt(circle.outer_area / np.pi))
    plot = Plot(area, Axis(-radius, radius), Axis(-radius, radius), axes=False)
    up = radius * (1 - (2 * np.arange(rows) + 1) / max(rows, 1))
    areas = np.pi * np.add.outer(up**2, plot.centres**2)
    _shade_regions(area, scene, circle, areas, areas <= circle.outer_area)
    turn = np.linspace(0, 2 * np.pi, 61)
    for ring, ink in [(circle.outer_area, Ink.FRAME), *([(circle.inner_area, Ink.TRUE)] if scene.truth else [])]:
        plot.line(np.sqrt(ring / np.pi) * np.cos(turn), np.sqrt(ring / np.pi) * np.sin(turn), ink)
    if shown := scene.results.shown:
        _scatter(plot, shown, *shown.sample.x[: max(100, rows * rows // 2)].T)


def _cut_keys(scene: Scene, with_best: bool) -> list[str]:
    shown, facts = scene.results.shown, scene.results.facts
    keys = [mark_key(Ink.EMPIRICAL, "┃", f"ERM {plain(shown.predictor.name)[:40] if shown else '…'}")]
    return [*keys, mark_key(Ink.TRUE, "┊", f"best {facts.best.name}")] if with_best and facts and scene.truth else keys


def _draw_line(canvas: Canvas, title: str, scene: Scene, line: Line) -> None:
    shown, facts = scene.results.shown, scene.results.facts
    best_cut = facts.best.cut if facts else None
    keys = _region_keys(scene) if best_cut is None else _cut_keys(scene, with_best=True)
    if canvas.width >= 110:
        keys = [mark_key(Ink.WARN, "+o", "ERM's errors"), *keys, *(_region_keys(scene) if best_cut is not None else [])]
    plot = _strip(_strip_panel(canvas, title, keys), Axis(*line.span, "x"))
    _shade_regions(plot.area, scene, line, plot.centres)
    edges = np.linspace(*line.span, 2 * plot.area.width + 1)
    _fill_strip(plot, scene, edges, line.table(edges)[:, 1:-1], shown.sample.x if shown else np.empty(0))
    if best_cut is not None and scene.truth:
        plot.upright(best_cut, Ink.TRUE)


def _draw_column(canvas: Canvas, title: str, scene: Scene, table: Table) -> None:
    """The one column of the table that ERM's stump looks at."""
    area = _strip_panel(canvas, title, _cut_keys(scene, with_best=False))
    if (shown := scene.results.shown) and shown.predictor.column is not None:
        if shown.predictor.cut is None:  # a category has no axis
            area.paragraph(1, f"ERM says +1 where {plain(shown.predictor.name)}.", Ink.DIM)
            return
        values, labels = table.data.features[shown.predictor.column], table.data.labels
        low, high = float(np.nanmin(values)), float(np.nanmax(values))
        high = high if high > low else low + max(1, abs(low))
        if not 1e-9 * max(abs(low), 1e-200) < high - low < 1e200:
            area.paragraph(1, "This column's values are too close together, or too far apart, to draw.", Ink.DIM)
            return
        plot = _strip(area, Axis(low, high))
        edges, step = np.linspace(plot.x.low, plot.x.high, 25), len(values) // 20_000 + 1
        masses = np.array([np.histogram(values[::step][labels[::step] == label], edges)[0] for label in (0, 1)])
        _fill_strip(plot, scene, edges, masses, values[shown.sample.x])


def _strip_panel(canvas: Canvas, title: str, keys: list[str]) -> Canvas:
    return panel(canvas, title, "  ".join([*LABEL_KEYS, *keys]), "  ".join(keys))


def _strip(canvas: Canvas, axis: Axis) -> Plot:
    return Plot(canvas, axis, Axis(0, 1), y_labels=False)


def _fill_strip(plot: Plot, scene: Scene, edges: Floats, masses: Numbers, places: Floats) -> None:
    """The +1 points lie along the top and the −1 points along the bottom, with both densities between them."""
    height, shown = max(plot.area.height, 1), scene.results.shown
    lanes = max(1, height // 4)
    if scene.truth and masses.size:
        floor, room = lanes / height, (height - 2 * lanes) / height
        for label in (0, 1):
            heights = floor + room * 0.99 * masses[label] / max(masses.max(), 1e-300) + 1e-9
            plot.line((edges[:-1] + edges[1:]) / 2, heights, INKS[label])
    if shown:
        places = places[: 2000 * lanes]
        depth = (np.arange(len(places)) % lanes + 0.5) / height
        _scatter(plot, shown, places, np.where(shown.sample.y[: len(places)], 1 - depth, depth))
        if (cut := shown.predictor.cut) is not None:
            plot.marks(cut, (np.arange(lanes, height - lanes) + 0.5) / height, "┃", Ink.EMPIRICAL)
