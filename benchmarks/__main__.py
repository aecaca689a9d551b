"""`make bench`, or `python -m benchmarks core app` for some groups only."""

import os
import subprocess
import sys
from importlib import import_module

from tui_erm.cli.tuning import tune_process

GROUPS = (
    "core",
    "intervals",
    "scaling",
    "stumps",
    "polynomial",
    "learners",
    "table_learners",
    "cores",
    "assumptions",
    "tuning",
    "bounds",
    "commands",
    "limits",
    "table_memory",
    "charts",
    "app",
    "training",
    "certify",
    "classroom",
)


def main() -> None:
    os.environ["OPENBLAS_NUM_THREADS"] = os.environ["NUMBA_NUM_THREADS"] = "1"
    tune_process()  # as the command does; the peers in this process gain from it too
    groups = sys.argv[1:] or GROUPS
    for group in groups:
        if len(groups) > 1:  # a child inherits its parent's peak memory, so no group may follow another in one process
            subprocess.run([sys.executable, "-m", "benchmarks", group], check=True)
            continue
        print(f"\n{group}")
        for what, figure, target in import_module(f"benchmarks.{group}").measure():
            sign, _, limit = target.partition(" ")
            missed = target and not (figure >= float(limit) if sign == ">=" else figure <= float(limit))
            print(f"  {what:<84}{figure:>9,.2f}  {target:<8}{'MISSED' if missed else ''}".rstrip(), flush=True)


if __name__ == "__main__":
    main()
