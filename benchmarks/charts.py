"""CPU for a chart update at 100x28 on a real pty, against textual-plotext in an environment of its own."""

import os
import sys
import tempfile
from importlib.metadata import version
from pathlib import Path

from benchmarks.timing import Rows
from tests.support.terminal import Terminal

APPS = str(Path(__file__).with_name("chart_apps.py"))


def _cpu(python: list[str], who: str, work: str) -> float:
    with tempfile.TemporaryDirectory() as folder:
        report = Path(folder) / "seconds"
        with Terminal(
            [*python, APPS, who, work, str(report)], (100, 28), {**os.environ, "TERM": "xterm-256color"}
        ) as app:
            app.wait_for_exit(300)
        return float(report.read_text())


def measure() -> Rows:
    packages = ("textual-plotext", f"textual=={version('textual')}", "numpy")
    apart = [os.environ.get("UV", "uv"), "run", "--isolated", "--no-project", "--python", sys.executable]
    apart += [*(f"--with={package}" for package in packages), "python"]
    for work, name in (("lines", "five lines"), ("points", "5,000 points")):
        ours, theirs = _cpu([sys.executable], "ours", work), _cpu(apart, "theirs", work)
        yield f"{name} ({1e3 * ours:.1f} ms): times textual-plotext", theirs / ours, ">= 2"
