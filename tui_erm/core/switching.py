"""Putting another class in an experiment's place."""

from msgspec.structs import replace

from tui_erm.core.absent import why_meaningless, why_no_srm, why_not_tunable
from tui_erm.core.experiment import Experiment
from tui_erm.core.learners.base import Family


def with_family(experiment: Experiment, family: Family) -> tuple[Experiment, list[str]]:
    """The learner's settings that the new class cannot take give way, each with a sentence that says so."""
    experiment, notes = replace(experiment, family=family), []
    if (tune := experiment.settings.tune) and why_not_tunable(tune, family):
        experiment = experiment.having(tune=None)
        notes.append(f"This class has no {tune} to tune.")
    select = experiment.settings.select
    if select and (why := why_meaningless("select", experiment) or (select == "srm" and why_no_srm(experiment))):
        experiment = experiment.having(select=None)
        notes.append(why)
    if experiment.settings.ties not in experiment.tie_rules:
        experiment = experiment.having(ties="first")
        notes.append("Ties now go to the first.")
    return experiment, notes
