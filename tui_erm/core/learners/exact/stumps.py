"""Decision stumps: one question about one feature of a table, with either answer as +1.

The question is "is it at least this?" of a number, and "is it this?" of a category.
"""

from dataclasses import dataclass, replace

import numpy as np

from tui_erm.core.batch import Trials
from tui_erm.core.distributions.base import Distribution
from tui_erm.core.distributions.dataset import MISSING, Dataset
from tui_erm.core.distributions.table import Table
from tui_erm.core.learners.exact.base import LARGEST_GRID, HypothesisClass
from tui_erm.core.learners.exact.cells import TableCells
from tui_erm.core.learners.exact.erm import ExactFamily
from tui_erm.core.learners.exact.listed import CellClass
from tui_erm.core.learners.exact.stretches import Stretches
from tui_erm.core.numerics.arrays import Bools, Ints, Numbers
from tui_erm.core.numerics.lazy import cached_property
from tui_erm.core.numerics.maxima import RangeMaxima
from tui_erm.core.numerics.sampling import method_costs
from tui_erm.core.predictor import Predictor
from tui_erm.core.settings import Ties
from tui_erm.core.theory.size import Size
from tui_erm.notation import exactly, shortened, whole


def _possible_stumps(data: Dataset) -> int:
    return 2 * sum(len(ranking.distinct) for ranking in data.rankings.values())


class Stumps(ExactFamily, frozen=True, tag="stumps"):
    """A cut at every distinct value. With `hypotheses`, only that many: medians first, then quartiles, and so on."""

    hypotheses: int | float | str | None = None

    def build(self, distribution: Distribution) -> HypothesisClass:
        table = self.require(distribution, Table, needs="'table'")
        every = min(_possible_stumps(table.data), LARGEST_GRID)
        return TableStumps(table, every if self.hypotheses is None else self.count(Size.parse(self.hypotheses), every))

    def stops(self, distribution: Distribution) -> list[Size]:
        data = self.require(distribution, Table, needs="'table'").data
        every = min(_possible_stumps(data), LARGEST_GRID)
        levels = (2 * len(data.features) * (2**level - 1) for level in (1, 2, 3, 4, 5, 6, 8, 10, 13))
        chosen = self.count(self.on(distribution).size)
        return [Size(count) for count in sorted({2, every, chosen, *(count for count in levels if count < every)})]


@dataclass(frozen=True, eq=False)
class Cuts:
    """The questions asked of one feature. They are the members from `start` up to `stop`."""

    data: Dataset
    feature: str
    kept: Bools  # which of its distinct values have a question
    start: int

    @cached_property
    def stop(self) -> int:
        return self.start + int(np.count_nonzero(self.kept))

    @property
    def is_category(self) -> bool:
        return self.feature in self.data.categories

    def places(self) -> Ints:
        """For each row: the first member to call its number −1, or the one to call its category +1; else `stop`."""
        passed = self.start + np.cumsum(self.kept, dtype=np.int32)
        by_value = np.where(self.kept, passed - 1, self.stop) if self.is_category else passed
        return by_value[self.data.rankings[self.feature].ranks]

    def value(self, member: int) -> float:
        return float(self._values[member - self.start])

    @cached_property
    def _values(self) -> Numbers:
        return self.data.rankings[self.feature].distinct[self.kept]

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
        return f"{feature} {'<' if reverse else '≥'} {exactly(value)}{' or missing' if reverse and has_gaps else ''}"


class TableStumps(CellClass):
    """The first members say +1 where the answer is yes. The rest are their reverses, in the same order."""

    quick = False

    def __init__(self, table: Table, members: int) -> None:
        super().__init__(table, TableCells(table), members)
        self.table, self.questions = table, (members + 1) // 2

    @property
    def dropped_cuts(self) -> int:
        """The cuts that the limit, and not the user, keeps out."""
        return (_possible_stumps(self.table.data) - self.members) // 2 if self.members == LARGEST_GRID else 0

    @property
    def notes(self) -> list[str]:
        dropped = f"Dropped the {whole(self.dropped_cuts)} finest cuts, past the limit of {whole(LARGEST_GRID)} stumps"
        return [dropped] if self.dropped_cuts else []

    @property
    def record(self) -> dict[str, object]:
        return {"best_in_class": self.best.name, "dropped_cuts": self.dropped_cuts}

    @cached_property
    def _chosen(self) -> tuple[list[Cuts], Ints]:
        """Each feature's questions, and the questions that have a reverse."""
        data = self.table.data
        counts = [len(ranking.distinct) for ranking in data.rankings.values()]
        order = np.argsort(np.concatenate([_coarseness(count) for count in counts]), kind="stable")
        kept = np.zeros(len(order), bool)
        kept[order[: self.questions]] = True
        cuts: list[Cuts] = []
        for feature, kept_here in zip(data.features, np.split(kept, np.cumsum(counts)[:-1]), strict=True):
            cuts.append(Cuts(data, feature, kept_here, cuts[-1].stop if cuts else 0))
        # An odd size leaves the finest cut with no reverse.
        unpaired = [kept[: order[self.questions - 1]].sum()] if self.members % 2 else []
        reversible = np.delete(np.arange(self.questions, dtype=np.int32), np.array(unpaired, int))
        return [each for each in cuts if each.stop > each.start], reversible

    @property
    def _cuts(self) -> list[Cuts]:
        return self._chosen[0]

    @cached_property
    def _places(self) -> Ints:
        """places[feature, row]."""
        return np.array([cuts.places() for cuts in self._cuts], np.int32)

    def _unpack(self, index: int) -> tuple[int, int, bool]:
        """A member's feature, its question, and whether it is the reverse."""
        reverse = index >= self.questions
        question = int(self._chosen[1][index - self.questions]) if reverse else index
        return next(at for at, cuts in enumerate(self._cuts) if question < cuts.stop), question, reverse

    def name(self, index: int) -> str:
        feature, question, reverse = self._unpack(index)
        return self._cuts[feature].name(question, reverse)

    def member(self, index: int) -> Predictor:
        feature, question, _ = self._unpack(index)
        cuts = self._cuts[feature]
        has_cut = not (cuts.is_category or np.isnan(cuts.value(question)))
        return replace(super().member(index), cut=cuts.value(question) if has_cut else None, column=cuts.feature)

    def labels(self, members: Ints) -> Bools:
        return np.array([self._label_cells(*self._unpack(index)) for index in members])

    def _label_cells(self, feature: int, question: int, reverse: bool) -> Bools:
        places = self._places[feature][self.table.cells[0]]
        return (places == question if self._cuts[feature].is_category else places > question) != reverse

    def errors(self, tables: Numbers) -> Numbers:
        """Every member's errors, by a sum along each feature. A reverse errs where its twin does not."""
        negatives, positives = tables
        trials, kind = tables.shape[-1], np.promote_types(tables.dtype, np.int32)
        trial, cell = np.nonzero((negatives != positives).T)
        votes, rows = (positives[cell, trial] - negatives[cell, trial]).astype(kind), self.table.cells[0][cell]
        all_negatives, all_positives = (each.sum(axis=0, dtype=kind)[:, None] for each in tables)
        errors = np.empty((trials, self.members), kind)
        for cuts, places in zip(self._cuts, self._places, strict=True):
            width = cuts.stop - cuts.start + 1
            steps = np.zeros((trials, width), kind)
            np.add.at(steps.ravel(), trial * width + (places[rows] - cuts.start), votes)
            if cuts.is_category:
                errors[:, cuts.start : cuts.stop] = all_positives - steps[:, :-1]
            else:
                steps[:, :1] += all_negatives
                np.cumsum(steps[:, :-1], axis=1, out=errors[:, cuts.start : cuts.stop])
        twins = errors[:, self._chosen[1]] if self.members % 2 else errors[:, : self.questions]
        np.subtract(all_negatives + all_positives, twins, out=errors[:, self.questions :])
        return errors.T

    def cost(self, n: int) -> float:
        return min(self._listing_cost(n), self._stretches_cost(n))

    def given_cost(self, n: int) -> float:
        return super().given_cost(n) + self._listing_cost(n)

    def _listing_cost(self, n: int) -> float:
        rows, features = len(self.table.data.labels), len(self.table.data.features)
        return 100 + min(method_costs(rows, n)) + 5 * self.members + 4 * rows + 10 * features * min(n, rows)

    def _stretches_cost(self, n: int) -> float:
        data = self.table.data
        return np.inf if self.members % 2 else 3000 + 80 * (n + 1) * (len(data.features) + len(data.categories))

    def simulate(self, rng: np.random.Generator, n: int, trials: int, ties: Ties) -> Trials:
        """A small sample of a long table need not visit every member."""
        if self._listing_cost(n) <= self._stretches_cost(n):
            return super().simulate(rng, n, trials, ties)
        rows, labels = self.table.draw_points(rng, rng, trials * n)
        return self.stretches(rows.reshape(trials, n), labels.reshape(trials, n)).judge(self._risk_maxima, n, ties, rng)

    @cached_property
    def _risk_maxima(self) -> RangeMaxima:
        return RangeMaxima(self.risks, longest=max(cuts.stop - cuts.start for cuts in self._cuts))

    def stretches(self, rows: Ints, labels: Bools) -> Stretches:
        """A batch of samples, [trial, point], cuts each feature's members into stretches with equal errors."""
        n, positives = labels.shape[1], labels.sum(axis=1)
        places, is_positive = self._places[:, rows].swapaxes(0, 1), labels[:, None]
        spans = np.array([(cuts.start, cuts.stop) for cuts in self._cuts], np.int32)
        is_category = np.array([cuts.is_category for cuts in self._cuts])

        # Below the lowest cut all is +1. From its place on a point is called −1, which is wrong if it is positive.
        numbers = Stretches.between(spans[~is_category], n - positives, places[:, ~is_category], is_positive)

        # A category's members call a point −1, except for the one at its place.
        own, stops = places[:, is_category], spans[is_category, 1:]
        changes = np.concatenate([own, np.minimum(own + 1, stops)], axis=2)
        turns_wrong = np.concatenate([~is_positive, is_positive], axis=2)
        categories = Stretches.between(spans[is_category], positives, changes, turns_wrong)
        return Stretches.with_reverses([numbers, categories], self.questions, n)


def _coarseness(count: int) -> Ints:
    """For each rank among `count` values, the round of repeated halving that first reaches it."""
    rounds = np.full(count, 64, np.int8)
    for level in range(count.bit_length(), 0, -1):
        rounds[np.arange(1, 2**level) * count >> level] = level
    return rounds
