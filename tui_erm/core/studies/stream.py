"""A run's endless stream of trials. Each batch has its own seed, so any worker can draw any batch."""

from collections.abc import Iterable
from enum import IntEnum

import numpy as np
from msgspec import Struct

from tui_erm.core.batch import Batch
from tui_erm.core.distributions.base import Distribution
from tui_erm.core.distributions.table import SplitTable
from tui_erm.core.experiment import Experiment
from tui_erm.core.learners.exact.erm import ERM
from tui_erm.core.learners.exact.on_table import TableClass
from tui_erm.core.numerics.arrays import Floats, Numbers
from tui_erm.core.numerics.lazy import cached_property
from tui_erm.core.numerics.sampling import generator
from tui_erm.core.settings import JUDGING_SETTINGS, SAMPLE_SETTINGS
from tui_erm.core.studies.extras import tested
from tui_erm.core.theory.risk_bounds import Extra
from tui_erm.core.trial import Trial, trial


class Purpose(IntEnum):
    """Keeps the random streams of one seed apart."""

    TRIALS = 0
    SHOWN = 1
    FAILING = 2
    RARE = 3
    OTHERS = 4
    EARLIER = 5
    FIXED = 6
    MARKS = 9
    PAIRED = 10
    TEST = 20
    COINS = 21


class Stream(Struct, frozen=True, dict=True):
    experiment: Experiment
    gaps: bool = True  # without them the trials are the same, and may be quicker
    extras: frozenset[Extra] = frozenset()  # nor do these change them

    @classmethod
    def of(cls, experiment: Experiment, gaps: bool = True, extras: frozenset[Extra] = frozenset()) -> "Stream":
        unused = {*JUDGING_SETTINGS, *SAMPLE_SETTINGS} - ({"test"} & extras)
        return cls(experiment.ignoring(*unused), gaps, extras)

    @cached_property
    def batch_size(self) -> int:
        return self.experiment.learner.batch_size(self.experiment.world, self.experiment.settings.n)

    def start_of(self, index: int) -> int:
        """The number of trials before a batch. The first batch is small, so that a first picture comes at once."""
        return max(1, self.batch_size // 16) + (index - 1) * self.batch_size if index else 0

    def batches_for(self, trials: int) -> int:
        after_the_first = max(0, trials - self.start_of(1))
        return 1 + (after_the_first + self.batch_size - 1) // self.batch_size

    def batches(self, indices: Iterable[int]) -> dict[int, Batch]:
        return {index: self.batch(index) for index in indices}

    def batch(self, index: int) -> Batch:
        experiment, count = self.experiment, self.start_of(index + 1) - self.start_of(index)

        def rng(purpose: Purpose) -> np.random.Generator:
            return generator(experiment.settings.seed, purpose, experiment.settings.n, index)

        trials = _simulated(experiment, rng(Purpose.TRIALS), count, self.gaps)
        if "test" in self.extras:
            trials = trials._replace(tested=tested(trials, experiment, rng(Purpose.TEST)))
        if "coins" in self.extras:
            trials = trials._replace(on_coins=_on_coins(experiment, rng(Purpose.COINS), count))
        return trials


def _simulated(experiment: Experiment, rng: np.random.Generator, count: int, gaps: bool) -> Batch:
    quick = experiment.learner.shortcut(experiment.world, rng, experiment.settings.n, count, gaps)
    return quick or plain_trials(experiment, rng, count)


def _on_coins(experiment: Experiment, rng: np.random.Generator, count: int) -> Floats:
    """A shortcut keeps no points to relabel, so others stand in. The bound's mean and its proof stay the same."""
    table, learner = experiment.world, experiment.learner
    if isinstance(table, SplitTable) and isinstance(learner, ERM) and isinstance(learner.hypotheses, TableClass):
        rows = table.draw_batch(rng, experiment.settings.n, count)
        return learner.hypotheses.judge_rows(rows, rng.random(rows.shape) < 0.5, "first", rng).empirical
    return _simulated(experiment.on_coins, rng, count, gaps=False).empirical


def plain_trials(experiment: Experiment, rng: np.random.Generator, count: int) -> Batch:
    """One trial after another, with no shortcut."""
    batch = []
    for _ in range(count):
        law = experiment.world.instance(rng)
        batch.append(as_batch(trial(law, experiment.learner, experiment.settings.n, rng), law))
    return Batch.join(batch)


def as_batch(one: Trial, law: Distribution) -> Batch:
    """A batch of one, with whatever else the distribution and the predictor can tell."""
    return Batch(
        empirical=np.array([one.empirical]),
        true=np.array([one.true]),
        unseen=_column(law.unseen_risk(one.h, one.sample)),
        deviation=_column(law.deviation(one.h)),
        picked=_column(one.h.picked),
        held_out=_column(one.h.held_out),
        cv_score=_column(one.h.cv_score),
        steps=_column(one.h.steps),
        covered=_column(law.covered_risk(one.h, one.sample)),
        unshifted=law.unshifted_risk(one.h, one.sample),
    )


def _column(value: float | Numbers | None) -> Numbers | None:
    return None if value is None else np.asarray(value)[..., None]
