"""The steps of the two proofs in words, for the screen and the `proof` command alike."""

import math
from itertools import pairwise

from msgspec import Struct
from msgspec.structs import replace

from tui_erm.core.numerics.estimate import Probability
from tui_erm.core.studies.ladders import Ladder, LadderName
from tui_erm.core.theory.guarantees import Guarantees
from tui_erm.notation import from_log
from tui_erm.ui import phrases
from tui_erm.ui.promise import Promise


class StepWords(Struct, frozen=True):
    title: str  # its name in the textbooks
    deed: str  # the same, within a sentence
    reason: str  # why it is at least the step above
    drawn: str = ""  # the same, beside the picture
    formula: str = ""  # a bound brings its own


TITLES: dict[LadderName, str] = {"realisable": "The realisable case", "uniform": "The uniform law"}
SYMBOLS = "R is a rule's true risk, R_S its empirical risk, h_S is ERM's pick, and H_B the bad rules."
LATER_STEPS = "Each later step is simpler, but larger: it loses that factor."
_LETTERS = {"N": "N", "e": "ε", "H": "|H|", "B": "|H_B|"}
_BY_LABELLINGS = StepWords(
    "Bound: VC theory",
    "counting labellings",
    "The rules are too many to count, so count g, the ways in which they can label 2N points.",
)
_STEPS: dict[LadderName, dict[str, StepWords]] = {
    "realisable": {
        "failure": StepWords(
            "Truth: ERM fails",
            "",
            "A rule is bad if its true risk R is over ε, and ERM fails if its pick h_S is bad. " + LATER_STEPS,
            "A rule is bad if its true risk R is over ε. Each row is a rule: ERM fails where its pick h_S lies in a "
            "bad row.",
            "P(R(h_S) > ε)",
        ),
        "misleading": StepWords(
            "Misleading sample",
            "the misleading samples",
            "A sample misleads if a bad rule makes no error on it, and only then can ERM pick a bad rule.",
            "A sample misleads if a bad rule makes no error on it: a column with a mark in a bad row. Only there can "
            "ERM fail.",
            "P(a bad rule has R_S = 0)",
        ),
        "union": StepWords(
            "Union bound",
            "the union bound",
            "Add each bad rule's chance of looking perfect, as if no two ever did so together.",
            "Count the bad rules' marks, not the columns, so a column with three counts three times.",
            "Σ (1 − R)^N over bad rules",
        ),
        "bad_power": StepWords(
            "Each R(h) > ε",
            "taking each risk as ε",
            "Treat each of the |H_B| bad rules as if its true risk were only ε, however much worse it is.",
            "Treat each of the |H_B| bad rules as if its true risk were only ε: fill each bad row to the same length.",
            "{B}·(1 − {e})^{N}",
        ),
        "bad_exp": StepWords(
            "1 − ε ≤ e^−ε",
            "using 1 − ε ≤ e^−ε",
            "Put exp(−ε) for 1 − ε, since that is larger, and easier to solve for N.",
            "Put exp(−ε) for 1 − ε, since that is easier to solve for N: each bad row grows alike.",
            "{B}·exp(−{N}·{e})",
        ),
        "bound": StepWords(
            "Bound: |H_B| ≤ |H|",
            "counting good rules too",
            "A learner cannot tell which rules are bad, so count them all.",
            "A learner cannot tell which rules are bad, so count them all: fill the good rows too.",
        ),
        "vc_bound": _BY_LABELLINGS,
    },
    "uniform": {
        "gap": StepWords(
            "Truth: a gap > ε",
            "",
            "A rule's gap is the distance between its true risk R and its empirical risk R_S. " + LATER_STEPS,
            "A rule's gap is the distance between its true risk R and its empirical risk R_S. Each row is a rule, "
            "marked where its gap is over ε: count the columns with a mark.",
            "P(some |R − R_S| > ε)",
        ),
        "union": StepWords(
            "Union bound",
            "the union bound",
            "Add each rule's chance of a gap over ε, as if no two ever strayed together.",
            "Add each rule's chance of a gap over ε. That counts marks, not columns, so a column with three counts "
            "three times.",
            "Σ P(|R − R_S| > ε)",
        ),
        "bound": StepWords(
            "Bound: Hoeffding",
            "Hoeffding's bound",
            "Hoeffding's inequality limits each rule's chance of a gap over ε, whatever its true risk.",
            "Hoeffding's inequality limits each rule's chance of a gap over ε, whatever its true risk: fill every row "
            "to the same length.",
        ),
        "vc_bound": _BY_LABELLINGS,
    },
}
_SPECIAL_PROOFS = {
    "four strips": StepWords(
        "Bound: four strips",
        "the four strips",
        "To fail, the sample must miss one of four strips along the target's sides, each with a share ε/4 of the "
        "points. Add up those four chances.",
    )
}


def described(ladder: LadderName, step: str, guarantees: Guarantees) -> StepWords:
    words, bound = _STEPS[ladder][step], guarantees.bound(ladder)
    if words.formula:
        return words
    if bound is None:
        return StepWords("Bound: there is none", "", "")
    return replace(_SPECIAL_PROOFS.get(bound.name, words), formula=bound.formula)


def in_letters(formula: str) -> str:
    return formula.format_map(_LETTERS)


def claim(ladder: LadderName, guarantees: Guarantees, promise: Promise) -> str:
    """What the proof sets out to show, or else the question that it leaves open."""
    if (bound := guarantees.bound(ladder)) is None:
        return "How often does ERM fail?" if ladder == "realisable" else "How often is some rule's gap over ε?"
    event = "ERM fails" if ladder == "realisable" else "some gap is over ε"
    return f"{promise.named('claim').capitalize()}: {event} with chance at most {in_letters(bound.formula)}"


def formula(ladder: LadderName, step: str, guarantees: Guarantees, bad: object) -> str:
    """With the settings filled in, and the number of bad rules where it is known."""
    numbers = phrases.numbers(guarantees) | {"B": _LETTERS["B"] if bad is None else str(bad)}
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


def worst(ladder: Ladder) -> str | None:
    """The step that gives away most, where there are several and every factor is known."""
    logs = {step: log_factor(ladder[step], ladder[above]) for above, step in pairwise(ladder)}
    known = {step: log for step, log in logs.items() if log is not None}
    return max(known, key=known.__getitem__) if len(known) == len(logs) > 1 else None


def factor(step: Probability | None, above: Probability | None) -> str:
    """Above a chance that was never seen, only a lower limit is known."""
    if step and above and (log := log_factor(step, above)) is not None:
        if step.method == above.method == "exact":
            return f"×{from_log(log)}"
        return f"≈×{round_from_log(log, 1 if is_rough(step) or is_rough(above) else 2)}"
    if step and above and above.unseen and step.log > above.log_high:
        return f"> ×{from_log(step.log - above.log_high, 2)}"
    return ""
