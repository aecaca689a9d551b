"""The true chance of an event: by a closed form, by plain simulation, or by union sampling where it is rare."""

import math
from collections.abc import Iterator

import numpy as np

from tui_erm.core.experiments.trials import Purpose, Stream
from tui_erm.core.experiments.union import Event, Union, UnionSampler, happened, union
from tui_erm.core.learners.exact.base import HypothesisClass
from tui_erm.core.numerics.estimate import Probability, log, student
from tui_erm.core.numerics.sampling import generator
from tui_erm.core.settings import Settings

COMMON = 0.02  # plain simulation serves chances from here up
TRUSTED_SAMPLES = 25  # the least effective sample size for which a weighted mean's interval is believed


def closed_form(event: Event, hypotheses: HypothesisClass, settings: Settings) -> Probability | None:
    n, epsilon = settings.n, settings.epsilon
    found = hypotheses.log_gap(n, epsilon) if event == "gap" else hypotheses.log_failure(n, epsilon, settings.ties)
    return None if found is None else Probability.exact(found)


def chance(
    event: Event,
    hypotheses: HypothesisClass,
    settings: Settings,
    trials: int,
    budget: float,
    known: Union | None = None,
) -> Iterator[Probability | None]:
    """Ever better estimates, from at most this many trials and about this many nanoseconds a method."""
    if exact := closed_form(event, hypotheses, settings):
        yield exact
        return
    if known is None and (event == "gap" or hypotheses.realisable):
        known = yield from union(event, hypotheses, settings)
    if known and (known.total == -math.inf or (event == "gap" and known.total - known.largest < 1e-12)):
        yield Probability.exact(known.largest)  # no member can do it, or only one
        return
    listed = hypotheses.listing if known else None
    if not (known and listed and known.total < math.log(COMMON)):
        for estimate in simulate(event, hypotheses, settings, trials, budget):
            yield _within(estimate, event, known)
        if estimate.value >= COMMON:
            return
    if known and listed:
        sampler = yield from UnionSampler.prepare(event, listed, settings)
        for estimate in _sample_union(sampler, settings.seed, trials, budget):
            yield _within(estimate, event, known)


def simulate(
    event: Event, hypotheses: HypothesisClass, settings: Settings, trials: int, budget: float
) -> Iterator[Probability]:
    """The share of a run's trials in which the event happened."""
    stream = Stream(hypotheses, settings.n, settings.ties, settings.seed)
    trials, hits = max(1, min(trials, int(budget / hypotheses.cost(settings.n)))), 0
    for index in range(stream.batches_for(trials)):
        batch = stream.batch(index).head(trials - stream.start_of(index))
        hits += int(happened(event, batch, hypotheses, settings.epsilon).sum())
        yield Probability.from_hits(hits, min(trials, stream.start_of(index + 1)))


def _sample_union(sampler: UnionSampler, seed: int, trials: int, budget: float) -> Iterator[Probability]:
    total = squares = 0.0
    trials = max(1, min(trials, int(budget / sampler.cost)))
    for start in range(0, trials, sampler.batch_size):
        rng = generator(seed, Purpose.RARE, sampler.settings.n, start)
        done = min(trials, start + sampler.batch_size)
        _, weights = sampler.draw(rng, done - start)
        total, squares = total + float(weights.sum()), squares + float(np.square(weights).sum())
        mean, low, high = total / done, 0.0, 1.0
        if squares and total**2 / squares >= TRUSTED_SAMPLES:
            spread = max(squares - total * mean, 0.0)
            # Rare samples with another weight may be unseen still: allow for three of them.
            margin = max(student(done - 1) * math.sqrt(spread / (done - 1) / done), 3 * mean / done)
            low, high = mean - margin, mean + margin
        value, low, high = (sampler.log_total + log(share) for share in (mean, low, high))
        yield Probability(value, low, high, "importance-sampled")


def _within(estimate: Probability, event: Event, known: Union | None) -> Probability:
    """Keep an estimate within what is proven: under the union's sum, and for a gap over any one member's chance."""
    if known is None:
        return estimate
    estimate = estimate.at_most(min(0.0, known.total))
    return estimate.at_least(known.largest) if event == "gap" else estimate
