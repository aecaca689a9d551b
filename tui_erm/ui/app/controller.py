"""What the screens and dialogs may ask of the app. It is a protocol, so that they need not import the app."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, BinaryIO, Protocol

from textual.geometry import Size
from textual.screen import Screen

from tui_erm.ui.app.surface import Surface
from tui_erm.ui.state.action import Action, Effect
from tui_erm.ui.state.scene import Scene
from tui_erm.ui.state.state import State


class Controller(Protocol):
    state: State
    shown: Scene  # what the user is looking at
    surface: Surface

    @property
    def size(self) -> Size: ...

    def open(self, dialog: Screen[None]) -> None: ...

    def press(self, key: str) -> None: ...

    def perform(self, action: Action) -> None: ...

    def apply(self, effect: Effect) -> None: ...

    def attempt(self, work: Callable[..., object], *arguments: object) -> None: ...

    def in_background(self, notice: str, work: Callable[[], Any], then: Callable[[Any], object]) -> None: ...

    def change(self, state: State) -> None: ...

    def wrote(self, path: Path) -> None: ...

    def further_sharing(self) -> list[tuple[str, Callable[[], object]]]: ...

    def paint(self) -> None: ...

    def copy_to_clipboard(self, text: str) -> None: ...

    def deliver_binary(self, path_or_file: BinaryIO, *, save_filename: str) -> object: ...
