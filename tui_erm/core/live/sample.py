"""The parts that every view shares: the sample on screen, and the run at the chosen N."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from tui_erm.core.experiments.chance import chance
from tui_erm.core.experiments.run import RunResult, summarise, tally
from tui_erm.core.experiments.shown import Shown, failing, mishap, ordinary
from tui_erm.core.learners.exact.base import HypothesisClass, Trials
from tui_erm.core.live.lab import Lab, Refining
from tui_erm.core.numerics.estimate import Probability
from tui_erm.core.settings import Settings

MOST_WATCHED = 32


def _ordinary(hypotheses: HypothesisClass, settings: Settings) -> Iterator[Shown]:
    yield ordinary(hypotheses, settings)


def _trial(hypotheses: HypothesisClass, settings: Settings) -> Iterator[Trials]:
    yield ordinary(hypotheses, settings).fit.trial


def _drawn(settings: Settings, sample: int) -> Settings:
    """Only what an ordinary sample depends on."""
    return Settings(n=settings.n, ties=settings.ties, seed=settings.seed, sample=sample)


def shown_job(lab: Lab) -> Refining[Shown]:
    hypotheses, settings = lab.question.hypotheses, lab.question.settings
    if settings.failing:
        return lab.refine(failing, hypotheses, replace(settings, delta=Settings.delta), weight=1000)
    return lab.refine(_ordinary, hypotheses, _drawn(settings, settings.sample), weight=1000)


def shown(lab: Lab) -> Callable[[], Shown | None]:
    job = shown_job(lab)
    return lambda: job.value


def rarity(lab: Lab) -> Callable[[], Probability | None]:
    """How often a sample like the failing one turns up."""
    hypotheses, settings = lab.question.hypotheses, lab.question.settings
    if not settings.failing:
        return lambda: None
    plain = replace(settings, delta=Settings.delta, sample=0, failing=False)
    job = lab.refine(chance, mishap(hypotheses), hypotheses, plain, 10_000, 1e9, weight=20)
    return lambda: job.value


def trials(lab: Lab) -> Callable[[], Trials | None]:
    """While the trials are few, they are the very samples that have been on screen."""
    question = lab.question
    hypotheses, settings = question.hypotheses, question.settings
    if settings.failing or question.trials > min(MOST_WATCHED, settings.sample + 1):
        run = lab.grow(hypotheses, settings.n, question.trials, weight=20)
        return lambda: run.value
    earlier = range(settings.sample + 1 - question.trials, settings.sample)
    jobs, latest = [lab.refine(_trial, hypotheses, _drawn(settings, index)) for index in earlier], shown_job(lab)
    return lambda: (
        Trials.join([*(job.value for job in jobs if job.value), latest.value.fit.trial]) if latest.value else None
    )


def summary(found: Trials, hypotheses: HypothesisClass, settings: Settings) -> RunResult:
    return summarise(tally(found, hypotheses, settings), len(found.true), hypotheses, settings)


def run(lab: Lab) -> Callable[[], RunResult | None]:
    read, question = trials(lab), lab.question
    return lambda: summary(found, question.hypotheses, question.settings) if (found := read()) else None
