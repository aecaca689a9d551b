"""The Python interface. The commands print what these functions return."""

import os
import warnings
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any

import msgspec
from msgspec.structs import replace

from tui_erm.core.contenders import contenders
from tui_erm.core.learners.base import Family
from tui_erm.core.learners.estimator import KEYWORDS, Estimator
from tui_erm.core.learners.registry import PARAMETERS
from tui_erm.core.numerics.workers import Workers
from tui_erm.core.population import needing_population
from tui_erm.core.ranking import Ranking, rank
from tui_erm.core.scenario import Display, Scenario, stored
from tui_erm.core.settings import DEFAULT_TRIALS, SETTINGS, TRIALS, WORKERS, Progress
from tui_erm.core.studies import proof as proofs
from tui_erm.core.studies import run as runs
from tui_erm.core.studies.paired import paired_risks
from tui_erm.core.studies.selection import choosing, with_srm
from tui_erm.core.studies.summary import Risks, RunResult, Sweep
from tui_erm.core.theory.board import Board
from tui_erm.errors import InputError, SettingError
from tui_erm.files import scenarios
from tui_erm.files.tables.frames import Frame
from tui_erm.files.tables.keywords import KEYS, table_keys
from tui_erm.files.toml import convert
from tui_erm.notation import our_spelling

if TYPE_CHECKING:
    from tui_erm.ui.figures.page import Figure
    from tui_erm.ui.screen.snapshot import Snapshot
    from tui_erm.ui.state.state import State

Source = Scenario | str | os.PathLike[str] | Frame
OPENING = (*KEYS, "learner", *KEYWORDS)  # the keywords that say how to open a scenario, and are no settings
MOST_TRIALS_KEPT = 10**7


def _silent(share: float) -> None:
    pass


def load(scenario: Source, *, learner: Any = None, progress: Progress = _silent, **settings: Any) -> Scenario:
    """Open a built-in scenario, a scenario file, or a table with its `label`. Write `class_` for the class.

    A `learner` is any object with fit(X, y) and predict(X). It joins the scenario's classes, as the one in use.
    On a DataFrame it gets the frame's own rows and labels, unless `encode` is True. `labels` stand for −1 and +1.
    """
    keys = table_keys(settings)
    for_learner = {name: settings[name] for name in KEYWORDS if settings.get(name) is not None}
    if for_learner and learner is None:
        raise InputError(f"`{next(iter(for_learner))}` goes with `learner`: give them together.")
    if isinstance(scenario, Scenario) and keys:
        raise InputError(f"`{next(iter(keys))}` says how to read a table: give it when you first load the scenario.")
    opened = scenario if isinstance(scenario, Scenario) else scenarios.load(scenario, keys, progress)
    changes = {name.removesuffix("_"): value for name, value in settings.items() if name not in OPENING}
    return opened.changed(changes) if learner is None else opened.trying(Estimator.of(learner, **for_learner), changes)


def load_for_proof(scenario: Source, progress: Progress = _silent, **settings: Any) -> Scenario:
    opening = {name: settings.pop(name) for name in OPENING if name in settings}
    return load(needing_population(load(scenario, progress=progress, **opening), "the proof"), **settings)


def run(
    scenario: Source,
    *,
    trials: int = DEFAULT_TRIALS,
    workers: Workers = 1,
    progress: Progress = _silent,
    **settings: Any,
) -> RunResult:
    """Run the learner on many samples, and set what happened beside the bounds."""
    opened, trials = load(scenario, **settings), TRIALS.parse(trials)
    result = runs.run(opened.experiment, trials, WORKERS.parse(workers), progress)
    return replace(result, settings=opened.used(trials))


def trials(
    scenario: Source,
    *,
    trials: int = DEFAULT_TRIALS,
    workers: Workers = 1,
    progress: Progress = _silent,
    **settings: Any,
) -> Risks:
    """The empirical and the true risk of each trial that `run` would summarise. Only `compare` pairs classes."""
    opened, trials = load(scenario, **settings), _kept(trials)
    each = runs.each_trial(opened.experiment, trials, WORKERS.parse(workers), progress)
    return Risks(each.empirical, each.true, each.unseen, opened.used(trials))


def _kept(trials: object) -> int:
    if (count := int(TRIALS.parse(trials))) > MOST_TRIALS_KEPT:
        raise SettingError(f"At most {MOST_TRIALS_KEPT:,} trials can be kept one by one: lower `trials`.")
    return count


def compare(
    scenario: Source,
    *,
    classes: Iterable[str | int] | str | None = None,
    learners: Mapping[str, Any] | None = None,
    trials: int = DEFAULT_TRIALS,
    workers: Workers = 1,
    progress: Progress = _silent,
    **settings: Any,
) -> Ranking:
    """Fit the scenario's classes, or those named, and any `learners` on the very same samples, and rank them.

    A class may carry settings for it alone, as in "polynomial:degree=4". Any other goes to each class that takes it.
    """
    if "learner" in settings or not isinstance(learners or {}, Mapping):
        raise InputError('Give each learner with a name, as in learners={"svm": SVC()}.')
    for_learners = {name: value for name in KEYWORDS if (value := settings.pop(name, None)) is not None}
    if for_learners and not learners:
        raise InputError(f"`{next(iter(for_learners))}` goes with `learners`: give them together.")
    opened = load(scenario, progress=progress, **{name: settings.pop(name) for name in KEYS if name in settings})
    theirs = {str(name): Estimator.of(learner, **for_learners) for name, learner in (learners or {}).items()}
    changes = {name.removesuffix("_"): value for name, value in settings.items()}
    entered = contenders(opened, classes, theirs, changes)
    experiments = [each.scenario.experiment for each in entered]
    return rank(entered, paired_risks(experiments, _kept(trials), WORKERS.parse(workers), progress))


def sweep(
    scenario: Source,
    over: str,
    values: Iterable[float | str],
    *,
    trials: int = DEFAULT_TRIALS,
    workers: Workers = 1,
    progress: Progress = _silent,
    **settings: Any,
) -> Sweep:
    """One run for each value. Over k, each result also says what structural risk minimisation makes of it.

    `over` is a setting, a parameter of the class, or one of your `learner`, such as "logisticregression__C".
    """
    if isinstance(values, str) or not isinstance(values, Iterable):
        raise InputError("A sweep's values must be a list, such as [10, 20, 50].")
    opened = load(scenario, **settings)
    over, values = our_spelling(str(over)), list(values)
    _check_swept(over, opened)
    sizes = [opened.having({over: value}).value(over) for value in values]  # all are checked before any is run
    if not values:
        raise InputError("A sweep needs at least one value.")
    if over == "holdout" and opened.settings.select != "holdout":
        raise SettingError("The holdout's share changes nothing unless `select` is holdout.")
    if over == "folds" and opened.settings.select != "cv":
        raise SettingError("The folds change nothing unless `select` is cv.")
    if over == opened.settings.tune and opened.settings.select:
        raise SettingError(f"`select` chooses the {over} itself, so a sweep over it changes nothing.")
    with_choice = opened.family.srm_in_sweeps and over == opened.family.control and not opened.settings.select
    results = Sweep()
    results.over = over

    def overall(share: float) -> None:
        progress((len(results) + share) / (len(values) + with_choice))

    for value, size in zip(values, sizes, strict=True):  # one at a time, so that a large class is freed in time
        result = run(opened.having({over: value}), trials=trials, workers=workers, progress=overall)
        results.append(replace(result, settings={**result.settings, over: stored(size)}))
    if with_choice:
        by_size = dict(sorted(zip(sizes, results, strict=True), key=lambda pair: pair[0]))
        srm = choosing(opened.experiment, "srm", list(by_size))
        choices = runs.run(srm, TRIALS.parse(trials), WORKERS.parse(workers), overall)
        marked = dict(zip(by_size, with_srm(list(by_size.values()), srm, choices), strict=True))
        results[:] = [marked[size] for size in sizes]
    return results


def _check_swept(over: str, scenario: Scenario) -> None:
    """Any parameter can be swept, and any other setting that has stops and is no switch."""
    shared = [name for name, setting in SETTINGS.items() if setting.steps and not setting.is_switch]
    family = scenario.family
    if over not in shared and over not in PARAMETERS and (over in SETTINGS or not family.takes(over)):
        names = ", ".join([*shared, *family.parameters])
        raise InputError(f"A sweep runs over one of {names}{_their_parameters(over, family)}.")
    if over in SETTINGS and over not in PARAMETERS and family.takes(over):
        theirs = f"put it in a scikit-learn pipeline, and sweep {family.kind.lower()}__{over}"
        warnings.warn(f"This sweeps tui_erm's own `{over}`. For your {family.kind}'s, {theirs}.", stacklevel=3)


def _their_parameters(over: str, family: Family) -> str:
    if not isinstance(family, Estimator):
        return ""
    nested = [name for name in family.model.parameter_names if name.endswith(f"__{over}")]
    return f", or a parameter of your {family.kind}{f', such as {nested[0]}' if nested else ''}"


def proof(
    scenario: Source,
    *,
    trials: int = DEFAULT_TRIALS,
    workers: Workers = 1,
    progress: Progress = _silent,
    **settings: Any,
) -> proofs.ProofResult:
    """Evaluate each step of both proofs, and find how many points are really enough."""
    opened, trials = load_for_proof(scenario, **settings), TRIALS.parse(trials)
    result = proofs.proof(opened.experiment, trials, progress, WORKERS.parse(workers))
    return replace(result, settings=opened.used(trials))


def snapshot(
    scenario: Source,
    *,
    trials: int = DEFAULT_TRIALS,
    size: str | tuple[int, int] = "80x24",
    light: bool = False,
    ascii: bool = False,
    workers: Workers = 1,
    progress: Progress = _silent,
    **settings: Any,
) -> "Snapshot":
    """The playground's screen, with no terminal. Besides the settings it takes `view` and the other [screen] keys."""
    from tui_erm.ui.screen.snapshot import Snapshot

    state, _ = first_state(scenario, settings, progress, light, ascii)
    return Snapshot.take(state, trials, size, progress, workers)


def figure(
    scenario: Source,
    *,
    trials: int = DEFAULT_TRIALS,
    size: str | tuple[int, int] = "80x24",
    light: bool = True,
    ascii: bool = False,
    workers: Workers = 1,
    progress: Progress = _silent,
    **settings: Any,
) -> "Figure":
    """A view as a matplotlib Figure. It takes what `snapshot` takes, but is always on white, and never in ASCII."""
    from tui_erm.ui.screen.figure import take

    state, _ = first_state(scenario, settings, progress)
    return take(state, trials, size, progress, workers)


def play(scenario: Source = "threshold", *, light: bool = False, ascii: bool = False, **settings: Any) -> None:
    """Open the playground in this terminal, and return when the user quits."""
    from tui_erm.ui.app.launch import launch
    from tui_erm.ui.terminal.abilities import require_terminal

    state, overrides = first_state(scenario, settings, _silent, light, ascii)
    require_terminal("as in a notebook, use tui_erm.snapshot")
    launch(state, overrides)


def first_state(
    source: Source, keywords: Mapping[str, Any], progress: Progress, light: bool = False, ascii: bool = False
) -> tuple["State", dict[str, Any]]:
    """The state in which a screen opens, and those of the keywords that are settings."""
    from tui_erm.ui.charts.inks import Look
    from tui_erm.ui.state.changes import start

    given = {name.removesuffix("_"): value for name, value in keywords.items() if value is not None}
    display = {name: given.pop(name) for name in Display.__struct_fields__ if name in given}
    opening = {name: given.pop(name) for name in OPENING if name in given}
    if isinstance(display.get("board"), str):
        display["board"] = msgspec.to_builtins(Board.from_flag(display["board"]))
    if "sample" in given:
        display["intro"] = False
    checked = convert(display, Display)
    origin = load(source, progress=progress, **opening)
    opened = needing_population(origin, "the proof") if display.get("view") == "proof" else origin
    opened = opened.changed(given).showing(**{name: getattr(checked, name) for name in display})
    return replace(start(opened, origin), look=Look(light, ascii)), given
