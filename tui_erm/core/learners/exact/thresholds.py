"""Thresholds on a line, and concentric discs, which are thresholds on area."""

from itertools import accumulate
from operator import mul
from typing import Annotated, Any

from tui_erm.core.distributions.base import Distribution
from tui_erm.core.distributions.circle import Circle
from tui_erm.core.distributions.line import Line
from tui_erm.core.learners.exact.all_cuts import AllCuts
from tui_erm.core.learners.exact.base import LARGEST_GRID, HypothesisClass
from tui_erm.core.learners.exact.cut_grid import CutGrid
from tui_erm.core.learners.exact.cuts import Cuts
from tui_erm.core.learners.exact.erm import ExactFamily
from tui_erm.core.parameter import Hypotheses, Parameter
from tui_erm.core.theory.size import INFINITE, Size
from tui_erm.errors import InputError

SIZES = (1, 2, 3, 5, 7, 13, 21, 31, 61, 101, 121, 241, 501, 1001, 10**4, 10**5, 10**6, LARGEST_GRID)
ENDS, FURTHEST = ("low", "high"), 1e12
LECTURE_CHAIN = (1, 3, 7, 13, 61, 121, 241, 481, 961)


class CutFamily(ExactFamily, frozen=True, kw_only=True):
    hypotheses: Hypotheses = 101
    include_target: Annotated[bool, Parameter("Whether one rule is moved onto the target.")] = False

    def cuts(self, distribution: Distribution) -> Cuts:
        raise NotImplementedError

    def build(self, distribution: Distribution) -> HypothesisClass:
        cuts, size = self.cuts(distribution), Size.parse(self.hypotheses)
        target = cuts.line.target_cut(cuts.below) if self.include_target else None
        if self.include_target and (target is None or not cuts.low <= target <= cuts.high):
            raise InputError(f"`include_target` needs a target that one of the {self.kind} can express: drop it.")
        return CutGrid(cuts, self.count(size), target) if size.finite else AllCuts(cuts)

    def stops(self, distribution: Distribution) -> list[Size]:
        return [*map(Size, SIZES), INFINITE]

    def nested(self, distribution: Distribution) -> list[Size]:
        """A grid contains another when its number of spaces is a multiple of the other's."""
        count = Size.parse(self.hypotheses).count
        if count is None or count in LECTURE_CHAIN:
            return [*map(Size, LECTURE_CHAIN), *([INFINITE] if count is None else [])]
        spaces = list(accumulate(_prime_factors(count - 1), mul)) or [1]
        while spaces[-1] < 500:
            spaces.append(2 * spaces[-1])
        midway = [1] if spaces[0] == 2 else [2] if spaces[0] > 2 else []
        return [Size(size) for size in (*midway, *(number + 1 for number in spaces))]


def _prime_factors(number: int) -> list[int]:
    factors, factor = [], 2
    while factor * factor <= number:
        if number % factor:
            factor += 1
        else:
            factors.append(factor)
            number //= factor
    return [*factors, number] if number > 1 else factors


class Thresholds(CutFamily, frozen=True, tag="thresholds"):
    """+1 where x ≥ θ. Without `low` and `high`, θ runs over the distribution's span."""

    low: Annotated[float | None, Parameter("The lowest threshold of the class.", -FURTHEST, FURTHEST)] = None
    high: Annotated[float | None, Parameter("The highest threshold of the class.", -FURTHEST, FURTHEST)] = None

    def cuts(self, distribution: Distribution) -> Cuts:
        line = self.require(distribution, Line, needs="'uniform' or 'gaussians'")
        if line.domain != "line":
            raise InputError(f"The class 'thresholds' needs 'uniform' or 'gaussians'. On '{line.kind}', use 'discs'.")
        low, high = self.value("low", line), self.value("high", line)
        if low >= high:
            raise InputError(f"The thresholds' `low` ({low:g}) must be below their `high` ({high:g}).")
        return Cuts(line, low, high, below=0, symbol="θ")

    def value(self, name: str, distribution: Distribution) -> Any:
        if name in ENDS and getattr(self, name) is None:
            return self.require(distribution, Line, needs="a line").span[ENDS.index(name)]
        return super().value(name, distribution)

    def stops_of(self, name: str, distribution: Distribution) -> list[Any]:
        if name not in ENDS:
            return super().stops_of(name, distribution)
        low, high = self.require(distribution, Line, needs="a line").span
        tenths = (float(f"{low + (high - low) * step / 10:.4g}") for step in range(11))
        return sorted({*tenths, self.value(name, distribution)})


class Discs(CutFamily, frozen=True, tag="discs"):
    """+1 inside a concentric disc."""

    def cuts(self, distribution: Distribution) -> Cuts:
        circle = self.require(distribution, Circle, needs="'circle'")
        return Cuts(circle, 0.0, circle.outer_area, below=1, symbol="area")
