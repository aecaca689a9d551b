"""A driver for Textual with our own input and output. A subclass says where the bytes come from and go to."""

import os
import threading
import time
from abc import abstractmethod
from contextlib import suppress
from typing import Any

from textual import events
from textual._xterm_parser import XTermParser
from textual.app import App
from textual.driver import Driver
from textual.geometry import Size
from textual.message import Message

from tui_erm.ui.terminal.link import Link
from tui_erm.ui.terminal.sieve import Sieve, Token

# The other screen, bracketed paste, and mouse buttons and drags in cells; never pixels, and never bare motion.
MODES = (1049, 2004, 1000, 1002, 1006)
ENTER = "".join(f"\x1b[?{mode}h" for mode in MODES) + "\x1b[?25l\x1b[?7l"
LEAVE = "\x1b[0m\x1b[?7h" + "".join(f"\x1b[?{mode}l" for mode in reversed(MODES)) + "\x1b[?25h"
MODERN_MOUSE = "\x1b[?1006h"
SYNC = "\x1b[?2026"
ASK_FOR_SYNC = f"{SYNC}$p"
MEASURE_A_BOX = "\x1b[2;1H─\x1b[6n\x1b[2K"  # draw one, ask where the cursor went, and erase it
RESIZE_SECONDS, INPUT_SECONDS = 0.04, 0.04
HANG_UP = 129  # the exit status after SIGHUP


class WideBoxes(Message):
    """The terminal draws box characters two cells wide, as some do in East Asian locales."""


class SturdyDriver(Driver):
    def __init__(self, app: App[Any], **options: Any) -> None:
        super().__init__(app, **options)
        self.link: Link | None = None
        self._reading = threading.Event()
        self._reader: threading.Thread | None = None
        self._resizing, self._last_picture = False, ""

    @abstractmethod
    def receive(self, seconds: float) -> bytes:
        """Any input that comes within that long. Raises OSError once the terminal is gone."""

    @abstractmethod
    def send(self, data: bytes) -> None:
        """Blocks until all is sent. Raises OSError once the terminal is gone."""

    @abstractmethod
    def window(self) -> tuple[int, int]:
        """Columns and rows; zero where nobody knows."""

    def write(self, data: str) -> None:
        """Textual often paints the very same picture several times running, and once will do."""
        if self.link and data != self._last_picture:
            self.link.write(data)
            if not data.startswith(SYNC):
                self._last_picture = data

    def flush(self) -> None:
        """Textual flushes after each picture."""
        if self.link and self._reading.is_set():
            self.link.request_receipt()

    def start_application_mode(self) -> None:
        self.link = link = Link(self.send, self._on_loss)
        link.write(ENTER)
        if os.environ.get("TERM_PROGRAM") != "Apple_Terminal":  # it prints part of the question instead of answering
            link.write(ASK_FOR_SYNC)
        if not getattr(self._app, "ascii_only", False):
            link.write(MEASURE_A_BOX)
        link.request_receipt()
        self._reading.set()
        self._reader = threading.Thread(target=self._read, args=(link,), name="terminal-input", daemon=True)
        self._reader.start()
        self._report_size()

    def disable_input(self) -> None:
        if self.link and self._reading.is_set():
            self.link.wait_for_replies(1.2)
        self._reading.clear()
        if self._reader:
            self._reader.join()

    def stop_application_mode(self) -> None:
        self.disable_input()
        if link := self.link:
            self.link = None
            link.write(LEAVE)
            link.close(0.3)

    def end(self, status: int) -> None:
        self._app.exit(return_code=status)

    def note_resize(self) -> None:
        """A storm of resizes becomes a few, and those wait for room on the link."""
        if not self._resizing:
            self._resizing = True
            self._loop.call_later(RESIZE_SECONDS, self._finish_resize)

    def _on_loss(self) -> None:
        with suppress(RuntimeError):  # the loop has closed already
            self._loop.call_soon_threadsafe(self.end, HANG_UP)

    def _finish_resize(self) -> None:
        self._resizing = False
        if self.link and self.link.has_room(urgent=True):
            self._report_size()
            self._app.refresh()  # even at the old size, the terminal may have lost rows
        else:
            self.note_resize()

    def _report_size(self) -> None:
        self._last_picture = ""
        with suppress(OSError):
            columns, rows = self.window()
            size = Size(min(columns or 80, 1000), min(rows or 24, 400))
            self.send_message(events.Resize(size, size))

    def _read(self, link: Link) -> None:
        sieve, parser = Sieve(), XTermParser()
        try:
            while self._reading.is_set():
                for token in sieve.feed(self.receive(INPUT_SECONDS), time.monotonic()):
                    self._pass_on(token, link, parser)
        except OSError:
            link.note_loss()
        except Exception as error:
            self._loop.call_soon_threadsafe(self._app._handle_exception, error)

    def _pass_on(self, token: Token, link: Link, parser: XTermParser) -> None:
        match token.kind:
            case "reply":
                link.note_reply()
            case "column" if token.text == "3":
                self.process_message(WideBoxes())
            case "legacy_mouse":  # the terminal has lost our mouse mode, so ask for it again
                self._loop.call_soon_threadsafe(self.write, MODERN_MOUSE)
            case "escape":
                self.process_message(events.Key("escape", "\x1b"))
            case "paste":
                self.process_message(events.Paste(token.text))
            case "keys":
                for message in parser.feed(token.text):
                    self.process_message(message)
