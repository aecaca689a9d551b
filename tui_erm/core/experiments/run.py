"""`run`: ERM on many samples of one size, summarised in constant memory."""

import multiprocessing
import signal
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

import numpy as np

from tui_erm.core.experiments.trials import Stream
from tui_erm.core.learners.exact.base import HypothesisClass, Trials
from tui_erm.core.numerics.arrays import Floats
from tui_erm.core.numerics.estimate import Estimate, Probability, log
from tui_erm.core.numerics.strict import denoised, exceeds
from tui_erm.core.settings import Progress, Settings
from tui_erm.core.theory.guarantees import Guarantees

BATCHES_IN_A_SHARE = 8


@dataclass(frozen=True)
class Bounds:
    complexity_term: float | None
    vc_term: float | None
    p_uniform_gap: Probability | None
    p_failure_realisable: Probability | None
    p_failure_agnostic: Probability | None


@dataclass(frozen=True)
class Selection:
    """Structural risk minimisation's view of one class among those tried, on the mean empirical risk."""

    penalty: float
    objective: float
    picked: bool
    truly_best: bool


@dataclass(frozen=True)
class RunResult:
    """Risks are means over the trials. Failure is an estimation error above ε."""

    trials: int
    realisable: bool
    bayes_risk: float
    best_in_class_risk: float
    approximation_error: float
    empirical_risk: Estimate
    true_risk: Estimate
    estimation_error: Estimate
    largest_gap: Estimate
    p_failure: Probability
    p_uniform_gap: Probability
    p_perfect_fit: Probability  # some member made no error
    bound_broken: int | None  # trials in which ERM's true risk passed its empirical risk plus the bound's term
    bounds: Bounds
    srm: Selection | None = None
    settings: Mapping[str, object] = field(default_factory=dict)


def tally(trials: Trials, hypotheses: HypothesisClass, settings: Settings) -> Floats:
    """Sums that add up across batches: a sum and a sum of squares for each mean, then a count for each event."""
    estimation, term = trials.true - hypotheses.best.risk, Guarantees(hypotheses, settings).term(settings.n)
    means = (trials.empirical, estimation, trials.largest_gap)
    events = (
        exceeds(estimation, settings.epsilon),
        exceeds(trials.largest_gap, settings.epsilon),
        trials.empirical == 0,
        exceeds(trials.true - trials.empirical, term or 0),
    )
    return np.array([*(x for v in means for x in (v.sum(), np.square(v).sum())), *map(np.count_nonzero, events)])


def summarise(sums: Floats, trials: int, hypotheses: HypothesisClass, settings: Settings) -> RunResult:
    guarantees, n = Guarantees(hypotheses, settings), settings.n
    best, bayes = hypotheses.best.risk, hypotheses.distribution.bayes_risk

    def estimate(total: float, squares: float, certain: bool = hypotheses.deterministic) -> Estimate:
        return Estimate.exact(round(total / trials, 12)) if certain else Estimate.from_sums(total, squares, trials)

    def probability(hits: int, certain: bool = hypotheses.deterministic) -> Probability:
        return Probability.exact(log(hits / trials)) if certain else Probability.from_hits(hits, trials)

    empirical, estimation, gap = sums[:6].reshape(3, 2).tolist()
    failures, large_gaps, perfect, broken = map(int, sums[6:])
    always_fits = hypotheses.deterministic or hypotheses.realisable
    estimation_error = estimate(max(0.0, estimation[0]), estimation[1])
    return RunResult(
        trials=trials,
        realisable=hypotheses.realisable,
        bayes_risk=float(denoised(bayes)),
        best_in_class_risk=float(denoised(best)),
        approximation_error=float(denoised(best - bayes)),
        empirical_risk=estimate(empirical[0], empirical[1], always_fits),
        true_risk=estimation_error.plus(best),
        estimation_error=estimation_error,
        largest_gap=estimate(gap[0], gap[1]),
        p_failure=probability(failures),
        p_uniform_gap=probability(large_gaps),
        p_perfect_fit=probability(perfect, always_fits),
        bound_broken=None if guarantees.term(n) is None else broken,
        bounds=Bounds(
            complexity_term=guarantees.finite_term("uniform", n),
            vc_term=guarantees.vc_term(n),
            p_uniform_gap=guarantees.finite_chance("uniform", n),
            p_failure_realisable=guarantees.finite_chance("realisable", n) if hypotheses.realisable else None,
            p_failure_agnostic=guarantees.finite_chance("agnostic", n),
        ),
    )


def run(hypotheses: HypothesisClass, settings: Settings, trials: int, workers: int, progress: Progress) -> RunResult:
    """Shares of batches are added in order, so that the result does not depend on the number of workers."""
    work = _Work(Stream(hypotheses, settings.n, settings.ties, settings.seed), settings, trials)
    starts = range(0, work.stream.batches_for(trials), BATCHES_IN_A_SHARE)
    sums = np.zeros(10)
    for done, share in enumerate(_shares(work, starts, min(workers, len(starts))), 1):
        sums += share
        progress(done / len(starts))
    return summarise(sums, trials, hypotheses, settings)


@dataclass(frozen=True)
class _Work:
    stream: Stream
    settings: Settings
    trials: int

    def share(self, start: int) -> Floats:
        stream = self.stream
        indices = range(start, min(start + BATCHES_IN_A_SHARE, stream.batches_for(self.trials)))
        batches = Trials.join([stream.batch(index) for index in indices])
        return tally(batches.head(self.trials - stream.start_of(start)), stream.hypotheses, self.settings)


_adopted: list[_Work] = []  # in a worker process, its one piece of work


def _adopt(work: _Work) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent hears ctrl+c, and ends the pool
    _adopted.append(work)


def _adopted_share(start: int) -> Floats:
    return _adopted[0].share(start)


def _shares(work: _Work, starts: range, workers: int) -> Iterator[Floats]:
    if workers == 1:
        yield from map(work.share, starts)
        return
    with multiprocessing.Pool(workers, _adopt, (work,)) as pool:
        yield from pool.imap(_adopted_share, starts)
