"""ERM on a long list of members, of which a small sample tells only a few apart.

The sample cuts the list into bundles whose members all make the same errors. Within a bundle only the true risks
differ, and their extremes are known beforehand. So a trial's cost does not grow with the list.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from tui_erm.core.batch import Batch
from tui_erm.core.numerics.arrays import Bools, Floats, Ints, Numbers
from tui_erm.core.numerics.maxima import RangeMaxima
from tui_erm.core.numerics.strict import denoised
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

    def judge(self, risks: RangeMaxima, n: int, ties: Ties, rng: np.random.Generator) -> Batch:
        empirical = self.errors / n
        chosen, true = self._choice(risks, np.broadcast_to(0.0, empirical.shape), ties, rng)
        return Batch(empirical[chosen], true, self._largest_gap(risks, empirical))

    def judge_on_others(
        self, risks: RangeMaxima, n: int, expected: Floats, rows: int, ties: Ties, rng: np.random.Generator
    ) -> Batch:
        """The same, on the rows of a table that were not drawn. `expected` errors of each bundle fall on the drawn."""
        empirical, drawn_part, stretch = self.errors / n, expected / rows, rows / (rows - n)
        chosen, on_all_rows = self._choice(risks, drawn_part, ties, rng)
        true = denoised(stretch * (on_all_rows - drawn_part[chosen]))
        largest_gap = stretch * self._largest_gap(risks, drawn_part + empirical / stretch)
        return Batch(empirical[chosen], true, largest_gap, covered=on_all_rows)

    def _choice(self, risks: RangeMaxima, less: Floats, ties: Ties, rng: np.random.Generator) -> tuple[Ints, Floats]:
        """The bundle of ERM's choice in each trial, and its risk. The worst is by risk minus `less[bundle]`."""
        fewest = self._each_trial(np.minimum, self.errors)
        positions = np.flatnonzero(self.errors == fewest[self.trial])
        tied = self._at(positions)
        if ties == "worst":
            highest = risks.exactly(tied.starts, tied.stops)
            bundle = tied._first_largest(highest - less[positions])
            return positions[bundle], highest[bundle]
        bundle, member = tied._first_member() if ties == "first" else tied._random_member(rng)
        return positions[bundle], risks.values[member]

    def _first_member(self) -> tuple[Ints, Ints]:
        bundle = self._first_largest(-self.starts)
        return bundle, self.starts[bundle]

    def _random_member(self, rng: np.random.Generator) -> tuple[Ints, Ints]:
        widths = (self.stops - self.starts).astype(np.int64)
        reach, totals = np.cumsum(widths), self._each_trial(np.add, widths)
        drawn = np.cumsum(totals) - totals + rng.integers(totals)
        bundle = np.searchsorted(reach, drawn, side="right")
        return bundle, self.stops[bundle] - (reach[bundle] - drawn)

    def _largest_gap(self, risks: RangeMaxima, levels: Floats) -> Floats:
        """Between a risk and its bundle's level. A member's gap is minus its reverse's, so one side is enough."""
        reached = self._each_trial(np.maximum, risks.values.take(self.starts) - levels)
        positions = np.flatnonzero(risks.at_most(self.starts, self.stops) - levels >= reached[self.trial])
        rivals = self._at(positions)
        gaps = risks.exactly(rivals.starts, rivals.stops) - levels[positions]
        return np.abs(rivals._each_trial(np.maximum, gaps))  # a gap of zero may round to either side

    def _at(self, positions: Ints) -> "Bundles":
        return Bundles(*(column[positions] for column in self))

    def _first_largest(self, values: Numbers) -> Ints:
        """Its position in each trial."""
        largest = np.flatnonzero(values == self._each_trial(np.maximum, values)[self.trial])
        return self._at(largest)._each_trial(np.minimum, largest)

    def _each_trial(self, operation: np.ufunc, values: Numbers) -> Numbers:
        firsts = np.searchsorted(self.trial, np.arange(self.trial[-1] + 1))
        return operation.reduceat(values, firsts)
