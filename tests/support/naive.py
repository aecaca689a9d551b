"""ERM done the slow way, point by point and member by member. It shares no mathematics with the package."""

import math
from fractions import Fraction
from itertools import combinations_with_replacement, pairwise, product
from statistics import NormalDist

from scipy.optimize import brentq

NUDGE = 1e-9


class World:
    """A distribution on a line, rebuilt from its scenario keys."""

    def __init__(self, distribution):
        self.keys, noise = distribution, distribution.noise
        self.flip = {1: getattr(noise, "positive", noise), -1: getattr(noise, "negative", noise)}
        if distribution.kind == "gaussians":
            self.normals = {1: distribution.positive, -1: distribution.negative}
            self.normals = {y: NormalDist(each.mean, each.sd) for y, each in self.normals.items()}
            self.low, self.high = 0, 400
        elif distribution.kind == "circle":
            self.low, self.high, self.positive = 0, distribution.outer_area, [(0, distribution.inner_area)]
        else:
            self.low, self.high, self.positive = distribution.low, distribution.high, distribution.positive

    def _clean_mass(self, a, b, y):
        a, b = max(a, self.low), min(b, self.high)
        if a >= b:
            return 0
        if self.keys.kind == "gaussians":
            prior = self.keys.prior if y > 0 else 1 - self.keys.prior
            return prior * (self.normals[y].cdf(b) - self.normals[y].cdf(a))
        inside = sum(max(0, min(b, end) - max(a, start)) for start, end in self.positive)
        return (inside if y > 0 else b - a - inside) / (self.high - self.low)

    def mass(self, a, b, y):
        return (1 - self.flip[y]) * self._clean_mass(a, b, y) + self.flip[-y] * self._clean_mass(a, b, -y)

    def quantile(self, share):
        below = lambda x: self.mass(-math.inf, x, 1) + self.mass(-math.inf, x, -1) - share  # noqa: E731
        return brentq(below, self.low, self.high, xtol=1e-13)

    def landmarks(self):
        if self.keys.kind != "gaussians":
            return [end for interval in self.positive for end in interval]
        lean = lambda x: self.mass(x - 1e-4, x + 1e-4, 1) - self.mass(x - 1e-4, x + 1e-4, -1)  # noqa: E731
        return [brentq(lean, 160, 185)]

    def draw(self, rng):
        if self.keys.kind == "gaussians":
            y = 1 if rng.random() < self.keys.prior else -1
            x = rng.gauss(self.normals[y].mean, self.normals[y].stdev)
        else:
            x = rng.uniform(self.low, self.high)
            y = 1 if any(start <= x <= end for start, end in self.positive) else -1
        return x, -y if rng.random() < self.flip[y] else y

    def member(self, edges, labels):
        """The label is labels[i] between edges[i - 1] and edges[i]."""
        pieces = zip(pairwise([-math.inf, *edges, math.inf]), labels, strict=True)
        risk = sum(self.mass(a, b, -label) for (a, b), label in pieces)
        return lambda x: labels[sum(x >= edge for edge in edges)], risk


class Shifting(World):
    """Classes are laid out on the first world, and their risks are taken under a mixture with the second."""

    def __init__(self, first, second, share):
        super().__init__(first.keys)
        self.first, self.second, self.share = first, second, share
        self.quantile, self.landmarks = first.quantile, first.landmarks

    def mass(self, a, b, y):
        return (1 - self.share) * self.first.mass(a, b, y) + self.share * self.second.mass(a, b, y)


class Rows:
    """A table as a population."""

    def __init__(self, table):
        self.data, self.noise = table.data, table.noise
        self.labels = [1 if label else -1 for label in self.data.labels]

    def draw(self, rng):
        row = rng.randrange(len(self.labels))
        return row, -self.labels[row] if rng.random() < self.noise else self.labels[row]

    def member(self, calls):
        chances = [self.noise if call == y else 1 - self.noise for call, y in zip(calls, self.labels, strict=True)]
        return calls.__getitem__, sum(chances) / len(chances)


def world_of(scenario):
    return (Rows if scenario.distribution.kind == "table" else World)(scenario.distribution)


def questions(data):
    """For each stump, every row's answer. A missing number sorts below all others."""
    for name, column in data.features.items():
        values = [-math.inf if math.isnan(value) else value for value in column]
        for cut in sorted(set(values)):
            yield [value == cut if name in data.categories else value >= cut for value in values]


def places(scenario, x):
    """On the circle, a point's place is the area of the disc through it."""
    return [math.pi * (a * a + b * b) for a, b in x.tolist()] if scenario.distribution.kind == "circle" else x.tolist()


def members(scenario, world, points):
    """(predict, risk) pairs in the order that `first` prefers. An infinite class gives those that could matter."""
    family, size = scenario.family, scenario.value("hypotheses")
    if family.kind == "predictions":
        return [world.member([1 if call else -1 for call in calls]) for calls in world.data.predictions.values()]
    if family.kind == "stumps":
        return [
            world.member([sign if yes else -sign for yes in says]) for sign in (1, -1) for says in questions(world.data)
        ]
    near = sorted([*(x + nudge for x, _ in points for nudge in (-NUDGE, NUDGE)), *world.landmarks()])
    if family.kind == "intervals":
        ends = combinations_with_replacement([-math.inf, *near, math.inf], 2 * family.k)
        return [world.member(edges, [-1, 1] * family.k + [-1]) for edges in ends]
    if family.kind == "memorizer":
        edges = [world.quantile(cell / size.bits) for cell in range(1, size.bits)]
        return [world.member(edges, labels) for labels in product((-1, 1), repeat=size.bits)]
    low, high = (family.low, family.high) if family.kind == "thresholds" else (0, world.high)
    if not size.finite:
        cuts = [low, *(cut for cut in near if low < cut < high), high]
    elif size.count == 1:
        cuts = [(low + high) / 2]
    else:
        cuts = [low + (high - low) * index / (size.count - 1) for index in range(size.count)]
    if family.include_target and size.finite:
        target = next(mark for mark in world.landmarks() if low < mark < high)
        cuts[min(range(len(cuts)), key=lambda index: round(abs(cuts[index] - target), 9))] = target
    return [world.member([cut], (-1, 1) if family.kind == "thresholds" else (1, -1)) for cut in cuts]


def erm(hypotheses, points):
    """The least empirical risk, the true risks of the members that reach it, and the largest gap."""
    scores = [(sum(predict(x) != y for x, y in points) / len(points), risk) for predict, risk in hypotheses]
    least = min(empirical for empirical, _ in scores)
    tied = [risk for empirical, risk in scores if empirical == least]
    return least, tied, max(abs(empirical - risk) for empirical, risk in scores)


def naive_hypergeometric(errors, n, dimension, delta):
    if errors == n:
        return 1
    total = 5 * n
    chance = Fraction(delta) / (4 * sum(math.comb(total, i) for i in range(dimension + 1)))

    def tail(bad):
        ways = sum(math.comb(bad, i) * math.comb(total - bad, n - i) for i in range(errors + 1))
        return Fraction(ways, math.comb(total, n))

    fewest = next(bad for bad in range(total + 1) if tail(bad) <= chance)
    return max(1, fewest - 1 - errors) / (4 * n)
