"""The peak memory of stumps on 500,000 rows of 10 numbers, which make ten million stumps."""

import tempfile
from pathlib import Path

import numpy as np

from benchmarks.limits import seconds_and_megabytes
from benchmarks.timing import Rows

COLUMNS, BLOCKS, BLOCK_ROWS = 10, 50, 10_000  # in blocks, since a child inherits this process's peak
SCENARIO = """
format = 1
distribution = { kind = "table", path = "first.csv", label = "y" }
shifted = { kind = "table", path = "later.csv", label = "y" }
class = [{ kind = "stumps" }]
"""
COMMANDS = ("run --select holdout", "run --shift 0.5", "snapshot --shift 0.5 --view errors")


def write_table(path: Path, mean: int) -> None:
    rng = np.random.default_rng(mean)
    with path.open("w") as file:
        print(*(f"x{at}" for at in range(COLUMNS)), "y", sep=",", file=file)
        for _ in range(BLOCKS):
            x = rng.normal(mean, 1, (BLOCK_ROWS, COLUMNS))
            y = x[:, 0] + x[:, 1] / 2 + rng.standard_normal(BLOCK_ROWS) > 0
            np.savetxt(file, np.c_[x, y], COLUMNS * ["%.8f"] + ["%d"], ",")


def measure() -> Rows:
    with tempfile.TemporaryDirectory() as folder:
        write_table(Path(folder, "first.csv"), mean=0)
        write_table(Path(folder, "later.csv"), mean=1)
        scenario = Path(folder, "scenario.toml")
        scenario.write_text(SCENARIO)
        for command in (*COMMANDS, *(f"{command} --population" for command in COMMANDS)):
            taken, megabytes = seconds_and_megabytes("-m", "tui_erm", *command.split(), str(scenario), "--trials", "2")
            yield f"500,000 rows: {command} ({taken:.0f} s): MB", megabytes, "<= 800"
