"""Every real cut in a range: an infinite class of VC dimension 1."""

import numpy as np

from tui_erm.core.batch import Batch, Fit
from tui_erm.core.distributions.base import Distribution
from tui_erm.core.learners.exact.base import LARGEST_SORTED_N, HypothesisClass
from tui_erm.core.learners.exact.cut_grid import CutGrid
from tui_erm.core.learners.exact.cuts import Between, Cuts, log_missed
from tui_erm.core.numerics.arrays import Floats, Numbers
from tui_erm.core.numerics.lazy import cached_property
from tui_erm.core.numerics.strict import exceeds
from tui_erm.core.predictor import Predictor
from tui_erm.core.sample import Draw, Sample
from tui_erm.core.settings import Ties
from tui_erm.core.theory.size import INFINITE


class AllCuts(HypothesisClass):
    size = INFINITE
    vc_dimension = 1
    largest_n = most_points = LARGEST_SORTED_N

    def __init__(self, cuts: Cuts) -> None:
        super().__init__(cuts.line)
        self.cuts = cuts

    @cached_property
    def best(self) -> Predictor:
        cuts = self.cuts
        candidates = np.clip([cuts.low, *cuts.line.turning_points, cuts.high], cuts.low, cuts.high)
        return cuts.member(float(candidates[cuts.risk(candidates).argmin()]))

    @property
    def first_risk(self) -> float:
        return self.cuts.risk_at(self.cuts.low)

    def facing(self, law: Distribution) -> HypothesisClass:
        return AllCuts(self.cuts.facing(law))

    @cached_property
    def outline(self) -> CutGrid:
        return CutGrid(self.cuts, 1001)

    def cost(self, n: int) -> float:
        return 80.0 * (n + 4)

    def _sweep(
        self, places: Floats, signs: Numbers, n: int, ties: Ties, rng: np.random.Generator
    ) -> tuple[Floats, Batch]:
        ends = np.clip(places, self.cuts.low, self.cuts.high)
        risks = self.cuts.risk(ends)
        between = Between(ends[:-1], ends[1:], np.diff(ends, axis=0), risks[:-1], risks[1:])
        return self.cuts.sweep(signs, n, between, self.cuts.risk, ties, rng)

    def simulate(self, rng: np.random.Generator, n: int, trials: int, ties: Ties) -> Batch:
        places, signs = self.cuts.line.draw_sorted(rng, n, trials)
        return self._sweep(places, signs, n, ties, rng)[1]

    def fit(self, sample: Sample, ties: Ties) -> Fit:
        places, signs = self.cuts.line.in_order(sample.x, sample.y)
        cut, trial = self._sweep(places, signs, sample.n, ties, sample.generator(Draw.TIES))
        member = self.cuts.member(float(cut[0]))
        if np.mean(member.predict(sample.x) != sample.y) > trial.empirical[0]:
            # The infimum lies on a point, and stands for the cuts just past it.
            member = self.cuts.member(float(np.nextafter(cut[0], np.inf)))
        return Fit(member, trial)

    def log_failure(self, n: int, epsilon: float, ties: Ties) -> float | None:
        if not self.realisable:
            return None
        # Bad cuts come as near to a risk of ε as one likes, on each side that has any.
        left, right = exceeds(self.cuts.risk(np.array([self.cuts.low, self.cuts.high])), epsilon)
        return log_missed(epsilon if left else None, epsilon if right else None, n, ties)
