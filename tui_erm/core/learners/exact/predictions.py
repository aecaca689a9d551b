"""A table's columns as a class: each column is one model's output."""

from typing import Annotated

import numpy as np

from tui_erm.core.distributions.base import Distribution
from tui_erm.core.distributions.table import Table
from tui_erm.core.learners.exact.base import HypothesisClass
from tui_erm.core.learners.exact.erm import ExactFamily
from tui_erm.core.learners.exact.on_table import TableClass
from tui_erm.core.numerics.arrays import Bools, Floats, Ints
from tui_erm.core.numerics.lazy import cached_property
from tui_erm.core.parameter import HYPOTHESES
from tui_erm.core.settings import round_numbers
from tui_erm.core.theory.size import Size
from tui_erm.errors import InputError


class Predictions(ExactFamily, frozen=True, tag="predictions"):
    """With `hypotheses`, only that many models, from the left."""

    hypotheses: Annotated[int | float | str | None, HYPOTHESES] = None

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


class Models(TableClass):
    @cached_property
    def _names(self) -> list[str]:
        return list(self.table.data.predictions)

    def name(self, index: int) -> str:
        return self._names[index]

    def predict(self, index: int, rows: Ints) -> Bools:
        return self.table.data.all_points.predictions[self.name(index)][rows]

    def mass_of_errors(self, masses: Floats) -> Floats:
        negatives, positives = masses
        points = np.arange(len(negatives))
        return np.array([np.where(self.predict(i, points), negatives, positives).sum() for i in range(self.members)])
