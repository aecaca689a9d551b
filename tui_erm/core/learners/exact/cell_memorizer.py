"""Every labelling of K equally likely cells. ERM takes each cell's majority, so the 2^K members are never listed."""

import math
from functools import partial

import numpy as np

from tui_erm.core.batch import Batch, Fit
from tui_erm.core.distributions.base import Distribution
from tui_erm.core.distributions.line import Line
from tui_erm.core.learners.exact.base import HypothesisClass
from tui_erm.core.learners.exact.cells import LineCells
from tui_erm.core.learners.exact.listed import CellClass
from tui_erm.core.learners.exact.on_line import OnLineCells
from tui_erm.core.numerics import binomial
from tui_erm.core.numerics.arrays import Bools, Floats, Ints, Numbers
from tui_erm.core.numerics.lazy import cached_property
from tui_erm.core.numerics.occupancy import log_unseen
from tui_erm.core.numerics.sampling import method_costs
from tui_erm.core.numerics.strict import counts_outside, denoised
from tui_erm.core.predictor import Predictor
from tui_erm.core.sample import Draw, Sample
from tui_erm.core.settings import Ties
from tui_erm.core.theory.size import Size

MOST_LISTED_CELLS = 16
MOST_RISK_GROUPS = 2 * 10**6


class CellMemorizer(OnLineCells):
    """A cell's `votes` are its +1s less its −1s in the sample, and its `lean` is the same in probability."""

    def __init__(self, cells: LineCells, count: int) -> None:
        super().__init__(cells.line)
        self.cells, self.count = cells, count
        self.size, self.vc_dimension = Size(2, count), count
        self.quick = count <= 4096

    def facing(self, law: Distribution) -> HypothesisClass:
        return CellMemorizer(self.cells.facing(law), self.count)

    @property
    def parts(self) -> int:
        return self.count

    @property
    def cell_edges(self) -> Floats:
        return self.cells.edges

    @cached_property
    def lean(self) -> Floats:
        return self.cells.p[1] - self.cells.p[0]

    @cached_property
    def _alike(self) -> tuple[Floats, Ints, Ints]:
        """Groups of cells that lean equally far: that distance, each cell's group, and each group's size."""
        distance = np.abs(self.lean)
        _, group, sizes = np.unique((distance * self.count).round(8), return_inverse=True, return_counts=True)
        return np.bincount(group, distance) / sizes, group, sizes

    def _member(self, labels: Bools) -> Predictor:
        name = f"+1 on {labels.sum():,} of {self.count:,} cells"
        index = int(labels @ (1 << np.arange(self.count))) if self.count <= MOST_LISTED_CELLS else None
        return self.cells.predictor(name, labels, index)

    @cached_property
    def best(self) -> Predictor:
        return self._member(self.lean > 0)

    def _table_cost(self, n: int) -> float:
        return 100 + min(method_costs(2 * self.count, n)) + 8 * self.count

    def cost(self, n: int) -> float:
        return min(self._table_cost(n), 100 + 40.0 * n)

    def _draw_votes(self, rng: np.random.Generator, n: int, trials: int) -> tuple[Ints, Ints]:
        """Cells and their votes. With few points only the occupied cells appear, among fillers with no votes."""
        if self.cost(n) == self._table_cost(n):
            negatives, positives = self.cells.sampler.draw(rng, n, trials)
            return np.arange(self.count)[:, None], positives - negatives
        cells = np.sort(rng.integers(self.count, size=(trials, n)))
        signs = np.where(rng.random(cells.shape) < self.cells.p[1, cells] * self.count, 1, -1)
        return cells.T, votes_in(cells, signs).T

    def _judge(self, lean: Floats, votes: Ints, n: int, true: Floats) -> Batch:
        """Each cell adds to the least empirical risk, and to the largest gap, on its own."""
        outvoted = (n - np.abs(votes).sum(axis=0)) / 2
        # An empty cell strays by its whole lean. Those of all cells add up to 1 − 2·best, so empty ones need no visit.
        strays_further = np.abs(votes / n - lean) - np.abs(lean)
        largest_gap = (1 - 2 * self.best_risk + strays_further.sum(axis=0)) / 2
        return Batch(outvoted / n, true, largest_gap)

    def simulate(self, rng: np.random.Generator, n: int, trials: int, ties: Ties) -> Batch:
        cells, votes = self._draw_votes(rng, n, trials)
        lean = self.lean[cells]
        if ties == "first":
            true = self.first_risk - (lean * (votes > 0)).sum(axis=0)
        elif ties == "worst":
            true = 1 - self.best_risk - (np.abs(lean) * (votes * lean > 0)).sum(axis=0)
        else:
            true = self.best_risk + (np.abs(lean) * (votes * lean < 0)).sum(axis=0) + self._guess(rng, cells, votes)
        return self._judge(lean, votes, n, denoised(true))

    def _guess(self, rng: np.random.Generator, cells: Ints, votes: Ints) -> Floats:
        """The risk added by tossing a coin for each undecided cell: one binomial for each group of alike cells."""
        distances, group, sizes = self._alike
        added = np.zeros(votes.shape[1])
        step = max(1, 10**6 // len(sizes))
        for start in range(0, len(added), step):
            part = np.s_[:, start : start + step]
            trials = votes[part].shape[1]
            row, trial = np.nonzero(votes[part])
            decided_cells = np.broadcast_to(cells, votes.shape)[part][row, trial]
            decided = np.bincount(trial * len(sizes) + group[decided_cells], minlength=trials * len(sizes))
            undecided = sizes - decided.reshape(trials, -1)
            added[start : start + step] = rng.binomial(undecided, 0.5) @ distances
        return added

    def _votes(self, sample: Sample) -> Ints:
        negatives, positives = self.cells.count(sample)
        return positives - negatives

    def _majority(self, votes: Ints, ties: Ties, rng: np.random.Generator) -> Bools:
        """labels[cell, trial]."""
        labels = votes > 0
        if ties == "worst":
            labels |= (votes == 0) & (self.lean[:, None] < 0)
        elif ties == "random":
            labels |= (votes == 0) & (rng.random(votes.shape) < 0.5)
        return labels

    def _chosen(self, votes: Ints, sample: Sample, ties: Ties) -> Predictor:
        return self._member(self._majority(votes, ties, sample.generator(Draw.TIES))[:, 0])

    def learn(
        self, tables: Ints, others: Ints, ties: Ties, rng: np.random.Generator
    ) -> tuple[Numbers, Floats, Numbers]:
        negatives, positives = tables
        labels = self._majority(positives - negatives, ties, rng)
        errors, other_errors = (np.where(labels, each[0], each[1]).sum(axis=0) for each in (tables, others))
        return errors, denoised(self.first_risk - self.lean @ labels), other_errors

    def choose(self, sample: Sample, ties: Ties) -> Predictor:
        return self._chosen(self._votes(sample), sample, ties)

    def fit(self, sample: Sample, ties: Ties) -> Fit:
        votes = self._votes(sample)
        h = self._chosen(votes, sample, ties)
        true = np.array([self.distribution.risk(h)])
        return Fit(h, self._judge(self.lean[:, None], votes, sample.n, true))

    @cached_property
    def listing(self) -> CellClass | None:
        return _Labellings(self.distribution, self.cells, 2**self.count) if self.count <= MOST_LISTED_CELLS else None

    @cached_property
    def risk_groups(self) -> tuple[Floats, Floats] | None:
        """A member's risk depends only on how many cells of each group it labels the unlikely way."""
        distances, _, sizes = self._alike
        if np.log(sizes + 1).sum() > math.log(MOST_RISK_GROUPS):
            return None
        risks, log_counts = np.array([self.best_risk]), np.zeros(1)
        for distance, size in zip(distances, sizes, strict=True):
            flipped = np.arange(size + 1)
            risks = np.add.outer(risks, flipped * distance).ravel()
            log_counts = np.add.outer(log_counts, binomial.log_choose(size, flipped)).ravel()
        return denoised(risks), log_counts

    def log_failure(self, n: int, epsilon: float, ties: Ties) -> float | None:
        """With pure cells, ERM fails when it guesses wrong on too many cells that no point fell in."""
        if not self.realisable or ties == "random":
            return None
        exposed = int((self.lean > 0).sum()) if ties == "first" else self.count
        too_many = int(counts_outside(np.zeros(1), self.count, epsilon)[1][0])
        return log_unseen(too_many, exposed, self.count, n)


def votes_in(cells: Ints, signs: Ints) -> Ints:
    """Each cell's sum of signs, at its first point, and 0 at the rest. All are [trial, point], with sorted cells."""
    opens = np.flatnonzero(np.diff(cells, prepend=-1))
    votes = np.zeros(cells.size, np.int64)
    votes[opens] = np.add.reduceat(signs.ravel(), opens)
    return votes.reshape(cells.shape)


def equal_cells(line: Line, count: int) -> LineCells:
    return LineCells(line, partial(_equal_cuts, line, count))


def _equal_cuts(line: Line, cells: int) -> Floats:
    return line.quantile(np.arange(1, cells) / cells)


class _Labellings(CellClass):
    """The members one by one: bit c of a member's index is its label for cell c."""

    def labels(self, members: Ints) -> Bools:
        return (members[:, None] >> np.arange(self.cells.p.shape[1])) & 1 == 1

    def errors(self, tables: Numbers) -> Numbers:
        """Each cell doubles the list: the members so far with −1 there, and then with +1."""
        negatives, positives = tables
        errors = np.empty((tables.shape[-1], self.members), tables.dtype).T
        errors[0] = positives.sum(axis=0)
        for cell, change in enumerate(negatives - positives):
            np.add(errors[: 2**cell], change, out=errors[2**cell : 2 ** (cell + 1)])
        return errors
