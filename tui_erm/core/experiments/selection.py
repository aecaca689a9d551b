"""Structural risk minimisation over the classes of a sweep."""

from collections.abc import Sequence
from dataclasses import replace

from tui_erm.core.experiments.run import RunResult, Selection
from tui_erm.core.learners.exact.base import HypothesisClass
from tui_erm.core.settings import Settings
from tui_erm.core.theory.guarantees import Guarantees

LARGEST_TIE = 2e-4  # a wide interval is no reason to call two classes equal


def best_place(results: Sequence[RunResult]) -> int:
    """The first class whose mean true risk cannot be told from the least, since on a plateau the least is luck."""
    least = min((result.true_risk for result in results), key=lambda risk: risk.value)
    tolerance = min(1.5 * (least.high - least.value), LARGEST_TIE)
    return next(place for place, result in enumerate(results) if result.true_risk.value <= least.value + tolerance)


def select(classes: Sequence[HypothesisClass], results: Sequence[RunResult], settings: Settings) -> list[RunResult]:
    """SRM picks the least empirical risk plus VC term, with δ split evenly over the classes."""
    split = replace(settings, delta=settings.delta / len({each.vc_dimension for each in classes}))
    penalties = [Guarantees(each, split).vc_term(settings.n) or 0.0 for each in classes]
    objectives = [result.empirical_risk.value + penalty for result, penalty in zip(results, penalties, strict=True)]
    by_size = sorted(range(len(classes)), key=lambda place: classes[place].vc_dimension or 0)
    picked, best = min(by_size, key=objectives.__getitem__), by_size[best_place([results[place] for place in by_size])]
    return [
        replace(result, srm=Selection(penalties[index], objectives[index], index == picked, index == best))
        for index, result in enumerate(results)
    ]
