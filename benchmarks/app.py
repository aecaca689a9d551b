"""The app on a real pty: its start, its answers to keys, and what it sends."""

import os
import re
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
import psutil

from benchmarks.scaling import write_table
from benchmarks.timing import Rows
from tests.support.terminal import LEFT, RIGHT, Terminal, playground

EMPTY_APP = """
from textual.app import App
from textual.widgets import Static
class Empty(App):
    def compose(self):
        yield Static("ready")
Empty().run()
"""
BRAILLE = re.compile(rb"\xe2[\xa0-\xa3]")
HEAVY = (
    "threshold -n 1e9 --hypotheses 1e7",
    "threshold -n 1e9 --hypotheses 1e6 --view proof",
    "intervals -n 1e6 -k 100",
    "tradeoff -n 1e9 --hypotheses 2^1000000 --view errors",
)


def _first_frame(terminal: Terminal, marker: re.Pattern[bytes]) -> float:
    start = time.perf_counter()
    with terminal:
        terminal.wait_until(lambda: marker.search(terminal.output))
        return time.perf_counter() - start


def answer_time(terminal: Terminal, key: str, shows: str) -> float:
    """Seconds until the bytes arrive that put this pattern on screen, leaving out the emulator's own time."""
    terminal.text  # noqa: B018 - brings the emulator up to date
    start = time.perf_counter()
    terminal.send(key)
    while True:
        assert time.perf_counter() - start < 60, terminal.text
        if terminal.read(0.5):
            while terminal.read(0):
                pass
            arrived = time.perf_counter()
            if re.search(shows, terminal.text):
                return arrived - start
            start += time.perf_counter() - arrived


def answer_times(terminal: Terminal, presses: list[tuple[str, str]], pause: float) -> list[float]:
    """For each key and the pattern that answers it."""
    times = []
    for key, shows in presses:
        times.append(answer_time(terminal, key, shows))
        terminal.read_for(pause)
    return times


def _key_times(arguments: str) -> list[float]:
    with playground(*arguments.split(), size=(100, 30)) as app:
        app.wait_for("quit")
        app.send("e")
        app.read_for(1)
        times = answer_times(app, 30 * [(RIGHT, r"ε tolerance +15% "), (LEFT, r"ε tolerance +10% ")], 0.05)
        app.send("n")
        app.read_for(0.5)
        shown = re.search(r" N points +(1M|1e9) ", app.text)
        assert shown
        there_and_back = [(LEFT, r" N points +500[kM] "), (RIGHT, rf" N points +{shown[1]} ")]
        return times + answer_times(app, 20 * there_and_back, 0.05)


def _views() -> Rows:
    with playground("threshold", "--sample", "0") as app:
        app.wait_for("100,000 samples")
        for key, name, shows in (
            ("2", "Gap", r"largest gap here is \d"),
            ("3", "Proof", r"Bound: Hoeffding +0\.05"),
            ("4", "Errors", r"true risk, in all +\d"),
            ("5", "VC", "8 labellings"),
            ("1", "Risk", r"errs on \d"),
        ):
            yield f"ms to the {name} view's first picture", 1e3 * answer_time(app, key, shows), "<= 200"
    for view in ("risk", "gap", "proof", "errors"):
        with playground("threshold", "--view", view, "-n", "1e9", "--hypotheses", "1e5", "--sample", "0") as app:
            app.wait_for("quit")
            app.send("h")
            app.read_for(1)
            start = time.perf_counter()
            yield (
                f"|H| = 1e6, N = 1e9, {view}: ms to the formulas",
                1e3 * answer_time(app, RIGHT, r"\|H\| rules +1M"),
                "<= 200",
            )
            app.read_for(0.05)  # the rest of that picture
            shows = {"gap": r"any rule is \d", "proof": r"▸Truth.*\de-", "errors": r"true risk, in all +\d"}.get(
                view, r"[1-9][\d,]* sample"
            )
            app.wait_until(lambda app=app, shows=shows: re.search(shows, app.text))
            yield f"|H| = 1e6, N = 1e9, {view}: seconds to the first trials", time.perf_counter() - start, "<= 2"


def _endings() -> Rows:
    endings = {
        "a dropped link with no SIGHUP": Terminal.hang_up,
        "SIGTERM": lambda app: app.process.terminate(),
        "ctrl+c": lambda app: app.send("\x03"),
    }
    for name, end in endings.items():
        times = []
        for arguments in HEAVY:
            with playground(*arguments.split(), controlling=False) as app:
                app.wait_for("quit")
                app.read_for(1)
                start = time.perf_counter()
                end(app)
                app.wait_for_exit()
                times.append(time.perf_counter() - start)
        yield f"seconds to end on {name}, the worst of the heavy runs", max(times), "<= 2"


def _link() -> Rows:
    with playground("circle", "--class", "discs", "--focus", "delta", size=(100, 30)) as app:
        app.wait_for("2 samples")
        busiest = max(app.read_for(1) for _ in range(9))
        yield "kB in the busiest second with a band and a picture of the plane", busiest / 1e3, "<= 20"
    with playground(size=(100, 30)) as app:
        app.wait_for("1 sample")
        each_second = [app.read_for(1) for _ in range(12)]
        yield "kB in the busiest second of streaming at 100x30", max(each_second) / 1e3, "<= 20"
        yield "kB a second over the opening's first nine", sum(each_second[:9]) / 9e3, "<= 20"
        app.wait_for("100,000 samples")
        app.read_for(2)
        process = psutil.Process(app.process.pid)
        process.cpu_percent()
        yield "bytes sent in 5 s at rest", app.read_for(5), "<= 0"
        yield "percent of a core at rest", process.cpu_percent(), "<= 2"


def _memory() -> Rows:
    """Set BENCH_MINUTES=10 for the long form."""
    minutes, sizes = float(os.environ.get("BENCH_MINUTES", "1")), []
    with playground(size=(100, 30)) as app:
        app.wait_for("quit")
        end = time.monotonic() + 60 * minutes
        while time.monotonic() < end:
            for key in ("r", RIGHT, "2", "f", "3", LEFT, "4", "1", "s"):
                app.send(key)
                app.read_for(0.25)
            sizes.append(psutil.Process(app.process.pid).memory_info().rss)
    early, late = max(sizes[: len(sizes) // 2]), max(sizes[len(sizes) // 2 :])
    yield f"peak memory ({late / 1e6:.0f} MB), second half of {minutes:g} min of use over first", late / early, "<= 1.1"


def _table() -> Rows:
    with tempfile.TemporaryDirectory() as folder:
        path = write_table(Path(folder) / "large.csv", 10**5)
        start = time.perf_counter()
        with playground(str(path), "--label", "y", "--sample", "0") as app:
            app.wait_until(lambda: re.search(r"[1-9][\d,]* sample", app.text))
            yield "a table of 1e5 rows and 30 columns: seconds to the first trial", time.perf_counter() - start, ""
            app.read_for(5)
            trials = re.search(r"([\d,]+) samples", app.text)
            assert trials
            yield "the same: trials a second at the chosen N", int(trials[1].replace(",", "")) / 5, ""


def measure() -> Rows:
    empty = min(_first_frame(Terminal([sys.executable, "-c", EMPTY_APP]), re.compile(b"ready")) for _ in range(7))
    ours = min(_first_frame(playground(), BRAILLE) for _ in range(7))
    yield f"first frame with a chart ({1e3 * ours:.0f} ms) over an empty Textual app's", ours / empty, "<= 2"
    for arguments in HEAVY:
        yield (
            f"ms from key to screen, 95th percentile: {arguments}",
            1e3 * np.percentile(_key_times(arguments), 95),
            "<= 50",
        )
    for part in (_views, _endings, _link, _table, _memory):
        yield from part()
