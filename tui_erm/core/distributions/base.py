"""What every distribution offers, and what those on a line add."""

from collections.abc import Sequence
from typing import Annotated, Any

import msgspec
import numpy as np

from tui_erm.core.numerics.arrays import Bools, Floats, Numbers, for_scanning
from tui_erm.core.numerics.lazy import cached_property

# The limits also keep out NaN and infinity.
Chance = Annotated[float, msgspec.Meta(ge=0, le=1)]
Real = Annotated[float, msgspec.Meta(ge=-1e12, le=1e12)]
Positive = Annotated[float, msgspec.Meta(ge=1e-12, le=1e12)]
Columns = list[tuple[str, Sequence[Any]]]


class Spec(msgspec.Struct, frozen=True, forbid_unknown_fields=True, dict=True, tag_field="kind"):
    """A table of a scenario file: its fields are the keys, and its tag is the `kind`."""

    @property
    def kind(self) -> str:
        return str(self.__struct_config__.tag)


class Noise(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """The chance of a flip, by the label before flipping."""

    positive: Chance = 0.0
    negative: Chance = 0.0


class Distribution(Spec, frozen=True, kw_only=True):
    """A law of points x and labels y. Label 0 (False) stands for −1, and label 1 (True) for +1."""

    noise: Chance | Noise = 0.0

    @property
    def flips(self) -> tuple[float, float]:
        """The chance of a flip, indexed by label."""
        noise = self.noise
        return (noise.negative, noise.positive) if isinstance(noise, Noise) else (noise, noise)

    def with_noise(self, negative: Any, positive: Any, label: int) -> Any:
        """The mass of one label, from the masses of both before any flip."""
        kept, other = (positive, negative) if label else (negative, positive)
        if not any(self.flips):
            return kept
        return (1 - self.flips[label]) * kept + self.flips[1 - label] * other

    @property
    def bayes_risk(self) -> float:
        raise NotImplementedError

    @property
    def notes(self) -> list[str]:
        """Sentences that a user should see before any result, such as what was read from a table."""
        return []

    @property
    def record(self) -> dict[str, object]:
        """The same, as keys of a result."""
        return {}

    def draw(self, x_rng: np.random.Generator, y_rng: np.random.Generator, n: int) -> tuple[Numbers, Bools]:
        """n labelled points. With the same generators, a larger n adds points to these."""
        raise NotImplementedError

    def columns(self, x: Numbers) -> Columns:
        """The points' coordinates by name, for export."""
        return [("x", x.tolist())]


class Line(Distribution, frozen=True):
    """A distribution on the real line, with no point of positive mass."""

    @property
    def span(self) -> tuple[float, float]:
        """The part of the line worth drawing."""
        raise NotImplementedError

    @property
    def turning_points(self) -> Floats:
        """Sorted places that include every change of the likelier label."""
        raise NotImplementedError

    def mass_below(self, x: Numbers, label: int) -> Floats:
        """P(X ≤ x and Y = label)."""
        raise NotImplementedError

    def quantile(self, share: Floats) -> Floats:
        raise NotImplementedError

    def positive_chance(self, x: Floats) -> Floats:
        """P(Y = +1 | X = x)."""
        raise NotImplementedError

    def draw_x(self, rng: np.random.Generator, shape: tuple[int, ...]) -> Floats:
        raise NotImplementedError

    def target_cut(self, below: int) -> float | None:
        """The place with this label below it and the other above, where the noiseless labels have one."""
        return None

    def excess_below(self, x: Numbers) -> Floats:
        """The mass of +1 less the mass of −1, up to x."""
        return self.mass_below(x, 1) - self.mass_below(x, 0)

    def table(self, edges: Floats) -> Floats:
        """p[label, cell], for the cells that these sorted edges cut the line into."""
        ends = np.concatenate([[-np.inf], edges, [np.inf]])
        return np.maximum(np.diff([self.mass_below(ends, label) for label in (0, 1)]), 0)

    @cached_property
    def label_masses(self) -> Floats:
        return self.table(np.empty(0))[:, 0]

    @cached_property
    def bayes_risk(self) -> float:
        return float(self.table(self.turning_points).min(axis=0).sum())

    def draw(self, x_rng: np.random.Generator, y_rng: np.random.Generator, n: int) -> tuple[Floats, Bools]:
        x = self.draw_x(x_rng, (n,))
        return x, y_rng.random(n) < self.positive_chance(x)

    def draw_sorted(self, rng: np.random.Generator, n: int, trials: int) -> tuple[Floats, Numbers]:
        """A batch of samples in the form that `in_order` gives."""
        x = self._framed(self.draw_x(rng, (trials, n)))
        x.sort()
        x = for_scanning(x.T)
        chances = np.empty_like(x)
        rng.random(out=chances.ravel(order="K"))
        signs = (chances < self.positive_chance(x)).view(np.int8) * np.int8(2) - np.int8(1)
        signs[0] = signs[-1] = 0
        signs[np.isin(x, self.turning_points)] = 0
        return x, signs

    def in_order(self, x: Floats, y: Bools) -> tuple[Floats, Numbers]:
        """One sample as sorted places and their signs ±1, with ±∞ and the turning points as places of sign 0.

        Between two neighbouring places, every risk is then monotone in where a hypothesis changes its label.
        """
        places = self._framed(x[None])[0]
        signs = np.zeros(len(places), np.int8)
        signs[: len(x)] = np.where(y, 1, -1)
        order = np.argsort(places)
        return places[order, None], signs[order, None]

    def _framed(self, x: Floats) -> Floats:
        extra = np.concatenate([[-np.inf, np.inf], self.turning_points])
        return np.concatenate([x, np.broadcast_to(extra, (len(x), len(extra)))], axis=1)

    def draw_between(self, rng: np.random.Generator, low: Floats, high: Floats, label: int) -> Floats:
        """A point of this label from each stretch, by bisection on its mass."""
        start, end = self.mass_below(low, label), self.mass_below(high, label)
        mass = start + (end - start) * rng.random(len(low))
        left, right = self.quantile(np.array([0.0, 1.0]))
        low, high = np.maximum(low, left), np.minimum(high, right)
        for _ in range(40):
            middle = (low + high) / 2
            short = self.mass_below(middle, label) < mass
            low, high = np.where(short, middle, low), np.where(short, high, middle)
        return (low + high) / 2
