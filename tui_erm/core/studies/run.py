"""`run`: many trials of one experiment, in this process or in several."""

from collections.abc import Callable, Iterator
from functools import partial, reduce
from operator import add
from typing import TypeVar

from tui_erm.core.batch import Batch
from tui_erm.core.experiment import Experiment
from tui_erm.core.numerics.workers import Workers, in_order
from tui_erm.core.settings import Progress
from tui_erm.core.studies import extras
from tui_erm.core.studies.stream import Stream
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
