"""Where guests' processes come from. On Linux they are forks of one warmed process, and share most of its memory."""

import asyncio
import gc
import multiprocessing
import os
import signal
import socket
import sys
import threading
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from importlib import import_module

from msgspec.structs import replace

from tui_erm.core.learners import trained
from tui_erm.core.live.results import Results
from tui_erm.core.numerics.workers import deaf_to_ctrl_c
from tui_erm.serve import heap
from tui_erm.serve.caption import caption
from tui_erm.serve.places import built_in_tables
from tui_erm.serve.player import play
from tui_erm.ui import lessons
from tui_erm.ui.app.playground import Playground
from tui_erm.ui.lessons.together import moves
from tui_erm.ui.screen import layout
from tui_erm.ui.state.scene import Scene
from tui_erm.ui.state.state import State
from tui_erm.ui.state.together import Cue
from tui_erm.ui.views import VIEWS

StartGuest = Callable[[socket.socket], None]  # given the guest's end of the socket
NICENESS = 5  # the server's own relaying comes first
REHEARSAL_SECONDS = 0.1  # in each view


@contextmanager
def spawning(opening: State) -> Iterator[StartGuest]:
    """A fresh process for each guest. Windows cannot fork, and on macOS the system's libraries do not survive it."""

    def start(connection: socket.socket) -> None:
        context = multiprocessing.get_context("spawn")
        guest = context.Process(target=_play_while_server_lives, args=(connection, opening), daemon=True)
        with deaf_to_ctrl_c():
            guest.start()
        threading.Thread(target=guest.join, daemon=True).start()  # so that it leaves no zombie

    yield start


def _play_while_server_lives(connection: socket.socket, opening: State) -> None:
    """A killed server's end of the socket does not always close, so the process itself is watched."""

    def end_with_server() -> None:
        if server := multiprocessing.parent_process():
            server.join()
            os._exit(0)

    threading.Thread(target=end_with_server, daemon=True).start()
    play(connection, opening)


@contextmanager
def forking(opening: State) -> Iterator[StartGuest]:
    """Enter this before there is any thread, listening socket or secret, so that no guest inherits one."""
    orders, inbox = socket.socketpair()
    with orders:
        with inbox:
            warmed = _fork(partial(_take_orders, inbox, opening), closing=orders)

        def start(connection: socket.socket) -> None:
            socket.send_fds(orders, [b"+"], [connection.fileno()])

        try:
            yield start
        finally:
            os.kill(warmed, signal.SIGKILL)
            os.waitpid(warmed, 0)


nursery = forking if sys.platform == "linux" else spawning


def _fork(work: Callable[[], None], closing: socket.socket) -> int:
    if pid := os.fork():
        return pid
    try:
        closing.close()
        work()
    except Exception:
        traceback.print_exc()
    finally:
        os._exit(0)  # the rest of the stack is the parent's


def _take_orders(inbox: socket.socket, opening: State) -> None:
    os.setpgrp()  # signals from the lecturer's terminal go to the server, which says goodbye to each guest
    os.nice(NICENESS)
    heap.keep_little_freed_memory()
    _warm(opening)
    signal.signal(signal.SIGCHLD, signal.SIG_IGN)  # so that ended guests leave no zombies
    while descriptors := socket.recv_fds(inbox, 1, 1)[1]:
        with socket.socket(fileno=descriptors[0]) as connection:
            try:
                _fork(partial(play, connection, opening), closing=inbox)
            except OSError as error:  # this guest is turned away, and the next may have better luck
                print(f"Cannot start a guest's playground: {error.strerror}.", file=sys.stderr)


def _warm(opening: State) -> None:
    """Whatever is imported, compiled or built now, no guest needs a copy of."""
    try:
        import_module("scipy.special")  # the rehearsal may not get as far as needing it
        trained.warm()
        built_in_tables()
        lessons.built_in()
        asyncio.run(_rehearse(replace(opening, playing=None, together=None)))
        if opening.together:
            _rehearse_class(opening)
    except Exception:  # whatever failed will fail for a guest who tries it, but the rest may work
        traceback.print_exc()
    for thread in threading.enumerate():
        if thread is not threading.current_thread():
            thread.join()  # a fork would inherit any lock that it held
    gc.collect()
    gc.freeze()  # a collection writes to every object that it looks at, which would copy its page


def _rehearse_class(opening: State) -> None:
    """Every guest will draw each step at the same moment."""
    for index, step in enumerate(moves.place_in(opening).lesson.steps):
        for cue in (Cue(index, "polled" if step.ask else "told", guesses=(1,)), Cue(index, "told")):
            state = moves.followed(opening, cue)
            scene = Scene(state, Results.blank(layout.question(state)))
            layout.draw(scene, *layout.SMALLEST)
            caption(scene)


async def _rehearse(state: State) -> None:
    app = Playground(state)
    async with app.run_test():
        for key in [*map(str, range(1, len(VIEWS) + 1)), "?"]:
            app.call_next(app.press, key)
            await asyncio.sleep(REHEARSAL_SECONDS)
