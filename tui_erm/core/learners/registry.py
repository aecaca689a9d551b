"""The learners that a scenario file can name. A new one is one file, and one entry here."""

from tui_erm.core.learners.exact.coins import Coins
from tui_erm.core.learners.exact.intervals import Intervals
from tui_erm.core.learners.exact.memorizer import Memorizer
from tui_erm.core.learners.exact.predictions import Predictions
from tui_erm.core.learners.exact.stumps import Stumps
from tui_erm.core.learners.exact.thresholds import Discs, Thresholds
from tui_erm.core.learners.rectangles import Rectangles
from tui_erm.core.learners.trained import AnyTrained
from tui_erm.core.learners.trained.polynomial import Polynomial

AnyFamily = (
    Thresholds | Discs | Memorizer | Intervals | Coins | Stumps | Predictions | Rectangles | Polynomial | AnyTrained
)
