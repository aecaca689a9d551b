"""Runs a command on a real pty, with a terminal emulator at the other end."""

import os
import select
import struct
import subprocess
import sys
import time
from unittest import SkipTest

import pyte

if sys.platform != "win32":
    import fcntl
    import termios

DEADLINE = float(os.environ.get("PTY_DEADLINE", "60"))
COMMAND = [sys.executable, "-m", "tui_erm"]
ENVIRONMENT = {"TERM": "xterm-256color", "COLORTERM": "truecolor", "LANG": "C.UTF-8", "PATH": os.environ["PATH"]}
UP, DOWN, RIGHT, LEFT, PAGE_DOWN = "\x1b[A", "\x1b[B", "\x1b[C", "\x1b[D", "\x1b[6~"


class Terminal:
    """`controlling=False` gives a pty whose loss sends no SIGHUP. `answers=False` ignores status requests."""

    def __init__(self, command, size=(80, 24), env=None, controlling=True, answers=True, cwd=None):
        if sys.platform == "win32":
            raise SkipTest("needs a pty")
        self.master, self.slave = os.openpty()
        self.screen = pyte.Screen(*size)
        self._stream, self.answers = pyte.ByteStream(self.screen), answers
        self.output, self._shown, self._scanned = b"", 0, 0
        self.resize(*size)
        self.modes_before = termios.tcgetattr(self.slave)
        self.process = subprocess.Popen(
            command,
            stdin=self.slave,
            stdout=self.slave,
            stderr=self.slave,
            env={name: value for name, value in (ENVIRONMENT | (env or {})).items() if value is not None},
            cwd=cwd,
            start_new_session=True,
            preexec_fn=(lambda: fcntl.ioctl(0, termios.TIOCSCTTY, 0)) if controlling else None,
        )

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.hang_up()
        self.process.wait()
        os.close(self.slave)

    def hang_up(self):
        if self.master is not None:
            os.close(self.master)
            self.master = None

    def resize(self, columns, rows):
        self.screen.resize(max(rows, 1), max(columns, 1))
        fcntl.ioctl(self.master, termios.TIOCSWINSZ, struct.pack("HHHH", rows, columns, 0, 0))

    def send(self, data):
        data = data.encode() if isinstance(data, str) else data
        while data:
            data = data[os.write(self.master, data[:1024]) :]
            if data:
                self.read(0)

    def read(self, seconds, most=65536):
        """Wait up to that long for output, and return how many bytes came."""
        if self.master is None or not select.select([self.master], [], [], seconds)[0]:
            return 0
        data = os.read(self.master, most)
        self.output += data
        requests = self.output.count(b"\x1b[5n", max(0, self._scanned - 3))
        self._scanned = len(self.output)
        if self.answers and requests:
            os.write(self.master, b"\x1b[0n" * requests)
        return len(data)

    def read_for(self, seconds):
        start, end = len(self.output), time.monotonic() + seconds
        while (left := end - time.monotonic()) > 0:
            self.read(left)
        return len(self.output) - start

    @property
    def text(self):
        self._stream.feed(self.output[self._shown :])
        self._shown = len(self.output)
        return "\n".join(self.screen.display)

    def wait_until(self, condition, deadline=DEADLINE):
        end = time.monotonic() + deadline
        while not condition():
            assert time.monotonic() < end, f"gave up waiting, with this on screen:\n{self.text}"
            self.read(0.02)

    def wait_for(self, text):
        self.wait_until(lambda: text in self.text or (self.process.poll() is not None and not self.read(0.1)))
        assert text in self.text, self.text

    def wait_for_exit(self, deadline=DEADLINE):
        self.wait_until(lambda: self.process.poll() is not None, deadline)
        while self.read(0.05):
            pass
        return self.process.returncode

    def find(self, text):
        """The column and row, from 1, where the text begins."""
        row = next(row for row, line in enumerate(self.text.splitlines()) if text in line)
        return self.text.splitlines()[row].index(text) + 1, row + 1

    @property
    def restored(self):
        ending = self.output[self.output.rindex(b"\x1b[?1049h") :]
        codes = (b"\x1b[?1049l", b"\x1b[?1000l", b"\x1b[?25h", b"\x1b[?2004l", b"\x1b[?7h")
        return termios.tcgetattr(self.slave) == self.modes_before and all(code in ending for code in codes)


def playground(*arguments, **options):
    return Terminal([*COMMAND, *arguments], **options)
