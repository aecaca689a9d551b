"""The questions that stumps ask of a table: "is it at least this?" of a number, and "is it this?" of a category."""

import numpy as np
from msgspec import Struct

from tui_erm.core.distributions.dataset import MISSING, Dataset
from tui_erm.core.numerics.arrays import Bools, Ints
from tui_erm.notation import exactly, shortened

SEARCH_COST = 8  # of a binary search, in entries of a table


class Questions(Struct, frozen=True, eq=False):
    """Those asked of one feature. They are the members from `start` up to `stop`.

    They keep nothing for each row, since dozens of sizes may be in use at once.
    """

    data: Dataset
    feature: str
    ranks: Ints  # of the distinct values that have a question, in rising order
    start: int

    @property
    def stop(self) -> int:
        return self.start + len(self.ranks)

    @property
    def is_category(self) -> bool:
        return self.feature in self.data.categories

    def answers(self, member: int, points: Ints) -> Bools:
        theirs, asked = self.data.point_ranks[self.feature][points], self.ranks[member - self.start]
        return theirs == asked if self.is_category else theirs >= asked

    def places(self, points: Ints) -> Ints:
        """For each point: the first member to call its number −1, or the one to call its category +1; else `stop`."""
        theirs = self.data.point_ranks[self.feature][points]
        passed = self._count_up_to(theirs)
        if not self.is_category:
            return self.start + passed
        return np.where(self.ranks[passed - 1] == theirs, self.start + passed - 1, self.stop)

    def _count_up_to(self, ranks: Ints) -> Ints:
        """How many questions are about each of these ranks or a lower one."""
        distinct = len(self.data.rankings[self.feature].distinct)
        if len(self.ranks) == distinct:
            return ranks + 1
        if SEARCH_COST * ranks.size < distinct:
            return np.searchsorted(self.ranks, ranks, side="right")
        return np.bincount(self.ranks + 1, minlength=distinct + 1).cumsum()[ranks + 1]

    def value(self, member: int) -> float:
        return float(self.data.rankings[self.feature].distinct[self.ranks[member - self.start]])

    def name(self, member: int, reverse: bool) -> str:
        """The rows that a member calls +1, in words."""
        feature, value = shortened(self.feature), self.value(member)
        if self.is_category:
            category = self.data.categories[self.feature][int(value)]
            if category == MISSING:
                return f"{feature} is {'not ' if reverse else ''}missing"
            return f"{feature} {'≠' if reverse else '='} {shortened(category)}"
        if np.isnan(value):  # nothing sorts below a gap
            return "always −1" if reverse else "always +1"
        has_gaps = np.isnan(self.data.rankings[self.feature].distinct[0])
        if has_gaps and value == -np.inf:
            return f"{feature} is {'' if reverse else 'not '}missing"
        return f"{feature} {'<' if reverse else '≥'} {exactly(value)}{' or missing' if reverse and has_gaps else ''}"


def first_questions(data: Dataset, count: int) -> tuple[list[Questions], int]:
    """That many, the coarsest first, for each feature that gets any; and the member that asks the finest."""
    rounds = [_rounds(data, feature) for feature in data.features]
    order = np.argsort(np.concatenate(rounds), kind="stable")
    kept = np.zeros(len(order), bool)
    kept[order[:count]] = True
    ends = np.cumsum([len(each) for each in rounds])
    asked: list[Questions] = []
    for feature, kept_here in zip(data.features, np.split(kept, ends[:-1]), strict=True):
        if len(ranks := np.flatnonzero(kept_here)):
            asked.append(Questions(data, feature, ranks.astype(np.int32), asked[-1].stop if asked else 0))
    return asked, int(np.count_nonzero(kept[: order[count - 1]]))


def _rounds(data: Dataset, feature: str) -> Ints:
    """For each distinct value, the round in which it is asked about. Each round doubles the questions."""
    distinct, ranks = data.rankings[feature]
    count = len(distinct)
    rounds = np.full(count, 64, np.int8)
    if feature in data.categories:  # the commonest first
        rounds[np.argsort(-np.bincount(ranks), kind="stable")] = np.frexp(np.arange(1, count + 1))[1]
        return rounds
    for level in range(count.bit_length(), 0, -1):  # by repeated halving
        rounds[np.arange(1, 2**level) * count >> level] = level
    return rounds
