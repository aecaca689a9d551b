"""A table whose rows are the whole population, so that true risks stay exact."""

import numpy as np

from tui_erm.core.distributions.base import Columns, Distribution
from tui_erm.core.distributions.dataset import Dataset
from tui_erm.core.numerics.arrays import Bools, Floats, Ints, Numbers
from tui_erm.core.numerics.lazy import cached_property
from tui_erm.notation import plain


class TableFile(Distribution, frozen=True, tag="table"):
    """A table as a scenario file names it, before it has been read."""

    path: str
    label: str

    def __post_init__(self) -> None:
        if "\0" in self.path:
            raise ValueError("`path` cannot hold a NUL character")


class Table(TableFile, frozen=True, tag="table"):
    """A point's x is the index of its row. Rows that agree in every column but the label share a cell."""

    data: Dataset

    @property
    def notes(self) -> list[str]:
        return [plain(f"Left out '{name}': {reason}") for name, reason in self.data.left_out.items()]

    @property
    def record(self) -> dict[str, object]:
        return {"left_out": self.data.left_out}

    @cached_property
    def cells(self) -> tuple[Ints, Ints]:
        """One row from each cell, and the cell of each row."""
        data = self.data
        parts = [(np.column_stack(list(data.features.values())) + 0.0).view(np.uint8)] if data.features else []
        parts += [np.packbits(np.column_stack(list(data.predictions.values())), axis=1)] if data.predictions else []
        rows = np.ascontiguousarray(np.hstack(parts))
        _, examples, cell_of_row = np.unique(rows.view(f"V{rows.shape[1]}")[:, 0], True, True)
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

    def draw(self, x_rng: np.random.Generator, y_rng: np.random.Generator, n: int) -> tuple[Numbers, Bools]:
        rows = x_rng.integers(len(self.data.labels), size=n)
        labels = self.data.labels[rows]
        return rows, labels ^ (y_rng.random(n) < np.where(labels, self.flips[1], self.flips[0]))

    def columns(self, x: Numbers) -> Columns:
        signs = {name: np.where(column, 1, -1) for name, column in self.data.predictions.items()}
        return [(name, column[x].tolist()) for name, column in {**signs, **self.data.features}.items()]
