"""Drawing a lab's trials in other processes, where nobody watches them come in."""

from collections.abc import Iterator
from functools import partial

from tui_erm.core.batch import Batch
from tui_erm.core.live.lab import Lab
from tui_erm.core.numerics.workers import Workers, in_order
from tui_erm.core.studies.stream import Stream

BATCHES_IN_A_SHARE = 8
Share = tuple[int, list[int]]  # the place of a run, and some of its batches


def draw_ahead(lab: Lab, workers: Workers) -> Iterator[float]:
    """Yields how much is done."""
    if workers == 1:
        return
    runs = lab.portable_runs
    shares: list[Share] = []
    for place, run in enumerate(runs):
        run.stream.experiment.learner.prepare()  # once, and not in every worker
        missing = list(run.untaken)
        starts = range(0, len(missing), BATCHES_IN_A_SHARE)
        shares += [(place, missing[start : start + BATCHES_IN_A_SHARE]) for start in starts]
    cost = sum(run.cost_left for run in runs)
    drawn = in_order(partial(_draw, [run.stream for run in runs]), shares, workers, cost, only_our_code=True)
    for done, ((place, _), batches) in enumerate(zip(shares, drawn, strict=True), 1):
        runs[place].add(batches)
        yield done / len(shares)


def _draw(streams: list[Stream], share: Share) -> dict[int, Batch]:
    place, batches = share
    return streams[place].batches(batches)
