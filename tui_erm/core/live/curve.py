"""ERM's risks against N."""

import math
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from tui_erm.core.learners.exact.base import HypothesisClass
from tui_erm.core.live import sample
from tui_erm.core.live.lab import Lab
from tui_erm.core.numerics.arrays import Floats
from tui_erm.core.settings import LARGEST_N, Settings, round_numbers
from tui_erm.core.theory.guarantees import Guarantees

LATTICE = sorted({*round_numbers(10**3, (1, 2, 3, 4, 7)), *round_numbers(LARGEST_N, (1, 3))})


@dataclass(frozen=True)
class Curve:
    """Means over the trials at each N, and the δ and 1 − δ quantiles of the true risk."""

    n: Floats
    trials: Floats
    empirical: Floats
    true: Floats
    low: Floats
    high: Floats


def reach(hypotheses: HypothesisClass, settings: Settings) -> int:
    """Where the N axis ends: a power of ten, so that the axis seldom moves."""
    largest = max(10**4, settings.n, Guarantees(hypotheses, settings).needed("uniform") or 0)
    return int(min(LARGEST_N, 10 ** math.ceil(math.log10(largest))))


def curve(lab: Lab) -> Callable[[], Curve | None]:
    hypotheses, settings = lab.question.hypotheses, lab.question.settings
    end = min(reach(hypotheses, settings), hypotheses.largest_n)
    runs = {n: lab.grow(hypotheses, n) for n in LATTICE if n <= end}
    at_cursor, shares = sample.trials(lab), sorted([settings.delta, 1 - settings.delta])

    def read() -> Curve | None:
        found = {n: run.value for n, run in runs.items()} | {settings.n: at_cursor()}
        rows = [
            (n, len(each.true), each.empirical.mean(), each.true.mean(), *_quantiles(each.true, shares))
            for n, each in sorted(found.items())
            if each
        ]
        return Curve(*np.array(rows).T) if rows else None

    return read


def _quantiles(values: Floats, shares: list[float]) -> Floats:
    ranks = [max(0, math.ceil(share * len(values) - 1e-9) - 1) for share in shares]
    return np.sort(values)[ranks]
