"""What the listed classes on a table share."""

from abc import abstractmethod
from functools import partial

import numpy as np

from tui_erm.core.batch import Batch, Fit
from tui_erm.core.distributions.base import Distribution
from tui_erm.core.distributions.table import SplitTable, Table, TableMixture
from tui_erm.core.learners.exact.base import break_ties
from tui_erm.core.learners.exact.cells import TableCells
from tui_erm.core.learners.exact.listed import CellClass
from tui_erm.core.learners.optional import PLAIN_COST
from tui_erm.core.numerics.arrays import Bools, Floats, Ints
from tui_erm.core.numerics.lazy import cached_property
from tui_erm.core.numerics.strict import denoised, exceeds
from tui_erm.core.predictor import Predictor
from tui_erm.core.sample import Draw, Sample
from tui_erm.core.settings import Ties

DRAW_COST, DRAW_ROW_COST = 1e4, 20  # rough nanoseconds to draw different rows: once, and for each


class TableClass(CellClass):
    """Its members and its samples come from the table. Under a shift, only its true risks come from the mixture."""

    quick = False

    def __init__(self, table: Table, members: int, mixture: TableMixture | None = None) -> None:
        super().__init__(mixture or table, TableCells(table), members)
        self.table, self._mixture = table, mixture
        if not table.known:
            self.largest_n = self.most_points = table.largest_n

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

    def true_risks(self, sample: Sample) -> Floats:
        if self.table.known:
            return self.risks
        return denoised(self.mass_of_errors((self._mixture or self.table).true_masses(sample)))

    def fit(self, sample: Sample, ties: Ties) -> Fit:
        h, trial = super().fit(sample, ties)
        return Fit(h, trial if self.table.known else trial._replace(covered=self.risks[[h.index or 0]]))

    def choose(self, sample: Sample, ties: Ties) -> Predictor:
        """Only the worst of the tied needs their true risks, which are costly."""
        if ties == "worst":
            return super().choose(sample, ties)
        errors = self.errors(self.count(sample))
        choice = break_ties(errors == errors.min(), np.empty(0), ties, sample.generator(Draw.TIES))
        return self.member(int(choice[0]))

    # Shortcuts

    def simulate(self, rng: np.random.Generator, n: int, trials: int, ties: Ties) -> Batch:
        table = self.table
        if not isinstance(table, SplitTable):
            return self.simulate_with_repeats(rng, n, trials, ties)
        if any(table.flips):
            return self.simulate_with_noise(table, rng, n, trials, ties)
        rows = table.draw_batch(rng, n, trials)
        return table.on_other_rows(self.judge_rows(rows, table.data.labels[rows], ties, rng), n)

    def simulate_with_repeats(self, rng: np.random.Generator, n: int, trials: int, ties: Ties) -> Batch:
        return super().simulate(rng, n, trials, ties)

    def simulate_with_noise(
        self, table: SplitTable, rng: np.random.Generator, n: int, trials: int, ties: Ties
    ) -> Batch:
        return Batch.join([self.fit(table.draw(rng, n), ties).trial for _ in range(trials)])

    def judge_rows(self, rows: Ints, labels: Bools, ties: Ties, rng: np.random.Generator) -> Batch:
        """ERM on a batch of samples, [trial, point], with its risks on all the rows."""
        (trials, n), outcomes = rows.shape, self.cells.p.size
        places = outcomes * np.arange(trials)[:, None] + outcomes // 2 * labels + self.cells.locate(rows)
        tables = np.bincount(places.ravel(), minlength=trials * outcomes).astype(np.int32)
        return self.judge(self.errors(tables.reshape(trials, outcomes).T.reshape(2, -1, trials)), n, ties, rng)[1]

    def cost(self, n: int) -> float:
        if self.table.known:
            return self.judging_cost(n)
        if any(self.table.flips):
            return self.cost_with_noise(n)
        return DRAW_COST + DRAW_ROW_COST * n + self.judging_cost(n)

    def cost_with_noise(self, n: int) -> float:
        return 2 * PLAIN_COST + self.fit_cost(n)

    def judging_cost(self, n: int) -> float:
        return super().cost(n)

    def fit_cost(self, n: int) -> float:
        return self.judging_cost(n) + 100 * n + 20 * self.parts

    @cached_property
    def best(self) -> Predictor:
        """The first of the best, whatever rounding does: "sex = female" comes before "sex ≠ male"."""
        return self.member(int(exceeds(self.risks, self.best_risk).argmin()))

    @property
    def record(self) -> dict[str, object]:
        return {"best_in_class": self.best.name}
