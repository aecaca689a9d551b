"""How a distribution's points become a learner's inputs: an array [input, point]."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from functools import partial

import numpy as np

from tui_erm.core.distributions.encoding import Encoding, encoding_of
from tui_erm.core.distributions.plane import Plane, Units
from tui_erm.core.distributions.table import Table
from tui_erm.core.numerics.arrays import Numbers
from tui_erm.errors import InputError
from tui_erm.notation import whole

Reader = Callable[[Numbers], Numbers]  # from points to inputs
MOST_INPUTS, MOST_CELLS = 1000, 3 * 10**7  # of a table; and its rows times its inputs
GAP = -1e30  # below every number of an encoded table
LEAST_SD = 1e-30


class Inputs(ABC):
    count: int
    learned = 0  # the numbers that `standardised` takes from the sample

    @abstractmethod
    def standardised(self, sample_x: Numbers) -> Reader:
        """For a learner that adds its inputs up."""

    @abstractmethod
    def ordered(self, x: Numbers) -> Numbers:
        """For a learner that only compares them."""


class Coordinates(Inputs):
    """The plane's two coordinates."""

    count = 2

    def __init__(self, units: Units) -> None:
        self.units = units

    def standardised(self, sample_x: Numbers) -> Reader:
        return lambda x: self.units.standardised(x.T)

    def ordered(self, x: Numbers) -> Numbers:
        return x.T


class Columns(Inputs):
    """A table's columns. A point is the index of its row."""

    def __init__(self, encoding: Encoding) -> None:
        self.encoding, self.count = encoding, encoding.count
        self.learned = 2 * encoding.count  # a mean, which also fills the gaps, and an sd

    def standardised(self, sample_x: Numbers) -> Reader:
        """To mean 0 and sd 1 on the sample alone. An input that is constant there is 0 everywhere."""
        values = self._singles(sample_x).astype(float)
        mean = self._mean(values)
        values -= mean
        sd = np.sqrt(self._mean(np.square(values, out=values)))
        scale = np.divide(1, sd, out=np.zeros_like(sd), where=sd > LEAST_SD)
        return partial(self._standardise, _as_stored(mean), _as_stored(scale))

    def _mean(self, values: Numbers) -> Numbers:
        """Of each input, where it has no gap."""
        if not self.encoding.has_gaps:
            return values.mean(axis=1, keepdims=True)
        present = ~np.isnan(values)
        return values.sum(axis=1, keepdims=True, where=present) / np.maximum(present.sum(axis=1, keepdims=True), 1)

    def _standardise(self, mean: Numbers, scale: Numbers, x: Numbers) -> Numbers:
        values = self._singles(x).astype(float)
        values -= mean
        values *= scale
        if self.encoding.has_gaps:
            values[np.isnan(values)] = 0
        return values

    def ordered(self, x: Numbers) -> Numbers:
        """A gap sorts below every number."""
        return np.fmax(self._singles(x), GAP)

    def _singles(self, rows: Numbers) -> Numbers:
        """A true risk reads the rows in order, and those need no copy."""
        if len(rows) and rows[-1] - rows[0] == len(rows) - 1 and (rows[1:] > rows[:-1]).all():
            return self.encoding.singles[:, rows[0] : rows[-1] + 1]
        return self.encoding.singles.take(rows, axis=1)


def _as_stored(values: Numbers) -> Numbers:
    """Rounded to the 32 bits that a learner's capacity counts."""
    return values.astype(np.float32).astype(float)


def inputs_of(distribution: Plane | Table) -> Inputs:
    if isinstance(distribution, Plane):
        return Coordinates(distribution.units)
    encoding = encoding_of(distribution.data)
    if not 1 <= encoding.count <= MOST_INPUTS:
        raise InputError(
            f"The trained learners take 1 to {whole(MOST_INPUTS)} inputs, and this table has {whole(encoding.count)}, "
            "counting one for each value of a category."
        )
    if (cells := encoding.count * len(distribution.data.labels)) > MOST_CELLS:
        raise InputError(
            f"The trained learners take at most {whole(MOST_CELLS)} rows times inputs, not {whole(cells)}."
        )
    return Columns(encoding)
