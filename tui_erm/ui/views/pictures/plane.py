"""Points in the plane, over the regions of a rule in half blocks."""

import math
from itertools import product
from typing import cast

import numpy as np
from msgspec.structs import replace

from tui_erm.core.distributions.altered import Altered
from tui_erm.core.distributions.line import Line
from tui_erm.core.distributions.plane import Plane
from tui_erm.core.numerics.arrays import Bools, Floats
from tui_erm.core.numerics.sampling import generator
from tui_erm.core.predictor import Predictor
from tui_erm.notation import counted
from tui_erm.ui.charts.axes import Axis
from tui_erm.ui.charts.canvas import Canvas
from tui_erm.ui.charts.inks import Glyph, Ink, Shade
from tui_erm.ui.charts.panel import mark_key, panel, shade_key
from tui_erm.ui.charts.plot import Plot
from tui_erm.ui.charts.text import inked, unbroken
from tui_erm.ui.views.pictures.subject import GLYPHS, INKS, LABEL_KEYS, Frame, Subject

KEY_ROWS, KEY_COLUMNS, PAIR_COLUMNS = 4, 23, 42
WIDE_KEY = 33  # columns in which a key that has no entries for the truth takes only two rows


def _aspect(frame: Frame) -> float:
    """Half way from a square to the frame's own shape, since rows are scarce."""
    left, right, bottom, top = frame
    return math.sqrt(min(max((right - left) / (top - bottom), 0.5), 2))


def plane_plot(canvas: Canvas, frame: Frame) -> Plot:
    """The largest plot, at the top left, for this frame. A cell is twice as tall as it is wide."""
    left, right, bottom, top = frame
    aspect = _aspect(frame)
    rows = max(1, min(canvas.height, math.ceil(canvas.width / (2 * aspect))))
    area = canvas.part(width=min(canvas.width, round(2 * aspect * rows)), height=rows)
    return Plot(area, Axis(left, right), Axis(bottom, top), axes=False)


def most_points(plot: Plot) -> int:
    """More would hide the regions behind them."""
    return max(100, plot.area.width * plot.area.height // 40 * 10)


def draw(canvas: Canvas, subject: Subject) -> None:
    """In a shifted world new points get a picture of their own, or else they are dots in the sample's."""
    body, frame = canvas.part(y=1), subject.frame
    pair = subject.shifted and canvas.width >= PAIR_COLUMNS
    key_rows = KEY_ROWS if body.width < WIDE_KEY else 3 if subject.law and body.width < PAIR_COLUMNS else 2
    if axis_names(subject):
        key_rows += len(body.wrap("  ".join(_axis_keys(subject))))
    beside = not pair and body.width - KEY_COLUMNS > _aspect(frame) * 2 * (body.height - key_rows)
    if pair:
        room = body.part(width=body.width // 2 - 1, height=body.height - key_rows)
    else:
        room = body.part(width=body.width - KEY_COLUMNS) if beside else body.above(-key_rows)[0]
    plot = plane_plot(room, frame)
    plot.area.answer("picture")
    in_sample = replace(subject, law=None) if pair else subject
    keys = [*_axis_keys(subject), LABEL_KEYS, *_draw_regions(plot, in_sample)]
    cells = "" if subject.cell_edges is None else counted(len(subject.cell_edges) + 1, "cell")
    wrong, hiding = False, ""
    if pair:
        right = panel(canvas.part(x=room.width + 2), "New points")
        other = plane_plot(right.part(0, 0, room.width, room.height), frame)
        keys += _draw_regions(other, subject)
        wrong = _draw_points(other, subject, *new_points(subject, most_points(other)))
    elif subject.shifted:
        _draw_dots(plot, subject, *new_points(subject, most_points(plot)))
        keys.append(mark_key(Ink.DIM, "." if canvas.look.ascii else "⠢", "new points"))
    if subject.trying:
        _draw_boundary(plot, subject.trying)
        keys.append(mark_key(Ink.STRONG, "." if canvas.look.ascii else "⠒", "working rule"))
    if subject.sample:
        points, labels, _ = subject.first_points(most_points(plot))
        wrong |= _draw_points(plot, in_sample, points, labels)
        hiding = subject.hiding(plot.visible(*points.T))
    if subject.handle:
        plot.marks(*subject.handle, Glyph.CHOICE, subject.ink)
    keys += [mark_key(Ink.WARN, "+o", "errors")] if wrong and canvas.look.colours else []
    key_area = body.part(x=plot.area.width + 1) if beside else body.part(y=plot.area.height)
    title = subject.scored_title if _draw_keys(key_area, keys, hiding) else hiding
    panel(canvas.part(width=room.width if pair else None), title, cells)


def axis_names(subject: Subject) -> tuple[str, str] | None:
    """Where the scenario gives either."""
    names = subject.scene.scenario.x_name, subject.scene.scenario.y_name
    return None if names == ("x", "y") else names


def _axis_keys(subject: Subject) -> list[str]:
    names = axis_names(subject) or ()
    return [mark_key(Ink.TEXT, arrow, name) for arrow, name in zip("→↑", names, strict=False)]


def _draw_keys(area: Canvas, keys: list[str], remark: str) -> bool:
    """Returns whether the remark, if there is one, found room after them."""
    text = "  ".join(dict.fromkeys(keys))
    remarked = area.wrap(f"{text}  {inked(Ink.DIM, unbroken(remark))}")
    fits = bool(remark) and len(remarked) <= area.height and area.measure(remark) <= area.width
    for row, entry in enumerate((remarked if fits else area.wrap(text))[: area.height]):
        area.write(0, row, entry)
    return fits or not remark


def _draw_points(plot: Plot, subject: Subject, points: Floats, labels: Bools) -> bool:
    """Those that the rule gets wrong are drawn last, in the ink of errors. Returns whether there are any."""
    wrong = subject.wrong_on(points, labels)
    if subject.rule:
        _shade_under(plot, subject, points, says=labels != wrong)
    for missed, label in product((False, True), (0, 1)):
        x, y = points[(labels == label) & (wrong == missed)].T
        plot.marks(x, y, GLYPHS[label], Ink.WARN if missed else INKS[label])
    return bool(wrong.any())


def _densities(subject: Subject, points: Floats) -> Floats:
    """Of new points, as [label, point]."""
    assert subject.law is not None
    densities = cast(Plane, subject.law.in_training).label_densities(points)
    if not subject.shifted:
        return densities
    shift = subject.scene.settings.shift
    return (1 - shift) * densities + shift * _other_law(subject).label_densities(points)


def _other_law(subject: Subject) -> Plane:
    """This sample's own, since a random target is drawn anew for each."""
    return cast(Plane, cast(Altered, subject.law).shifted)


def _differs(subject: Subject, points: Floats, says: Bools) -> Bools:
    """Where the rule gives the less likely label. Among noisy labels that is too much to show unasked."""
    if subject.law is None or not subject.scene.shows("target", usually=subject.noiseless):
        return np.zeros(len(points), bool)
    negatives, positives = _densities(subject, points)
    density = negatives + positives
    matters = density > 0.01 * density.max(initial=0)  # far out in a normal law's tail no point ever falls
    return np.where(says, negatives > positives, positives > negatives) & matters


def regions(subject: Subject, points: Floats) -> dict[Shade, tuple[Bools, str]]:
    """From the back to the front: which of these points each shade covers, and what it means."""
    inside = np.any([law.density_at(points) > 0 for law in subject.laws], axis=0)
    if not (subject.rule or subject.law):
        return {Shade.BAR: (inside, "")}
    if not subject.rule:
        likelier = _densities(subject, points).argmax(axis=0) > 0
        return {Shade.MINUS: (inside, ""), Shade.PLUS: (inside & likelier, "the target says +1")}
    says = np.asarray(subject.rule.predict(points), bool)
    wrong = "wrong on new points" if subject.noiseless else "mostly wrong here"  # under noise it is right now and then
    return {
        Shade.MINUS: (inside, f"{subject.says} −1"),
        Shade.PLUS: (inside & says, f"{subject.says} +1"),
        Shade.DIFFERS: (inside & _differs(subject, points, says), wrong),
    }


def _draw_regions(plot: Plot, subject: Subject) -> list[str]:
    """Returns their keys."""
    found = regions(subject, np.stack([each.ravel() for each in plot.pixels], axis=-1))
    halves = 2 * plot.area.height, plot.area.width
    if not plot.area.look.shaded:
        _draw_outline(plot, next(iter(found.values()))[0].reshape(halves))
    for shade, (cells, _) in found.items():
        plot.region(cells.reshape(halves), shade)
    keys = [shade_key(Shade.PLUS, found[Shade.PLUS][1])] if Shade.PLUS in found else []
    if not subject.rule:
        return keys
    _draw_cell_edges(plot, subject)
    minus = [shade_key(Shade.MINUS, "−1")] if plot.area.look.shaded else []
    differs, words = found[Shade.DIFFERS]
    return [*keys, *minus, *([shade_key(Shade.DIFFERS, words)] if differs.any() else [])]


def _draw_outline(plot: Plot, inside: Bools) -> None:
    """Without shades, only this shows where points can fall."""
    padded = np.pad(inside, 1)
    edge = inside & ~(padded[:-2, 1:-1] & padded[2:, 1:-1] & padded[1:-1, :-2] & padded[1:-1, 2:])
    x, y = plot.pixels
    plot.dots(x[edge], y[edge], Ink.FRAME)


def _shade_under(plot: Plot, subject: Subject, points: Floats, says: Bools) -> None:
    """A cell that holds a point shows what the rule says at that very point, which a memorizer knows."""
    inside = (np.abs(plot.x.unit(points[:, 0]) - 0.5) <= 0.5) & (np.abs(plot.y.unit(points[:, 1]) - 0.5) <= 0.5)
    for shade, picked in ((Shade.MINUS, ~says), (Shade.PLUS, says), (Shade.DIFFERS, _differs(subject, points, says))):
        x, y = points[picked & inside & (plot.area.cells.size > 0)].T
        plot.area.shade(shade, (plot.rows(y), plot.columns(x)))


def _draw_boundary(plot: Plot, rule: Predictor) -> None:
    """A dot wherever the rule changes its label, between neighbours in a grid as fine as braille."""
    across = np.linspace(plot.x.low, plot.x.high, 2 * plot.area.width + 1)
    up = np.linspace(plot.y.low, plot.y.high, 4 * plot.area.height + 1)
    grid = np.stack(np.meshgrid(across, up), axis=-1)
    says = rule.predict(grid.reshape(-1, 2)).reshape(grid.shape[:2])
    changes = (says[1:, 1:] != says[:-1, 1:]) | (says[1:, 1:] != says[1:, :-1])
    x, y = ((grid[1:, 1:] + grid[:-1, :-1])[changes] / 2).T
    plot.dots(x, y, Ink.STRONG)


def _draw_cell_edges(plot: Plot, subject: Subject) -> None:
    """A memorizer's cells lie along a line, and each of its places is a ring."""
    edges = subject.cell_edges
    if edges is not None and len(edges) < plot.area.height * 0.75:
        ring = cast(Line, subject.scene.distribution).points_at(edges)
        turn = np.linspace(0, 2 * np.pi, 6 * plot.area.width)
        radii = np.hypot(*ring.T)[:, None]
        plot.dots((radii * np.cos(turn)).ravel(), (radii * np.sin(turn)).ravel(), Ink.DIM)


def new_points(subject: Subject, count: int) -> tuple[Floats, Bools]:
    """From the law that true risks are taken under. They are the same points in every picture."""
    assert subject.law is not None
    rng, moved = generator(0), round(count * subject.scene.settings.shift)
    parts = ((subject.law.in_training, count - moved), (_other_law(subject), moved))
    points, labels = zip(*(law.draw_points(rng, rng, n) for law, n in parts if n), strict=True)
    return np.concatenate(points), np.concatenate(labels)


def _draw_dots(plot: Plot, subject: Subject, points: Floats, labels: Bools) -> None:
    wrong = subject.wrong_on(points, labels)
    for ink, picked in ((INKS[0], ~labels & ~wrong), (INKS[1], labels & ~wrong), (Ink.WARN, wrong)):
        plot.dots(points[picked, 0], points[picked, 1], ink)
