"""On a curve: the mean of the fits to many samples, from which bias and variance are measured."""

from collections.abc import Callable, Iterator
from typing import cast

import numpy as np
from msgspec import Struct

from tui_erm.core.distributions.curve import Regression
from tui_erm.core.experiment import Experiment
from tui_erm.core.learners.optional import PLAIN_COST
from tui_erm.core.live.lab import Lab
from tui_erm.core.numerics.arrays import Floats
from tui_erm.core.settings import JUDGING_SETTINGS, SAMPLE_SETTINGS
from tui_erm.core.studies.outcome import fit_another
from tui_erm.core.studies.stream import Purpose

PLACES, MOST_FITS, FITS_AT_ONCE = 101, 2000, 20
BUDGET = 2e9  # rough nanoseconds


class MeanFit(Struct, frozen=True):
    x: Floats
    target: Floats
    mean: Floats
    sd: Floats  # of the fits about that mean
    fits: int


def _average(experiment: Experiment) -> Iterator[MeanFit]:
    law, settings = cast(Regression, experiment.world.in_use), experiment.settings
    x = np.linspace(law.ends[0], law.ends[-1], PLACES)
    affordable = int(BUDGET / (PLAIN_COST + experiment.cost(settings.n)))
    count = min(max(affordable, 2), MOST_FITS)
    fits = np.empty((count, PLACES))
    for done in range(1, count + 1):
        h, _ = fit_another(experiment, Purpose.OTHERS, done)
        fits[done - 1] = h.predict(x)
        if done % FITS_AT_ONCE == 0 or done == count:
            yield MeanFit(x, law.target_at(x), fits[:done].mean(axis=0), fits[:done].std(axis=0), done)


def why_no_mean_fit(experiment: Experiment) -> str | None:
    if experiment.has_variance(experiment.settings.n):
        return None
    return "Rare wild fits upset the mean fit here. Use more points, or a smaller class."


def mean_fit(lab: Lab) -> Callable[[], MeanFit | None]:
    experiment = lab.question.experiment
    if experiment.distribution.domain != "curve" or why_no_mean_fit(experiment):
        return lambda: None
    job = lab.refine(_average, experiment.ignoring(*JUDGING_SETTINGS, *SAMPLE_SETTINGS), weight=30)
    return lambda: job.value
