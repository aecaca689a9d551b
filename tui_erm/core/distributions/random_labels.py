"""No free lunch: a target that is a fair coin on each cell, tossed anew for each trial."""

from typing import Annotated, Any

import msgspec
import numpy as np

from tui_erm.core.distributions.base import Distribution
from tui_erm.core.distributions.uniform import Patches
from tui_erm.core.numerics.arrays import Bools, Floats, Ints, Numbers
from tui_erm.core.numerics.lazy import cached_property
from tui_erm.core.predictor import Stretches
from tui_erm.core.settings import MOST_CELLS


class RandomLabels(Patches, frozen=True, tag="random-labels"):
    """x is uniform on [0, 1], which is cut into equal cells. Only an `instance` has labels to draw."""

    cells: Annotated[int, msgspec.Meta(ge=1, le=MOST_CELLS)] = 100

    def __post_init__(self) -> None:
        if self.flips[0] != self.flips[1]:
            raise ValueError("`noise` must be one number, or the labels would no longer be fair coins")

    @property
    def settings(self) -> dict[str, Any]:
        return super().settings | {"cells": self.cells}

    @property
    def span(self) -> tuple[float, float]:
        return 0.0, 1.0

    @cached_property
    def edges(self) -> Floats:
        """Between the cells."""
        return np.arange(1, self.cells) / self.cells

    def cell_of(self, x: Numbers) -> Ints:
        return np.searchsorted(self.edges, x, side="right")

    def instance(self, rng: np.random.Generator) -> Distribution:
        return Labelled(self.cells, rng.random(self.cells) < 0.5, noise=self.noise)

    def mass_below(self, x: Numbers, label: int) -> Floats:
        """Over all targets, either label is as likely at every x."""
        return np.clip(x, 0, 1) / 2

    def excess_below(self, x: Numbers) -> Floats:
        return np.zeros(x.shape)

    @property
    def turning_points(self) -> Floats:
        return np.empty(0)

    def target_cut(self, below: int) -> float | None:
        return None

    @property
    def bayes_risk(self) -> float:
        """Of each target, which only noise keeps from being perfect."""
        return min(self.flips[0], 1 - self.flips[0])

    def mixed_with(self, other: Any, share: float) -> Distribution:
        raise NotImplementedError  # there is no one target to shift from

    def missed_share(self, draws: Numbers | int) -> Floats:
        """The mean share of the cells that so many independent points miss."""
        return np.asarray(np.power(1 - 1 / self.cells, draws))

    def floor(self, draws: Numbers | int) -> Floats:
        """No learner's mean true risk is less: on a missed cell it errs half the time."""
        missed = self.missed_share(draws)
        return missed / 2 + (1 - missed) * self.bayes_risk


class Labelled(Patches, frozen=True, eq=False):
    """One target of `RandomLabels`."""

    cells: int
    labels: Bools

    @property
    def span(self) -> tuple[float, float]:
        return 0.0, 1.0

    @cached_property
    def _target(self) -> Stretches:
        return Stretches(np.arange(1, self.cells) / self.cells, self.labels).merged()

    @cached_property
    def _patches(self) -> tuple[Floats, Bools]:
        return np.concatenate([[0], self._target.edges, [1]]), self._target.positive

    def target(self, x: Floats) -> Bools:
        return self._target.at(x)
