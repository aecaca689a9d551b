"""A solved bound, written out line by line. It stands apart from the other reports, which need NumPy."""

from tui_erm.cli.output import for_people
from tui_erm.core.theory.calculator import Solution
from tui_erm.core.theory.upper_limit import UpperLimit
from tui_erm.notation import real

SOME_GAP = "some rule's empirical and true risk differ by more than ε"
ONE_SIDED = "some rule's true risk is more than ε above its empirical risk"
EVENTS = {
    "hoeffding": SOME_GAP,
    "realisable": "ERM's true risk is over ε, provided that H holds a perfect rule",
    "agnostic": "ERM's true risk is more than ε above the best in H",
    "vc": SOME_GAP,
}
SYMBOLS = {
    "binomial": "where BinInv(k, N, c) is the p at which P(Binomial(N, p) ≤ k) = c",
    "hypergeometric": "where K is the fewest bad points among 5N for which N drawn of them\n"
    "hold at most k with a chance of at most δ/(4·g(5N)),",
}


def worked(solution: Solution | UpperLimit, growth: str | None, one_sided: bool) -> str:
    symbol, *steps = solution.formula.split(" = ")
    lines = [f"{symbol if place == 0 else ' ' * len(for_people(symbol))} = {step}" for place, step in enumerate(steps)]
    if solution.kind in SYMBOLS:
        lines.append(SYMBOLS[solution.kind])
    if d := solution.vc_dimension:
        is_power = (growth or "").lower() == "power"
        lines.append(f"where g(m) = m^{d} + 1" if is_power else f"where g(m) = Σ C(m, i), i ≤ {d}")
    return "\n".join([*lines, _meaning(solution, one_sided), ""])


def _meaning(solution: Solution | UpperLimit, one_sided: bool) -> str:
    if solution.vacuous:
        return "This is vacuous: it guarantees nothing."
    if isinstance(solution, UpperLimit):
        event = "some rule's true risk is over the limit that its k errors give"
        return f"With N points, the chance is at most δ = {real(solution.delta)}\nthat {event}."
    delta = "δ" if solution.solved_for == "delta" else f"δ = {real(solution.delta or 0)}"
    return f"With N points, the chance is at most {delta}\nthat {ONE_SIDED if one_sided else EVENTS[solution.kind]}."
