"""The homework calculator: a bound solved for whichever quantity is left out."""

import math

from msgspec import Struct

from tui_erm.core.readable import Readable
from tui_erm.core.theory import bounds
from tui_erm.core.theory.size import EXACT_BITS, Size
from tui_erm.core.theory.upper_limit import NEEDS
from tui_erm.core.theory.vc_forms import FORMS
from tui_erm.errors import SettingError
from tui_erm.notation import from_log, quoted, real, rounded, whole

FINITE = {"hoeffding": bounds.HoeffdingBound, "realisable": bounds.RealisableBound, "agnostic": bounds.AgnosticBound}
KINDS = (*FINITE, "vc", *NEEDS)
SYMBOLS = {"n": "N", "epsilon": "ε", "delta": "δ", "hypotheses": "|H|"}
FORMULAS = {
    "hoeffding": {
        "n": "ln({two}{H}/{d}) / (2·{e}²)",
        "epsilon": "√(ln({two}{H}/{d}) / (2·{N}))",
        "delta": "{two}{H}·exp(−2·{N}·{e}²)",
        "hypotheses": "{d}·exp(2·{N}·{e}²){half}",
    },
    "realisable": {
        "n": "ln({H}/{d}) / {e}",
        "epsilon": "ln({H}/{d}) / {N}",
        "delta": "{H}·exp(−{N}·{e})",
        "hypotheses": "{d}·exp({N}·{e})",
    },
    "agnostic": {
        "n": "2·ln(2·{H}/{d}) / {e}²",
        "epsilon": "√(2·ln(2·{H}/{d}) / {N})",
        "delta": "2·{H}·exp(−{N}·{e}²/2)",
        "hypotheses": "{d}·exp({N}·{e}²/2) / 2",
    },
    "vc": {
        "n": "8·ln(4·g(2N)/{d}) / {e}²",
        "epsilon": "√(8/{N}·ln(4·g(2·{N})/{d}))",
        "delta": "4·g(2·{N})·exp(−{N}·{e}²/8)",
    },
    "rademacher": {
        "n": "((√(2·ln(2N·g(N))) + √(2·ln(1/{d})) + 1/√N) / {e})²",
        "epsilon": "√(2·ln(2·{N}·g({N}))/{N}) + √(2/{N}·ln(1/{d})) + 1/{N}",
        "delta": "exp(−{N}/2·max(0, {e} − √(2·ln(2·{N}·g({N}))/{N}) − 1/{N})²)",
    },
    "parrondo": {
        "n": "(2·{e} + ln(6·g(2N)/{d})) / {e}²",
        "epsilon": "√((2ε + ln(6·g(2·{N})/{d})) / {N})",
        "delta": "6·g(2·{N})·exp(2·{e} − {N}·{e}²)",
    },
    "devroye": {
        "n": "(4·{e}·(1 + {e}) + ln(4·g(N²)/{d})) / (2·{e}²)",
        "epsilon": "√((4ε(1 + ε) + ln(4·g({N}²)/{d})) / (2·{N}))",
        "delta": "4·g({N}²)·exp(4·{e}·(1 + {e}) − 2·{N}·{e}²)",
    },
}


class Solution(Readable, Struct, frozen=True):
    """All four quantities of a bound. `delta` is None where it overflows; `log10_delta` is always right."""

    kind: str
    solved_for: str
    n: int
    n_unrounded: float
    epsilon: float
    delta: float | None
    log10_delta: float
    hypotheses: int | str | None
    vc_dimension: int | None
    form: str | None  # of the vc bound
    vacuous: bool
    formula: str

    def headline(self) -> dict[str, object]:
        return {"kind": self.kind, "formula": self.formula, "vacuous": self.vacuous or None}


def formula(kind: str, unknown: str, one_sided: bool = False, **numbers: str) -> str:
    """The formula for one quantity, in symbols, or with the numbers given as N, e, d and H."""
    sides = {"two": "" if one_sided else "2·", "half": "" if one_sided else " / 2"}
    return FORMULAS[kind][unknown].format_map({"N": "N", "e": "ε", "d": "δ", "H": "|H|"} | sides | numbers)


def solve(
    kind: str,
    one_sided: bool,
    n: int | None = None,
    epsilon: float | None = None,
    delta: float | None = None,
    hypotheses: Size | None = None,
    vc_dimension: int | None = None,
    growth: bounds.Growth | None = None,
    form: str | None = None,
) -> Solution:
    _check_options(kind, hypotheses, vc_dimension, one_sided, growth, form)
    written = form if form and form != "original" else kind
    givens: dict[str, object] = {"n": n, "epsilon": epsilon, "delta": delta}
    unknown = _find_unknown(kind, givens if kind == "vc" else givens | {"hypotheses": hypotheses})
    numbers = {"N": n and whole(n), "e": epsilon and real(epsilon), "d": delta and real(delta), "H": hypotheses}
    filled = formula(written, unknown, one_sided, **{symbol: str(each) for symbol, each in numbers.items() if each})

    # Placeholders stand in for the unknown, which no formula for it reads.
    exact_n, epsilon, delta = float(n or 1), epsilon or 1.0, delta or 1.0
    log_delta, log_size = math.log(delta), hypotheses.log if hypotheses else 0.0
    bound: bounds.Bound
    if vc_dimension:
        form = form or "original"
        bound = FORMS[form](vc_dimension, growth or "sauer")
    else:
        bound = (bounds.OneSidedBound if one_sided else FINITE[kind])(log_size)
    size = (hypotheses.count or f"2^{hypotheses.bits or round(log_size / math.log(2), 9)}") if hypotheses else None
    if unknown == "n":
        exact_n = bound.n(epsilon, delta)
        n = bounds.round_up(exact_n)
        answer = f"{exact_n:,.2f}, so {whole(n)}" if n < 10**15 else whole(n)
    elif unknown == "epsilon":
        epsilon = bound.epsilon(exact_n, delta)
        if math.isinf(epsilon):
            raise SettingError(f"No ε satisfies the {form} form at so small an `n`: use at least 3.")
        answer = rounded(epsilon, 6)
    elif unknown == "delta":
        log_delta = bound.log_delta(exact_n, epsilon)
        delta = math.exp(log_delta) if log_delta < 709 else None
        answer = from_log(log_delta, 6)
    else:
        log_size = log_delta - bound.log_delta(exact_n, epsilon)  # |H| is δ over the bound for one rule
        size = _round_down(log_size)
        answer = f"{from_log(log_size, 6)}, so {whole(size) if isinstance(size, int) else size}"
    assert n is not None
    return Solution(
        kind=kind,
        solved_for=unknown,
        n=n,
        n_unrounded=exact_n,
        epsilon=epsilon,
        delta=delta,
        log10_delta=log_delta / math.log(10),
        hypotheses=size,
        vc_dimension=vc_dimension,
        form=form,
        vacuous=epsilon > 1 or log_delta >= 0 or size == 0,
        formula=f"{SYMBOLS[unknown]} = {formula(written, unknown, one_sided)} = {filled} = {answer}",
    )


def _round_down(log_size: float) -> int | str:
    if log_size > EXACT_BITS * math.log(2):
        return f"2^{-bounds.round_up(-log_size / math.log(2))}"
    return -bounds.round_up(-math.exp(log_size))


def _check_options(
    kind: str, size: Size | None, dimension: int | None, one_sided: bool, growth: str | None, form: str | None
) -> None:
    if kind not in KINDS:
        raise SettingError(f"There is no bound named {quoted(kind)}. Choose from {', '.join(KINDS)}.")
    if kind == "vc" and size:
        raise SettingError("The vc bound does not use |H|: drop `hypotheses`, and give `vc_dimension`.")
    if kind == "vc" and not dimension:
        raise SettingError("The vc bound always needs the class's dimension: add `vc_dimension`.")
    for name, value in {"vc_dimension": dimension, "growth": growth, "form": form}.items():
        if value and kind != "vc":
            raise SettingError(f"Only the vc bound uses `{name}` to solve for one quantity: drop it.")
    if one_sided and kind != "hoeffding":
        raise SettingError("Only the hoeffding bound has a one-sided form: drop `one_sided`.")
    if size and not size.finite:
        raise SettingError(f"The {kind} bound needs a finite |H|. For an infinite class, use the vc bound.")


def _find_unknown(kind: str, givens: dict[str, object]) -> str:
    missing = [name for name, value in givens.items() if value is None]
    if not missing:
        names = ", ".join(f"`{name}`" for name in givens)
        raise SettingError(f"Nothing is left to solve for: drop one of {names}.")
    if len(missing) > 1:
        count = ("one", "two", "three")[len(missing) - 2]
        names = ", ".join(f"`{name}`" for name in missing)
        lone = " For a single rule or coin, |H| is 1." if "hypotheses" in missing else ""
        raise SettingError(f"The {kind} bound solves for one quantity only: add {count} of {names}.{lone}")
    return missing[0]
