"""How the placed rule fares on the sample on screen. It is quick enough to work out while drawing."""

import numpy as np
from msgspec import Struct

from tui_erm.core.batch import Batch
from tui_erm.core.experiment import Experiment
from tui_erm.core.live.shown import Shown
from tui_erm.core.loss import empirical_risk
from tui_erm.core.placed.geometry import nearest_member
from tui_erm.core.placed.rule import VC_DIMENSIONS
from tui_erm.core.theory.risk_bounds import RISK_BOUNDS, Case, RiskBound


class PlacedScore(Struct, frozen=True):
    """The rule was placed while looking at the sample, so its bound is that of a whole class of rules."""

    errors: int
    empirical: float
    bound: float
    by: RiskBound
    in_class: bool  # then the bound is that of H; otherwise it is a VC bound for every rule of its kind
    true: float | None  # None where the truth is hidden


def placed_score(experiment: Experiment, shown: Shown | None) -> PlacedScore | None:
    """None without a rule, and where the sample is too large to exist as points."""
    rule, h = experiment.settings.rule, experiment.rule
    if not (rule and h and shown and len(shown.sample.x) == shown.sample.n):
        return None
    n = shown.sample.n
    empirical = empirical_risk(h, shown.sample, experiment.distribution.loss)
    in_class = nearest_member(rule, experiment.hypotheses) == rule
    bound, case = _bound_of_class(experiment) if in_class else _bound_of_kind(experiment, rule.kind)
    scores = Batch(np.array([empirical]), np.full(1, np.nan), on_coins=np.array([shown.on_coins]))
    true = shown.law.risk(h) if shown.law else None
    return PlacedScore(round(empirical * n), empirical, float(bound.values(scores, case)[0]), bound, in_class, true)


def _bound_of_class(experiment: Experiment) -> tuple[RiskBound, Case]:
    """Never the test bound, which a rule that moves while its score is watched would break."""
    if experiment.bound and experiment.bound.extra != "test":
        return experiment.bound, experiment.case
    return RISK_BOUNDS["hoeffding"], experiment.ignoring("claimed").case


def _bound_of_kind(experiment: Experiment, kind: str) -> tuple[RiskBound, Case]:
    settings = experiment.settings
    name = "vc" if settings.bound in ("textbook", "vc") else "hypergeometric"
    return RISK_BOUNDS[name], Case(settings.n, settings.delta, vc_dimension=VC_DIMENSIONS[kind])
