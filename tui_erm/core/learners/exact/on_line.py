"""Classes whose cells lie on a line. Several sizes can see the same sample: count it where all their edges cut."""

import math
from abc import abstractmethod
from collections.abc import Sequence
from functools import lru_cache, reduce
from typing import cast

import numpy as np

from tui_erm.core.batch import Comparison
from tui_erm.core.learners.exact.base import HypothesisClass
from tui_erm.core.learners.exact.cells import LineCells
from tui_erm.core.numerics.arrays import Floats, Ints, Numbers, for_scanning, narrowest, running
from tui_erm.core.numerics.sampling import method_costs
from tui_erm.core.settings import Ties

MOST_CELLS = 10**5  # of all the sizes together
CELL_COST = 12  # rough nanoseconds


class OnLineCells(HypothesisClass):
    cells: LineCells

    @abstractmethod
    def learn(
        self, tables: Ints, others: Ints, ties: Ties, rng: np.random.Generator
    ) -> tuple[Numbers, Floats, Numbers]:
        """Of ERM's choice on each table: its errors there, its true risk, and its errors on the other table."""

    def compare_cost(self, classes: Sequence[HypothesisClass], n: int) -> float:
        cells = sum(each.parts for each in classes)
        if cells > MOST_CELLS:
            return math.inf
        return 100 + min(method_costs(2 * cells, n)) + CELL_COST * cells

    def compare(
        self, classes: Sequence[HypothesisClass], rng: np.random.Generator, n: int, held: int, trials: int, ties: Ties
    ) -> Comparison:
        sizes = cast(Sequence[OnLineCells], classes)  # an infinite class comes last, and is then the one asked
        finest = _finest(tuple(each.cells for each in sizes))
        learning, aside = (_counts_below(finest, rng, points, trials) for points in (n, held))
        found = []
        for each in sizes:
            ends = np.searchsorted(finest.edges, [*each.cells.edges, np.inf])
            found.append(each.learn(_tables(learning, ends), _tables(aside, ends), ties, rng))
        errors, true, held_errors = map(np.array, zip(*found, strict=True))
        return Comparison(errors / n, true, held_errors / held if held else None)

    def cross_validate(
        self,
        classes: Sequence[HypothesisClass],
        rng: np.random.Generator,
        folds: Sequence[int],
        trials: int,
        ties: Ties,
    ) -> Comparison:
        sizes, n = cast(Sequence[OnLineCells], classes), sum(folds)
        finest = _finest(tuple(each.cells for each in sizes))
        by_fold = [_counts_below(finest, rng, points, trials).astype(narrowest(n, trials)) for points in folds]
        found = []
        for each in sizes:
            ends = np.searchsorted(finest.edges, [*each.cells.edges, np.inf])
            tables = [_tables(counts, ends) for counts in by_fold]
            whole = reduce(np.add, tables)
            risks = [
                each.learn(whole - fold, fold, ties, rng)[2] / points
                for fold, points in zip(tables, folds, strict=True)
            ]
            errors, true, _ = each.learn(whole, whole, ties, rng)
            found.append((errors / n, true, np.mean(risks, axis=0)))
        return Comparison(*map(np.array, zip(*found, strict=True)))


@lru_cache(maxsize=4)
def _finest(each_cells: tuple[LineCells, ...]) -> LineCells:
    edges = np.unique(np.concatenate([cells.edges for cells in each_cells]))
    return LineCells(each_cells[0].line, lambda: edges)


def _counts_below(cells: LineCells, rng: np.random.Generator, n: int, trials: int) -> Ints:
    """counts[label, cell, trial] of n fresh points, in that cell or any before it."""
    counts = cells.sampler.draw(rng, n, trials)
    for of_label in counts:
        running(np.add, of_label)
    return counts


def _tables(counts_below: Ints, ends: Ints) -> Ints:
    """The counts in the larger cells that end with these."""
    tables = for_scanning(counts_below[:, ends])
    tables[:, 1:] -= counts_below[:, ends[:-1]]
    return tables
