"""Whether more rows of a table would still help, judged from the end of its learning curve."""

import math
from typing import Literal

import numpy as np
from msgspec import Struct

from tui_erm.core.experiment import Experiment
from tui_erm.core.live.learning_curve import LearningCurve, ends

FEWEST_TRIALS = 10
SURELY = 2.5  # standard errors
LEVEL = 0.03  # a change below this share of the risk is none to speak of


class Levelling(Struct, frozen=True):
    """The mean true risk at half of the largest N, and at all of it."""

    ns: tuple[int, int]
    risks: tuple[float, float]
    margin: float  # of their difference

    @property
    def trend(self) -> Literal["level", "falling", "rising", "unclear"]:
        before, after = self.risks
        if abs(before - after) + self.margin <= LEVEL * before:
            return "level"
        if abs(before - after) <= self.margin:
            return "unclear"
        return "falling" if after < before else "rising"


def levelling(curve: LearningCurve, experiment: Experiment) -> Levelling | None:
    """None until both points have their first trials."""
    ns = ends(experiment)
    measured = np.isin(curve.n, ns) & (curve.trials >= FEWEST_TRIALS)
    if curve.true is None or curve.error is None or np.count_nonzero(measured) < 2:
        return None
    before, after = curve.true[measured].tolist()
    return Levelling(ns, (before, after), SURELY * math.hypot(*curve.error[measured]))
