"""How many points are really enough: the N from which an event's true chance stays at or below δ."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace

from tui_erm.core.experiments.chance import COMMON, chance, closed_form, simulate
from tui_erm.core.experiments.union import Event, Steps
from tui_erm.core.learners.exact.base import HypothesisClass
from tui_erm.core.numerics.estimate import Probability
from tui_erm.core.settings import Settings
from tui_erm.core.theory.guarantees import Claim, Guarantees

TOTAL_BUDGET, STEP_BUDGET = 3e9, 2e8  # rough nanoseconds, for the search and for one N
STEP_OVERHEAD = 2e6  # one batch


@dataclass(frozen=True)
class Needed:
    """What the bound asks for, beside what is enough. `actual` is None where it is too costly to find, or never."""

    bound: int | None
    vc_bound: int | None
    actual: int | None = None
    exact: bool = False


class _TooCostly(Exception):
    pass


def asked_for(claim: Claim, hypotheses: HypothesisClass, settings: Settings) -> Needed:
    asked = Guarantees(hypotheses, settings).needed(claim)
    return Needed(asked, None) if hypotheses.size.finite else Needed(None, asked)


def needed(claim: Claim, hypotheses: HypothesisClass, settings: Settings) -> Iterator[Needed | None]:
    asked = asked_for(claim, hypotheses, settings)
    search = _Search("gap" if claim == "uniform" else "failure", hypotheses, settings)
    try:
        actual = yield from search.run(asked.bound or asked.vc_bound or math.inf)
    except _TooCostly:
        actual = None
    yield replace(asked, actual=actual, exact=search.exact and actual is not None)


class _Search:
    def __init__(self, event: Event, hypotheses: HypothesisClass, settings: Settings) -> None:
        self.event, self.hypotheses, self.settings = event, hypotheses, settings
        self.spent, self.exact = 0.0, True

    def run(self, proven: float) -> Steps[int | None]:
        """Halve down from an N that is safe, bisect, then look ahead for any N that relapses."""
        high = int(min(proven, self.hypotheses.largest_n))
        while high > 1 and not self._affordable(high):
            high //= 2
        if high < proven and (yield from self.too_likely(high)):
            return None
        low = high // 2
        while low and not (yield from self.too_likely(low)):
            low, high = low // 2, low
        while high - low > 1 and (self.exact or high > 1.02 * low or self._resolves(low)):
            middle = (low + high) // 2
            low, high = (middle, high) if (yield from self.too_likely(middle)) else (low, middle)
        if not (self.exact or self._resolves(low)):
            return int(min(proven, float(f"{high:.2g}")))
        # Error counts are whole numbers, so a gap's chance is a sawtooth with teeth about 1/ε wide.
        tooth = min(300, math.ceil(1 / self.settings.epsilon)) if self.event == "gap" else 3
        n = low + 1
        while n <= min(low + tooth, proven - 1, self.hypotheses.largest_n) and self.spent < TOTAL_BUDGET / 2:
            if (yield from self.too_likely(n)):
                low = n
            n += 1
        self.exact &= self.spent < TOTAL_BUDGET / 2
        return low + 1

    def _affordable(self, n: int) -> bool:
        cheap = self.hypotheses.cost(n) * 15 / max(self.settings.delta, COMMON) < STEP_BUDGET
        return cheap or self.hypotheses.cost(n) <= 2 * self.hypotheses.cost(1)

    def _resolves(self, n: int) -> bool:
        """Whether a simulation can tell neighbouring N apart."""
        return n < 300 and self.hypotheses.cost(n) * 2000 / self.settings.delta < STEP_BUDGET

    def too_likely(self, n: int) -> Steps[bool]:
        """Simulate until the chance is clearly on one side of δ, or this step's budget is gone."""
        log_delta = math.log(self.settings.delta)
        estimate = None
        for found in self._estimates(replace(self.settings, n=n)):
            self.spent += 1e6 if found and found.method == "exact" else max(STEP_OVERHEAD, self.hypotheses.cost(n))
            if self.spent > TOTAL_BUDGET:
                raise _TooCostly
            yield
            estimate = found or estimate
            if estimate and _is_clear(estimate, log_delta):
                break
        if estimate is None or not (_is_clear(estimate, log_delta) or estimate.log_high - estimate.log_low < 1.2):
            raise _TooCostly
        self.exact &= estimate.method == "exact"
        return estimate.log > log_delta + 1e-12

    def _estimates(self, settings: Settings) -> Iterator[Probability | None]:
        if exact := closed_form(self.event, self.hypotheses, settings):
            return iter([exact])
        if settings.delta >= COMMON / 4 and self.hypotheses.size.count != 1:
            hits = 5000 if self._resolves(settings.n) else 500
            return simulate(self.event, self.hypotheses, settings, int(hits / settings.delta), STEP_BUDGET)
        rare = self.hypotheses.listing and (self.event == "gap" or self.hypotheses.realisable)
        return chance(self.event, self.hypotheses, settings, 2000 if rare else 10**6, STEP_BUDGET)


def _is_clear(estimate: Probability, log_delta: float) -> bool:
    """We look after every batch, so the 95% interval must miss δ with room to spare."""
    if estimate.unseen:
        return estimate.log_high + 1 < log_delta
    above = estimate.log_low - 0.7 * (estimate.log - estimate.log_low) > log_delta
    below = estimate.log_high + 0.7 * (estimate.log_high - estimate.log) < log_delta
    return above or below or estimate.method == "exact"
