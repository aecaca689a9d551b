"""What the listed classes on a table share."""

from abc import abstractmethod
from functools import partial

import numpy as np

from tui_erm.core.distributions.base import Distribution
from tui_erm.core.distributions.table import Table, TableMixture
from tui_erm.core.learners.exact.cells import TableCells
from tui_erm.core.learners.exact.listed import CellClass
from tui_erm.core.numerics.arrays import Bools, Floats, Ints
from tui_erm.core.numerics.lazy import cached_property
from tui_erm.core.numerics.strict import denoised, exceeds
from tui_erm.core.predictor import Predictor


class TableClass(CellClass):
    """Its members and its samples come from the table. Under a shift, only its true risks come from the mixture."""

    quick = False

    def __init__(self, table: Table, members: int, mixture: TableMixture | None = None) -> None:
        super().__init__(mixture or table, TableCells(table), members)
        self.table, self._mixture = table, mixture

    @abstractmethod
    def predict(self, index: int, rows: Ints) -> Bools:
        """A member's labels for these points, which may be later rows."""

    @abstractmethod
    def mass_of_errors(self, masses: Floats) -> Floats:
        """Each member's risk, from masses[label, point]."""

    def member(self, index: int) -> Predictor:
        return Predictor(self.name(index), partial(self.predict, index), index=index)

    def labels(self, members: Ints) -> Bools:
        return np.array([self.predict(index, self.table.cells[0]) for index in members])

    def facing(self, law: Distribution) -> "TableClass":
        assert isinstance(law, TableMixture)
        return type(self)(self.table, self.members, law)

    @cached_property
    def risks(self) -> Floats:
        if self._mixture:
            return denoised(self.mass_of_errors(self._mixture.row_masses))
        return denoised(self.errors(self.cells.p[..., None])[:, 0])

    @cached_property
    def best(self) -> Predictor:
        """The first of the best, whatever rounding does: "sex = female" comes before "sex ≠ male"."""
        return self.member(int(exceeds(self.risks, self.best_risk).argmin()))

    @property
    def record(self) -> dict[str, object]:
        return {"best_in_class": self.best.name}
