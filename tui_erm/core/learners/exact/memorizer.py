"""The memorizer, which repeats the labels that it saw: point by point, or cell by cell."""

import math
from functools import partial

import numpy as np

from tui_erm.core.batch import Fit, Trials
from tui_erm.core.distributions.base import Distribution
from tui_erm.core.distributions.line import Line
from tui_erm.core.learners.base import doublings_below
from tui_erm.core.learners.exact.base import HypothesisClass
from tui_erm.core.learners.exact.cell_memorizer import CellMemorizer, equal_cells
from tui_erm.core.learners.exact.erm import ExactFamily
from tui_erm.core.numerics.arrays import Bools, Floats, Numbers
from tui_erm.core.numerics.lazy import cached_property
from tui_erm.core.numerics.strict import exceeds
from tui_erm.core.parameter import Hypotheses
from tui_erm.core.predictor import Predictor, Stretches
from tui_erm.core.sample import Sample
from tui_erm.core.settings import TIES, Ties
from tui_erm.core.theory.size import INFINITE, Size
from tui_erm.errors import InputError

MOST_CELLS = 10**6
NAMES = {"first": "memorise, else −1", "random": "memorise, else guess", "worst": "memorise, else the worst"}
STOPS = (1, 2, 4, 8, 16, 32, 64, 256, 1024)  # so that a few presses lead from infinity to a class that learns


class Memorizer(ExactFamily, frozen=True, tag="memorizer"):
    hypotheses: Hypotheses = "inf"

    def build(self, distribution: Distribution) -> HypothesisClass:
        line = self.require(distribution, Line, needs="'uniform', 'circle' or 'gaussians'")
        size = Size.parse(self.hypotheses)
        if not size.finite:
            return EveryFunction(line)
        if not size.bits or size.bits > MOST_CELLS:
            raise InputError(f"The memorizer's |H| must be inf, or 2^K for K from 1 to {MOST_CELLS:,}; not {size}.")
        return CellMemorizer(equal_cells(line, size.bits), size.bits)

    def stops(self, distribution: Distribution) -> list[Size]:
        return [*(Size(2, cells) for cells in STOPS), INFINITE]

    def up_to(self, distribution: Distribution) -> list[Size]:
        """It is the cells that double."""
        size = Size.parse(self.hypotheses)
        return [*(Size(2, cells) for cells in doublings_below(size.bits or 2048)), size]

    def nested(self, distribution: Distribution) -> list[Size]:
        """Splitting every cell in two keeps all the old labellings, so double K, through the present K."""
        cells = Size.parse(self.hypotheses).bits or 1
        odd = cells // (cells & -cells)
        chain = {1, *(odd << power for power in range(21) if odd << power <= max(2048, cells))}
        chain |= {odd << power for power in (13, 16) if odd << power <= 2**16}
        return [*(Size(2, count) for count in sorted(chain)), INFINITE]


class EveryFunction(HypothesisClass):
    """The sample's points have no mass, so they alone set the empirical risk, and the rest alone the true risk."""

    size = INFINITE
    every_function = True

    def __init__(self, line: Line) -> None:
        super().__init__(line)
        self.line = line

    def facing(self, law: Distribution) -> HypothesisClass:
        assert isinstance(law, Line)
        return EveryFunction(law)

    @cached_property
    def _likelier(self) -> Stretches:
        negatives, positives = self.line.table(self.line.turning_points)
        return Stretches(self.line.turning_points, positives > negatives)

    @cached_property
    def best(self) -> Predictor:
        return self.line.predictor("the likelier label", self._likelier)

    def _elsewhere(self, ties: Ties) -> Stretches:
        """The rule for unseen points."""
        if ties == "worst":
            return Stretches(self._likelier.edges, ~self._likelier.positive)
        return Stretches(np.empty(0), np.array([0.5 if ties == "random" else False]))

    @cached_property
    def _risks(self) -> dict[Ties, float]:
        return {ties: self.line.risk(self.line.predictor("", self._elsewhere(ties))) for ties in TIES}

    def cost(self, n: int) -> float:
        return 100

    def simulate(self, rng: np.random.Generator, n: int, trials: int, ties: Ties) -> Trials:
        return self._trials(trials, ties)

    def _trials(self, trials: int, ties: Ties) -> Trials:
        """No point comes with two labels, so none is misremembered; and the worst function looks just as perfect."""
        return Trials(
            empirical=np.zeros(trials),
            true=np.full(trials, self._risks[ties]),
            largest_gap=np.full(trials, self._risks["worst"]),
        )

    def fit(self, sample: Sample, ties: Ties) -> Fit:
        places = self.line.place(sample.x)
        order = np.argsort(places)
        elsewhere = self._elsewhere(ties)
        predict = partial(self._recall, places[order], sample.y[order], elsewhere)
        return Fit(Predictor(NAMES[ties], predict, elsewhere), self._trials(1, ties))

    def _recall(self, seen: Floats, labels: Bools, elsewhere: Stretches, x: Numbers) -> Bools:
        places = self.line.place(x)
        coins = places / np.ptp(self.line.span) * 1e9 % 1  # a place's own low digits are as good as a coin
        nearest = np.searchsorted(seen, places).clip(max=len(seen) - 1)
        return np.where(seen[nearest] == places, labels[nearest], coins < elsewhere.at(places))

    def log_failure(self, n: int, epsilon: float, ties: Ties) -> float:
        return 0.0 if exceeds(self._risks[ties] - self.best_risk, epsilon) else -math.inf

    def log_gap(self, n: int, epsilon: float) -> float:
        return 0.0 if exceeds(self._risks["worst"], epsilon) else -math.inf
