"""Cells: pieces of the domain on which every member of a class is constant.

The distribution is then a table p[label, cell], and a sample is a table of counts.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable

import numpy as np

from tui_erm.core.distributions.base import Distribution
from tui_erm.core.distributions.line import Line
from tui_erm.core.distributions.table import Table
from tui_erm.core.numerics.arrays import Bools, Floats, Ints, Numbers
from tui_erm.core.numerics.lazy import cached_property
from tui_erm.core.numerics.sampling import Sampler, generator
from tui_erm.core.predictor import Predictor, Stretches
from tui_erm.core.sample import Draw, Sample


class Cells(ABC):
    @property
    @abstractmethod
    def p(self) -> Floats: ...

    @abstractmethod
    def locate(self, x: Numbers) -> Ints:
        """The cell of each point."""

    @abstractmethod
    def _points_in(self, rng: np.random.Generator, cells: Ints, label: int) -> Numbers: ...

    def predictor(self, name: str, labels: Bools, index: int | None = None) -> Predictor:
        """The rule that gives each cell its label."""
        return Predictor(name, lambda x: labels[self.locate(x)], index=index)

    @cached_property
    def sampler(self) -> Sampler:
        return Sampler(self.p)

    def count(self, sample: Sample) -> Ints:
        """The sample's table, as a batch of one trial."""
        if sample.counts is not None:
            return sample.counts
        outcomes = self.locate(sample.x) + self.p.shape[1] * sample.y
        counts = np.bincount(outcomes, minlength=self.p.size).reshape(*self.p.shape, 1)
        rest = sample.n - len(sample.x)
        return counts + self.sampler.draw(sample.generator(Draw.REST), rest, 1) if rest else counts

    def scatter(self, counts: Ints, most_points: int, seed: tuple[int, ...]) -> Sample:
        """Real points for a table of counts, or for a random part of it."""
        rng, n = generator(*seed), int(counts.sum())
        taken = rng.choice(n, min(n, most_points), replace=False)
        reach = np.cumsum(counts, dtype=np.int32)  # N is at most 10⁹, and there may be twenty million counts
        outcomes = np.searchsorted(reach, taken.astype(np.int32), side="right")
        labels, cells = np.divmod(outcomes, self.p.shape[1])
        by_label = [self._points_in(rng, cells[labels == label], label) for label in (0, 1)]
        x = np.empty((len(taken), *by_label[0].shape[1:]), by_label[0].dtype)
        x[labels == 0], x[labels == 1] = by_label
        return Sample(x, labels == 1, n, seed, counts)


class LineCells(Cells):
    """The stretches between sorted edges, which are computed on first use."""

    def __init__(self, line: Line, find_edges: Callable[[], Floats]) -> None:
        self.line, self._find_edges = line, find_edges

    @cached_property
    def edges(self) -> Floats:
        return self._find_edges()

    @cached_property
    def p(self) -> Floats:
        return self.line.table(self.edges)

    def locate(self, x: Numbers) -> Ints:
        return np.searchsorted(self.edges, self.line.place(x), side="right")

    def predictor(self, name: str, labels: Bools, index: int | None = None) -> Predictor:
        return self.line.predictor(name, Stretches(self.edges, labels).merged(), index=index)

    def facing(self, law: Distribution) -> "LineCells":
        """The same cells, with the masses of another law."""
        assert isinstance(law, Line)
        return LineCells(law, self._find_edges)

    def _points_in(self, rng: np.random.Generator, cells: Ints, label: int) -> Floats:
        ends = np.concatenate([[-np.inf], self.edges, [np.inf]])
        return self.line.points_at(self.line.draw_between(rng, ends[cells], ends[cells + 1], label))


class TableCells(Cells):
    """The distinct rows of a table."""

    def __init__(self, table: Table) -> None:
        self.table = table

    @property
    def p(self) -> Floats:
        return self.table.p

    def locate(self, x: Numbers) -> Ints:
        return self.table.cells[1][x]

    def _points_in(self, rng: np.random.Generator, cells: Ints, label: int) -> Ints:
        return self.table.cells[0][cells]
