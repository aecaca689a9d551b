"""The Python interface. The commands print what these functions return."""

import os
from collections.abc import Iterable
from dataclasses import replace
from typing import Any, Literal

from tui_erm.core.experiments import proof as proofs
from tui_erm.core.experiments import run as runs
from tui_erm.core.experiments.selection import select
from tui_erm.core.scenario import Scenario
from tui_erm.core.settings import DEFAULT_TRIALS, TRIALS, WORKERS, Progress
from tui_erm.errors import InputError
from tui_erm.files import scenarios
from tui_erm.files.tables.frames import Frame
from tui_erm.files.tables.keywords import KEYS, table_keys

Source = Scenario | str | os.PathLike[str] | Frame


def _silent(share: float) -> None:
    pass


def load(scenario: Source, *, progress: Progress = _silent, **settings: Any) -> Scenario:
    """Open a built-in scenario, a scenario file, or a table with its `label`. Write `class_` for the class."""
    keys = table_keys(settings)
    if isinstance(scenario, Scenario) and keys:
        raise InputError(f"`{next(iter(keys))}` says how to read a table: give it when you first load the scenario.")
    opened = scenario if isinstance(scenario, Scenario) else scenarios.load(scenario, keys, progress)
    return opened.changed({name.removesuffix("_"): value for name, value in settings.items() if name not in KEYS})


def run(
    scenario: Source, *, trials: int = DEFAULT_TRIALS, workers: int = 1, progress: Progress = _silent, **settings: Any
) -> runs.RunResult:
    """Run ERM on many samples, and set what happened beside the bounds."""
    opened, trials = load(scenario, **settings), TRIALS.parse(trials)
    result = runs.run(opened.hypotheses, opened.settings, trials, WORKERS.parse(workers), progress)
    return replace(result, settings=opened.used(trials))


def sweep(
    scenario: Source,
    over: Literal["n", "hypotheses", "k"],
    values: Iterable[int | str],
    *,
    trials: int = DEFAULT_TRIALS,
    workers: int = 1,
    progress: Progress = _silent,
    **settings: Any,
) -> list[runs.RunResult]:
    """One run for each value. Over k, each result also says what structural risk minimisation makes of it."""
    if over not in ("n", "hypotheses", "k"):
        raise InputError("A sweep runs over n, hypotheses or k.")
    if isinstance(values, str) or not isinstance(values, Iterable):
        raise InputError("A sweep's values must be a list, such as [10, 20, 50].")
    opened = load(scenario, **settings)
    # All are checked before any is run, and None must not pass for "as it is".
    steps = [opened.changed({over: "None" if value is None else value}) for value in values]
    if not steps:
        raise InputError("A sweep needs at least one value.")
    results: list[runs.RunResult] = []

    def overall(share: float) -> None:
        progress((len(results) + share) / len(steps))

    for step in steps:
        results.append(run(step, trials=trials, workers=workers, progress=overall))
    return select([step.hypotheses for step in steps], results, opened.settings) if over == "k" else results


def proof(
    scenario: Source, *, trials: int = DEFAULT_TRIALS, progress: Progress = _silent, **settings: Any
) -> proofs.ProofResult:
    """Evaluate each step of both proofs, and find how many points are really enough."""
    opened, trials = load(scenario, **settings), TRIALS.parse(trials)
    return replace(proofs.proof(opened.hypotheses, opened.settings, trials, progress), settings=opened.used(trials))
