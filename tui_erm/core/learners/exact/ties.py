"""The rule for ties, which only a learner that finds every best member can have."""

import copy
from typing import Self

from tui_erm.core.learners.base import Learner
from tui_erm.core.settings import Ties


class ExactLearner(Learner):
    is_erm = shaped = True
    ties: Ties = "first"
    tie_rules: tuple[Ties, ...]  # those that it can follow

    def breaking_ties(self, ties: Ties) -> Self:
        learner = copy.copy(self)
        learner.ties = ties
        return learner
