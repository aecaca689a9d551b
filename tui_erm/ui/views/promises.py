"""A scene's promise in inks: the bound's name, why it is invalid, and how often it broke."""

from collections.abc import Iterable
from typing import Any

from tui_erm.core.theory.risk_bounds import Case, RiskBound
from tui_erm.notation import counted
from tui_erm.ui.charts.inks import Ink
from tui_erm.ui.charts.text import inked, unbroken
from tui_erm.ui.promise import Promise, line_name, quoted_name
from tui_erm.ui.state.scene import Scene
from tui_erm.ui.views.words import fitting, share


def bound_word(promise: Promise, name: str = "bound") -> str:
    return inked(Ink.BOUND, promise.named(name))


def quoted_word(scene: Scene) -> str:
    return bound_word(scene.promise, quoted_name(scene.experiment))


def idea(bound: RiskBound, case: Case) -> str:
    """How a bound works, in two rows."""
    return f"The {inked(Ink.BOUND, f'{bound.called} bound')} {case.fill(bound.idea)}"


def quoted_label(scene: Scene, sizes: Iterable[Any] = ()) -> str:
    """Where the sizes have bounds of different kinds, their line takes the name of none."""
    names = {line_name(scene.experiment.at_size(size)) for size in sizes} or {line_name(scene.experiment)}
    return bound_label(scene, sizes, names.pop() if len(names) == 1 else "bound")


def bound_label(scene: Scene, sizes: Iterable[Any] = (), name: str = "bound") -> str:
    """A claimed |H| may be honest at the present size, and too small for other sizes that the line runs through."""
    elsewhere = (Promise.of(scene.experiment.at_size(size)) for size in sizes if scene.experiment.claimed)
    return scene.promise.label(name, elsewhere=elsewhere)


def false_assumptions(promise: Promise) -> list[str]:
    """One row, if the bound rests on any that fail."""
    if promise.valid:
        return []
    return [inked(Ink.WARN, fitting(promise.why_invalid(), promise.why_invalid(briefly=True)))]


def records(promise: Promise, broke: int, trials: int) -> list[str]:
    """The share of samples on which it broke, and the verdict: with their number, and without."""
    verdict = promise.verdict(broke, trials)
    often = inked(Ink.WARN if verdict.too_often else Ink.STRONG, share(broke / trials))
    return [f"{often} of {each}: {unbroken(verdict.words)}." for each in (counted(trials, "sample"), "samples")]
