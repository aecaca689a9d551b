"""Textual's command palette, made safe for a lagging link."""

from textual.await_complete import AwaitComplete
from textual.command import CommandInput, CommandPalette


class Palette(CommandPalette):
    DEFAULT_CSS = """
    Palette { background: transparent; }
    Palette > Vertical { margin-top: 1; background: $background; }
    Palette CommandInput { border: none; padding: 0 1; height: 1; }
    Palette SearchIcon, Palette LoadingIndicator { display: none !important; }
    Palette #--input, Palette CommandList { border: solid $primary !important; }
    """

    def on_mount(self) -> None:
        self.query_one(CommandInput).cursor_blink = False

    def dismiss(self, result: None = None) -> AwaitComplete:
        """Two keys in one packet would close it twice, and the screen under it too."""
        return super().dismiss(result) if self.is_active else AwaitComplete()
