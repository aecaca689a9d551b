"""The largest of any range of a fixed array, in constant time."""

import numpy as np

from tui_erm.core.numerics.arrays import Floats, Ints

BLOCK = 16


class RangeMaxima:
    """A sparse table: the maximum of 1, 2, 4, … blocks from each block on. Blocks keep it as small as the array.

    A range runs from a start up to, but without, a stop. It is never empty, nor longer than `longest`.
    """

    def __init__(self, values: Floats, longest: int) -> None:
        self.values = values
        blocks = np.maximum.reduceat(values, np.arange(0, len(values), BLOCK))
        most_blocks = longest // BLOCK + 2
        self._table = np.tile(blocks, (most_blocks.bit_length(), 1))
        for level in range(1, len(self._table)):
            half, below = 2 ** (level - 1), self._table[level - 1]
            self._table[level, :-half] = np.maximum(below[:-half], below[half:])

    def at_most(self, starts: Ints, stops: Ints) -> Floats:
        """A quick upper limit on each maximum: that of all the blocks that the range touches."""
        return self._of_blocks(starts // BLOCK, (stops - 1) // BLOCK + 1)

    def exactly(self, starts: Ints, stops: Ints) -> Floats:
        """Both ends one by one, and the whole blocks between them from the table."""
        steps = np.arange(BLOCK)[:, None]
        ends = np.vstack([np.minimum(starts + steps, stops - 1), np.maximum(stops - 1 - steps, starts)])
        maxima = self.values.take(ends).max(axis=0)
        first, past = starts // BLOCK + 1, stops // BLOCK
        long = first < past
        maxima[long] = np.maximum(maxima[long], self._of_blocks(first[long], past[long]))
        return maxima

    def _of_blocks(self, first: Ints, past: Ints) -> Floats:
        """Two runs whose length is a power of two cover any run."""
        level = np.frexp((past - first).astype(np.float32))[1] - 1
        row = level * self._table.shape[1]
        return np.maximum(self._table.take(row + first), self._table.take(row + past - (1 << level)))
