"""What every hypothesis class offers."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import IntEnum
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple, Self, TypeVar
from weakref import WeakValueDictionary

import msgspec
import numpy as np

from tui_erm.core.distributions.base import Columns, Distribution, Line, Spec
from tui_erm.core.numerics.arrays import WIDE_BATCH, Bools, Floats, Ints, Numbers
from tui_erm.core.numerics.lazy import cached_property
from tui_erm.core.numerics.sampling import generator
from tui_erm.core.numerics.strict import exceeds
from tui_erm.core.settings import LARGEST_N, TIES, Ties
from tui_erm.core.theory.size import Size
from tui_erm.errors import InputError
from tui_erm.notation import whole

if TYPE_CHECKING:
    from tui_erm.core.learners.exact.listed import Listed

LARGEST_GRID = 10**7
LARGEST_SORTED_N = 10**6  # where a trial's cost grows with N
MOST_POINTS = 10**5  # of a sample on screen; the rest are added as counts
Suited = TypeVar("Suited", bound=Distribution)


class Trials(NamedTuple):
    """What ERM did on each sample of a batch."""

    empirical: Floats
    true: Floats
    largest_gap: Floats
    first_gap: Floats  # of the class's first member, which is fixed before any sample

    @classmethod
    def join(cls, batches: Sequence["Trials"]) -> "Trials":
        return cls(*map(np.concatenate, zip(*batches, strict=True)))

    def head(self, count: int) -> "Trials":
        return Trials(*(column[:count] for column in self))


class Draw(IntEnum):
    """The random streams of one sample."""

    X = 0
    Y = 1
    REST = 2  # the points that are added as counts
    TIES = 3
    COINS = 4


@dataclass(frozen=True, eq=False)
class Sample:
    """One sample of n points, of which x and y may hold only the first."""

    x: Numbers
    y: Bools
    n: int
    seed: tuple[int, ...]
    counts: Ints | None = None  # the whole sample's table, where that came before the points

    def generator(self, purpose: Draw) -> np.random.Generator:
        return generator(*self.seed, purpose)


@dataclass(frozen=True)
class Member:
    """One hypothesis, as the screen needs it."""

    name: str
    risk: float
    predict: Callable[[Numbers], Bools]
    cut: float | None = None  # where a threshold or a disc changes its label
    column: str | None = None  # of a table, that the cut is on
    index: int | None = None  # in a listed class


@dataclass(frozen=True)
class Fit:
    """ERM's choice on one sample."""

    member: Member
    trial: Trials  # a batch of one

    @property
    def empirical(self) -> float:
        return float(self.trial.empirical[0])

    @property
    def largest_gap(self) -> float:
        return float(self.trial.largest_gap[0])


class HypothesisClass(ABC):
    """A class H facing one distribution. Making one is instant: tables are built on first use."""

    size: Size
    vc_dimension: int | None = None  # None where it is infinite or unknown
    largest_n = LARGEST_N
    most_points = MOST_POINTS
    tie_rules: tuple[Ties, ...] = TIES
    deterministic = False  # whether every sample gives ERM the same risks
    quick = True  # whether `best` and `first_risk` take no noticeable time
    first_name = "always −1"

    def __init__(self, distribution: Distribution) -> None:
        self.distribution = distribution

    @cached_property
    @abstractmethod
    def best(self) -> Member:
        """A member with the least true risk."""

    @property
    def first_risk(self) -> float:
        """The true risk of the first member, which by default says −1 everywhere on a line."""
        assert isinstance(self.distribution, Line)
        return float(self.distribution.label_masses[1])

    @abstractmethod
    def cost(self, n: int) -> float:
        """Rough nanoseconds a trial, which size the batches and share out work."""

    @abstractmethod
    def simulate(self, rng: np.random.Generator, n: int, trials: int, ties: Ties) -> Trials:
        """Run ERM on fresh samples. The samples must not depend on the tie rule."""

    @abstractmethod
    def fit(self, sample: Sample, ties: Ties) -> Fit:
        """Run ERM on one given sample."""

    @property
    def realisable(self) -> bool:
        return not exceeds(self.best.risk, 0)

    @property
    def notes(self) -> list[str]:
        """Sentences about the class itself, such as the members dropped past a limit. They must come at once."""
        return []

    @property
    def record(self) -> dict[str, object]:
        """What a result should say of the class, as keys."""
        return {}

    @property
    def listing(self) -> "Listed | None":
        """Every member, where they are few enough to list."""
        return None

    @property
    def outline(self) -> "Listed | None":
        """The listing, or else a part of the class that looks the same on screen."""
        return self.listing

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

    def batch_size(self, n: int) -> int:
        """Trials that take a few milliseconds together."""
        size = int(np.clip(2e6 / self.cost(n), 1, 8192))
        return size if size >= 4 * WIDE_BATCH else min(size, WIDE_BATCH - 1)  # barely wide is the slowest of all

    def draw_sample(self, n: int, *seed: int) -> Sample:
        """Real points, which depend on the seed but not on the class."""
        x, y = self.distribution.draw(generator(*seed, Draw.X), generator(*seed, Draw.Y), min(n, self.most_points))
        return Sample(x, y, n, seed)

    def columns(self, sample: Sample) -> Columns:
        """The sample's points, for export."""
        return [*self.distribution.columns(sample.x), ("y", np.where(sample.y, 1, -1).tolist())]


_BUILT: WeakValueDictionary[tuple[Any, Any], HypothesisClass] = WeakValueDictionary()


class Family(Spec, frozen=True):
    """A [[class]] table of a scenario file: a kind of class, at one of its sizes."""

    control: ClassVar[str] = "hypotheses"  # the setting that changes its size

    def build(self, distribution: Distribution) -> HypothesisClass:
        """Raise InputError where the class does not suit the distribution."""
        raise NotImplementedError

    def steps(self, distribution: Distribution) -> list[Any]:
        """The sizes that the slider stops at, in order."""
        return [self.on(distribution).size]

    def nested(self, distribution: Distribution) -> list[Any]:
        """Sizes whose classes each contain the one before, this one among them."""
        return self.steps(distribution)

    def on(self, distribution: Distribution) -> HypothesisClass:
        """The class, shared for as long as anything uses it, so that its tables are built once."""
        built = _BUILT.get((self, distribution))
        if built is None:
            built = _BUILT[self, distribution] = self.build(distribution)
        return built

    def resized(self, size: Size | int) -> Self:
        if self.control not in self.__struct_fields__:
            raise InputError(f"The size of the class '{self.kind}' cannot be changed.")
        return msgspec.structs.replace(self, **{self.control: size.as_json() if isinstance(size, Size) else size})

    def require(self, distribution: Distribution, *kinds: type[Suited], needs: str) -> Suited:
        if not isinstance(distribution, kinds):
            raise InputError(f"The class '{self.kind}' needs {needs}, not the distribution '{distribution.kind}'.")
        return distribution

    def count(self, size: Size, largest: int = LARGEST_GRID) -> int:
        if size.count is None or size.count > largest:
            raise InputError(f"|H| = {size} is past the limit for '{self.kind}': use 1 to {whole(largest)}.")
        return size.count


def break_ties(tied: Bools, risks: Floats, ties: Ties, rng: np.random.Generator, widths: Numbers | int = 1) -> Ints:
    """The row that ERM takes in each trial, among those tied for the fewest errors."""
    if ties == "first":
        return tied.argmax(axis=0)
    if ties == "worst":
        return (tied * (risks + 1)).argmax(axis=0)
    reach = np.cumsum(tied * widths, axis=0)
    return (reach > reach[-1] * rng.random(reach.shape[1])).argmax(axis=0)
