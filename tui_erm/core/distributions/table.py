"""A table whose rows are the whole population, so that true risks stay exact."""

import math
from typing import Any, ClassVar, Literal

import numpy as np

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
    population: ClassVar[str] = "this table's rows"
    data: Dataset
    given: tuple[str, ...] = ()  # the keys that no scenario file holds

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
            _label_note(data),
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
        return np.array([self.with_noise(clean[0], clean[1], label) for label in (0, 1)])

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

    def mixed_with(self, other: Any, share: float) -> Distribution:
        if other.data is not self.data.later:
            raise InputError("A table shifts only to the table that its scenario file names under [shifted].")
        return TableMixture(self, other, share)

    def draw_points(self, x_rng: np.random.Generator, y_rng: np.random.Generator, n: int) -> tuple[Numbers, Bools]:
        rows = x_rng.integers(len(self.data.labels), size=n)
        labels = self.data.labels[rows]
        return rows, labels ^ (y_rng.random(n) < np.where(labels, self.flips[1], self.flips[0]))

    def features(self, x: Numbers) -> Floats:
        return encoding_of(self.data).filled(x)

    @property
    def feature_notes(self) -> list[str]:
        return encoding_of(self.data).notes

    def columns(self, x: Numbers) -> Columns:
        return [(name, self.data.as_written(name, x)) for name in self.data.features]


def _label_note(data: Dataset) -> str:
    negatives = len(data.labels) - data.positives
    commoner = "+1" if data.positives > negatives else "−1"
    counts = f"+1 in {counted(data.positives, 'row')}, −1 in {negatives:,}"
    return f"{counts}; always saying {commoner} gets {percent(data.baseline_risk)} wrong"


def _later_notes(later: Dataset | None) -> list[str]:
    if later is None:
        return []
    return [f"The shifted table has {counted(len(later.labels), 'row')}", *(f"There: {each}" for each in later.remarks)]


class TableMixture(Distribution, frozen=True):
    """1 − share of a table's rows, and that share of its later ones. It scores predictors, and draws no points."""

    domain: ClassVar[Domain] = "table"
    population: ClassVar[str] = "both tables' rows"
    first: Table
    second: Table
    share: float

    @cached_property
    def row_masses(self) -> Floats:
        """masses[label, point]."""
        return np.hstack([(1 - self.share) * self.first.row_masses, self.share * self.second.row_masses])

    @cached_property
    def bayes_risk(self) -> float:
        _, cell_of_row = self.first.data.all_points.cells
        return float(np.min([np.bincount(cell_of_row, masses) for masses in self.row_masses], axis=0).sum())

    def risk(self, h: Predictor) -> float:
        return float(denoised(self._wrong_masses(h).sum()))

    def unseen_risk(self, h: Predictor, sample: Sample) -> float:
        unseen_mass = np.delete(self.row_masses.sum(axis=0), sample.x).sum()
        return float(np.delete(self._wrong_masses(h), sample.x).sum() / unseen_mass)

    def _wrong_masses(self, h: Predictor) -> Floats:
        negatives, positives = self.row_masses
        return np.where(h.predict(np.arange(len(negatives))), negatives, positives)
