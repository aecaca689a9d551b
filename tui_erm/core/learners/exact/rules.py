"""A finite class of one's own, on a line, from Python."""

from collections.abc import Callable
from typing import ClassVar

import numpy as np

from tui_erm.core.distributions.base import Distribution
from tui_erm.core.distributions.line import Line
from tui_erm.core.learners.exact.base import HypothesisClass
from tui_erm.core.learners.exact.cells import LineCells
from tui_erm.core.learners.exact.erm import ExactFamily
from tui_erm.core.learners.exact.listed import CellClass
from tui_erm.core.numerics.arrays import Bools, Floats, Ints
from tui_erm.errors import InputError


class Rules(ExactFamily, frozen=True, tag="rules"):
    """Each rule maps an array of x to booleans, true for +1, and may change its label only at the `edges`."""

    from_python: ClassVar[bool] = True
    rules: tuple[Callable[[Floats], Bools], ...]
    edges: tuple[float, ...]

    def __post_init__(self) -> None:
        if not (isinstance(self.rules, tuple) and isinstance(self.edges, tuple) and self.rules):
            raise InputError("Rules takes a tuple of at least one rule, and a tuple of edges.")

    def build(self, distribution: Distribution) -> HypothesisClass:
        line = self.require(distribution, Line, needs="'uniform', 'circle' or 'gaussians'")
        edges = np.unique(self.edges)
        low, high = line.quantile(np.array([0.0, 1.0]))
        ends = np.concatenate([[low], edges, [high]]).clip(low, high)
        # Probe each cell in several places: a rule that changes within one would give wrong risks silently.
        probes = ends[:-1] + np.diff(ends) * np.linspace(0.001, 0.999, 17)[:, None]
        labels = np.array([np.broadcast_to(rule(probes.ravel()), probes.size) for rule in self.rules]) > 0
        labels = labels.reshape(len(self.rules), *probes.shape)
        if (changing := np.argwhere(labels.any(axis=1) != labels.all(axis=1))).size:
            rule, cell = changing[0]
            raise InputError(f"Rule {rule + 1} changes between {ends[cell]:g} and {ends[cell + 1]:g}: add that edge.")
        return _Labelled(LineCells(line, edges.copy), labels[:, 0])


class _Labelled(CellClass):
    cells: LineCells

    def __init__(self, cells: LineCells, labels: Bools) -> None:
        super().__init__(cells.line, cells, len(labels))
        self._labels = labels

    def facing(self, law: Distribution) -> HypothesisClass:
        return _Labelled(self.cells.facing(law), self._labels)

    def labels(self, members: Ints) -> Bools:
        return self._labels[members]
