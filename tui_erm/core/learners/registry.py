"""The learners that a scenario file can name. A new one is one file, and one entry here."""

from typing import get_args

from tui_erm.core.learners.base import Family
from tui_erm.core.learners.exact.coins import Coins
from tui_erm.core.learners.exact.intervals import Intervals
from tui_erm.core.learners.exact.memorizer import Memorizer
from tui_erm.core.learners.exact.predictions import Predictions
from tui_erm.core.learners.exact.stumps import Stumps
from tui_erm.core.learners.exact.thresholds import Discs, Thresholds
from tui_erm.core.learners.neighbours import Neighbours
from tui_erm.core.learners.rectangles import Rectangles
from tui_erm.core.learners.trained import AnyTrained
from tui_erm.core.learners.trained.polynomial import Polynomial
from tui_erm.core.parameter import declared_on
from tui_erm.core.settings import SETTINGS

AnyFamily = (
    Thresholds
    | Discs
    | Memorizer
    | Intervals
    | Coins
    | Stumps
    | Predictions
    | Rectangles
    | Polynomial
    | AnyTrained
    | Neighbours
)
FAMILIES: dict[str, type[Family]] = {each.__struct_config__.tag: each for each in get_args(AnyFamily)}
# Classes that share a parameter's name share its flag. Its range and meaning are those of the class in use.
PARAMETERS = {name: each for family in FAMILIES.values() for name, each in declared_on(family).items()}
ALL_SETTINGS = SETTINGS | PARAMETERS


def kinds_taking(name: str) -> list[str]:
    return [kind for kind, family in FAMILIES.items() if name in declared_on(family)]


def meanings_of(name: str) -> str:
    """Each meaning that the parameter has, with the classes in which it has it."""
    kinds: dict[str, list[str]] = {}
    for kind in kinds_taking(name):
        kinds.setdefault(declared_on(FAMILIES[kind])[name].help, []).append(kind)
    return " ".join(f"For {', '.join(each)}: {meaning[0].lower()}{meaning[1:]}" for meaning, each in kinds.items())
