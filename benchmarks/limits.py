"""Commands at the documented limits: their time, their peak memory, and how soon they show progress."""

import os
import pty
import select
import subprocess
import sys
import time

from benchmarks.timing import Rows

# Each with its most megabytes.
COMMANDS = (
    ("snapshot intervals -k 10 --trials 30", 1000),
    ("snapshot intervals -k 100 --trials 30", 1000),
    ("snapshot threshold --hypotheses 1e6 --view proof", 300),
    ("snapshot threshold --hypotheses 1e7 --view proof", 600),
    ("proof threshold --hypotheses 1e7", 600),
    ("sweep threshold --over hypotheses --values 10,1e3,1e5,1e6,3e6,1e7", 600),
    ("run threshold --hypotheses 1e7 -n 1e9 --trials 2", 1000),
    ("snapshot threshold --hypotheses 1e7 -n 1e9 --view gap --failing --trials 2", 1000),
    ("run threshold --each --trials 1e7 --format csv", 1000),
)
LONG_RUNS = ("run intervals -k 100 -n 1e6", "run threshold --hypotheses 1e7 -n 1e9")


def seconds_and_megabytes(*arguments: str) -> tuple[float, float]:
    start = time.perf_counter()
    child = subprocess.Popen([sys.executable, *arguments], stdout=subprocess.DEVNULL)
    _, child.returncode, usage = os.wait4(child.pid, 0)
    assert child.returncode == 0, arguments
    return time.perf_counter() - start, usage.ru_maxrss / 1000


def seconds_to_progress(command: str) -> float:
    ours, theirs = pty.openpty()
    start, seen = time.perf_counter(), b""
    with subprocess.Popen([sys.executable, "-m", "tui_erm", *command.split()], stderr=theirs) as child:
        while b"%" not in seen and select.select([ours], [], [], 60)[0]:
            seen += os.read(ours, 4096)
        waited = time.perf_counter() - start
        child.kill()
    return waited


def measure() -> Rows:
    base = min(seconds_and_megabytes("-c", "import numpy, textual.app")[0] for _ in range(3))
    for command, most in COMMANDS:
        taken, megabytes = seconds_and_megabytes("-m", "tui_erm", *command.split())
        yield f"{command} ({taken:.1f} s, {taken / base:.0f} starts): MB", megabytes, f"<= {most}"
    for command in LONG_RUNS:
        yield f"{command}: seconds until it shows progress", seconds_to_progress(command), "<= 2"
