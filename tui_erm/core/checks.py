"""The refusal of settings that are each in range, but do not suit the class, the distribution or one another."""

from tui_erm.core.absent import why_meaningless, why_no_srm, why_not_tunable
from tui_erm.core.experiment import Experiment
from tui_erm.core.placed.geometry import kinds_on
from tui_erm.core.settings import DEFAULTS
from tui_erm.errors import InputError, SettingError
from tui_erm.notation import whole


def check(experiment: Experiment, from_file: bool) -> None:
    settings = experiment.settings
    if settings.tune and (why := why_not_tunable(settings.tune, experiment.family)):
        raise InputError(why)
    for name in ("shift", "claimed", "select", "test", "rule"):
        if getattr(settings, name) and (why := why_meaningless(name, experiment)):
            raise InputError(f"{why} Give your file a [shifted] table." if name == "shift" and from_file else why)
    if settings.rule and settings.rule.kind not in (kinds := kinds_on(experiment.distribution)):
        raise InputError(f"A {settings.rule.kind} does not suit this distribution. Place a {' or a '.join(kinds)}.")
    if settings.select == "srm" and (why := why_no_srm(experiment)):
        raise InputError(why)
    _check_n(experiment)
    if settings.ties not in experiment.tie_rules:
        rules = " or ".join(experiment.tie_rules)
        raise InputError(f"The class '{experiment.family.kind}' cannot break ties by '{settings.ties}': use {rules}.")


def _check_n(experiment: Experiment) -> None:
    settings, most_rows = experiment.settings, experiment.distribution.largest_n
    way = "Cross-validation" if settings.select == "cv" else "A holdout"
    if experiment.largest_n < experiment.smallest_n <= most_rows:
        raise InputError(
            f"{way} needs at least 2 points, and a class this large leaves room for only 1. "
            "Use a smaller class, or turn select off."
        )
    if settings.n > most_rows:
        raise SettingError(
            f"N = {whole(settings.n)} is past the limit for this table: use at most "
            f"{whole(most_rows)}, which leaves a tenth of the rows to score on. "
            "To treat the rows as the whole world, and draw them with repeats, turn on `population`."
        )
    if settings.n > experiment.largest_n:
        names = [name for name in ("repeats", "shift", "select") if getattr(settings, name) != getattr(DEFAULTS, name)]
        limiting = f"with {' and '.join(names)}" if names else "for this class"
        raise InputError(
            f"N = {whole(settings.n)} is past the limit {limiting}, where a trial's cost grows with N: "
            f"use at most {whole(experiment.largest_n)}."
        )
    if settings.n < experiment.smallest_n:
        raise InputError(f"{way} needs at least 2 points: one to learn from, and one to keep aside.")
