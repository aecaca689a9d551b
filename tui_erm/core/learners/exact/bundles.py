"""ERM on a long list of members, of which a small sample tells only a few apart.

The sample cuts the list into bundles whose members all make the same errors. Within a bundle only the true risks
differ, and their extremes are known beforehand. So a trial's cost does not grow with the list.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from tui_erm.core.batch import Trials
from tui_erm.core.numerics.arrays import Bools, Floats, Ints, Numbers
from tui_erm.core.numerics.maxima import RangeMaxima
from tui_erm.core.settings import Ties


class Bundles(NamedTuple):
    """One entry for each bundle, trial after trial. It holds the members from `starts` up to `stops`."""

    trial: Ints
    starts: Ints
    stops: Ints
    errors: Ints

    @staticmethod
    def between(spans: Ints, first_errors: Ints, changes: Ints, turns_wrong: Bools) -> Ints:
        """Cut each span of members at changes[trial, span, :], where one point turns wrong or turns right.

        Returns the starts, stops and errors as [trial, bundle]. Some of these bundles are empty.
        """
        trials, _, count = changes.shape
        events = np.sort(2 * changes + turns_wrong)  # the lowest bit carries the direction through the sort
        starts, stops, errors = found = np.empty((3, trials, len(spans), count + 1), np.int32)
        starts[..., 0], stops[..., -1] = spans.T
        starts[..., 1:] = stops[..., :-1] = events >> 1
        errors[..., 0] = first_errors[:, None]
        errors[..., 1:] = 2 * (events & 1) - 1
        np.cumsum(errors, axis=2, out=errors)
        return found.reshape(3, trials, -1)

    @classmethod
    def with_reverses(cls, parts: Sequence[Ints], offset: int, n: int) -> "Bundles":
        """Join what `between` found. Each member's reverse lies `offset` further on, and errs on the other points."""
        starts, stops, errors = np.concatenate(parts, axis=2)
        starts, stops = np.hstack([starts, starts + offset]), np.hstack([stops, stops + offset])
        errors = np.hstack([errors, n - errors])
        filled = starts < stops
        trial = np.repeat(np.arange(len(filled)), np.count_nonzero(filled, axis=1))
        return cls(trial, starts[filled], stops[filled], errors[filled])

    def judge(self, risks: RangeMaxima, n: int, ties: Ties, rng: np.random.Generator) -> Trials:
        fewest = self._each_trial(np.minimum, self.errors)
        tied = self._where(self.errors == fewest[self.trial])
        return Trials(fewest / n, tied._chosen_risk(risks, ties, rng), self._largest_gap(risks, n))

    def _chosen_risk(self, risks: RangeMaxima, ties: Ties, rng: np.random.Generator) -> Floats:
        """The true risk of ERM's choice among these bundles."""
        if ties == "first":
            return risks.values[self._each_trial(np.minimum, self.starts)]
        if ties == "worst":
            return self._each_trial(np.maximum, risks.exactly(self.starts, self.stops))
        widths = (self.stops - self.starts).astype(np.int64)
        reach, totals = np.cumsum(widths), self._each_trial(np.add, widths)
        drawn = np.cumsum(totals) - totals + rng.integers(totals)
        bundle = np.searchsorted(reach, drawn, side="right")
        return risks.values[self.stops[bundle] - (reach[bundle] - drawn)]

    def _largest_gap(self, risks: RangeMaxima, n: int) -> Floats:
        """A member's gap is minus that of its reverse, so only true less empirical risk needs a look."""
        empirical = self.errors / n
        reached = self._each_trial(np.maximum, risks.values.take(self.starts) - empirical)
        rivals = self._where(risks.at_most(self.starts, self.stops) - empirical >= reached[self.trial])
        gaps = risks.exactly(rivals.starts, rivals.stops) - rivals.errors / n
        return np.abs(rivals._each_trial(np.maximum, gaps))  # a gap of zero may round to either side

    def _where(self, kept: Bools) -> "Bundles":
        positions = np.flatnonzero(kept)
        return Bundles(*(column[positions] for column in self))

    def _each_trial(self, operation: np.ufunc, values: Numbers) -> Numbers:
        firsts = np.searchsorted(self.trial, np.arange(self.trial[-1] + 1))
        return operation.reduceat(values, firsts)
