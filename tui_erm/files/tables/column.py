"""One column's cells, stored compactly."""

import struct
from collections import defaultdict
from collections.abc import Sequence
from itertools import count
from operator import itemgetter

import numpy as np
from msgspec import Struct
from msgspec.structs import replace
from numpy.dtypes import StringDType
from numpy.typing import ArrayLike

from tui_erm.core.numerics.arrays import Bools, Ints, Numbers
from tui_erm.core.numerics.lazy import cached_property

FEW_SPELLINGS = 2000
GLANCE = 1000  # rows that show what kind of column it is


class Column(Struct, frozen=True, eq=False, dict=True):
    """Row i holds entries[codes[i]]. The entries are text, or the numbers of a frame, and may repeat."""

    name: str
    entries: Numbers
    codes: Ints

    @classmethod
    def of(cls, name: str, cells: Numbers) -> "Column":
        return cls(name, cells, np.arange(len(cells), dtype=np.int32))

    def __len__(self) -> int:
        return len(self.codes)

    @property
    def is_numeric_array(self) -> bool:
        return self.entries.dtype.kind in "iuf"

    def cell(self, example: int) -> str:
        text = str(self.entries[self.codes[example]])
        return text.removesuffix(".0") if self.is_numeric_array else text

    def only(self, examples: Bools) -> "Column":
        used, codes = np.unique(self.codes[examples], return_inverse=True)
        return replace(self, entries=self.entries[used], codes=codes.astype(np.int32))

    @cached_property
    def glance(self) -> "Column":
        """Rows from all over the column, few enough to look at one by one."""
        if len(self) <= GLANCE:
            return self
        rows = np.random.default_rng(0).integers(len(self), size=GLANCE)  # even steps could fall in with a pattern
        return Column.of(self.name, self.entries[self.codes[rows]])

    @cached_property
    def _distinct(self) -> tuple[list[str], Ints]:
        """Each spelling once, and the position of each entry among them."""
        if self.entries.dtype.kind in "biuf":
            values, positions = np.unique(self.entries, return_inverse=True)
            return [str(value).removesuffix(".0") for value in values], positions
        position_of: dict[str, int] = defaultdict(count().__next__)
        positions = np.fromiter(map(position_of.__getitem__, self.entries.tolist()), np.int32)
        return list(position_of), positions

    @property
    def spellings(self) -> list[str]:
        return self._distinct[0]

    @cached_property
    def counts(self) -> dict[str, int]:
        """How often each spelling occurs."""
        counts = np.bincount(self._distinct[1], np.bincount(self.codes, minlength=len(self.entries)))
        return dict(zip(self.spellings, counts.astype(int).tolist(), strict=True))

    def spread(self, by_spelling: ArrayLike) -> Numbers:
        """One value for each row, from one for each spelling."""
        return np.asarray(by_spelling)[self._distinct[1]][self.codes]


class Collector:
    """Gathers a column in pieces: two bytes a cell while its spellings are few, as labels are, and then its text."""

    def __init__(self) -> None:
        self._code_of: dict[str, int] = defaultdict(count().__next__)
        self._codes: list[Ints] = []
        self._rest: list[Numbers] = []

    def extend(self, cells: Sequence[str]) -> None:
        """Add from 1 to 60,000 more cells."""
        if len(self._code_of) > FEW_SPELLINGS:
            self._rest.append(np.array(cells, StringDType()))
        else:
            # Twice as fast as a loop or `np.fromiter`, and this is most of the work on a long file.
            codes = itemgetter(*cells)(self._code_of) if len(cells) > 1 else [self._code_of[cells[0]]]
            self._codes.append(np.frombuffer(struct.pack(f"{len(cells)}H", *codes), np.uint16))

    def finish(self, name: str) -> Column:
        """The column. The pieces are let go, so that no table is held twice."""
        entries = np.concatenate([np.array(list(self._code_of), StringDType()), *self._rest])
        rest = [np.arange(len(self._code_of), len(entries), dtype=np.int32)] if self._rest else []
        codes = np.concatenate([*self._codes, *rest])
        self._code_of, self._codes, self._rest = {}, [], []
        return Column(name, entries, codes)
