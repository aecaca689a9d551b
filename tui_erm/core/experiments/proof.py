"""`proof`: both ladders, and the points that each claim needs."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import TypeVar

from tui_erm.core.experiments.ladders import Ladder, LadderName, climb, log_bad_count
from tui_erm.core.experiments.needed import Needed, needed
from tui_erm.core.learners.exact.base import HypothesisClass
from tui_erm.core.settings import Progress, Settings
from tui_erm.core.theory.guarantees import Claim
from tui_erm.notation import from_log

T = TypeVar("T")
TRIAL_BUDGET = 5e5  # rough nanoseconds for each trial asked for; costlier trials are cut in number


@dataclass(frozen=True)
class ProofResult:
    """Whatever needs a realisable class is None without one."""

    bad_hypotheses: int | str | None
    realisable: Ladder | None
    uniform: Ladder
    needed_n: dict[Claim, Needed | None]
    settings: Mapping[str, object] = field(default_factory=dict)


def bad_count(log_bad: float | None) -> int | str | None:
    """|H_B| as a whole number, or as text such as "1.07e301" where its logarithm no longer pins it down."""
    if log_bad is None:
        return None
    return round(math.exp(log_bad)) if log_bad < math.log(1e11) else from_log(log_bad, 6)


def proof(hypotheses: HypothesisClass, settings: Settings, trials: int, progress: Progress) -> ProofResult:
    realisable, done = hypotheses.realisable, 0

    def finish(steps: Iterator[T | None]) -> T:
        nonlocal done
        last = None
        for step in steps:
            last = step or last
            progress(done / (5 if realisable else 3))
        done += 1
        assert last is not None
        return last

    def ladder(name: LadderName) -> Ladder:
        return finish(climb(name, hypotheses, settings, trials, TRIAL_BUDGET * max(trials, 1000)))

    def points(claim: Claim) -> Needed:
        return finish(needed(claim, hypotheses, settings))

    return ProofResult(
        bad_hypotheses=bad_count(log_bad_count(hypotheses, settings.epsilon)) if realisable else None,
        realisable=ladder("realisable") if realisable else None,
        uniform=ladder("uniform"),
        needed_n={
            "realisable": points("realisable") if realisable else None,
            "uniform": points("uniform"),
            "agnostic": points("agnostic"),
        },
    )
