"""Reading and certifying a large table, against pandas and NumPy reading the same file."""

import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

MODELS = 20
REPEATS = 3

# A child inherits its parent's peak memory, so the parent stays small and a child writes the tables too.
WRITE = """
import numpy as np
rng = np.random.default_rng(0)
labels = rng.integers(2, size=({rows}, 1))
table = np.hstack([labels, {columns}])
header = ",".join(["label", *(f"c{{index}}" for index in range(1, table.shape[1]))])
np.savetxt(path, table, fmt="%.6g", delimiter=",", header=header, comments="")
"""
PREDICTIONS = f"labels ^ (rng.random((len(labels), {MODELS})) < 0.1)"
FEATURES = "rng.normal(size=(len(labels), 30))"

# Each job is its imports, which are not timed, and its work. What the reader imports on first use is timed.
PANDAS = "import pandas", "pandas.read_csv(path)"
IMPORTS = "from tui_erm import certify, load"
CERTIFY = IMPORTS, "certify(path, label='label')"
LOADTXT = "import numpy", "numpy.loadtxt(path, delimiter=',', skiprows=1)"
FIRST_LOAD = IMPORTS, "load(path, label='label')"
LOAD = f"{IMPORTS}; load('tumours')", FIRST_LOAD[1]  # a small table has paid for the imports
TIMED = """
import os, resource, time
if hasattr(os, "sched_setaffinity"):  # one core each, since pandas can read in parallel
    os.sched_setaffinity(0, [max(os.sched_getaffinity(0))])
{}
start = time.perf_counter()
{}
print(time.perf_counter() - start, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss)
"""


def run(code: str, path: Path) -> str:
    """Run code that knows `path` in a process of its own, and return what it prints."""
    start = "import pathlib, sys; path = pathlib.Path(sys.argv[1])\n"
    return subprocess.check_output([sys.executable, "-P", "-c", start + code, str(path)], text=True)


def cost(job: tuple[str, str], path: Path) -> tuple[float, float]:
    """The least time and the least peak memory over a few runs."""
    runs = [run(TIMED.format(*job), path).split() for _ in range(REPEATS)]
    return min(float(seconds) for seconds, _ in runs), min(float(memory) for _, memory in runs)


def measure() -> Iterator[tuple[str, float, str]]:
    """Yield what was compared, the ratio and its target."""
    with tempfile.TemporaryDirectory() as folder:
        small, large, numeric = (Path(folder, f"{name}.csv") for name in ("small", "large", "numeric"))
        run(WRITE.format(rows=10**5, columns=PREDICTIONS), small)
        run(WRITE.format(rows=10**6, columns=PREDICTIONS), large)
        run(WRITE.format(rows=10**5, columns=FEATURES), numeric)
        seconds, memory = cost(CERTIFY, large)
        peer_seconds, peer_memory = cost(PANDAS, large)
        yield "certify 10^6 x 20: time / pandas.read_csv", seconds / peer_seconds, "<= 5"
        yield "certify 10^6 x 20: peak memory / pandas.read_csv", memory / peer_memory, "<= 1"
        small_seconds, small_memory = cost(CERTIFY, small)
        yield "certify: time for 10^6 rows / 10^5 rows", seconds / small_seconds, "<= 10"
        yield "certify: peak memory for 10^6 rows / 10^5 rows", memory / small_memory, "<= 10"
        loadtxt_seconds, _ = cost(LOADTXT, numeric)
        yield "load 10^5 x 30 numbers: time / np.loadtxt", cost(LOAD, numeric)[0] / loadtxt_seconds, "<= 2"
        yield "the same, with the reader's imports", cost(FIRST_LOAD, numeric)[0] / loadtxt_seconds, ""


if __name__ == "__main__":
    for what, ratio, target in measure():
        print(f"{what:<52}{ratio:6.2f}  (target {target})", flush=True)
