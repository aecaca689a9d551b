"""A table's columns as a class: each column is one model's output."""

import numpy as np

from tui_erm.core.distributions.base import Distribution
from tui_erm.core.distributions.table import Table
from tui_erm.core.learners.exact.base import HypothesisClass
from tui_erm.core.learners.exact.cells import TableCells
from tui_erm.core.learners.exact.erm import ExactFamily
from tui_erm.core.learners.exact.listed import CellClass
from tui_erm.core.numerics.arrays import Bools, Ints
from tui_erm.core.settings import round_numbers
from tui_erm.core.theory.size import Size
from tui_erm.errors import InputError


class Predictions(ExactFamily, frozen=True, tag="predictions"):
    """With `hypotheses`, only that many models, from the left."""

    hypotheses: int | float | str | None = None

    def build(self, distribution: Distribution) -> HypothesisClass:
        table = self.require(distribution, Table, needs="'table'")
        models = len(table.data.predictions)
        if not models:
            raise InputError("The class 'predictions' needs columns spelled like the labels, and this table has none.")
        return Models(table, models if self.hypotheses is None else self.count(Size.parse(self.hypotheses), models))

    def stops(self, distribution: Distribution) -> list[Size]:
        models = self.count(Predictions().on(distribution).size)
        counts = {*range(1, min(models, 10)), *round_numbers(models), models, self.count(self.on(distribution).size)}
        return [Size(count) for count in sorted(counts)]


class Models(CellClass):
    quick = False

    def __init__(self, table: Table, members: int) -> None:
        super().__init__(table, TableCells(table), members)
        self.table, self.names = table, list(table.data.predictions)[:members]

    @property
    def record(self) -> dict[str, object]:
        return {"best_in_class": self.best.name}

    def name(self, index: int) -> str:
        return self.names[index]

    def labels(self, members: Ints) -> Bools:
        return np.array([self.table.data.predictions[self.names[member]][self.table.cells[0]] for member in members])
