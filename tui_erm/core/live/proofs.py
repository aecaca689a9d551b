"""The ladders at the chosen N and along N, and the points that each claim needs."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

from tui_erm.core.experiments.ladders import Ladder, LadderName, climb, formulas, log_bad_count
from tui_erm.core.experiments.needed import Needed, needed
from tui_erm.core.experiments.proof import TRIAL_BUDGET
from tui_erm.core.learners.exact.base import HypothesisClass
from tui_erm.core.live.lab import Lab
from tui_erm.core.settings import DEFAULT_TRIALS, LARGEST_N, Settings, round_numbers
from tui_erm.core.theory.guarantees import Claim, Guarantees

CURVE_POINTS, CURVE_TRIALS, CURVE_BUDGET = 12, 2000, 5e7
MOST_MEMBERS_ALONG_N = 10**6  # past this, only the formulas are drawn along N


@dataclass(frozen=True)
class Proof:
    """One ladder. While it is not `finished`, a missing number may be yet to come."""

    steps: Ladder
    along: dict[int, Ladder]
    log_bad: float | None = None
    finished: bool = False


def span(name: LadderName, hypotheses: HypothesisClass, settings: Settings) -> int:
    """Where the N axis ends: a round number past both the chosen N and the N that the bound asks for."""
    largest = max(10, settings.n, 1.05 * (Guarantees(hypotheses, settings).needed(name) or 0))
    return next((n for n in round_numbers(LARGEST_N) if n >= largest), LARGEST_N)


def _places(end: int, evenly: bool) -> list[int]:
    """The VC bound asks for a hundred times the truth, so an infinite class gets a logarithmic axis."""
    count = CURVE_POINTS if evenly else 2 * CURVE_POINTS
    return sorted({max(1, round(end * step / count if evenly else end ** (step / count))) for step in range(count + 1)})


def formulas_only(name: LadderName, hypotheses: HypothesisClass, settings: Settings) -> Proof:
    places = _places(span(name, hypotheses, settings), evenly=hypotheses.size.finite)
    along = {n: formulas(name, hypotheses, replace(settings, n=n)) for n in places}
    return Proof(formulas(name, hypotheses, settings), along)


def _log_bad(hypotheses: HypothesisClass, epsilon: float) -> Iterator[float | None]:
    yield log_bad_count(hypotheses, epsilon)


def proofs(lab: Lab) -> Callable[[], dict[LadderName, Proof]]:
    hypotheses = lab.question.hypotheses
    names: list[LadderName] = ["realisable", "uniform"] if hypotheses.realisable else ["uniform"]
    readers = {name: _proof(lab, name) for name in names}
    return lambda: {name: read() for name, read in readers.items()}


def _proof(lab: Lab, name: LadderName) -> Callable[[], Proof]:
    hypotheses, chosen = lab.question.hypotheses, lab.question.settings
    settings = Settings(chosen.n, chosen.epsilon, ties=chosen.ties, seed=chosen.seed)  # no step depends on δ
    blank, listed = formulas_only(name, hypotheses, chosen), hypotheses.listing
    here = lab.refine(climb, name, hypotheses, settings, DEFAULT_TRIALS, TRIAL_BUDGET * DEFAULT_TRIALS, weight=30)
    bad = lab.refine(_log_bad, hypotheses, settings.epsilon, weight=30) if name == "realisable" else None
    affordable = 0 if listed and listed.members > MOST_MEMBERS_ALONG_N else hypotheses.largest_n
    along = {
        n: lab.refine(climb, name, hypotheses, replace(settings, n=n), CURVE_TRIALS, CURVE_BUDGET)
        for n in blank.along
        if n <= affordable
    }

    def read() -> Proof:
        found = blank.along | {n: job.value for n, job in along.items() if job.value}
        return Proof(here.value or blank.steps, found, bad.value if bad else None, here.finished)

    return read


def enough(lab: Lab) -> Callable[[], dict[Claim, Needed]]:
    """Only the searches that have ended."""
    hypotheses, chosen = lab.question.hypotheses, lab.question.settings
    settings = Settings(epsilon=chosen.epsilon, delta=chosen.delta, ties=chosen.ties, seed=chosen.seed)
    claims: list[Claim] = ["realisable", "uniform", "agnostic"] if hypotheses.realisable else ["uniform", "agnostic"]
    jobs = {claim: lab.refine(needed, claim, hypotheses, settings, weight=8) for claim in claims}
    return lambda: {claim: job.value for claim, job in jobs.items() if job.value}
