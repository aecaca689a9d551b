"""The memorizer, which repeats the labels that it saw: point by point, or cell by cell."""

from tui_erm.core.distributions.base import Distribution
from tui_erm.core.distributions.line import Line
from tui_erm.core.distributions.plane import Plane
from tui_erm.core.distributions.random_labels import RandomLabels
from tui_erm.core.learners.base import doublings_below
from tui_erm.core.learners.exact.base import HypothesisClass
from tui_erm.core.learners.exact.cell_memorizer import CellMemorizer, equal_cells
from tui_erm.core.learners.exact.erm import ExactFamily
from tui_erm.core.learners.exact.every_function import OnLine, OnPlane
from tui_erm.core.numerics.sampling import generator
from tui_erm.core.parameter import Hypotheses
from tui_erm.core.theory.size import INFINITE, Size
from tui_erm.errors import InputError

MOST_CELLS = 10**6
STOPS = (1, 2, 4, 8, 16, 32, 64, 256, 1024)  # so that a few presses lead from infinity to a class that learns
FOLLOWING = "cells"  # in place of |H|: 2^K for the K cells of random labels, however they change


class Memorizer(ExactFamily, frozen=True, tag="memorizer"):
    hypotheses: Hypotheses = "inf"

    def check(self) -> None:
        if self.hypotheses != FOLLOWING:
            super().check()

    def _size(self, distribution: Distribution) -> Size:
        if self.hypotheses != FOLLOWING:
            return Size.parse(self.hypotheses)
        return Size(2, self.require(distribution, RandomLabels, needs="'random-labels' to follow its cells").cells)

    def build(self, distribution: Distribution) -> HypothesisClass:
        size = self._size(distribution)
        if not isinstance(distribution, Line):
            return _on_plane(self.require(distribution, Plane, needs="points on a line or in the plane"), size)
        if not size.finite:
            return OnLine(distribution)
        if not size.bits or size.bits > MOST_CELLS:
            raise InputError(f"The memorizer's |H| must be inf, or 2^K for K from 1 to {MOST_CELLS:,}; not {size}.")
        return CellMemorizer(equal_cells(distribution, size.bits), size.bits)

    def stops(self, distribution: Distribution) -> list[Size]:
        cells = {*STOPS, distribution.cells} if isinstance(distribution, RandomLabels) else STOPS
        return [*(Size(2, count) for count in sorted(cells) if isinstance(distribution, Line)), INFINITE]

    def up_to(self, distribution: Distribution) -> list[Size]:
        """It is the cells that double."""
        size = self._size(distribution)
        smaller = doublings_below(size.bits or 2048) if isinstance(distribution, Line) else []
        return [*(Size(2, cells) for cells in smaller), size]

    def nested(self, distribution: Distribution) -> list[Size]:
        """Splitting every cell in two keeps all the old labellings, so double K, through the present K."""
        if not isinstance(distribution, Line):
            return [INFINITE]
        cells = self._size(distribution).bits or 1
        odd = cells // (cells & -cells)
        chain = {1, *(odd << power for power in range(21) if odd << power <= max(2048, cells))}
        chain |= {odd << power for power in (13, 16) if odd << power <= 2**16}
        return [*(Size(2, count) for count in sorted(chain)), INFINITE]


def _on_plane(plane: Plane, size: Size) -> HypothesisClass:
    if size.finite:
        raise InputError(f"In the plane the memorizer has no cells, so its |H| must be inf; not {size}.")
    if plane.instance(generator(0)) is not plane:
        raise InputError("In the plane the memorizer needs one fixed target, not a random one.")
    return OnPlane(plane)
