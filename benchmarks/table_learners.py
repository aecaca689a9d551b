"""A whole trial on a long table, against fitting and predicting in the fastest library."""

import time
from collections.abc import Callable
from functools import partial

import lightgbm
import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.neighbors import KNeighborsClassifier
from threadpoolctl import threadpool_limits

import tui_erm
from benchmarks.timing import Rows

ROWS, COLUMNS = 20_000, 20
TARGETS = {("logistic", 200): 2, ("logistic", 10_000): 2, ("boosting", 200): 8, ("boosting", 10_000): 4}
TARGETS |= {("neighbours", 200): 1, ("neighbours", 10_000): 1}
Trials = Callable[[int], object]  # runs that many


def table() -> tuple[np.ndarray, np.ndarray]:
    """The columns are standard already, so no peer has to scale them."""
    rng = np.random.default_rng(0)
    x = rng.standard_normal((ROWS, COLUMNS))
    return x, x @ rng.standard_normal(COLUMNS) / 3 + x[:, 0] * x[:, 1] + rng.standard_normal(ROWS) > 0


def scikit_learn(solver: str, x: np.ndarray, y: np.ndarray, n: int, trials: int) -> None:
    """Drawing is free for a peer: it learns from the first rows."""
    for _ in range(trials):
        LogisticRegression(C=1 / (0.001 * n), solver=solver).fit(x[:n], y[:n]).predict(x)


def light_gbm(x: np.ndarray, y: np.ndarray, n: int, trials: int) -> None:
    options = {"objective": "binary", "max_depth": 2, "num_leaves": 4, "max_bin": 32, "lambda_l2": 1}
    options |= {"learning_rate": 0.3, "min_data_in_leaf": 1, "num_threads": 1, "verbose": -1}
    for _ in range(trials):
        trees = lightgbm.train(options, lightgbm.Dataset(x[:n], y[:n], params=options), 100)
        trees.predict(x, raw_score=True, num_threads=1)


def nearest_neighbours(x: np.ndarray, y: np.ndarray, n: int, trials: int) -> None:
    for _ in range(trials):
        KNeighborsClassifier(1).fit(x[:n], y[:n]).predict(x)


PEERS = {
    "logistic": {f"scikit-learn's {solver}": partial(scikit_learn, solver) for solver in ("newton-cholesky", "lbfgs")},
    "boosting": {"LightGBM": light_gbm},
    "neighbours": {"scikit-learn": nearest_neighbours},
}


def milliseconds(work: Trials, trials: int) -> float:
    """Of CPU time for one trial: the best of five after a first run."""
    work(1)
    times = []
    for _ in range(5):
        start = time.process_time()
        work(trials)
        times.append(time.process_time() - start)
    return min(times) / trials * 1e3


def measure() -> Rows:
    threadpool_limits(1)
    x, y = table()
    columns = {f"x{at}": column for at, column in enumerate(x.T)} | {"y": y}
    for (kind, n), target in TARGETS.items():
        scenario = tui_erm.load(columns, label="y", class_=kind, n=n)
        trials = 40 if kind == "logistic" else 4
        ours = milliseconds(lambda count, scenario=scenario: tui_erm.run(scenario, trials=count), trials)
        for name, peer in PEERS[kind].items():
            theirs = milliseconds(partial(peer, x, y, n), trials)
            yield f"{kind} on {ROWS:,} rows, N = {n:,} ({ours:.2f} ms): times {name}", theirs / ours, f">= {target}"
