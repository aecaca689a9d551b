"""The class of every function, whose ERM repeats the labels that it saw, point by point."""

import math
from abc import abstractmethod
from functools import partial
from typing import cast

import numpy as np

from tui_erm.core.batch import Batch, Fit
from tui_erm.core.distributions.base import Distribution
from tui_erm.core.distributions.line import Line
from tui_erm.core.distributions.plane import Plane
from tui_erm.core.learners.exact.base import HypothesisClass
from tui_erm.core.numerics.arrays import Bools, Floats, Numbers
from tui_erm.core.numerics.lazy import cached_property
from tui_erm.core.numerics.strict import exceeds
from tui_erm.core.predictor import Predictor, Shape, Stretches
from tui_erm.core.sample import Sample
from tui_erm.core.settings import TIES, Ties
from tui_erm.core.shapes import NOWHERE
from tui_erm.core.theory.size import INFINITE

NAMES = {"first": "memorise, else −1", "random": "memorise, else guess", "worst": "memorise, else the worst"}


class EveryFunction(HypothesisClass):
    """The sample's points have no mass, so they alone set the empirical risk, and the rest alone the true risk."""

    size = INFINITE
    every_function = True

    @cached_property
    @abstractmethod
    def _risks(self) -> dict[Ties, float]:
        """Of ERM's choice, which are those of its rule for unseen points."""

    @abstractmethod
    def _keys(self, x: Numbers) -> Numbers:
        """A number for each point, which no other point has."""

    @abstractmethod
    def _elsewhere(self, ties: Ties, x: Numbers) -> Bools: ...

    @abstractmethod
    def _shape(self, ties: Ties) -> Shape | None:
        """Of the rule for unseen points."""

    @property
    def first_risk(self) -> float:
        return self._risks["first"]

    def cost(self, n: int) -> float:
        return 100

    def simulate(self, rng: np.random.Generator, n: int, trials: int, ties: Ties) -> Batch:
        return self._trials(trials, ties)

    def _trials(self, trials: int, ties: Ties) -> Batch:
        """No point comes with two labels, so none is misremembered; and the worst function looks just as perfect."""
        return Batch(
            empirical=np.zeros(trials),
            true=np.full(trials, self._risks[ties]),
            largest_gap=np.full(trials, self._risks["worst"]),
        )

    def fit(self, sample: Sample, ties: Ties) -> Fit:
        keys = self._keys(sample.x)
        order = np.argsort(keys)
        predict = partial(self._recall, keys[order], sample.y[order], ties)
        return Fit(Predictor(NAMES[ties], predict, self._shape(ties)), self._trials(1, ties))

    def _recall(self, seen: Numbers, labels: Bools, ties: Ties, x: Numbers) -> Bools:
        keys = self._keys(x)
        nearest = np.searchsorted(seen, keys).clip(max=len(seen) - 1)
        return np.where(seen[nearest] == keys, labels[nearest], self._elsewhere(ties, x))

    def log_failure(self, n: int, epsilon: float, ties: Ties) -> float:
        return 0.0 if exceeds(self._risks[ties] - self.best_risk, epsilon) else -math.inf

    def log_gap(self, n: int, epsilon: float) -> float:
        return 0.0 if exceeds(self._risks["worst"], epsilon) else -math.inf


def _coins(places: Floats, extent: float) -> Floats:
    """A place's low digits are as good as a draw from 0 to 1."""
    return places / extent * 1e9 % 1


class OnLine(EveryFunction):
    def __init__(self, line: Line) -> None:
        super().__init__(line)
        self.line = line

    def facing(self, law: Distribution) -> HypothesisClass:
        assert isinstance(law, Line)
        return OnLine(law)

    @cached_property
    def _likelier(self) -> Stretches:
        negatives, positives = self.line.table(self.line.turning_points)
        return Stretches(self.line.turning_points, positives > negatives)

    @cached_property
    def best(self) -> Predictor:
        return self.line.predictor("the likelier label", self._likelier)

    @cached_property
    def _risks(self) -> dict[Ties, float]:
        return {ties: self.line.risk(self.line.predictor("", self._shape(ties))) for ties in TIES}

    def _keys(self, x: Numbers) -> Numbers:
        return self.line.place(x)

    def _shape(self, ties: Ties) -> Stretches:
        if ties == "worst":
            return Stretches(self._likelier.edges, ~self._likelier.positive)
        return Stretches(np.empty(0), np.array([0.5 if ties == "random" else False]))

    def _elsewhere(self, ties: Ties, x: Numbers) -> Bools:
        places = self.line.place(x)
        return _coins(places, float(np.ptp(self.line.span))) < self._shape(ties).at(places)


class OnPlane(EveryFunction):
    """Its truly worst member would need the likelier label of a shifted world, which only a line can tell."""

    tie_rules = ("first", "random")

    def __init__(self, plane: Plane, law: Distribution | None = None) -> None:
        super().__init__(law or plane)
        self.plane = plane

    def facing(self, law: Distribution) -> HypothesisClass:
        return OnPlane(self.plane, law)

    @cached_property
    def best(self) -> Predictor:
        return Predictor("the likelier label", lambda x: cast(Plane, self.distribution).chance_at(x) > 0.5)

    @cached_property
    def best_risk(self) -> float:
        return self.distribution.bayes_risk

    @cached_property
    def _risks(self) -> dict[Ties, float]:
        never = Predictor("", NOWHERE.at, NOWHERE)
        return {"first": self.distribution.risk(never), "random": 0.5, "worst": 1 - self.best_risk}

    def _keys(self, x: Numbers) -> Numbers:
        return x[..., 0] + 1j * x[..., 1]

    def _shape(self, ties: Ties) -> Shape | None:
        return NOWHERE if ties == "first" else None

    def _elsewhere(self, ties: Ties, x: Numbers) -> Bools:
        left, right, _, _ = self.plane.frame
        return _coins(x[..., 0], right - left) < (0.5 if ties == "random" else 0)
