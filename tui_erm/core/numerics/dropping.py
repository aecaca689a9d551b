"""Dropping a long computation from within, once nobody waits for it."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

_unwanted: ContextVar[Callable[[], bool]] = ContextVar("unwanted", default=lambda: False)


class Dropped(BaseException):
    """Like KeyboardInterrupt, it is no error, and passes through whatever catches errors."""


def drop_if_unwanted() -> None:
    """Call this every few hundredths of a second in work that cannot pause."""
    if _unwanted.get()():
        raise Dropped


@contextmanager
def dropping_when(unwanted: Callable[[], bool]) -> Iterator[None]:
    token = _unwanted.set(unwanted)
    try:
        yield
    finally:
        _unwanted.reset(token)
