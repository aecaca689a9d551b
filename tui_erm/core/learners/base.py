"""What every learner offers, and the [[class]] table of a scenario file that names one."""

from abc import ABC, abstractmethod
from typing import Any, ClassVar, Self, TypeVar

import msgspec
import numpy as np

from tui_erm.core.distributions.base import Distribution, Spec
from tui_erm.core.learners.optional import Claims, Costs
from tui_erm.core.parameter import declared_on
from tui_erm.core.predictor import Predictor
from tui_erm.core.sample import Sample
from tui_erm.core.settings import Setting
from tui_erm.core.theory.size import Size
from tui_erm.errors import InputError

Suited = TypeVar("Suited", bound=Distribution)


class Learner(Claims, Costs, ABC):
    """Only `fit` is required. Making a learner is instant: anything slow waits for its first use."""

    @abstractmethod
    def fit(self, sample: Sample, rng: np.random.Generator) -> Predictor: ...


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
        """What `select` chooses among: sizes no richer than this one, by default doublings up to it."""
        size = self.size(distribution)
        if self.resizable and self.parameters[self.control].larger == "simpler":
            return [stop for stop in self.stops(distribution) if stop >= size]
        if not isinstance(size, Size):
            return [*doublings_below(size), size]
        return [*map(Size, doublings_below(size.count or 2048)), size]


def doublings_below(limit: int) -> list[int]:
    return [2**power for power in range((limit - 1).bit_length())]
