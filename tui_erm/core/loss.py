"""A loss: the price of one prediction. A risk is a mean loss."""

from collections.abc import Callable
from math import inf

import numpy as np
from msgspec import Struct

from tui_erm.core.numerics.arrays import Numbers
from tui_erm.core.predictor import Predictor
from tui_erm.core.sample import Sample


class Loss(Struct, frozen=True):
    name: str
    of: Callable[[Numbers, Numbers], Numbers]  # of labels and predictions
    largest: float

    @property
    def bounded(self) -> bool:
        return self.largest < inf


def _squared_error(y: Numbers, predicted: Numbers) -> Numbers:
    return (y - predicted) ** 2


ZERO_ONE = Loss("zero-one", np.not_equal, largest=1)
SQUARED = Loss("squared", _squared_error, largest=inf)


def empirical_risk(h: Predictor, sample: Sample, loss: Loss) -> float:
    return float(loss.of(sample.y, h.predict(sample.x)).mean())
