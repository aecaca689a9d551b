"""The two proofs as ladders: each step is at least the one before it."""

import math
from collections.abc import Iterator
from dataclasses import replace
from typing import Literal

from tui_erm.core.experiments.chance import chance
from tui_erm.core.experiments.union import union
from tui_erm.core.learners.exact.base import HypothesisClass
from tui_erm.core.numerics.binomial import log_sum
from tui_erm.core.numerics.estimate import Probability
from tui_erm.core.numerics.strict import exceeds
from tui_erm.core.settings import Settings
from tui_erm.core.theory.guarantees import Guarantees

LadderName = Literal["realisable", "uniform"]
Ladder = dict[str, Probability | None]  # None: not known yet, or it does not apply
STEPS: dict[LadderName, tuple[str, ...]] = {
    "realisable": ("failure", "misleading", "union", "bad_power", "bad_exp", "bound"),
    "uniform": ("gap", "union", "bound", "vc_bound"),
}


def log_bad_count(hypotheses: HypothesisClass, epsilon: float) -> float | None:
    """ln |H_B|, the number of members whose risk exceeds ε."""
    if (groups := hypotheses.risk_groups) is None:
        return None
    risks, log_counts = groups
    return log_sum(log_counts[exceeds(risks, epsilon)])


def formulas(name: LadderName, hypotheses: HypothesisClass, settings: Settings, log_bad: float | None = None) -> Ladder:
    """The steps that need nothing but arithmetic."""
    guarantees, n, epsilon = Guarantees(hypotheses, settings), settings.n, settings.epsilon
    ladder: Ladder = dict.fromkeys(STEPS[name])
    ladder["bound"] = guarantees.finite_chance(name, n)
    if name == "uniform" and not guarantees.finite:
        ladder["vc_bound"] = guarantees.vc_chance(name, n)
    if name == "realisable" and log_bad is not None:
        ladder["bad_power"] = Probability.exact(log_bad + n * math.log1p(-epsilon))
        ladder["bad_exp"] = Probability.exact(log_bad - n * epsilon)
    return ladder


def climb(
    name: LadderName, hypotheses: HypothesisClass, settings: Settings, trials: int, budget: float
) -> Iterator[Ladder | None]:
    """The ladder, filled in and refined step by step. The realisable one needs a realisable class."""
    log_bad = log_bad_count(hypotheses, settings.epsilon) if name == "realisable" else None
    yield (ladder := formulas(name, hypotheses, settings, log_bad))
    known = yield from union("gap" if name == "uniform" else "failure", hypotheses, settings)
    yield (ladder := ladder | {"union": Probability.exact(known.total) if known else None})
    if name == "uniform":
        for gap in chance("gap", hypotheses, settings, trials, budget, known):
            bound = ladder["bound"] or ladder["vc_bound"]
            yield ladder | {"gap": gap.at_most(bound.log) if gap and bound else gap} if gap else None
        return
    # A sample is misleading just when the worst of ERM's possible choices fails.
    misleading = chance("failure", hypotheses, replace(settings, ties="worst"), trials, budget, known)
    for estimate in filter(None, misleading):
        yield (ladder := ladder | {"misleading": estimate})
    ceiling = ladder["misleading"]
    assert ceiling is not None
    for estimate in filter(None, chance("failure", hypotheses, settings, trials, budget, known)):
        failure, above = _in_order(estimate, ceiling)
        yield ladder | {"failure": failure, "misleading": above}


def _in_order(lower: Probability, upper: Probability) -> tuple[Probability, Probability]:
    """Two estimates can cross by chance; the proof says that the true values do not."""
    if lower.method == "exact":
        return lower, upper.at_least(lower.log) if upper.method != "exact" else upper
    lower = lower.at_most(upper.log_high)
    return replace(lower, log=min(lower.log, upper.log), log_low=min(lower.log_low, upper.log)), upper
