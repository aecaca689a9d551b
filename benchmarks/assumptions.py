"""A trial with an assumption broken or a size to choose, over the same trial without."""

import tui_erm
from benchmarks.timing import Rows, microseconds_a_trial

CASES = (
    ("threshold", {}, {"claimed": 1}, "<= 1.1"),
    ("coins", {"n": 100}, {"claimed": 1}, "<= 1.1"),
    ("threshold", {}, {"repeats": 10}, ""),
    ("threshold", {}, {"shift": 0.5}, ""),
    ("tradeoff", {}, {"repeats": 10}, ""),
    ("intervals", {}, {"repeats": 10}, ""),
    ("tradeoff", {}, {"repeats": 7}, ""),  # which does not divide N
    ("intervals", {}, {"repeats": 7}, ""),
    ("threshold", {}, {"select": "srm"}, ""),
    ("tradeoff", {}, {"select": "holdout"}, ""),
    ("intervals", {"k": 10}, {"select": "srm"}, ""),
    ("intervals", {"k": 10}, {"select": "holdout"}, ""),
    ("moons", {}, {"shift": 0.5}, ""),
    ("moons", {"class_": "network"}, {"repeats": 3}, ""),
    ("moons", {"class_": "boosting"}, {"select": "holdout"}, ""),
)


def _cost(scenario: tui_erm.Scenario) -> float:
    return min(microseconds_a_trial(lambda trials: tui_erm.run(scenario, trials=trials)) for _ in range(2))


def measure() -> Rows:
    for name, settings, change, target in CASES:
        plain, changed = _cost(tui_erm.load(name, **settings)), _cost(tui_erm.load(name, **settings, **change))
        given = " ".join(f"{key.rstrip('_')}={value}" for key, value in (settings | change).items())
        yield f"{name} {given} ({changed:,.1f} µs)", changed / plain, target
