"""Hypotheses that cut a line once, as thresholds and concentric discs do."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import numpy as np

from tui_erm.core.distributions.base import Line
from tui_erm.core.learners.exact.base import Member, Trials, break_ties
from tui_erm.core.numerics.arrays import Bools, Floats, Ints, Numbers, narrowest, pick, running
from tui_erm.core.numerics.estimate import log
from tui_erm.core.settings import Ties
from tui_erm.notation import rounded


@dataclass(frozen=True)
class Cuts:
    """Cuts from low to high. Each says the label `below` under its cut, and the other label from there up."""

    line: Line
    low: float
    high: float
    below: int
    symbol: str

    def risk(self, cut: Numbers) -> Floats:
        wrong_above = self.line.label_masses[self.below] - self.line.mass_below(cut, self.below)
        return (self.line.mass_below(cut, 1 - self.below) + wrong_above).clip(0, 1)

    def member(self, cut: float, index: int | None = None) -> Member:
        risk = float(self.risk(np.array([cut]))[0])
        # Enough digits to place the cut within a thousandth of the range.
        digits = 3 + max(0, round(math.log10(max(abs(self.low), abs(self.high)) / (self.high - self.low))))
        name = f"{self.symbol} = {rounded(cut, digits)}"
        return Member(name, risk, partial(self._predict, cut), cut=cut, index=index)

    def _predict(self, cut: float, x: Numbers) -> Bools:
        return (x < cut) == bool(self.below)

    def sweep(
        self,
        signs: Numbers,
        n: int,
        stretches: tuple[Numbers, Numbers, Numbers],
        end_risks: tuple[Floats, Floats],
        risk: Callable[[Numbers], Floats],
        ties: Ties,
        rng: np.random.Generator,
    ) -> tuple[Numbers, Trials]:
        """ERM on sorted samples: all the cuts between two neighbouring points make the same errors.

        Each stretch comes as its first member, its last, and its width. Risk is monotone along a stretch,
        so its ends hold its extremes.
        """
        first, last, widths = stretches
        passed = running(np.add, signs[:-1].astype(narrowest(2 * n + 1, signs.shape[1])))  # +1s less −1s below the cut
        errors = (n + passed[-1]) // 2 - passed if self.below else (n - passed[-1]) // 2 + passed
        present = widths > 0
        fewest = np.where(present, errors, n + 1).min(axis=0)
        first_risks, last_risks = end_risks
        row = break_ties(present & (errors == fewest), np.maximum(first_risks, last_risks), ties, rng, widths)

        choice = pick(first, row)
        if ties == "worst":
            choice = np.where(pick(last_risks, row) > pick(first_risks, row), pick(last, row), choice)
        elif ties == "random":
            choice = choice + (pick(widths, row) * rng.random(len(row))).astype(choice.dtype)
        empirical = errors / n
        first_gaps = np.abs(empirical - first_risks)
        gaps = np.maximum(first_gaps, np.abs(empirical - last_risks)) * present
        opening: Ints = present.argmax(axis=0)
        return choice, Trials(fewest / n, risk(choice), gaps.max(axis=0), pick(first_gaps, opening))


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
    both = log_empty(sum(sides), n)
    return max(empty) + log(1 + math.exp(min(empty) - max(empty)) - math.exp(both - max(empty)))


def log_empty(mass: float, n: int) -> float:
    """ln P(none of n points falls in a region of this mass)."""
    return n * math.log1p(-mass) if mass < 1 else -math.inf
