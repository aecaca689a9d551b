"""Numbers that say how they were obtained, with 95% intervals."""

import math
from dataclasses import dataclass
from typing import Literal

Method = Literal["exact", "simulated", "importance-sampled"]
Z = 1.959964
# Student's t at 97.5% for 1 to 10 degrees of freedom; past them a short series is within 0.3%.
STUDENT = (12.706, 4.303, 3.182, 2.776, 2.571, 2.447, 2.365, 2.306, 2.262, 2.228)
# Wilson's lower limit is too high for 1 to 3 hits; these Poisson limits replace it.
FEW_HITS = (0.0, 0.051293, 0.355362, 0.817691)


def log(value: float) -> float:
    return math.log(value) if value > 0 else -math.inf


def _exp(exponent: float) -> float:
    """Undo `log`, without the noise that the round trip leaves in the last digits."""
    return float(f"{math.exp(exponent):.14g}") if exponent < 709 else math.inf


@dataclass(frozen=True)
class Estimate:
    """A mean of values between 0 and 1."""

    value: float
    low: float
    high: float
    method: Method

    @classmethod
    def exact(cls, value: float) -> "Estimate":
        return cls(value, value, value, "exact")

    @classmethod
    def from_sums(cls, total: float, squares: float, trials: int) -> "Estimate":
        mean = total / trials
        spread = squares - total * mean
        # If no trial differed from the rest, up to 3/T of the unseen ones still might.
        constant = trials == 1 or spread <= 1e-13 * squares
        margin = 3 / trials if constant else student(trials - 1) * math.sqrt(spread / (trials - 1) / trials)
        # Where most trials give 0, the mean is skewed like a small count, and needs room above for one or two more.
        skew = 0 if constant or total <= 0 else 1.5 * spread / total / trials
        return cls(mean, max(0.0, mean - margin), min(1.0, mean + margin + skew), "simulated")

    def plus(self, amount: float) -> "Estimate":
        value, low, high = (min(1.0, round(number + amount, 14)) for number in (self.value, self.low, self.high))
        return Estimate(value, low, high, self.method)


def student(freedom: int) -> float:
    return STUDENT[freedom - 1] if freedom <= len(STUDENT) else Z + 2.372 / freedom + 2.823 / freedom**2


@dataclass(frozen=True)
class Probability:
    """A probability or a bound on one, in natural logarithms so that it neither underflows nor overflows."""

    log: float
    log_low: float
    log_high: float
    method: Method

    @classmethod
    def exact(cls, log_value: float) -> "Probability":
        return cls(log_value, log_value, log_value, "exact")

    @classmethod
    def from_hits(cls, hits: int, trials: int) -> "Probability":
        low, high = _lower_limit(hits, trials), 1 - _lower_limit(trials - hits, trials)
        return cls(log(hits / trials), log(low), log(high), "simulated")

    @property
    def value(self) -> float:
        return _exp(self.log)

    @property
    def low(self) -> float:
        return _exp(self.log_low)

    @property
    def high(self) -> float:
        return _exp(self.log_high)

    @property
    def log10(self) -> float | None:
        return None if self.log == -math.inf else self.log / math.log(10)

    @property
    def unseen(self) -> bool:
        """Whether it never happened in a simulation, so that only its upper limit means anything."""
        return self.log == -math.inf and self.method != "exact"

    def at_most(self, log_limit: float) -> "Probability":
        """Use a proven upper limit, which an estimate can pass by chance."""
        value, low, high = (min(number, log_limit) for number in (self.log, self.log_low, self.log_high))
        return Probability(value, low, high, self.method)

    def at_least(self, log_limit: float) -> "Probability":
        """Use a proven lower limit. What was never seen stays so, since the limit is no estimate of it."""
        if self.unseen:
            return self
        value, low, high = (max(number, log_limit) for number in (self.log, self.log_low, self.log_high))
        return Probability(value, low, high, self.method)


def _lower_limit(hits: int, trials: int) -> float:
    """Wilson's score limit, with the rule of three where every trial was a hit."""
    if hits == trials:
        return max(0.0, 1 - 3 / trials)
    if hits < len(FEW_HITS):
        return FEW_HITS[hits] / trials
    spread = Z * math.sqrt(hits * (trials - hits) / trials + Z**2 / 4)
    return (hits + Z**2 / 2 - spread) / (trials + Z**2)
