"""Who is let in, and what they may do."""

import asyncio
import hmac
import ipaddress
import secrets
import signal
import socket
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import asyncssh

from tui_erm.errors import InputError
from tui_erm.notation import quoted
from tui_erm.serve import keys
from tui_erm.serve.guest import Guest

PASSWORD_LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"  # none that look alike on a projector


@dataclass(frozen=True)
class Rules:
    host: str
    port: int
    host_key: Path
    authorized_keys: Path | None
    max_guests: int
    idle_minutes: float
    flags: tuple[str, ...] = ()


class Door(asyncssh.SSHServer):
    """One connection. asyncssh refuses all forwarding, since nothing here grants it."""

    def __init__(self, password: str | None, patience: float) -> None:
        self._password, self._patience = password, patience

    def connection_made(self, connection: asyncssh.SSHServerConnection) -> None:
        self._connection = connection

    def auth_completed(self) -> None:
        asyncio.get_running_loop().call_later(self._patience, self._close_unless_playing)

    def _close_unless_playing(self) -> None:
        """A connection with no playground would escape both the cap and the idle limit."""
        if self._connection.get_extra_info("playing"):
            self.auth_completed()
        else:
            self._connection.close()

    def begin_auth(self, username: str) -> bool:
        return self._password is not None

    def password_auth_supported(self) -> bool:
        return True

    def validate_password(self, username: str, password: str) -> bool:
        return self._password is not None and hmac.compare_digest(password.encode(), self._password.encode())


class Classroom:
    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.guests: dict[Guest, asyncio.Task[int]] = {}

    async def admit(self, session: asyncssh.SSHServerProcess[bytes]) -> None:
        if refusal := self._refusal(session):
            session.stderr.write(f"{refusal}\r\n".encode())
            session.exit(1)
            return
        guest = Guest(session, self.rules.flags, 60 * self.rules.idle_minutes)
        self.guests[guest] = playing = asyncio.create_task(guest.play())
        playing.add_done_callback(lambda _: self.guests.pop(guest))
        connection = session.channel.get_connection()
        connection.set_extra_info(playing=True)
        status = await asyncio.shield(playing)  # it must clean up even if the connection cancels us
        connection.set_extra_info(playing=False)
        session.exit(status)

    async def dismiss(self) -> None:
        for guest in self.guests:
            guest.dismiss()
        await asyncio.gather(*self.guests.values(), return_exceptions=True)

    def _refusal(self, session: asyncssh.SSHServerProcess[bytes]) -> str | None:
        if session.command is not None or session.subsystem is not None:
            return "This server runs only the tui-erm playground. Connect with no command."
        if session.term_type is None:
            return "The playground needs a terminal. Connect with: ssh -t"
        if len(self.guests) >= self.rules.max_guests:
            return f"The class is full: all {self.rules.max_guests} places are taken. Try again in a while."
        return None


def is_loopback(host: str) -> bool:
    try:
        addresses = [info[4][0] for info in socket.getaddrinfo(host or None, 0, flags=socket.AI_PASSIVE)]
    except (OSError, UnicodeError):
        raise InputError(f"--host {quoted(host)} is not an address of this machine.") from None
    return all(ipaddress.ip_address(address).is_loopback for address in addresses)


def choose_password(rules: Rules) -> str | None:
    """Only loopback is open to all, and then only if no keys were named."""
    if is_loopback(rules.host) and not rules.authorized_keys:
        return None
    return "-".join("".join(secrets.choice(PASSWORD_LETTERS) for _ in range(4)) for _ in range(3))


def serve(rules: Rules, say: Callable[[str], None]) -> int:
    return asyncio.run(_serve(rules, say))


async def _serve(rules: Rules, say: Callable[[str], None]) -> int:
    password, classroom, loop = choose_password(rules), Classroom(rules), asyncio.get_running_loop()
    admitted = keys.authorized_keys(rules.authorized_keys) if rules.authorized_keys else None
    key, stopped = keys.host_key(rules.host_key), asyncio.Queue[int]()
    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        loop.add_signal_handler(number, stopped.put_nowait, 128 + number)
    try:
        listener = await asyncssh.listen(
            rules.host,
            rules.port,
            config=None,
            server_factory=partial(Door, password, min(30, 60 * rules.idle_minutes)),
            server_host_keys=[key],
            authorized_client_keys=admitted,
            process_factory=classroom.admit,
            encoding=None,
            line_editor=False,
            agent_forwarding=False,
            x11_forwarding=False,
            allow_scp=False,
            kbdint_auth=False,
            gss_host=None,
            login_timeout=120,
            max_startups=2 * rules.max_guests + 20,  # a whole class types its password at once
            max_sessions=1,
            keepalive_interval=15,  # finds guests who vanish without closing the connection
            keepalive_count_max=3,
        )
    except OSError as error:
        raise InputError(f"Cannot listen on {rules.host} port {rules.port}: {error.strerror}.") from None
    address = socket.gethostname() if rules.host in ("", "0.0.0.0", "::") else rules.host
    say(f"Guests type: ssh -p {listener.get_port()} {address}\n")
    say(f"Password: {password}\n" if password else "Only this machine can connect. For a class, add --host 0.0.0.0\n")
    say(f"Host key: {key.get_fingerprint()}\nUp to {rules.max_guests} guests. Press ctrl+c to stop.\n")
    status = await stopped.get()
    listener.close()
    await classroom.dismiss()
    return status
