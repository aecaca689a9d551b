"""The smallest upright rectangle around the +1 points: the first example of most textbooks."""

from typing import ClassVar

import numpy as np

from tui_erm.core.batch import Batch
from tui_erm.core.distributions.base import Distribution
from tui_erm.core.distributions.plane import Plane
from tui_erm.core.learners.base import Family, Learner
from tui_erm.core.numerics.arrays import Bools, Numbers
from tui_erm.core.predictor import Predictor
from tui_erm.core.sample import Sample
from tui_erm.core.shapes import NOWHERE, Boxes
from tui_erm.core.theory.bounds import FiniteBound
from tui_erm.core.theory.capacity import Capacity
from tui_erm.core.theory.size import INFINITE

FAR = np.float32(1e30)


class FourStrips(FiniteBound, frozen=True):
    """Failure leaves one of four strips of mass ε/4 empty, along the target's sides. So (4/ε) ln(4/δ) points do."""

    name, formula = "four strips", "4·exp(−{N}·{e}/4)"
    factor, rate, power = 4, 1 / 4, 1


class Rectangles(Family, frozen=True, tag="rectangles"):
    who: ClassVar[str] = "The tightest rectangle"

    def learner(self, distribution: Distribution) -> Learner:
        return SmallestRectangle(self.require(distribution, Plane, needs="'square', 'blobs' or 'circle'"))


class SmallestRectangle(Learner):
    capacity = Capacity(INFINITE, vc_dimension=4)
    shaped = True

    def __init__(self, plane: Plane) -> None:
        self.plane = plane
        self.is_erm = isinstance(plane.target_shape, Boxes) and not any(plane.flips)
        self.special_bound = FourStrips() if self.is_erm else None

    def fit(self, sample: Sample, rng: np.random.Generator) -> Predictor:
        if not sample.y.any():
            return Predictor("−1 everywhere", NOWHERE.at, NOWHERE)
        x, y = sample.x[sample.y].T
        shape = Boxes.rectangle(x.min(), x.max(), y.min(), y.max())
        return Predictor("the smallest rectangle", shape.at, shape)

    def simulate(self, rng: np.random.Generator, n: int, trials: int) -> Batch:
        points, labels, law = self.plane.draw_batch(rng, n, trials)
        x, y = points.swapaxes(0, 1)
        (x_low, x_high), (y_low, y_high) = _extremes(x, labels), _extremes(y, labels)
        inside = (x_low <= x) & (x <= x_high) & (y_low <= y) & (y <= y_high)
        true = law.box_risks(x_low[:, 0], x_high[:, 0], y_low[:, 0], y_high[:, 0])
        return Batch(np.count_nonzero(inside != labels, axis=1) / n, true)

    def cost(self, n: int) -> float:
        return 400 + 20 * n

    @property
    def best(self) -> Predictor | None:
        """The target, where it is a rectangle and noise leaves its labels the likelier ones."""
        target = self.plane.target_shape
        if isinstance(target, Boxes) and max(self.plane.flips) <= 0.5:
            return Predictor("the target", target.at, target)
        return None

    @property
    def best_risk(self) -> float | None:
        return self.plane.bayes_risk if self.best else None


def _extremes(values: Numbers, chosen: Bools) -> tuple[Numbers, Numbers]:
    """The least and the greatest chosen value of each row. With none chosen both are FAR, which encloses nothing."""
    away = FAR * ~chosen  # several times quicker than np.where
    low = (values + away).min(axis=1, keepdims=True)
    high = (values - away).max(axis=1, keepdims=True)
    return low, np.maximum(low, high)
