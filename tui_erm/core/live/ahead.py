"""Drawing a trained learner's trials in other processes, where nobody watches them come in."""

from collections.abc import Iterator
from functools import partial

from tui_erm.core.batch import Batch
from tui_erm.core.learners.trained.base import TrainedFamily
from tui_erm.core.live.lab import Lab
from tui_erm.core.numerics.workers import Workers, in_order
from tui_erm.core.studies.stream import Stream

BATCHES_IN_A_SHARE = 8
Share = tuple[int, range]  # the place of a run, and some of its batches


def draw_ahead(lab: Lab, workers: Workers) -> Iterator[float]:
    """Yields how much is done. An exact class is left to the lab, since each worker would build its tables again."""
    if workers == 1:
        return
    runs = [run for run in lab.runs if isinstance(run.stream.experiment.family, TrainedFamily)]
    shares: list[Share] = []
    cost = 0.0
    for place, run in enumerate(runs):
        experiment, starts = run.stream.experiment, range(0, len(run.missing), BATCHES_IN_A_SHARE)
        experiment.learner.prepare()  # once, and not in every worker
        shares += [(place, run.missing[start : start + BATCHES_IN_A_SHARE]) for start in starts]
        cost += (run.wanted - run.drawn) * experiment.cost(experiment.settings.n)
    drawn = in_order(partial(_draw, [run.stream for run in runs]), shares, workers, cost, only_our_code=True)
    for done, ((place, _), batches) in enumerate(zip(shares, drawn, strict=True), 1):
        runs[place].add(batches)
        yield done / len(shares)


def _draw(streams: list[Stream], share: Share) -> list[Batch]:
    place, batches = share
    return [streams[place].batch(index) for index in batches]
