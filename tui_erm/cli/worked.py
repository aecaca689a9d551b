"""A solved bound, written out line by line. It stands apart from the other reports, which need NumPy."""

from tui_erm.cli.output import for_people
from tui_erm.core.theory.calculator import Solution


def worked(solution: Solution, growth: str | None) -> str:
    symbol, *steps = solution.formula.split(" = ")
    lines = [f"{symbol if place == 0 else ' ' * len(for_people(symbol))} = {step}" for place, step in enumerate(steps)]
    if d := solution.vc_dimension:
        lines.append(
            f"where g(m) = m^{d} + 1" if (growth or "").lower() == "power" else f"where g(m) = Σ C(m, i), i ≤ {d}"
        )
    return "\n".join([*lines, *["This is vacuous: it guarantees nothing."] * solution.vacuous, ""])
