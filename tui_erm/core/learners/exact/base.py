"""A hypothesis class on which ERM can be done exactly."""

from abc import ABC, abstractmethod

import numpy as np

from tui_erm.core.batch import Batch, Fit
from tui_erm.core.distributions.base import Distribution
from tui_erm.core.distributions.line import Line
from tui_erm.core.learners.exact.optional import ClosedForms, Described, Limits, SideBySide
from tui_erm.core.learners.optional import batch_for
from tui_erm.core.numerics.arrays import Bools, Floats, Ints, Numbers
from tui_erm.core.numerics.lazy import cached_property
from tui_erm.core.numerics.strict import exceeds
from tui_erm.core.predictor import Predictor
from tui_erm.core.sample import Sample
from tui_erm.core.settings import Ties
from tui_erm.core.theory.capacity import Capacity
from tui_erm.core.theory.size import Size

LARGEST_GRID = 10**7
LARGEST_SORTED_N = 10**6  # where a trial's cost grows with N


class HypothesisClass(Limits, ClosedForms, SideBySide, Described, ABC):
    """A class H facing one distribution. Making one is instant: tables are built on first use.

    It needs a `size`, `fit`, `best`, `cost` and `simulate`. A `CellClass` gets them all from its `labels`.
    """

    size: Size

    def __init__(self, distribution: Distribution) -> None:
        self.distribution = distribution
        self._judged: HypothesisClass | None = None

    @property
    def capacity(self) -> Capacity:
        return Capacity(self.size, self.vc_dimension, unbounded=self.every_function)

    @property
    def parts(self) -> int:
        """The members or cells that it keeps in memory."""
        return self.size.count or 0

    # ERM on one sample

    @abstractmethod
    def fit(self, sample: Sample, ties: Ties) -> Fit:
        """ERM's choice, its two risks, and the class's largest gap. It assumes nothing of how the points were drawn."""

    def fit_cost(self, n: int) -> float:
        """Rough nanoseconds for `fit`, which by default looks at every member or cell."""
        return self.cost(n) + 100 * n + 20 * self.parts

    def choose(self, sample: Sample, ties: Ties) -> Predictor:
        """The choice alone."""
        return self.fit(sample, ties).predictor

    # The truth about the class

    @cached_property
    @abstractmethod
    def best(self) -> Predictor:
        """A member with the least true risk."""

    @cached_property
    def best_risk(self) -> float:
        return self.distribution.risk(self.best)

    @property
    def realisable(self) -> bool:
        return not exceeds(self.best_risk, 0)

    @property
    def first_risk(self) -> float:
        """The true risk of the first member, which by default says −1 everywhere on a line."""
        assert isinstance(self.distribution, Line)
        return float(self.distribution.label_masses[1])

    @property
    def listing(self) -> "HypothesisClass | None":
        """The same class as a `Listed` one, where the members are few enough to list."""
        return None

    @property
    def outline(self) -> "HypothesisClass | None":
        """The listing, or else a listed part of the class that looks the same on screen."""
        return self.listing

    def facing(self, law: Distribution) -> "HypothesisClass":
        """The very same members, with their true risks taken under another law."""
        raise NotImplementedError

    def judged_by(self, law: Distribution) -> "HypothesisClass":
        """The same, built once for as long as the law stays."""
        judged = self._judged
        if judged is None or judged.distribution != law:
            judged = self._judged = self.facing(law)
        return judged

    # Shortcuts, which all assume independent points

    @abstractmethod
    def cost(self, n: int) -> float:
        """Rough nanoseconds for one trial of `simulate`."""

    def batch_size(self, n: int) -> int:
        return batch_for(self.cost(n))

    @abstractmethod
    def simulate(self, rng: np.random.Generator, n: int, trials: int, ties: Ties) -> Batch:
        """Run ERM on fresh samples. The samples must not depend on the tie rule."""

    def simulate_risks(self, rng: np.random.Generator, n: int, trials: int, ties: Ties) -> Batch:
        """The same trials, without their gaps where those are costly."""
        return self.simulate(rng, n, trials, ties)


def break_ties(tied: Bools, risks: Floats, ties: Ties, rng: np.random.Generator, widths: Numbers | int = 1) -> Ints:
    """The row that ERM takes in each trial, among those tied for the fewest errors."""
    if ties == "first":
        return tied.argmax(axis=0)
    if ties == "worst":
        return (tied * (risks + 1)).argmax(axis=0)
    reach = np.cumsum(tied * widths, axis=0)
    dart = reach[-1] * rng.random(reach.shape[1])
    return (reach > dart).argmax(axis=0)
