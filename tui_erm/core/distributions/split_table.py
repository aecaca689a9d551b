"""A table as practitioners use it: learn from N different rows, and score on all the others."""

import numpy as np

from tui_erm.core.batch import Batch
from tui_erm.core.distributions.table import Table
from tui_erm.core.numerics.arrays import Floats, Ints
from tui_erm.core.predictor import Predictor
from tui_erm.core.sample import Sample
from tui_erm.notation import counted

MOST_DRAWN = 0.9  # of the rows


class SplitTable(Table, frozen=True, kw_only=True, tag="table"):
    """The rows come from some law that nobody knows, and those that a sample leaves stand in for new points."""

    @property
    def known(self) -> bool:
        return False

    @property
    def as_assumed(self) -> bool:
        """No row comes twice, so errors are not binomial. The bounds hold all the same."""
        return False

    @property
    def largest_n(self) -> int:
        return int(MOST_DRAWN * self.rows)

    def scored_on(self, drawn: int) -> str:
        return f"the {counted(self.rows - drawn, 'other row')}"

    def draw_rows(self, rng: np.random.Generator, n: int) -> Ints:
        return rng.permutation(self.rows)[:n]

    def draw(self, rng: np.random.Generator, n: int) -> Sample:
        """No larger sample has to begin with this one, so the whole table need not be shuffled."""
        rows = rng.choice(self.rows, n, replace=False)
        return Sample(rows, self.draw_labels(rng, rows), n, seed=(int(rng.integers(2**63)),))

    def draw_batch(self, rng: np.random.Generator, n: int, trials: int) -> Ints:
        """rows[trial, point], at a cost that does not grow with the table."""
        return np.array([rng.choice(self.rows, n, replace=False, shuffle=False) for _ in range(trials)])

    def true_risk(self, h: Predictor, sample: Sample) -> float:
        return self.risk_without(h, sample.x)

    def true_masses(self, sample: Sample) -> Floats:
        masses = self.row_masses.copy()
        masses[:, sample.x] = 0
        return masses / masses.sum()

    def unseen_risk(self, h: Predictor, sample: Sample) -> None:
        """The true risk is that already."""

    def shows_unseen(self, drawn: int) -> bool:
        return False

    def gap_stretch(self, drawn: int) -> float:
        return self.rows / (self.rows - drawn)

    def covered_risk(self, h: Predictor, sample: Sample) -> float:
        """The other rows are noisy, so a bound is not about them alone, but about all that could have been drawn."""
        return self.risk(h) if h.fitted_on is None else self.risk_without(h, sample.x[: h.fitted_on])

    def on_other_rows(self, on_all_rows: Batch, n: int) -> Batch:
        """With no noise, a rule's errors on the other rows are those on all rows, less those on the sample."""
        assert on_all_rows.largest_gap is not None
        others = self.rows - n
        errors = self.rows * on_all_rows.true - n * on_all_rows.empirical
        return Batch(
            on_all_rows.empirical,
            true=np.rint(errors) / others + 0.0,
            largest_gap=on_all_rows.largest_gap * self.gap_stretch(n),
            covered=on_all_rows.true,
        )
