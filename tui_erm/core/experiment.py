"""One frozen experiment says everything that results depend on."""

import math
from functools import partial
from typing import Any, Literal

import numpy as np
from msgspec import Struct, field
from msgspec.structs import replace

from tui_erm.core.batch import Batch
from tui_erm.core.distributions.altered import Altered
from tui_erm.core.distributions.base import Distribution, Scoring
from tui_erm.core.distributions.table import SplitTable
from tui_erm.core.learners.base import Family, Learner
from tui_erm.core.learners.choosers import SRM, Holdout, held_out_points
from tui_erm.core.learners.cross_validation import CrossValidation
from tui_erm.core.learners.exact.base import HypothesisClass
from tui_erm.core.learners.exact.erm import ERM, ExactFamily
from tui_erm.core.learners.exact.listed import Listed
from tui_erm.core.learners.exact.ties import ExactLearner
from tui_erm.core.numerics.arrays import Bools, Floats
from tui_erm.core.numerics.lazy import cached_property
from tui_erm.core.numerics.strict import exceeds
from tui_erm.core.placed.geometry import as_predictor
from tui_erm.core.predictor import Predictor
from tui_erm.core.settings import DEFAULTS, JUDGING_SETTINGS, Settings, Ties
from tui_erm.core.theory.capacity import UNKNOWN, Capacity
from tui_erm.core.theory.guarantees import Guarantees
from tui_erm.core.theory.risk_bounds import RISK_BOUNDS, Case, RiskBound, chosen
from tui_erm.core.theory.size import Size

Assumption = Literal["independence", "same law", "fixed class"]


class Experiment(Struct, frozen=True, dict=True):
    """It is its own cache key. Work that does not depend on some setting asks for the experiment `ignoring` it."""

    distribution: Distribution
    family: Family
    settings: Settings = field(default_factory=Settings)
    shifted: Distribution | None = None
    among: tuple[Any, ...] | None = None  # the sizes to choose from, in place of those up to the family's

    def having(self, **settings: Any) -> "Experiment":
        return replace(self, settings=replace(self.settings, **settings))

    def ignoring(self, *names: str) -> "Experiment":
        """With these settings at their defaults. SRM's picks depend on δ, so there it stays."""
        kept = {"delta"} if self.settings.select == "srm" else set()
        return self.having(**{name: getattr(DEFAULTS, name) for name in set(names) - kept})

    def at_size(self, size: Any) -> "Experiment":
        """One size of the same family, with nothing left to choose. A choice goes by the textbook's bounds."""
        family = self.family.having(self.tuned, size) if self.has_sizes else self.family
        bound = "textbook" if self.settings.select else self.settings.bound
        return replace(self, family=family, among=None).having(select=None, tune=None, bound=bound)

    @property
    def tuned(self) -> str:
        """The parameter that `select` chooses. Whichever it is, its values go by the name of sizes."""
        return self.settings.tune or self.family.control

    def overrules(self, name: str) -> bool:
        """Whether `select` chooses among all of this parameter's stops, so that its value goes unused."""
        return self.settings.select is not None and self.settings.tune == name

    @property
    def has_sizes(self) -> bool:
        return self.family.takes(self.tuned)

    # The parts of a trial

    @cached_property
    def world(self) -> Distribution:
        """The distribution, with any assumptions broken as the settings ask."""
        repeats, shift = self.settings.repeats, self.settings.shift
        return Altered(self.distribution, repeats, self.shifted, shift) if repeats > 1 or shift else self.distribution

    @cached_property
    def learner(self) -> Learner:
        select, loss = self.settings.select, self.distribution.loss
        if select is None:
            learner = self.family.learner(self.distribution)
            return learner.breaking_ties(self.settings.ties) if isinstance(learner, ExactLearner) else learner
        learners = [each.learner for each in self.candidates]
        simplest_last = self.family.parameters[self.tuned].larger == "simpler"
        if select == "holdout":
            return Holdout(learners, loss, self.settings.holdout, simplest_last)
        if select == "cv":
            return CrossValidation(
                learners, loss, self.settings.folds, simplest_last, shuffle=self.settings.repeats > 1
            )
        return SRM(learners, loss, partial(_terms, self.candidates))

    @property
    def tie_rules(self) -> tuple[Ties, ...]:
        """Only exact ERM has a choice of how to break ties."""
        learner = self.family.learner(self.distribution)
        return learner.tie_rules if isinstance(learner, ExactLearner) else ("first",)

    @cached_property
    def rule(self) -> Predictor | None:
        """The rule that the user placed by hand."""
        return as_predictor(self.settings.rule, self.distribution) if self.settings.rule else None

    @cached_property
    def sizes(self) -> tuple[Any, ...]:
        """What `select` chooses among."""
        if self.among:
            return self.among
        family, tune = self.family, self.settings.tune
        return tuple(family.tuning(tune, self.distribution) if tune else family.up_to(self.distribution))

    @cached_property
    def candidates(self) -> list["Experiment"]:
        """One for each of those sizes, with δ split evenly among them."""
        split = self.having(delta=self.settings.delta / len(self.sizes), claimed=None)
        return [split.at_size(size) for size in self.sizes]

    @property
    def smallest_n(self) -> int:
        return 2 if self.settings.select in ("holdout", "cv") else 1

    @property
    def largest_n(self) -> int:
        """With an assumption broken, the sample on screen must exist as points."""
        for_learner = self.learner.largest_n if self.world.as_assumed else self.learner.most_points
        return min(for_learner, self.distribution.largest_n)

    @property
    def draws(self) -> int:
        """The points of a sample that are not copies."""
        return math.ceil(self.settings.n / self.settings.repeats)

    @property
    def scored_on(self) -> str:
        return self.world.in_use.scored_on(self.draws)

    @property
    def scoring(self) -> Scoring:
        """How the true risks of the learner's predictors are found."""
        return "exact" if self.learner.shaped else self.distribution.scoring(Predictor("of no shape", np.ones_like))

    @property
    def shows_unseen(self) -> bool:
        return self.distribution.shows_unseen(self.draws)

    def has_variance(self, n: int) -> bool:
        """Whether the true risk has a finite one. If not, its median is reported."""
        return self.learner.has_moment(2, n, self.settings.repeats)

    def cost(self, n: int) -> float:
        return self.learner.cost_in(self.world, n)

    # The truth about the class, which may take a while to work out

    @cached_property
    def hypotheses(self) -> HypothesisClass | None:
        """The class, where the learner is exact ERM on one whose every member can be examined."""
        return self.learner.class_in(self.world) if isinstance(self.learner, ERM) else None

    @property
    def listing(self) -> Listed | None:
        """Every member, where they are few enough to list."""
        return _listed(self.hypotheses.listing) if self.hypotheses else None

    @property
    def outline(self) -> Listed | None:
        """The listing, or else a part of the class that looks the same on screen."""
        return _listed(self.hypotheses.outline) if self.hypotheses else None

    @property
    def bayes_risk(self) -> float | None:
        return self.world.bayes_risk if self.distribution.known else None

    @property
    def best_risk(self) -> float | None:
        """The least true risk in the class, where that is known."""
        return self.least_risk if self.distribution.known else None

    @cached_property
    def least_risk(self) -> float | None:
        """The same, but on a table it is always over all the rows."""
        if self.settings.select:
            risks = [each.least_risk for each in self.candidates if each.least_risk is not None]
            return min(risks) if len(risks) == len(self.candidates) else None
        if self.hypotheses:
            return self.hypotheses.best_risk
        return None if self.settings.shift else self.learner.best_risk

    @property
    def realisable(self) -> bool | None:
        return None if self.best_risk is None else not exceeds(self.best_risk, 0)

    # What the theory says

    @property
    def claimed(self) -> Size | None:
        """The |H| that the bounds are told. It lies idle while the bound that is quoted uses none."""
        if self.settings.claimed and self.bound and not self.bound.told_size:
            return None
        return self.settings.claimed

    @property
    def broken(self) -> list[Assumption]:
        """The assumptions of the bounds that do not hold."""
        claimed = self.claimed
        fails: dict[Assumption, bool] = {
            "independence": self.settings.repeats > 1,
            "same law": self.settings.shift > 0,
            "fixed class": claimed is not None and bool(exceeds(self._log_searched, claimed.log)),
        }
        return [assumption for assumption, failed in fails.items() if failed]

    @property
    def _searched(self) -> Capacity:
        """What the last choice was made among. For a holdout, that is one predictor of each size."""
        return Capacity(Size(len(self.sizes))) if self.settings.select == "holdout" else self.learner.capacity

    @cached_property
    def _log_searched(self) -> float:
        """The logarithm of how many rules that is. SRM searches every size: the largest, if it holds the others."""
        srm = self.settings.select == "srm"
        sizes = [each._searched.size for each in (self.candidates if srm else [self])]
        logs = [size.log if size else math.inf for size in sizes]
        by_count = srm and isinstance(self.sizes[-1], Size)  # any other size, such as k, is an upper limit
        if not by_count or set(self.sizes) <= set(self.family.nested(self.distribution)):
            return max(logs)
        return float(np.logaddexp.reduce(logs))

    @cached_property
    def _told(self) -> Guarantees:
        """Hoeffding's inequality needs a bounded loss, so without one no count is of use."""
        claimed, learner = self.claimed, self.learner
        if not self.distribution.loss.bounded:
            return Guarantees(UNKNOWN, self.settings)
        if claimed:
            return Guarantees(Capacity(claimed), self.settings, learner.is_erm)
        return Guarantees(self._searched, self.settings, learner.is_erm, learner.special_bound)

    @property
    def guarantees(self) -> Guarantees:
        """The textbook's bounds on all N points. A holdout's own bound is on fewer."""
        return Guarantees(UNKNOWN, self.settings) if self.settings.select == "holdout" else self._told

    @property
    def gap_guarantees(self) -> Guarantees:
        """The same, to set beside measured gaps. Those to a table's other rows are larger than those to all rows."""
        return replace(self.guarantees, stretch=self.world.in_use.gap_stretch(self.draws))

    # The bound that is quoted for each trial

    def test_points(self, n: int) -> int:
        """On a table they are some of the other rows, or all of those."""
        wanted, copies = self.settings.test or math.ceil(n / 4), self.settings.repeats
        if not isinstance(self.distribution, SplitTable):
            return wanted
        return min(wanted, copies * (self.distribution.rows - math.ceil(n / copies)))

    @cached_property
    def on_coins(self) -> "Experiment":
        """The same learner, where each label is a fair coin."""
        coins = replace(self.distribution, noise=0.5)
        return replace(self, distribution=coins, shifted=None).ignoring(*JUDGING_SETTINGS, "shift", "ties")

    def case_at(self, n: int) -> Case:
        settings = self.settings
        return Case(
            n,
            settings.delta,
            size=settings.claimed or self._searched.size,
            vc_dimension=self._searched.vc_dimension,
            fits_any_labels=isinstance(self.family, ExactFamily),
            test_points=self.test_points(n),
            select=settings.select,
            held_out=held_out_points(n, settings.holdout),
            srm_terms=_terms(self.candidates, n) if settings.select == "srm" else None,
        )

    @cached_property
    def case(self) -> Case:
        return self.case_at(self.settings.n)

    def allows(self, bound: RiskBound) -> bool:
        return self.distribution.loss.bounded and not bound.unmet(self.case)

    def bound_for(self, setting: str) -> RiskBound | None:
        return chosen(setting, self.case, bool(self.settings.claimed)) if self.distribution.loss.bounded else None

    @cached_property
    def bound(self) -> RiskBound | None:
        return self.bound_for(self.settings.bound)

    @cached_property
    def with_each_bound(self) -> dict[str, "Experiment"]:
        """The same experiment under every bound that applies, by name."""
        return {name: self.having(bound=name) for name, bound in RISK_BOUNDS.items() if self.allows(bound)}

    @property
    def quotes_textbook(self) -> bool:
        """Whether that is the bound which the proofs lead to."""
        return self.bound is self.bound_for("textbook")

    @property
    def quotes_test(self) -> bool:
        """Whether it rests on further points, which the learner never saw."""
        return self.bound is not None and self.bound.extra == "test"

    def terms(self, n: int) -> Floats | None:
        """What it adds to a score, where that needs no sample: one term, or under SRM one for each size."""
        return self.bound.terms(self.case_at(n)) if self.bound else None

    def quoted(self, trials: Batch, n: int) -> Floats | None:
        """The bound on each trial's true risk, where it applies at this N."""
        case = self.case_at(n)
        return self.bound.values(trials, case) if self.bound and not self.bound.unmet(case) else None

    def least_quoted(self, n: int) -> float:
        """The same for a rule that made no errors, or NaN."""
        zero = np.zeros(1)
        flawless = Batch(zero, zero, picked=zero.astype(int), held_out=zero, tested=zero, on_coins=zero + 0.5)
        quoted = self.quoted(flawless, n)
        return math.nan if quoted is None else float(quoted[0])

    def breaks(self, trials: Batch, quoted: Floats) -> Bools:
        """Whether each of those bounds is wrong."""
        assert self.bound
        return exceeds(self.bound.covered(trials) - quoted, 0)


def _terms(candidates: list[Experiment], n: float) -> Floats:
    """A size that has no bound is never picked."""
    return np.array([each.guarantees.term(n) or math.inf for each in candidates])


def _listed(hypotheses: HypothesisClass | None) -> Listed | None:
    return hypotheses if isinstance(hypotheses, Listed) else None
