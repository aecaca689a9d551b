"""Gradient boosted trees on the log loss. Each feature is first cut into at most 32 bins, and splits fall between bins.

A tree's nodes are numbered from 1 at the root, and node k has the children 2k and 2k + 1. A point goes to the second
child if its bin of `feature[k]` is above `last[k]`. The nodes from 2^depth on are the leaves.
"""

from functools import partial

import numpy as np

from tui_erm.core.learners.trained.loops.compiled import (
    Bytes,
    Bytes2,
    Doubles,
    Doubles2,
    Doubles3,
    Labels,
    Number,
    Places2,
    Singles,
    Singles2,
    compiled,
    part,
    sigmoid,
    single,
)
from tui_erm.core.learners.trained.run import Rule, Run
from tui_erm.core.numerics.arrays import Bools, Numbers
from tui_erm.core.shapes import Boxes

byte = np.uint8  # holds any node's number, and the processor compares dozens at once
BINS = 32
NO_CUT = np.finfo(single).max  # above every input
LEAST_GAIN = 1e-9  # anything less is rounding


@compiled
def find_cuts(ordered: Singles2) -> Singles2:
    """Each feature's cuts, halfway between two of its sorted values: at every change, or else at its quantiles."""
    features, n = ordered.shape
    cuts = np.full((features, BINS - 1), NO_CUT, single)
    starts = np.empty(n + 1, np.int64)  # of each run of equal values
    for f in range(features):
        runs = 0
        for i in range(n):
            if i == 0 or ordered[f, i] > ordered[f, i - 1]:
                starts[runs] = i
                runs += 1
        starts[runs] = n
        count = 0
        for run in range(1, runs):
            below = (starts[run - 1] + starts[run]) * BINS // (2 * n)  # the quantile of a run's middle
            above = (starts[run] + starts[run + 1]) * BINS // (2 * n)
            if runs <= BINS or above > below:
                cuts[f, count] = (ordered[f, starts[run] - 1] + ordered[f, starts[run]]) / 2
                count += 1
    return cuts


@compiled
def find_bins(x: Singles2, cuts: Singles2) -> Bytes2:
    """A value's bin is the number of cuts at or below it."""
    bins = np.zeros(x.shape, np.uint8)
    for f in range(len(x)):
        for cut in cuts[f]:
            for i in range(x.shape[1]):
                bins[f, i] += x[f, i] >= cut
    return bins


@part
def best_split(sums: Doubles3) -> tuple[int, int]:
    """The feature and the last bin on the left that lower the loss most, from one node's G and H in each bin."""
    all_g = all_h = 0.0
    for b in range(BINS):
        all_g += sums[0, b, 0]
        all_h += sums[0, b, 1]
    best, feature, last = all_g * all_g / (all_h + 1) + LEAST_GAIN, 0, BINS  # by default, every point goes left
    for f in range(len(sums)):
        g = h = 0.0
        for b in range(BINS - 1):
            g += sums[f, b, 0]
            h += sums[f, b, 1]
            gain = g * g / (h + 1) + (all_g - g) * (all_g - g) / (all_h - h + 1)
            if gain > best:
                best, feature, last = gain + LEAST_GAIN, f, b
    return feature, last


@part
def descend(bins: Bytes, last: int, k: int, node: Bytes) -> int:
    """Move node k's points to its children. Returns how many go to the second."""
    parent, first_child, last_bin = byte(k), byte(2 * k), byte(last)
    count = 0
    for i in range(len(node)):
        here, above = node[i] == parent, bins[i] > last_bin
        node[i] = byte(first_child + above) if here else node[i]
        count += here & above
    return count


@part
def sum_by_bin(bins_by_point: Bytes2, slope: Singles, bend: Singles, node: Bytes, k: int, sums: Doubles3) -> None:
    """G and H: the sums of the slopes and bends of node k's points, in each bin of each feature."""
    points, count = np.empty(len(node), np.uint32), 0
    for i in range(len(node)):
        points[count] = i
        count += node[i] == k
    sums.ravel().fill(0)
    for i in points[:count]:
        g, h = slope[i], bend[i]
        for f in range(len(sums)):
            b = bins_by_point[i, f]
            sums[f, b, 0] += g
            sums[f, b, 1] += h


@part
def subtract(whole: Doubles, share: Doubles, rest: Doubles) -> None:
    for i in range(len(whole)):
        rest[i] = whole[i] - share[i]


@part
def newton_step(sums: Doubles2) -> float:
    """For the score of the points in these bins."""
    g = h = 0.0
    for b in range(len(sums)):
        g += sums[b, 0]
        h += sums[b, 1]
    return -g / (h + 1)


@compiled
def train(
    bins: Bytes2, y: Labels, score: Singles, feature: Places2, last: Bytes2, leaf: Singles2, rate: Number
) -> None:
    """Grow one tree for each row of `leaf`, and add it to the points' scores."""
    (features, n), leaves = bins.shape, feature.shape[1]
    bins_by_point = np.ascontiguousarray(bins.T)
    slope, bend, node = np.empty(n, single), np.empty(n, single), np.empty(n, byte)
    sums = np.empty((leaves, features, BINS, 2))
    for tree in range(len(leaf)):
        for i in range(n):
            chance = sigmoid(score[i])
            slope[i], bend[i], node[i] = chance - single(y[i]), chance * (single(1) - chance), 1
        sum_by_bin(bins_by_point, slope, bend, node, 1, sums[1])

        points = np.zeros(2 * leaves, np.int64)  # in each node
        points[1] = n
        for k in range(1, leaves):
            if not points[k]:
                continue
            f, b = best_split(sums[k])
            feature[tree, k], last[tree, k] = f, b
            points[2 * k + 1] = descend(bins[f], b, k, node)
            points[2 * k] = points[k] - points[2 * k + 1]
            if 2 * k < leaves:  # the larger child's sums need no pass over its points
                smaller = 2 * k + (points[2 * k + 1] < points[2 * k])
                sum_by_bin(bins_by_point, slope, bend, node, smaller, sums[smaller])
                subtract(sums[k].ravel(), sums[smaller].ravel(), sums[smaller ^ 1].ravel())
            else:
                leaf[tree, 2 * k] = rate * newton_step(sums[k, f, : b + 1])
                leaf[tree, 2 * k + 1] = rate * newton_step(sums[k, f, b + 1 :])

        for i in range(n):
            score[i] += leaf[tree, node[i]]


@compiled
def add_up(bins: Bytes2, feature: Places2, last: Bytes2, leaf: Singles2) -> Singles:
    """Each point's score: the sum of the leaves that it reaches."""
    n = bins.shape[1]
    score, node = np.zeros(n, single), np.empty(n, byte)
    for tree in range(len(leaf)):
        node.fill(1)
        for k in range(1, feature.shape[1]):
            descend(bins[feature[tree, k]], last[tree, k], k, node)
        for i in range(n):
            score[i] += leaf[tree, node[i]]
    return score


def as_inputs(x: Numbers) -> Singles2:
    return np.ascontiguousarray(x, single)


class Trees(Run):
    """Grown trees never change, so every rule shares them."""

    def __init__(self, x: Numbers, y: Bools, rounds: int, depth: int, rate: float) -> None:
        x = as_inputs(x)
        self.y, self.rate = y, rate
        self.cuts = find_cuts(np.sort(x))
        self.bins, self.score = find_bins(x, self.cuts), np.zeros(len(y), single)
        self.feature, self.last = np.zeros((rounds, 2**depth), np.uint16), np.zeros((rounds, 2**depth), np.uint8)
        self.leaf = np.zeros((rounds, 2 * 2**depth), single)

    def advance(self, steps: int) -> None:
        new = slice(self.step, self.step + steps)
        train(self.bins, self.y, self.score, self.feature[new], self.last[new], self.leaf[new], self.rate)
        self.step += steps

    def rule(self) -> Rule:
        trees = self.feature, self.last, self.leaf[: self.step]
        return Rule(partial(_scores, self.cuts, trees), partial(_boxes, self.cuts, trees))


Forest = tuple[Places2, Bytes2, Singles2]


def _scores(cuts: Singles2, trees: Forest, x: Numbers) -> Singles:
    return add_up(find_bins(as_inputs(x), cuts), *trees)


def _boxes(cuts: Singles2, trees: Forest) -> Boxes:
    """On the plane, the sum is constant on each cell of the grid of bins."""
    x_edges, y_edges = (edges[edges < NO_CUT].astype(float) for edges in cuts)
    cells = np.indices((len(x_edges) + 1, len(y_edges) + 1), np.uint8)
    positive = add_up(cells.reshape(2, -1), *trees) >= 0
    return Boxes(x_edges, y_edges, positive.reshape(cells.shape[1:]))
