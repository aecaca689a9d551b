"""The one place that says why something does not exist for an experiment, and why a setting has no meaning in it."""

from collections.abc import Callable
from typing import Literal

from tui_erm.core.distributions.random_labels import RandomLabels
from tui_erm.core.experiment import Assumption, Experiment
from tui_erm.core.learners.base import Family
from tui_erm.core.learners.exact.thresholds import CutFamily
from tui_erm.core.placed.geometry import kinds_on
from tui_erm.core.settings import DEFAULTS
from tui_erm.core.theory.capacity import UNKNOWN
from tui_erm.core.theory.risk_bounds import RISK_BOUNDS
from tui_erm.notation import quoted

Need = Literal["bound", "gap bound", "best", "gaps", "members", "proof", "law", "sizes", "training"]
ASSUMPTIONS: dict[Assumption, str] = {
    "independence": "the points are independent",
    "same law": "new points follow the sample's distribution",
    "fixed class": "|H| counts every rule that was tried",
}


def why_absent(need: Need, experiment: Experiment) -> str | None:
    """A sentence, or None where the thing exists. It comes at once, and gives away nothing of the distribution."""
    return _NEEDS[need](experiment)


def _bound(experiment: Experiment) -> str | None:
    if experiment.bound:
        return None
    return why_refused(experiment) or _gap_bound(experiment)


def _gap_bound(experiment: Experiment) -> str | None:
    if experiment.guarantees.bound("uniform"):
        return None
    if not experiment.distribution.loss.bounded:
        return "No bound applies: squared loss has no ceiling, and Hoeffding's inequality needs one."
    if experiment.settings.select:
        return "A learner that picks its size has no one bound on every gap."
    if experiment.learner.capacity.unbounded:
        return "No bound applies: H holds every function, so it can fit any labels."
    return "No bound applies: nothing is known of how many rules this learner can choose from."


def _best(experiment: Experiment) -> str | None:
    if not experiment.distribution.known:
        return "A table does not tell which rule is best on new data, so a shortfall from it cannot be measured."
    if experiment.hypotheses or experiment.best_risk is not None:
        return None
    return "The best rule of this class is not known, so a shortfall from it cannot be measured."


def _gaps(experiment: Experiment) -> str | None:
    if experiment.hypotheses:
        return None
    if experiment.settings.select:
        return "A learner that picks its own size has no single class whose rules could all be checked."
    if isinstance(experiment.distribution, RandomLabels):
        return "The target is new on each sample, so no rule has one true risk to be checked against."
    return "The largest gap is over every rule of the class, and this class cannot be searched exactly."


def _members(experiment: Experiment) -> str | None:
    if experiment.hypotheses and not experiment.outline:
        return "This class has too many rules to line up on one axis."
    return _gaps(experiment)


def _proof(experiment: Experiment) -> str | None:
    """Both proofs start from a true chance that can be measured: of a large gap, or of exact ERM's failure."""
    if experiment.hypotheses or (experiment.learner.is_erm and experiment.realisable):
        return None
    if not experiment.distribution.loss.bounded:
        return "Both proofs count wrong labels, so they say nothing of squared loss."
    if experiment.settings.select:
        return "Both proofs are about one fixed class, and this learner picks among several."
    if experiment.learner.is_erm:
        return _gaps(experiment)
    why = "This view measures each step of a proof over every rule of the class, and this class cannot be searched."
    return f"{why} It does have a VC bound." if experiment.learner.capacity.vc_dimension else why


def _law(experiment: Experiment) -> str | None:
    if experiment.distribution.known:
        return None
    return "Both proofs need a known distribution, and a table's rows are only a sample of one."


def _sizes(experiment: Experiment) -> str | None:
    return None if experiment.family.resizable else "This class comes in one size only."


def _training(experiment: Experiment) -> str | None:
    if experiment.learner.trains:
        return None
    if experiment.settings.select:
        return "A learner that picks its own size fits several rules, so there is no one run to watch."
    return "This learner finds its rule in one step, so there is no training to watch."


_NEEDS: dict[Need, Callable[[Experiment], str | None]] = {
    "bound": _bound,
    "gap bound": _gap_bound,
    "best": _best,
    "gaps": _gaps,
    "members": _members,
    "proof": _proof,
    "law": _law,
    "sizes": _sizes,
    "training": _training,
}


def why_meaningless(name: str, experiment: Experiment) -> str | None:
    """Why this setting can have no value but its default, if so."""
    distribution, family = experiment.distribution, experiment.family
    if name == "shift" and experiment.shifted is None:
        return "This scenario has no second world to shift to. Threshold class has one."
    if name in ("population", "distinct") and name not in distribution.settings:
        return f"{name.capitalize()} is about a table's rows, and this scenario has a known distribution instead."
    if name == "cells" and name not in distribution.settings:
        return "Only random labels have cells to set, as in No free lunch. A memorizer's cells come with its |H|."
    if name == "claimed" and not distribution.loss.bounded:
        return "Squared loss has no bound, so there is none to tell a class size to."
    if name in ("bound", "test") and not distribution.loss.bounded:
        return "Squared loss has no ceiling, so no bound applies to it."
    if name == "select" and not experiment.has_sizes:
        return f"The class '{family.kind}' comes in one size only, so there is none to choose."
    if name == "rule" and not kinds_on(distribution):
        return "These points lie on no line or plane of labels, so there is nowhere to place a rule."
    if name == "noise" and not distribution.loss.bounded:
        return "Noise flips labels, and this distribution has numbers instead. Its own noise is `sd`, in the file."
    return None


def why_no_srm(experiment: Experiment) -> str | None:
    family, instead = experiment.family, "Choose by a holdout or cv."
    if not experiment.distribution.loss.bounded:
        return f"SRM adds a bound to each score, and squared loss has none. {instead}"
    if family.learner(experiment.distribution).capacity == UNKNOWN:
        return f"SRM adds a bound to each score, and no size of '{family.kind}' has one. {instead}"
    if experiment.tuned != family.control and len({each.learner.capacity for each in experiment.candidates}) == 1:
        return f"SRM adds a bound to each score, and that is the same for every {experiment.tuned}. {instead}"
    return None


def why_not_tunable(name: str, family: Family) -> str | None:
    if name in family.tunable:
        return None
    if family.from_python:
        return f"Only our own classes can be tuned. To tune your {family.kind}, give a GridSearchCV as the learner."
    others = f"Choose from: {', '.join(family.tunable)}." if family.tunable else "It has nothing to tune."
    return f"The class '{family.kind}' has no parameter {quoted(name)} with a slider's stops to choose among. {others}"


def why_refused(experiment: Experiment) -> str | None:
    """Why the bound that the settings name does not apply, if so."""
    bound = RISK_BOUNDS.get(experiment.settings.bound)
    if bound is None or experiment.bound:
        return None
    return why_meaningless("bound", experiment) or f"The {bound.called} bound needs {bound.unmet(experiment.case)}."


def why_too_easy(experiment: Experiment) -> str | None:
    """Why choosing a size proves nothing here, if so."""
    if isinstance(experiment.family, CutFamily) and experiment.family.include_target:
        return "Every size was built to hold the target, so select is handed the answer."
    return None


def why_idle(experiment: Experiment) -> str | None:
    """Some settings may wait for their turn, so they are told of and not refused."""
    settings, bound = experiment.settings, experiment.bound
    if bound and settings.claimed and not experiment.claimed:
        return f"The {bound.called} bound uses no |H|, so claimed changes nothing."
    if settings.test and not experiment.quotes_test:
        return "The test points go unused, since the bound that is quoted is not a test's."
    if settings.holdout != DEFAULTS.holdout and settings.select != "holdout":
        return "The holdout's share changes nothing until select is set to holdout."
    if settings.folds != DEFAULTS.folds and settings.select != "cv":
        return "The folds change nothing until select is set to cv."
    if settings.tune and not settings.select:
        return f"Nothing tunes the {settings.tune} until select is set."
    return None
