"""The driver for a Unix terminal: its modes, its signals and job control."""

import os
import select
import signal
import termios
import tty
from contextlib import suppress
from typing import Any

from textual.app import App

from tui_erm.ui.terminal.driver import SturdyDriver

STDIN, STDOUT = 0, 1


class UnixDriver(SturdyDriver):
    can_suspend = True

    def __init__(self, app: App[Any], **options: Any) -> None:
        super().__init__(app, **options)
        self._saved: list[Any] | None = None
        for number in (signal.SIGHUP, signal.SIGTERM, signal.SIGINT, signal.SIGQUIT):
            self._loop.add_signal_handler(number, self.end, 128 + number)
        self._loop.add_signal_handler(signal.SIGWINCH, self.note_resize)
        self._loop.add_signal_handler(signal.SIGTSTP, self._suspend)

    def receive(self, seconds: float) -> bytes:
        if not select.select([STDIN], [], [], seconds)[0]:
            return b""
        if data := os.read(STDIN, 65536):
            return data
        raise OSError("end of input")

    def send(self, data: bytes) -> None:
        while data:
            select.select([], [STDOUT], [])
            with suppress(BlockingIOError):
                data = data[os.write(STDOUT, data) :]

    def window(self) -> tuple[int, int]:
        return os.get_terminal_size(STDOUT)

    def start_application_mode(self) -> None:
        with suppress(termios.error):  # a terminal that is gone already will show as lost
            termios.tcdrain(STDIN)  # in the background, this stops us until `fg`
            self._saved = termios.tcgetattr(STDIN)
            tty.setraw(STDIN, termios.TCSANOW)
            raw = termios.tcgetattr(STDIN)
            raw[tty.OFLAG] = self._saved[tty.OFLAG]  # Textual ends its rows with a bare newline
            termios.tcsetattr(STDIN, termios.TCSANOW, raw)
        super().start_application_mode()

    def stop_application_mode(self) -> None:
        super().stop_application_mode()
        if self._saved:
            with suppress(termios.error):
                termios.tcflush(STDIN, termios.TCIFLUSH)
                termios.tcsetattr(STDIN, termios.TCSANOW, self._saved)
            self._saved = None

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
