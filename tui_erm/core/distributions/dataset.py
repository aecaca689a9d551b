"""A table of labelled examples, as the core sees it."""

from dataclasses import dataclass, field, replace
from typing import NamedTuple

import numpy as np

from tui_erm.core.numerics.arrays import Bools, Ints, Numbers
from tui_erm.core.numerics.lazy import cached_property

MISSING = ""  # the category of a gap


def gaps_first(values: Numbers) -> Numbers:
    """A missing number sorts below all others."""
    return np.where(np.isnan(values), -np.inf, values)


class Ranking(NamedTuple):
    """One feature, sorted."""

    distinct: Numbers  # its values in rising order, with NaN first
    ranks: Ints  # the position of each row's value among them

    @classmethod
    def of(cls, values: Numbers) -> "Ranking":
        distinct, ranks = np.unique(gaps_first(values), return_inverse=True)
        return cls(np.where(distinct == -np.inf, np.nan, distinct), ranks.astype(np.int32))


@dataclass(frozen=True, eq=False)
class Dataset:
    """Columns by name, in the file's order.

    A feature is finite floats, with NaN for a gap, unless it is in `categories`: then it is positions in that list.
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

    @cached_property
    def all_points(self) -> "Dataset":
        """Every row that a predictor may be asked about."""
        if (later := self.later) is None:
            return self
        return replace(
            self,
            labels=np.concatenate([self.labels, later.labels]),
            features={name: np.concatenate([own, later.features[name]]) for name, own in self.features.items()},
            predictions={
                name: np.concatenate([own, later.predictions[name]]) for name, own in self.predictions.items()
            },
            categories=later.categories,
            later=None,
        )

    @cached_property
    def rankings(self) -> dict[str, Ranking]:
        """Sorted once, for every class and every noise level."""
        return {name: Ranking.of(values) for name, values in self.features.items()}

    @cached_property
    def cells(self) -> tuple[Ints, Ints]:
        """Rows that agree in every feature share a cell. This is one row from each cell, and the cell of each row."""
        cell_of_row = np.zeros(len(self.labels), np.int64)
        for distinct, ranks in self.rankings.values():
            _, examples, cell_of_row = np.unique(cell_of_row * len(distinct) + ranks, True, True)
            if len(examples) == len(cell_of_row):  # no later feature can split a cell
                break
        return examples, cell_of_row

    def as_written(self, name: str, rows: Ints) -> list[float | str]:
        """Some rows of a feature, as a file would hold them."""
        values = self.features[name][rows].tolist()
        if name in self.categories:
            return [self.categories[name][code] for code in values]
        return [MISSING if np.isnan(value) else value for value in values]
