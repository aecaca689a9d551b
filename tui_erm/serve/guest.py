"""One guest's playground: a process of its own on a pty, wired to the SSH channel."""

import asyncio
import fcntl
import os
import re
import signal
import struct
import sys
import termios
from contextlib import suppress

import asyncssh

STATUS_REPLY = b"\x1b[0n"
LARGEST_WINDOW = (240, 70)
INPUT_BYTES_A_SECOND = 4000  # far above typing and dragging, and far below a flood
NICENESS = 5


class Guest:
    def __init__(self, session: asyncssh.SSHServerProcess[bytes], flags: tuple[str, ...], idle_seconds: float) -> None:
        self._session, self._flags, self._idle_seconds = session, flags, idle_seconds
        self._dismissed = asyncio.Event()
        self._master, self._slave = os.openpty()
        os.set_blocking(self._master, False)

    async def play(self) -> int:
        """Until the guest quits, idles, vanishes or is dismissed. The process never outlives this call."""
        try:
            self._resize(*self._session.term_size[:2])
            try:
                self._child = await asyncio.create_subprocess_exec(
                    *(sys.executable, "-P", "-m", "tui_erm", "play", "--guest", *self._flags),
                    stdin=self._slave,
                    stdout=self._slave,  # its stderr stays ours, so that a traceback never reaches a guest
                    env=self._environment(),
                    start_new_session=True,
                )
            finally:
                os.close(self._slave)
            with suppress(OSError):
                os.setpriority(os.PRIO_PROCESS, self._child.pid, NICENESS)
            return await self._relay()
        finally:
            os.close(self._master)

    def dismiss(self) -> None:
        self._dismissed.set()

    async def _relay(self) -> int:
        watched = (self._pass_output(), self._pass_input(), self._session.wait_closed(), self._dismissed.wait())
        output, *_ = tasks = [asyncio.create_task(each) for each in watched]
        await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        # The output goes on meanwhile, so that the playground can restore the guest's terminal.
        if not output.done():
            self._signal(signal.SIGTERM)
        ended = asyncio.create_task(self._child.wait())
        await asyncio.wait([output, ended], timeout=1.5)
        self._signal(signal.SIGKILL)
        for task in tasks:
            task.cancel()
        # A lost connection ends either direction with an error, which needs no more said about it.
        _, idled, *_ = await asyncio.gather(*tasks, return_exceptions=True)
        status = await ended
        if idled is True and not self._session.is_closing():
            self._session.stdout.write(b"The playground closed, as it had been idle for a while.\r\n")
        return status if status >= 0 else 128 - status

    def _environment(self) -> dict[str, str]:
        """Only the guest's terminal type and locale pass through, and only as plain words."""
        offered = {**self._session.env, "TERM": self._session.term_type or "xterm"}
        names = ("TERM", "COLORTERM", "NO_COLOR", "LANG", "LC_ALL", "LC_CTYPE")
        theirs = {
            name: str(offered[name]) for name in names if re.fullmatch(r"[\w.@+-]{1,40}", str(offered.get(name, "")))
        }
        ours = {name: os.environ[name] for name in ("PYTHONPATH", "PYTHONHOME") if name in os.environ}
        return {"LANG": "C.UTF-8"} | theirs | ours

    def _resize(self, columns: int, rows: int) -> None:
        size = struct.pack("HHHH", min(rows, LARGEST_WINDOW[1]), min(columns, LARGEST_WINDOW[0]), 0, 0)
        fcntl.ioctl(self._master, termios.TIOCSWINSZ, size)

    def _signal(self, number: int) -> None:
        if self._child.returncode is None:
            with suppress(ProcessLookupError):
                os.kill(self._child.pid, number)

    async def _pass_output(self) -> None:
        loop, readable = asyncio.get_running_loop(), asyncio.Event()
        while True:
            readable.clear()
            loop.add_reader(self._master, readable.set)
            try:
                await readable.wait()
            finally:
                loop.remove_reader(self._master)
            with suppress(BlockingIOError):
                if not (data := os.read(self._master, 65536)):  # Linux raises OSError instead
                    return
                self._session.stdout.write(data)
                await self._session.stdout.drain()

    async def _pass_input(self) -> bool:
        """Returns whether it ended because the guest was idle."""
        loop = asyncio.get_running_loop()
        deadline = loop.time() + self._idle_seconds
        while True:
            try:
                async with asyncio.timeout_at(deadline):
                    data = await self._session.stdin.read(1024)
            except TimeoutError:
                return True
            except asyncssh.TerminalSizeChanged as changed:
                self._resize(changed.width, changed.height)
                self._signal(signal.SIGWINCH)
                continue
            except (asyncssh.BreakReceived, asyncssh.SignalReceived):
                continue
            if not data:
                return False
            if data.replace(STATUS_REPLY, b""):  # the terminal's own answers are not the guest's doing
                deadline = loop.time() + self._idle_seconds
            with suppress(BlockingIOError):
                os.write(self._master, data)
            await asyncio.sleep(min(0.1, len(data) / INPUT_BYTES_A_SECOND))
