"""The command palette. Textual's own crashes on a double enter, and on page down in a small window."""

from collections.abc import Sequence

from textual.app import ComposeResult
from textual.containers import Vertical
from textual.events import Key
from textual.fuzzy import Matcher

from tui_erm.ui.app.dialogs import Choice, Menu, TextField


class Palette(Menu):
    CLOSING_KEYS = ("escape",)
    DEFAULT_CSS = "Palette #box { height: 22; } Palette OptionList, Palette OptionList:focus { height: 1fr; }"

    def __init__(self, choices: Sequence[Choice]) -> None:
        super().__init__("Actions", [])
        self.footer = "type to search, enter runs, esc cancels"
        self.everything, self.field = choices, TextField("")
        self._query: str | None = None
        self.options.can_focus = False

    def compose(self) -> ComposeResult:
        yield Vertical(self.field, self.options, id="box")

    def on_mount(self) -> None:
        self._search()

    def paste(self, text: str) -> None:
        self.field.paste(text)
        self._search()

    def take(self, key: Key) -> bool:
        if self.field.take(key):
            self._search()
            return True
        return super().take(key)

    def _search(self) -> None:
        if (query := self.field.value.strip()[:30]) != self._query:
            self._query, match = query, Matcher(query).match
            found = [choice for choice in self.everything if not query or match(choice[0])]
            self.choices = sorted(found, key=lambda choice: -match(choice[0])) if query else found
            self.options.set_options([self.text(label) for label, _ in self.choices])
            self.options.highlighted = 0 if found else None
