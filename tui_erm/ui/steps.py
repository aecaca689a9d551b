"""The steps of the two proofs in words, for the screen and the `proof` command alike."""

import math
from typing import NamedTuple

from tui_erm.core.experiments.ladders import LadderName
from tui_erm.core.numerics.estimate import Probability
from tui_erm.core.theory.guarantees import Guarantees
from tui_erm.notation import from_log
from tui_erm.ui import phrases


class Step(NamedTuple):
    title: str
    reason: str  # why it is at least the step above
    formula: str = ""  # a bound brings its own


TITLES: dict[LadderName, str] = {
    "realisable": "Proof with a perfect rule",
    "uniform": "Proof by small gaps",
}
SYMBOLS = "R is a rule's true risk, R_S its empirical risk, and h_S is ERM's pick."
LATER_STEPS = "Each later step is easier to work out, but larger: it loses that factor."
_BY_LABELLINGS = Step(
    "Bound: count labellings",
    "The rules are too many to count, so count g, the ways in which they can label 2N points.",
)
_STEPS: dict[LadderName, dict[str, Step]] = {
    "realisable": {
        "failure": Step(
            "Truth: ERM fails",
            "A rule is bad if its true risk is over ε, and ERM fails if it picks one. " + LATER_STEPS,
            "P(R(h_S) > ε)",
        ),
        "misleading": Step(
            "A bad rule looks perfect",
            "ERM can pick a bad rule (true risk over ε) only if one makes no error on the sample.",
            "P(a bad rule has R_S = 0)",
        ),
        "union": Step(
            "Add up their chances",
            "The union bound: add each bad rule's chance of looking perfect, as if no two ever did so together.",
            "Σ (1 − R)^N over bad rules",
        ),
        "bad_power": Step(
            "Treat their risks as ε",
            "Treat every bad rule as if its true risk were only ε, however much worse it is.",
            "{B}·(1 − {e})^{N}",
        ),
        "bad_exp": Step("Tidy the formula", "1 − ε is at most exp(−ε), which is easier to solve.", "{B}·exp(−{N}·{e})"),
        "bound": Step("Bound: add good rules too", "A learner cannot tell which rules are bad, so count them all."),
        "vc_bound": _BY_LABELLINGS,
    },
    "uniform": {
        "gap": Step(
            "Truth: some gap is over ε",
            "A rule's gap is the distance between its empirical and true risk. " + LATER_STEPS,
            "P(some |R − R_S| > ε)",
        ),
        "union": Step(
            "Add each rule's chance",
            "The union bound: add each rule's own chance of a gap over ε, as if no two ever strayed together.",
            "Σ P(|R − R_S| > ε)",
        ),
        "bound": Step(
            "Bound: Hoeffding for each",
            "Hoeffding's inequality limits each rule's chance of a gap over ε, whatever its true risk.",
        ),
        "vc_bound": _BY_LABELLINGS,
    },
}
_OWN_PROOFS = {
    "four strips": Step(
        "Bound: four thin strips",
        "To fail, the sample must miss one of four strips along the target's sides, each with a share ε/4 of the "
        "points. Add up those four chances.",
    )
}


def described(ladder: LadderName, step: str, guarantees: Guarantees) -> Step:
    words, bound = _STEPS[ladder][step], guarantees.bound(ladder)
    if words.formula:
        return words
    if bound is None:
        return Step("Bound: there is none", "")
    return _OWN_PROOFS.get(bound.name, words)._replace(formula=bound.formula)


def formula(ladder: LadderName, step: str, guarantees: Guarantees, bad: object) -> str:
    """With the settings filled in, and the number of bad rules where it is known."""
    numbers = phrases.numbers(guarantees) | {"B": "(bad rules)" if bad is None else str(bad)}
    return described(ladder, step, guarantees).formula.format_map(numbers)


def is_rough(chance: Probability | None) -> bool:
    """Whether its interval spans a factor of two, so that only its first digit is worth showing."""
    return chance is not None and not chance.unseen and chance.log_high - chance.log_low > math.log(2)


def figure(chance: Probability | None) -> str:
    """A chance that stands without its interval."""
    always_seen = chance is not None and chance.log == 0 and chance.method != "exact"
    return f"≈{from_log(chance.log, 1)}" if chance and (always_seen or is_rough(chance)) else phrases.value(chance)


def round_from_log(log: float, digits: int) -> str:
    """Unlike `from_log`, it rounds a large whole number too."""
    return from_log(math.log(float(f"{math.exp(log):.{digits}g}")) if abs(log) < 700 else log, digits)


def log_factor(step: Probability | None, above: Probability | None) -> float | None:
    """The logarithm of what a step gives away, where both chances are known to be above zero."""
    if step is None or above is None or -math.inf in (step.log, above.log):
        return None
    return step.log - above.log


def factor(step: Probability | None, above: Probability | None) -> str:
    """Above a chance that was never seen, only a lower limit is known."""
    if step and above and (log := log_factor(step, above)) is not None:
        if step.method == above.method == "exact":
            return f"×{from_log(log)}"
        return f"≈×{round_from_log(log, 1 if is_rough(step) or is_rough(above) else 2)}"
    if step and above and above.unseen and step.log > above.log_high:
        return f"> ×{from_log(step.log - above.log_high, 2)}"
    return ""
