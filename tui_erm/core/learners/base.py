"""What every learner offers, and the [[class]] table of a scenario file that names one."""

from abc import ABC, abstractmethod
from typing import Any, ClassVar, Self, TypeVar

import msgspec
import numpy as np

from tui_erm.core.batch import Trials
from tui_erm.core.distributions.base import Distribution, Spec
from tui_erm.core.numerics.arrays import WIDE_BATCH
from tui_erm.core.parameter import declared_on
from tui_erm.core.predictor import Predictor
from tui_erm.core.sample import Sample
from tui_erm.core.settings import Setting
from tui_erm.core.theory.bounds import Bound
from tui_erm.core.theory.capacity import UNKNOWN, Capacity
from tui_erm.core.theory.size import Size
from tui_erm.errors import InputError

MOST_POINTS = 10**5  # that one sample holds as points, unless its learner says otherwise
PLAIN_COST, PLAIN_POINT_COST = 1.5e5, 100  # rough nanoseconds that a plain trial adds, once and for each point
Suited = TypeVar("Suited", bound=Distribution)


class Learner(ABC):
    """Only `fit` is required. Making a learner is instant: anything slow waits for its first use."""

    capacity: Capacity = UNKNOWN
    largest_n = most_points = MOST_POINTS
    parts = 0  # members or cells that it keeps in memory
    moments_for_interval = 3  # finite moments of the true risk, without which its mean gets no upper limit
    is_erm = False  # whether it always finds a member with the fewest errors
    trains = False  # whether it reaches its predictor step by step
    shaped = False  # whether its predictors have a `shape`, by which a line or the plane scores them exactly
    own_bound: Bound | None = None  # on its failure in a realisable class, where it has a proof of its own

    @abstractmethod
    def fit(self, sample: Sample, rng: np.random.Generator) -> Predictor: ...

    def cost(self, n: int) -> float:
        """Rough nanoseconds a trial. Budgets go by this and not by the clock, so that no result depends on timing."""
        return 1e7 + 2000 * n  # which suits a quick scikit-learn estimator

    @property
    def ready(self) -> bool:
        """False while it has code still to load, which takes seconds."""
        return True

    def prepare(self) -> None:  # noqa: B027
        """Load that code now, and not on first use."""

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

    def has_variance(self, n: int, repeats: int = 1) -> bool:
        """Without a finite one, the true risk's median is reported."""
        return self.has_moment(2, n, repeats)

    @property
    def reads_features(self) -> bool:
        """Whether it gets the points as rows of numbers. Exact ERM reads the points themselves."""
        return not self.is_erm

    @property
    def notes(self) -> list[str]:
        """Sentences about the learner itself, which a user should see before any result."""
        return []

    # Shortcuts

    def simulate(self, rng: np.random.Generator, n: int, trials: int) -> Trials | None:
        """A faster way to run many plain trials, which may take the assumptions for granted; or None."""
        return None

    def shortcut(self, world: Distribution, rng: np.random.Generator, n: int, trials: int, gaps: bool) -> Trials | None:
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


class Family(Spec, frozen=True):
    """A [[class]] table of a scenario file: a kind of learner, whose fields are its parameters."""

    who: ClassVar[str] = "The learner"  # as the subject of a sentence
    about: ClassVar[str] = ""  # one short sentence, where its name does not say what its rules are
    srm_in_sweeps: ClassVar[bool] = False  # whether a sweep over its size also shows SRM's choice
    from_python: ClassVar[bool] = False  # whether it holds a user's objects, which no file or flag can name

    def learner(self, distribution: Distribution) -> Learner:
        """Raise InputError where the learner does not suit the distribution."""
        raise NotImplementedError

    def require(self, distribution: Distribution, *kinds: type[Suited], needs: str) -> Suited:
        if not isinstance(distribution, kinds):
            raise InputError(f"The class '{self.kind}' needs {needs}, not the distribution '{distribution.kind}'.")
        return distribution

    # Its parameters

    @property
    def parameters(self) -> dict[str, Setting]:
        return declared_on(type(self))

    def takes(self, name: str) -> bool:
        return name in self.parameters

    def value(self, name: str, distribution: Distribution) -> Any:
        """None where it has no such parameter. Every class has an |H|, though not all can set it."""
        if name == "hypotheses":
            return self.learner(distribution).capacity.size
        return getattr(self, name) if name in self.parameters else None

    def values(self, distribution: Distribution) -> dict[str, Any]:
        return {name: self.value(name, distribution) for name in self.parameters}

    def having(self, name: str, value: Any) -> Self:
        checked = self.parameters[name].parse(value.as_json() if isinstance(value, Size) else value)
        return msgspec.structs.replace(self, **{name: checked.as_json() if isinstance(checked, Size) else checked})

    def check(self) -> None:
        """Raise InputError where a file gave a value out of range."""
        for name, parameter in self.parameters.items():
            if (value := getattr(self, name)) is not None:
                parameter.parse(value)

    def stops_of(self, name: str, distribution: Distribution) -> list[Any]:
        """The values that a parameter's slider stops at, in order."""
        declared = self.parameters[name].steps if name in self.parameters else ()
        return sorted({*declared, self.value(name, distribution)})

    @property
    def tunable(self) -> list[str]:
        """The parameters that `select` can choose: its size, and any other that has a slider."""
        return [name for name, each in self.parameters.items() if each.is_size or (each.steps and not each.is_switch)]

    def tuning(self, name: str, distribution: Distribution) -> list[Any]:
        """The stops of one of them, less any that do not suit the distribution."""
        stops = self.stops(distribution) if name == self.control else self.stops_of(name, distribution)
        return [stop for stop in stops if self.having(name, stop).suits(distribution)]

    def suits(self, distribution: Distribution) -> bool:
        try:
            self.learner(distribution)
        except InputError:
            return False
        return True

    # Its size

    @property
    def control(self) -> str:
        """The name of its size."""
        return next((name for name, parameter in self.parameters.items() if parameter.is_size), "hypotheses")

    @property
    def resizable(self) -> bool:
        return self.control in self.parameters

    def size(self, distribution: Distribution) -> Any:
        return self.value(self.control, distribution)

    def stops(self, distribution: Distribution) -> list[Any]:
        """The sizes that the slider stops at, which a class may fit to the distribution."""
        return self.stops_of(self.control, distribution)

    def nested(self, distribution: Distribution) -> list[Any]:
        """Sizes whose classes each contain the one before, this one among them."""
        return self.stops(distribution)

    def up_to(self, distribution: Distribution) -> list[Any]:
        """The sizes that `select` chooses among: by default, doublings and then this one."""
        size = self.size(distribution)
        if not isinstance(size, Size):
            return [*doublings_below(size), size]
        return [*map(Size, doublings_below(size.count or 2048)), size]

    def resized(self, size: Size | int) -> Self:
        return self.having(self.control, size)


def doublings_below(limit: int) -> list[int]:
    return [2**power for power in range((limit - 1).bit_length())]
