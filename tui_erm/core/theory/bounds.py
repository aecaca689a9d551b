"""The bounds of both lectures, in logarithms so that |H| = 2^1000 and δ = 1e-300 are safe."""

import math
from dataclasses import dataclass
from typing import Literal

Growth = Literal["sauer", "power"]


@dataclass(frozen=True)
class FiniteBound:
    """A bound of the form δ = factor · |H| · exp(−rate · N · ε^power), solved for each of its parts."""

    factor: float
    rate: float
    power: int

    def log_delta(self, log_size: float, n: float, epsilon: float) -> float:
        return math.log(self.factor) + log_size - self.rate * n * epsilon**self.power

    def n(self, log_size: float, epsilon: float, delta: float) -> float:
        return (math.log(self.factor) + log_size - math.log(delta)) / (self.rate * epsilon**self.power)

    def epsilon(self, log_size: float, n: float, delta: float) -> float:
        return math.pow(self.n(log_size, 1, delta) / n, 1 / self.power)

    def log_size(self, n: float, epsilon: float, delta: float) -> float:
        return math.log(delta) - self.log_delta(0, n, epsilon)


HOEFFDING = FiniteBound(factor=2, rate=2, power=2)  # some gap exceeds ε
ONE_SIDED = FiniteBound(factor=1, rate=2, power=2)  # some true risk exceeds its empirical risk by ε
REALISABLE = FiniteBound(factor=1, rate=1, power=1)  # ERM fails, where some member has no risk
AGNOSTIC = FiniteBound(factor=2, rate=1 / 2, power=2)  # ERM fails, which takes a gap of ε/2


def complexity_term(log_size: float, n: float, delta: float) -> float:
    """√(ln(2|H|/δ) / 2N)."""
    return HOEFFDING.epsilon(log_size, n, delta)


@dataclass(frozen=True)
class VCBound:
    """δ = 4 · g(2N) · exp(−Nε²/8), where g is the growth function of a class of this VC dimension."""

    dimension: int
    growth: Growth = "sauer"

    def log_growth(self, n: float) -> float:
        if self.growth == "sauer":
            return log_sauer(n, self.dimension)
        log_power = self.dimension * math.log(n)
        return log_power + math.log1p(math.exp(-log_power))

    def log_delta(self, n: float, epsilon: float) -> float:
        return math.log(4) + self.log_growth(2 * n) - n * epsilon**2 / 8

    def epsilon(self, n: float, delta: float) -> float:
        return math.sqrt(8 / n * (math.log(4) + self.log_growth(2 * n) - math.log(delta)))

    def n(self, epsilon: float, delta: float) -> float:
        """Iterate N = 8 ln(4g(2N)/δ)/ε², which contracts since g grows only polynomially."""
        n = 8 * self.dimension / epsilon**2
        for _ in range(100):
            n *= (self.epsilon(n, delta) / epsilon) ** 2
        return n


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
    return _log_choose(n, dimension) + math.log(total)


def _log_choose(n: float, k: int) -> float:
    if n - k < 1e5:
        return math.lgamma(n + 1) - math.lgamma(n - k + 1) - math.lgamma(k + 1)
    # Stirling's series, since the difference of two huge lgammas would lose every digit.
    falling = k * math.log(n) - (n - k + 0.5) * math.log1p(-k / n) - k + (1 / n - 1 / (n - k)) / 12
    return falling - math.lgamma(k + 1)


def round_up(value: float) -> int:
    """The ceiling, forgiving the last digits of a float that should have been whole."""
    return round(value) if abs(value - round(value)) <= min(1e-12 * abs(value), 1e-4) else math.ceil(value)
