"""Sums over trials that add up across batches, so that a run needs no more memory as it grows."""

import numpy as np
from msgspec import Struct

from tui_erm.core.batch import Batch
from tui_erm.core.experiment import Experiment
from tui_erm.core.numerics.arrays import Bools, Floats, Ints, without_nan
from tui_erm.core.numerics.estimate import Moments
from tui_erm.core.numerics.strict import exceeds

MOST_KEPT = 10**6  # true risks that are kept to take a median of


class Tally(Struct, frozen=True):
    """Whatever the trials do not have is None."""

    trials: int
    empirical: Moments
    above_floor: Moments  # the true risk less `floor`, which keeps the digits that matter
    perfect_fits: int
    largest_gap: Moments | None
    unseen: Moments | None
    held_out: Moments | None
    cv_score: Moments | None
    steps: Moments | None
    quoted: Moments | None
    scores: float | None  # the sum of those that the bounds start from
    failures: int | None
    large_gaps: int | None
    broken_bounds: int | None
    picks: Ints | None  # for each size
    deviation: Floats | None
    kept: tuple[Floats, ...] | None  # in pieces, the first true risks, where their mean cannot be trusted

    @classmethod
    def of(cls, trials: Batch, experiment: Experiment) -> "Tally":
        n, epsilon = experiment.settings.n, experiment.settings.epsilon
        above_floor = trials.true - floor(experiment)
        quoted = experiment.quoted(trials, n)
        return cls(
            trials=len(trials.true),
            empirical=Moments.of(trials.empirical),
            above_floor=Moments.of(above_floor),
            perfect_fits=_count(~exceeds(trials.empirical, 0)),
            largest_gap=_moments(trials.largest_gap),
            unseen=Moments.of(without_nan(trials.unseen)) if experiment.shows_unseen else None,
            held_out=_moments(trials.held_out),
            cv_score=_moments(trials.cv_score),
            steps=_moments(trials.steps),
            quoted=_moments(quoted),
            scores=float(experiment.bound.scores(trials).sum()) if experiment.bound else None,
            failures=None if experiment.best_risk is None else _count(exceeds(above_floor, epsilon)),
            large_gaps=None if trials.largest_gap is None else _count(exceeds(trials.largest_gap, epsilon)),
            broken_bounds=None if quoted is None else _count(experiment.breaks(trials, quoted)),
            picks=None if trials.picked is None else np.bincount(trials.picked, minlength=len(experiment.sizes)),
            deviation=None if trials.deviation is None else trials.deviation.sum(axis=-1),
            kept=None if experiment.has_variance(n) else (trials.true,),
        )

    def __add__(self, other: "Tally") -> "Tally":
        parts = {}
        for name in (name for name in self.__struct_fields__ if name != "kept"):
            ours, theirs = getattr(self, name), getattr(other, name)
            parts[name] = None if ours is None else ours + theirs
        kept = self.kept
        if kept is not None and other.kept is not None and self.trials < MOST_KEPT:
            kept += other.kept
        return Tally(**parts, kept=kept)  # type: ignore[arg-type]


def floor(experiment: Experiment) -> float:
    """The least that a true risk is known to be."""
    return (experiment.bayes_risk or 0.0) if experiment.best_risk is None else experiment.best_risk


def _count(happened: Bools) -> int:
    return int(np.count_nonzero(happened))


def _moments(values: Floats | None) -> Moments | None:
    return None if values is None else Moments.of(values)
