"""ERM's errors across nested classes, at the chosen N."""

from collections.abc import Callable
from dataclasses import dataclass

from tui_erm.core.experiments.run import RunResult
from tui_erm.core.experiments.selection import best_place, select
from tui_erm.core.live import sample
from tui_erm.core.live.lab import Lab
from tui_erm.core.theory.size import Size


@dataclass(frozen=True)
class Tradeoff:
    """The classes simulated so far, by their place among the family's nested sizes."""

    results: dict[int, RunResult]
    best: int | None  # the place with the least mean true risk, once every class has trials
    measured: bool = False  # whether every class has had all of its trials


def tradeoff(lab: Lab) -> Callable[[], Tradeoff]:
    question, settings = lab.question, lab.question.settings
    sizes: list[Size | int] = question.family.nested(question.distribution)
    classes = [question.family.resized(size).on(question.distribution) for size in sizes]
    # The present class keeps its own run, so that the screen never gives two figures for it.
    ours = question.hypotheses
    classes = [
        ours if (each.size.log, each.vc_dimension) == (ours.size.log, ours.vc_dimension) else each for each in classes
    ]
    runs = [lab.grow(each, settings.n) for each in classes]

    def read() -> Tradeoff:
        results = {
            place: sample.summary(found, classes[place], settings)
            for place, run in enumerate(runs)
            if (found := run.value)
        }
        if len(results) < len(runs):
            return Tradeoff(results, None)
        if question.family.control == "k":
            results = dict(enumerate(select(classes, list(results.values()), settings)))
        return Tradeoff(results, best_place(list(results.values())), all(run.done for run in runs))

    return read
