"""`run` and `compare`: many trials, in this process or in several."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial, reduce
from operator import add
from typing import TypeVar

import numpy as np

from tui_erm.core.batch import Batch
from tui_erm.core.distributions.base import Distribution
from tui_erm.core.experiment import Experiment
from tui_erm.core.learners.base import Learner
from tui_erm.core.learners.optional import PLAIN_COST, PLAIN_POINT_COST
from tui_erm.core.numerics.arrays import Floats
from tui_erm.core.numerics.sampling import generator
from tui_erm.core.numerics.workers import Workers, in_order
from tui_erm.core.sample import Draw, Sample
from tui_erm.core.settings import Progress
from tui_erm.core.studies import extras
from tui_erm.core.studies.stream import Purpose, Stream
from tui_erm.core.studies.summary import RunResult, summarise
from tui_erm.core.studies.tally import Tally

MOST_BATCHES_IN_A_SHARE, SHARE_BUDGET = 8, 1e8  # rough nanoseconds between two reports of progress
SHARE_TRIALS = 2**14  # few enough to be tallied within the cache
Digest = TypeVar("Digest")


def run(experiment: Experiment, trials: int, workers: Workers, progress: Progress) -> RunResult:
    """Shares of batches are added in order, so that the result does not depend on the number of workers."""
    stream = Stream.of(experiment, extras=extras.needed(experiment))
    tallies = _shares(stream, trials, partial(Tally.of, experiment=experiment), workers, progress)
    return summarise(reduce(add, tallies), experiment)


def each_trial(experiment: Experiment, trials: int, workers: Workers, progress: Progress) -> Batch:
    """The risks of every trial that `run` summarises."""
    each = Batch.join(list(_shares(Stream.of(experiment, gaps=False), trials, _risks_only, workers, progress)))
    return each if experiment.distribution.known else each._replace(unseen=each.true)


def _risks_only(trials: Batch) -> Batch:
    return Batch(trials.empirical, trials.true, unseen=trials.unseen)


def _shares(
    stream: Stream, trials: int, digest: Callable[[Batch], Digest], workers: Workers, progress: Progress
) -> Iterator[Digest]:
    experiment = stream.experiment
    cost = experiment.cost(experiment.settings.n)
    most = min(SHARE_BUDGET / (stream.batch_size * cost), SHARE_TRIALS / stream.batch_size, MOST_BATCHES_IN_A_SHARE)
    starts = range(0, stream.batches_for(trials), max(1, int(most)))  # the first batch of each share

    def share(start: int) -> Digest:
        batches = [stream.batch(index) for index in range(start, min(start + starts.step, starts.stop))]
        return digest(Batch.join(batches).head(trials - stream.start_of(start)))

    experiment.learner.prepare()  # once, and not in every worker
    progress(0)
    shares = in_order(share, starts, workers, trials * cost, only_our_code=not experiment.family.from_python)
    for done, digested in enumerate(shares, 1):
        yield digested
        progress(done / len(starts))


def paired_risks(experiments: Sequence[Experiment], trials: int, workers: Workers, progress: Progress) -> Floats:
    """true[learner, trial], on the very same samples so that luck cancels. Only the experiments' learners differ."""
    for each in experiments:
        each.learner.prepare()  # once, and not in every worker
    progress(0)
    n = experiments[0].settings.n
    cost = sum(PLAIN_COST + PLAIN_POINT_COST * n + each.cost(n) for each in experiments)
    step = max(1, int(SHARE_BUDGET / cost))
    shares = [range(start, min(start + step, trials)) for start in range(0, trials, step)]
    only_our_code = not any(each.family.from_python for each in experiments)
    done = []
    for risks in in_order(partial(_paired_share, experiments), shares, workers, trials * cost, only_our_code):
        done.append(risks)
        progress(len(done) / len(shares))
    return np.hstack(done)


def _paired_share(experiments: Sequence[Experiment], indices: range) -> Floats:
    """One learner takes all the samples before the next, so that its tables stay in the processor's cache."""
    drawn = [_paired_sample(experiments[0], index) for index in indices]
    return np.array([[_true_risk(each.learner, law, sample) for law, sample in drawn] for each in experiments])


def _paired_sample(experiment: Experiment, index: int) -> tuple[Distribution, Sample]:
    settings = experiment.settings
    rng = generator(settings.seed, Purpose.PAIRED, settings.n, index)
    law = experiment.world.instance(rng)
    return law, law.draw(rng, settings.n)


def _true_risk(learner: Learner, law: Distribution, sample: Sample) -> float:
    """A fresh random stream makes it independent of what other learners are there."""
    return law.true_risk(learner.fit(sample, sample.generator(Draw.LEARNER)), sample)
