"""Hypotheses that cut a line once, as thresholds and concentric discs do."""

import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from msgspec import Struct
from msgspec.structs import replace

from tui_erm.core.batch import Batch
from tui_erm.core.distributions.base import Distribution
from tui_erm.core.distributions.line import Line
from tui_erm.core.learners.exact.base import break_ties
from tui_erm.core.numerics.arrays import Floats, Ints, Numbers, narrowest, pick, running
from tui_erm.core.numerics.estimate import log
from tui_erm.core.predictor import Predictor, Stretches
from tui_erm.core.settings import Ties
from tui_erm.notation import rounded


class Between(NamedTuple):
    """The cuts between each two neighbouring points of sorted samples, as [stretch, trial]."""

    first: Numbers  # the lowest of them
    last: Numbers
    width: Numbers  # how many there are, or the length that they cover
    first_risk: Floats
    last_risk: Floats


class Cuts(Struct, frozen=True):
    """Cuts from low to high. Each says the label `below` under its cut, and the other label from there up."""

    line: Line
    low: float
    high: float
    below: int
    symbol: str

    def risk(self, cut: Numbers) -> Floats:
        wrong_above = self.line.label_masses[self.below] - self.line.mass_below(cut, self.below)
        return (self.line.mass_below(cut, 1 - self.below) + wrong_above).clip(0, 1)

    def member(self, cut: float, index: int | None = None) -> Predictor:
        # Enough digits to place the cut within a thousandth of the range.
        digits = 3 + max(0, round(math.log10(max(abs(self.low), abs(self.high)) / (self.high - self.low))))
        name = f"{self.symbol} = {rounded(cut, digits)}"
        stretches = Stretches(np.array([cut]), np.array([self.below, 1 - self.below], bool))
        return self.line.predictor(name, stretches, cut=cut, index=index)

    def risk_at(self, cut: float) -> float:
        return float(self.risk(np.array([cut]))[0])

    def facing(self, law: Distribution) -> "Cuts":
        assert isinstance(law, Line)
        return replace(self, line=law)

    def sweep(
        self,
        signs: Numbers,
        n: int,
        between: Between,
        risk: Callable[[Numbers], Floats],
        ties: Ties,
        rng: np.random.Generator,
    ) -> tuple[Numbers, Batch]:
        """ERM on sorted samples: all the cuts between two neighbouring points make the same errors.

        Risk is monotone between neighbours, so the first and the last of those cuts hold its extremes.
        """
        errors = self._errors(signs, n)
        present = between.width > 0
        fewest = np.where(present, errors, n + 1).min(axis=0)
        tied = present & (errors == fewest)
        row = break_ties(tied, np.maximum(between.first_risk, between.last_risk), ties, rng, between.width)
        choice = _cut_within(between, row, ties, rng)

        empirical = errors / n
        first_gaps = np.abs(empirical - between.first_risk)
        last_gaps = np.abs(empirical - between.last_risk)
        largest_gap = (np.maximum(first_gaps, last_gaps) * present).max(axis=0)
        return choice, Batch(fewest / n, risk(choice), largest_gap)

    def _errors(self, signs: Numbers, n: int) -> Numbers:
        """The lowest cut errs on every point labelled `below`. Each point passed adds or removes one error."""
        counter = narrowest(2 * n + 1, signs.shape[1])
        passed = running(np.add, signs[:-1].astype(counter))  # the +1s less the −1s below each cut
        positives = (n + passed[-1]) // 2
        return positives - passed if self.below else n - positives + passed


def _cut_within(between: Between, row: Ints, ties: Ties, rng: np.random.Generator) -> Numbers:
    """The cuts of one row are tied among themselves too."""
    first = pick(between.first, row)
    if ties == "worst":
        last_is_worse = pick(between.last_risk, row) > pick(between.first_risk, row)
        return np.where(last_is_worse, pick(between.last, row), first)
    if ties == "random":
        offset = pick(between.width, row) * rng.random(len(row))
        return first + offset.astype(first.dtype)
    return first


def log_missed(left: float | None, right: float | None, n: int, ties: Ties) -> float | None:
    """ln P(failure) for realisable cuts, from the risks of the nearest bad cut on each side of the target.

    A bad cut looks perfect just when no point falls between it and the target. `first` takes the leftmost cut
    that looks perfect, so only the left side can fail it.
    """
    if ties == "random":
        return None
    sides = [risk for risk in ((left,) if ties == "first" else (left, right)) if risk is not None]
    empty = [log_empty(risk, n) for risk in sides]
    if len(sides) < 2 or max(empty) == -math.inf:
        return max(empty, default=-math.inf)
    # P(left or right) = P(left) + P(right) − P(both), each relative to the likelier side.
    rarer, likelier = sorted(empty)
    both = log_empty(sum(sides), n)
    return likelier + log(1 + math.exp(rarer - likelier) - math.exp(both - likelier))


def log_empty(mass: float, n: int) -> float:
    """ln P(none of n points falls in a region of this mass)."""
    return n * math.log1p(-mass) if mass < 1 else -math.inf
