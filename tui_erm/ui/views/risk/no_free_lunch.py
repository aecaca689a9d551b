"""On random labels: the floor that no learner's average can pass, and its words."""

from collections.abc import Iterator

import numpy as np

from tui_erm.core.distributions.random_labels import RandomLabels
from tui_erm.core.live.learning_curve import reach
from tui_erm.notation import counted
from tui_erm.ui.charts.chart import Region
from tui_erm.ui.charts.inks import Ink, Shade
from tui_erm.ui.charts.text import inked
from tui_erm.ui.state.scene import Scene
from tui_erm.ui.views.words import amount, fitting, share

PLACES = 60


def law_of(scene: Scene) -> RandomLabels | None:
    law = scene.distribution
    return law if isinstance(law, RandomLabels) else None


def floor(scene: Scene) -> Iterator[Region]:
    if (law := law_of(scene)) and scene.results.truth and scene.shows("floor"):
        n = np.unique([*np.geomspace(1, reach(scene.experiment), PLACES).round(), scene.settings.n])
        heights = law.floor(np.ceil(n / scene.settings.repeats))
        name = "under the floor: out of reach"
        yield Region(n, heights, Ink.TEXT, name, column="floor", floor=0 * n, shade=Shade.BAYES, brief="floor")


def speaks(scene: Scene) -> bool:
    """Whether its words take the place of the usual ones."""
    is_plain = scene.promise.valid and not scene.settings.failing
    return bool(law_of(scene)) and is_plain and scene.focus in ("n", "cells", "class", None)


def answer(scene: Scene) -> list[str]:
    law, draws = law_of(scene), scene.experiment.draws
    assert law
    cells = inked(Ink.STRONG, counted(law.cells, "cell"))
    missed, least = (inked(Ink.STRONG, _share(float(each(draws)))) for each in (law.missed_share, law.floor))
    rows = [
        fitting(
            f"A coin labels each of {cells}, and on average a sample misses {missed}.",
            f"Coins label {cells}; samples miss {missed}.",
        ),
        "On average, every learner errs on half of what it missed: no free lunch.",
    ]
    if not scene.results.truth:
        return rows
    mean = scene.average_true_risk
    lucky = mean is not None and mean < law.floor(draws) and _share(mean) != _share(float(law.floor(draws)))
    who = "ERM" if scene.experiment.learner.is_erm else "This learner"
    score = f"{who} averages {amount(scene, mean, Ink.TRUE)}{' so far, by luck' * bool(lucky)}"
    return [*rows, f"So the floor is {least}. {score}."]


def _share(value: float) -> str:
    return "under 0.01%" if value < 1e-4 else share(value)
