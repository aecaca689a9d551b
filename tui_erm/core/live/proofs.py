"""The ladders at the chosen settings and along one of them, and the points that each claim needs."""

from collections.abc import Callable, Iterator
from typing import Any, Literal

from msgspec import Struct

from tui_erm.core.absent import why_absent
from tui_erm.core.experiment import Experiment
from tui_erm.core.live.lab import Lab, Refining
from tui_erm.core.live.tradeoff import is_present, sizes_shown
from tui_erm.core.settings import DEFAULT_TRIALS, LARGEST_N, SAMPLE_SETTINGS, round_numbers
from tui_erm.core.studies.chance import closed_form, simulate
from tui_erm.core.studies.events import Event
from tui_erm.core.studies.ladders import STEPS, Ladder, LadderName, climb, formulas, ladders_of, log_bad_count
from tui_erm.core.studies.marked import Marked, marked, why_no_picture
from tui_erm.core.studies.needed import Needed, needed
from tui_erm.core.studies.proof import TRIAL_BUDGET
from tui_erm.core.theory.guarantees import Claim

Over = Literal["n", "epsilon", "size"]
Trace = dict[Any, Ladder]  # a ladder at each of several values of one setting
CURVE_POINTS, CURVE_TRIALS, CURVE_BUDGET = 12, 2000, 5e7
MANY_PARTS = 20_000  # past this, a sum over the class is too slow to repeat at every point of a curve
LARGE_CLASS_BUDGET = 3e8  # rough nanoseconds; more would still give too few samples of a rare event
REACH_WITHOUT_BOUND = 5000
EPSILON_ENDS = (*(lead / 10**power for power in range(9, 0, -1) for lead in (1, 2, 3, 5)), 1.0)


class Proof(Struct, frozen=True):
    """One ladder. While it is not `finished`, a missing number may be yet to come."""

    steps: Ladder
    log_bad: float | None = None
    finished: bool = False

    def without_truth(self) -> "Proof":
        bounds = {step: value if step in ("bound", "vc_bound") else None for step, value in self.steps.items()}
        return Proof(bounds, finished=self.finished)


def is_large(experiment: Experiment) -> bool:
    listed = experiment.listing
    return (listed.members if listed else experiment.learner.parts) > MANY_PARTS


# At the chosen settings


def proofs(lab: Lab) -> Callable[[], dict[LadderName, Proof] | None]:
    if why_absent("proof", lab.question.experiment):
        return lambda: None
    readers = {name: _proof(lab, name) for name in ladders_of(lab.question.experiment)}
    return lambda: {name: read() for name, read in readers.items()}


def _proof(lab: Lab, name: LadderName) -> Callable[[], Proof]:
    experiment = lab.question.experiment.ignoring("delta", "rule", *SAMPLE_SETTINGS)
    budget = LARGE_CLASS_BUDGET if is_large(experiment) else TRIAL_BUDGET * DEFAULT_TRIALS
    here = lab.refine(climb, name, experiment, DEFAULT_TRIALS, budget, weight=30)
    bad = lab.once(log_bad_count, experiment.ignoring("n"), weight=30) if name == "realisable" else None
    blank = formulas(name, experiment)
    return lambda: Proof(here.value or blank, bad.value if bad else None, here.finished)


def pictures(lab: Lab) -> Callable[[], dict[LadderName, Marked | None] | None]:
    experiment = lab.question.experiment.ignoring("delta", "rule", "failing")
    if why_absent("proof", experiment) or why_no_picture(experiment):
        return lambda: None
    jobs = {name: lab.refine(marked, name, experiment, weight=60) for name in ladders_of(experiment)}
    return lambda: {name: job.value for name, job in jobs.items() if job.value or job.finished}


# Along one setting


def places(name: LadderName, over: Over, experiment: Experiment) -> list[Any]:
    """The values along the axis. They pass the chosen one, and the one at which the bound reaches δ."""
    settings, guarantees = experiment.settings, experiment.guarantees
    if over == "size":
        return sizes_shown(experiment)
    if over == "epsilon":
        reach = 1.05 * max(settings.epsilon, guarantees.term(settings.n, name) or 1)
        last = next((end for end in EPSILON_ENDS if end >= reach), 1.0)
        shares = [0.01, *(step / CURVE_POINTS for step in range(1, CURVE_POINTS + 1))]
        return [min(float(f"{last * share:.3g}"), 0.99) for share in shares]
    reach = max(10, settings.n, 1.05 * (guarantees.needed(name) or REACH_WITHOUT_BOUND))
    end = next((n for n in round_numbers(LARGEST_N) if n >= reach), LARGEST_N)
    if spans_decades(name, experiment):
        return sorted({round(end ** (step / 2 / CURVE_POINTS)) for step in range(2 * CURVE_POINTS + 1)})
    return sorted({max(1, round(end * step / CURVE_POINTS)) for step in range(CURVE_POINTS + 1)})


def spans_decades(name: LadderName, experiment: Experiment) -> bool:
    """Whether N needs a logarithmic axis: the VC bound asks for a hundred times what is enough."""
    return experiment.guarantees.by_vc(name) or experiment.guarantees.bound(name) is None


def _at(experiment: Experiment, over: Over, place: Any) -> Experiment:
    if over == "size":
        return experiment if is_present(place, experiment) else experiment.at_size(place)
    return experiment.having(**{over: place})


def formulas_along(name: LadderName, over: Over, experiment: Experiment) -> Trace:
    """What can be drawn at once, and with no knowledge of the distribution."""
    return {place: formulas(name, _at(experiment, over, place)) for place in places(name, over, experiment)}


def _roughly(name: LadderName, experiment: Experiment) -> Iterator[Ladder | None]:
    """One point of a curve. Of a large class, only the truth and the bound."""
    if name not in ladders_of(experiment):  # at this size the class is not realisable
        yield dict.fromkeys(STEPS[name])
    elif not (is_large(experiment) and experiment.hypotheses):  # only a class that is searched has gaps
        yield from climb(name, experiment, CURVE_TRIALS, CURVE_BUDGET)
    else:
        event: Event = "gap" if name == "uniform" else "failure"
        exact = closed_form(event, experiment)
        for truth in [exact] if exact else simulate(event, experiment, CURVE_TRIALS, CURVE_BUDGET):
            yield formulas(name, experiment) | {event: truth}


def along(over: Over, lab: Lab) -> Callable[[], dict[LadderName, Trace] | None]:
    """Only the points that have been begun."""
    chosen = lab.question.experiment
    if why_absent("proof", chosen):
        return lambda: None
    experiment = chosen.ignoring("delta", "rule", *SAMPLE_SETTINGS)
    jobs: dict[LadderName, dict[Any, Refining[Ladder]]] = {}
    for name in ladders_of(chosen):
        points = {place: _at(experiment, over, place) for place in places(name, over, chosen)}
        jobs[name] = {
            place: lab.refine(_roughly, name, point)
            for place, point in points.items()
            if point.settings.n <= point.largest_n and point != experiment
        }
    return lambda: {name: {place: job.value for place, job in each.items() if job.value} for name, each in jobs.items()}


# How many points are enough


def enough(lab: Lab) -> Callable[[], dict[Claim, Needed] | None]:
    """Only the searches that have ended."""
    experiment = lab.question.experiment.ignoring("n", "rule", *SAMPLE_SETTINGS)
    if why_absent("proof", experiment):
        return lambda: None
    gap = lab.refine(needed, "uniform", experiment, weight=8)
    failure = lab.refine(needed, "agnostic", experiment, weight=8)
    jobs: dict[Claim, Refining[Needed]] = {"uniform": gap, "agnostic": failure}
    if "realisable" in ladders_of(experiment):
        jobs["realisable"] = failure
    return lambda: {claim: job.value.for_claim(claim, experiment) for claim, job in jobs.items() if job.value}
