"""What a run found, beside what the theory promised."""

import math
from collections.abc import Mapping
from typing import Literal

import numpy as np
from msgspec import Struct, field
from msgspec.structs import replace

from tui_erm.core.batch import Batch
from tui_erm.core.distributions.base import Scoring
from tui_erm.core.experiment import Assumption, Experiment
from tui_erm.core.learners.exact.erm import ERM
from tui_erm.core.numerics.arrays import Floats, without_nan
from tui_erm.core.numerics.estimate import Estimate, Moments, Probability, log
from tui_erm.core.numerics.quadrature import STANDARD_ERROR
from tui_erm.core.numerics.strict import exceeds, rounded_off
from tui_erm.core.readable import Readable, html_table
from tui_erm.core.studies.cautions import cautions
from tui_erm.core.studies.tally import MOST_KEPT, Tally, floor
from tui_erm.core.theory.guarantees import Claim
from tui_erm.core.theory.size import Size


class Bounds(Struct, frozen=True):
    """The first five are the textbook's, by formula. `name` is the bound that was quoted for each trial."""

    complexity_term: float | None
    vc_term: float | None
    p_uniform_gap: Probability | None
    p_failure_realisable: Probability | None
    p_failure_agnostic: Probability | None
    true_risk: float | None  # the mean of the bounds that were quoted
    term: float | None  # their mean, less the mean score that they start from
    p_failure: Probability | None
    broken_assumptions: tuple[Assumption, ...]
    name: str | None = None
    test_points: int | None = None  # that it uses besides the sample


class Selection(Struct, frozen=True):
    """Structural risk minimisation's view of one size among those tried."""

    penalty: float
    objective: float  # the mean empirical risk plus the penalty
    share: float  # of the samples on which it picks this size
    picked: bool  # more often than any other
    truly_best: bool


class RunResult(Readable, Struct, frozen=True):
    """Risks are means over the trials. Failure is an estimation error above ε. What is not known is None."""

    trials: int
    loss: str
    scoring: Scoring
    realisable: bool | None
    bayes_risk: float | None
    best_in_class_risk: float | None
    approximation_error: float | None
    empirical_risk: Estimate
    true_risk: Estimate
    average: Literal["mean", "median"]  # of the true risk and its parts: the median, where it has no variance
    excess_risk: Estimate | None
    estimation_error: Estimate | None
    largest_gap: Estimate | None
    unseen_risk: Estimate | None  # on the rows of a table that were not drawn
    holdout_risk: Estimate | None
    squared_bias: float | None
    variance: float | None
    p_failure: Probability | None
    p_uniform_gap: Probability | None
    p_perfect_fit: Probability  # the chosen predictor made no error
    bound_broken: int | None  # trials in which its true risk passed the bound that was quoted for it
    bounds: Bounds
    picked: dict[float | str, float] | None = None  # each size's share of the trials, under `select`
    srm: Selection | None = None
    cv_risk: Estimate | None = None  # the score that won the cross-validation
    steps_taken: Estimate | None = None  # by a learner that stops by itself
    warnings: tuple[str, ...] = ()  # on a table
    settings: Mapping[str, object] = field(default_factory=dict)

    def headline(self) -> dict[str, object]:
        return {
            **{name: self.settings.get(name) for name in ("scenario", "class", "n")},
            "trials": self.trials,
            "empirical_risk": self.empirical_risk,
            "true_risk" if self.average == "mean" else "median true_risk": self.true_risk,
            "unseen_risk": self.unseen_risk if self.settings.get("population") else None,
            "holdout_risk": self.holdout_risk,
            "cv_risk": self.cv_risk,
            "bound": self.bounds.true_risk,
            "warnings": " ".join(self.warnings) or None,
        }


class Sweep(list[RunResult]):
    """A list of runs, which shows itself in a notebook as one table."""

    over = "n"

    def _repr_html_(self) -> str:
        columns: dict[str, list[object]] = {self.over: [each.settings[self.over] for each in self]}
        for name in ("empirical_risk", "true_risk", "average", "unseen_risk", "holdout_risk", "cv_risk"):
            columns[name] = [getattr(each, name) for each in self]
        columns["bound"] = [each.bounds.true_risk for each in self]
        filled = {name: cells for name, cells in columns.items() if any(cell is not None for cell in cells)}
        return html_table(list(filled), zip(*filled.values(), strict=True))


class Risks(Readable, Struct, frozen=True, eq=False):
    """The two risks of every trial, in order."""

    empirical: Floats
    true: Floats
    unseen: Floats | None = None  # on the rows of a table that were not drawn; NaN where all were
    settings: Mapping[str, object] = field(default_factory=dict)

    def headline(self) -> dict[str, object]:
        unseen = without_nan(self.unseen if self.settings.get("population") else None)
        return {
            **{name: self.settings.get(name) for name in ("scenario", "class", "n")},
            "trials": len(self.true),
            "median empirical": float(np.median(self.empirical)),
            "median true": float(np.median(self.true)),
            "median unseen": float(np.median(unseen)) if len(unseen) else None,
        }


def summary_of(trials: Batch, experiment: Experiment) -> RunResult:
    return summarise(Tally.of(trials, experiment), experiment)


def summarise(tally: Tally, experiment: Experiment) -> RunResult:
    loss, best, bayes = experiment.distribution.loss, experiment.best_risk, experiment.bayes_risk
    least = experiment.least_risk
    always_fits, same_risk = _always_fits(experiment), _same_true_risk(experiment)
    same_gap = bool(experiment.hypotheses and experiment.hypotheses.every_function)

    def mean(moments: Moments | None, certain: bool = False) -> Estimate | None:
        return _mean(moments, certain, loss.largest) if moments and moments.count else None

    def share(hits: int, certain: bool) -> Probability:
        return Probability.exact(log(hits / tally.trials)) if certain else Probability.from_hits(hits, tally.trials)

    lowest = floor(experiment)
    if tally.kept is None:
        above_floor = _mean(tally.above_floor, same_risk, loss.largest - lowest)
    else:
        above_floor = Estimate.median(np.concatenate(tally.kept)[:MOST_KEPT] - lowest)
    if experiment.scoring == "quadrature" and not same_risk:
        above_floor = above_floor.allowing_for(STANDARD_ERROR, loss.largest - lowest)
    if tally.kept is None and not mean_is_steady(experiment):
        above_floor = replace(above_floor, high=math.inf)  # so skewed that Student's upper limit is often too low
    squared_bias, variance = _bias_and_variance(tally, experiment)
    true_risk = above_floor.plus(lowest)
    unseen_risk = mean(tally.unseen) if experiment.distribution.known else true_risk
    return RunResult(
        trials=tally.trials,
        loss=loss.name,
        scoring=experiment.scoring,
        realisable=None if least is None else not exceeds(least, 0),
        bayes_risk=None if bayes is None else rounded_off(bayes),
        best_in_class_risk=None if least is None else rounded_off(least),
        approximation_error=None if best is None or bayes is None else rounded_off(best - bayes),
        empirical_risk=_mean(tally.empirical, always_fits, loss.largest),
        true_risk=true_risk,
        average="mean" if tally.kept is None else "median",
        excess_risk=None if bayes is None else above_floor.plus(lowest - bayes),
        estimation_error=None if best is None else above_floor.plus(0),
        largest_gap=mean(tally.largest_gap, same_gap),
        unseen_risk=unseen_risk,
        holdout_risk=mean(tally.held_out),
        cv_risk=mean(tally.cv_score),
        steps_taken=Estimate.mean(tally.steps, math.inf) if tally.steps else None,
        squared_bias=squared_bias,
        variance=variance,
        p_failure=None if tally.failures is None else share(tally.failures, same_risk),
        p_uniform_gap=None if tally.large_gaps is None else share(tally.large_gaps, same_gap),
        p_perfect_fit=share(tally.perfect_fits, always_fits),
        bound_broken=tally.broken_bounds,
        bounds=_bounds(experiment, tally),
        picked=_picked(tally, experiment),
        warnings=cautions(experiment, (unseen_risk or true_risk).value),
    )


def _mean(moments: Moments, certain: bool, largest: float) -> Estimate:
    return Estimate.exact(rounded_off(moments.mean, 12)) if certain else Estimate.mean(moments, largest)


def mean_is_steady(experiment: Experiment) -> bool:
    """Whether the mean true risk can be given an upper limit."""
    learner, settings = experiment.learner, experiment.settings
    return learner.has_moment(learner.moments_for_interval, settings.n, settings.repeats)


def _always_fits(experiment: Experiment) -> bool:
    """Whether the empirical risk is 0 on every sample, however its points were drawn."""
    learner = experiment.learner
    if isinstance(learner, ERM) and learner.hypotheses.every_function:
        return True
    return learner.is_erm and learner.best_risk is not None and not exceeds(learner.best_risk, 0)


def _same_true_risk(experiment: Experiment) -> bool:
    """Whether every sample leads to the same true risk: there is nothing to choose, or nothing to learn."""
    hypotheses = experiment.hypotheses
    if not experiment.distribution.known:  # each sample leaves other rows to score on
        return False
    if hypotheses and (hypotheses.every_function or hypotheses.size.count == 1):
        return True
    return experiment.distribution.loss.bounded and not exceeds(0.5, experiment.world.bayes_risk)


def _bias_and_variance(tally: Tally, experiment: Experiment) -> tuple[float | None, float | None]:
    """The variance is that of the predictors about their own mean, so that with the bias² it makes up the excess."""
    if tally.deviation is None or tally.kept is not None:
        return None, None
    squared_bias = float(np.square(tally.deviation / tally.trials).sum())
    excess = tally.above_floor.mean + floor(experiment) - experiment.world.bayes_risk
    return rounded_off(squared_bias), rounded_off(excess - squared_bias)


def _bounds(experiment: Experiment, tally: Tally) -> Bounds:
    guarantees, n = experiment.guarantees, experiment.settings.n
    bound, failure_claim = experiment.bound, guarantees.failure_claim(bool(experiment.realisable))
    mean = tally.quoted.mean if tally.quoted and math.isfinite(tally.quoted.mean) else None

    def counting(claim: Claim) -> Probability | None:
        return guarantees.chance(claim, n) if guarantees.finite else None

    return Bounds(
        complexity_term=guarantees.term(n) if guarantees.finite else None,
        vc_term=guarantees.vc_term(n),
        p_uniform_gap=counting("uniform"),
        p_failure_realisable=counting("realisable") if experiment.realisable else None,
        p_failure_agnostic=counting("agnostic"),
        true_risk=mean,
        term=None if mean is None or tally.scores is None else mean - tally.scores / tally.trials,
        p_failure=guarantees.chance(failure_claim, n) if experiment.distribution.known else None,
        broken_assumptions=tuple(experiment.broken),
        name=bound.name if bound else None,
        test_points=experiment.test_points(n) if experiment.quotes_test else None,
    )


def _picked(tally: Tally, experiment: Experiment) -> dict[float | str, float] | None:
    if tally.picks is None:
        return None
    sizes = [size.as_json() if isinstance(size, Size) else size for size in experiment.sizes]
    return dict(zip(sizes, (tally.picks / tally.trials).tolist(), strict=True))
