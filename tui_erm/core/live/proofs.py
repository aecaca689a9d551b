"""The ladders at the chosen N and along N, and the points that each claim needs."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from tui_erm.core.absent import why_absent
from tui_erm.core.experiment import Experiment
from tui_erm.core.experiments.ladders import Ladder, LadderName, climb, formulas, ladders_of, log_bad_count
from tui_erm.core.experiments.needed import Needed, needed
from tui_erm.core.experiments.proof import TRIAL_BUDGET
from tui_erm.core.live.lab import Lab, Refining
from tui_erm.core.settings import DEFAULT_TRIALS, LARGEST_N, SAMPLE_SETTINGS, round_numbers
from tui_erm.core.theory.guarantees import Claim

CURVE_POINTS, CURVE_TRIALS, CURVE_BUDGET = 12, 2000, 5e7
MOST_MEMBERS_ALONG_N = 10**6  # past this, only the formulas are drawn along N


@dataclass(frozen=True)
class Proof:
    """One ladder. While it is not `finished`, a missing number may be yet to come."""

    steps: Ladder
    along: dict[int, Ladder]
    log_bad: float | None = None
    finished: bool = False

    def without_truth(self) -> "Proof":
        along = {n: _bound_only(ladder) for n, ladder in self.along.items()}
        return Proof(_bound_only(self.steps), along, finished=self.finished)


def _bound_only(ladder: Ladder) -> Ladder:
    return {step: value if step in ("bound", "vc_bound") else None for step, value in ladder.items()}


def span(name: LadderName, experiment: Experiment) -> int:
    """Where the N axis ends: a round number past both the chosen N and the N that the bound asks for."""
    largest = max(10, experiment.settings.n, 1.05 * (experiment.guarantees.needed(name) or 0))
    return next((n for n in round_numbers(LARGEST_N) if n >= largest), LARGEST_N)


def _places(end: int, evenly: bool) -> list[int]:
    """The VC bound asks for a hundred times the truth, so an infinite class gets a logarithmic axis."""
    count = CURVE_POINTS if evenly else 2 * CURVE_POINTS
    return sorted({max(1, round(end * step / count if evenly else end ** (step / count))) for step in range(count + 1)})


def formulas_only(name: LadderName, experiment: Experiment) -> Proof:
    places = _places(span(name, experiment), evenly=not experiment.guarantees.by_vc(name))
    along = {n: formulas(name, experiment.having(n=n)) for n in places}
    return Proof(formulas(name, experiment), along)


def _log_bad(experiment: Experiment) -> Iterator[float | None]:
    yield log_bad_count(experiment)


def proofs(lab: Lab) -> Callable[[], dict[LadderName, Proof] | None]:
    if why_absent("proof", lab.question.experiment):
        return lambda: None
    readers = {name: _proof(lab, name) for name in ladders_of(lab.question.experiment)}
    return lambda: {name: read() for name, read in readers.items()}


def _proof(lab: Lab, name: LadderName) -> Callable[[], Proof]:
    blank = formulas_only(name, lab.question.experiment)
    experiment = lab.question.experiment.ignoring("delta", *SAMPLE_SETTINGS)
    here = lab.refine(climb, name, experiment, DEFAULT_TRIALS, TRIAL_BUDGET * DEFAULT_TRIALS, weight=30)
    bad = lab.refine(_log_bad, experiment.ignoring("n"), weight=30) if name == "realisable" else None
    listed = experiment.listing
    affordable = 0 if listed and listed.members > MOST_MEMBERS_ALONG_N else experiment.largest_n
    along = {
        n: lab.refine(climb, name, experiment.having(n=n), CURVE_TRIALS, CURVE_BUDGET)
        for n in blank.along
        if n <= affordable
    }

    def read() -> Proof:
        found = blank.along | {n: job.value for n, job in along.items() if job.value}
        return Proof(here.value or blank.steps, found, bad.value if bad else None, here.finished)

    return read


def enough(lab: Lab) -> Callable[[], dict[Claim, Needed] | None]:
    """Only the searches that have ended."""
    experiment = lab.question.experiment.ignoring("n", *SAMPLE_SETTINGS)
    if why_absent("proof", experiment):
        return lambda: None
    gap = lab.refine(needed, "uniform", experiment, weight=8)
    failure = lab.refine(needed, "agnostic", experiment, weight=8)
    jobs: dict[Claim, Refining[Needed]] = {"uniform": gap, "agnostic": failure}
    if "realisable" in ladders_of(experiment):
        jobs["realisable"] = failure
    return lambda: {claim: job.value.for_claim(claim, experiment) for claim, job in jobs.items() if job.value}
