"""A table of labelled examples, as the core sees it."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from msgspec import Struct, field
from msgspec.structs import replace

from tui_erm.core.distributions.given_rows import GivenRows
from tui_erm.core.numerics.arrays import Bools, Ints, Numbers
from tui_erm.core.numerics.lazy import cached_property
from tui_erm.notation import counted

MISSING = ""  # the category of a gap
LOWEST = np.finfo(float).min


def gaps_first(values: Numbers) -> Numbers:
    """Keys to sort by. A missing number sorts below all others, so −∞ moves up to make room."""
    return np.where(np.isnan(values), -np.inf, np.maximum(values, LOWEST))


class SortedFeature(NamedTuple):
    """One feature, sorted."""

    distinct: Numbers  # its values in rising order, with NaN first
    ranks: Ints  # the position of each row's value among them

    @classmethod
    def of(cls, values: Numbers) -> "SortedFeature":
        distinct, ranks = np.unique(gaps_first(values), return_inverse=True)
        distinct[ranks] = values  # in place of their keys
        return cls(distinct, ranks.astype(np.int32))

    def ranks_of(self, values: Numbers, is_category: bool) -> Ints:
        """A new number takes the rank of the nearest below it. With none, or for a new category, the rank is −1."""
        known, new = gaps_first(self.distinct), gaps_first(values)
        ranks = np.searchsorted(known, new, side="right").astype(np.int32) - 1
        return np.where(known[ranks] == new, ranks, -1) if is_category else ranks


class Dataset(Struct, frozen=True, eq=False, dict=True):
    """Columns by name, in the file's order.

    A feature is floats, with NaN for a gap, unless it is in `categories`: then it is positions in that list.
    A point is the index of a row. The `later` rows, which only a shift brings, are numbered on from the last.
    """

    label: str
    label_names: tuple[str, str]  # how the file spells −1 and +1
    labels: Bools
    features: dict[str, Numbers]
    categories: dict[str, tuple[str, ...]] = field(default_factory=dict)
    predictions: dict[str, Bools] = field(default_factory=dict)  # the features that are spelled like the labels
    left_out: dict[str, str] = field(default_factory=dict)  # the reason for each column that is no feature
    unlabelled_rows: int = 0
    encoding: str | None = None
    remarks: tuple[str, ...] = ()  # whatever else the reader skipped or assumed
    later: "Dataset | None" = None  # the same columns; its categories start with these
    is_cut: bool = False  # whether the label is an amount, and `label_names` the two sides of a cut
    given: GivenRows | None = None  # where the table came from a DataFrame
    with_copies: "Dataset | None" = None  # the rows as they were read, where their copies have been left out

    @cached_property
    def positives(self) -> int:
        return int(np.count_nonzero(self.labels))

    @cached_property
    def baseline_risk(self) -> float:
        """The risk of always giving the commoner label."""
        rows = len(self.labels)
        return min(self.positives, rows - self.positives) / rows

    @cached_property
    def originals(self) -> Ints:
        """The rows that are no copy, in every feature and the label, of an earlier row."""
        _, cell_of_row = self.cells
        _, first_rows = np.unique(2 * cell_of_row + self.labels, return_index=True)
        return np.sort(first_rows)

    @cached_property
    def duplicates(self) -> int:
        return len(self.labels) - len(self.originals)

    @cached_property
    def disputed(self) -> int:
        """The rows that another row equals in every feature, but not in the label."""
        _, cell_of_row = self.cells
        rows, positives = np.bincount(cell_of_row), np.bincount(cell_of_row, self.labels)
        return int(rows[(positives > 0) & (positives < rows)].sum())

    def keeping(self, distinct: bool) -> "Dataset":
        """Without the copies or with them again, among the later rows too."""
        every = self.with_copies or self
        rows = every.without_copies if distinct else every
        return replace(rows, later=self.later.keeping(distinct)) if self.later else rows

    @cached_property
    def without_copies(self) -> "Dataset":
        dropped = f"Left out {counted(self.duplicates, 'row')} equal to an earlier one, as asked"
        remark = dropped if self.duplicates else "No row is a copy of another"
        return replace(self.only(self.originals), remarks=(*self.remarks, remark), with_copies=self)

    def only(self, rows: Ints) -> "Dataset":
        return replace(
            self,
            labels=self.labels[rows],
            features={name: values[rows] for name, values in self.features.items()},
            predictions={name: calls[rows] for name, calls in self.predictions.items()},
            given=self.given and self.given.only(rows),
        )

    @cached_property
    def all_points(self) -> "Dataset":
        """Every row that a predictor may be asked about."""
        if (later := self.later) is None:
            return self
        return replace(
            self,
            labels=np.concatenate([self.labels, later.labels]),
            features={name: np.concatenate([first, later.features[name]]) for name, first in self.features.items()},
            predictions={
                name: np.concatenate([first, later.predictions[name]]) for name, first in self.predictions.items()
            },
            categories=later.categories,
            later=None,
        )

    @cached_property
    def rankings(self) -> dict[str, SortedFeature]:
        """Sorted once, for every class and every noise level."""
        return {name: SortedFeature.of(values) for name, values in self.features.items()}

    @cached_property
    def point_ranks(self) -> dict[str, Ints]:
        """Of every point, the later ones too, among this table's distinct values."""
        if (later := self.later) is None:
            return {name: ranking.ranks for name, ranking in self.rankings.items()}
        return {
            name: np.append(ranking.ranks, ranking.ranks_of(later.features[name], name in self.categories))
            for name, ranking in self.rankings.items()
        }

    @cached_property
    def cells(self) -> tuple[Ints, Ints]:
        """Rows that agree in every feature share a cell. This is one row from each cell, and the cell of each row."""
        return _cells(len(self.labels), self.rankings.values())

    @cached_property
    def cell_of_point(self) -> Ints:
        """The same with the later rows, one feature at a time, so that the table is not copied."""
        later = self.later
        assert later is not None
        columns = (np.concatenate([values, later.features[name]]) for name, values in self.features.items())
        return _cells(len(self.labels) + len(later.labels), map(SortedFeature.of, columns))[1]

    @cached_property
    def carried_over(self) -> int:
        """The later rows that equal one of these in every feature and the label."""
        assert self.later is not None
        rows, cells = len(self.labels), 2 * self.cell_of_point
        return int(np.isin(cells[rows:] + self.later.labels, cells[:rows] + self.labels).sum())

    def as_written(self, name: str, rows: Ints) -> list[float | str]:
        """Some rows of a feature, as a file would hold them."""
        values = self.features[name][rows].tolist()
        if name in self.categories:
            return [self.categories[name][code] for code in values]
        return [MISSING if np.isnan(value) else value for value in values]


def _cells(rows: int, rankings: Iterable[SortedFeature]) -> tuple[Ints, Ints]:
    cell_of_row = np.zeros(rows, np.int64)
    for distinct, ranks in rankings:
        _, examples, cell_of_row = np.unique(cell_of_row * len(distinct) + ranks, True, True)
        if len(examples) == rows:  # no further feature can split a cell
            break
    return examples, cell_of_row
