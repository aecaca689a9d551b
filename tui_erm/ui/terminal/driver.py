"""A Unix terminal driver for Textual, with our own input, output and signals."""

import os
import select
import signal
import termios
import threading
import time
import tty
from contextlib import suppress
from typing import Any

from textual import events
from textual._xterm_parser import XTermParser
from textual.app import App
from textual.driver import Driver
from textual.geometry import Size

from tui_erm.notation import plain
from tui_erm.ui.charts.text import SPELLINGS
from tui_erm.ui.terminal.colours import ColourThrift
from tui_erm.ui.terminal.link import Link
from tui_erm.ui.terminal.sieve import Sieve

STDIN, STDOUT = 0, 1
# The other screen, bracketed paste, and mouse buttons and drags in cells; never pixels, and never bare motion.
MODES = (1049, 2004, 1000, 1002, 1006)
ENTER = "".join(f"\x1b[?{mode}h" for mode in MODES) + "\x1b[?25l\x1b[?7l"
LEAVE = "\x1b[0m\x1b[?7h" + "".join(f"\x1b[?{mode}l" for mode in reversed(MODES)) + "\x1b[?25h"
MODERN_MOUSE = "\x1b[?1006h"
SYNC = "\x1b[?2026"
ASK_FOR_SYNC = f"{SYNC}$p"
RESIZE_SECONDS = 0.04
HANG_UP = 128 + signal.SIGHUP


class SturdyDriver(Driver):
    def __init__(self, app: App[Any], **options: Any) -> None:
        super().__init__(app, **options)
        self.link: Link | None = None
        self._saved: list[Any] | None = None
        self._reading = threading.Event()
        self._reader: threading.Thread | None = None
        self._resizing, self._last_picture = False, ""
        for number in (signal.SIGHUP, signal.SIGTERM, signal.SIGINT, signal.SIGQUIT):
            self._loop.add_signal_handler(number, self._end, 128 + number)
        self._loop.add_signal_handler(signal.SIGWINCH, self._on_resize)
        self._loop.add_signal_handler(signal.SIGTSTP, self._suspend)

    @property
    def can_suspend(self) -> bool:
        return True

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
        self._thrift = ColourThrift()
        self.link = link = Link(STDOUT, self._encode, self._on_loss)
        with suppress(termios.error):  # a terminal that is gone already will show as lost
            termios.tcdrain(STDIN)  # in the background, this stops us until `fg`
            self._saved = termios.tcgetattr(STDIN)
            tty.setraw(STDIN, termios.TCSANOW)
            raw = termios.tcgetattr(STDIN)
            raw[tty.OFLAG] = self._saved[tty.OFLAG]  # Textual ends its rows with a bare newline
            termios.tcsetattr(STDIN, termios.TCSANOW, raw)
        # Apple's terminal prints part of the question instead of answering it.
        link.write(ENTER + ("" if os.environ.get("TERM_PROGRAM") == "Apple_Terminal" else ASK_FOR_SYNC))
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
        if self._saved:
            with suppress(termios.error):
                termios.tcflush(STDIN, termios.TCIFLUSH)
                termios.tcsetattr(STDIN, termios.TCSANOW, self._saved)
            self._saved = None

    def _encode(self, text: str) -> bytes:
        if getattr(self._app, "ascii_only", False) and not text.isascii():  # Textual's own borders and scroll bars
            text = "".join(c if c.isascii() else SPELLINGS.get(c, "?")[0] for c in text)
        return self._thrift.shorten(text).encode("utf-8", "replace")

    def _end(self, status: int) -> None:
        self._app.exit(return_code=status)

    def _on_loss(self) -> None:
        with suppress(RuntimeError):  # the loop has closed already
            self._loop.call_soon_threadsafe(self._end, HANG_UP)

    def _suspend(self) -> None:
        """Stop the whole job, so that the shell comes back even from under `make`."""
        self.stop_application_mode()
        signal.signal(signal.SIGTSTP, signal.SIG_DFL)
        os.killpg(0, signal.SIGTSTP)
        self._loop.add_signal_handler(signal.SIGTSTP, self._suspend)
        self._resume()

    def _resume(self) -> None:
        """After `bg` or `kill`, the terminal is not ours, and touching it would stop us again."""
        try:
            in_background = os.tcgetpgrp(STDIN) != os.getpgrp()
        except OSError:  # it is not our controlling terminal, so there is no job control
            in_background = False
        if in_background:
            self._loop.call_later(0.1, self._resume)
        elif not self.link:
            self.start_application_mode()
            self._app.refresh(layout=True)

    def _on_resize(self) -> None:
        """A storm of resizes becomes a few, and those wait for room on the link."""
        if not self._resizing:
            self._resizing = True
            self._loop.call_later(RESIZE_SECONDS, self._finish_resize)

    def _finish_resize(self) -> None:
        self._resizing = False
        if self.link and self.link.has_room(urgent=True):
            self._report_size()
            self._app.refresh()  # even at the old size, the terminal may have lost rows
        else:
            self._on_resize()

    def _report_size(self) -> None:
        self._last_picture = ""
        with suppress(OSError):
            columns, rows = os.get_terminal_size(STDOUT)
            size = Size(min(columns or 80, 1000), min(rows or 24, 400))  # zero means that nobody knows
            self.send_message(events.Resize(size, size))

    def _read(self, link: Link) -> None:
        try:
            self._pass_on_input(link)
        except OSError:
            link.note_loss()
        except Exception as error:
            self._loop.call_soon_threadsafe(self._app._handle_exception, error)

    def _pass_on_input(self, link: Link) -> None:
        sieve, parser = Sieve(), XTermParser()
        while self._reading.is_set():
            data = b""
            if select.select([STDIN], [], [], 0.04)[0] and not (data := os.read(STDIN, 65536)):
                raise OSError("end of input")
            for token in sieve.feed(data, time.monotonic()):
                if token.kind == "reply":
                    link.note_reply()
                elif token.kind == "legacy_mouse":  # the terminal has lost our mouse mode, so ask for it again
                    self._loop.call_soon_threadsafe(self.write, MODERN_MOUSE)
                elif token.kind == "escape":
                    self.process_message(events.Key("escape", "\x1b"))
                elif token.kind == "paste":
                    self.process_message(events.Paste(plain(token.text).strip()))
                else:
                    for message in parser.feed(token.text):
                        self.process_message(message)
