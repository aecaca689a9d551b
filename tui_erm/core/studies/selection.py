"""Several sizes of one family side by side: which is truly best, and which a learner would pick."""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from tui_erm.core.experiment import Experiment
from tui_erm.core.settings import Select
from tui_erm.core.studies.summary import RunResult, Selection

LARGEST_TIE = 2e-4  # a wide interval is no reason to call two classes equal


def best_place(results: Sequence[RunResult]) -> int:
    """The first class whose mean true risk cannot be told from the least, since on a plateau the least is luck."""
    least = min((result.true_risk for result in results), key=lambda risk: risk.value)
    tolerance = min(1.5 * (least.high - least.value), LARGEST_TIE)
    return next(place for place, result in enumerate(results) if result.true_risk.value <= least.value + tolerance)


def choosing(experiment: Experiment, way: Select, sizes: Sequence[Any]) -> Experiment:
    """The learner that picks among these sizes, which run from the smallest up."""
    return replace(experiment, among=tuple(sizes)).having(select=way)


def with_srm(results: Sequence[RunResult], srm: Experiment, choices: RunResult) -> list[RunResult]:
    """Add SRM's view to the result of each of its sizes. `choices` is a run of SRM itself."""
    shares = list((choices.picked or {}).values())
    most_often, best = shares.index(max(shares)), best_place(results)
    marked = []
    for place, (result, candidate) in enumerate(zip(results, srm.candidates, strict=True)):
        penalty = candidate.guarantees.term(srm.settings.n) or float("inf")
        objective = result.empirical_risk.value + penalty
        selection = Selection(penalty, objective, shares[place], place == most_often, place == best)
        marked.append(replace(result, srm=selection))
    return marked
