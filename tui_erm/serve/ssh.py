"""The SSH server, whose only service is the playground."""

import asyncio
import hmac
import re
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from functools import partial
from pathlib import Path

import asyncssh

from tui_erm.serve import keys
from tui_erm.serve.classroom import ONLY_HERE, Classroom, Welcome, is_loopback, secret
from tui_erm.serve.guest import Farewell
from tui_erm.serve.messages import Arrival, ForPage, Input, Keys, Window
from tui_erm.serve.player import TERMINAL_VARIABLES

# asyncssh counts each key that a client offers as a failure, and by default hangs up at the sixth.
MOST_OFFERS, MOST_PASSWORDS = 100, 6
GOODBYE_SECONDS = 1.0

Session = asyncssh.SSHServerProcess[bytes]


class Door(asyncssh.SSHServer):
    """One connection. asyncssh refuses all forwarding, since nothing here grants it."""

    def __init__(self, password: str | None, patience: float) -> None:
        self._password, self._patience = password, patience
        self._guesses = 0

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
        return self._guesses < MOST_PASSWORDS

    def validate_password(self, username: str, password: str) -> bool:
        self._guesses += 1
        if self._password is None or self._guesses > MOST_PASSWORDS:
            return False
        return hmac.compare_digest(password.encode(), self._password.encode())


class SshTerminal:
    """The user name is the ticket. A newcomer is given one, since theirs is no secret."""

    def __init__(self, session: Session, classroom: Classroom) -> None:
        self._session = session
        name, port = session.get_extra_info("username"), session.get_extra_info("sockname")[1]
        self.ticket = name if name in classroom.seats else secret(3)
        self._greeting = f"To come back to your place: ssh -p {port} {self.ticket}@{classroom.policy.address}\r\n"
        offered = {**session.env, "TERM": session.term_type or "xterm"}
        # Only the terminal's type and locale pass through, and only as plain words.
        values = {name: str(offered.get(name, "")) for name in TERMINAL_VARIABLES}
        environment = {name: value for name, value in values.items() if re.fullmatch(r"[\w.@+-]{1,40}", value)}
        self.arrival = Arrival(Window(*session.term_size[:2]), environment)

    async def keeps_seat(self) -> bool:
        """Whoever types a ticket means to move."""
        return False

    async def events(self) -> AsyncIterator[Input]:
        while True:
            try:
                if not (data := await self._session.stdin.read(4096)):
                    return
                yield Keys(data)
            except asyncssh.TerminalSizeChanged as changed:
                yield Window(changed.width, changed.height)
            except (asyncssh.BreakReceived, asyncssh.SignalReceived):
                continue
            except (asyncssh.Error, OSError):
                return

    async def show(self, data: bytes) -> None:
        greeting, self._greeting = self._greeting, ""
        with suppress(asyncssh.Error, OSError):
            self._session.stdout.write(greeting.encode() + data)
            await self._session.stdout.drain()

    async def offer(self, message: ForPage) -> None:
        """SSH has no page, and its guests no action that needs one."""


def choose_password(host: str, has_authorized_keys: bool) -> str | None:
    """Only loopback is open to all, and then only if no keys were named."""
    return None if is_loopback(host) and not has_authorized_keys else secret(3)


def _refusal(session: Session) -> Farewell | None:
    if session.command is not None or session.subsystem is not None:
        return Farewell(1, "This server runs only the tui-erm playground. Connect with no command.")
    if session.term_type is None:
        return Farewell(1, "The playground needs a terminal. Connect with: ssh -t")
    if session.term_type == "dumb":
        return Farewell(1, "TERM=dumb says that your terminal cannot move its cursor, which the playground needs.")
    return None


async def _attend(classroom: Classroom, connections: set[asyncssh.SSHServerConnection], session: Session) -> None:
    connection = session.channel.get_connection()
    assert isinstance(connection, asyncssh.SSHServerConnection)
    connections.add(connection)
    try:
        connection.set_extra_info(playing=True)
        farewell = _refusal(session) or await classroom.admit(SshTerminal(session, classroom))
        connection.set_extra_info(playing=False)
        if farewell.reason and not session.is_closing():
            session.stderr.write(f"{farewell.reason}\r\n".encode())
        session.exit(farewell.status)
        await connection.wait_closed()
    finally:
        connections.discard(connection)


@asynccontextmanager
async def listening(classroom: Classroom, host_key: Path, authorized_keys: Path | None) -> AsyncIterator[Welcome]:
    policy, connections = classroom.policy, set[asyncssh.SSHServerConnection]()
    password = choose_password(policy.host, authorized_keys is not None)
    admitted = keys.authorized_keys(authorized_keys) if authorized_keys else None
    key = keys.host_key(host_key)
    listener = await asyncssh.listen(
        policy.host,
        policy.port,
        config=None,
        server_factory=partial(Door, password, min(30, 60 * policy.idle_minutes)),
        server_host_keys=[key],
        authorized_client_keys=admitted,
        process_factory=partial(_attend, classroom, connections),
        encoding=None,
        line_editor=False,
        agent_forwarding=False,
        x11_forwarding=False,
        allow_scp=False,
        kbdint_auth=False,
        gss_host=None,
        login_timeout=120,
        max_auth_tries=MOST_OFFERS,
        max_startups=2 * policy.max_guests + 20,  # a whole class types its password at once
        max_sessions=1,
        keepalive_interval=15,  # finds guests who vanish without closing the connection
        keepalive_count_max=3,
    )
    command, entry = f"ssh -p {listener.get_port()} {policy.address}", [f"Password: {password}"] if password else []
    text = "\n".join([f"Guests type: {command}", *entry, f"Host key: {key.get_fingerprint()}"])
    try:
        yield Welcome(text, "   ".join([command, *entry]), "" if password else ONLY_HERE)
    finally:
        listener.close()
        with suppress(TimeoutError):  # each client hangs up once it has shown the farewell
            async with asyncio.timeout(GOODBYE_SECONDS):
                await asyncio.gather(*(connection.wait_closed() for connection in connections))
