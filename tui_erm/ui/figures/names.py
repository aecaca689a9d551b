"""Naming things where they lie, once the layout is known. All measures here are in pixels."""

from itertools import product

import numpy as np
from matplotlib.axes import Axes
from matplotlib.text import Annotation
from msgspec import Struct
from numpy.typing import ArrayLike

from tui_erm.core.numerics.arrays import Floats
from tui_erm.ui.charts.chart import Side
from tui_erm.ui.charts.inks import Ink
from tui_erm.ui.figures.paper import colour, typeset

ANCHORS = 60  # tried along a line
DIRECTIONS = [each for each in product((0, 1, -1), (1, -1, 0)) if any(each)]
COVERED = 100.0  # the cost of covering another thing


class Name(Struct, frozen=True):
    """Of a line, or of marks, or of what lies between a line and a `floor`."""

    text: str
    ink: Ink
    x: ArrayLike
    y: ArrayLike
    at: float | None = None
    side: Side | None = None
    floor: ArrayLike | None = None
    joined: bool = True
    height: float | None = None  # as a share, near which the name of an upright should stand


def place(axes: Axes, names: list[Name]) -> list[Name]:
    """Everything drawn has a name, if an empty one. Returns those that do not fit."""
    traces = [_pixels(axes, name.x, name.y, name.joined) for name in names]
    left_out, taken = [], np.zeros((0, 2))
    for name, trace in sorted(zip(names, traces, strict=True), key=lambda each: len(each[1])):  # marks choose first
        is_seen = len(trace) if name.floor is None else not np.allclose(name.floor, name.y)
        if not (name.text and is_seen):
            continue
        label = axes.annotate(typeset(name.text), (0, 0), (0, 0), textcoords="offset points", annotation_clip=False)
        label.set(color=colour(name.ink), ha="center", va="center", in_layout=False, zorder=10)
        half = np.array(label.get_window_extent().size) / 2
        rivals = np.concatenate([taken, *(each for each in traces if each is not trace)])
        if name.floor is None:
            anchor, middle = _beside(axes, name, trace, rivals, half)
        elif (inside := _inside(axes, name, rivals, half)) is not None:
            anchor = middle = inside
        else:
            label.remove()
            left_out.append(name)
            continue
        _move(axes, label, anchor, middle)
        if name.floor is None and (np.abs(middle - anchor) - half).max() > (2.4 if name.joined else 1.4) * half[1]:
            _draw_leader(axes, label, anchor, middle, half)
        taken = np.concatenate([taken, middle + half * np.array(list(product(np.linspace(-1, 1, 25), (-1, 0, 1))))])
    return left_out


def _move(axes: Axes, label: Annotation, anchor: Floats, middle: Floats) -> None:
    """It is tied to a point of the data, so that it follows when the figure is restyled."""
    label.xy = tuple(axes.transData.inverted().transform(anchor))
    label.set_position(tuple((middle - anchor) * 72 / axes.figure.dpi))


def _draw_leader(axes: Axes, label: Annotation, anchor: Floats, middle: Floats, half: Floats) -> None:
    """A line to its anchor, from the nearest point of a name's box."""
    edge = tuple((anchor.clip(middle - half - 1, middle + half + 1) - anchor) * 72 / axes.figure.dpi)
    line = {"arrowstyle": "-", "lw": 0.7, "color": label.get_color(), "shrinkA": 0, "shrinkB": 5}
    axes.annotate("", label.xy, edge, textcoords="offset points", arrowprops=line, in_layout=False)


def _pixels(axes: Axes, x: ArrayLike, y: ArrayLike, joined: bool) -> Floats:
    """The points that can be seen, and if they are joined, one every few pixels between them."""
    points = axes.transData.transform(np.column_stack(np.broadcast_arrays(*np.atleast_1d(x, y))).astype(float))
    points = points.clip(-1e4, 1e4)
    if joined and len(points) > 1:
        counts = np.nan_to_num(np.hypot(*np.diff(points, axis=0).T) / 3).astype(int) + 1
        points = np.concatenate([np.linspace(*ends) for ends in zip(points, points[1:], counts + 1, strict=False)])
    low, high = axes.bbox.get_points()
    return points[((points >= low - 1) & (points <= high + 1)).all(axis=1)]


def _clearance(middles: Floats, half: Floats, points: Floats) -> Floats:
    """How far a box at each of these middles is from the nearest point: below zero, it covers one."""
    across, up = (np.abs(np.subtract.outer(middles[:, axis], points[:, axis])) - half[axis] for axis in (0, 1))
    return np.maximum(across, up).min(axis=1, initial=np.inf)


def _sticks_out(axes: Axes, middles: Floats, half: Floats) -> Floats:
    low, high = axes.bbox.get_points()
    return ((middles - half < low + 2) | (middles + half > high)).any(axis=1)


def _beside(axes: Axes, name: Name, trace: Floats, rivals: Floats, half: Floats) -> tuple[Floats, Floats]:
    """A point of what is named, and the middle of a name close by it, which is well clear of anything else."""
    gap = half[1] * (0.5 if name.joined else 1)
    anchors = trace[:: max(1, len(trace) // ANCHORS)]
    steps = np.array([(half + far * gap) * direction for far in (1, 3, 6) for direction in DIRECTIONS])
    middles, anchors = (anchors[:, None] + steps).reshape(-1, 2), anchors.repeat(len(steps), axis=0)
    near, clear = _clearance(middles, half, trace) / gap, _clearance(middles, half, rivals) / gap
    cost = COVERED * ((near < 0.6) * 1.0 + (clear < 0.4) + 10 * _sticks_out(axes, middles, half))
    cost += near + 1.5 * np.clip(near + 2.5 - clear, 0, 6)  # or it would seem to name the other
    shares = (middles - axes.bbox.min) / axes.bbox.size
    if name.at is not None:
        cost += 6 * np.abs(shares[:, 0] - name.at)
    if name.height is not None:
        cost += 12 * np.abs(shares[:, 1] - name.height)
    if name.side:
        cost += 3 * ((middles[:, 1] > anchors[:, 1]) != (name.side == "above"))
    return anchors[cost.argmin()], middles[cost.argmin()]


def _inside(axes: Axes, name: Name, rivals: Floats, half: Floats) -> Floats | None:
    """The middle of the roomiest place between its two edges."""
    assert name.floor is not None
    x, *edges = np.broadcast_arrays(name.x, name.floor, name.y)
    across = axes.transData.transform(np.column_stack([x, edges[0]]))[:, 0]
    columns = np.linspace(across[0], across[-1], 4 * ANCHORS)
    heights = (np.interp(columns, across, axes.transData.transform(np.column_stack([x, y]))[:, 1]) for y in edges)
    low, high = (each.clip(*axes.bbox.intervaly) for each in heights)
    middles = np.concatenate([np.column_stack([columns, low + (high - low) * up])[::4] for up in (0.5, 0.25, 0.75)])
    sides = [np.column_stack([columns[[end] * 2], [low[end], high[end]]]) for end in (0, -1)]
    walls = np.concatenate([np.column_stack([columns, low]), np.column_stack([columns, high]), *sides, rivals])
    room = np.where(_sticks_out(axes, middles, half), -1, _clearance(middles, half, walls))
    best = np.nan_to_num(np.minimum(room, 3 * half[1]) - np.abs(middles[:, 0] - columns.mean()) / 200, nan=-9).argmax()
    return middles[best] if room[best] > 0 else None
