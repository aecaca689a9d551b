"""A table whose rows are the whole population, so that true risks stay exact."""

import math
from typing import ClassVar, Literal

import numpy as np

from tui_erm.core.distributions.base import Columns, Distribution, Domain
from tui_erm.core.distributions.dataset import Dataset
from tui_erm.core.numerics.arrays import Bools, Floats, Ints, Numbers
from tui_erm.core.numerics.lazy import cached_property
from tui_erm.core.numerics.strict import denoised
from tui_erm.core.predictor import Predictor
from tui_erm.core.sample import Sample
from tui_erm.notation import counted, left_out_lines, listing, shortened


class TableFile(Distribution, frozen=True, tag="table"):
    """A table as a scenario file names it, before it has been read. docs/tables.md explains the keys."""

    path: str
    label: str | int
    positive: str | int | float | bool | None = None
    ignore: str | tuple[str | int, ...] | None = None
    use: str | tuple[str | int, ...] | None = None
    header: bool | None = None
    decimal: Literal[".", ","] | None = None
    encoding: str | None = None

    def __post_init__(self) -> None:
        if "\0" in self.path:
            raise ValueError("`path` cannot hold a NUL character")


class Table(TableFile, frozen=True, kw_only=True, tag="table"):
    """A point's x is the index of its row. Rows that agree in every feature share a cell.

    `path` is empty where the table came from memory.
    """

    domain: ClassVar[Domain] = "table"
    population: ClassVar[str] = "this table's rows"
    data: Dataset
    given: tuple[str, ...] = ()  # the keys that no scenario file holds

    @property
    def notes(self) -> list[str]:
        data = self.data
        size = f"{counted(len(data.labels), 'row')}, {counted(len(data.features), 'feature')}"
        return [
            f"{size}; +1 is {shortened(data.label, 20)} = {shortened(data.label_names[1], 20)}",
            *data.remarks,
            *left_out_lines(data.left_out),
            f"Features: {listing(data.features)}",
        ]

    @property
    def record(self) -> dict[str, object]:
        data = self.data
        read = {
            "rows": len(data.labels),
            "unlabelled_rows": data.unlabelled_rows,
            "features": list(data.features),
            "positive": data.label_names[1],
            "encoding": data.encoding,
            "remarks": list(data.remarks),
        }
        return {"read": read, "left_out": data.left_out}

    @cached_property
    def cells(self) -> tuple[Ints, Ints]:
        """One row from each cell, and the cell of each row."""
        cell_of_row = np.zeros(len(self.data.labels), np.int64)
        for distinct, ranks in self.data.rankings.values():
            _, examples, cell_of_row = np.unique(cell_of_row * len(distinct) + ranks, True, True)
            if len(examples) == len(cell_of_row):  # no later feature can split a cell
                break
        return examples, cell_of_row

    @cached_property
    def p(self) -> Floats:
        examples, cell_of_row = self.cells
        labels = self.data.labels
        clean = [np.bincount(cell_of_row[labels == label], minlength=len(examples)) / len(labels) for label in (0, 1)]
        return np.array([self.with_noise(clean[0], clean[1], label) for label in (0, 1)])

    @cached_property
    def bayes_risk(self) -> float:
        return float(self.p.min(axis=0).sum())

    def risk(self, h: Predictor) -> float:
        return float(denoised(self._losses(h).mean()))

    def unseen_risk(self, h: Predictor, sample: Sample) -> float:
        unseen = np.delete(self._losses(h), sample.x)
        return float(unseen.mean()) if len(unseen) else math.nan

    def _losses(self, h: Predictor) -> Floats:
        """Each row's chance of being mislabelled."""
        labels = self.data.labels
        flipped = np.where(labels, self.flips[1], self.flips[0])
        return np.where(h.predict(np.arange(len(labels))) == labels, flipped, 1 - flipped)

    def draw_points(self, x_rng: np.random.Generator, y_rng: np.random.Generator, n: int) -> tuple[Numbers, Bools]:
        rows = x_rng.integers(len(self.data.labels), size=n)
        labels = self.data.labels[rows]
        return rows, labels ^ (y_rng.random(n) < np.where(labels, self.flips[1], self.flips[0]))

    def columns(self, x: Numbers) -> Columns:
        return [(name, self.data.cells_of(name, x)) for name in self.data.features]
