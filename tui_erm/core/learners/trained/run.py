"""One sample's training, in progress. It sees the points only as numbers: `x[k, i]` is input k of point i."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from tui_erm.core.numerics.arrays import Numbers
from tui_erm.core.shapes import Boxes, HalfPlane


class Rule(NamedTuple):
    """It says +1 where its score is at least 0."""

    score: Callable[[Numbers], Numbers]
    shape: Callable[[], HalfPlane | Boxes] | None = None  # if its inputs are the plane's two coordinates


class Run(ABC):
    step = 0
    ended = False  # whether it has nothing left to improve

    @abstractmethod
    def advance(self, steps: int) -> None:
        """Take this many steps, or fewer if it ends."""

    @abstractmethod
    def rule(self) -> Rule:
        """What it would hand back if it stopped now."""

    def trying(self) -> Rule | None:
        """The rule that its next step starts from, where that is another."""
        return None

    def objective(self, margins: Numbers) -> float:
        """What it minimises, from its rule's y · score on each point: by default, the mean log loss."""
        return float(np.logaddexp(0, -margins).mean())
