"""Starting a server, and stopping it."""

import asyncio
import os
import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import AsyncExitStack, contextmanager, nullcontext
from tempfile import TemporaryFile

from tui_erm.errors import InputError
from tui_erm.notation import plain
from tui_erm.serve import lecturer
from tui_erm.serve.classroom import Classroom, Policy, Server
from tui_erm.serve.nursery import nursery
from tui_erm.ui.state.state import State

STOP_SIGNALS = [getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGHUP") if hasattr(signal, name)]
STDERR = 2


def serve(server: Server, policy: Policy, opening: State, say: Callable[[str], None]) -> int:
    """Serve until a signal comes, or until the lecturer who leads ends the class. Returns the exit status."""
    with _errors_held_back() if opening.together else nullcontext(), nursery(opening) as start:
        return asyncio.run(_serve(server, Classroom(policy, start), opening, say))


async def _serve(server: Server, classroom: Classroom, opening: State, say: Callable[[str], None]) -> int:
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
        if opening.together:
            say(f"{welcome}\n")
            return await lecturer.lead(opening, classroom, welcome)
        say(f"{welcome}\nUp to {policy.max_guests} guests. Press ctrl+c to stop.\n")
        return 128 + await stopped.get()


@contextmanager
def _errors_held_back() -> Iterator[None]:
    """Whatever any of our processes prints would land in the middle of the lecturer's screen."""
    with TemporaryFile() as held, os.fdopen(os.dup(STDERR), "wb") as real:
        os.dup2(held.fileno(), STDERR)
        try:
            yield
        finally:
            sys.stderr.flush()
            os.dup2(real.fileno(), STDERR)
            held.seek(0)
            real.write(held.read())
