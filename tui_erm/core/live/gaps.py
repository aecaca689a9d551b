"""Gaps between empirical and true risk: across the class on one sample, and across samples."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache

import numpy as np

from tui_erm.core.experiments.shown import Shown
from tui_erm.core.learners.exact.base import HypothesisClass
from tui_erm.core.learners.exact.cut_grid import CutGrid
from tui_erm.core.live import sample
from tui_erm.core.live.lab import Lab
from tui_erm.core.numerics.arrays import Bools, Floats, Numbers
from tui_erm.core.numerics.estimate import Probability
from tui_erm.core.numerics.strict import exceeds

MOST_DRAWN = 1200


@dataclass(frozen=True)
class Profile:
    """Members lined up by their cut, or else by true risk. A large class is thinned, keeping its extremes."""

    axis: str
    position: Floats
    true: Floats
    empirical: Floats
    outside: Bools  # gap above ε
    deceptive: Bools  # bad, yet with no error on the sample
    chosen: float  # the position of ERM's choice
    outside_count: int | None  # None where the class is infinite
    deceptive_count: int | None


@dataclass(frozen=True)
class Spread:
    """One gap's distribution over the trials."""

    gaps: Floats  # sorted
    beyond: Probability  # the share above ε


def _profile(hypotheses: HypothesisClass, shown: Shown, epsilon: float) -> Profile | None:
    if (listed := hypotheses.outline) is None:
        return None
    true, member = listed.risks, shown.fit.member
    empirical = listed.errors(listed.count(shown.sample))[:, 0] / shown.sample.n
    position: Numbers
    if isinstance(listed, CutGrid):
        axis, position, chosen = listed.cuts.symbol, listed.cells.edges, member.cut or 0.0
    else:
        order = np.argsort(true, kind="stable")
        true, empirical, position = true[order], empirical[order], np.arange(1.0, len(order) + 1)
        axis, chosen = "members", float(position[order == member.index][0])
    outside, deceptive = exceeds(np.abs(empirical - true), epsilon), exceeds(true, epsilon) & (empirical == 0)
    counts = (int(outside.sum()), int(deceptive.sum())) if hypotheses.size.finite else (None, None)
    kept = _extremes(empirical - true)
    return Profile(axis, position[kept], true[kept], empirical[kept], outside[kept], deceptive[kept], chosen, *counts)


def _extremes(gaps: Floats) -> Numbers:
    if len(gaps) <= MOST_DRAWN:
        return np.arange(len(gaps))
    width = -(-2 * len(gaps) // MOST_DRAWN)
    blocks = np.pad(gaps, (0, -len(gaps) % width), mode="edge").reshape(-1, width)
    kept = np.arange(len(blocks)) * width + [blocks.argmin(axis=1), blocks.argmax(axis=1)]
    return np.unique([0, len(gaps) - 1, *kept.ravel()])


def profile(lab: Lab) -> Callable[[], Profile | None]:
    shown, question = sample.shown_job(lab), lab.question
    once = cache(lambda: _profile(question.hypotheses, shown.value, question.settings.epsilon) if shown.value else None)
    return lambda: once() if shown.value else None


def spreads(lab: Lab) -> Callable[[], tuple[Spread, Spread] | None]:
    """For the first member, and for the largest gap."""
    trials, epsilon = sample.trials(lab), lab.question.settings.epsilon

    def spread(gaps: Floats) -> Spread:
        return Spread(np.sort(gaps), Probability.from_hits(int(exceeds(gaps, epsilon).sum()), len(gaps)))

    return lambda: (spread(found.first_gap), spread(found.largest_gap)) if (found := trials()) else None
