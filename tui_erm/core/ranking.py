"""What a comparison found: which learner is best, and which cannot be told from it."""

import math
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, Literal

import numpy as np
from msgspec import Struct, field
from msgspec.structs import replace

from tui_erm.core.contenders import Contender
from tui_erm.core.experiment import Experiment
from tui_erm.core.numerics.arrays import Floats
from tui_erm.core.numerics.estimate import Estimate, Moments
from tui_erm.core.numerics.quadrature import STANDARD_ERROR
from tui_erm.core.numerics.strict import ROUNDING, exceeds
from tui_erm.core.readable import Readable, html_table
from tui_erm.core.studies.cautions import DRAWN_ROWS_COUNT, LUCK_OF_THE_TABLE, cautions
from tui_erm.core.studies.summary import mean_is_steady
from tui_erm.notation import counted, listing, quoted, risk

Average = Literal["mean", "median"]
SHARED_SETTINGS = ("n", "seed", "repeats", "shift", "population", "distinct", "noise", "cells")


class Entrant(Struct, frozen=True):
    """One learner's place in a comparison."""

    name: str
    class_: str = field(name="class")
    parameters: Mapping[str, Any]
    select: str | None
    tune: str | None  # the parameter that `select` chose
    true_risk: Estimate
    difference: Estimate  # its true risk less the best's, sample by sample
    wins: float  # the share of samples on which it beat the best
    worse_than_best: bool  # whether the whole interval of that difference lies above 0


class Ranking(Readable, Struct, frozen=True):
    """Several learners on the same samples, in the order in which they were given."""

    trials: int
    average: Average  # the median, where rare wild fits can upset a mean
    best: int  # a position in `classes`, from 1
    classes: tuple[Entrant, ...]
    warnings: tuple[str, ...]  # on a table
    settings: Mapping[str, object]

    @property
    def ranked(self) -> list[Entrant]:
        """From the best down."""
        best = self.classes[self.best - 1]
        return sorted(self.classes, key=lambda each: (each is not best, each.true_risk.value))

    @property
    def verdict(self) -> list[str]:
        """The same in words."""
        return list(_sentences(self))

    def headline(self) -> dict[str, object]:
        return {
            **{name: self.settings.get(name) for name in ("scenario", "n")},
            "trials": self.trials,
            "best": self.ranked[0].name,
            "true_risk": {each.name: float(f"{each.true_risk:.4g}") for each in self.ranked},
        }

    def _repr_html_(self) -> str:
        rows = [(each.name, each.true_risk, each.difference, each.wins) for each in self.ranked]
        return html_table(("class", f"{self.average} true_risk", "difference", "wins"), rows, self.verdict)


def rank(contenders: Sequence[Contender], risks: Floats) -> Ranking:
    """From the true risks [contender, trial]."""
    experiments, trials = [each.scenario.experiment for each in contenders], risks.shape[1]
    average = _average_for(experiments, risks)
    true_risks = [average_risk(*pair, average) for pair in zip(experiments, risks, strict=True)]
    least = min(each.value for each in true_risks)
    best = next(place for place, each in enumerate(true_risks) if not exceeds(each.value, least))
    standings = []
    for place, contender in enumerate(contenders):
        differences = risks[place] - risks[best]
        differences[np.abs(differences) <= ROUNDING] = 0
        pair = experiments[place], experiments[best]
        difference = Estimate.exact(0.0) if place == best else _difference(*pair, differences, average)
        standing = Entrant(
            name=contender.name,
            class_=contender.kind,
            parameters=contender.parameters,
            select=contender.scenario.settings.select,
            tune=experiments[place].tuned if contender.scenario.settings.select else None,
            true_risk=true_risks[place],
            difference=difference,
            wins=float(np.mean(differences < 0)),
            worse_than_best=difference.low > 0,
        )
        standings.append(standing)
    scenario = contenders[0].scenario
    shared = {name: scenario.value(name) for name in SHARED_SETTINGS}
    used = {"scenario": scenario.name, **shared, **scenario.distribution.record}
    warnings = cautions(experiments[best], least, judging_learner=False)
    if shared["population"]:
        warnings = (DRAWN_ROWS_COUNT, *warnings)
    return Ranking(trials, average, best + 1, tuple(standings), warnings, used)


def _average_for(experiments: Sequence[Experiment], risks: Floats) -> Average:
    """Means need every variance, and an upper limit on the mean of the best, or nothing could be told from it."""
    has_variances = all(each.has_variance(each.settings.n) for each in experiments)
    return "mean" if has_variances and mean_is_steady(experiments[risks.mean(axis=1).argmin()]) else "median"


def average_risk(experiment: Experiment, risks: Floats, average: Average) -> Estimate:
    largest = experiment.distribution.loss.largest
    estimate = Estimate.mean(Moments.of(risks), largest) if average == "mean" else Estimate.median(risks)
    if experiment.scoring == "quadrature":
        estimate = estimate.allowing_for(STANDARD_ERROR, largest)
    return estimate if average == "median" or mean_is_steady(experiment) else replace(estimate, high=math.inf)


def _difference(experiment: Experiment, best: Experiment, differences: Floats, average: Average) -> Estimate:
    """Unlike a risk, it may be negative. Each of its two risks that is by quadrature adds that error."""
    estimate = Estimate.signed_mean(differences) if average == "mean" else Estimate.median(differences, -math.inf)
    by_quadrature = sum(each.scoring == "quadrature" for each in (experiment, best))
    largest = experiment.distribution.loss.largest
    estimate = estimate.allowing_for(STANDARD_ERROR * math.sqrt(by_quadrature), largest, -largest)
    return estimate if average == "median" or mean_is_steady(experiment) else replace(estimate, high=math.inf)


def _sentences(ranking: Ranking) -> Iterator[str]:
    best, *others = ranking.ranked
    samples = counted(ranking.trials, "sample")
    if not others:
        yield f"{quoted(best.name)} is the only learner here, so there is nothing to compare it with."
        return
    least = f"the least {ranking.average} true risk: {risk(best.true_risk.value)}"
    yield f"On the same {samples}, {quoted(best.name)} has {least}."
    if ahead := [each.name for each in others if each.difference.high < 0]:  # only medians can disagree so
        yield f"Yet on most samples it loses to {listing(ahead)}: the interval of the difference lies below 0."
    if close := [each.name for each in others if each.difference.low <= 0 <= each.difference.high]:
        yield f"It cannot be told apart from {listing(close)}: the interval of the difference reaches 0."
    if worse := [each.name for each in others if each.worse_than_best]:
        yield f"It is clearly better than {listing(worse)}{', on this table' * ('read' in ranking.settings)}."
    if ranking.average == "median":
        yield "A rare wild fit can upset a mean here, so the risks and the differences are medians."
    if "read" in ranking.settings:
        yield LUCK_OF_THE_TABLE
    yield from ranking.warnings
