"""Trials in which several learners get the very same sample, so that its luck cancels out of their differences."""

from collections.abc import Sequence
from functools import partial

import numpy as np

from tui_erm.core.experiment import Experiment
from tui_erm.core.experiments.trials import Purpose
from tui_erm.core.learners.optional import PLAIN_COST
from tui_erm.core.numerics.arrays import Floats
from tui_erm.core.numerics.sampling import generator
from tui_erm.core.numerics.workers import Workers, in_order
from tui_erm.core.sample import Draw
from tui_erm.core.settings import Progress

SHARE_BUDGET = 1e8  # rough nanoseconds between two reports of progress


def paired_risks(experiments: Sequence[Experiment], trials: int, workers: Workers, progress: Progress) -> Floats:
    """true[learner, trial]. The experiments differ only in their learners."""
    for each in experiments:
        each.learner.prepare()  # once, and not in every worker
    progress(0)
    cost = sum(PLAIN_COST + each.cost(each.settings.n) for each in experiments)
    step = max(1, int(SHARE_BUDGET / cost))
    shares = [range(start, min(start + step, trials)) for start in range(0, trials, step)]
    only_our_code = not any(each.family.from_python for each in experiments)
    done = []
    for risks in in_order(partial(_share, experiments), shares, workers, trials * cost, only_our_code):
        done.append(risks)
        progress(len(done) / len(shares))
    return np.concatenate(done).T


def _share(experiments: Sequence[Experiment], indices: range) -> Floats:
    return np.array([paired_trial(experiments, index) for index in indices])


def paired_trial(experiments: Sequence[Experiment], index: int) -> list[float]:
    """Each learner's true risk, which does not depend on what other learners are there."""
    world, settings = experiments[0].world, experiments[0].settings
    rng = generator(settings.seed, Purpose.PAIRED, settings.n, index)
    law = world.instance(rng)
    sample = law.draw(rng, settings.n)
    predictors = (each.learner.fit(sample, sample.generator(Draw.LEARNER)) for each in experiments)
    return [law.true_risk(h, sample) for h in predictors]
