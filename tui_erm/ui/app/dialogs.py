"""Small dialogs: type a value, choose from a list, or read a text. Nothing in them is markup."""

import re
import textwrap
from collections.abc import Callable, Sequence
from typing import ClassVar, cast

from textual import actions
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Vertical, VerticalScroll
from textual.content import Content
from textual.events import Click, Key
from textual.screen import ModalScreen
from textual.style import Style
from textual.widgets import Input, OptionList, Static

from tui_erm.errors import InputError
from tui_erm.ui.app.controller import Controller
from tui_erm.ui.charts.text import to_ascii

MENU_COLUMNS = 68
Choice = tuple[str, Callable[[], object]]
# What a click on a dialog's footer presses: by the words, or for a pair of arrows by the arrow.
FOOTER_KEYS = {r"esc \w+": "escape", r"enter[^,]*": "enter", "←": "left", "→": "right", "↑": "up", "↓": "down"}
# In a list. Textual's own paging crashes where the window leaves the list no rows.
MOVES = {"up": "cursor_up", "pageup": "cursor_up", "down": "cursor_down", "pagedown": "cursor_down"}
MOVES |= {"home": "first", "end": "last"}

# Every key with which Textual edits a field, and its action. Enter belongs to the dialog, and ctrl+c quits.
EDITING_KEYS = {
    binding.key: actions.parse(binding.action)
    for binding in Binding.make_bindings(Input.BINDINGS)
    if binding.action not in ("submit", "copy")
}


class TextField(Input):
    def __init__(self, value: str) -> None:
        super().__init__(value, max_length=400, select_on_focus=False)
        self.cursor_blink = False  # a blink would keep a quiet link busy

    def take(self, key: Key) -> bool:
        if key.is_printable and key.character:
            self.paste(key.character)
        elif key.key in EDITING_KEYS:
            _, name, arguments = EDITING_KEYS[key.key]
            getattr(self, f"action_{name}")(*arguments)
        else:
            return False
        return True

    def paste(self, text: str) -> None:
        self.replace(text, *self.selection)


class Options(OptionList):
    def on_click(self, event: Click) -> None:
        """A click can name a row that a search has since removed, which Textual would crash on."""
        if event.style.meta.get("option", 0) >= self.option_count:
            event.prevent_default()


class Dialog(ModalScreen[None]):
    CLOSING_KEYS: ClassVar[tuple[str, ...]] = ("escape", "q")
    DEFAULT_CSS = """
    Dialog { align: center middle; background: transparent; }
    Dialog #box { width: 78; max-width: 100%; height: auto; max-height: 100%; padding: 0 1; background: $background;
                  border: solid $foreground; border-title-style: bold; scrollbar-size-vertical: 1; }
    Dialog #box.bare { width: 100%; border-left: none; border-right: none; }
    Dialog Input, Dialog Input:focus { border: solid $primary; }
    Dialog OptionList, Dialog OptionList:focus { border: none; background: transparent; height: auto; }
    Dialog OptionList { min-width: 8; }  /* with no width left, Textual crashes */
    Dialog OptionList > .option-list--option-highlighted { text-style: bold underline !important;
        color: #ffffff !important; background: #005f87 !important; }
    Dialog #problem { color: $text-warning; text-style: bold; }
    """

    def __init__(self, heading: str, footer: str) -> None:
        super().__init__()
        self.heading, self.footer = heading, footer

    def spell(self, text: str) -> str:
        return to_ascii(text) if cast(Controller, self.app).state.look.ascii else text

    def text(self, text: str) -> Content:
        return Content(self.spell(text))

    def on_mount(self) -> None:
        box = self.query_one("#box")
        box.border_title, box.border_subtitle = self.text(self.heading), self._clickable_footer()

    def _clickable_footer(self) -> Content:
        footer = self.text(self.footer)
        for words, key in FOOTER_KEYS.items():
            if found := re.search(self.spell(words), footer.plain):
                footer = footer.stylize(Style.from_meta({"key": key}), *found.span())
        return footer

    def on_click(self, event: Click) -> None:
        if event.widget is self:
            self.close()
        elif self.is_active and (key := event.style.meta.get("key")):
            self.take(Key(key, None))

    def close(self) -> None:
        if self.is_active:  # a second click can be queued behind the one that closed it
            self.dismiss()

    def take(self, key: Key) -> bool:
        """Act on a key at once, since Textual's own routing would let later keys overtake it."""
        if closes := key.key.lower() in self.CLOSING_KEYS:
            self.close()
        return closes


class Prompt(Dialog):
    """Stays open, with the reason, while `accept` refuses the text. If `accept` returns a function, that runs next."""

    CLOSING_KEYS = ("escape",)

    def __init__(self, heading: str, about: str, value: str, accept: Callable[[str], object]) -> None:
        super().__init__(heading, "enter accepts, esc cancels")
        self.about, self.accept = about, accept
        self.field = TextField(value)

    def compose(self) -> ComposeResult:
        yield Vertical(Static(self.text(self.about)), self.field, Static(id="problem"), id="box")

    def on_mount(self) -> None:
        self.field.select_all()

    def take(self, key: Key) -> bool:
        if key.key == "enter":
            self._submit()
            return True
        return self.field.take(key) or super().take(key)

    def paste(self, text: str) -> None:
        self.field.paste(text)

    def _submit(self) -> None:
        try:
            then = self.accept(self.field.value)
        except InputError as error:
            self.query_one("#problem", Static).update(self.text(str(error)))
            self.field.select_all()
            return
        self.close()
        if callable(then):
            then()


class Menu(Dialog):
    def __init__(self, heading: str, choices: Sequence[Choice], about: str = "") -> None:
        super().__init__(heading, "enter or a digit chooses, esc cancels")
        self.choices, self.about = choices, about
        self.options = Options(*(self.text(_entry(number, label)) for number, (label, _) in enumerate(choices, 1)))

    def compose(self) -> ComposeResult:
        yield Vertical(*([Static(self.text(self.about))] if self.about else []), self.options, id="box")

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self._choose(event.option_index)

    def take(self, key: Key) -> bool:
        if key.key in map(str, range(1, len(self.choices) + 1)):
            self._choose(int(key.key) - 1)
        elif key.key == "enter":
            self._choose(self.options.highlighted or 0)
        elif key.key in MOVES:
            getattr(self.options, f"action_{MOVES[key.key]}")()
        else:
            return super().take(key)
        return True

    def _choose(self, index: int) -> None:
        if self.is_active and index < len(self.choices):
            self.close()
            self.choices[index][1]()


def _entry(number: int, label: str) -> str:
    """Only the first nine have a key, and a long one wraps clear of it."""
    rows = [row for line in label.splitlines() for row in textwrap.wrap(line, MENU_COLUMNS)]
    return f"{number if number < 10 else ' '}  " + "\n   ".join(rows)


class Reader(Dialog):
    """It has no side borders, which would get into any text selected for copying."""

    CLOSING_KEYS = ("escape", "q", "enter", "question_mark")

    def __init__(self, heading: str, body: str) -> None:
        super().__init__(heading, "esc closes")
        self.body = body

    def compose(self) -> ComposeResult:
        yield VerticalScroll(Static(self.text(self.body)), id="box", classes="bare")
