"""The parts that every view shares: the sample on screen, and the run at the chosen N."""

import math
from collections.abc import Callable

from msgspec import Struct

from tui_erm.core.batch import Batch
from tui_erm.core.distributions.base import Distribution
from tui_erm.core.experiment import Experiment
from tui_erm.core.live.lab import Lab, Refining
from tui_erm.core.numerics.arrays import Numbers
from tui_erm.core.numerics.estimate import Estimate, Probability
from tui_erm.core.predictor import Predictor
from tui_erm.core.sample import Sample
from tui_erm.core.settings import BOUND_SETTINGS, JUDGING_SETTINGS, SAMPLE_SETTINGS
from tui_erm.core.studies import extras
from tui_erm.core.studies.chance import chance
from tui_erm.core.studies.events import Event
from tui_erm.core.studies.outcome import Outcome, failing, mishaps, ordinary
from tui_erm.core.studies.summary import RunResult, summary_of
from tui_erm.core.theory.risk_bounds import Extra

MOST_WATCHED = 32


class Shown(Struct, frozen=True):
    """The sample on screen. The fields from `law` to `given` need the truth."""

    sample: Sample
    predictor: Predictor
    empirical: float
    bound: float | None  # on its true risk
    law: Distribution | None = None  # see its `in_training` and `in_use`
    true: float | None = None
    largest_gap: float | None = None
    unseen: float | None = None  # the risk on a table's rows that were not drawn
    broken: bool = False  # whether its bound is wrong
    given: Event | None = None  # the event that the sample was conditioned on
    tested: float | None = None  # its share of errors on test points, where the bound uses any
    on_coins: float | None = None  # likewise ERM's, on the points relabelled by coins

    def without_truth(self) -> "Shown":
        return Shown(
            self.sample, self.predictor, self.empirical, self.bound, tested=self.tested, on_coins=self.on_coins
        )


class Scores(Struct, frozen=True):
    """The part of a run that a learner could work out too."""

    trials: int
    empirical_risk: Estimate
    holdout_risk: Estimate | None
    p_perfect_fit: Probability
    bound: float | None  # the mean of the bounds on the true risk
    picked: dict[float | str, float] | None
    cv_risk: Estimate | None = None

    @classmethod
    def of(cls, run: RunResult) -> "Scores":
        return cls(
            run.trials,
            run.empirical_risk,
            run.holdout_risk,
            run.p_perfect_fit,
            run.bounds.true_risk,
            run.picked,
            run.cv_risk,
        )


def _trial(experiment: Experiment, wanted: frozenset[Extra]) -> Batch:
    """It keeps no sample, since many of these are remembered."""
    outcome = ordinary(experiment)
    return extras.of_one_sample(outcome.trial, outcome.sample, experiment, wanted)


def shown_job(lab: Lab) -> Refining[Outcome]:
    experiment, aim = lab.question.experiment, lab.question.aim
    if experiment.settings.failing and aim:
        return lab.refine(failing, experiment.ignoring(*BOUND_SETTINGS, "rule"), aim, weight=1000)
    return lab.once(ordinary, experiment.ignoring(*JUDGING_SETTINGS), weight=1000)


def shown(lab: Lab) -> Callable[[], Shown | None]:
    job, experiment = shown_job(lab), lab.question.experiment
    return lambda: _as_shown(job.value, experiment) if job.value else None


def _as_shown(outcome: Outcome, experiment: Experiment) -> Shown:
    trial = extras.of_one_sample(outcome.trial, outcome.sample, experiment, extras.needed(experiment))
    quoted = experiment.quoted(trial, outcome.sample.n)
    return Shown(
        outcome.sample,
        outcome.predictor,
        empirical=float(trial.empirical[0]),
        bound=_only(quoted),
        tested=_only(trial.tested),
        on_coins=_only(trial.on_coins),
        law=outcome.law,
        true=_only(trial.true),
        largest_gap=_only(trial.largest_gap),
        unseen=_only(trial.unseen) if experiment.shows_unseen else None,
        broken=quoted is not None and bool(experiment.breaks(trial, quoted)[0]),
        given=outcome.given,
    )


def _only(column: Numbers | None) -> float | None:
    """NaN stands for a quantity that this one trial lacks."""
    return None if column is None or math.isnan(column[0]) else float(column[0])


def rarity(lab: Lab) -> Callable[[], Probability | None]:
    """How often a sample like the failing one turns up."""
    experiment, aim = lab.question.experiment, lab.question.aim
    if not (experiment.settings.failing and aim):
        return lambda: None
    fair, events = experiment.ignoring(*BOUND_SETTINGS, *SAMPLE_SETTINGS), mishaps(experiment, aim)
    jobs = {event: lab.refine(chance, event, fair, 10_000, 1e9, weight=20) for event in events}
    found = shown_job(lab)
    return lambda: jobs[found.value.given or events[-1]].value if found.value else None


def trials_at_n(lab: Lab, bound: str | None = None) -> Callable[[], Batch | None]:
    """While the trials are few, they are the very samples that have been on screen. They serve any bound named."""
    experiment, wanted = lab.question.experiment, lab.question.trials
    experiment = experiment.with_each_bound[bound] if bound else experiment
    settings = experiment.settings
    if settings.failing or wanted > min(MOST_WATCHED, settings.sample + 1):
        stream = lab.grow(experiment, wanted, weight=20)
        return lambda: stream.value
    drawn, kept = experiment.ignoring(*JUDGING_SETTINGS).having(test=settings.test), extras.worth_keeping(experiment)
    numbers = range(settings.sample - wanted + 1, settings.sample)
    earlier = [lab.once(_trial, drawn.having(sample=number), kept) for number in numbers]
    latest = shown_job(lab)

    def read() -> Batch | None:
        if latest.value is None:
            return None
        last = extras.of_one_sample(latest.value.trial, latest.value.sample, experiment, kept)
        return Batch.join([*(job.value for job in earlier if job.value), last])

    return read


def run(lab: Lab) -> Callable[[], RunResult | None]:
    read, experiment = trials_at_n(lab), lab.question.experiment
    return lambda: summary_of(found, experiment) if (found := read()) else None
