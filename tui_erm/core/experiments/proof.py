"""`proof`: both ladders, and the points that each claim needs."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import TypeVar

from tui_erm.core.absent import why_absent
from tui_erm.core.experiment import Experiment
from tui_erm.core.experiments.ladders import Ladder, LadderName, climb, ladders_of, log_bad_count
from tui_erm.core.experiments.needed import Needed, needed
from tui_erm.core.readable import Readable
from tui_erm.core.settings import Progress
from tui_erm.core.theory.guarantees import Claim
from tui_erm.errors import InputError
from tui_erm.notation import from_log

T = TypeVar("T")
TRIAL_BUDGET = 5e5  # rough nanoseconds for each trial asked for; costlier trials are cut in number


@dataclass(frozen=True, repr=False)
class ProofResult(Readable):
    """Whatever needs a realisable class is None without one."""

    bad_hypotheses: int | str | None
    realisable: Ladder | None
    uniform: Ladder
    needed_n: dict[Claim, Needed | None]
    settings: Mapping[str, object] = field(default_factory=dict)

    def headline(self) -> dict[str, object]:
        """The truth and the bound of the first ladder that applies."""
        name: LadderName = "realisable" if self.realisable else "uniform"
        ladder, found = self.realisable or self.uniform, self.needed_n[name]
        return {
            **{key: self.settings.get(key) for key in ("scenario", "class", "n")},
            **{step: ladder.get(step) for step in ("failure", "gap", "bound", "vc_bound")},
            "N asked": found and found.asked,
            "N enough": found and found.actual,
        }


def bad_count(log_bad: float | None) -> int | str | None:
    """|H_B| as a whole number, or as text such as "1.07e301" where its logarithm no longer pins it down."""
    if log_bad is None:
        return None
    return round(math.exp(log_bad)) if log_bad < math.log(1e11) else from_log(log_bad, 6)


def proof(experiment: Experiment, trials: int, progress: Progress) -> ProofResult:
    if why := why_absent("proof", experiment):
        raise InputError(why)
    realisable = "realisable" in ladders_of(experiment)
    parts, done = 4 if realisable else 3, 0

    def finish(steps: Iterator[T | None]) -> T:
        nonlocal done
        last = None
        for step in steps:
            last = step or last
            progress(done / parts)
        done += 1
        assert last is not None
        return last

    def ladder(name: LadderName) -> Ladder:
        steps = finish(climb(name, experiment, trials, TRIAL_BUDGET * max(trials, 1000)))
        spare = name == "realisable" and not experiment.guarantees.by_vc(name)  # a finite class has six steps
        return {step: value for step, value in steps.items() if not (spare and step == "vc_bound")}

    progress(0)
    ladders = {name: ladder(name) for name in ladders_of(experiment)}
    gap, failure = finish(needed("uniform", experiment)), finish(needed("agnostic", experiment))
    return ProofResult(
        bad_hypotheses=bad_count(log_bad_count(experiment)) if realisable else None,
        realisable=ladders.get("realisable"),
        uniform=ladders["uniform"],
        needed_n={
            "realisable": failure.for_claim("realisable", experiment) if realisable else None,
            "uniform": gap,
            "agnostic": failure,
        },
    )
