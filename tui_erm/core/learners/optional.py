"""What a learner may add to `fit`. Every default is safe: it claims nothing, and takes no shortcut."""

import numpy as np

from tui_erm.core.batch import Batch
from tui_erm.core.distributions.base import Distribution
from tui_erm.core.numerics.arrays import WIDE_BATCH
from tui_erm.core.predictor import Predictor
from tui_erm.core.theory.bounds import Bound
from tui_erm.core.theory.capacity import UNKNOWN, Capacity

MOST_POINTS = 10**5  # that one sample holds as points, unless its learner says otherwise
PLAIN_COST, PLAIN_POINT_COST = 1.5e5, 100  # rough nanoseconds that a plain trial adds, once and for each point


class Claims:
    """What is known of a learner, from which come its bounds and what screens say of it."""

    capacity: Capacity = UNKNOWN
    moments_for_interval = 3  # finite moments of the true risk, without which its mean gets no upper limit
    is_erm = False  # whether it always finds a member with the fewest errors
    trains = False  # whether it reaches its predictor step by step
    shaped = False  # whether its predictors have a `shape`, by which a line or the plane scores them exactly
    special_bound: Bound | None = None  # on its failure in a realisable class, where it has a proof of its own

    @property
    def best(self) -> Predictor | None:
        """A member of its class with the least true risk, where one is known."""
        return None

    @property
    def best_risk(self) -> float | None:
        return None

    def has_moment(self, order: int, n: int, repeats: int = 1) -> bool:
        """Whether this power of the true risk has a finite mean over samples."""
        return True

    @property
    def reads_features(self) -> bool:
        """Whether it gets the points as rows of numbers. Exact ERM reads the points themselves."""
        return not self.is_erm

    @property
    def notes(self) -> list[str]:
        """Sentences about the learner itself, which a user should see before any result."""
        return []


class Costs:
    """What a learner takes in time and memory, and its shortcuts."""

    largest_n = most_points = MOST_POINTS
    parts = 0  # members or cells that it keeps in memory

    def cost(self, n: int) -> float:
        """Rough nanoseconds a trial. Budgets go by this and not by the clock, so that no result depends on timing."""
        return 1e7 + 2000 * n  # which suits a quick scikit-learn estimator

    @property
    def ready(self) -> bool:
        """False while it has code still to load, which takes seconds."""
        return True

    def prepare(self) -> None:
        """Load that code now, and not on first use."""

    def simulate(self, rng: np.random.Generator, n: int, trials: int) -> Batch | None:
        """A faster way to run many plain trials, which may take the assumptions for granted; or None."""
        return None

    def shortcut(self, world: Distribution, rng: np.random.Generator, n: int, trials: int, gaps: bool) -> Batch | None:
        """The same, where it is valid in this world. Without `gaps`, only the two risks are wanted."""
        return self.simulate(rng, n, trials) if world.as_assumed else None

    def fit_cost(self, n: int) -> float:
        """Rough nanoseconds for `fit` alone."""
        return self.cost(n)

    def cost_in(self, world: Distribution, n: int) -> float:
        return self.cost(n) if world.as_assumed else self.cost(n) + PLAIN_COST + PLAIN_POINT_COST * n

    def batch_size(self, world: Distribution, n: int) -> int:
        return batch_for(self.cost_in(world, n))


def batch_for(cost: float) -> int:
    """Trials that take a few milliseconds together."""
    size = int(min(max(2e6 / cost, 1), 8192))
    return size if size >= 4 * WIDE_BATCH else min(size, WIDE_BATCH - 1)  # barely wide is the slowest of all
