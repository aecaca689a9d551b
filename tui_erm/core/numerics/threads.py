"""Sharing work among threads. That helps only where most of it is compiled code, which lets go of the interpreter."""

import threading
from collections.abc import Callable, Sequence
from typing import TypeVar

from tui_erm.core.numerics.dropping import dropping_when, when_unwanted

Item = TypeVar("Item")
Result = TypeVar("Result")
MOST_THREADS = 4


def side_by_side(function: Callable[[Item], Result], items: Sequence[Item]) -> list[Result]:
    """Like `map`, with the first item on this thread and each other on a new one. They are all dropped together."""
    if len(items) == 1:
        return [function(items[0])]
    from concurrent.futures import ThreadPoolExecutor

    unwanted, abandoned = when_unwanted(), threading.Event()

    def on_another_thread(item: Item) -> Result:
        with dropping_when(lambda: abandoned.is_set() or unwanted()):
            return function(item)

    with ThreadPoolExecutor(len(items) - 1) as pool:
        try:
            others = pool.map(on_another_thread, items[1:])
            return [function(items[0]), *others]
        finally:
            abandoned.set()
