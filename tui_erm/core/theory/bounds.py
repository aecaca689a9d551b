"""The bounds of both lectures, in logarithms so that |H| = 2^1000 and δ = 1e-300 are safe."""

import math
from typing import ClassVar, Literal

from msgspec import Struct

Growth = Literal["sauer", "power"]
GHOST_POINTS = 4  # that the hypergeometric bound imagines for each point of the sample
LARGEST_GHOSTED_N = 10**6


class FiniteBound(Struct, frozen=True):
    """A bound of the form δ = factor · |H| · exp(−rate · N · ε^power), solved for each of its parts."""

    factor: float
    rate: float
    power: int
    name: str
    formula: str  # with places for the numbers

    def log_delta(self, log_size: float, n: float, epsilon: float) -> float:
        return math.log(self.factor) + log_size - self.rate * n * epsilon**self.power

    def n(self, log_size: float, epsilon: float, delta: float) -> float:
        return (math.log(self.factor) + log_size - math.log(delta)) / (self.rate * epsilon**self.power)

    def epsilon(self, log_size: float, n: float, delta: float) -> float:
        return math.pow(self.n(log_size, 1, delta) / n, 1 / self.power)

    def log_size(self, n: float, epsilon: float, delta: float) -> float:
        return math.log(delta) - self.log_delta(0, n, epsilon)


# Some gap exceeds ε; and some true risk exceeds its empirical risk by ε.
HOEFFDING = FiniteBound(factor=2, rate=2, power=2, name="Hoeffding", formula="2·{H}·exp(−2·{N}·{e}²)")
ONE_SIDED = FiniteBound(factor=1, rate=2, power=2, name="Hoeffding", formula="{H}·exp(−2·{N}·{e}²)")
# ERM fails, where some member has no risk; and in any class, where that takes a gap of ε/2.
REALISABLE = FiniteBound(factor=1, rate=1, power=1, name="realisable", formula="{H}·exp(−{N}·{e})")
AGNOSTIC = FiniteBound(factor=2, rate=1 / 2, power=2, name="agnostic", formula="2·{H}·exp(−{N}·{e}²/2)")


def complexity_term(log_size: float, n: float, delta: float) -> float:
    """√(ln(2|H|/δ) / 2N)."""
    return HOEFFDING.epsilon(log_size, n, delta)


class Bound(Struct, frozen=True):
    """A limit δ on the chance of some event, for one class, solved for each of δ, ε and N."""

    @property
    def name(self) -> str:
        raise NotImplementedError

    @property
    def formula(self) -> str:
        """For δ, with the places {H}, {N} and {e}."""
        raise NotImplementedError

    def log_delta(self, n: float, epsilon: float) -> float:
        raise NotImplementedError

    def epsilon(self, n: float, delta: float) -> float:
        raise NotImplementedError

    def n(self, epsilon: float, delta: float) -> float:
        raise NotImplementedError


class CountingBound(Bound, frozen=True):
    """A finite bound, at one |H|."""

    form: FiniteBound
    log_size: float = 0

    @property
    def name(self) -> str:
        return self.form.name

    @property
    def formula(self) -> str:
        return self.form.formula

    def log_delta(self, n: float, epsilon: float) -> float:
        return self.form.log_delta(self.log_size, n, epsilon)

    def epsilon(self, n: float, delta: float) -> float:
        return self.form.epsilon(self.log_size, n, delta)

    def n(self, epsilon: float, delta: float) -> float:
        return self.form.n(self.log_size, epsilon, delta)


class VCBound(Bound, frozen=True):
    """Some gap exceeds ε. g is the growth function of a class of this VC dimension."""

    name: ClassVar[str] = "VC"
    formula: ClassVar[str] = "4·g(2·{N})·exp(−{N}·{e}²/8)"
    factor: ClassVar[float] = 4
    rate: ClassVar[float] = 1 / 8
    power: ClassVar[int] = 2

    dimension: int
    growth: Growth = "sauer"

    def log_growth(self, n: float) -> float:
        if self.growth == "sauer":
            return log_sauer(n, self.dimension)
        log_power = self.dimension * math.log(n)
        return log_power + math.log1p(math.exp(-log_power))

    def log_delta(self, n: float, epsilon: float) -> float:
        return math.log(self.factor) + self.log_growth(2 * n) - self.rate * n * epsilon**self.power

    def epsilon(self, n: float, delta: float) -> float:
        log_odds = math.log(self.factor) + self.log_growth(2 * n) - math.log(delta)
        return math.pow(log_odds / (self.rate * n), 1 / self.power)

    def n(self, epsilon: float, delta: float) -> float:
        """N stands on both sides. Iterating contracts, since g grows only polynomially."""
        n = self.dimension / (self.rate * epsilon**self.power)
        for _ in range(100):
            n *= (self.epsilon(n, delta) / epsilon) ** self.power
        return n


class AgnosticVCBound(VCBound, frozen=True):
    """ERM fails, which takes a gap of ε/2."""

    formula = "4·g(2·{N})·exp(−{N}·{e}²/32)"
    rate = 1 / 32


class RealisableVCBound(VCBound, frozen=True):
    """ERM fails, where some member has no risk."""

    name = "realisable VC"
    formula = "2·g(2·{N})·2^(−{N}·{e}/2)"
    factor, rate, power = 2, math.log(2) / 2, 1


def log_sauer(n: float, dimension: int) -> float:
    """The logarithm of Sauer's bound, Σ C(n, i) over i ≤ dimension."""
    if dimension >= n:
        return n * math.log(2)
    if 2 * dimension > n + 1:  # count the labellings that are missing instead
        missing = log_sauer(n, math.ceil(n) - dimension - 1) - n * math.log(2)
        return n * math.log(2) + math.log1p(-math.exp(missing))
    total = term = 1.0
    for i in range(dimension, 0, -1):
        term *= i / (n - i + 1)
        total += term
        if term < 1e-17:
            break
    return log_choose(n, dimension) + math.log(total)


def log_choose(n: float, k: int) -> float:
    if n - k < 1e5:
        return math.lgamma(n + 1) - math.lgamma(n - k + 1) - math.lgamma(k + 1)
    # Stirling's series, since the difference of two huge lgammas would lose every digit.
    falling = k * math.log(n) - (n - k + 0.5) * math.log1p(-k / n) - k + (1 / n - 1 / (n - k)) / 12
    return falling - math.lgamma(k + 1)


def round_up(value: float) -> int:
    """The ceiling, forgiving the last digits of a float that should have been whole."""
    return round(value) if abs(value - round(value)) <= min(1e-12 * abs(value), 1e-4) else math.ceil(value)
