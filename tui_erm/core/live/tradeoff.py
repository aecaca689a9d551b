"""A family's errors across its sizes, at the chosen N, and the sizes that a learner would pick."""

from collections.abc import Callable
from typing import Any

import numpy as np
from msgspec import Struct

from tui_erm.core.absent import why_meaningless, why_no_srm
from tui_erm.core.experiment import Experiment
from tui_erm.core.live.lab import BACKGROUND_BUDGET, Lab, Question
from tui_erm.core.live.shown import Scores
from tui_erm.core.numerics.strict import rounded_off
from tui_erm.core.settings import Select
from tui_erm.core.studies.selection import best_place, choosing
from tui_erm.core.studies.summary import RunResult, summary_of
from tui_erm.core.theory.size import Size

CV_BUDGETS = 6  # a trial fits every size once for each fold, so one budget would leave only a few


class Tradeoff(Struct, frozen=True):
    """The sizes simulated so far, by their place in `sizes_shown`. The fields from `results` on need the truth."""

    scores: dict[int, Scores]
    measured: bool  # whether every size has had all of its trials
    results: dict[int, RunResult] = {}
    best: int | None = None  # the place with the least true risk, once every size has trials
    medians: dict[int, float] | None = None  # of every size's true risk, where that of some size has no variance

    def without_truth(self) -> "Tradeoff":
        return Tradeoff(self.scores, self.measured)


class Choices(Struct, frozen=True):
    """How each way of choosing fares among `sizes_shown`. A way that cannot run here is not in `ways`."""

    ways: tuple[Select, ...]
    scores: dict[Select, Scores]
    results: dict[Select, RunResult] = {}  # these need the truth

    def without_truth(self) -> "Choices":
        return Choices(self.ways, self.scores)


def sizes_shown(experiment: Experiment) -> list[Any]:
    """Those that `select` chooses among, if it or `tune` is set; or else a nested chain through the present size."""
    if experiment.settings.select or experiment.tuned != experiment.family.control:
        return list(experiment.sizes)
    return experiment.family.nested(experiment.distribution)


def is_present(size: Any, experiment: Experiment) -> bool:
    present = experiment.family.value(experiment.tuned, experiment.distribution)
    return bool(size.log == present.log if isinstance(size, Size) else size == present)


def varying(parameter: str) -> str:
    """The part to ask for beside the tradeoff, so that it runs along this parameter."""
    return f"varying {parameter}"


def along(experiment: Experiment, parameter: str) -> Experiment:
    """The same experiment, with this parameter's values as its sizes."""
    return experiment.having(tune=None if parameter == experiment.family.control else parameter)


def varied(question: Question) -> Experiment:
    experiment = question.experiment
    asked = [name for name in experiment.family.tunable if varying(name) in question.parts]
    return along(experiment, asked[0]) if asked else experiment


def tradeoff(lab: Lab) -> Callable[[], Tradeoff]:
    experiment, ranged = lab.question.experiment, varied(lab.question)
    sizes = sizes_shown(ranged)
    # The present size keeps its own run, so that the screen never gives two figures for it.
    present = [is_present(size, ranged) and not experiment.settings.select for size in sizes]
    each_size = [experiment if same else ranged.at_size(size) for size, same in zip(sizes, present, strict=True)]
    runs = {
        place: lab.grow(each, gaps=present[place])
        for place, each in enumerate(each_size)
        if experiment.settings.n <= each.largest_n
    }

    wild = not all(each.has_variance(experiment.settings.n) for each in each_size)

    def read() -> Tradeoff:
        trials = {place: found for place, run in runs.items() if (found := run.value)}
        results = {place: summary_of(found, each_size[place]) for place, found in trials.items()}
        scores = {place: Scores.of(result) for place, result in results.items()}
        medians = {place: float(np.median(found.true)) for place, found in trials.items()} if wild else None
        if len(results) < len(runs):
            return Tradeoff(scores, False, results, medians=medians)
        if medians:
            best = min(medians, key=lambda place: rounded_off(medians[place]))  # exact fits tie, and the first wins
        else:
            best = list(results)[best_place(list(results.values()))]
        return Tradeoff(scores, all(run.done for run in runs.values()), results, best, medians)

    return read


def ways_to_choose(experiment: Experiment) -> dict[Select, Experiment]:
    """Those that have a meaning here, and that are not too costly at this N."""
    if why_meaningless("select", experiment):
        return {}
    names: list[Select] = ["holdout", "cv"] if why_no_srm(experiment) else ["srm", "holdout", "cv"]
    n, ways = experiment.settings.n, {}
    for name in names:
        way = experiment if experiment.settings.select == name else choosing(experiment, name, sizes_shown(experiment))
        if way is experiment or (way.smallest_n <= n <= way.largest_n and way.cost(n) <= BACKGROUND_BUDGET):
            ways[name] = way
    return ways


def choices(lab: Lab) -> Callable[[], Choices]:
    ways = ways_to_choose(lab.question.experiment)
    runs = {name: lab.grow(way, weight=3, budgets=CV_BUDGETS if name == "cv" else 1) for name, way in ways.items()}

    def read() -> Choices:
        results = {name: summary_of(found, ways[name]) for name, run in runs.items() if (found := run.value)}
        return Choices(tuple(ways), {name: Scores.of(result) for name, result in results.items()}, results)

    return read
