"""The app as a guest has it: it tells the server their place, and takes what a browser sends besides keys."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from textual.message import Message as Event

from tui_erm.serve import uploads
from tui_erm.serve.caption import caption
from tui_erm.serve.messages import Caption, Guessed, Layout, Message, Place, Upload, WantsFile
from tui_erm.serve.places import Places
from tui_erm.ui.app.dialogs import Choice
from tui_erm.ui.app.playground import Playground
from tui_erm.ui.lessons import touring
from tui_erm.ui.state.state import State


class Told(Event):
    """A message from the server, in its order among the keys."""

    def __init__(self, message: Message) -> None:
        super().__init__()
        self.message = message


class GuestPlayground(Playground):
    def __init__(
        self, state: State, opening: State, places: Places, tell: Callable[[Message], None], **options: Any
    ) -> None:
        super().__init__(replace(state, captioned=False), **options)
        self._served, self._places, self._tell = opening, places, tell
        self._reported: State | None = None
        self._wants_captions = False
        self._caption: Caption | None = None

    def on_told(self, event: Told) -> None:
        match event.message:
            case Layout(upright):
                self._wants_captions = True
                self.change(replace(self.state, captioned=upright))
            case Guessed(text) if self.state.playing and self.state.playing.asking:
                self._close_dialogs()
                self.apply(lambda scene: touring.guess(scene.state, text))
            case Upload() as upload if self._scheduler.takes_input():
                self._close_dialogs()
                self.apply(lambda scene: uploads.opened(scene.state, upload, self._served))

    def further_sharing(self) -> list[Choice]:
        return [("Open a scenario that you saved", partial(self._tell, WantsFile()))]

    def paint(self) -> None:
        super().paint()
        self.report()
        if self._wants_captions and (latest := caption(self.shown)) != self._caption:
            self._caption = latest
            self._tell(latest)

    def report(self) -> None:
        """With each picture, so that the server needs no last word from a guest who is cut off."""
        if self.state is not self._reported:
            self._reported = self.state
            self._tell(Place(self._places.saved(self.state)))

    def _close_dialogs(self) -> None:
        while len(self.screen_stack) > 1:
            self.pop_screen()
