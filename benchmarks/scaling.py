"""Every other class: a trial's cost at ten times the size, over its cost before."""

from pathlib import Path

import numpy as np

import tui_erm
from benchmarks.timing import Rows, microseconds_a_trial

CASES = (
    ("circle", {}, "n", 10**4),
    ("circle", {"class_": "discs"}, "n", 500),
    ("circle", {"class_": "discs", "n": 10**6}, "hypotheses", 10**4),
    ("threshold", {"ties": "random"}, "hypotheses", 200),
    ("threshold", {"hypotheses": "inf"}, "n", 100),
    ("threshold", {"hypotheses": "inf"}, "n", 10**5),
    ("tradeoff", {}, "n", 100),
    ("tradeoff", {"hypotheses": "2^1000000"}, "n", 50),
    ("tradeoff", {"hypotheses": "2^1000000", "ties": "random"}, "n", 50),
    ("tradeoff", {"hypotheses": "2^1000000"}, "n", 10**5),
    ("intervals", {}, "n", 4000),
    ("intervals", {}, "n", 10**5),
    ("intervals", {"ties": "worst"}, "k", 3),
    ("coins", {}, "hypotheses", 10**5),
    ("tumours", {}, "n", 50),
    ("tumours", {"population": True}, "n", 100),
)


def write_table(path: Path, rows: int, columns: int = 30) -> Path:
    rng = np.random.default_rng(rows)
    x = rng.standard_normal((rows, columns))
    labelled = np.column_stack([x, x[:, 0] + x[:, 1] / 2 + rng.standard_normal(rows) > 0])
    header = ",".join([*(f"x{column}" for column in range(columns)), "y"])
    np.savetxt(path, labelled, [*["%.5f"] * columns, "%d"], ",", header=header, comments="")
    return path


def _cost(scenario: tui_erm.Scenario) -> float:
    return microseconds_a_trial(lambda trials: tui_erm.run(scenario, trials=trials))


def measure() -> Rows:
    for name, settings, varied, value in CASES:
        small, large = (_cost(tui_erm.load(name, **settings, **{varied: size})) for size in (value, 10 * value))
        given = " ".join(f"{setting.rstrip('_')}={chosen}" for setting, chosen in settings.items())
        yield f"{name} {given}, {varied} from {value:,} ({small:,.1f} µs)", large / small, "<= 15"
