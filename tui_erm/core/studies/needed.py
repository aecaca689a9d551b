"""How many points are really enough: the N from which an event's true chance stays at or below δ.

The chance need not fall as N grows, so a pass at one N proves nothing of larger ones. The search therefore starts
from an N beyond which every N is proven safe, and works down.
"""

import math
from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from tui_erm.core.experiment import Experiment
from tui_erm.core.numerics.estimate import Estimate, Moments, Probability
from tui_erm.core.studies.chance import COMMON, chance, closed_form, simulate
from tui_erm.core.studies.events import Event
from tui_erm.core.studies.stream import Stream
from tui_erm.core.studies.union import Steps
from tui_erm.core.theory.guarantees import Claim

TOTAL_BUDGET, STEP_BUDGET = 3e9, 2e8  # rough nanoseconds, for the search and for one N
STEP_OVERHEAD = 2e6  # one batch
GAP_TRIALS = 20  # for a mean largest gap


class Needed(Struct, frozen=True):
    """What the bound asks for, beside what is enough. `actual` is None where it is not known, or `never`."""

    bound: int | None = None
    vc_bound: int | None = None
    actual: int | None = None
    exact: bool = False
    never: bool = False  # no N is enough

    @property
    def asked(self) -> int | None:
        return self.bound or self.vc_bound

    def for_claim(self, claim: Claim, experiment: Experiment) -> "Needed":
        """With what this claim's bound asks for. Both claims about failure have one truth."""
        asked, by_vc = experiment.guarantees.needed(claim), experiment.guarantees.by_vc(claim)
        return replace(self, bound=None if by_vc else asked, vc_bound=asked if by_vc else None)


class _TooCostly(Exception):
    pass


def needed(claim: Claim, experiment: Experiment) -> Iterator[Needed | None]:
    asked, hypotheses = Needed().for_claim(claim, experiment), experiment.hypotheses
    event: Event = "gap" if claim == "uniform" else "failure"
    honest = experiment.ignoring("claimed")
    measurable = hypotheses or (event == "failure" and experiment.learner.is_erm)
    if not (measurable and experiment.world.as_assumed):  # without the assumptions, no N is proven safe
        yield asked
        return
    search = _Search(event, honest)
    if hypotheses and hypotheses.every_function:  # every N is alike
        never = yield from search.too_likely(1)
        yield replace(asked, actual=None if never else 1, exact=True, never=never)
        return
    try:
        actual = yield from search.run(_proven(event, honest))
    except _TooCostly:
        actual = None
    yield replace(asked, actual=actual, exact=search.exact and actual is not None)


def _proven(event: Event, experiment: Experiment) -> float:
    """The N that the strongest bound on this event asks for."""
    guarantees = experiment.guarantees
    claim = "uniform" if event == "gap" else guarantees.failure_claim(bool(experiment.realisable))
    return guarantees.needed(claim) or math.inf


class _Search:
    def __init__(self, event: Event, experiment: Experiment) -> None:
        self.event, self.experiment, self.settings = event, experiment, experiment.settings
        self.spent, self.exact = 0.0, True

    def run(self, proven: float) -> Steps[int]:
        """Halve down from an N that is safe, bisect, then look ahead for any N that relapses."""
        high = int(proven) if self._affordable(proven) else (yield from self._safe_by_concentration(proven))
        safe, low = high, high // 2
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
        while n <= min(low + tooth, safe - 1) and self.spent < TOTAL_BUDGET / 2:
            if (yield from self.too_likely(n)):
                low = n
            n += 1
        self.exact &= self.spent < TOTAL_BUDGET / 2
        return low + 1

    def _safe_by_concentration(self, proven: float) -> Steps[int]:
        """A safe N below the bound's, for when that is too costly to start from.

        The mean largest gap never grows with N, and one point moves the largest gap by at most 1/N. So by McDiarmid's
        inequality, once that mean plus √(ln(1/δ)/2N) is small enough, it is so at every larger N too.
        """
        allowed = self.settings.epsilon / (1 if self.event == "gap" else 2)  # failure takes a gap of ε/2
        log_odds = -math.log(self.settings.delta)
        n = math.ceil(log_odds / allowed**2)
        while self.experiment.hypotheses and n < proven and self._affordable(n // 2) and n <= self.experiment.largest_n:
            mean = yield from self._mean_largest_gap(n)
            if mean.high + math.sqrt(log_odds / (2 * n)) <= allowed:
                self.exact = False
                return n
            n = math.ceil(1.5 * n)
        raise _TooCostly

    def _mean_largest_gap(self, n: int) -> Steps[Estimate]:
        stream, gaps = Stream.of(self.experiment.having(n=n)), Moments(0, 0.0, 0.0)
        for index in range(stream.batches_for(GAP_TRIALS)):
            largest = stream.batch(index).largest_gap
            assert largest is not None
            gaps += Moments.of(largest)
            self._spend(len(largest) * self.experiment.cost(n))
            yield
        return Estimate.mean(gaps, 1)

    def _affordable(self, n: float) -> bool:
        if not 1 <= n < math.inf:
            return n < 1
        if closed_form(self.event, self.experiment.having(n=int(n))):
            return True
        cost = self.experiment.cost(int(n))
        cheap = cost * 15 / max(self.settings.delta, COMMON) < STEP_BUDGET
        return n <= self.experiment.largest_n and (cheap or cost <= 2 * self.experiment.cost(1))

    def _resolves(self, n: int) -> bool:
        """Whether a simulation can tell neighbouring N apart."""
        return n < 300 and self.experiment.cost(n) * 2000 / self.settings.delta < STEP_BUDGET

    def _spend(self, cost: float) -> None:
        self.spent += cost
        if self.spent > TOTAL_BUDGET:
            raise _TooCostly

    def too_likely(self, n: int) -> Steps[bool]:
        """Simulate until the chance is clearly on one side of δ, or this step's budget is gone."""
        log_delta = math.log(self.settings.delta)
        estimate = None
        for found in self._estimates(self.experiment.having(n=n)):
            self._spend(1e6 if found and found.method == "exact" else max(STEP_OVERHEAD, self.experiment.cost(n)))
            yield
            estimate = found or estimate
            if estimate and _is_clear(estimate, log_delta):
                break
        if estimate is None or not (_is_clear(estimate, log_delta) or estimate.log_high - estimate.log_low < 1.2):
            raise _TooCostly
        self.exact &= estimate.method == "exact"
        return estimate.log > log_delta + 1e-12

    def _estimates(self, experiment: Experiment) -> Iterator[Probability | None]:
        settings, size = experiment.settings, experiment.learner.capacity.size
        if exact := closed_form(self.event, experiment):
            return iter([exact])
        if settings.delta >= COMMON / 4 and not (size and size.count == 1):
            hits = 5000 if self._resolves(settings.n) else 500
            return simulate(self.event, experiment, int(hits / settings.delta), STEP_BUDGET)
        rare = experiment.listing and (self.event == "gap" or experiment.realisable)
        return chance(self.event, experiment, 2000 if rare else 10**6, STEP_BUDGET)


def _is_clear(estimate: Probability, log_delta: float) -> bool:
    """We look after every batch, so the 95% interval must miss δ with room to spare."""
    if estimate.unseen:
        return estimate.log_high + 1 < log_delta
    above = estimate.log_low - 0.7 * (estimate.log - estimate.log_low) > log_delta
    below = estimate.log_high + 0.7 * (estimate.log_high - estimate.log) < log_delta
    return above or below or estimate.method == "exact"
