"""A long run with each bound, over the same run with the textbook's; and the wait for the Bounds view."""

import time

import tui_erm
from benchmarks.timing import Rows
from tui_erm.core.live.lab import Lab
from tui_erm.core.live.results import ask
from tui_erm.core.theory import inversion
from tui_erm.ui.screen import layout
from tui_erm.ui.state import changes
from tui_erm.ui.state.scene import Scene

RUN_SECONDS = 2
CASES = (
    ("threshold", {}),
    ("threshold", {"n": 10**6}),
    ("threshold", {"n": 10**9}),
    ("coins", {}),
    ("intervals", {}),
    ("rectangle", {}),
    ("tumours", {}),
    ("moons", {"class_": "network"}),
)


def _forget_counts() -> None:
    inversion.binomial_upper.cache_clear()
    inversion.hypergeometric_upper.cache_clear()


def _seconds(scenario: tui_erm.Scenario, trials: int, bound: str) -> float:
    _forget_counts()
    start = time.process_time()
    tui_erm.run(scenario, trials=trials, bound=bound)
    return time.process_time() - start


def _first_picture(scenario: tui_erm.Scenario) -> float:
    """Milliseconds until every bar is drawn."""
    scenario.experiment.learner.prepare()
    _forget_counts()
    start, lab = time.process_time(), Lab()
    state = changes.start(scenario.showing(view="bounds"))
    freeze = ask(lab, layout.question(state))
    for _ in lab.work():
        results = freeze(False)
        if results.bounds and len(results.bounds.each) == len(scenario.experiment.with_each_bound):
            break
    layout.draw(Scene(state, results), 80, 24)
    return 1000 * (time.process_time() - start)


def measure() -> Rows:
    for name, settings in CASES:
        scenario, trials = tui_erm.load(name, **settings), 10
        given = " ".join([name, *(f"{key.rstrip('_')}={value}" for key, value in settings.items())])
        _seconds(scenario, 1, "textbook")
        while (taken := _seconds(scenario, trials, "textbook")) < RUN_SECONDS / 10:
            trials *= 4
        trials = int(trials * RUN_SECONDS / taken)
        textbook = _seconds(scenario, trials, "textbook")
        for bound in scenario.experiment.with_each_bound:
            if bound not in ("hoeffding", "vc"):
                target = "<= 3" if bound == "rademacher" else "<= 1.3"
                yield f"{given} bound={bound} ({trials:,} trials)", _seconds(scenario, trials, bound) / textbook, target
        yield f"{given}: the Bounds view's first picture, ms", _first_picture(scenario), "<= 200"
