"""The true chance of an event: by a closed form, by plain simulation, or by union sampling where it is rare."""

import math
from collections.abc import Iterator

from tui_erm.core.experiment import Experiment
from tui_erm.core.numerics.estimate import Moments, Probability, log
from tui_erm.core.numerics.sampling import generator
from tui_erm.core.studies.events import Event, happened
from tui_erm.core.studies.stream import Purpose, Stream
from tui_erm.core.studies.union import Union, UnionSampler, sampling_cost, union

COMMON = 0.02  # plain simulation serves chances from here up
TRUSTED_SAMPLES = 25  # the least effective sample size for which a weighted mean's interval is believed


def closed_form(event: Event, experiment: Experiment) -> Probability | None:
    hypotheses, settings = experiment.hypotheses, experiment.settings
    if hypotheses is None or not experiment.world.as_assumed:
        return None
    if event == "gap":
        found = hypotheses.log_gap(settings.n, settings.epsilon)
    else:
        found = hypotheses.log_failure(settings.n, settings.epsilon, settings.ties)
    return None if found is None else Probability.exact(found)


def chance(
    event: Event, experiment: Experiment, trials: int, budget: float, known: Union | None = None
) -> Iterator[Probability | None]:
    """Ever better estimates, kept within what is proven: under the union's sum, and for a gap over any one term."""
    if known is None and not closed_form(event, experiment):
        known = yield from union(event, experiment)
    for estimate in estimates(event, experiment, trials, budget, known):
        if estimate and known and estimate.method != "exact":
            estimate = estimate.at_most(min(0.0, known.total))
            estimate = estimate.at_least(known.largest) if event == "gap" else estimate
        yield estimate


def estimates(
    event: Event, experiment: Experiment, trials: int, budget: float, known: Union | None
) -> Iterator[Probability | None]:
    """Just as measured, from at most this many trials and about this many nanoseconds a method."""
    if exact := closed_form(event, experiment):
        yield exact
        return
    if known and (known.total == -math.inf or (event == "gap" and known.total - known.largest < 1e-12)):
        yield Probability.exact(known.largest)  # no member can do it, or only one
        return
    listed = experiment.listing if known else None
    if listed and sampling_cost(listed, experiment.settings.n) * TRUSTED_SAMPLES > budget:
        listed = None  # too few samples could be drawn to say anything
    surely_rare = known and known.total < math.log(COMMON)
    if not (surely_rare and listed):
        hopeless = known and known.total + math.log(trials) < -3  # the union's sum says more than a simulation will
        for estimate in simulate(event, experiment, trials, budget / 20 if hopeless else budget):
            yield estimate
        if estimate.value >= COMMON:
            return
    if listed:
        sampler = yield from UnionSampler.prepare(event, listed, experiment.settings)
        yield from sample_union(sampler, experiment.settings.seed, trials, budget)


def simulate(event: Event, experiment: Experiment, trials: int, budget: float) -> Iterator[Probability]:
    """The share of a run's trials in which the event happened."""
    stream, settings = Stream.of(experiment, gaps=event == "gap"), experiment.settings
    trials = max(1, min(trials, int(budget / experiment.cost(settings.n))))
    hits = 0
    for index in range(stream.batches_for(trials)):
        batch = stream.batch(index).head(trials - stream.start_of(index))
        hits += int(happened(event, batch, experiment.best_risk, settings.epsilon).sum())
        yield Probability.from_hits(hits, min(trials, stream.start_of(index + 1)))


def sample_union(sampler: UnionSampler, seed: int, trials: int, budget: float) -> Iterator[Probability]:
    """The union's sum, times the mean weight."""
    trials = max(1, min(trials, int(budget / sampler.cost)))
    weights = Moments(0, 0.0, 0.0)
    for start in range(0, trials, sampler.batch_size):
        rng = generator(seed, Purpose.RARE, sampler.settings.n, start)
        weights += Moments.of(sampler.draw(rng, min(sampler.batch_size, trials - start))[1])
        low, high = 0.0, 1.0
        if weights.squares and weights.total**2 / weights.squares >= TRUSTED_SAMPLES:
            # Rare samples with another weight may be unseen still: allow for three of them.
            margin = max(weights.margin, 3 * weights.mean / weights.count)
            low, high = weights.mean - margin, weights.mean + margin
        value, low, high = (sampler.log_total + log(share) for share in (weights.mean, low, high))
        yield Probability(value, low, high, "importance-sampled")
