"""Inside a guest's process: the playground, with the server in place of a terminal."""

import os
import select
import socket
import sys
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any, BinaryIO, TextIO

from msgspec.structs import replace
from textual.app import App

from tui_erm.serve import heap, messages
from tui_erm.serve.guest_playground import GuestPlayground, Told
from tui_erm.serve.messages import Channel, Window
from tui_erm.serve.places import Places
from tui_erm.serve.share import GuestScheduler
from tui_erm.ui.app.launch import prepared
from tui_erm.ui.lessons.together import moves
from tui_erm.ui.state.state import State
from tui_erm.ui.terminal.driver import SturdyDriver

LOCALE_VARIABLES = ("LC_ALL", "LC_CTYPE", "LANG")
TERMINAL_VARIABLES = ("TERM", "COLORTERM", "NO_COLOR", "TERM_PROGRAM", *LOCALE_VARIABLES)
LARGEST_WINDOW = Window(240, 70)
DOZE = 0.5  # seconds between looks at a quiet channel, so that a hundred idle guests cost nothing
QUIET_LOOKS = 3  # after which no escape key can still be waiting for its time-out
# A thread that waits for the interpreter wakes this often. A whole class doing so at once must not swamp the machine.
LED_SWITCH_SECONDS = 0.02


class GuestDriver(SturdyDriver):
    def __init__(
        self, app: App[Any], channel: Channel, window: Window, scheduler: GuestScheduler, **options: Any
    ) -> None:
        super().__init__(app, **options)
        self._channel, self._window, self._scheduler = channel, window, scheduler
        self._quiet_looks = 0

    def receive(self, seconds: float) -> bytes:
        patience = seconds if self._quiet_looks < QUIET_LOOKS else DOZE
        if not select.select([self._channel.connection], [], [], patience)[0]:
            self._quiet_looks += 1
            if self._quiet_looks == QUIET_LOOKS + 1:  # by now the last key is answered, and its old results are freed
                heap.give_back_freed_memory()
            return b""
        match self._channel.receive():
            case messages.Keys(data):
                self._quiet_looks = 0
                return data
            case Window() as window:
                self._window = window
                self._loop.call_soon_threadsafe(self.note_resize)
            case messages.Turn():
                self._scheduler.grant_turn()
            case messages.Leave(gone):
                self._quiet_looks = 0
                if gone and (link := self.link):
                    link.note_loss()
                self._loop.call_soon_threadsafe(self.end, 0)
            case message:
                self.send_message(Told(message))
        return b""

    def send(self, data: bytes) -> None:
        self._channel.send(messages.Output(data.replace(b"\n", b"\r\n")))  # Textual ends its rows with a bare newline

    def window(self) -> tuple[int, int]:
        return min(self._window.columns, LARGEST_WINDOW.columns), min(self._window.rows, LARGEST_WINDOW.rows)

    def deliver_binary(self, binary: BinaryIO | TextIO, *, save_path: Path, **_: Any) -> None:
        """Where Textual would write to the host's disk."""
        content = binary.read()
        self._channel.tell(messages.Download(save_path.name, content.encode() if isinstance(content, str) else content))


def play(connection: socket.socket, opening: State) -> None:
    channel = Channel(connection)
    tell = channel.tell
    with suppress(ConnectionError):  # the guest may be gone already
        channel.send(messages.Started(os.getpid()))
        arrival = channel.receive()
        assert isinstance(arrival, messages.Arrival)
        _adopt(arrival.environment)
        if opening.together:
            opening = moves.with_a_sample_each(opening, arrival.seat)
        places = Places(opening)
        state = places.restored(arrival.place) if arrival.place else opening
        if arrival.cue:
            state = moves.followed(state, arrival.cue)
        state = replace(state, look=replace(state.look, ascii=state.look.ascii or not _is_utf8(arrival.environment)))
        scheduler = GuestScheduler(
            ask=partial(tell, messages.WantsTurn()), pay=lambda spent: tell(messages.Spent(spent))
        )
        driver = partial(GuestDriver, channel=channel, window=arrival.window, scheduler=scheduler)
        with prepared(
            GuestPlayground, state, opening=opening, places=places, tell=tell, driver_class=driver, scheduler=scheduler
        ) as app:
            if opening.together:
                sys.setswitchinterval(LED_SWITCH_SECONDS)
            app.run()
        app.report()
        channel.send(messages.Ended(app.return_code or 0))


def _adopt(environment: dict[str, str]) -> None:
    """The guest's terminal decides the colours, and the lecturer's has no say."""
    for name in TERMINAL_VARIABLES:
        os.environ.pop(name, None)
    os.environ.update(environment)


def _is_utf8(environment: dict[str, str]) -> bool:
    locale = next((environment[name] for name in LOCALE_VARIABLES if name in environment), "C.UTF-8")
    return "utf8" in locale.lower().replace("-", "")
