"""Classes whose members can be listed: ERM simply counts the errors of each."""

from abc import abstractmethod
from functools import reduce

import numpy as np

from tui_erm.core.batch import Batch, Fit
from tui_erm.core.distributions.base import Distribution
from tui_erm.core.learners.exact.base import HypothesisClass, break_ties
from tui_erm.core.learners.exact.cells import Cells
from tui_erm.core.numerics.arrays import Bools, Floats, Ints, Numbers, for_scanning
from tui_erm.core.numerics.lazy import cached_property
from tui_erm.core.numerics.sampling import method_costs
from tui_erm.core.numerics.strict import denoised
from tui_erm.core.predictor import Predictor
from tui_erm.core.sample import Draw, Sample
from tui_erm.core.settings import Ties
from tui_erm.core.theory.size import Size


class Listed(HypothesisClass):
    """Works on tables: batches of whatever counts determine every member's errors."""

    members: int

    @property
    @abstractmethod
    def risks(self) -> Floats:
        """The true risk of each member."""

    @abstractmethod
    def member(self, index: int) -> Predictor: ...

    @abstractmethod
    def errors(self, tables: Numbers) -> Numbers:
        """errors[member, trial]."""

    @abstractmethod
    def draw(self, rng: np.random.Generator, n: int, trials: int) -> Ints: ...

    @abstractmethod
    def draw_given(self, rng: np.random.Generator, n: int, members: Ints, errors: Ints) -> Ints:
        """One table for each of these members, on which it makes exactly that many errors."""

    @abstractmethod
    def count(self, sample: Sample) -> Ints:
        """The sample's table, as a batch of one trial."""

    @abstractmethod
    def scatter(self, table: Ints, n: int, most_points: int, seed: tuple[int, ...]) -> Sample:
        """A sample that has this table."""

    @cached_property
    def best(self) -> Predictor:
        return self.member(int(self.risks.argmin()))

    @cached_property
    def best_risk(self) -> float:
        return float(self.risks.min())

    @property
    def first_risk(self) -> float:
        return float(self.risks[0])

    @property
    def listing(self) -> "Listed":
        return self

    @cached_property
    def risk_groups(self) -> tuple[Floats, Floats]:
        risks, counts = np.unique(self.risks, return_counts=True)
        return risks, np.log(counts)

    @abstractmethod
    def given_cost(self, n: int) -> float:
        """Rough nanoseconds to draw and score one table with `draw_given`."""

    def true_risks(self, sample: Sample) -> Floats:
        """Each member's risk on new points, which depends on the sample only where that uses up rows of a table."""
        return self.risks

    def judge(self, errors: Numbers, n: int, ties: Ties, rng: np.random.Generator) -> tuple[Ints, Batch]:
        return judged(errors, self.risks, n, ties, rng)

    def errors_with_repeats(self, rng: np.random.Generator, n: int, repeats: int, trials: int) -> Numbers:
        """Errors on n points that come in runs of `repeats` copies, with the last run cut short."""
        whole_runs, leftover = divmod(n, repeats)
        runs = [(points, copies) for points, copies in ((whole_runs, repeats), (1, leftover)) if points * copies]
        return reduce(
            np.add, (self.errors(self.draw(rng, points, trials)) * np.int64(copies) for points, copies in runs)
        )

    def simulate(self, rng: np.random.Generator, n: int, trials: int, ties: Ties) -> Batch:
        return self.judge(self.errors(self.draw(rng, n, trials)), n, ties, rng)[1]

    def fit(self, sample: Sample, ties: Ties) -> Fit:
        errors = self.errors(self.count(sample))
        choice, trial = judged(errors, self.true_risks(sample), sample.n, ties, sample.generator(Draw.TIES))
        return Fit(self.member(int(choice[0])), trial)


def judged(errors: Numbers, risks: Floats, n: int, ties: Ties, rng: np.random.Generator) -> tuple[Ints, Batch]:
    """ERM's choice in each trial, and how it fares."""
    fewest = errors.min(axis=0)
    choice = break_ties(errors == fewest, risks[:, None], ties, rng)
    gaps = n * risks[:, None] - errors  # in this order, NumPy reuses the product's memory
    np.abs(gaps, out=gaps)
    return choice, Batch(fewest / n, risks[choice], largest_gap=gaps.max(axis=0) / n)


class CellClass(Listed):
    """A listed class whose members label cells. A subclass need only say which cells each member calls +1."""

    def __init__(self, distribution: Distribution, cells: Cells, members: int) -> None:
        super().__init__(distribution)
        self.cells, self.members, self.size = cells, members, Size(members)

    @abstractmethod
    def labels(self, members: Ints) -> Bools:
        """labels[member, cell], for these members."""

    def name(self, index: int) -> str:
        return f"member {index + 1:,}"

    def member(self, index: int) -> Predictor:
        return self.cells.predictor(self.name(index), self.labels(np.array([index]))[0], index)

    @cached_property
    def _matrix(self) -> Floats:
        return self.labels(np.arange(self.members)).astype(float)

    def errors(self, tables: Numbers) -> Numbers:
        """Saying −1 everywhere misses every +1. Each cell called +1 trades its +1s for its −1s."""
        negatives, positives = tables
        return for_scanning(positives.sum(axis=0) + self._matrix @ (negatives - positives))

    @cached_property
    def risks(self) -> Floats:
        return denoised(self.errors(self.cells.p[..., None])[:, 0])

    def cost(self, n: int) -> float:
        cells = self.cells.p.shape[1]
        return 100 + min(method_costs(2 * cells, n)) + self.members * (4 + 0.1 * cells) + 4 * cells

    def given_cost(self, n: int) -> float:
        return 150.0 * self.cells.p.shape[1] + 10 * self.members

    def draw(self, rng: np.random.Generator, n: int, trials: int) -> Ints:
        return self.cells.sampler.draw(rng, n, trials)

    def draw_given(self, rng: np.random.Generator, n: int, members: Ints, errors: Ints) -> Ints:
        labels = self.labels(members)
        wrong = np.stack([labels, ~labels], axis=1)
        counts = np.zeros(wrong.shape, np.int32)
        self._add_among(rng, counts, wrong, errors)
        self._add_among(rng, counts, ~wrong, n - errors)
        return for_scanning(counts.reshape(len(members), -1).T).reshape(2, -1, len(members))

    def _add_among(self, rng: np.random.Generator, counts: Ints, outcomes: Bools, points: Ints) -> None:
        """Add that many points to each table, given that they fall on its outcomes[table, label, cell].

        One label at a time takes half the memory.
        """
        masses = np.maximum(np.einsum("tlc,lc->lt", outcomes, self.cells.p), 1e-300)
        negatives = rng.binomial(points, masses[0] / masses.sum(axis=0))
        for label, of_label in enumerate((negatives, points - negatives)):
            p = outcomes[:, label] * self.cells.p[label]
            p /= np.maximum(p.sum(axis=1, keepdims=True), 1e-300)
            counts[:, label] += rng.multinomial(of_label, p)

    def count(self, sample: Sample) -> Ints:
        return self.cells.count(sample)

    def scatter(self, table: Ints, n: int, most_points: int, seed: tuple[int, ...]) -> Sample:
        return self.cells.scatter(table, most_points, seed)
