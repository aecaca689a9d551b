"""Sharing work among processes. Only the parent hears ctrl+c, and it ends them.

Each worker has a pipe of its own, so that its death is seen at any moment. The library's pools share one queue, and
wait for ever on a worker that dies with a task, or halfway through a reply.
"""

import math
import multiprocessing
import pickle
import signal
import sys
import traceback
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from multiprocessing import resource_tracker
from multiprocessing.connection import Connection, wait
from typing import Any, Literal, TypeVar, cast

from tui_erm.errors import SettingError, WorkerError

Item = TypeVar("Item")
Result = TypeVar("Result")
Workers = int | Literal["auto"]
Reply = tuple[Any, Exception | None]

CAN_FORK = sys.platform == "linux"  # on macOS the system's libraries do not survive it
WORTH_A_FORK, WORTH_A_FRESH_START = 1e8, 2e9  # rough nanoseconds of work for each worker
LONGEST_WAIT = 0.1  # seconds; on Windows, ctrl+c cannot interrupt a wait


def in_order(
    function: Callable[[Item], Result],
    items: Sequence[Item],
    workers: Workers,
    cost: float = math.inf,
    only_our_code: bool = False,
) -> Iterator[Result]:
    """Like `map`. "auto" takes as many cores as the `cost` of all the work repays.

    A fork starts at once, but lacks its parent's threads, and a library such as LightGBM would wait for them for ever.
    So a user's code runs in fresh processes.
    """
    forks = CAN_FORK and only_our_code
    count = min(_worth_starting(cost, forks) if workers == "auto" else workers, len(items))
    if count <= 1:
        yield from map(function, items)
        return
    with ExitStack() as stack:
        pipes = _forked(function, count, stack) if forks else _fresh(function, count, stack)
        yield from _gathered(pipes, items)


def _worth_starting(cost: float, forks: bool) -> int:
    repaid = cost / (WORTH_A_FORK if forks else WORTH_A_FRESH_START)
    return 1 if repaid < 2 else int(min(repaid, cores()))


def cores() -> int:
    import loky

    return int(loky.cpu_count())  # it heeds a container's limits


def _gathered(pipes: list[Connection], items: Sequence[Any]) -> Iterator[Any]:
    """Whichever worker is free takes the next item. An error is raised in its turn, as `map` would."""
    idle, unsent = pipes, enumerate(items)
    busy: dict[Connection, int] = {}  # the place of each pipe's item
    replies: dict[int, Reply] = {}
    for place in range(len(items)):
        while place not in replies:
            with _noticing_deaths():
                for pipe, (its_place, item) in zip(idle, unsent, strict=False):
                    pipe.send(item)
                    busy[pipe] = its_place
                idle = cast(list[Connection], wait(busy, LONGEST_WAIT))
                replies |= {busy.pop(pipe): pipe.recv() for pipe in idle}
        result, error = replies.pop(place)
        if error:
            raise error
        yield result


@contextmanager
def _noticing_deaths() -> Iterator[None]:
    try:
        yield
    except (EOFError, OSError):
        raise WorkerError("A worker process died, perhaps for lack of memory. Try fewer workers.") from None


# In a worker


def _serve(function: Callable[[Any], Any] | None, pipe: Connection, parents_end: Connection) -> None:
    from threadpoolctl import threadpool_limits

    parents_end.close()  # so that the pipe closes if the parent is killed
    signal.signal(signal.SIGTERM, signal.SIG_DFL)  # a fork has its parent's handlers
    with suppress(EOFError, OSError):
        function = function or _unpickled(pipe.recv_bytes())
        threadpool_limits(1)  # the other cores have workers of their own
        while True:
            pipe.send(_reply(function, pipe.recv()))


def _unpickled(pickled: bytes) -> Callable[[Any], Any]:
    """The function, or else one that tells the parent why there is none."""
    try:
        return pickle.loads(pickled)
    except Exception as error:
        refusal = _cannot_send(error)

    def refuse(item: object) -> None:
        raise refusal

    return refuse


def _cannot_send(error: Exception) -> SettingError:
    return SettingError(f"Your code cannot be sent to a worker ({type(error).__name__}: {error}). Set `workers` to 1.")


def _reply(function: Callable[[Any], Any], item: object) -> Reply:
    try:
        return function(item), None
    except Exception as error:
        error.add_note(f"In the worker:\n{traceback.format_exc()}")
        return None, error


# Starting and ending workers


def _forked(function: Callable[[Any], Any], count: int, stack: ExitStack) -> list[Connection]:
    with deaf_to_ctrl_c(forks=True):
        return [stack.enter_context(_worker(multiprocessing.get_context("fork"), function)) for _ in range(count)]


def _fresh(function: Callable[[Any], Any], count: int, stack: ExitStack) -> list[Connection]:
    """loky does not run the user's script again, and cloudpickle sends what a script or a notebook defines."""
    import cloudpickle
    from loky.backend import get_context
    from loky.backend import resource_tracker as lokys_tracker

    try:
        pickled = cloudpickle.dumps(function)
    except Exception as error:
        raise _cannot_send(error) from error
    with deaf_to_ctrl_c():  # a block of its own, since starting it unblocks the signal
        lokys_tracker.ensure_running()
    with deaf_to_ctrl_c():
        pipes = [stack.enter_context(_worker(get_context("loky"), None)) for _ in range(count)]
    with _noticing_deaths():
        for pipe in pipes:  # only now, so that they all start side by side
            pipe.send_bytes(pickled)
    return pipes


@contextmanager
def _worker(context: Any, function: Callable[[Any], Any] | None) -> Iterator[Connection]:
    ours, theirs = context.Pipe()
    process = context.Process(target=_serve, args=(function, theirs, ours), daemon=True)
    with theirs:
        process.start()
    try:
        yield ours
    finally:
        ours.close()
        process.terminate()
        process.join()


@contextmanager
def deaf_to_ctrl_c(forks: bool = False) -> Iterator[None]:
    """A process started in this block ignores ctrl+c from birth, long before it could run a line of ours."""
    if sys.platform == "win32":
        import ctypes

        ctypes.windll.kernel32.SetConsoleCtrlHandler(None, True)
        try:
            yield
        finally:
            ctypes.windll.kernel32.SetConsoleCtrlHandler(None, False)
    else:
        if not forks:
            resource_tracker.ensure_running()  # starting it inside the block would unblock the signal
        before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
        try:
            yield
        finally:
            signal.pthread_sigmask(signal.SIG_SETMASK, before)
