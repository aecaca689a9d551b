"""What a hypothesis class may add. Without it, the same numbers come from plain trials."""

import math
from collections.abc import Sequence
from typing import Self

import numpy as np

from tui_erm.core.batch import Comparison
from tui_erm.core.distributions.base import Columns
from tui_erm.core.learners.optional import MOST_POINTS
from tui_erm.core.numerics.arrays import Floats
from tui_erm.core.numerics.lazy import cached_property
from tui_erm.core.sample import Sample
from tui_erm.core.settings import LARGEST_N, TIES, Ties


class Limits:
    """What the class can do, and how large its samples may be."""

    vc_dimension: int | None = None
    every_function = False  # then every sample is fitted perfectly, and gives the same true risk
    largest_n = LARGEST_N
    most_points = MOST_POINTS  # of the sample on screen; the rest are added as counts
    tie_rules: tuple[Ties, ...] = TIES
    quick = True  # whether `best` and `first_risk` take no noticeable time


class ClosedForms:
    """Chances that need no simulation."""

    @cached_property
    def risk_groups(self) -> tuple[Floats, Floats] | None:
        """The members' true risks, and the logarithm of how many members have each."""
        return None

    def log_failure(self, n: int, epsilon: float, ties: Ties) -> float | None:
        """ln P(ERM's estimation error exceeds ε), where it has a closed form."""
        return None

    def log_gap(self, n: int, epsilon: float) -> float | None:
        """ln P(some member's gap exceeds ε), where it has a closed form."""
        return None


class SideBySide:
    """Several sizes of one class on the same points, which is how `select` is made quick."""

    def compare_cost(self, classes: Sequence[Self], n: int) -> float:
        """Rough nanoseconds for one trial of `compare`, or infinity where it is not offered."""
        return math.inf

    def compare(
        self, classes: Sequence[Self], rng: np.random.Generator, n: int, held: int, trials: int, ties: Ties
    ) -> Comparison:
        """Run ERM in these classes of its own kind on the same n points, and score each on `held` more."""
        raise NotImplementedError

    def cross_validate(
        self,
        classes: Sequence[Self],
        rng: np.random.Generator,
        folds: Sequence[int],
        trials: int,
        ties: Ties,
    ) -> Comparison:
        """The same on the points of folds of these sizes. Each class is scored on every fold, by ERM on the others."""
        raise NotImplementedError


class Described:
    """What the screen and the reports say of a class."""

    @property
    def cell_edges(self) -> Floats | None:
        """The edges of the cells that it labels one by one, where it does."""
        return None

    def calls(self, sample: Sample) -> Columns:
        """Each member's own calls, where the points alone do not determine them."""
        return []

    @property
    def notes(self) -> list[str]:
        """Sentences about the class itself, such as the members dropped past a limit. They must come at once."""
        return []

    @property
    def record(self) -> dict[str, object]:
        """What a result should say of the class, as keys."""
        return {}
