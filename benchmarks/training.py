"""The Train view on a real pty: its answers to keys during long fits, what it sends, and a first use."""

import tempfile
import time

import numpy as np
import psutil

from benchmarks.app import answer_times
from benchmarks.timing import Rows
from tests.support.terminal import LEFT, RIGHT, playground
from tui_erm.core.learners.trained import warm

HEAVY = (
    "moons --class network -n 5000",  # whose curve fills in on several cores
    "moons --class network --width 1024 -n 5000",
    "moons --class boosting --rounds 5000 -n 5000",
    "tumours --class logistic --degree 3 -n 5000 --population",
)


def _keys(arguments: str, view: str) -> Rows:
    with playground(*arguments.split(), "--view", view, "--sample", "0", size=(100, 30)) as app:
        app.wait_for("quit")
        app.read_for(3)
        times = answer_times(app, 15 * [(LEFT, " N points +4,?000 "), (RIGHT, " N points +5,?000 ")], 0.1)
        memory = psutil.Process(app.process.pid).memory_info().rss / 1e6
        what = f"ms from key to screen, 95th percentile, in {view} ({memory:.0f} MB): {arguments}"
        yield what, 1e3 * np.percentile(times, 95), "<= 50"


def _link(size: tuple[int, int]) -> Rows:
    with playground("moons", "--class", "network", "--view", "train", size=size) as app:
        app.wait_for("now errs")
        busiest = max(app.read_for(1) for _ in range(5))
        yield f"kB in the busiest second of training at {size[0]}x{size[1]}", busiest / 1e3, "<= 20"
        app.wait_for("replay")
        app.read_for(1)
        yield "bytes sent in 2 s at its end", app.read_for(2), "<= 0"


def _first_use() -> Rows:
    with tempfile.TemporaryDirectory() as folder:
        empty_cache = {"NUMBA_CACHE_DIR": folder}
        with playground("moons", "--class", "network", "--view", "train", env=empty_cache) as app:
            app.wait_for("compiling it")
            start, times = time.perf_counter(), []
            while "compiling it" in app.text:
                times += answer_times(app, [(LEFT, " N points +50 "), (RIGHT, " N points +60 ")], 0.1)
            yield "seconds to compile the network on its first use", time.perf_counter() - start, ""
            yield "ms from key to screen meanwhile, the median", 1e3 * np.median(times), "<= 50"


def measure() -> Rows:
    warm()
    for arguments in HEAVY:
        for view in ("train", "risk"):
            yield from _keys(arguments, view)
    for size in ((80, 24), (100, 30), (200, 60)):
        yield from _link(size)
    yield from _first_use()
