"""Cutting a sample into folds. Once its points are in random order, a fold is simply a run of them."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import Any

import numpy as np
from msgspec.structs import replace

from tui_erm.core.numerics.arrays import Floats, Numbers
from tui_erm.core.sample import Draw, Sample


class SharesFolds(ABC):
    """A learner whose candidates can be cross-validated faster than by one fit after another."""

    @abstractmethod
    def fold_scores(self, candidates: Sequence[Any], sample: Sample, folds: int) -> Floats | None:
        """Each one's mean risk on the folds that it was not fitted on, or None where this sample has no shortcut."""

    @abstractmethod
    def folds_cost(self, candidates: Sequence[Any], n: int, folds: int) -> float | None:
        """Rough nanoseconds for that, with the last fit."""


def shuffled(sample: Sample) -> Sample:
    """Copies come side by side. This spreads them over the folds, as shuffling any data with copies does."""
    order = sample.generator(Draw.FOLDS).permutation(sample.n)
    return replace(sample, x=sample.x[order], y=sample.y[order])


def fold_sizes(n: int, folds: int) -> list[int]:
    """As equal as can be, with the larger first. With as many folds as points, or more, each point is one."""
    size, larger = divmod(n, count := min(folds, n))
    return [size + 1] * larger + [size] * (count - larger)


def splits(sample: Sample, folds: int) -> Iterator[tuple[Sample, Sample]]:
    """For each fold, the other points and then its own."""
    sizes = fold_sizes(sample.n, folds)
    for size, end in zip(sizes, accumulate(sizes), strict=True):
        start = end - size
        x, y = (np.concatenate([values[:start], values[end:]]) for values in (sample.x, sample.y))
        fold = replace(sample, x=sample.x[start:end], y=sample.y[start:end], n=size)
        yield replace(sample, x=x, y=y, n=sample.n - size), fold


def side_by_side(sample: Sample, folds: int) -> Iterator[tuple[Numbers, Numbers, Numbers, Numbers]]:
    """The same as arrays [fold, point], for the folds of each size: x and y of the other points, and of its own."""
    done = 0
    for size, count in Counter(fold_sizes(sample.n, folds)).items():
        starts = done + size * np.arange(count)[:, None]
        before = np.arange(sample.n - size)
        others, inside = before + size * (before >= starts), starts + np.arange(size)
        yield sample.x[others], sample.y[others], sample.x[inside], sample.y[inside]
        done += size * count
