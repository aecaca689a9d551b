"""What the perceptron and logistic regression share: a predictor that is the sign of a weighted sum of monomials."""

from abc import abstractmethod

import numpy as np

from tui_erm.core.batch import Batch
from tui_erm.core.distributions.plane import Plane
from tui_erm.core.distributions.table import Table
from tui_erm.core.learners.trained.base import CHUNK_COST, DRAW_POINT_COST, Trained
from tui_erm.core.learners.trained.monomials import Monomials, as_lines
from tui_erm.core.numerics.arrays import Bools, Floats
from tui_erm.core.numerics.lazy import cached_property
from tui_erm.core.numerics.sampling import generator
from tui_erm.core.shapes import HalfPlane
from tui_erm.core.theory.capacity import Capacity
from tui_erm.core.theory.size import INFINITE
from tui_erm.notation import counted

LINE_COST = 500  # rough nanoseconds for the exact risk of one line among many


class Linear(Trained):
    def __init__(self, distribution: Plane | Table, degree: int) -> None:
        super().__init__(distribution)
        self.monomials = Monomials(self.inputs.count, degree)
        self.shaped = degree <= 1
        weights = self.monomials.count
        self.capacity = Capacity(INFINITE, vc_dimension=weights, counted=counted(weights, "weight"))
        self.name = _name(degree, self.on_plane)

    @abstractmethod
    def train_each(self, terms: Floats, y: Bools, rng: np.random.Generator) -> tuple[Floats, Floats, Floats]:
        """Many samples in one call: from terms [trial, term, point] to weights, empirical risks and steps."""

    @property
    def point_cost(self) -> float:
        return 2 * self.monomials.count

    @cached_property
    def has_line_target(self) -> bool:
        """Whether a line labels the points, before any noise."""
        law = self.distribution.instance(generator(0))
        return isinstance(law, Plane) and isinstance(law.target_shape, HalfPlane)

    @property
    def best_risk(self) -> float | None:
        """However noise flips a line's labels, the best of all rules is that line, its opposite, or a constant."""
        return self.distribution.bayes_risk if self.has_line_target and self.monomials.degree else None

    def _cost_side_by_side(self, n: int) -> float | None:
        """Of a trial that shares one call with many others. It must be short, since the call cannot be dropped."""
        cost = LINE_COST + DRAW_POINT_COST * n + self.likely_steps(n) * self.step_cost(n)
        return cost if self.on_plane and self.shaped and cost < CHUNK_COST else None

    def cost(self, n: int) -> float:
        return self._cost_side_by_side(n) or super().cost(n)

    def simulate(self, rng: np.random.Generator, n: int, trials: int) -> Batch | None:
        plane = self.distribution
        if not (isinstance(plane, Plane) and self._cost_side_by_side(n)):
            return None
        samples = plane.draw_batch(rng, n, trials)
        terms = self.monomials.of(plane.units.standardised(samples.x))
        w, empirical, steps = self.train_each(terms, samples.y, rng)
        return Batch(empirical, samples.law.half_plane_risks(plane.units.restored(as_lines(w))), steps=steps)


def _name(degree: int, on_plane: bool) -> str:
    if degree == 0:
        return "one label everywhere"
    if degree == 1:
        return "a straight line" if on_plane else "a weighted sum of the columns"
    return f"a curve of degree {degree}" if on_plane else f"a polynomial of degree {degree} in the columns"
