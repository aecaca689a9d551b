"""The k best intervals of a running total, by 2k running maxima.

An interval gains the total at its end less the total at its start. After each pass, `best[i]` is the most that can be
gained with one more end placed at or before row i.
"""

from collections.abc import Iterable

import numpy as np

from tui_erm.core.numerics.arrays import WIDE_BATCH, Floats, Ints, Numbers, narrowest, running


def best_ends(totals: Numbers, k: int) -> tuple[Numbers, Ints]:
    """The most that k intervals can gain, and the 2k rows where they start and end, each the leftmost that will do."""
    best, improvements = np.zeros_like(totals), []
    for end in range(2 * k):
        _place_end(best, totals, end)
        improvements.append(best[1:] > best[:-1])
    index = np.arange(1, len(totals), dtype=narrowest(*totals.shape))[:, None]
    rows = [np.full(totals.shape[1], len(totals) - 1, index.dtype)]
    for improved in reversed(improvements):
        rows.append(((improved & (index <= rows[-1])) * index).max(axis=0))
    return best[-1], np.array(rows[:0:-1])


def _place_end(best: Numbers, totals: Numbers, end: int) -> None:
    running(np.maximum, (np.add if end % 2 else np.subtract)(best, totals, out=best))


def best_gain(blocks: Iterable[Floats], k: int) -> Floats:
    """The gain of `best_ends` alone. It takes the rows in blocks, which stay in the cache through all 2k passes.

    A narrow block is cut into pieces that run side by side, and each then catches up with the pieces before it.
    """
    carried: dict[int, Floats] = {}
    for block in blocks:
        trials = block.shape[1]
        pieces = max(1, 4 * WIDE_BATCH // trials)
        padded = np.concatenate([block, block[-1:].repeat(-len(block) % pieces, axis=0)])
        totals = padded.reshape(pieces, -1, trials).swapaxes(0, 1).reshape(-1, pieces * trials).copy()
        best = np.zeros_like(totals)
        for end in range(2 * k):
            _place_end(best, totals, end)
            before = np.vstack([carried.get(end, np.full(trials, -np.inf)), best[-1].reshape(pieces, trials)])
            np.maximum.accumulate(before, out=before)
            np.maximum(best, before[:-1].ravel(), out=best)
            carried[end] = before[-1]
    return carried[2 * k - 1]
