"""Coin tosses, which nothing can predict."""

from typing import ClassVar

import numpy as np

from tui_erm.core.distributions.base import Columns, Distribution, Domain
from tui_erm.core.numerics.arrays import Bools, Numbers
from tui_erm.core.predictor import Predictor


class Tosses(Distribution, frozen=True, tag="coins"):
    """Each label is a fair toss, and x merely numbers the tosses."""

    domain: ClassVar[Domain] = "tosses"

    def __post_init__(self) -> None:
        if self.flips[0] != self.flips[1]:
            raise ValueError("`noise` must be one number, or the coins would no longer be fair")

    @property
    def bayes_risk(self) -> float:
        return 0.5

    def risk(self, h: Predictor) -> float:
        return 0.5

    def draw_points(self, x_rng: np.random.Generator, y_rng: np.random.Generator, n: int) -> tuple[Numbers, Bools]:
        return np.arange(n), y_rng.random(n) < 0.5

    def columns(self, x: Numbers) -> Columns:
        return [("toss", (x + 1).tolist())]
