"""A table's rows as numbers. Nothing here looks at a sample or a label, so it is all fixed before any learning."""

from collections.abc import Iterator
from functools import lru_cache

import numpy as np
from msgspec import Struct

from tui_erm.core.distributions.dataset import LOWEST, Dataset
from tui_erm.core.numerics.arrays import Floats, Ints, Numbers
from tui_erm.core.numerics.dropping import drop_if_unwanted
from tui_erm.core.numerics.lazy import cached_property
from tui_erm.notation import listing

MOST_VALUES = 100  # of a category that get an input each; the rarer ones share none
FURTHEST = 1e18  # spreads from the median; an outlier is held there, so that it fits in 32 bits


class Encoding(Struct, frozen=True, eq=False, dict=True):
    """A number is one input, with a second of 0s and 1s if it has gaps. A category is a 0/1 input for each value.

    A category of two values needs only one input.
    """

    data: Dataset

    @cached_property
    def _gappy(self) -> set[str]:
        features, categories = self.data.features, self.data.categories
        return {name for name, values in features.items() if name not in categories and np.isnan(values).any()}

    @cached_property
    def _ends(self) -> dict[str, tuple[float, float]]:
        """What stands in for −∞ and +∞, in each column that has either."""
        every = self.data.all_points.features
        return {
            name: _past_the_ends(first) for name, first in self.data.features.items() if np.isinf(every[name]).any()
        }

    def _finite(self, name: str, values: Numbers) -> Numbers:
        if name not in self._ends:
            return values
        low, high = self._ends[name]
        return np.nan_to_num(values, nan=np.nan, neginf=low, posinf=high)

    @cached_property
    def _codes(self) -> dict[str, list[int]]:
        """The values of each category that have an input."""
        codes = {}
        for name, values in self.data.categories.items():
            counts = np.bincount(self.data.features[name], minlength=len(values))
            commonest = np.argsort(-counts, kind="stable")[:MOST_VALUES]
            codes[name] = [1] if len(values) == 2 else sorted(commonest.tolist())
        return codes

    @property
    def notes(self) -> list[str]:
        crowded = [name for name, values in self.data.categories.items() if len(values) > MOST_VALUES]
        notes = []
        if crowded:
            notes.append(f"This learner tells apart only the {MOST_VALUES} commonest values of {listing(crowded)}")
        if self._ends:
            notes.append(f"This learner takes the infinities in {listing(self._ends)} as numbers past all the others")
        return notes

    @cached_property
    def count(self) -> int:
        data = self.data
        widths = (len(self._codes[name]) if name in data.categories else 1 for name in data.features)
        return sum(widths) + len(self._gappy)

    def _inputs(self, rows: Ints | slice) -> Iterator[tuple[str, Numbers]]:
        """Each input of these rows, which may be a shifted table's, and the column that it comes from."""
        for name, column in self.data.all_points.features.items():
            values = column[rows]
            if name in self.data.categories:
                yield from ((name, values == code) for code in self._codes[name])
                continue
            yield name, self._finite(name, values)
            if name in self._gappy:
                yield name, np.isnan(values)

    @cached_property
    def _medians(self) -> dict[str, float]:
        data = self.data
        numbers = (name for name in data.features if name not in data.categories)
        return {name: _middle(self._finite(name, data.features[name])) for name in numbers}

    def filled(self, rows: Ints) -> Floats:
        """[row, input], in the table's own units, with the column's median in each gap."""
        inputs = np.empty((len(rows), self.count))
        for place, (name, values) in enumerate(self._inputs(rows)):
            inputs[:, place] = values if values.dtype == bool else np.nan_to_num(values, nan=self._medians[name])
        return inputs

    @cached_property
    def singles(self) -> Numbers:
        """[input, row] in 32 bits, with NaN in each gap. Each is moved and scaled, so that it keeps its digits."""
        inputs = np.empty((self.count, len(self.data.all_points.labels)), np.float32)
        for place, (name, values) in enumerate(self._inputs(slice(None))):
            drop_if_unwanted()
            inputs[place] = values if values.dtype == bool else self._centred(name, values)
        return inputs

    @cached_property
    def has_gaps(self) -> bool:
        """In any row, a shifted table's too."""
        return bool(np.isnan(self.singles).any())

    def _centred(self, name: str, values: Floats) -> Floats:
        with np.errstate(over="ignore"):
            offsets = values / 2 - self._medians[name] / 2
            first = offsets[: len(self.data.labels)]
            spread = _middle(np.abs(first[first != 0])) or 1.0
            return np.clip(offsets / spread, -FURTHEST, FURTHEST)


def _past_the_ends(values: Floats) -> tuple[float, float]:
    """A whole range below and above the finite values: well apart from them, yet too near to swamp a mean or an sd."""
    finite = values[np.isfinite(values)]
    low, high = (float(finite.min()), float(finite.max())) if len(finite) else (0.0, 0.0)
    step = high - low or abs(high) or 1.0
    return max(low - step, LOWEST), min(high + step, -LOWEST)


def _middle(values: Floats) -> float:
    """The median of those that are not NaN, taken as one of them so that no sum can overflow."""
    present = values[~np.isnan(values)]
    place = (len(present) - 1) // 2
    return float(np.partition(present, place)[place]) if len(present) else 0.0


@lru_cache(maxsize=2)
def encoding_of(data: Dataset) -> Encoding:
    """Shared by every learner, at every noise level."""
    return Encoding(data)
