"""Finitely many cuts, evenly spaced."""

import math
from typing import Any

import numpy as np
from msgspec import Struct

from tui_erm.core.batch import Batch, Fit
from tui_erm.core.distributions.base import Distribution
from tui_erm.core.learners.exact.base import HypothesisClass, break_ties
from tui_erm.core.learners.exact.cells import LineCells
from tui_erm.core.learners.exact.cuts import Between, Cuts, log_missed
from tui_erm.core.learners.exact.listed import CellClass
from tui_erm.core.learners.exact.on_line import OnLineCells
from tui_erm.core.numerics.arrays import Bools, Floats, Ints, Numbers, in_pieces, pick, running
from tui_erm.core.numerics.lazy import cached_property
from tui_erm.core.numerics.sampling import method_costs
from tui_erm.core.numerics.strict import exceeds
from tui_erm.core.predictor import Predictor
from tui_erm.core.sample import Draw, Sample
from tui_erm.core.settings import Ties

SORTED_POINT_COST, MEMBER_COST = 110, 2
MANY_CUTS = 10**5  # past this, one small sample is not counted cell by cell


class Spacing(Struct, frozen=True):
    """Where the cuts lie. With a target, the nearest (the lower, on a tie) moves onto it."""

    low: float
    high: float
    count: int
    target: float | None

    def position(self, cut: Any) -> Any:
        return (cut - self.low) / (self.high - self.low) * (self.count - 1)

    def at(self, index: Ints) -> Floats:
        low, high, last = self.low, self.high, self.count - 1
        cuts = low + (high - low) * index / last if last else np.full(index.shape, (low + high) / 2)
        if self.target is None:
            return cuts
        return np.where(index == math.ceil(self.position(self.target) - 0.5 - 1e-9), self.target, cuts)

    def within(self, piece: slice) -> Floats:
        return self.at(np.arange(piece.start, piece.stop))

    def every(self) -> Floats:
        return in_pieces(self.within, self.count)

    def passed(self, places: Floats) -> Ints:
        """How many cuts lie at or below each place: all those before the nearest cut, and perhaps that one."""
        inside = places.clip(self.low, self.high)
        nearest = np.rint(self.position(inside)).astype(np.intp)
        return nearest + (self.at(nearest) <= places)


class CutGrid(CellClass, OnLineCells):
    cells: LineCells
    vc_dimension = 1

    def __init__(self, cuts: Cuts, members: int, target: float | None = None) -> None:
        self.cuts, self.spacing = cuts, Spacing(cuts.low, cuts.high, members, target)
        super().__init__(cuts.line, LineCells(cuts.line, self.spacing.every), members)

    def name(self, index: int) -> str:
        return self.member(index).name

    def member(self, index: int) -> Predictor:
        return self.cuts.member(self._cut(index), index)

    def _cut(self, index: int) -> float:
        return float(self.spacing.at(np.array([index]))[0])

    def facing(self, law: Distribution) -> HypothesisClass:
        return CutGrid(self.cuts.facing(law), self.members, self.spacing.target)

    def labels(self, members: Ints) -> Bools:
        return (np.arange(self.members + 1) <= members[:, None]) == bool(self.cuts.below)

    def errors(self, tables: Numbers) -> Numbers:
        """A running sum: as the cut passes a cell, one label there becomes right and the other wrong."""
        right_below, wrong_below = tables[self.cuts.below], tables[1 - self.cuts.below]
        errors = wrong_below[:-1] - right_below[:-1]
        errors[0] += right_below.sum(axis=0, dtype=errors.dtype)
        return running(np.add, errors)

    @cached_property
    def risks(self) -> Floats:
        return in_pieces(lambda piece: self.cuts.risk(self.spacing.within(piece)), self.members)

    @cached_property
    def risk_groups(self) -> tuple[Floats, Floats]:
        """In the order of the cuts, which already puts like risks together."""
        return self.risks, np.broadcast_to(0.0, self.members)

    @property
    def first_risk(self) -> float:
        return self.cuts.risk_at(self._cut(0))

    @cached_property
    def best(self) -> Predictor:
        """Risk is monotone between turning points, so only their neighbours and the two ends compete."""
        turns = np.clip(self.cuts.line.turning_points, self.cuts.low, self.cuts.high)
        near = [int(self.spacing.position(turn)) + step for turn in turns for step in (-1, 0, 1, 2)]
        candidates = np.unique(np.clip([0, self.members - 1, *near], 0, self.members - 1))
        return self.member(int(candidates[self.cuts.risk(self.spacing.at(candidates)).argmin()]))

    @cached_property
    def best_risk(self) -> float:
        return self.cuts.risk_at(self._cut(self.best.index or 0))

    def _table_cost(self, n: int) -> float:
        return 100 + min(method_costs(2 * self.members + 2, n)) + MEMBER_COST * self.members

    def cost(self, n: int) -> float:
        return min(self._table_cost(n), SORTED_POINT_COST * (n + 4))

    def simulate(self, rng: np.random.Generator, n: int, trials: int, ties: Ties) -> Batch:
        if self.cost(n) == self._table_cost(n):
            return super().simulate(rng, n, trials, ties)
        return self._sweep(*self.cuts.line.draw_sorted(rng, n, trials), n, ties, rng)[1]

    def learn(
        self, tables: Ints, others: Ints, ties: Ties, rng: np.random.Generator
    ) -> tuple[Numbers, Floats, Numbers]:
        errors = self.errors(tables)
        fewest = errors.min(axis=0)
        choice = break_ties(errors == fewest, self.risks[:, None], ties, rng)
        return fewest, self.risks[choice], pick(self.errors(others), choice)

    def _sweeps(self, n: int) -> bool:
        return self.members > max(MANY_CUTS, n)

    def fit_cost(self, n: int) -> float:
        return self.cost(n) + 100 * n if self._sweeps(n) else super().fit_cost(n)

    def fit(self, sample: Sample, ties: Ties) -> Fit:
        if not self._sweeps(sample.n) or len(sample.x) < sample.n:
            return super().fit(sample, ties)
        places, signs = self.cuts.line.in_order(sample.x, sample.y)
        choice, trial = self._sweep(places, signs, sample.n, ties, sample.generator(Draw.TIES))
        return Fit(self.member(int(choice[0])), trial)

    def _sweep(
        self, places: Floats, signs: Numbers, n: int, ties: Ties, rng: np.random.Generator
    ) -> tuple[Ints, Batch]:
        """With far fewer points than members, let the points cut the line."""
        passed = self.spacing.passed(places)
        first = np.minimum(passed[:-1], self.members - 1)
        last = passed[1:] - 1
        between = Between(first, last, np.diff(passed, axis=0), self.risks[first], self.risks[last])
        return self.cuts.sweep(signs, n, between, self.risks.take, ties, rng)

    def log_failure(self, n: int, epsilon: float, ties: Ties) -> float | None:
        if not self.realisable:
            return None
        left, right = (side[exceeds(side, epsilon)] for side in np.split(self.risks, [self.best.index or 0]))
        return log_missed(float(left[-1]) if len(left) else None, float(right[0]) if len(right) else None, n, ties)
