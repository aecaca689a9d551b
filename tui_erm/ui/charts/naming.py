"""Finding a place for a name: beside what it names, clear of everything else."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from tui_erm.core.numerics.arrays import Bools, Floats

FAR = 99.0
LINE, TEXT = 8.0, 30.0  # the cost of covering one cell of each


def _rows_to(cells: Bools) -> Floats:
    """For each cell, how many rows away the nearest of these cells in its column is."""
    rows = np.arange(len(cells))[:, None]
    above = np.maximum.accumulate(np.where(cells, rows, -FAR), axis=0)
    below = np.minimum.accumulate(np.where(cells, rows, len(cells) + FAR)[::-1], axis=0)[::-1]
    return np.minimum(rows - above, below - rows)


def _spans(grid: Floats | Bools, length: int, margin: int, outside: float) -> Floats:
    """For each place where a name may start, the cells under it and in its margins."""
    padded = np.full((len(grid), grid.shape[1] + 2 * margin), outside)
    padded[:, margin : margin + grid.shape[1]] = grid
    return sliding_window_view(padded, length + 2 * margin, axis=1)


def place(length: int, named: Bools, rivals: Bools, taken: Floats, at: float, inside: bool) -> tuple[int, int] | None:
    """The column and row at which to start a name.

    `named` is what it names, `rivals` what it could be taken to name, and `taken` the cost of covering each cell.
    It keeps near the share `at` of the width, so that it holds still while its line settles.
    """
    width = named.shape[1]
    if length > width or not named.any():
        return None
    touched = _spans(taken, length, 1, 0).max(axis=2)
    covered = _spans(taken, length, 0, 0).sum(axis=2) + np.where(touched < TEXT, 0.3, 1) * touched
    covered += 0.05 * _spans(taken, length, 2, 0).max(axis=2)  # or two names would read as one
    if inside:
        distance = _spans(_rows_to(named), length, 0, FAR).min(axis=2)
        astray = 6 * (1 - _spans(named, length, 0, 0).mean(axis=2)) + distance
        astray -= 0.3 * np.minimum(_spans(_rows_to(~named), length, 0, FAR).min(axis=2), 3)
    else:
        near = _spans(_rows_to(named), length, 2, FAR)
        distance = np.maximum(near.min(axis=2), 1)
        rival = _spans(_rows_to(rivals & ~named), length, 1, FAR).min(axis=2)
        astray = 2 * distance**2 + 1.5 * np.clip(distance + 1 - rival, 0, 3) + 0.2 * np.minimum(near, 4).mean(axis=2)
    middles = (np.arange(width - length + 1) + length / 2) / width
    cost = covered + astray + 4 * np.abs(middles - at)
    row, column = np.unravel_index(cost.argmin(), cost.shape)
    return int(column), int(row)
