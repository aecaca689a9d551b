"""A distribution with the lectures' assumptions broken on purpose."""

import math

import numpy as np
from msgspec.structs import replace

from tui_erm.core.distributions.base import Distribution, Scoring
from tui_erm.core.loss import Loss
from tui_erm.core.numerics.arrays import Floats, Numbers
from tui_erm.core.numerics.lazy import cached_property
from tui_erm.core.predictor import Predictor
from tui_erm.core.sample import Sample


class Altered(Distribution, frozen=True):
    """Each point of a sample comes `copies` times, and in use the share `shift` of all points follow another law."""

    source: Distribution
    copies: int
    shifted: Distribution | None
    shift: float

    @property
    def repeats(self) -> int:
        return self.copies

    @property
    def in_training(self) -> Distribution:
        return self.source

    @cached_property
    def in_use(self) -> Distribution:
        return self.source.mixed_with(self.shifted, self.shift) if self.shift else self.source

    def draw_points(self, x_rng: np.random.Generator, y_rng: np.random.Generator, n: int) -> tuple[Numbers, Numbers]:
        x, y = self.source.draw_points(x_rng, y_rng, math.ceil(n / self.copies))
        originals = np.arange(n) // self.copies
        return x[originals], y[originals]

    def instance(self, rng: np.random.Generator) -> Distribution:
        source = self.source.instance(rng)
        shifted = self.shifted.instance(rng) if self.shifted and self.shift else self.shifted
        return (
            self if source is self.source and shifted is self.shifted else replace(self, source=source, shifted=shifted)
        )

    @property
    def loss(self) -> Loss:
        return self.source.loss

    def risk(self, h: Predictor) -> float:
        return self.in_use.risk(h)

    def true_risk(self, h: Predictor, sample: Sample) -> float:
        return self.in_use.true_risk(h, sample)

    def covered_risk(self, h: Predictor, sample: Sample) -> float | None:
        return self.in_use.covered_risk(h, sample)

    def scoring(self, h: Predictor) -> Scoring:
        return self.source.scoring(h)

    @property
    def bayes_risk(self) -> float:
        return self.in_use.bayes_risk

    def unseen_risk(self, h: Predictor, sample: Sample) -> float | None:
        return self.in_use.unseen_risk(h, sample)

    def deviation(self, h: Predictor) -> Floats | None:
        return self.in_use.deviation(h)
