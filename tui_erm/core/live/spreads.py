"""Gaps between empirical and true risk, across samples: for a rule fixed beforehand, and for those that are not."""

import math
from collections.abc import Callable
from functools import cache

import numpy as np
from msgspec import Struct
from numpy.random import Generator

from tui_erm.core.distributions.base import Distribution
from tui_erm.core.distributions.table import SplitTable
from tui_erm.core.experiment import Experiment
from tui_erm.core.live.lab import BACKGROUND_TRIALS, Lab
from tui_erm.core.live.shown import shown_job, trials_at_n
from tui_erm.core.numerics import binomial
from tui_erm.core.numerics.arrays import Floats
from tui_erm.core.numerics.estimate import Probability
from tui_erm.core.numerics.sampling import generator
from tui_erm.core.numerics.strict import counts_outside, denoised, exceeds
from tui_erm.core.predictor import Predictor
from tui_erm.core.settings import JUDGING_SETTINGS, SAMPLE_SETTINGS, Settings
from tui_erm.core.studies.outcome import fit_another
from tui_erm.core.studies.stream import Purpose

EARLIER_POINTS = 20  # so few that the rule is sensible, yet not perfect: a perfect rule has no gap to show
FEWEST_DRAWS = 400


class Spread(Struct, frozen=True):
    """One gap's distribution over samples."""

    gaps: Floats  # sorted
    beyond: Probability  # the chance of one above ε

    @classmethod
    def of(cls, gaps: Floats, epsilon: float) -> "Spread":
        return cls(np.sort(gaps), Probability.from_hits(int(exceeds(gaps, epsilon).sum()), len(gaps)))


class FixedRule(Struct, frozen=True):
    """The user's own, or else one learned from earlier points."""

    name: str
    true: float  # its risk


class Spreads(Struct, frozen=True):
    rule: FixedRule
    fixed: Spread
    learned: Spread  # of the learner's rule, which is another on each sample
    largest: Spread | None  # over the class, where that can be searched


def earlier_points(experiment: Experiment) -> int:
    return min(EARLIER_POINTS, experiment.largest_n)


def _fixed_spread(h: Predictor, law: Distribution, true: float, settings: Settings, draws: int) -> Spread:
    """A fixed rule errs on each independent point with one chance, so its errors need no points to be drawn."""
    rng = generator(settings.seed, Purpose.FIXED, settings.n)
    if isinstance(table := law.in_training, SplitTable):
        gaps = _gaps_on_other_rows(table.losses(h), true, settings, rng, draws)
        return Spread.of(gaps, settings.epsilon)
    in_training = float(denoised(law.in_training.risk(h))) if settings.shift else true
    runs, leftover = divmod(settings.n, settings.repeats)
    errors = settings.repeats * rng.binomial(runs, in_training, draws) + leftover * rng.binomial(1, in_training, draws)
    spread = Spread.of(np.abs(errors / settings.n - true), settings.epsilon)
    if law.as_assumed and law.scoring(h) == "exact":
        return Spread(spread.gaps, _exactly_beyond(true, settings.n, settings.epsilon))
    return spread


def _gaps_on_other_rows(losses: Floats, true: float, settings: Settings, rng: Generator, draws: int) -> Floats:
    """Rows with equal chances of an error are alike, so it is enough to draw how many of each kind a sample has."""
    n, repeats, drawn = settings.n, settings.repeats, math.ceil(settings.n / settings.repeats)
    chances, rows = np.unique(losses, return_counts=True)
    counts = rng.multivariate_hypergeometric(rows, drawn, size=draws)
    wrong = rng.binomial(counts, chances).sum(axis=1)
    last_is_wrong = rng.random(draws) < wrong / drawn
    errors = repeats * wrong - (repeats * drawn - n) * last_is_wrong  # the last row's copies may be cut short
    on_others = (rows - counts) @ chances / (len(losses) - drawn)
    return np.abs(errors / n - true - (1 - settings.shift) * (on_others - losses.mean()))


def _exactly_beyond(risk: float, n: int, epsilon: float) -> Probability:
    """Too few errors are too many right answers."""
    below, above = (int(count[0]) for count in counts_outside(np.array([risk]), n, epsilon))
    tails = [binomial.log_one_tail(n - below, n, 1 - risk), binomial.log_one_tail(above, n, risk)]
    return Probability.exact(min(0.0, binomial.log_sum(np.array(tails))))


def spreads(lab: Lab) -> Callable[[], Spreads | None]:
    experiment, wanted = lab.question.experiment, lab.question.trials
    settings = experiment.settings
    if not experiment.distribution.loss.bounded:
        return lambda: None
    trials, shown = trials_at_n(lab), shown_job(lab)
    plain = experiment.ignoring(*JUDGING_SETTINGS, *SAMPLE_SETTINGS).having(n=earlier_points(experiment))
    # From points that no other sample shares. Where targets are random, it is judged by the one that it learned.
    earlier = lab.once(fit_another, plain, Purpose.EARLIER, weight=100)
    draws = min(max(wanted, FEWEST_DRAWS), BACKGROUND_TRIALS)

    @cache
    def fixed() -> tuple[FixedRule, Spread]:
        assert earlier.value
        assert shown.value
        h, law = (experiment.rule, shown.value.law) if experiment.rule else earlier.value
        true = float(denoised(law.risk(h)))
        return FixedRule(h.name, true), _fixed_spread(h, law, true, settings, draws)

    def read() -> Spreads | None:
        if not (earlier.value and shown.value and (found := trials())):
            return None
        learned = Spread.of(np.abs(found.true - found.empirical), settings.epsilon)
        largest = None if found.largest_gap is None else Spread.of(found.largest_gap, settings.epsilon)
        return Spreads(*fixed(), learned, largest)

    return read
