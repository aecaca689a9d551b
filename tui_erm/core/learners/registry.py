"""The learners that a scenario file can name. A new one is one file, and one entry here."""

from typing import get_args

from tui_erm.core.learners.exact.coins import Coins
from tui_erm.core.learners.exact.intervals import Intervals
from tui_erm.core.learners.exact.memorizer import Memorizer
from tui_erm.core.learners.exact.predictions import Predictions
from tui_erm.core.learners.exact.stumps import Stumps
from tui_erm.core.learners.exact.thresholds import Discs, Thresholds
from tui_erm.core.learners.rectangles import Rectangles
from tui_erm.core.learners.trained import AnyTrained
from tui_erm.core.learners.trained.polynomial import Polynomial
from tui_erm.core.settings import SETTINGS
from tui_erm.notation import listing

AnyFamily = (
    Thresholds | Discs | Memorizer | Intervals | Coins | Stumps | Predictions | Rectangles | Polynomial | AnyTrained
)


def where_to_write(name: str) -> str | None:
    """Advice on a key such as `depth`, which a class has and no flag or keyword sets."""
    kinds = [family.__struct_config__.tag for family in get_args(AnyFamily) if name in family.__struct_fields__]
    if not kinds or name in SETTINGS:
        return None
    return f"`{name}` is no setting, but a key of {listing(kinds)}. Write it under [[class]] in a scenario file."
