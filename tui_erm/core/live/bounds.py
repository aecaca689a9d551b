"""Every bound that applies, on the same trials; and the sample on screen, relabelled by coins."""

from collections.abc import Callable

import numpy as np
from msgspec import Struct

from tui_erm.core.experiment import Experiment
from tui_erm.core.live import learning_curve
from tui_erm.core.live.lab import Lab
from tui_erm.core.live.learning_curve import LearningCurve
from tui_erm.core.live.shown import trials_at_n
from tui_erm.core.settings import JUDGING_SETTINGS
from tui_erm.core.studies.extras import CoinFit, fit_to_coins
from tui_erm.core.studies.outcome import shown_sample
from tui_erm.core.theory.risk_bounds import coin_fit


class BoundRecord(Struct, frozen=True):
    """How one bound has fared."""

    trials: int
    mean: float
    broken: int | None = None  # it needs the truth


class Standings(Struct, frozen=True):
    each: dict[str, BoundRecord]  # by name, once it has trials
    complexity: float | None  # Rademacher's, of the class
    least_broken: float | None = None  # the share of trials on which any broke, and so the least of them did

    def without_truth(self) -> "Standings":
        return Standings({name: BoundRecord(one.trials, one.mean) for name, one in self.each.items()}, self.complexity)


def standings(lab: Lab) -> Callable[[], Standings | None]:
    rivals, n = lab.question.experiment.with_each_bound, lab.question.experiment.settings.n
    readers = {name: trials_at_n(lab, name) for name in rivals}

    def read() -> Standings | None:
        each, breaks, complexity = {}, [], None
        for name, rival in rivals.items():
            if (trials := readers[name]()) and (quoted := rival.quoted(trials, n)) is not None:
                breaks.append(rival.breaks(trials, quoted))
                each[name] = BoundRecord(len(quoted), float(quoted.mean()), int(breaks[-1].sum()))
                if trials.on_coins is not None:
                    complexity = float(coin_fit(trials.on_coins).mean())
        if not each:
            return None
        shared = min(map(len, breaks))
        return Standings(each, complexity, float(np.any([broke[:shared] for broke in breaks], axis=0).mean()))

    return read


def curves(lab: Lab) -> Callable[[], dict[str, LearningCurve] | None]:
    """Each bound against N."""
    readers = {name: learning_curve.curve(lab, name) for name in lab.question.experiment.with_each_bound}
    return lambda: {name: found for name, read in readers.items() if (found := read())} or None


def coins(lab: Lab) -> Callable[[], CoinFit | None]:
    experiment = lab.question.experiment
    if not experiment.distribution.loss.bounded:
        return lambda: None
    job = lab.once(_on_coins, experiment.ignoring(*JUDGING_SETTINGS, "failing"), weight=1000)
    return lambda: job.value


def _on_coins(experiment: Experiment) -> CoinFit:
    _, shown = shown_sample(experiment)
    return fit_to_coins(shown, experiment.on_coins)
