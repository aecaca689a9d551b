"""What both servers share: the cap on guests, their seats, the queue for the processor, and the lecturer's cue."""

import asyncio
import ipaddress
import secrets
import socket
from collections.abc import Callable
from contextlib import AbstractAsyncContextManager

from msgspec import Struct

from tui_erm.core.numerics.workers import cores
from tui_erm.serve.guest import MOVED, STOPPED, Farewell, Guest, Terminal
from tui_erm.serve.nursery import StartGuest
from tui_erm.serve.rota import Rota
from tui_erm.serve.seats import Seats
from tui_erm.ui.state.together import Cue

SECRET_LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"  # none that look alike on a projector
TAKEN = Farewell(1, "That playground is open somewhere else.")
ONLY_HERE = "Only this machine can connect. For a class, add --host 0.0.0.0"
LULL = 2.0  # seconds in which no more guests paint a cue, after which the rest are not waited for
FIRST_RESULTS = 0.04  # processor seconds in which a guest finds and paints them
STRAGGLERS = 0.03  # the share of a class that is not waited for, since somebody's link is always down


class Policy(Struct, frozen=True):
    """Where to listen, and how many may stay for how long."""

    host: str
    port: int
    max_guests: int
    idle_minutes: float

    @property
    def address(self) -> str:
        """The name that guests are told."""
        return socket.gethostname() if self.host in ("", "0.0.0.0", "::") else self.host


class Welcome(Struct, frozen=True):
    """What to tell the lecturer."""

    text: str
    way_in: str  # the least that a guest must know
    warning: str

    def __str__(self) -> str:
        return f"{self.text}\n{self.warning}".rstrip()


class Admission(Struct, frozen=True):
    guest: Guest
    playing: asyncio.Task[Farewell]


class Classroom:
    def __init__(self, policy: Policy, start: StartGuest) -> None:
        self.policy, self._start = policy, start
        self.seats = Seats(policy.max_guests)
        self._visits: dict[str, Admission] = {}  # by ticket
        self._cores = cores()
        self._rota = Rota(self._cores)
        self._cue: Cue | None = None
        self._hurrying: asyncio.Task[None] | None = None
        self._closed = False

    @property
    def guests(self) -> int:
        return len(self._visits)

    def lead(self, cue: Cue) -> asyncio.Task[None]:
        """Returns the rush: the time in which all guests paint the cue, and nobody simulates."""
        self._cue = cue
        if self._hurrying:
            self._hurrying.cancel()
        guests = [visit.guest for visit in self._visits.values()]
        rush = asyncio.create_task(self._rush({guest.follow(cue) for guest in guests}))
        self._hurrying = asyncio.create_task(self._hurry(guests, after=rush))
        return rush

    async def _rush(self, paintings: set[asyncio.Future[None]]) -> None:
        stragglers = STRAGGLERS * len(paintings)
        with self._rota.paused():
            while len(paintings) > stragglers:
                done, paintings = await asyncio.wait(paintings, timeout=LULL, return_when=asyncio.FIRST_COMPLETED)
                if not done:
                    return

    async def _hurry(self, guests: list[Guest], after: asyncio.Task[None]) -> None:
        """One by one, so that the next cue finds no backlog."""
        await asyncio.shield(after)
        for guest in guests:
            guest.hurry()
            await asyncio.sleep(FIRST_RESULTS / self._cores)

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
        seat = self.seats.take(ticket, present=self._visits)
        guest = Guest(terminal, seat, 60 * self.policy.idle_minutes, self._rota, self._cue)
        playing = asyncio.create_task(self._attend(guest, after=self._visits.get(ticket)))
        self._visits[ticket] = Admission(guest, playing)
        return await asyncio.shield(playing)  # it must clean up even if the connection cancels us

    async def _attend(self, guest: Guest, after: Admission | None) -> Farewell:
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


Server = Callable[[Classroom], AbstractAsyncContextManager[Welcome]]  # it listens within the block


def secret(groups: int) -> str:
    """About 20 random bits for each group."""
    return "-".join("".join(secrets.choice(SECRET_LETTERS) for _ in range(4)) for _ in range(groups))


def is_loopback(host: str) -> bool:
    addresses = [info[4][0] for info in socket.getaddrinfo(host or None, 0, flags=socket.AI_PASSIVE)]
    return all(ipaddress.ip_address(address).is_loopback for address in addresses)
