"""A parameter of a class, declared once, on its field. Its flag, keyword, control and sentence derive from that.

depth: Annotated[int, Parameter("The questions that one tree may ask in a row.", 1, 6, larger="richer")] = 2
"""

import math
from functools import cache
from typing import Annotated, Any, get_args

from msgspec import Struct, structs

from tui_erm.core.settings import SETTINGS, Larger, Setting, boolean, real_from, whole_from

HYPOTHESES = SETTINGS["hypotheses"]  # most exact classes share it, so it is declared with the settings
Hypotheses = Annotated[int | float | str, HYPOTHESES]


class Parameter(Struct, frozen=True):
    meaning: str  # one sentence, which reads on after "depth = 2 is"; a switch's begins with "Whether"
    low: float = 0
    high: float = math.inf
    stops: tuple[Any, ...] = ()  # of its slider
    larger: Larger = None
    is_size: bool = False  # whether it is the one that the key h moves, and that `select` chooses
    word: str = ""  # beside a name that is only a letter
    unit: str = ""  # after its value, where the learner is introduced

    def as_setting(self, name: str, value_type: object) -> Setting:
        if value_type is bool:
            return Setting(name, name, self.meaning, boolean, (False, True), numeric=False)
        reader = (whole_from if value_type is int else real_from)(self.low, self.high)
        notes = {note: getattr(self, note) for note in ("larger", "is_size", "word", "unit")}
        return Setting(name, name, self.meaning, reader, self.stops, **notes)


@cache
def declared_on(family: type[Struct]) -> dict[str, Setting]:
    """A setting for each field that declares a parameter."""
    settings = {}
    for field in structs.fields(family):
        for note in getattr(field.type, "__metadata__", ()):
            if isinstance(note, Parameter):
                settings[field.name] = note.as_setting(field.name, get_args(field.type)[0])
            elif isinstance(note, Setting):
                settings[field.name] = note
    return settings
