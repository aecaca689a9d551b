"""The memorizer, which repeats the labels that it saw: point by point, or cell by cell."""

import math
from functools import partial

import numpy as np

from tui_erm.core.distributions.base import Distribution, Line
from tui_erm.core.learners.exact.base import Draw, Family, Fit, HypothesisClass, Member, Sample, Trials
from tui_erm.core.learners.exact.cell_memorizer import CellMemorizer
from tui_erm.core.numerics.arrays import Bools, Floats, Ints, Numbers
from tui_erm.core.numerics.lazy import cached_property
from tui_erm.core.numerics.strict import denoised, exceeds
from tui_erm.core.settings import Ties
from tui_erm.core.theory.size import INFINITE, Size
from tui_erm.errors import InputError

MOST_CELLS = 10**6


class Memorizer(Family, frozen=True, tag="memorizer"):
    hypotheses: int | float | str = "inf"

    def build(self, distribution: Distribution) -> HypothesisClass:
        line = self.require(distribution, Line, needs="'uniform', 'circle' or 'gaussians'")
        size = Size.parse(self.hypotheses)
        if not size.finite:
            return EveryFunction(line)
        if not size.bits or size.bits > MOST_CELLS:
            raise InputError(f"The memorizer's |H| must be inf, or 2^K for K from 1 to {MOST_CELLS:,}; not {size}.")
        return CellMemorizer(line, size.bits)

    def steps(self, distribution: Distribution) -> list[Size]:
        return [*(Size(2, 2**power) for power in range(11)), Size(2, 4096), Size(2, MOST_CELLS), INFINITE]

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
    deterministic = True

    def __init__(self, line: Line) -> None:
        super().__init__(line)
        self.line = line

    @cached_property
    def best(self) -> Member:
        return Member("the likelier label", self.line.bayes_risk, self._likelier)

    def _likelier(self, x: Numbers) -> Bools:
        return self.line.positive_chance(x) > 0.5

    def _risk(self, ties: Ties) -> float:
        """The risk of the rule for unseen points, on the pieces between the turning points."""
        p = self.line.table(self.line.turning_points)
        return float(denoised({"first": p[1], "random": p.mean(axis=0), "worst": p.max(axis=0)}[ties].sum()))

    def cost(self, n: int) -> float:
        return 100

    def simulate(self, rng: np.random.Generator, n: int, trials: int, ties: Ties) -> Trials:
        return self._judge(self._draw_positives(rng, n, trials), n, ties)

    def _draw_positives(self, rng: np.random.Generator, n: int, trials: int) -> Ints:
        return rng.binomial(n, min(self.first_risk, 1), trials)

    def _judge(self, positives: Ints, n: int, ties: Ties) -> Trials:
        """No point comes twice, so none is misremembered; and the worst function can look just as perfect."""
        trials = len(positives)
        true, largest_gap = np.full(trials, self._risk(ties)), np.full(trials, self._risk("worst"))
        return Trials(np.zeros(trials), true, largest_gap, np.abs(positives / n - self.first_risk))

    def fit(self, sample: Sample, ties: Ties) -> Fit:
        order = np.argsort(sample.x)
        predict = partial(self._recall, sample.x[order], sample.y[order], ties)
        name = {"first": "memorise, else −1", "random": "memorise, else guess", "worst": "memorise, else the worst"}
        positives = sample.y.sum() + self._draw_positives(sample.generator(Draw.REST), sample.n - len(sample.x), 1)
        return Fit(Member(name[ties], self._risk(ties), predict), self._judge(positives, sample.n, ties))

    def _recall(self, seen: Floats, labels: Bools, ties: Ties, x: Numbers) -> Bools:
        if ties == "random":  # x's own low digits stand in for a coin
            unseen = np.sin(x / np.ptp(self.line.span) * 1e9) > 0
        else:
            unseen = ~self._likelier(x) if ties == "worst" else np.zeros(x.shape, bool)
        nearest = np.searchsorted(seen, x).clip(max=len(seen) - 1)
        return np.where(seen[nearest] == x, labels[nearest], unseen)

    def log_failure(self, n: int, epsilon: float, ties: Ties) -> float:
        return 0.0 if exceeds(self._risk(ties) - self.best.risk, epsilon) else -math.inf

    def log_gap(self, n: int, epsilon: float) -> float:
        return 0.0 if exceeds(self._risk("worst"), epsilon) else -math.inf
