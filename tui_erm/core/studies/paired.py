"""Trials in which several learners get the very same sample, so that its luck cancels out of their differences."""

from collections.abc import Sequence
from functools import partial

import numpy as np

from tui_erm.core.distributions.base import Distribution
from tui_erm.core.experiment import Experiment
from tui_erm.core.learners.base import Learner
from tui_erm.core.learners.optional import PLAIN_COST, PLAIN_POINT_COST
from tui_erm.core.numerics.arrays import Floats
from tui_erm.core.numerics.sampling import generator
from tui_erm.core.numerics.workers import Workers, in_order
from tui_erm.core.sample import Draw, Sample
from tui_erm.core.settings import Progress
from tui_erm.core.studies.stream import Purpose

SHARE_BUDGET = 1e8  # rough nanoseconds between two reports of progress


def paired_risks(experiments: Sequence[Experiment], trials: int, workers: Workers, progress: Progress) -> Floats:
    """true[learner, trial]. The experiments differ only in their learners."""
    for each in experiments:
        each.learner.prepare()  # once, and not in every worker
    progress(0)
    n = experiments[0].settings.n
    cost = sum(PLAIN_COST + PLAIN_POINT_COST * n + each.cost(n) for each in experiments)
    step = max(1, int(SHARE_BUDGET / cost))
    shares = [range(start, min(start + step, trials)) for start in range(0, trials, step)]
    only_our_code = not any(each.family.from_python for each in experiments)
    done = []
    for risks in in_order(partial(_share, experiments), shares, workers, trials * cost, only_our_code):
        done.append(risks)
        progress(len(done) / len(shares))
    return np.hstack(done)


def _share(experiments: Sequence[Experiment], indices: range) -> Floats:
    """One learner takes all the samples before the next, so that its tables stay in the processor's cache."""
    drawn = [_draw(experiments[0], index) for index in indices]
    return np.array([[_true_risk(each.learner, law, sample) for law, sample in drawn] for each in experiments])


def _draw(experiment: Experiment, index: int) -> tuple[Distribution, Sample]:
    settings = experiment.settings
    rng = generator(settings.seed, Purpose.PAIRED, settings.n, index)
    law = experiment.world.instance(rng)
    return law, law.draw(rng, settings.n)


def _true_risk(learner: Learner, law: Distribution, sample: Sample) -> float:
    """A fresh random stream makes it independent of what other learners are there."""
    return law.true_risk(learner.fit(sample, sample.generator(Draw.LEARNER)), sample)
