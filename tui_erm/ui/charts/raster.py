"""The plotext adapter: series in unit coordinates go in, and braille cells come out.

plotext aborts the process on a NaN or a far outlier, so it only ever sees whole dots inside its frame.
"""

from functools import lru_cache
from typing import Any

import numpy as np

from tui_erm.core.numerics.arrays import Floats, Ints, Numbers

BRAILLE = 0x2800
DOTS_ACROSS, DOTS_DOWN = 2, 4
_FAR = 1e6  # frames beyond which a slope no longer shows


def rasterise(x: Floats, y: Floats, width: int, height: int, joined: bool = True) -> Numbers:
    """Each cell's dots as bits. The frame runs from 0 to 1 both ways, and a NaN breaks a line."""
    points = np.clip([x, y], -_FAR, _FAR).T.reshape(-1, 2)
    if joined:
        points = _with_crossings(_with_crossings(points, 0), 1)
    inside: Any = ((points >= 0) & (points <= 1)).all(axis=1)
    if not (inside.any() and width > 0 and height > 0):
        return np.zeros((max(height, 0), max(width, 0)), np.uint32)
    frame = np.array([DOTS_ACROSS * width, DOTS_DOWN * height])
    dots = np.minimum(points[inside] * frame, frame - 1).astype(np.int32)
    if joined:
        continues = np.concatenate([[False], inside[:-1]])[inside]
        moved = np.concatenate([[True], np.diff(dots, axis=0).any(axis=1)]) | ~continues
        return _draw(np.column_stack([dots, continues])[moved].astype(np.int32).tobytes(), width, height)
    return _set_dots(dots, width, height)


def _with_crossings(points: Floats, axis: int) -> Floats:
    """Add a point wherever the line crosses the frame's edge, so that dropping what lies outside keeps its slope."""
    for edge in (0, 1):
        before, after = points[:-1, axis] - edge, points[1:, axis] - edge
        if len(at := np.flatnonzero(before * after < 0)):
            share = (before[at] / (before[at] - after[at]))[:, None]
            crossings = points[at] + share * (points[at + 1] - points[at])
            crossings[:, axis] = edge
            points = np.insert(points, at + 1, crossings, axis=0)
    return points


@lru_cache(maxsize=128)
def _draw(path: bytes, width: int, height: int) -> Numbers:
    """Draw on a bare figure whose coordinates count dots. A series that has not moved by a dot is not drawn again."""
    import plotext  # on first use, since some screens draw no line

    x, y, continues = np.frombuffer(path, np.int32).reshape(-1, 3).T
    figure = plotext.figure
    figure.clear()
    plotext.terminal.limit(False, False)  # or the figure shrinks to the real terminal
    figure.plot_size(width, height)
    figure.axes(False)
    for name, dots in (("x", DOTS_ACROSS * width), ("y", DOTS_DOWN * height)):
        figure.ruler(name).alignment("edge").lim(0, dots).ticks([])
    signal = figure.signal((x + 0.5).tolist(), (y + 0.5).tolist(), marker="braille")
    for index in np.flatnonzero(continues).tolist():
        signal.line(index)
    figure.draw(signal)
    rows = figure.build().string(colorless=True).replace("\n", "")
    codes = np.frombuffer(rows.encode("utf-32-le"), np.uint32).reshape(height, width)
    return np.where(codes > BRAILLE, codes - BRAILLE, 0).astype(np.uint32)


def _set_dots(dots: Ints, width: int, height: int) -> Numbers:
    """Lone dots need no line drawing, and plotext would take them one call at a time."""
    bits = np.array([[64, 4, 2, 1], [128, 32, 16, 8]], np.uint32)[dots[:, 0] % DOTS_ACROSS, dots[:, 1] % DOTS_DOWN]
    cells = np.zeros((height, width), np.uint32)
    np.bitwise_or.at(cells, (height - 1 - dots[:, 1] // DOTS_DOWN, dots[:, 0] // DOTS_ACROSS), bits)
    return cells
