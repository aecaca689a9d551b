"""The bounds of both lectures, in logarithms so that |H| = 2^1000 and δ = 1e-300 are safe."""

import math
from typing import ClassVar, Literal

from msgspec import Struct

Growth = Literal["sauer", "power"]
GHOST_POINTS = 4  # that the hypergeometric bound imagines for each point of the sample
LARGEST_GHOSTED_N = 10**6


class Bound(Struct, frozen=True):
    """A limit δ = factor · count · exp(−rate · N · ε^power) on the chance of some event, solved for δ, ε and N."""

    name: ClassVar[str]
    formula: ClassVar[str]  # for δ, with the places {H}, {N} and {e}
    factor: ClassVar[float]
    rate: ClassVar[float]
    power: ClassVar[int]

    def log_count(self, n: float) -> float:
        """Of the rules, or the labellings, that the union bound is taken over."""
        raise NotImplementedError

    def log_delta(self, n: float, epsilon: float) -> float:
        return math.log(self.factor) + self.log_count(n) - self.rate * n * epsilon**self.power

    def epsilon(self, n: float, delta: float) -> float:
        log_odds = math.log(self.factor) + self.log_count(n) - math.log(delta)
        return math.pow(log_odds / (self.rate * n), 1 / self.power)

    def n(self, epsilon: float, delta: float) -> float:
        raise NotImplementedError


class FiniteBound(Bound, frozen=True):
    """The count is |H|."""

    log_size: float = 0

    def log_count(self, n: float) -> float:
        return self.log_size

    def n(self, epsilon: float, delta: float) -> float:
        return (math.log(self.factor) + self.log_size - math.log(delta)) / (self.rate * epsilon**self.power)


class HoeffdingBound(FiniteBound, frozen=True):
    """Some gap exceeds ε."""

    name, formula = "Hoeffding", "2·{H}·exp(−2·{N}·{e}²)"
    factor, rate, power = 2, 2, 2


class OneSidedBound(HoeffdingBound, frozen=True):
    """Some true risk exceeds its empirical risk by ε."""

    formula = "{H}·exp(−2·{N}·{e}²)"
    factor = 1


class AgnosticBound(FiniteBound, frozen=True):
    """ERM fails, which takes a gap of ε/2."""

    name, formula = "agnostic", "2·{H}·exp(−{N}·{e}²/2)"
    factor, rate, power = 2, 1 / 2, 2


class RealisableBound(FiniteBound, frozen=True):
    """ERM fails, where some member has no risk."""

    name, formula = "realisable", "{H}·exp(−{N}·{e})"
    factor, rate, power = 1, 1, 1


def complexity_term(log_size: float, n: float, delta: float) -> float:
    """√(ln(2|H|/δ) / 2N)."""
    return HoeffdingBound(log_size).epsilon(n, delta)


class VCBound(Bound, frozen=True):
    """Some gap exceeds ε. The count is g(2N), where g is the growth function of a class of this VC dimension."""

    name, formula = "VC", "4·g(2·{N})·exp(−{N}·{e}²/8)"
    factor, rate, power = 4, 1 / 8, 2

    dimension: int
    growth: Growth = "sauer"

    def log_growth(self, n: float) -> float:
        if self.growth == "sauer":
            return log_sauer(n, self.dimension)
        log_power = self.dimension * math.log(n)
        return log_power + math.log1p(math.exp(-log_power))

    def log_count(self, n: float) -> float:
        return self.log_growth(2 * n)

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

    name, formula = "realisable VC", "2·g(2·{N})·2^(−{N}·{e}/2)"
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
