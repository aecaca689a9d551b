"""The one sample on screen: an ordinary one, or one drawn so that things go wrong."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

from tui_erm.core.experiments.chance import closed_form
from tui_erm.core.experiments.trials import Purpose
from tui_erm.core.experiments.union import Event, UnionSampler, happened
from tui_erm.core.learners.exact.base import Fit, HypothesisClass, Sample
from tui_erm.core.numerics.sampling import generator
from tui_erm.core.settings import Settings

PLAIN_BUDGET, UNION_BUDGET = 1e9, 4e9  # rough nanoseconds


@dataclass(frozen=True)
class Shown:
    sample: Sample
    fit: Fit
    given: Event | None = None  # the event that it was conditioned on


def ordinary(hypotheses: HypothesisClass, settings: Settings) -> Shown:
    sample = hypotheses.draw_sample(settings.n, settings.seed, Purpose.SHOWN, settings.sample)
    return Shown(sample, hypotheses.fit(sample, settings.ties))


def mishap(hypotheses: HypothesisClass) -> Event:
    """What "going wrong" means: the event that the class's proof is about."""
    return "failure" if hypotheses.realisable else "gap"


def failing(hypotheses: HypothesisClass, settings: Settings) -> Iterator[Shown | None]:
    """Ends with a sample given the mishap, or with the ordinary sample if none turns up."""
    event = mishap(hypotheses)
    exact = closed_form(event, hypotheses, settings)
    for sample in () if exact and exact.log == -math.inf else _candidates(event, hypotheses, settings):
        if sample:
            fit = hypotheses.fit(sample, settings.ties)
            if happened(event, fit.trial, hypotheses, settings.epsilon)[0]:
                yield Shown(sample, fit, event)
                return
        yield None
    yield ordinary(hypotheses, settings)


def _candidates(event: Event, hypotheses: HypothesisClass, settings: Settings) -> Iterator[Sample | None]:
    """First plain samples, which serve a common mishap; then samples given some member's event, resampled by 1/C."""
    n, listed, seed = settings.n, hypotheses.outline, (settings.seed, Purpose.FAILING, settings.sample)
    cost = (
        3e5 + 100 * min(n, hypotheses.most_points) + hypotheses.cost(n) + (listed.given_cost(n) / 10 if listed else 0)
    )
    for attempt in range(max(1, int(PLAIN_BUDGET / cost / (100 if listed else 1)))):
        yield hypotheses.draw_sample(n, *seed, 0, attempt)
    if listed is None:
        return
    sampler = yield from UnionSampler.prepare(event, listed, settings)
    if sampler.log_total == -math.inf:
        return
    for attempt in range(max(30, int(UNION_BUDGET / (cost + sampler.cost * sampler.batch_size)))):
        rng = generator(*seed, 1, attempt)
        tables, weights = sampler.draw(rng, sampler.batch_size)
        if not weights.any():
            yield None
            continue
        table = tables[..., [rng.choice(len(weights), p=weights / weights.sum())]]
        yield listed.scatter(table, n, hypotheses.most_points, (*seed, 2, attempt))
