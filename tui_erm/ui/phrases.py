"""Results in words, for the screen and the commands alike. Each says how it was obtained."""

import math
from collections.abc import Callable

from tui_erm.core.distributions.base import Distribution, Noise
from tui_erm.core.numerics.estimate import Estimate, Probability
from tui_erm.core.numerics.strict import exceeds
from tui_erm.core.studies.needed import Needed
from tui_erm.core.theory.calculator import formula
from tui_erm.core.theory.guarantees import Claim, Guarantees
from tui_erm.core.theory.size import Size
from tui_erm.notation import compact, from_log, real, risk, rounded, whole

PENDING = "…"
SMALL_CHANCE = 0.001  # below it a margin is a percentage of the chance; above, that would pass for points
METHODS = {"exact": "exact", "simulated": "simulated", "importance-sampled": "sampled"}
EVENTS: dict[Claim, str] = {
    "realisable": "ERM's failure",
    "uniform": "a gap over ε",
    "agnostic": "ERM's failure",
}


def setting(value: object) -> str:
    if isinstance(value, Noise):
        return f"{real(value.positive)}/{real(value.negative)}"
    if isinstance(value, bool):
        return "on" if value else "off"
    if isinstance(value, int):
        return compact(value) if value >= 10**5 and len(compact(value)) <= 5 else whole(value)
    if isinstance(value, Size):
        if value.exponent == 1:
            return str(value) if value.base is None else setting(value.base)
        return str(value)
    return real(value) if isinstance(value, float) else str(value)


def mean(estimate: Estimate | None) -> str:
    if estimate is None:
        return PENDING
    if estimate.method == "exact":
        return f"{risk(estimate.value)} (exact)"
    margin = max(estimate.high - estimate.value, estimate.value - estimate.low)
    if margin >= 0.5:
        return f"{risk(estimate.value)} ± ?"
    if estimate.low == estimate.value:
        return f"{risk(estimate.value)} (up to {_outward(math.log(estimate.high), 2, math.ceil)})"
    if estimate.value < 0.001:
        return f"{risk(estimate.value)} ± {rounded(margin, 1)}"
    decimals = 3 if margin > 0.001 else 4
    return f"{estimate.value:.{decimals}f} ± {max(margin, 0.0001):.{decimals}f}"


def _outward(log: float, digits: int, away: Callable[[float], int]) -> str:
    """The end of an interval, rounded so that the interval only grows."""
    if log == -math.inf:
        return "0"
    exponent, fraction = divmod(log / math.log(10), 1)
    mantissa = away(round(10 ** (fraction + digits - 1), 6)) / 10 ** (digits - 1)
    return from_log(math.log(mantissa) + exponent * math.log(10), digits)


def value(chance: Probability | None) -> str:
    if chance is None:
        return PENDING
    if chance.unseen:
        return f"< {_outward(chance.log_high, 2, math.ceil)}"
    text = from_log(chance.log)
    return "> 0.999" if text == "1.00" and chance.log < 0 else text


def method(chance: Probability) -> str:
    """How it was obtained, with its 95% interval."""
    if chance.method == "exact":
        return "exact"
    if chance.unseen:
        return "never seen"
    spread = max(-math.expm1(chance.log_low - chance.log), math.expm1(min(chance.log_high - chance.log, 9)))
    if not spread:  # what is proven of it leaves no room for doubt
        return METHODS[chance.method]
    if spread < 0.35 and chance.value >= SMALL_CHANCE:
        return f"±{_outward(chance.log + math.log(spread), 1, math.ceil)} {METHODS[chance.method]}"
    if spread < 0.35:
        return f"±{rounded(100 * spread, 1 if spread < 0.095 else 2)}% {METHODS[chance.method]}"
    low, high = _outward(chance.log_low, 1, math.floor), _outward(chance.log_high, 1, math.ceil)
    return f"{METHODS[chance.method]} {low} to {high}"


def chance(probability: Probability | None) -> str:
    return PENDING if probability is None else f"{value(probability)} ({method(probability)})"


def bound(probability: Probability | None) -> str:
    if probability is None:
        return "none"
    text = from_log(probability.log)
    return f"{text}, vacuous" if probability.log > 0 else text


def numbers(guarantees: Guarantees) -> dict[str, str]:
    settings = guarantees.settings
    size = str(guarantees.capacity.size)
    return {"N": real(settings.n), "e": real(settings.epsilon), "d": real(settings.delta), "H": size.replace(",", "")}


def term_formula(guarantees: Guarantees, by_vc: bool) -> str:
    kind = "hoeffding" if guarantees.finite and not by_vc else "vc"
    return formula(kind, "epsilon", False, **numbers(guarantees)).replace(" / ", "/")


def enough(found: Needed | None) -> str:
    if found is None:
        return PENDING
    if found.actual is None:
        return "never" if found.never else "not known"
    return f"{'' if found.exact else 'about '}{whole(found.actual)}"


def why_not_realisable(distribution: Distribution, best_risk: float) -> str:
    cause = "the labels are noisy" if any(distribution.flips) else "the two labels overlap"
    if not exceeds(distribution.bayes_risk, 0):
        cause = "the target lies outside H"
    return f"{cause}, so the best risk is {risk(best_risk)} > 0"


def chooser(select: str | None) -> str:
    return {"srm": "SRM", "holdout": "the holdout", "cv": "cross-validation"}[str(select)]


def chosen_by(name: str, select: str | None) -> str:
    """In a heading, where a parameter's value would stand."""
    return f"{name} chosen by {chooser(select)}"
