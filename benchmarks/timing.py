"""Timing helpers."""

import time
from collections.abc import Callable, Iterator

Rows = Iterator[tuple[str, float, str]]  # what, the figure, and a target such as ">= 2" or ""


def seconds(work: Callable[[], object], repeats: int = 1) -> float:
    """The least of several runs, since noise only ever adds time."""
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return min(times)


def microseconds_a_trial(work: Callable[[int], object], at_least: float = 0.3) -> float:
    """As the peers time themselves: triple the trials until a call lasts long enough."""
    work(1)
    trials = 1
    while (elapsed := seconds(lambda count=trials: work(count))) < at_least:
        trials *= 3
    return elapsed / trials * 1e6
