"""What the theory promises for one class: the finite bounds where |H| is finite, and otherwise the VC bound."""

from dataclasses import dataclass
from typing import Literal

from tui_erm.core.learners.exact.base import HypothesisClass
from tui_erm.core.numerics.estimate import Probability
from tui_erm.core.settings import Settings
from tui_erm.core.theory import bounds

Claim = Literal["realisable", "uniform", "agnostic"]
CLAIMS = {"realisable": bounds.REALISABLE, "uniform": bounds.HOEFFDING, "agnostic": bounds.AGNOSTIC}


@dataclass(frozen=True)
class Guarantees:
    """Every method gives None where its assumption fails. Ask for "realisable" only where the class is."""

    hypotheses: HypothesisClass
    settings: Settings

    @property
    def finite(self) -> bool:
        return self.hypotheses.size.finite

    @property
    def vc(self) -> bounds.VCBound | None:
        return bounds.VCBound(self.hypotheses.vc_dimension) if self.hypotheses.vc_dimension else None

    @property
    def hoeffding(self) -> Probability:
        """The bound on a large gap for one member, fixed before the sample."""
        return Probability.exact(bounds.HOEFFDING.log_delta(0, self.settings.n, self.settings.epsilon))

    def failure_claim(self, realisable: bool) -> Claim:
        """The strongest claim about ERM's failure whose assumptions hold."""
        return "realisable" if realisable and self.finite else "agnostic"

    def finite_term(self, claim: Claim, n: float) -> float | None:
        return CLAIMS[claim].epsilon(self.hypotheses.size.log, n, self.settings.delta) if self.finite else None

    def vc_term(self, n: float) -> float | None:
        return self.vc.epsilon(n, self.settings.delta) if self.vc else None

    def term(self, n: float) -> float | None:
        """How far the true risk may lie above the empirical risk, with probability 1 − δ."""
        return self.finite_term("uniform", n) if self.finite else self.vc_term(n)

    def finite_chance(self, claim: Claim, n: int) -> Probability | None:
        log_delta = CLAIMS[claim].log_delta(self.hypotheses.size.log, n, self.settings.epsilon)
        return Probability.exact(log_delta) if self.finite else None

    def vc_chance(self, claim: Claim, n: int) -> Probability | None:
        return Probability.exact(self.vc.log_delta(n, self._gap(claim))) if self.vc else None

    def chance(self, claim: Claim, n: int) -> Probability | None:
        """The bound on a large gap (for "uniform") or on ERM's failure (for the others)."""
        return self.finite_chance(claim, n) if self.finite else self.vc_chance(claim, n)

    def needed(self, claim: Claim) -> int | None:
        """The N at which that bound reaches δ."""
        epsilon, delta = self.settings.epsilon, self.settings.delta
        if self.finite:
            return bounds.round_up(CLAIMS[claim].n(self.hypotheses.size.log, epsilon, delta))
        return bounds.round_up(self.vc.n(self._gap(claim), delta)) if self.vc else None

    def _gap(self, claim: Claim) -> float:
        """The least gap that the claim's event takes."""
        return self.settings.epsilon / (2 if claim == "agnostic" else 1)
