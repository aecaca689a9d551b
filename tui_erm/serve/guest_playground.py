"""The app as a guest has it: it tells the server their place, and takes what a browser sends besides keys."""

from collections.abc import Callable
from functools import partial
from typing import Any

from msgspec.structs import replace
from textual.message import Message as Event

from tui_erm.serve import uploads
from tui_erm.serve.caption import caption
from tui_erm.serve.messages import Answered, Cued, Drew, Guessed, Hurry, Layout, Message, Place, Upload, WantsFile
from tui_erm.serve.places import Places
from tui_erm.serve.share import GuestScheduler
from tui_erm.ui.app.dialogs import Choice
from tui_erm.ui.app.playground import Playground
from tui_erm.ui.lessons import touring
from tui_erm.ui.lessons.together import entries, moves
from tui_erm.ui.state.state import State
from tui_erm.ui.state.together import Cue


class Told(Event):
    """A message from the server, in its order among the keys."""

    def __init__(self, message: Message) -> None:
        super().__init__()
        self.message = message


class GuestPlayground(Playground):
    _scheduler: GuestScheduler

    def __init__(
        self, state: State, opening: State, places: Places, tell: Callable[[Message], None], **options: Any
    ) -> None:
        super().__init__(replace(state, captioned=False), **options)
        self._served, self._places, self._tell = opening, places, tell
        self._reported: State | None = None
        self._wants_captions = False
        self._last_told: dict[type[Message], Message] = {}

    def on_told(self, event: Told) -> None:
        match event.message:
            case Cued(cue):
                self._follow(cue)
            case Hurry() if not self._results.answers(self._question):
                self._producer.ask(self._question, by_user=True)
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

    def change(self, state: State, by_user: bool = True) -> None:
        super().change(moves.checked(state, self.state) if state.together else state, by_user)

    def paint(self) -> None:
        super().paint()
        self.report()
        if self._wants_captions:
            self._tell_if_new(caption(self.shown))
        self._add_to_the_chart()

    def report(self) -> None:
        """With each picture, so that the server needs no last word from a guest who is cut off."""
        if self.state is not self._reported:
            self._reported = self.state
            self._tell(Place(self._places.saved(self.state)))

    def _tell_if_new(self, message: Message) -> None:
        if message != self._last_told.get(type(message)):
            self._last_told[type(message)] = message
            self._tell(message)

    def _add_to_the_chart(self) -> None:
        if not (playing := moves.in_class(self.state)):
            return
        if playing.asking:
            self._tell_if_new(Answered(playing.index, entries.guesses(playing, self.scene)))
        elif result := entries.result(playing.step, self.scene):
            self._tell_if_new(Drew(playing.index, result))

    def _follow(self, cue: Cue) -> None:
        """The words come at once. The first results wait until the rest of the class has had its words too."""
        has_moved = cue.place != moves.together_in(self.state).cue.place
        self._scheduler.end_turn()
        super().change(moves.followed(self.state, cue), by_user=False)
        if has_moved and moves.in_class(self.state):
            self._last_told.pop(Answered, None)  # the last may have come too late to count
            self._close_dialogs()
        self._painter.request(urgent=True)

    def _close_dialogs(self) -> None:
        while len(self.screen_stack) > 1:
            self.pop_screen()
