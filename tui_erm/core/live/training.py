"""The sample on screen, step by step as its learner trains; and what the learner makes of other samples."""

import math
from collections.abc import Callable, Iterator

from msgspec import Struct
from msgspec.structs import replace

from tui_erm.core.batch import Batch
from tui_erm.core.distributions.base import Distribution
from tui_erm.core.experiment import Experiment
from tui_erm.core.learners.trained.base import Stage, Trained
from tui_erm.core.live.lab import Lab
from tui_erm.core.loss import empirical_risk
from tui_erm.core.numerics.estimate import Moments
from tui_erm.core.predictor import Predictor
from tui_erm.core.sample import Draw, Sample
from tui_erm.core.settings import JUDGING_SETTINGS, SAMPLE_SETTINGS
from tui_erm.core.studies import extras
from tui_erm.core.studies.outcome import fit_another, shown_sample
from tui_erm.core.studies.stream import Purpose, as_batch
from tui_erm.core.trial import Trial

OTHER_FITS, OTHERS_BUDGET = 12, 5e8  # at most; rough nanoseconds
LONGEST_OTHER_FIT = 5e7  # that may run beside the one that is watched


class Moment(Struct, frozen=True):
    """A stage of the training, with its risks. The fields from `true` on need the truth."""

    stage: Stage
    empirical: float
    true: float | None = None
    unseen: float | None = None  # the risk on a table's rows that were not drawn

    @property
    def step(self) -> int:
        return self.stage.step


class Training(Struct, frozen=True):
    """It is the very run that gives the predictor on screen in the other views."""

    sample: Sample
    moments: tuple[Moment, ...]  # so far, and at least one
    finished: bool
    law: Distribution | None = None  # needs the truth
    steps: Moments | None = None  # that other samples took, where the learner stops by itself
    trial: Batch | None = None  # of the final rule, once finished; needs the truth
    test_bound: float | None = None  # on the final rule, where that is the bound quoted

    def without_truth(self) -> "Training":
        moments = tuple(Moment(each.stage, each.empirical) for each in self.moments)
        return Training(self.sample, moments, self.finished, steps=self.steps, test_bound=self.test_bound)

    def until(self, step: int) -> tuple[Moment, ...]:
        return tuple(each for each in self.moments if each.step <= step) or self.moments[:1]


def least_true(moments: tuple[Moment, ...]) -> Moment | None:
    """The first with the least true risk."""
    return None if moments[0].true is None else min(moments, key=lambda each: each.true or 0)


def _train(experiment: Experiment) -> Iterator[Training]:
    learner = experiment.learner
    assert isinstance(learner, Trained)
    law, sample = shown_sample(experiment)
    moments: tuple[Moment, ...] = ()
    for stage in learner.stages(sample, sample.generator(Draw.LEARNER)):
        h = stage.predictor
        unseen = law.unseen_risk(h, sample) if experiment.shows_unseen else None
        one = Trial(sample, h, empirical_risk(h, sample, law.loss), law.true_risk(h, sample))
        moment = Moment(stage, one.empirical, one.true)
        moments += (moment if unseen is None or math.isnan(unseen) else replace(moment, unseen=unseen),)
        finished = stage.ended or stage.step == learner.steps
        yield Training(sample, moments, finished, law, trial=as_batch(one, law) if finished else None)


def _with_test_bound(found: Training | None, experiment: Experiment) -> Training | None:
    if not (found and found.trial and "test" in extras.needed(experiment)):
        return found
    tested = extras.of_one_sample(found.trial, found.sample, experiment, {"test"})
    quoted = experiment.quoted(tested, found.sample.n)
    return found if quoted is None else replace(found, test_bound=float(quoted[0]))


def training(lab: Lab) -> Callable[[], Training | None]:
    asked = lab.question.experiment
    experiment = asked.ignoring(*JUDGING_SETTINGS, "failing")
    if not isinstance(learner := experiment.learner, Trained):
        return lambda: None
    job = lab.refine(_train, experiment, weight=200)
    job.paused = False  # a pause holds the picture, and the steps to come must still be there
    counts_steps = learner.stops_by_itself and experiment.cost(experiment.settings.n) <= LONGEST_OTHER_FIT
    others = lab.grow(experiment, gaps=False) if counts_steps else None

    def read() -> Training | None:
        steps = others.value.steps if others and others.value else None
        found = _with_test_bound(job.value, asked)
        return found if found is None or steps is None else replace(found, steps=Moments.of(steps))

    return read


def _fit_others(experiment: Experiment) -> Iterator[tuple[Predictor, ...] | None]:
    settings, fits = experiment.settings, []
    for index in range(int(min(max(OTHERS_BUDGET / experiment.cost(settings.n), 1), OTHER_FITS))):
        h, _ = fit_another(experiment, Purpose.OTHERS, index)
        fits.append(h)
        yield None
    yield tuple(fits)


def other_fits(lab: Lab) -> Callable[[], tuple[Predictor, ...] | None]:
    """For the picture of a curve. They stay put while the sample on screen changes."""
    experiment = lab.question.experiment
    if experiment.distribution.domain != "curve":
        return lambda: None
    job = lab.refine(_fit_others, experiment.ignoring(*JUDGING_SETTINGS, *SAMPLE_SETTINGS), weight=200)
    return lambda: job.value
