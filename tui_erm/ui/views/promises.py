"""A scene's promise in inks: the bound's name, why it is invalid, and how often it broke."""

from collections.abc import Iterable
from typing import Any

from tui_erm.notation import counted
from tui_erm.ui.charts.inks import Ink
from tui_erm.ui.charts.text import inked, unbroken
from tui_erm.ui.promise import Promise
from tui_erm.ui.state.scene import Scene
from tui_erm.ui.views.words import fitting, share


def bound_word(promise: Promise, name: str = "bound") -> str:
    return inked(Ink.BOUND, promise.named(name))


def bound_label(scene: Scene, sizes: Iterable[Any] = ()) -> str:
    """A claimed |H| may be honest at the present size, and too small for other sizes that the line runs through."""
    elsewhere = (Promise.of(scene.experiment.at_size(size)) for size in sizes if scene.settings.claimed)
    return scene.promise.label(elsewhere=elsewhere)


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
