"""What both servers share: the cap on guests, the queue for the processor, and starting and stopping."""

import asyncio
import ipaddress
import os
import secrets
import signal
import socket
from collections.abc import Callable
from contextlib import AbstractAsyncContextManager, AsyncExitStack
from dataclasses import dataclass
from typing import NamedTuple

from tui_erm.errors import InputError
from tui_erm.notation import plain
from tui_erm.serve.guest import MOVED, STOPPED, Farewell, Guest, Terminal
from tui_erm.serve.nursery import StartGuest, nursery
from tui_erm.serve.rota import Rota
from tui_erm.serve.seats import Seats
from tui_erm.ui.state.state import State

SECRET_LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"  # none that look alike on a projector
TAKEN = Farewell(1, "That playground is open somewhere else.")
STOP_SIGNALS = [getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGHUP") if hasattr(signal, name)]


@dataclass(frozen=True)
class Policy:
    """Where to listen, and how many may stay for how long."""

    host: str
    port: int
    max_guests: int
    idle_minutes: float

    @property
    def address(self) -> str:
        """The name that guests are told."""
        return socket.gethostname() if self.host in ("", "0.0.0.0", "::") else self.host


class Visit(NamedTuple):
    guest: Guest
    playing: asyncio.Task[Farewell]


class Classroom:
    def __init__(self, policy: Policy, start: StartGuest) -> None:
        self.policy, self._start = policy, start
        self.seats = Seats(policy.max_guests)
        self._visits: dict[str, Visit] = {}  # by ticket
        self._rota = Rota(_cores())
        self._closed = False

    async def admit(self, terminal: Terminal) -> Farewell:
        """Returns when the visit is over. A guest's new connection takes the place of their dead one."""
        ticket = terminal.ticket
        if ticket in self._visits and await self._visits[ticket].guest.terminal.keeps_seat():
            return TAKEN
        if self._closed:
            return STOPPED
        if ticket not in self._visits and len(self._visits) >= self.policy.max_guests:
            return Farewell(
                1, f"The class is full: all {self.policy.max_guests} places are taken. Try again in a while."
            )
        guest = Guest(terminal, self.seats.take(ticket, self._visits), 60 * self.policy.idle_minutes, self._rota)
        playing = asyncio.create_task(self._attend(guest, after=self._visits.get(ticket)))
        self._visits[ticket] = Visit(guest, playing)
        return await asyncio.shield(playing)  # it must clean up even if the connection cancels us

    async def _attend(self, guest: Guest, after: Visit | None) -> Farewell:
        ticket = guest.terminal.ticket
        try:
            if after:
                after.guest.dismiss(MOVED)
                await asyncio.wait([after.playing])
            return await guest.play(self._start)
        finally:
            if self._visits[ticket].guest is guest:
                del self._visits[ticket]
                self.seats.leave(ticket)

    async def close(self) -> None:
        self._closed = True
        for visit in self._visits.values():
            visit.guest.dismiss(STOPPED)
        await asyncio.gather(*(visit.playing for visit in self._visits.values()), return_exceptions=True)


Server = Callable[[Classroom], AbstractAsyncContextManager[str]]  # while it listens, what to tell the lecturer


def secret(groups: int) -> str:
    """About 20 random bits for each group."""
    return "-".join("".join(secrets.choice(SECRET_LETTERS) for _ in range(4)) for _ in range(groups))


def serve(server: Server, policy: Policy, opening: State, say: Callable[[str], None]) -> int:
    """Serve until a signal comes, and return the exit status."""
    with nursery(opening) as start:
        return asyncio.run(_serve(server, Classroom(policy, start), say))


async def _serve(server: Server, classroom: Classroom, say: Callable[[str], None]) -> int:
    policy, loop, stopped = classroom.policy, asyncio.get_running_loop(), asyncio.Queue[int]()
    async with AsyncExitStack() as stack:
        for number in STOP_SIGNALS:
            before = signal.signal(number, lambda number, _: loop.call_soon_threadsafe(stopped.put_nowait, number))
            stack.callback(signal.signal, number, before)
        try:
            welcome = await stack.enter_async_context(server(classroom))
        except (OSError, UnicodeError) as error:
            cause = getattr(error, "strerror", None) or "that is not an address"
            raise InputError(f"Cannot listen on {plain(policy.host)} port {policy.port}: {cause}.") from None
        stack.push_async_callback(classroom.close)
        say(f"{welcome}\nUp to {policy.max_guests} guests. Press ctrl+c to stop.\n")
        return 128 + await stopped.get()


def is_loopback(host: str) -> bool:
    addresses = [info[4][0] for info in socket.getaddrinfo(host or None, 0, flags=socket.AI_PASSIVE)]
    return all(ipaddress.ip_address(address).is_loopback for address in addresses)


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
