"""The server's side of one guest: it relays between their terminal and their process, and ends the visit."""

import asyncio
import os
import signal
import socket
from collections.abc import AsyncIterator
from contextlib import suppress
from typing import Protocol

from msgspec import Struct
from msgspec.structs import replace

from tui_erm.serve import messages
from tui_erm.serve.messages import ForPage, Input
from tui_erm.serve.nursery import StartGuest
from tui_erm.serve.rota import Rota
from tui_erm.serve.seats import Seat
from tui_erm.ui.state.together import Cue
from tui_erm.ui.terminal.sieve import STATUS_REPLY

INPUT_BYTES_A_SECOND, INPUT_PIECE = 10_000, 1024  # far above typing and dragging, and far below a flood
UPLOAD_SECONDS, EVENT_SECONDS = 0.5, 0.005  # after any input but keys
LEAVING_SECONDS = 3.0  # for the playground to wait for its last replies, and restore the guest's terminal
STARTING_SECONDS = 2.0  # after which a guest is told why they wait
STARTING = b"The server is warming up. After an install, that can take a minute.\r\n"
KILL = getattr(signal, "SIGKILL", signal.SIGTERM)  # on Windows, any signal kills


class Farewell(Struct, frozen=True):
    status: int
    reason: str = ""


GONE = Farewell(0)
MOVED = Farewell(1, "The playground closed, as you opened it somewhere else.")
IDLE = Farewell(1, "The playground closed, as it had been idle for a while.")
STOPPED = Farewell(1, "The playground closed, as the server was stopped.")
CRASHED = Farewell(1, "The playground failed. Open it again, and tell whoever runs the server.")


class Terminal(Protocol):
    """A guest's terminal, at the far end of SSH or in a browser."""

    arrival: messages.Arrival
    ticket: str  # to the guest's seat

    async def keeps_seat(self) -> bool:
        """Whether it stays, now that another comes with its ticket."""

    def events(self) -> AsyncIterator[Input]:
        """They end when the guest is gone."""

    async def show(self, data: bytes) -> None:
        """Does nothing once the guest is gone."""

    async def offer(self, message: ForPage) -> None: ...


def _is_by_hand(event: Input) -> bool:
    if isinstance(event, messages.Keys):
        return bool(event.data.replace(STATUS_REPLY, b""))  # the terminal's own answers are not the guest's doing
    return isinstance(event, messages.Guessed | messages.Upload)


class Guest:
    def __init__(self, terminal: Terminal, seat: Seat, idle_seconds: float, rota: Rota, cue: Cue | None) -> None:
        self.terminal, self._seat, self._idle_seconds, self._rota = terminal, seat, idle_seconds, rota
        self._cue, self._painted = cue, asyncio.Future[None]()
        self._writer: asyncio.StreamWriter | None = None  # once the process has been told of the arrival
        self._idling: asyncio.TimerHandle | None = None
        self._turn: asyncio.Task[None] | None = None
        self._leaving, self._reachable = asyncio.Event(), asyncio.Event()
        self._dismissal: Farewell | None = None
        self._ending = CRASHED  # until the process says otherwise
        self._pid: int | None = None  # while the process holds its socket, so never another's

    async def play(self, start: StartGuest) -> Farewell:
        """Until the guest quits, idles, vanishes or is dismissed. The process never outlives this call."""
        ours, theirs = socket.socketpair()
        reader, writer = await asyncio.open_connection(sock=ours)
        try:
            with theirs, suppress(OSError):  # a start that fails looks like a process that ended at once
                await asyncio.to_thread(start, theirs)
            self._writer = writer
            self._tell(replace(self.terminal.arrival, place=self._seat.place, seat=self._seat.number, cue=self._cue))
            await self._relay(reader)
        finally:
            if self._pid:
                with suppress(OSError):
                    os.kill(self._pid, KILL)
            writer.transport.abort()
        if (farewell := self._dismissal or self._ending) is CRASHED:
            self._seat.place = None  # or it might fail there again, each time
        return farewell

    def follow(self, cue: Cue) -> asyncio.Future[None]:
        """Returns the guest's next picture, to wait for."""
        self._cue = cue
        self._tell(messages.Cued(cue))
        if self._idling:  # whoever follows a lecture is not idle
            self._count_idle_time()
        if self._painted.done():
            self._painted = asyncio.Future()
        return self._painted

    def hurry(self) -> None:
        self._tell(messages.Hurry())

    def dismiss(self, farewell: Farewell) -> None:
        self._dismissal = self._dismissal or farewell
        self._leaving.set()
        if farewell is STOPPED:  # a process that is still starting ends with the server
            self._reachable.set()

    async def _relay(self, reader: asyncio.StreamReader) -> None:
        output, typing = asyncio.create_task(self._pass_output(reader)), asyncio.create_task(self._pass_input())
        notice = asyncio.create_task(self._explain_slow_start())
        output.add_done_callback(lambda _: self._end_turn())
        output.add_done_callback(lambda _: self._leaving.set())
        typing.add_done_callback(lambda _: self.dismiss(GONE))
        output.add_done_callback(lambda _: self._reachable.set())
        try:
            await self._leaving.wait()
            await self._reachable.wait()  # one that is still starting could not be killed yet
            self._tell(messages.Leave(gone=typing.done()))
            await asyncio.wait([output], timeout=LEAVING_SECONDS)
        finally:
            for task in (output, typing, notice):
                task.cancel()

    def _tell(self, message: messages.Message) -> None:
        if self._writer and not self._writer.is_closing():
            self._writer.write(messages.packed(message))

    def _end_turn(self) -> None:
        if self._turn:
            self._turn.cancel()

    async def _explain_slow_start(self) -> None:
        await asyncio.sleep(STARTING_SECONDS)
        if not self._reachable.is_set():
            await self.terminal.show(STARTING)

    async def _pass_output(self, reader: asyncio.StreamReader) -> None:
        while message := await messages.read(reader):
            match message:
                case messages.Started(pid):
                    self._pid = pid
                    self._reachable.set()
                case messages.Output(data):
                    await self.terminal.show(data)
                case messages.Download() | messages.WantsFile() | messages.Caption():
                    await self.terminal.offer(message)
                case messages.Place(data):
                    self._seat.place = data
                    if not self._painted.done():
                        self._painted.set_result(None)
                case messages.Answered(index, guesses):
                    if self._cue and self._cue.index == index and self._cue.stage != "told":
                        self._seat.guesses[index] = guesses
                case messages.Drew(index, result):
                    self._seat.results[index] = result
                case messages.Spent(seconds):
                    self._rota.charge(seconds)
                case messages.WantsTurn():
                    self._end_turn()
                    self._turn = asyncio.create_task(self._rota.turn(lambda: self._tell(messages.Turn())))
                case messages.Ended(status):
                    self._ending = CRASHED if status else Farewell(0)
                    return
        self._pid = None

    async def _pass_input(self) -> None:
        self._count_idle_time()
        try:
            async for event in self.terminal.events():
                if _is_by_hand(event):
                    self._count_idle_time()
                if not isinstance(event, messages.Keys):
                    await self._pass_on(event, UPLOAD_SECONDS if isinstance(event, messages.Upload) else EVENT_SECONDS)
                    continue
                for start in range(0, len(event.data), INPUT_PIECE):
                    piece = event.data[start : start + INPUT_PIECE]
                    await self._pass_on(messages.Keys(piece), len(piece) / INPUT_BYTES_A_SECOND)
        finally:
            self._stop_idle_time()

    async def _pass_on(self, message: messages.Message, seconds: float) -> None:
        self._tell(message)
        assert self._writer is not None
        with suppress(OSError):
            await self._writer.drain()
        await asyncio.sleep(seconds)

    def _count_idle_time(self) -> None:
        self._stop_idle_time()
        self._idling = asyncio.get_running_loop().call_later(self._idle_seconds, self.dismiss, IDLE)

    def _stop_idle_time(self) -> None:
        if self._idling:
            self._idling.cancel()
        self._idling = None
