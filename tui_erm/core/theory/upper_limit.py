"""The calculator's bounds that start from a count of errors, and give a limit on the true risk."""

import math

from msgspec import Struct

from tui_erm.core.readable import Readable
from tui_erm.core.theory.bounds import GHOST_POINTS, LARGEST_GHOSTED_N
from tui_erm.core.theory.size import Size
from tui_erm.errors import SettingError
from tui_erm.notation import real, rounded, whole

NEEDS = {
    "binomial": ("errors", "n", "delta", "hypotheses"),
    "hypergeometric": ("errors", "n", "delta", "vc_dimension"),
}
LARGEST_N = {"binomial": 10**9, "hypergeometric": LARGEST_GHOSTED_N}


class UpperLimit(Readable, Struct, frozen=True):
    """With probability 1 − δ, a rule that made so many errors has a true risk of at most `upper`."""

    kind: str
    errors: int
    n: int
    delta: float
    hypotheses: int | str | None
    vc_dimension: int | None
    upper: float
    vacuous: bool
    formula: str

    def headline(self) -> dict[str, object]:
        return {"kind": self.kind, "formula": self.formula, "vacuous": self.vacuous or None}


def upper_limit(
    kind: str, errors: int, n: int, delta: float, hypotheses: Size | None = None, vc_dimension: int | None = None
) -> UpperLimit:
    from tui_erm.core.theory import inversion  # the other bounds start without NumPy

    if n > LARGEST_N[kind]:
        raise SettingError(f"The {kind} bound takes an `n` of at most {whole(LARGEST_N[kind])}.")
    if errors > n:
        raise SettingError(f"{whole(n)} points cannot hold {whole(errors)} errors: `errors` must be at most `n`.")
    if hypotheses and not hypotheses.finite:
        raise SettingError("The binomial bound needs a finite |H|. For an infinite class, use hypergeometric.")

    if hypotheses:
        upper = inversion.binomial_upper(errors, n, math.log(delta) - hypotheses.log)
        steps = f"BinInv(k, N, δ/|H|) = BinInv({errors}, {n}, {real(delta)}/{hypotheses.as_json()})"
    else:
        assert vc_dimension is not None
        upper, ghosts = inversion.hypergeometric_upper(errors, n, vc_dimension, delta), GHOST_POINTS * n
        steps = f"max(1, K − 1 − k)/{GHOST_POINTS}N = {round(upper * ghosts)}/{ghosts}"
    size = hypotheses.as_json() if hypotheses else None
    formula = f"upper = {steps} = {rounded(upper, 6)}"
    return UpperLimit(kind, errors, n, delta, size, vc_dimension, upper, upper >= 1, formula)


def check_givens(kind: str, given: set[str]) -> None:
    if spare := sorted(given - set(NEEDS[kind])):
        raise SettingError(f"The {kind} bound does not use `{spare[0]}`: drop it.")
    if missing := [f"`{name}`" for name in NEEDS[kind] if name not in given]:
        lone = " For a single rule, as on a test set, |H| is 1." if "`hypotheses`" in missing else ""
        raise SettingError(f"The {kind} bound solves for the true risk only: add {', '.join(missing)}.{lone}")
