"""Stumps on long tables: a trial's cost as the rows grow, and against scoring every stump."""

import time

import numpy as np

import tui_erm
from benchmarks.timing import Rows, microseconds_a_trial
from tui_erm.core.learners.exact.listed import Listed
from tui_erm.core.numerics.sampling import generator

COLUMNS, N = 30, 100


def numbers(rows: int) -> dict[str, np.ndarray]:
    rng = np.random.default_rng(rows)
    x = rng.standard_normal((COLUMNS, rows)).round(5)
    return {f"x{at}": column for at, column in enumerate(x)} | {"y": x[0] + x[1] / 2 + rng.standard_normal(rows) > 0}


def mixed(rows: int) -> dict[str, np.ndarray]:
    """A third of the columns are categories, and a third have gaps."""
    table = numbers(rows)
    for at in range(0, COLUMNS, 3):
        table[f"x{at}"] = np.char.add("c", (10 * table[f"x{at}"]).astype(int).astype(str))
        table[f"x{at + 1}"][::7] = np.nan
    return table


def _cost(scenario: tui_erm.Scenario) -> float:
    return microseconds_a_trial(lambda trials: tui_erm.run(scenario, trials=trials))


def measure() -> Rows:
    for make in (numbers, mixed):
        what = f"stumps on {COLUMNS} columns ({make.__name__}), N = {N}"
        short, table = _cost(tui_erm.load(make(10**3), label="y", n=N)), make(10**5)
        start = time.perf_counter()
        scenario = tui_erm.load(table, label="y", n=N)
        tui_erm.run(scenario, trials=1)
        first, long = time.perf_counter() - start, _cost(scenario)
        yield f"{what}: 10^5 rows ({long:,.0f} µs) / 10^3 rows", long / short, "<= 5"
        if make is numbers:
            listing = _listing_cost(scenario.experiment.listing)
            yield f"{what}, 10^5 rows: scoring every stump / ours", listing / long, ">= 20"
            yield f"{what}, 10^5 rows: with noise / without", _cost(tui_erm.load(scenario, noise=0.1)) / long, "<= 5"
        yield f"{what}, 10^5 rows: seconds to the first trial", first, "<= 2"


def _listing_cost(stumps: Listed) -> float:
    rng = generator(0)
    return microseconds_a_trial(lambda trials: [Listed.simulate(stumps, rng, N, 1, "first") for _ in range(trials)])
