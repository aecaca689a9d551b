"""Nearest neighbours: a memorizer that does generalise, since a new point gets the label of the points near it."""

import math
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Annotated, ClassVar, Self

import numpy as np

from tui_erm.core.distributions.base import Distribution
from tui_erm.core.distributions.line import Line
from tui_erm.core.distributions.plane import Plane
from tui_erm.core.distributions.table import Table
from tui_erm.core.learners.base import Family, Learner
from tui_erm.core.learners.folds import SharesFolds, splits
from tui_erm.core.learners.optional import PLAIN_COST
from tui_erm.core.learners.trained.inputs import inputs_of
from tui_erm.core.numerics.arrays import Bools, Floats, Ints, Numbers
from tui_erm.core.numerics.dropping import drop_if_unwanted
from tui_erm.core.parameter import Parameter
from tui_erm.core.predictor import Predictor, Stretches
from tui_erm.core.sample import Sample

Vote = Callable[[Numbers], Bools]  # from points to labels
Poll = Callable[[Numbers], Iterator[Bools]]  # from points to their neighbours' labels
STOPS = (1, 3, 5, 9, 15, 25, 51, 101)
FEW_INPUTS, MANY_POINTS = 4, 1000  # a KD-tree pays only with both
PAIRS_AT_ONCE = 2**16  # of distances, which then stay in the processor's cache
FEW_NEIGHBOURS = 15  # up to here, among few points, taking the nearest again and again beats a shortlist
QUADRATURE_POINTS = 25_000  # that a ragged boundary takes


class Neighbours(Family, frozen=True, tag="neighbours"):
    who: ClassVar[str] = "The nearest-neighbour rule"
    about: ClassVar[str] = "The nearest points vote."
    neighbours: Annotated[
        int,
        Parameter("How many of the nearest points vote, or all N if fewer.", 1, 1000, STOPS, "simpler", is_size=True),
    ] = 1

    def learner(self, distribution: Distribution) -> Learner:
        self.require(distribution, Line, Plane, Table, needs="labelled points on a line, the plane or a table")
        return NearestNeighbours(distribution, self.neighbours)


class NearestNeighbours(Learner, SharesFolds):
    def __init__(self, distribution: Distribution, neighbours: int) -> None:
        self.distribution, self.neighbours = distribution, neighbours
        self.columns = inputs_of(distribution) if isinstance(distribution, Table) else None
        self.shaped = distribution.domain == "line"

    def fit(self, sample: Sample, rng: np.random.Generator) -> Predictor:
        count, distribution = min(self.neighbours, len(sample.y)), self.distribution
        name = "the nearest point's label" if count == 1 else f"a vote of the {count} nearest"
        vote = partial(_vote, self._poll(sample, count))
        if isinstance(distribution, Table):
            said = np.full(len(distribution.data.all_points.labels), -1, np.int8)
            return Predictor(name, partial(_once_a_row, vote, said))
        if isinstance(distribution, Line) and self.shaped:
            return distribution.predictor(name, _stretches(vote, np.sort(sample.x), count))
        return Predictor(name, vote)

    def fold_scores(self, candidates: Sequence[Self], sample: Sample, folds: int) -> Floats:
        counts = [each.neighbours for each in candidates]
        return np.mean([self._risks_aside(counts, *split) for split in splits(sample, folds)], axis=0)

    def folds_cost(self, candidates: Sequence[Self], n: int, folds: int) -> float:
        return 2 * self.cost(n) + folds * PLAIN_COST

    def _risks_aside(self, counts: Sequence[int], sample: Sample, aside: Sample) -> list[float]:
        """On other points, the risk of the vote of each of these numbers of neighbours. One search serves them all."""
        votes = np.concatenate(list(self._poll(sample, min(max(counts), sample.n))(aside.x)))
        return [np.count_nonzero(_majority(votes[:, :count]) != aside.y) / aside.n for count in counts]

    def _poll(self, sample: Sample, count: int) -> Poll:
        read = self._reader(sample.x)
        return partial(_ballots, _search_in(read(sample.x), count), read, sample.y)

    def _reader(self, sample_x: Numbers) -> Callable[[Numbers], Floats]:
        """From points to rows of inputs, which have mean 0 and sd 1 on the sample. One that is constant there is 0."""
        if self.columns:
            read = self.columns.standardised(sample_x)
            return lambda x: read(x).T
        seen = self.distribution.features(sample_x)
        mean, sd = seen.mean(axis=0), np.where(np.ptp(seen, axis=0) > 0, seen.std(axis=0), np.inf)
        return lambda x: (self.distribution.features(x) - mean) / sd

    def cost(self, n: int) -> float:
        """The default knows nothing of a table's size."""
        inputs = self.columns.count if self.columns else 2
        asked = (
            self.distribution.rows
            if isinstance(self.distribution, Table)
            else n + QUADRATURE_POINTS * (not self.shaped)
        )
        count = min(self.neighbours, n)
        if _suits_a_tree(n, inputs):
            return 3e5 + asked * (800 + 150 * count)
        return 3e5 + asked * (20 + 5 * inputs + n * (0.4 + 0.03 * inputs + 0.1 * min(count, 10)))


def _vote(poll: Poll, x: Numbers) -> Bools:
    return np.concatenate([np.empty(0, bool), *map(_majority, poll(x))])


def _majority(votes: Bools) -> Bools:
    """Of each row. A tied vote goes to the first, who is the very nearest."""
    lead = 2 * votes.sum(axis=1) - votes.shape[1]
    return np.where(lead == 0, votes[:, 0], lead > 0)


def _ballots(
    search: Callable[[Floats], Ints], read: Callable[[Numbers], Floats], y: Bools, x: Numbers
) -> Iterator[Bools]:
    """The labels of each point's neighbours, for a few thousand points at a time."""
    for start in range(0, len(x), step := max(1, min(4096, 2**24 // len(y)))):
        drop_if_unwanted()
        yield y[search(read(x[start : start + step]))]


def _once_a_row(vote: Vote, said: Numbers, rows: Ints) -> Bools:
    """A trial asks about the sample's rows twice: for the empirical risk, and then with all the others."""
    new = rows[said[rows] < 0]
    said[new] = vote(new)
    return said[rows] > 0


def _stretches(vote: Vote, x: Floats, count: int) -> Stretches:
    """On a line the nearest point, and the nearest `count`, change only midway between two points."""
    edges = np.unique(np.append(x[:-1] + x[1:], x[:-count] + x[count:]) / 2)
    ends = np.concatenate([[x[0] - np.ptp(x)], edges, [x[-1] + np.ptp(x)]])
    return Stretches(edges, vote((ends[:-1] + ends[1:]) / 2)).merged()


# The search. For each row of inputs it gives the places of the nearest points, the very nearest first.


def _suits_a_tree(points: int, inputs: int) -> bool:
    return inputs <= FEW_INPUTS and points >= MANY_POINTS


def _search_in(points: Floats, count: int) -> Callable[[Floats], Ints]:
    if _suits_a_tree(*points.shape):
        from scipy.spatial import KDTree  # slow to import

        tree = KDTree(points)
        return lambda rows: np.reshape(tree.query(rows, count)[1], (len(rows), count))
    weights = np.vstack([-2 * points.T, np.square(points).sum(axis=1)])
    return partial(_compare_all, weights, count)


def _compare_all(weights: Floats, count: int, rows: Floats) -> Ints:
    """|p − x|² is |p|² − 2p·x plus a term that all p share, so one matrix product ranks them."""
    rows = np.column_stack([rows, np.ones(len(rows))])
    step = max(32, PAIRS_AT_ONCE // weights.shape[1])
    return np.concatenate([_least(rows[start : start + step] @ weights, count) for start in range(0, len(rows), step)])


def _least(distances: Floats, count: int) -> Ints:
    if count > (FEW_NEIGHBOURS if distances.shape[1] < MANY_POINTS else 5):
        places = _shortlist(distances, count)
        return np.take_along_axis(places, np.take_along_axis(distances, places, axis=1).argsort()[:, :count], axis=1)
    places = np.empty((len(distances), count), np.intp)
    for rank in range(count):
        places[:, rank] = distances.argmin(axis=1)
        distances[np.arange(len(distances)), places[:, rank]] = np.inf
    return places


def _shortlist(distances: Floats, count: int) -> Ints:
    """Deal the points into groups. The nearest are all in the `count` groups with the nearest members, or left over."""
    rows, points = distances.shape
    members = math.isqrt(points // count)
    groups = points // members
    dealt = members * groups
    nearest_member = distances[:, :dealt].reshape(rows, members, groups).min(axis=1)
    best_groups = nearest_member.argpartition(count - 1, axis=1)[:, :count]
    places = best_groups[:, None, :] + groups * np.arange(members)[:, None]
    return np.hstack([places.reshape(rows, -1), np.tile(np.arange(dealt, points), (rows, 1))])
