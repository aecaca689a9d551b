"""Axes with round ticks."""

import math
from collections.abc import Callable, Sequence

import numpy as np
from msgspec import Struct
from msgspec.structs import replace
from numpy.typing import ArrayLike

from tui_erm.core.numerics.arrays import Floats
from tui_erm.notation import compact, real

Ticks = list[tuple[float, str]]


def round_above(value: float, leads: Sequence[float] = (1, 2, 2.5, 5)) -> float:
    """The least round number that is at least this positive one."""
    power = 10.0 ** math.floor(math.log10(value))
    return next(lead * power for lead in (*leads, 10) if lead * power >= value * (1 - 1e-9))


def _label(value: float) -> str:
    return compact(value) if value >= 1e4 and value % 1000 == 0 else real(value)


class Axis(Struct, frozen=True):
    low: float
    high: float
    name: str = ""
    whole: bool = False  # ticks only at whole numbers
    label: Callable[[float], str] = _label
    spacing: int = 7  # columns for each tick
    margin: int = 0  # the least width of a y axis's labels, so that a plot holds still when they change
    landmark: float | None = None  # a value that lines often rest on, and so is best in the middle of a row

    def unit(self, values: ArrayLike) -> Floats:
        """0 at the low end and 1 at the high end."""
        return (np.asarray(values, float) - self.low) / ((self.high - self.low) or 1)

    def value(self, place: float) -> object:
        """What a place on it stands for, as a file gives it."""
        return int(place) if place % 1 == 0 else place

    def ticks(self, most: float) -> Ticks:
        leads = (1, 2, 5) if self.whole else (1, 2, 2.5, 5)
        step = round_above(((self.high - self.low) or 1) / max(1, most - 1), leads)
        step = max(step, 1) if self.whole else step
        multiples = range(math.ceil(self.low / step - 1e-9), math.floor(self.high / step + 1e-9) + 1)
        return [(multiple * step, self.label(multiple * step)) for multiple in multiples]

    def fitted(self, rows: int) -> tuple["Axis", Ticks]:
        """Ticks for a y axis, and the axis stretched as little as will put each tick in the middle of a row."""
        span, choices = self.high - self.low, []
        for most in (3, 3.4, *range(4, max(4, rows // 2 + 2) + 1)):
            ticks = self.ticks(most)
            step = ticks[1][0] - ticks[0][0] if len(ticks) > 2 else 0
            if step and (rows_apart := math.floor((rows - 1) * step / span + 1e-9)) > 1:
                row = step / rows_apart
                low = ticks[0][0] - row * math.ceil((ticks[0][0] - self.low) / row - 1e-9)
                high = low + row * (rows - 1)
                if self.high <= high + row / 2 and high - low <= 1.35 * span:
                    between_rows = self.landmark is not None and 0.01 < (self.landmark - low) / row % 1 < 0.99
                    cost = (high - low) / span + 0.04 * abs(rows_apart - 3) + 0.3 * between_rows
                    choices.append((cost, low, high, ticks))
        if not choices:
            return self, self.ticks(max(3, rows // 3 + 2))
        _, low, high, ticks = min(choices)
        if self.landmark is not None:  # stretching may have made room for one more
            beyond = 2 * ticks[-1][0] - ticks[-2][0]
            ticks = [*ticks, (beyond, self.label(beyond))] if beyond <= min(high, 1) + 1e-9 else ticks
        return replace(self, low=low, high=high), ticks


class LogAxis(Axis, frozen=True):
    def unit(self, values: ArrayLike) -> Floats:
        with np.errstate(divide="ignore", invalid="ignore"):
            return np.log(np.asarray(values, float) / self.low) / math.log(self.high / self.low)

    def ticks(self, most: float) -> Ticks:
        powers = range(math.ceil(math.log10(self.low)), math.floor(math.log10(self.high)) + 1)
        return [(10.0**power, compact(10**power)) for power in powers[:: math.ceil(len(powers) / max(1, most))]]


def percent_axis(low: float, high: float, name: str = "") -> Axis:
    """Shares, labelled as percentages."""
    return Axis(low, high, name, label=lambda share: f"{real(round(100 * share, 9))}%", margin=4, landmark=0.5)
