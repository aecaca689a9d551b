"""How the placed rule fares on the sample on screen. It is quick enough to work out while drawing."""

from msgspec import Struct

from tui_erm.core.experiment import Experiment
from tui_erm.core.live.sample import Shown
from tui_erm.core.loss import empirical_risk
from tui_erm.core.placed.geometry import nearest_member
from tui_erm.core.placed.rule import VC_DIMENSIONS
from tui_erm.core.theory.capacity import Capacity
from tui_erm.core.theory.guarantees import Guarantees
from tui_erm.core.theory.size import INFINITE


class PlacedScore(Struct, frozen=True):
    """The rule was placed while looking at the sample, so its bound is that of a whole class of rules."""

    errors: int
    empirical: float
    bound: float
    in_class: bool  # then the bound is that of H; otherwise it is the VC bound for every rule of its kind
    true: float | None  # None where the truth is hidden


def placed_score(experiment: Experiment, shown: Shown | None) -> PlacedScore | None:
    """None without a rule, and where the sample is too large to exist as points."""
    rule, h = experiment.settings.rule, experiment.rule
    if not (rule and h and shown and len(shown.sample.x) == shown.sample.n):
        return None
    n = shown.sample.n
    empirical = empirical_risk(h, shown.sample, experiment.distribution.loss)
    in_class = nearest_member(rule, experiment.hypotheses) == rule
    of_its_kind = Guarantees(Capacity(INFINITE, VC_DIMENSIONS[rule.kind]), experiment.settings)
    term = (experiment.guarantees if in_class else of_its_kind).term(n)
    assert term is not None
    true = shown.law.risk(h) if shown.law else None
    return PlacedScore(round(empirical * n), empirical, empirical + term, in_class, true)
