"""Telling whoever waits that a learner is being compiled. The core itself prints nothing."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

_announce: ContextVar[Callable[[str], object]] = ContextVar("announce", default=lambda kind: None)


def announce_compilation(kind: str) -> None:
    _announce.get()(kind)


@contextmanager
def announcing_compilation(announce: Callable[[str], object]) -> Iterator[None]:
    """`announce` is given the kind of learner, if its loops turn out not to be in the cache."""
    token = _announce.set(announce)
    try:
        yield
    finally:
        _announce.reset(token)
