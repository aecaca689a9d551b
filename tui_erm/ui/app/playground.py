"""The app: the controller, joined to its screen, its dialogs and the keyboard."""

from collections.abc import Sequence
from typing import ClassVar

from rich.cells import cell_len
from rich.segment import Segment
from textual import events
from textual.binding import Binding, BindingType
from textual.color import Color
from textual.filter import LineFilter, NoColor
from textual.screen import Screen

from tui_erm.notation import plain
from tui_erm.ui.app.controller import Controller
from tui_erm.ui.app.main_screen import MainScreen
from tui_erm.ui.charts.text import SPELLINGS
from tui_erm.ui.state.action import Action

QUIT_KEYS = ("ctrl+c", "ctrl+q")
WIDE_BOXES = "Drawing in ASCII (--ascii): this terminal makes box characters two cells wide."


class AsciiFilter(LineFilter):
    """Spells Textual's own borders and scroll bars in ASCII, under any driver."""

    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        return [segment._replace(text="".join(map(_same_width, segment.text))) for segment in segments]


def _same_width(character: str) -> str:
    return character if character.isascii() else SPELLINGS.get(character, "?")[0] * cell_len(character)


class Playground(Controller, inherit_bindings=False):
    TITLE = "tui-erm"
    ENABLE_COMMAND_PALETTE = False  # ours lists only our actions; Textual's would let a guest write a screenshot
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding(",".join(QUIT_KEYS), "quit", show=False, priority=True),
        Binding("ctrl+z", "suspend", show=False, priority=True),
    ]

    @property
    def ascii_only(self) -> bool:
        return self.state.look.ascii

    def get_default_screen(self) -> Screen[None]:
        return MainScreen(self)

    def get_line_filters(self) -> Sequence[LineFilter]:
        """Without Textual's conversion to true colour, whose codes are twice as long."""
        return [*([NoColor()] if self.no_color else []), *([AsciiFilter()] if self.ascii_only else [])]

    def action_suspend(self) -> None:
        if not self.state.guest:
            self.action_suspend_process()

    async def on_event(self, event: events.Event) -> None:
        """Keys act at once and in order, so that those typed ahead reach the dialog that an earlier one opens."""
        fresh = isinstance(event, events.InputEvent | events.Paste) and not event.is_forwarded
        fresh = fresh and getattr(event, "key", None) not in QUIT_KEYS
        if fresh and not self._scheduler.takes_input():
            return
        if not (fresh and self._taken_at_once(event)):
            await super().on_event(event)
        if opening := self._opening:
            self._opening = None
            await opening

    def _taken_at_once(self, event: events.Event) -> bool:
        if isinstance(event, events.Key) and (take := getattr(self.screen, "take", None)):
            return bool(take(event))
        if isinstance(event, events.Paste) and (paste := getattr(self.screen, "paste", None)):
            paste(plain(event.text).strip())
            return True
        return False

    def on_wide_boxes(self) -> None:
        self.change(self.state.looking(ascii=True).saying(WIDE_BOXES))

    def perform(self, action: Action) -> None:
        effect = action.effect
        if not isinstance(effect, str):
            self.apply(effect)
        elif hasattr(self, f"action_{effect}"):
            self.call_next(self.run_action, effect)
        else:
            from tui_erm.ui.app.menus import OPENERS

            self.attempt(OPENERS[effect], self)
