"""One column's cells, stored compactly while the file streams past."""

from collections import defaultdict
from functools import cached_property
from itertools import count

import numpy as np

from tui_erm.core.numerics.arrays import Bools, Floats
from tui_erm.files.tables.grid import Cells, TwoValued
from tui_erm.files.tables.numbers import NumberList

MOST_SPELLINGS = 256


class Column:
    """One byte a cell while the spellings are few, as labels are; after that, numbers."""

    def __init__(self, name: str) -> None:
        self.name = name
        self.varied = False
        self.numbers = NumberList()  # each coded spelling once, then every cell past the coded ones
        self._code_of: dict[str, int] = defaultdict(count().__next__)
        self._codes = bytearray()

    def extend(self, cells: Cells) -> None:
        """Add the next cells."""
        if isinstance(cells, TwoValued):
            self._extend_two_valued(cells)
        elif self.varied:
            self.numbers.extend(cells)
        else:
            self._encode(cells)

    def finish(self) -> None:
        """Stop coding, and read the spellings as numbers."""
        if not self.varied:
            self.numbers.extend(list(self._code_of))

    @cached_property
    def counts(self) -> dict[str, int]:
        """How often each spelling occurs among the coded cells, in order of appearance."""
        codes = np.frombuffer(self._codes, dtype=np.uint8)
        return {spelling: int(np.count_nonzero(codes == code)) for spelling, code in self._code_of.items()}

    def first(self, spelling: str) -> int:
        """The first example that has this spelling."""
        return self._codes.index(self._code_of[spelling])

    def example_of(self, position: int) -> int:
        """The example behind an entry of `numbers`."""
        past = position - len(self._code_of)
        return self._codes.index(position) if past < 0 else len(self._codes) + past

    def take_labels(self, signs: list[bool]) -> Bools:
        """The column, given the sign of each spelling; this empties it, so that no table is held twice."""
        codes, self._codes = self._codes, bytearray()
        return np.frombuffer(codes.translate(bytes(signs).ljust(MOST_SPELLINGS, b"\0")), dtype=np.bool_)

    def as_numbers(self) -> Floats:
        """The column, if `numbers` met no fault."""
        values = self.numbers.values
        return np.concatenate([values[np.frombuffer(self._codes, dtype=np.uint8)], values[len(self._code_of) :]])

    def _extend_two_valued(self, cells: TwoValued) -> None:
        if len(self._code_of) + 2 > MOST_SPELLINGS:
            self.extend(cells.cells())
            return
        codes = bytes([self._code_of[cells.first], self._code_of[cells.second]])
        self._codes += cells.is_second.tobytes().translate(codes.ljust(MOST_SPELLINGS, b"\0"))

    def _encode(self, cells: list[str]) -> None:
        try:
            self._codes += bytes(map(self._code_of.__getitem__, cells))
        except ValueError:  # the newest spelling's code does not fit in a byte
            cut = cells.index(self._code_of.popitem()[0])
            self._encode(cells[:cut])
            self.finish()
            self.varied = True
            self.numbers.extend(cells[cut:])
