"""Learners that train step by step. Importing them is quick: numba is loaded only when one first trains."""

from tui_erm.core.learners.trained.boosting import Boosting
from tui_erm.core.learners.trained.loading import warm
from tui_erm.core.learners.trained.logistic import Logistic
from tui_erm.core.learners.trained.network import Network
from tui_erm.core.learners.trained.perceptron import Perceptron

AnyTrained = Perceptron | Logistic | Network | Boosting

__all__ = ["AnyTrained", "Boosting", "Logistic", "Network", "Perceptron", "warm"]
