"""Decision stumps: one question about one feature of a table, with either answer as +1."""

from typing import Annotated, ClassVar

import numpy as np
from msgspec.structs import replace

from tui_erm.core.batch import Batch
from tui_erm.core.distributions.base import Distribution
from tui_erm.core.distributions.dataset import Dataset
from tui_erm.core.distributions.table import SplitTable, Table
from tui_erm.core.learners.exact.base import LARGEST_GRID, HypothesisClass
from tui_erm.core.learners.exact.bundles import Bundles
from tui_erm.core.learners.exact.erm import ExactFamily
from tui_erm.core.learners.exact.on_table import DRAW_COST, TableClass
from tui_erm.core.learners.exact.questions import Questions, first_questions
from tui_erm.core.numerics.arrays import Bools, Floats, Ints, Numbers
from tui_erm.core.numerics.lazy import cached_property
from tui_erm.core.numerics.maxima import RangeMaxima
from tui_erm.core.numerics.sampling import method_costs
from tui_erm.core.parameter import HYPOTHESES
from tui_erm.core.predictor import Predictor
from tui_erm.core.settings import Ties
from tui_erm.core.theory.size import Size
from tui_erm.notation import whole


def _possible_stumps(data: Dataset) -> int:
    return 2 * sum(len(ranking.distinct) for ranking in data.rankings.values())


class Stumps(ExactFamily, frozen=True, tag="stumps"):
    """A question for every distinct value. With `hypotheses`, only that many: medians and common categories first."""

    about: ClassVar[str] = "A stump tests one feature."
    hypotheses: Annotated[int | float | str | None, HYPOTHESES] = None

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


class TableStumps(TableClass):
    """The first members say +1 where the answer is yes. The rest are their reverses, in the same order."""

    @property
    def _asked(self) -> int:
        """How many questions there are."""
        return (self.members + 1) // 2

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
        return super().record | {"dropped_cuts": self.dropped_cuts}

    @cached_property
    def _chosen(self) -> tuple[list[Questions], int]:
        return first_questions(self.table.data, self._asked)

    @property
    def _questions(self) -> list[Questions]:
        return self._chosen[0]

    @property
    def _unpaired(self) -> int:
        """An odd size leaves the finest question with no reverse. In an even size this is past the last."""
        return self._chosen[1] if self.members % 2 else self._asked

    def _unpack(self, index: int) -> tuple[int, int, bool]:
        """A member's feature, its question, and whether it is the reverse."""
        reverse, question = divmod(index, self._asked)
        if reverse and question >= self._unpaired:
            question += 1
        return next(at for at, asked in enumerate(self._questions) if question < asked.stop), question, bool(reverse)

    def name(self, index: int) -> str:
        feature, question, reverse = self._unpack(index)
        return self._questions[feature].name(question, reverse)

    def member(self, index: int) -> Predictor:
        feature, question, _ = self._unpack(index)
        asked = self._questions[feature]
        has_cut = not (asked.is_category or np.isnan(asked.value(question)))
        return replace(super().member(index), cut=asked.value(question) if has_cut else None, column=asked.feature)

    def predict(self, index: int, rows: Ints) -> Bools:
        feature, question, reverse = self._unpack(index)
        return self._questions[feature].answers(question, rows) != reverse

    def mass_of_errors(self, masses: Floats) -> Floats:
        return self._errors_at(np.arange(masses.shape[1]), masses[..., None])[:, 0]

    def errors(self, tables: Numbers) -> Numbers:
        return self._errors_at(self.table.cells[0], tables)

    def _errors_at(self, points: Ints, tables: Numbers) -> Numbers:
        """Every member's errors on counts of these points, by a sum along each feature."""
        negatives, positives = tables
        trials, kind = tables.shape[-1], np.promote_types(tables.dtype, np.int32)
        trial, cell = np.nonzero((negatives != positives).T)
        votes, rows = (positives[cell, trial] - negatives[cell, trial]).astype(kind), points[cell]
        all_negatives, all_positives = (each.sum(axis=0, dtype=kind)[:, None] for each in tables)
        errors = np.empty((trials, self.members), kind)
        for asked in self._questions:
            width = asked.stop - asked.start + 1
            steps = np.zeros((trials, width), kind)
            np.add.at(steps.ravel(), trial * width + (asked.places(rows) - asked.start), votes)
            if asked.is_category:
                errors[:, asked.start : asked.stop] = all_positives - steps[:, :-1]
            else:
                steps[:, :1] += all_negatives
                np.cumsum(steps[:, :-1], axis=1, out=errors[:, asked.start : asked.stop])
        # A reverse errs where its twin does not.
        questions, reverses, unpaired = errors[:, : self._asked], errors[:, self._asked :], self._unpaired
        np.subtract(all_negatives + all_positives, questions[:, :unpaired], out=reverses[:, :unpaired])
        np.subtract(all_negatives + all_positives, questions[:, unpaired + 1 :], out=reverses[:, unpaired:])
        return errors.T

    def judging_cost(self, n: int) -> float:
        return min(self._listing_cost(n), self._bundles_cost(n))

    def given_cost(self, n: int) -> float:
        return super().given_cost(n) + self._listing_cost(n)

    def _listing_cost(self, n: int) -> float:
        rows, features = len(self.table.data.labels), len(self.table.data.features)
        return 100 + min(method_costs(rows, n)) + 5 * self.members + 4 * rows + 10 * features * min(n, rows)

    def _bundles_cost(self, n: int) -> float:
        data = self.table.data
        return np.inf if self.members % 2 else 3000 + 80 * (n + 1) * (len(data.features) + len(data.categories))

    def simulate_with_repeats(self, rng: np.random.Generator, n: int, trials: int, ties: Ties) -> Batch:
        if self._listing_cost(n) <= self._bundles_cost(n):
            return super().simulate_with_repeats(rng, n, trials, ties)
        rows, labels = self.table.draw_points(rng, rng, trials * n)
        return self.judge_rows(rows.reshape(trials, n), labels.reshape(trials, n), ties, rng)

    def judge_rows(self, rows: Ints, labels: Bools, ties: Ties, rng: np.random.Generator) -> Batch:
        """A small sample of a long table need not visit every member."""
        n = rows.shape[1]
        if self._listing_cost(n) <= self._bundles_cost(n):
            return super().judge_rows(rows, labels, ties, rng)
        return self.bundles(rows, labels).judge(self.risk_maxima, n, ties, rng)

    def cost_with_noise(self, n: int) -> float:
        return min(super().cost_with_noise(n), DRAW_COST + 3 * self._bundles_cost(n))

    def simulate_with_noise(
        self, table: SplitTable, rng: np.random.Generator, n: int, trials: int, ties: Ties
    ) -> Batch:
        if self.cost_with_noise(n) == super().cost_with_noise(n):
            return super().simulate_with_noise(table, rng, n, trials, ties)
        rows = table.draw_batch(rng, n, trials)
        return self.judge_noisy_rows(rows, table.draw_labels(rng, rows), ties, rng)

    def judge_noisy_rows(self, rows: Ints, labels: Bools, ties: Ties, rng: np.random.Generator) -> Batch:
        """ERM on a batch of samples, with its risks on the other rows. The bundles are the same for any labels."""
        table, n = self.table, rows.shape[1]
        on_clean = self.bundles(rows, table.data.labels[rows]).errors
        called_positive = self.bundles(rows, np.zeros_like(labels)).errors
        # Errors are affine in each point's chance of +1, which is up + (1 − up − down) × its clean label.
        up, down = table.flips
        expected = (1 - up - down) * on_clean + down * called_positive + up * (n - called_positive)
        return self.bundles(rows, labels).judge_on_others(self.risk_maxima, n, expected, table.rows, ties, rng)

    @cached_property
    def risk_maxima(self) -> RangeMaxima:
        return RangeMaxima(self.risks, longest=max(asked.stop - asked.start for asked in self._questions))

    @cached_property
    def _places(self) -> Ints:
        """places[feature, row]. Only the bundles repay keeping them."""
        rows = np.arange(self.table.rows)
        return np.array([asked.places(rows).astype(np.int32) for asked in self._questions])

    def bundles(self, rows: Ints, labels: Bools) -> Bundles:
        """A batch of samples, [trial, point], cuts each feature's members into bundles with equal errors."""
        n, positives = labels.shape[1], labels.sum(axis=1)
        places, is_positive = self._places[:, rows].swapaxes(0, 1), labels[:, None]
        spans = np.array([(asked.start, asked.stop) for asked in self._questions], np.int32)
        is_category = np.array([asked.is_category for asked in self._questions])

        # Below the lowest cut all is +1. From its place on a point is called −1, which is wrong if it is positive.
        numbers = Bundles.between(spans[~is_category], n - positives, places[:, ~is_category], is_positive)

        # A category's members call a point −1, except for the one at its place.
        at_place, stops = places[:, is_category], spans[is_category, 1:]
        changes = np.concatenate([at_place, np.minimum(at_place + 1, stops)], axis=2)
        turns_wrong = np.concatenate([~is_positive, is_positive], axis=2)
        categories = Bundles.between(spans[is_category], positives, changes, turns_wrong)
        return Bundles.with_reverses([numbers, categories], self._asked, n)
