"""Numbers that say how they were obtained, with 95% intervals."""

import math
from typing import Any, Literal

import numpy as np
from msgspec import Struct

from tui_erm.core.numerics.arrays import Floats, middle
from tui_erm.core.numerics.strict import rounded_off
from tui_erm.notation import from_log, rounded

Method = Literal["exact", "simulated", "importance-sampled"]
Z = 1.959964
# Student's t at 97.5% for 1 to 10 degrees of freedom; past them a short series is within 0.3%.
STUDENT = (12.706, 4.303, 3.182, 2.776, 2.571, 2.447, 2.365, 2.306, 2.262, 2.228)
FEW_HITS = 10  # up to here a count is too skewed for Wilson's lower limit alone


def log(value: float) -> float:
    return math.log(value) if value > 0 else -math.inf


def _exp(exponent: float) -> float:
    """Undo `log`, without the noise that the round trip leaves in the last digits."""
    return float(f"{math.exp(exponent):.14g}") if exponent < 709 else math.inf


class Moments(Struct, frozen=True):
    """All that a mean and its interval need to know of some values."""

    count: int
    total: float
    squares: float

    @classmethod
    def of(cls, values: Floats) -> "Moments":
        return cls(len(values), float(values.sum()), float(np.square(values).sum()))

    def __add__(self, other: "Moments") -> "Moments":
        return Moments(self.count + other.count, self.total + other.total, self.squares + other.squares)

    @property
    def mean(self) -> float:
        return self.total / self.count

    @property
    def spread(self) -> float:
        """The sum of squared distances from the mean."""
        return max(0.0, self.squares - self.total * self.mean)

    @property
    def margin(self) -> float:
        """Half of Student's interval."""
        return student(self.count - 1) * math.sqrt(self.spread / (self.count - 1) / self.count)

    @property
    def varies(self) -> bool:
        return self.count > 1 and self.spread > 1e-13 * self.squares

    @property
    def unseen_margin(self) -> float:
        """Where no trial differed from the rest, up to 3/T of the unseen ones still might."""
        return 3 / self.count if self.count > 1 else math.inf


class _ReadsAsValue:
    """For `float()` and format strings."""

    __slots__ = ()

    def __float__(self: Any) -> float:
        return self.value

    def __format__(self, spec: str) -> str:
        return format(float(self), spec) if spec else repr(self)


class Estimate(_ReadsAsValue, Struct, frozen=True):
    """An average over trials."""

    value: float
    low: float
    high: float
    method: Method

    @classmethod
    def exact(cls, value: float) -> "Estimate":
        return cls(value, value, value, "exact")

    @classmethod
    def mean(cls, moments: Moments, largest: float) -> "Estimate":
        """Of values from 0 to the largest. Only the interval is cut to that range, and never the value."""
        mean, count = moments.mean, moments.count
        if moments.varies:
            # Where most trials give 0, the mean is skewed like a small count, and needs room above for one or two more.
            skew = 1.5 * moments.spread / moments.total / count if moments.total > 0 else 0
            low, high = mean - moments.margin, mean + moments.margin + skew
        else:
            low, high = mean - moments.unseen_margin, mean + moments.unseen_margin
        return cls._within_range(mean, low, high, largest)

    @classmethod
    def signed_mean(cls, values: Floats) -> "Estimate":
        """Of values of either sign, such as differences."""
        moments = Moments.of(values)
        margin = moments.margin if moments.varies else moments.unseen_margin
        return cls(moments.mean, moments.mean - margin, moments.mean + margin, "simulated")

    @classmethod
    def _within_range(cls, value: float, low: float, high: float, largest: float, least: float = 0.0) -> "Estimate":
        return cls(value, min(value, max(least, low)), max(value, min(largest, high)), "simulated")

    @classmethod
    def median(cls, values: Floats, least: float = 0.0) -> "Estimate":
        """The interval runs between two ranks, which holds however heavy the tail is."""
        ordered, count = np.sort(values), len(values)
        outside = math.floor((count - Z * math.sqrt(count) - 1) / 2)  # values below the interval, and above it
        low, high = (ordered[outside], ordered[-1 - outside]) if outside >= 0 else (least, math.inf)
        return cls(middle(ordered), float(low), float(high), "simulated")

    def __repr__(self) -> str:
        interval = "" if self.method == "exact" else f", {rounded(self.low, 4)} to {rounded(self.high, 4)}"
        return f"{rounded(self.value, 4)} ({self.method}{interval})"

    def allowing_for(self, standard_error: float, largest: float, least: float = 0.0) -> "Estimate":
        """With room for an error that all the trials share, so that no number of them reveals it."""
        below = math.hypot(self.value - self.low, Z * standard_error)
        above = math.hypot(self.high - self.value, Z * standard_error)
        return self._within_range(self.value, self.value - below, self.value + above, largest, least)

    def plus(self, amount: float) -> "Estimate":
        value, low, high = (rounded_off(number + amount) for number in (self.value, self.low, self.high))
        return Estimate(value, low, high, self.method)


def student(freedom: int) -> float:
    return STUDENT[freedom - 1] if freedom <= len(STUDENT) else Z + 2.372 / freedom + 2.823 / freedom**2


class Probability(_ReadsAsValue, Struct, frozen=True):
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

    def __repr__(self) -> str:
        interval = "" if self.method == "exact" else f", {from_log(self.log_low)} to {from_log(self.log_high)}"
        return f"{from_log(self.log)} ({self.method}{interval})"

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
    """Wilson's score limit, for half a hit fewer, since hits are whole. With no misses, the exact limit."""
    if hits == 0:
        return 0.0
    if hits == trials:
        return float(0.025 ** (1 / trials))
    fewer = hits - 0.5
    spread = Z * math.sqrt(fewer * (trials - fewer) / trials + Z**2 / 4)
    wilson = (fewer + Z**2 / 2 - spread) / (trials + Z**2)
    if hits > FEW_HITS:
        return wilson
    poisson = hits * (1 - 1 / (9 * hits) - Z / (3 * math.sqrt(hits))) ** 3  # Byar's approximation of the exact limit
    return min(wilson, poisson / trials)
