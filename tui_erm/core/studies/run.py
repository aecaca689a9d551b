"""`run`: many trials of one experiment, in this process or in several."""

from collections.abc import Callable, Iterator
from functools import partial, reduce
from operator import add
from typing import Any

from msgspec import Struct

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


def run(experiment: Experiment, trials: int, workers: Workers, progress: Progress) -> RunResult:
    """Shares of batches are added in order, so that the result does not depend on the number of workers."""
    work = _Work(
        Stream.of(experiment, extras=extras.needed(experiment)), trials, partial(Tally.of, experiment=experiment)
    )
    return summarise(reduce(add, _shares(work, workers, progress)), experiment)


def each_trial(experiment: Experiment, trials: int, workers: Workers, progress: Progress) -> Batch:
    """The risks of every trial that `run` summarises."""
    work = _Work(Stream.of(experiment, gaps=False), trials, _risks_only)
    each = Batch.join(list(_shares(work, workers, progress)))
    return each if experiment.distribution.known else each._replace(unseen=each.true)


def _risks_only(trials: Batch) -> Batch:
    return Batch(trials.empirical, trials.true, unseen=trials.unseen)


class _Work(Struct, frozen=True):
    stream: Stream
    trials: int
    digest: Callable[[Batch], Any]

    @property
    def starts(self) -> range:
        """The first batch of each share."""
        experiment = self.stream.experiment
        batch_cost = self.stream.batch_size * experiment.cost(experiment.settings.n)
        most = min(SHARE_BUDGET / batch_cost, SHARE_TRIALS / self.stream.batch_size, MOST_BATCHES_IN_A_SHARE)
        step = max(1, int(most))
        return range(0, self.stream.batches_for(self.trials), step)

    def share(self, start: int) -> Any:
        stream, starts = self.stream, self.starts
        batches = [stream.batch(index) for index in range(start, min(start + starts.step, starts.stop))]
        return self.digest(Batch.join(batches).head(self.trials - stream.start_of(start)))


def _shares(work: _Work, workers: Workers, progress: Progress) -> Iterator[Any]:
    starts, experiment = work.starts, work.stream.experiment
    experiment.learner.prepare()  # once, and not in every worker
    progress(0)
    cost = work.trials * experiment.cost(experiment.settings.n)
    shares = in_order(work.share, starts, workers, cost, only_our_code=not experiment.family.from_python)
    for done, share in enumerate(shares, 1):
        yield share
        progress(done / len(starts))
