"""One trial of learning. Everything else in the core is a summary of this, or a shortcut that is tested against it."""

from msgspec import Struct
from numpy.random import Generator

from tui_erm.core.distributions.base import Distribution
from tui_erm.core.learners.base import Learner
from tui_erm.core.loss import empirical_risk
from tui_erm.core.predictor import Predictor
from tui_erm.core.sample import Sample


class Trial(Struct, frozen=True):
    sample: Sample
    h: Predictor
    empirical: float
    true: float


def trial(distribution: Distribution, learner: Learner, n: int, rng: Generator) -> Trial:
    sample = distribution.draw(rng, n)
    h = learner.fit(sample, rng)
    empirical = empirical_risk(h, sample, distribution.loss)
    return Trial(sample, h, empirical, true=distribution.true_risk(h, sample))
