"""Gaps between empirical and true risk, across the class on one sample."""

from collections.abc import Callable
from functools import cache

import numpy as np
from msgspec import Struct

from tui_erm.core.experiment import Experiment
from tui_erm.core.learners.exact.cut_grid import CutGrid
from tui_erm.core.live.lab import Lab
from tui_erm.core.live.shown import shown_job
from tui_erm.core.numerics.arrays import Bools, Floats, Numbers
from tui_erm.core.numerics.strict import exceeds
from tui_erm.core.studies.outcome import Outcome

MOST_DRAWN = 1200


class Standing(Struct, frozen=True):
    """How the members of a profile stand against the truth."""

    true: Floats
    outside: Bools  # gap above ε
    deceptive: Bools  # bad, yet with no error on the sample
    outside_count: int | None  # None where the class is infinite
    deceptive_count: int | None


class Profile(Struct, frozen=True):
    """Members lined up by their cut, or else by true risk. A large class is thinned, keeping its extremes."""

    axis: str | None  # the cut's symbol, where there is one
    position: Floats
    empirical: Floats
    chosen: float  # the position of ERM's choice
    standing: Standing | None = None
    blind: "Profile | None" = None  # ordered and thinned with no help from the truth

    def without_truth(self) -> "Profile":
        return self.blind or self


def _profile(experiment: Experiment, shown: Outcome) -> Profile | None:
    if (listed := experiment.outline) is None:
        return None
    true, h, epsilon = listed.true_risks(shown.sample), shown.predictor, experiment.settings.epsilon
    empirical = listed.errors(listed.count(shown.sample))[:, 0] / shown.sample.n
    if isinstance(listed, CutGrid):
        axis, position, chosen = listed.cuts.symbol, listed.cells.edges, h.cut or 0.0
    else:
        axis, position, chosen = None, np.arange(1.0, listed.members + 1), (h.index or 0) + 1.0
    kept = _extremes(empirical)
    blind = Profile(axis, position[kept], empirical[kept], chosen)

    if not isinstance(listed, CutGrid):
        order = np.argsort(true, kind="stable")
        true, empirical, chosen = true[order], empirical[order], float(position[order == h.index][0])
    gaps = empirical - true
    kept = _extremes(gaps)
    outside = exceeds(np.abs(gaps, out=gaps), epsilon)  # in place, since there may be ten million
    deceptive = exceeds(true, epsilon) & (empirical == 0)
    counts = (int(outside.sum()), int(deceptive.sum())) if experiment.learner.capacity.finite else (None, None)
    standing = Standing(true[kept], outside[kept], deceptive[kept], *counts)
    return Profile(axis, position[kept], empirical[kept], chosen, standing, blind)


def _extremes(gaps: Floats) -> Numbers:
    if len(gaps) <= MOST_DRAWN:
        return np.arange(len(gaps))
    width = -(-2 * len(gaps) // MOST_DRAWN)
    blocks = {start: gaps[start : start + width] for start in range(0, len(gaps), width)}
    kept = [start + find(block) for start, block in blocks.items() for find in (np.argmin, np.argmax)]
    return np.unique([0, len(gaps) - 1, *kept])


def profile(lab: Lab) -> Callable[[], Profile | None]:
    shown, question = shown_job(lab), lab.question
    once = cache(lambda: _profile(question.experiment, shown.value) if shown.value else None)
    return lambda: once() if shown.value else None
