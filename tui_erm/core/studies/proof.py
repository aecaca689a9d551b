"""`proof`: both ladders, and the points that each claim needs."""

import math
from collections.abc import Callable, Iterator, Mapping
from functools import partial
from typing import Any

from msgspec import Struct, field

from tui_erm.core.absent import why_absent
from tui_erm.core.experiment import Experiment
from tui_erm.core.numerics.workers import Workers, in_order
from tui_erm.core.readable import Readable
from tui_erm.core.settings import Progress
from tui_erm.core.studies.ladders import Ladder, LadderName, climb, ladders_of, log_bad_count
from tui_erm.core.studies.needed import STEP_BUDGET, Needed, needed
from tui_erm.core.theory.guarantees import Claim
from tui_erm.errors import InputError, SettingError
from tui_erm.notation import from_log

Part = Callable[[], Iterator[Any]]  # yields ever better results, or None while it has nothing new
TRIAL_BUDGET = 5e5  # rough nanoseconds for each trial asked for; costlier trials are cut in number


class ProofResult(Readable, Struct, frozen=True):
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


def proof(experiment: Experiment, trials: int, progress: Progress, workers: Workers = 1) -> ProofResult:
    """Each ladder and each search for N has seeds of its own, so any worker can take it."""
    if why := why_absent("proof", experiment):
        raise InputError(why)
    if why := why_absent("law", experiment):
        raise SettingError(f"{why} To treat them as the whole world, turn on `population`.")
    names = ladders_of(experiment)
    budget = TRIAL_BUDGET * max(trials, 1000)
    searches: list[Part] = [partial(needed, claim, experiment) for claim in ("agnostic", "uniform")]
    parts: list[Part] = [*searches, *(partial(climb, name, experiment, trials, budget) for name in names)]
    cost = len(searches) * STEP_BUDGET + len(names) * min(budget, trials * experiment.cost(experiment.settings.n))
    found: list[Any] = []

    def report() -> None:
        progress(len(found) / len(parts))

    report()
    finish = partial(_finish, parts, report if workers == 1 else None)
    for result in in_order(finish, range(len(parts)), workers, cost, only_our_code=not experiment.family.from_python):
        found.append(result)
        report()
    failure, gap, *climbed = found
    ladders = dict(zip(names, climbed, strict=True))
    realisable = "realisable" in names
    if realisable and not experiment.guarantees.by_vc("realisable"):
        del ladders["realisable"]["vc_bound"]  # a finite class has six steps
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


def _finish(parts: list[Part], after_each_step: Callable[[], None] | None, index: int) -> Any:
    last = None
    for step in parts[index]():
        last = step or last
        if after_each_step:
            after_each_step()
    return last
