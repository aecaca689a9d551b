"""A table as a distribution: its rows are the whole population, or by default are split into a sample and the rest."""

import math
from functools import lru_cache
from typing import Any, ClassVar, Literal

import msgspec
import numpy as np

from tui_erm.core.batch import Batch
from tui_erm.core.distributions.base import Columns, Distribution, Domain
from tui_erm.core.distributions.dataset import Dataset
from tui_erm.core.distributions.encoding import encoding_of
from tui_erm.core.numerics.arrays import Bools, Floats, Ints, Numbers
from tui_erm.core.numerics.lazy import cached_property
from tui_erm.core.numerics.strict import denoised
from tui_erm.core.predictor import Predictor
from tui_erm.core.sample import Sample
from tui_erm.errors import InputError
from tui_erm.notation import counted, left_out_lines, listing, percent, shortened

Label = str | int | float | bool
MOST_DRAWN = 0.9  # of a split table's rows
FEWEST_UNSEEN = 10  # rows that a sample must usually leave, or in a short table a tenth of them


class TableFile(Distribution, frozen=True, tag="table"):
    """A table as a scenario file names it, before it has been read. docs/tables.md explains the keys."""

    path: str
    label: str | int
    positive: Label | tuple[Label, ...] | None = None
    ignore: str | tuple[str | int, ...] | None = None
    use: str | tuple[str | int, ...] | None = None
    distinct: bool | None = None
    header: bool | None = None
    decimal: Literal[".", ","] | None = None
    encoding: str | None = None

    def __post_init__(self) -> None:
        if "\0" in self.path:
            raise ValueError("`path` cannot hold a NUL character")


class Table(TableFile, frozen=True, kw_only=True, tag="table"):
    """A point's x is the index of its row.

    `path` is empty where the table came from memory.
    """

    domain: ClassVar[Domain] = "table"
    data: Dataset
    given: tuple[str, ...] = ()  # the keys that no scenario file holds

    @property
    def rows(self) -> int:
        return len(self.data.labels)

    @property
    def settings(self) -> dict[str, Any]:
        return super().settings | {"population": self.known, "distinct": bool(self.distinct)}

    def having(self, name: str, value: Any) -> "Table":
        if name == "distinct":
            return msgspec.structs.replace(self, distinct=value or None, data=self.data.keeping(value))
        if name == "population":
            kind = Table if value else SplitTable
            return self if type(self) is kind else kind(**msgspec.structs.asdict(self))
        return msgspec.structs.replace(self, **{name: value})

    def following(self, first: Distribution) -> Distribution:
        """A shifted table's rows are the first table's later rows."""
        assert isinstance(first, Table)
        if first.data.later in (None, self.data):
            return self
        return msgspec.structs.replace(self, distinct=first.distinct, data=first.data.later)

    @property
    def usual_n(self) -> int:
        return min(super().usual_n, self.rows // 2)

    def scored_on(self, drawn: int) -> str:
        return "this table's rows"

    @property
    def notes(self) -> list[str]:
        data = self.data
        size = f"{counted(len(data.labels), 'row')}, {counted(len(data.features), 'feature')}"
        equals = "" if data.is_cut else "= "
        return [
            f"{size}; +1 is {shortened(data.label, 20)} {equals}{shortened(data.label_names[1], 20)}",
            *data.remarks,
            *left_out_lines(data.left_out),
            *_later_notes(data.later),
            _label_note(data) + ", before noise" * any(self.flips),
            f"Features: {listing(data.features)}",
            *[f"The class predictions takes as models: {listing(data.predictions)}"] * bool(data.predictions),
        ]

    @property
    def record(self) -> dict[str, object]:
        data = self.data
        read = {
            "rows": len(data.labels),
            "unlabelled_rows": data.unlabelled_rows,
            "features": list(data.features),
            "positive": data.label_names[1],
            "positives": data.positives,
            "duplicates": data.duplicates,
            "baseline_risk": data.baseline_risk,
            "encoding": data.encoding,
            "remarks": list(data.remarks),
        }
        return {"read": read, "left_out": data.left_out}

    @property
    def cells(self) -> tuple[Ints, Ints]:
        return self.data.cells

    @property
    def row_masses(self) -> Floats:
        """masses[label, row], with the noise."""
        clean = np.array([~self.data.labels, self.data.labels]) / len(self.data.labels)
        return self.noisy(*clean)

    def true_masses(self, sample: Sample) -> Floats:
        """The same, over the rows that a true risk counts."""
        return self.row_masses

    @property
    def label_masses(self) -> Floats:
        positives = self.data.positives / self.rows
        return self.noisy(1 - positives, positives)

    @cached_property
    def p(self) -> Floats:
        examples, cell_of_row = self.cells
        labels = self.data.labels
        clean = [np.bincount(cell_of_row[labels == label], minlength=len(examples)) / len(labels) for label in (0, 1)]
        return self.noisy(*clean)

    @cached_property
    def bayes_risk(self) -> float:
        return float(self.p.min(axis=0).sum())

    def risk(self, h: Predictor) -> float:
        return float(denoised(self.losses(h).mean()))

    def unseen_risk(self, h: Predictor, sample: Sample) -> float | None:
        return self.risk_without(h, sample.x)

    def shows_unseen(self, drawn: int) -> bool:
        left = self.rows * (1 - 1 / self.rows) ** drawn
        return left >= min(FEWEST_UNSEEN, self.rows / 10)

    def risk_without(self, h: Predictor, rows: Ints) -> float:
        """NaN where no row is left."""
        is_left = np.ones(self.rows)
        is_left[rows] = 0
        left = is_left.sum()
        return float(denoised((self.losses(h) * is_left).sum() / left)) if left else math.nan

    def losses(self, h: Predictor, start: int = 0) -> Floats:
        """Each row's chance of being mislabelled. The rows are the points from `start` on."""
        labels = self.data.labels
        wrong = _predictions(h, start, self.rows) != labels
        if not any(self.flips):
            return wrong.astype(float)
        flipped = np.where(labels, self.flips[1], self.flips[0])
        return np.where(wrong, 1 - flipped, flipped)

    def mixed_with(self, other: Any, share: float) -> Distribution:
        if other.data is not self.data.later:
            raise InputError("A table shifts only to the table that its scenario file names under [shifted].")
        return TableMixture(self, other, share)

    def draw_rows(self, rng: np.random.Generator, n: int) -> Ints:
        return rng.integers(self.rows, size=n)

    def draw_points(self, x_rng: np.random.Generator, y_rng: np.random.Generator, n: int) -> tuple[Numbers, Bools]:
        rows = self.draw_rows(x_rng, n)
        return rows, self.draw_labels(y_rng, rows)

    def draw_labels(self, rng: np.random.Generator, rows: Ints) -> Bools:
        labels = self.data.labels[rows]
        return labels ^ (rng.random(rows.shape) < np.where(labels, self.flips[1], self.flips[0]))

    def features(self, x: Numbers) -> Floats:
        return encoding_of(self.data).filled(x)

    @property
    def feature_notes(self) -> list[str]:
        return encoding_of(self.data).notes

    def columns(self, x: Numbers) -> Columns:
        return [(name, self.data.as_written(name, x)) for name in self.data.features]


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


@lru_cache(maxsize=2)
def _predictions(h: Predictor, start: int, rows: int) -> Bools:
    """A trial asks for several risks of one predictor, and predicting is most of their cost."""
    return h.predict(np.arange(start, start + rows))


def _label_note(data: Dataset) -> str:
    negatives = len(data.labels) - data.positives
    commoner = "+1" if data.positives > negatives else "−1"
    counts = f"+1 in {counted(data.positives, 'row')}, −1 in {negatives:,}"
    return f"{counts}; always {commoner} gets {percent(data.baseline_risk)} wrong"


def _later_notes(later: Dataset | None) -> list[str]:
    if later is None:
        return []
    return [f"The shifted table has {counted(len(later.labels), 'row')}", *(f"There: {each}" for each in later.remarks)]


class TableMixture(Distribution, frozen=True):
    """1 − share of a table's rows, and that share of its later ones. It scores predictors, and draws no points."""

    domain: ClassVar[Domain] = "table"
    first: Table
    second: Table
    share: float

    @property
    def known(self) -> bool:
        return self.first.known

    def scored_on(self, drawn: int) -> str:
        if self.share == 1:
            return f"the shifted table's {counted(self.second.rows, 'row')}"
        return "both tables' rows" if self.known else "both tables' other rows"

    @property
    def row_masses(self) -> Floats:
        """masses[label, point]."""
        return self._joined(self.first.row_masses)

    def true_masses(self, sample: Sample) -> Floats:
        return self._joined(self.first.true_masses(sample))

    @property
    def label_masses(self) -> Floats:
        return (1 - self.share) * self.first.label_masses + self.share * self.second.label_masses

    def _joined(self, first_masses: Floats) -> Floats:
        return np.hstack([(1 - self.share) * first_masses, self.share * self.second.row_masses])

    @cached_property
    def bayes_risk(self) -> float:
        cells = self.first.data.cell_of_point
        return float(np.min([np.bincount(cells, masses) for masses in self.row_masses], axis=0).sum())

    def risk(self, h: Predictor) -> float:
        return self._mixed(h, self.first.risk(h))

    def true_risk(self, h: Predictor, sample: Sample) -> float:
        return self._mixed(h, self.first.true_risk(h, sample))

    def covered_risk(self, h: Predictor, sample: Sample) -> float | None:
        on_first = self.first.covered_risk(h, sample)
        return None if on_first is None else self._mixed(h, on_first)

    def _mixed(self, h: Predictor, on_first: float) -> float:
        return float(denoised((1 - self.share) * on_first + self.share * self._later_losses(h).mean()))

    def _later_losses(self, h: Predictor) -> Floats:
        return self.second.losses(h, start=self.first.rows)

    def unseen_risk(self, h: Predictor, sample: Sample) -> float | None:
        if not self.known:
            return None
        losses = np.delete(np.append(self.first.losses(h), self._later_losses(h)), sample.x)
        return float(np.average(losses, weights=np.delete(self.row_masses.sum(axis=0), sample.x)))
