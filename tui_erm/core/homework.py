"""`bound`, apart from the rest of the interface so that it starts without NumPy."""

from typing import Any

from msgspec.structs import replace

from tui_erm.core.settings import SETTINGS, Setting, one_of, share_from, whole_from
from tui_erm.core.theory import calculator
from tui_erm.core.theory.bounds import Growth
from tui_erm.core.theory.upper_limit import NEEDS, UpperLimit, check_givens, upper_limit
from tui_erm.core.theory.vc_forms import FORMS
from tui_erm.errors import SettingError
from tui_erm.notation import our_spelling

# Nothing is simulated, so the limits are far wider than a scenario's.
GIVENS = {
    "n": replace(SETTINGS["n"], reader=whole_from(1, 10**100)),
    "epsilon": replace(SETTINGS["epsilon"], reader=share_from(1e-100)),
    "delta": SETTINGS["delta"],
    "hypotheses": replace(SETTINGS["hypotheses"], help="Size of the class, such as 61 or 2^1000."),
    "vc_dimension": Setting("vc_dimension", "d", "For vc and hypergeometric.", whole_from(1, 10**9)),
    "growth": Setting("growth", "growth", "For vc: sauer (the default) or power.", one_of("sauer", "power")),
    "form": Setting("form", "form", "For vc: original (the default), rademacher, parrondo or devroye.", one_of(*FORMS)),
    "errors": Setting("errors", "k", "For binomial and hypergeometric: the rule's errors.", whole_from(0, 10**100)),
}


def bound(
    kind: str,
    *,
    n: int | str | None = None,
    epsilon: float | str | None = None,
    delta: float | str | None = None,
    hypotheses: int | str | None = None,
    vc_dimension: int | str | None = None,
    growth: Growth | None = None,
    one_sided: bool = False,
    errors: int | str | None = None,
    form: str | None = None,
) -> calculator.Solution | UpperLimit:
    """Solve hoeffding, realisable, agnostic or vc for the one quantity left out.

    binomial and hypergeometric take a count of `errors` in place of ε, and give an upper limit on the true risk.
    """
    kind = our_spelling(kind)
    texts = {"n": n, "epsilon": epsilon, "delta": delta, "hypotheses": hypotheses, "vc_dimension": vc_dimension}
    texts |= {"errors": errors, "growth": growth, "form": form}
    given: dict[str, Any] = {name: GIVENS[name].parse(text) for name, text in texts.items() if text is not None}
    if kind in NEEDS:
        check_givens(kind, {*given, *["one_sided"] * one_sided})
        return upper_limit(kind, **given)
    if "errors" in given:
        raise SettingError("Only the binomial and hypergeometric bounds use `errors`: drop it.")
    return calculator.solve(kind, one_sided, **given)
