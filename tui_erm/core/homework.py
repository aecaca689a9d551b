"""`bound`, apart from the rest of the interface so that it starts without NumPy."""

from dataclasses import replace
from typing import Any

from tui_erm.core.settings import SETTINGS, Setting, one_of, share_from, whole_from
from tui_erm.core.theory import calculator
from tui_erm.core.theory.bounds import Growth
from tui_erm.notation import our_spelling

# Nothing is simulated, so the limits are far wider than a scenario's.
GIVENS = {
    "n": replace(SETTINGS["n"], reader=whole_from(1, 10**100)),
    "epsilon": replace(SETTINGS["epsilon"], reader=share_from(1e-100)),
    "delta": SETTINGS["delta"],
    "hypotheses": replace(SETTINGS["hypotheses"], help="Size of the class, such as 61 or 2^1000."),
    "vc_dimension": Setting("vc_dimension", "d", "For the vc bound.", whole_from(1, 10**9)),
    "growth": Setting("growth", "growth", "For vc: sauer (the default) or power.", one_of("sauer", "power")),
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
) -> calculator.Solution:
    """Solve the hoeffding, realisable, agnostic or vc bound for the one quantity left out."""

    def read(name: str, value: object) -> Any:
        return None if value is None else GIVENS[name].parse(value)

    return calculator.solve(
        our_spelling(kind),
        read("n", n),
        read("epsilon", epsilon),
        read("delta", delta),
        read("hypotheses", hypotheses),
        read("vc_dimension", vc_dimension),
        one_sided,
        read("growth", growth),
    )
