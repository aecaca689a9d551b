"""What the theory promises a learner. Every bound on screen, in a report or in a lesson comes from here."""

from typing import Literal

from msgspec import Struct

from tui_erm.core.numerics.estimate import Probability
from tui_erm.core.settings import Settings
from tui_erm.core.theory import bounds
from tui_erm.core.theory.bounds import Bound
from tui_erm.core.theory.capacity import Capacity

# "uniform" is about a gap over ε. The other two are about ERM's failure, with and without a perfect member.
Claim = Literal["realisable", "uniform", "agnostic"]
FOR_FINITE = {"realisable": bounds.RealisableBound, "uniform": bounds.HoeffdingBound, "agnostic": bounds.AgnosticBound}
FOR_INFINITE = {"realisable": bounds.RealisableVCBound, "uniform": bounds.VCBound, "agnostic": bounds.AgnosticVCBound}


class Guarantees(Struct, frozen=True):
    """It knows nothing of the distribution, so ask for "realisable" only where the class is. None means no bound."""

    capacity: Capacity
    settings: Settings
    is_erm: bool = False  # the claims about failure need exact ERM
    special_bound: Bound | None = None  # a learner's own proof for the realisable case
    stretch: float = 1.0  # by which the gaps in question are larger than those that the formulas are about

    @property
    def finite(self) -> bool:
        return self.capacity.finite

    @property
    def _epsilon(self) -> float:
        return self.settings.epsilon / self.stretch

    def bound(self, claim: Claim) -> Bound | None:
        """By the size where that is finite, and otherwise by the VC dimension."""
        if claim != "uniform" and not self.is_erm:
            return None
        if claim == "realisable" and self.special_bound:
            return self.special_bound
        size, dimension = self.capacity.size, self.capacity.vc_dimension
        if size and size.finite:
            return FOR_FINITE[claim](size.log)
        return FOR_INFINITE[claim](dimension) if dimension else None

    def by_vc(self, claim: Claim) -> bool:
        return isinstance(self.bound(claim), bounds.VCBound)

    def failure_claim(self, realisable: bool) -> Claim:
        """The strongest claim about ERM's failure whose assumptions hold."""
        return "realisable" if realisable else "agnostic"

    def chance(self, claim: Claim, n: int) -> Probability | None:
        """The bound on the chance of the claim's event."""
        bound = self.bound(claim)
        return Probability.exact(bound.log_delta(n, self._epsilon)) if bound else None

    def needed(self, claim: Claim) -> int | None:
        """The N at which that bound reaches δ."""
        bound = self.bound(claim)
        return bounds.round_up(bound.n(self._epsilon, self.settings.delta)) if bound else None

    def term(self, n: float, claim: Claim = "uniform") -> float | None:
        """The ε at which it reaches δ. By default: how far a true risk may lie above its empirical risk."""
        bound = self.bound(claim)
        return self.stretch * bound.epsilon(n, self.settings.delta) if bound else None

    def vc_term(self, n: float) -> float | None:
        """The VC bound's term, even where the size gives a better one."""
        dimension = self.capacity.vc_dimension
        return bounds.VCBound(dimension).epsilon(n, self.settings.delta) if dimension else None

    @property
    def hoeffding(self) -> Probability:
        """The bound on a large gap for one rule, fixed before the sample."""
        return Probability.exact(bounds.HoeffdingBound().log_delta(self.settings.n, self._epsilon))
