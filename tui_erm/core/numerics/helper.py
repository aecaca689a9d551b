"""A process that runs our functions in the background. It prints nothing, and ends when its input does."""

import pickle
import subprocess
import sys
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from typing import Any, TypeVar

Result = TypeVar("Result")


class Helper:
    """The library's pools would share the terminal that the app draws on, and need the stderr that it replaces."""

    def __init__(self) -> None:
        script = f"import sys; sys.path[:] = sys.argv[1:]; from {__name__} import serve; serve()"
        self.process = subprocess.Popen(
            [sys.executable, "-c", script, *sys.path],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
        )
        self._courier = ThreadPoolExecutor(1)

    def submit(self, function: Callable[..., Result], *arguments: Any) -> Future[Result]:
        """Calls run in order. Any error there ends the process, and so fails every call."""
        return self._courier.submit(self._call, function, arguments)

    def _call(self, function: Callable[..., Any], arguments: tuple[Any, ...]) -> Any:
        assert self.process.stdin and self.process.stdout
        pickle.dump((function, arguments), self.process.stdin, pickle.HIGHEST_PROTOCOL)
        self.process.stdin.flush()
        return pickle.load(self.process.stdout)

    def close(self) -> None:
        with suppress(OSError), self.process:  # its input may hold bytes that can no longer be sent
            self.process.kill()
            self._courier.shutdown(cancel_futures=True)


def serve() -> None:
    from threadpoolctl import threadpool_limits

    calls, replies = sys.stdin.buffer, sys.stdout.buffer
    sys.stdout = sys.stderr
    threadpool_limits(1)
    while True:
        function, arguments = pickle.load(calls)
        pickle.dump(function(*arguments), replies)
        replies.flush()
