"""Small dialogs: type a value, choose from a list, or read a text. Nothing in them is markup."""

from collections.abc import Callable, Sequence
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical, VerticalScroll
from textual.content import Content
from textual.events import Click, Key
from textual.screen import ModalScreen
from textual.widgets import Input, OptionList, Static

from tui_erm.errors import InputError

Spell = Callable[[str], str]
Choice = tuple[str, Callable[[], object]]


class Dialog(ModalScreen[None]):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape", "close", show=False)]
    DEFAULT_CSS = """
    Dialog { align: center middle; background: transparent; }
    Dialog #box { width: 78; max-width: 100%; height: auto; max-height: 100%; padding: 0 1; background: $background;
                  border: solid $foreground; border-title-style: bold; scrollbar-size-vertical: 1; }
    Dialog #box.bare { width: 100%; border-left: none; border-right: none; }
    Dialog Input, Dialog Input:focus { border: solid $primary; }
    Dialog OptionList, Dialog OptionList:focus { border: none; background: transparent; height: auto; }
    Dialog #problem { color: $text-warning; text-style: bold; }
    """

    def __init__(self, heading: str, footer: str, spell: Spell) -> None:
        super().__init__()
        self.heading, self.footer, self.spell = heading, footer, spell

    def text(self, text: str) -> Content:
        return Content(self.spell(text))

    def on_mount(self) -> None:
        box = self.query_one("#box")
        box.border_title, box.border_subtitle = self.text(self.heading), self.text(self.footer)

    def on_click(self, event: Click) -> None:
        if event.widget is self:
            self.action_close()

    def action_close(self) -> None:
        if self.is_active:  # keys can be queued behind the one that closed it
            self.dismiss()


class Prompt(Dialog):
    """Stays open, with the reason, while `accept` refuses the text."""

    def __init__(self, heading: str, about: str, value: str, accept: Callable[[str], object], spell: Spell) -> None:
        super().__init__(heading, "enter accepts, esc cancels", spell)
        self.about, self.value, self.accept = about, value, accept

    def compose(self) -> ComposeResult:
        field = Input(self.value, max_length=400)
        field.cursor_blink = False  # a blink would keep a quiet link busy
        yield Vertical(Static(self.text(self.about)), field, Static(id="problem"), id="box")

    def on_input_submitted(self, event: Input.Submitted) -> None:
        if not self.is_active:
            return
        try:
            then = self.accept(event.value)
        except InputError as error:
            self.query_one("#problem", Static).update(self.text(str(error)))
            event.input.select_all()
            return
        self.action_close()
        if callable(then):
            then()


class Menu(Dialog):
    def __init__(self, heading: str, choices: Sequence[Choice], spell: Spell, about: str = "") -> None:
        super().__init__(heading, "enter or a digit chooses, esc cancels", spell)
        self.choices, self.about = choices, about

    def compose(self) -> ComposeResult:
        options = OptionList(*(self.text(f"{i}  {label}") for i, (label, _) in enumerate(self.choices, 1)))
        yield Vertical(*([Static(self.text(self.about))] if self.about else []), options, id="box")

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self._choose(event.option_index)

    def on_key(self, event: Key) -> None:
        if event.key in map(str, range(1, len(self.choices) + 1)):
            event.stop()
            self._choose(int(event.key) - 1)
        elif event.key.lower() == "q":
            event.stop()
            self.action_close()

    def _choose(self, index: int) -> None:
        if self.is_active:
            self.action_close()
            self.choices[index][1]()


class Reader(Dialog):
    """It has no side borders, which would get into any text selected for copying."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("q,Q,enter,question_mark", "close", show=False)]

    def __init__(self, heading: str, body: str, spell: Spell, footer: str = "esc closes") -> None:
        super().__init__(heading, footer, spell)
        self.body = body

    def compose(self) -> ComposeResult:
        yield VerticalScroll(Static(self.text(self.body)), id="box", classes="bare")
