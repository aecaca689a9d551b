"""The one sample on screen: an ordinary one, or one drawn so that things go wrong."""

import math
from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from tui_erm.core.batch import Batch
from tui_erm.core.distributions.base import Columns, Distribution
from tui_erm.core.experiment import Experiment
from tui_erm.core.learners.exact.erm import ERM
from tui_erm.core.loss import empirical_risk
from tui_erm.core.numerics.sampling import generator
from tui_erm.core.predictor import Predictor
from tui_erm.core.sample import Draw, Sample
from tui_erm.core.studies.chance import closed_form, simulate
from tui_erm.core.studies.events import Event, happened
from tui_erm.core.studies.stream import Purpose, as_batch
from tui_erm.core.studies.union import Steps, UnionSampler
from tui_erm.core.trial import Trial

PLAIN_BUDGET, UNION_BUDGET = 1e9, 4e9  # rough nanoseconds
GLANCE_TRIALS, GLANCE_BUDGET = 10_000, 2e8


class Outcome(Struct, frozen=True):
    """One sample, and how the learner fared on it."""

    law: Distribution  # of this trial, which may have a target of its own
    sample: Sample
    predictor: Predictor
    trial: Batch  # a batch of one
    given: Event | None = None  # the event that the sample was conditioned on


def draw_sample(experiment: Experiment, *seed: int) -> tuple[Distribution, Sample]:
    """Real points, which depend on the seed but not on the learner."""
    law, n = experiment.world.instance(generator(*seed, Draw.TARGET)), experiment.settings.n
    points = min(n, experiment.learner.most_points)
    x, y = law.draw_points(generator(*seed, Draw.X), generator(*seed, Draw.Y), points)
    return law, Sample(x, y, n, seed)


def fit_another(experiment: Experiment, *purpose: int) -> tuple[Predictor, Distribution]:
    """The rule learned from a sample that is not on screen, and the law that it was drawn from."""
    law, sample = draw_sample(experiment, experiment.settings.seed, *purpose)
    return experiment.learner.fit(sample, sample.generator(Draw.LEARNER)), law


def shown_sample(experiment: Experiment) -> tuple[Distribution, Sample]:
    """The ordinary one, which every view shares."""
    return draw_sample(experiment, experiment.settings.seed, Purpose.SHOWN, experiment.settings.sample)


def learn(experiment: Experiment, law: Distribution, sample: Sample, given: Event | None = None) -> Outcome:
    """A class that can be examined also gives its gaps, and takes a sample that is partly counts."""
    if isinstance(experiment.learner, ERM):
        h, trial = experiment.learner.fit_in(experiment.world, sample)
        return Outcome(law, sample, h, trial, given)
    h = experiment.learner.fit(sample, sample.generator(Draw.LEARNER))
    one = Trial(sample, h, empirical_risk(h, sample, law.loss), law.true_risk(h, sample))
    return Outcome(law, sample, h, as_batch(one, law), given)


def ordinary(experiment: Experiment) -> Outcome:
    return learn(experiment, *shown_sample(experiment))


def mishaps(experiment: Experiment, aim: Event) -> list[Event]:
    """What to look for, in order, for a screen that is about failure or about gaps. Every learner has a gap."""
    gap: Event = "gap" if experiment.hypotheses else "learned gap"
    if experiment.realisable and experiment.learner.is_erm:
        return ["failure"]  # which is a gap over ε too
    return ["failure", gap] if aim == "failure" and experiment.best_risk is not None else [gap]


def failing(experiment: Experiment, aim: Event = "gap") -> Iterator[Outcome | None]:
    """Ends with a sample given the first mishap that turns up, or else with the ordinary sample."""
    usual, epsilon = ordinary(experiment), experiment.settings.epsilon
    for event in mishaps(experiment, aim):
        reachable = yield from _is_reachable(event, experiment)
        for drawn in _candidates(event, experiment) if reachable else ():
            outcome = drawn and learn(experiment, *drawn, given=event)
            if outcome and happened(event, outcome.trial, experiment.best_risk, epsilon)[0]:
                yield outcome
                return
            yield None
        if happened(event, usual.trial, experiment.best_risk, epsilon)[0]:  # a short search can miss a common one
            yield replace(usual, given=event)
            return
    yield usual


def _is_reachable(event: Event, experiment: Experiment) -> Steps[bool]:
    """Whether a search is worth its time. Where only plain samples can serve, a quick simulation tells."""
    if exact := closed_form(event, experiment):
        return exact.log > -math.inf
    if event != "failure" or experiment.realisable or not experiment.hypotheses:
        return True
    for seen in simulate(event, experiment, GLANCE_TRIALS, GLANCE_BUDGET):
        if seen.value:
            return True
        yield None
    return False


def _candidates(event: Event, experiment: Experiment) -> Iterator[tuple[Distribution, Sample] | None]:
    """First plain samples, which serve a common mishap; then samples given some member's event, resampled by 1/C."""
    settings, most_points = experiment.settings, experiment.learner.most_points
    n, seed = settings.n, (settings.seed, Purpose.FAILING, settings.sample)
    is_union = experiment.world.as_assumed and (event == "gap" or experiment.realisable)
    listed = experiment.outline if is_union else None
    cost = 3e5 + 100 * min(n, most_points) + experiment.cost(n) + (listed.given_cost(n) / 10 if listed else 0)
    attempts = PLAIN_BUDGET / cost / (100 if listed else 1)
    for attempt in range(max(1, int(attempts))):
        yield draw_sample(experiment, *seed, 0, attempt)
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
        yield experiment.world, listed.scatter(table, n, most_points, (*seed, 2, attempt))


def as_columns(experiment: Experiment, sample: Sample) -> Columns:
    """The sample's points, for export."""
    labels = 2 * sample.y - 1 if sample.y.dtype == bool else sample.y
    calls = experiment.hypotheses.calls(sample) if experiment.hypotheses else []
    return [*experiment.distribution.columns(sample.x), ("y", labels.tolist()), *calls]
