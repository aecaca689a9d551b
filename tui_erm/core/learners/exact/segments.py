"""The k best intervals of a running total, by placing their 2k ends one at a time.

An interval gains the total at its end less the total at its start. After each end has been placed, `best[i]` is the
most that can be gained with that end at or before row i. In every array, the last axis counts the trials.
"""

from collections.abc import Iterable, Sequence

import numpy as np

from tui_erm.core.numerics.arrays import WIDE_BATCH, Bools, Floats, Ints, Numbers, narrowest, running
from tui_erm.core.numerics.dropping import drop_if_unwanted


def best_ends(totals: Numbers, ks: Sequence[int]) -> list[tuple[Numbers, Ints]]:
    """For each k: the most that k intervals can gain, and the rows of their ends, each the leftmost that will do.

    One pass gives every k, since the first 2k ends are placed in the same way however many follow.
    """
    best = np.zeros_like(totals)
    gains, improved = [], []
    for end in range(2 * max(ks)):
        _place_end(best, totals, end)
        gains.append(best[-1].copy())
        improved.append(best[1:] > best[:-1])
    return [(gains[2 * k - 1], _trace_back(improved[: 2 * k])) for k in ks]


def _place_end(best: Numbers, totals: Numbers, end: int) -> None:
    drop_if_unwanted()
    closes_an_interval = end % 2 == 1
    if closes_an_interval:
        best += totals
    else:
        best -= totals
    running(np.maximum, best)


def _trace_back(improved: Sequence[Bools]) -> Ints:
    """From the last end to the first: each lies where its `best` last improved, at or before the end after it."""
    last_row, trials = improved[0].shape
    row_numbers = np.arange(1, last_row + 1, dtype=narrowest(last_row + 1, trials))[:, None]
    limit = np.full(trials, last_row, row_numbers.dtype)
    rows = []
    for improved_here in reversed(improved):
        drop_if_unwanted()
        reach = max(1, int(limit.max()))
        allowed = improved_here[:reach] & (row_numbers[:reach] <= limit)
        limit = (allowed * row_numbers[:reach]).max(axis=0)
        rows.append(limit)
    return np.array(rows[::-1])


def best_gain(blocks: Iterable[Floats], k: int) -> Floats:
    """The gain of `best_ends` alone. It takes the rows in blocks, which stay in the cache through all 2k ends."""
    carried: dict[int, Floats] = {}  # for each end, the last row of `best` in the block before
    for block in blocks:
        trials = block.shape[1]
        totals = _side_by_side(block, pieces=max(1, 4 * WIDE_BATCH // trials))
        best = np.zeros_like(totals)
        for end in range(2 * k):
            _place_end(best, totals, end)
            carried[end] = _catch_up(best, carried.get(end, np.full(trials, -np.inf)))
    return carried[2 * k - 1]


def _side_by_side(block: Floats, pieces: int) -> Floats:
    """Cut a narrow block into pieces that stand beside each other, since NumPy is fast only on wide rows."""
    trials = block.shape[1]
    padding = block[-1:].repeat(-len(block) % pieces, axis=0)
    stacked = np.concatenate([block, padding]).reshape(pieces, -1, trials)
    return stacked.swapaxes(0, 1).reshape(-1, pieces * trials).copy()


def _catch_up(best: Floats, before_block: Floats) -> Floats:
    """Raise each piece to the best of all that came before it, and return the best after the last piece."""
    after_each_piece = best[-1].reshape(-1, len(before_block))
    so_far = np.maximum.accumulate(np.vstack([before_block, after_each_piece]))
    np.maximum(best, so_far[:-1].ravel(), out=best)
    return so_far[-1]
