"""Sharing work among processes. Only the parent hears ctrl+c, and it ends them."""

import multiprocessing
import pickle
import signal
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from multiprocessing import resource_tracker
from multiprocessing.pool import IMapIterator
from typing import Any, TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")

_function: Any = None  # in a worker, the one function that it applies


def in_order(function: Callable[[Item], Result], items: Sequence[Item], workers: int) -> Iterator[Result]:
    """Like `map`. Each worker is given the function once, with all that it holds."""
    workers = min(workers, len(items))
    if workers <= 1:
        yield from map(function, items)
        return
    # As bytes, it is handed over without waiting for the worker to import what it needs.
    given = function if multiprocessing.get_start_method() == "fork" else pickle.dumps(function)
    with ExitStack() as stack:
        with deaf_to_ctrl_c():
            pool = stack.enter_context(multiprocessing.Pool(workers, _adopt, (given,)))
        results = pool.imap(_apply, items)
        for _ in items:
            yield _next(results)


@contextmanager
def deaf_to_ctrl_c() -> Iterator[None]:
    """A process started in this block ignores ctrl+c from birth, long before it could run a line of ours."""
    if sys.platform == "win32":
        import ctypes

        ctypes.windll.kernel32.SetConsoleCtrlHandler(None, True)
        try:
            yield
        finally:
            ctypes.windll.kernel32.SetConsoleCtrlHandler(None, False)
    else:
        if multiprocessing.get_start_method() != "fork":
            resource_tracker.ensure_running()  # starting it inside the block would unblock the signal
        before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
        try:
            yield
        finally:
            signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _next(results: "IMapIterator[Result]") -> Result:
    """On Windows, ctrl+c cannot interrupt a wait, so each is short."""
    while True:
        with suppress(multiprocessing.TimeoutError):
            return results.next(timeout=0.1)


def _adopt(given: object) -> None:
    global _function
    _function = given
    from threadpoolctl import threadpool_limits

    threadpool_limits(1)  # a fork has none of its parent's threads, and OpenMP would wait for them for ever


def _apply(item: object) -> Any:
    global _function
    if isinstance(_function, bytes):
        _function = pickle.loads(_function)  # an error here reaches the caller; one in `_adopt` would not
    return _function(item)
