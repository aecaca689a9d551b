"""Decision stumps: a threshold on one numeric column of a table, in either direction."""

from dataclasses import replace
from functools import lru_cache

import numpy as np

from tui_erm.core.distributions.base import Distribution
from tui_erm.core.distributions.dataset import Dataset
from tui_erm.core.distributions.table import Table
from tui_erm.core.learners.exact.base import LARGEST_GRID, Family, HypothesisClass, Member
from tui_erm.core.learners.exact.cells import TableCells
from tui_erm.core.learners.exact.listed import CellClass
from tui_erm.core.numerics.arrays import Bools, Floats, Ints, Numbers
from tui_erm.core.numerics.lazy import cached_property
from tui_erm.core.numerics.sampling import method_costs
from tui_erm.core.theory.size import Size
from tui_erm.errors import InputError
from tui_erm.notation import exactly


@lru_cache(maxsize=2)
def _distinct_values(data: Dataset) -> list[Floats]:
    return [np.unique(column) for column in data.features.values()]


def _stump_count(table: Table) -> int:
    return min(2 * sum(map(len, _distinct_values(table.data))), LARGEST_GRID)


class Stumps(Family, frozen=True, tag="stumps"):
    """A cut at every distinct value. With `hypotheses`, only that many: medians first, then quartiles, and so on."""

    hypotheses: int | float | str | None = None

    def build(self, distribution: Distribution) -> HypothesisClass:
        table = self.require(distribution, Table, needs="'table'")
        if not table.data.features:
            raise InputError("The class 'stumps' needs a numeric column, and this table has none.")
        every = _stump_count(table)
        return TableStumps(table, every if self.hypotheses is None else self.count(Size.parse(self.hypotheses), every))

    def steps(self, distribution: Distribution) -> list[Size]:
        table = self.require(distribution, Table, needs="'table'")
        every, columns = _stump_count(table), len(table.data.features)
        levels = (2 * columns * (2**level - 1) for level in (1, 2, 3, 4, 5, 6, 8, 10, 13))
        counts = {2, every, self.count(self.on(table).size), *(count for count in levels if count < every)}
        return [Size(count) for count in sorted(counts)]


class TableStumps(CellClass):
    """The first members say +1 from their cut up; the rest say +1 below the same cuts."""

    quick = False

    def __init__(self, table: Table, members: int) -> None:
        super().__init__(table, TableCells(table), members)
        self.table, self.names, self.upward = table, list(table.data.features), (members + 1) // 2

    @cached_property
    def _cuts(self) -> tuple[list[Floats], Ints, Ints]:
        """Each column's cuts, where each column starts in the list of all cuts, and which cuts run downward too."""
        values = _distinct_values(self.table.data)
        order = np.argsort(np.concatenate([_coarseness(len(column)) for column in values]), kind="stable")
        kept = np.zeros(len(order), bool)
        kept[order[: self.upward]] = True
        kept_by_column = np.split(kept, np.cumsum([len(column) for column in values])[:-1])
        cuts = [column[keep] for column, keep in zip(values, kept_by_column, strict=True)]
        # An odd size leaves the finest cut with one direction only.
        unpaired = [kept[: order[self.upward - 1]].sum()] if self.members % 2 else []
        return cuts, np.cumsum([0, *map(len, cuts)]), np.delete(np.arange(self.upward), np.array(unpaired, int))

    @cached_property
    def _passed(self) -> list[Ints]:
        """For each column, how many of its cuts lie at or below each cell."""
        columns = (column[self.table.cells[0]] for column in self.table.data.features.values())
        pairs = zip(self._cuts[0], columns, strict=True)
        return [np.searchsorted(cuts, column, side="right").astype(np.int32) for cuts, column in pairs]

    def _unpack(self, index: int) -> tuple[int, int, bool]:
        """A member's column, the rank of its cut there, and whether it says +1 upward."""
        _, starts, downward = self._cuts
        cut = index if index < self.upward else downward[index - self.upward]
        column = int(np.searchsorted(starts, cut, side="right")) - 1
        return column, int(cut - starts[column]), index < self.upward

    def name(self, index: int) -> str:
        column, rank, upward = self._unpack(index)
        return f"{self.names[column]} {'≥' if upward else '<'} {exactly(self._cuts[0][column][rank])}"

    def member(self, index: int) -> Member:
        column, rank, _ = self._unpack(index)
        return replace(super().member(index), cut=float(self._cuts[0][column][rank]), column=self.names[column])

    def labels(self, members: Ints) -> Bools:
        return np.array([(self._passed[column] > rank) == up for column, rank, up in map(self._unpack, members)])

    def cost(self, n: int) -> float:
        rows = len(self.table.data.labels)
        return 100 + min(method_costs(rows, n)) + 5 * self.members + 4 * rows + 10 * len(self.names) * min(n, rows)

    def errors(self, tables: Numbers) -> Numbers:
        """A running sum along each column, over occupied cells. A downward stump errs where its twin does not."""
        cuts, starts, downward = self._cuts
        negatives, positives = tables
        trials = tables.shape[-1]
        trial, cell = np.nonzero((negatives != positives).T)
        votes = positives[cell, trial] - negatives[cell, trial]
        errors = np.empty((trials, self.members), np.promote_types(tables.dtype, np.int32))
        missed = negatives.sum(axis=0, dtype=errors.dtype)[:, None]
        for passed, start, count in zip(self._passed, starts, map(len, cuts), strict=False):
            steps = np.zeros((trials, count + 1), errors.dtype)
            np.add.at(steps.ravel(), trial * (count + 1) + passed[cell], votes.astype(errors.dtype))
            steps[:, :1] += missed
            np.cumsum(steps[:, :-1], axis=1, out=errors[:, start : start + count])
        twins = errors[:, downward] if self.members % 2 else errors[:, : self.upward]
        np.subtract(missed + positives.sum(axis=0, dtype=errors.dtype)[:, None], twins, out=errors[:, self.upward :])
        return errors.T


def _coarseness(count: int) -> Ints:
    """For each rank among `count` values, the round of repeated halving that first reaches it."""
    rounds = np.full(count, 64, np.int8)
    for level in range(count.bit_length(), 0, -1):
        rounds[np.arange(1, 2**level) * count >> level] = level
    return rounds
