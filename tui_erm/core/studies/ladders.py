"""The two proofs as ladders: each step is at least the one before it, as long as the assumptions hold."""

import math
from collections.abc import Iterator
from typing import Literal

from msgspec.structs import replace

from tui_erm.core.absent import why_absent
from tui_erm.core.experiment import Experiment
from tui_erm.core.numerics.binomial import log_sum
from tui_erm.core.numerics.estimate import Probability
from tui_erm.core.numerics.strict import exceeds
from tui_erm.core.studies.chance import chance
from tui_erm.core.studies.union import union

LadderName = Literal["realisable", "uniform"]
Ladder = dict[str, Probability | None]  # None: not known yet, or it does not apply
# A ladder ends in `bound`, or in `vc_bound` where the VC dimension stands in for the size.
STEPS: dict[LadderName, tuple[str, ...]] = {
    "realisable": ("failure", "misleading", "union", "bad_power", "bad_exp", "bound", "vc_bound"),
    "uniform": ("gap", "union", "bound", "vc_bound"),
}


def ladders_of(experiment: Experiment) -> list[LadderName]:
    """The realisable one needs exact ERM and a perfect member."""
    return ["realisable", "uniform"] if experiment.learner.is_erm and experiment.realisable else ["uniform"]


def last_step(name: LadderName, experiment: Experiment) -> str:
    return "vc_bound" if experiment.guarantees.by_vc(name) else "bound"


def why_no_step(name: LadderName, step: str, experiment: Experiment) -> str | None:
    """Why a step cannot be worked out for this experiment, where that is plain at once."""
    if step == last_step(name, experiment):
        return why_absent("bound", experiment)
    if step == "failure":
        return None
    if not experiment.hypotheses:
        return "This step needs the true risk of every rule in the class, which cannot be had here."
    if step == "gap" or (step == "misleading" and not experiment.settings.shift):
        return None
    if not experiment.learner.capacity.finite:
        return "This step goes through the rules one by one, and there are infinitely many."
    if not experiment.world.as_assumed:
        return "This step needs independent points from the same distribution as new ones."
    return None


def log_bad_count(experiment: Experiment) -> float | None:
    """ln |H_B|, the number of members whose risk exceeds ε."""
    if not experiment.hypotheses or (groups := experiment.hypotheses.risk_groups) is None:
        return None
    risks, log_counts = groups
    return log_sum(log_counts[exceeds(risks, experiment.settings.epsilon)])


def formulas(name: LadderName, experiment: Experiment, log_bad: float | None = None) -> Ladder:
    """The steps that need nothing but arithmetic."""
    n, epsilon = experiment.settings.n, experiment.settings.epsilon
    ladder: Ladder = dict.fromkeys(STEPS[name])
    ladder[last_step(name, experiment)] = experiment.guarantees.chance(name, n)
    if name == "realisable" and log_bad is not None and experiment.world.as_assumed:
        ladder["bad_power"] = Probability.exact(log_bad + n * math.log1p(-epsilon))
        ladder["bad_exp"] = Probability.exact(log_bad - n * epsilon)
    return ladder


def climb(name: LadderName, experiment: Experiment, trials: int, budget: float) -> Iterator[Ladder | None]:
    """The ladder, filled in and refined step by step."""
    ladder = formulas(name, experiment, log_bad_count(experiment) if name == "realisable" else None)
    yield ladder
    known = yield from union("gap" if name == "uniform" else "failure", experiment)
    ladder = ladder | {"union": Probability.exact(known.total) if known else None}
    yield ladder
    if name == "uniform":
        for gap in chance("gap", experiment, trials, budget, known) if experiment.hypotheses else ():
            yield ladder | {"gap": gap} if gap else None
        return
    if experiment.hypotheses:
        # A sample is misleading just when the worst of ERM's possible choices fails.
        for misleading in chance("failure", experiment.having(ties="worst"), trials, budget, known):
            ladder = ladder | {"misleading": misleading}
            yield ladder if misleading else None
    for failure in chance("failure", experiment, trials, budget, known):
        yield ladder | _in_order(failure, ladder["misleading"]) if failure else None


def _in_order(failure: Probability, misleading: Probability | None) -> Ladder:
    """Two estimates can cross by chance; the proof says that the true values do not."""
    if misleading and failure.method == "exact":
        misleading = misleading if misleading.method == "exact" else misleading.at_least(failure.log)
    elif misleading:
        failure = failure.at_most(misleading.log_high)
        failure = replace(failure, log=min(failure.log, misleading.log), log_low=min(failure.log_low, misleading.log))
    return {"failure": failure, "misleading": misleading}
