"""The screen with no terminal."""

import re
from functools import cached_property

from msgspec import Struct
from msgspec.structs import replace

from tui_erm.core.settings import TRIALS, WORKERS, Progress
from tui_erm.errors import SettingError
from tui_erm.notation import quoted
from tui_erm.ui.screen import share
from tui_erm.ui.screen.layout import LARGEST, SMALLEST
from tui_erm.ui.state.scene import Scene
from tui_erm.ui.state.state import Pace, State

MOST_TRIALS = 10**6


class Snapshot(Struct, frozen=True, dict=True):
    """It shows itself as a picture in a notebook, and as text at a prompt."""

    scene: Scene
    size: tuple[int, int]

    @classmethod
    def take(cls, state: State, trials: object, size: object, progress: Progress, workers: object = 1) -> "Snapshot":
        if (count := TRIALS.parse(trials)) > MOST_TRIALS:
            raise SettingError(f"A snapshot takes at most {MOST_TRIALS:,} trials. Lower `trials`, or use `run`.")
        checked = _checked_size(size)
        return cls(share.settled(replace(state, pace=Pace(count)), progress, WORKERS.parse(workers)), checked)

    @cached_property
    def svg(self) -> str:
        return share.svg(self.scene, *self.size)

    @cached_property
    def text(self) -> str:
        return share.text(self.scene, *self.size)

    def __repr__(self) -> str:
        return self.text

    def _repr_svg_(self) -> str:
        return self.svg


def _checked_size(size: object) -> tuple[int, int]:
    """From "80x24", or from (80, 24)."""
    text = "x".join(map(str, size)) if isinstance(size, tuple | list) else str(size)
    found = re.fullmatch(r"([0-9]{1,5})[xX×]([0-9]{1,5})", text.strip())
    columns, rows = (int(found[1]), int(found[2])) if found else (0, 0)
    if not (SMALLEST[0] <= columns <= LARGEST[0] and SMALLEST[1] <= rows <= LARGEST[1]):
        raise SettingError(f"`size` {quoted(text)} must be COLUMNSxROWS, from 80x24 to {LARGEST[0]}x{LARGEST[1]}.")
    return columns, rows
