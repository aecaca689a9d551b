"""The hypothesis classes that a scenario file can name. A new one is one file, and one entry here."""

from tui_erm.core.classes.coins import Coins
from tui_erm.core.classes.intervals import Intervals
from tui_erm.core.classes.memorizer import Memorizer
from tui_erm.core.classes.predictions import Predictions
from tui_erm.core.classes.stumps import Stumps
from tui_erm.core.classes.thresholds import Discs, Thresholds

AnyFamily = Thresholds | Discs | Memorizer | Intervals | Coins | Stumps | Predictions
