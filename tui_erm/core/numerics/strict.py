"""The one place that decides whether a value exceeds ε.

In floats 0.8 − 0.5 > 0.3, and such slips change our probabilities by tens of percent.
"""

from typing import overload

import numpy as np

from tui_erm.core.numerics.arrays import Bools, Floats

ROUNDING = 1e-12


@overload
def exceeds(value: float, limit: float) -> bool: ...
@overload
def exceeds(value: Floats, limit: float) -> Bools: ...
def exceeds(value: float | Floats, limit: float) -> bool | Bools:
    return value > limit + ROUNDING


def denoised(risks: Floats | float) -> Floats:
    """Round away float noise, so that risks that are equal in exact arithmetic are equal here too, zero above all."""
    rounded = np.asarray(np.round(risks, 14) + 0.0)  # which turns −0 into 0
    return rounded.clip(0, 1, out=rounded)[()]  # in place, since there may be ten million


def rounded_off(value: float, decimals: int = 14) -> float:
    """The same for a number of any size or sign. Adding zero turns −0 into 0."""
    return round(float(value), decimals) + 0.0


def counts_outside(risks: Floats, n: int, epsilon: float) -> tuple[Floats, Floats]:
    """The nearest error counts, below and above N·R, whose gap exceeds ε."""
    reach = epsilon + ROUNDING
    return np.ceil(n * (risks - reach)) - 1, np.floor(n * (risks + reach)) + 1
