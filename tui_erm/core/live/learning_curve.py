"""A learner's risks against N."""

import math
from collections.abc import Callable

import numpy as np
from msgspec import Struct

from tui_erm.core.batch import Batch
from tui_erm.core.experiment import Experiment
from tui_erm.core.live.lab import BACKGROUND_BUDGET, Lab
from tui_erm.core.live.shown import trials_at_n
from tui_erm.core.numerics.arrays import Floats, middle, without_nan
from tui_erm.core.settings import LARGEST_N, round_numbers

LATTICE = sorted({*round_numbers(10**3, (1, 2, 3, 4, 7)), *round_numbers(LARGEST_N, (1, 3))})
CROWDED = 0.45  # of a table's largest N: from here on the curve has only its `ends`


class LearningCurve(Struct, frozen=True):
    """One value for each N, and NaN where there is none. The fields from `true` on need the truth."""

    n: Floats
    trials: Floats
    empirical: Floats  # the mean
    bound: Floats  # the mean of the bounds on the true risk
    true: Floats | None = None  # the mean, where it has a variance
    error: Floats | None = None  # the standard error of that mean
    median: Floats | None = None  # of the true risk
    low: Floats | None = None  # its δ quantile
    high: Floats | None = None  # its 1 − δ quantile
    unseen: Floats | None = None  # the mean risk on a table's rows that were not drawn
    broken: Floats | None = None  # the share of trials whose bound broke

    @property
    def typical(self) -> Floats | None:
        """The mean true risk, or the median if at some N there is no mean to speak of."""
        return self.median if self.true is not None and np.isnan(self.true).any() else self.true

    def without_truth(self) -> "LearningCurve":
        return LearningCurve(self.n, self.trials, self.empirical, self.bound)


def reach(experiment: Experiment) -> int:
    """Where the N axis ends: where a table does, or else at a power of ten, so that the axis seldom moves."""
    if not experiment.distribution.known:
        return max(10, experiment.largest_n)
    asked = experiment.guarantees.needed("uniform") if experiment.hypotheses else None
    largest = max(10**4, experiment.settings.n, asked or 0)
    return int(min(LARGEST_N, 10 ** math.ceil(math.log10(largest))))


def ends(experiment: Experiment) -> tuple[int, int]:
    """Half of a table's largest N, and all of it. Between them one sees whether more rows still help."""
    return experiment.largest_n // 2, experiment.largest_n


def curve(lab: Lab, bound: str | None = None) -> Callable[[], LearningCurve | None]:
    """With the bound that is quoted, unless another is named."""
    experiment = lab.question.experiment.with_each_bound[bound] if bound else lab.question.experiment
    end = min(reach(experiment), experiment.largest_n)
    ns = [n for n in LATTICE if experiment.smallest_n <= n <= end and experiment.cost(n) <= BACKGROUND_BUDGET]
    if not experiment.distribution.known:
        ns = [*(n for n in ns if n < CROWDED * end), *(n for n in ends(experiment) if n >= experiment.smallest_n)]
    runs = {n: lab.grow(experiment.having(n=n), gaps=False) for n in ns}
    at_cursor = trials_at_n(lab, bound)

    def read() -> LearningCurve | None:
        found = {n: run.value for n, run in runs.items()} | {experiment.settings.n: at_cursor()}
        points = [_point(trials, n, experiment) for n, trials in sorted(found.items()) if trials]
        columns = {name: np.array([point[name] for point in points]) for name in LearningCurve.__struct_fields__}
        return LearningCurve(**columns) if points else None

    return read


def _point(trials: Batch, n: int, experiment: Experiment) -> dict[str, float]:
    ordered, quoted = np.sort(trials.true), experiment.quoted(trials, n)
    low, high = sorted([experiment.settings.delta, 1 - experiment.settings.delta])
    unseen = without_nan(trials.unseen if experiment.having(n=n).shows_unseen else None)
    return {
        "n": float(n),
        "trials": float(len(ordered)),
        "empirical": trials.empirical.mean(),
        "bound": math.nan if quoted is None else quoted.mean(),
        "true": ordered.mean() if experiment.has_variance(n) else math.nan,
        "error": ordered.std(ddof=1) / math.sqrt(len(ordered)) if len(ordered) > 1 else math.inf,
        "median": middle(ordered),
        "low": _quantile(ordered, low),
        "high": _quantile(ordered, high),
        "unseen": unseen.mean() if len(unseen) else math.nan,
        "broken": math.nan if quoted is None else experiment.breaks(trials, quoted).mean(),
    }


def _quantile(ordered: Floats, share: float) -> float:
    return float(ordered[max(0, math.ceil(share * len(ordered) - 1e-9) - 1)])
