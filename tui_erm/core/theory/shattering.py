"""Which labellings a class can give to a few points. Coordinates are whole numbers, so every decision is exact."""

import math
from collections.abc import Callable, Iterator
from functools import lru_cache, partial
from itertools import combinations, groupby, pairwise, product

from msgspec import Struct

from tui_erm.core.theory.bounds import log_sauer

Point = tuple[int, int]
Labelling = tuple[bool, ...]
Rule = Callable[[float, float], bool]  # a member: whether it calls (x, y) +1
BOARD_POINTS = 10


class Shapes(Struct, frozen=True):
    """A class of the VC view. One on a line looks only at x."""

    on_line: bool
    vc_dimension: int | None
    find: Callable[[tuple[Point, ...], Labelling], Rule | None]
    log_growth: Callable[[int], float] | None  # None where only Sauer's bound is known

    def member(self, points: tuple[Point, ...], labels: Labelling) -> Rule | None:
        """A member that gives these labels, if any does."""
        rule = self.find(points, labels)
        fits = rule and all(rule(*point) == label for point, label in zip(points, labels, strict=True))
        return rule if fits else None

    def conflict(self, points: tuple[Point, ...], labels: Labelling) -> Labelling:
        """Where no member gives these labels: those of some points that no member fits, none of which can be spared."""
        for spared in reversed(range(len(points))):
            others = points[:spared] + points[spared + 1 :], labels[:spared] + labels[spared + 1 :]
            if not self.member(*others):
                points, labels = others
        return labels

    def log_sauer(self, n: int) -> float:
        return log_sauer(n, n if self.vc_dimension is None else self.vc_dimension)


@lru_cache(maxsize=32)
def labellings(shapes: Shapes, points: tuple[Point, ...]) -> frozenset[Labelling]:
    """Every labelling that some member gives."""
    return frozenset(labels for labels in product((False, True), repeat=len(points)) if shapes.member(points, labels))


# Each finder proposes the one member that must work if any does; `Shapes.member` checks it.


def _positives(points: tuple[Point, ...], labels: Labelling) -> list[Point]:
    return [point for point, label in zip(points, labels, strict=True) if label]


def _threshold(points: tuple[Point, ...], labels: Labelling) -> Rule:
    cut = min((x for x, _ in _positives(points, labels)), default=math.inf) - 0.5
    return lambda x, y: x >= cut


def _intervals(k: int, points: tuple[Point, ...], labels: Labelling) -> Rule:
    ordered = sorted(zip(points, labels, strict=True))
    runs = [[x for (x, _), _ in run] for label, run in groupby(ordered, key=lambda pair: pair[1]) if label][:k]
    return lambda x, y: any(run[0] - 0.5 <= x <= run[-1] + 0.5 for run in runs)


def _rectangle(points: tuple[Point, ...], labels: Labelling) -> Rule:
    if not (inside := _positives(points, labels)):
        return lambda x, y: False
    xs, ys = zip(*inside, strict=True)
    left, right, bottom, top = min(xs) - 0.5, max(xs) + 0.5, min(ys) - 0.5, max(ys) + 0.5
    return lambda x, y: left <= x <= right and bottom <= y <= top


def _memorised(points: tuple[Point, ...], labels: Labelling) -> Rule:
    seen = set(_positives(points, labels))
    return lambda x, y: (round(x), round(y)) in seen


def _half_plane(points: tuple[Point, ...], labels: Labelling) -> Rule | None:
    if len(set(labels)) < 2:
        return lambda x, y: any(labels)
    if (found := _separators(points).get(labels)) is None:
        return None
    _, a, b, twice_offset = found
    return lambda x, y: 2 * (a * x + b * y) > twice_offset


@lru_cache(maxsize=32)
def _separators(points: tuple[Point, ...]) -> dict[Labelling, tuple[float, int, int, int]]:
    """The widest separator of each labelling that has one: its margin, its normal and twice its offset."""
    found: dict[Labelling, tuple[float, int, int, int]] = {}
    for a, b in _normals(points):
        heights = [a * x + b * y for x, y in points]
        levels = sorted(set(heights))
        for low, high in pairwise(levels):
            labels = tuple(height > low for height in heights)
            found[labels] = max(found.get(labels, (0, 0, 0, 0)), ((high - low) / math.hypot(a, b), a, b, low + high))
    return found


def _normals(points: tuple[Point, ...]) -> Iterator[Point]:
    """Two disjoint hulls are closest between two corners, or between a corner and a side."""
    for (x1, y1), (x2, y2) in combinations(sorted(set(points)), 2):
        dx, dy = x2 - x1, y2 - y1
        yield from ((dx, dy), (-dx, -dy), (dy, -dx), (-dy, dx))


@lru_cache(maxsize=32)
def shapes_named(name: str, k: int = 1) -> Shapes:
    return {
        "thresholds": Shapes(True, 1, _threshold, lambda n: math.log(n + 1)),
        "intervals": Shapes(True, 2 * k, partial(_intervals, k), lambda n: log_sauer(n, 2 * k)),
        "half-planes": Shapes(False, 3, _half_plane, lambda n: math.log(n * n - n + 2) if n else 0.0),
        "rectangles": Shapes(False, 4, _rectangle, None),
        "memorizer": Shapes(False, None, _memorised, lambda n: n * math.log(2)),
    }[name]
