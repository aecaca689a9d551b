"""The bounds on a learned rule's true risk, in one list. Each holds on all but a share δ of samples.

The least of several is no such bound. So one is chosen before the sample, and no default depends on it.
"""

import math
from typing import ClassVar, Literal, TypeVar

import numpy as np
from msgspec import Struct

from tui_erm.core.batch import Batch
from tui_erm.core.numerics.arrays import Floats
from tui_erm.core.theory.bounds import LARGEST_GHOSTED_N, VCBound, complexity_term
from tui_erm.core.theory.by_count import binomial_uppers, hypergeometric_uppers
from tui_erm.core.theory.size import Size
from tui_erm.notation import counted, whole

Share = TypeVar("Share", float, Floats)
Extra = Literal["test", "coins"]  # what a bound may need drawn, besides the sample
ONLY_WITH = {"srm": "srm", "holdout": "holdout", "cv": "test"}  # the one bound that each `select` takes


class Case(Struct, frozen=True):
    """All that a bound is told before the sample. What is not known is None."""

    n: int
    delta: float
    size: Size | None = None  # as claimed, if one is
    vc_dimension: int | None = None
    fits_any_labels: bool = False  # whether the learner finds the fewest errors, whatever the labels
    test_points: int = 0
    select: str | None = None
    held_out: int = 0  # points
    srm_terms: Floats | None = None  # for each size

    def fill(self, words: str) -> str:
        """A bound's words, with this case's numbers."""
        more, aside = counted(self.test_points, "more point"), counted(self.held_out, "point")
        briefly = whole(self.test_points) if self.test_points < 10**5 else "many"
        return words.format(M=briefly, more=more, aside=aside, H=self.size, d=self.vc_dimension)


class RiskBound:
    """Most add a term to the empirical risk, and need only state it."""

    name: ClassVar[str]
    called: ClassVar[str]  # in a sentence, before "bound"
    title: ClassVar[str]  # in a list
    basis: ClassVar[str]  # what it rests on, in a few words
    idea: ClassVar[str]  # it goes on from "The … bound"
    needs: ClassVar[str]
    told_size: ClassVar[bool] = False  # whether it assumes that |H| counts every rule that was tried
    extra: ClassVar[Extra | None] = None

    def lacks(self, case: Case) -> str | None:
        """What it needs and does not have, if anything."""
        raise NotImplementedError

    def terms(self, case: Case) -> Floats | None:
        """What it adds to a score, where that is known before the sample."""
        return None

    def scores(self, trials: Batch) -> Floats:
        return trials.empirical

    def values(self, trials: Batch, case: Case) -> Floats:
        terms = self.terms(case)
        assert terms is not None
        return self.scores(trials) + (terms[trials.picked] if len(terms) > 1 else terms[0])

    def covered(self, trials: Batch) -> Floats:
        """The risk that it is about."""
        return trials.true if trials.covered is None else trials.covered

    def unmet(self, case: Case) -> str | None:
        """The same as `lacks`, but most do not cover a learner that picks its own size."""
        if case.select and self.name not in ONLY_WITH.values():
            return "a class whose size is fixed before the sample"
        return self.lacks(case)


class Hoeffding(RiskBound):
    name, called, title = "hoeffding", "Hoeffding", "Hoeffding"
    idea = "adds a margin that one rule's gap passes with a chance of at most δ/|H|, so that it covers all |H| at once."
    basis, needs = "by |H| = {H}", "a finite count of the rules in H"
    told_size = True

    def lacks(self, case: Case) -> str | None:
        return None if case.size and case.size.finite else self.needs

    def terms(self, case: Case) -> Floats | None:
        assert case.size
        return np.array([complexity_term(case.size.log, case.n, case.delta)])


class Binomial(Hoeffding):
    name, called, title = "binomial", "binomial", "binomial"
    idea = "asks: how high could a rule's true risk be, and still leave it a chance of δ/|H| of erring so seldom?"

    def terms(self, case: Case) -> None:
        return None

    def values(self, trials: Batch, case: Case) -> Floats:
        assert case.size
        return binomial_uppers(trials.empirical, case.n, math.log(case.delta) - case.size.log)


class VC(RiskBound):
    name, called, title = "vc", "VC", "VC, as in textbooks"
    idea = "counts the ways in which H can label 2N points, not its rules, so it serves an infinite class too."
    basis, needs = "by VC dimension {d}", "a known, finite VC dimension"

    def lacks(self, case: Case) -> str | None:
        return None if case.vc_dimension else self.needs

    def terms(self, case: Case) -> Floats | None:
        assert case.vc_dimension
        return np.array([VCBound(case.vc_dimension).epsilon(case.n, case.delta)])


class Hypergeometric(VC):
    name, called, title = "hypergeometric", "sharp VC", "VC, sharp"
    idea = "counts the ways in which H can label 5N points, and works out their chances exactly (hypergeometric)."

    def lacks(self, case: Case) -> str | None:
        return super().lacks(case) or ("an N of at most a million" if case.n > LARGEST_GHOSTED_N else None)

    def terms(self, case: Case) -> None:
        return None

    def values(self, trials: Batch, case: Case) -> Floats:
        assert case.vc_dimension
        return hypergeometric_uppers(trials.empirical, case.n, case.vc_dimension, case.delta)


class Rademacher(RiskBound):
    name, called, title = "rademacher", "Rademacher", "Rademacher"
    idea = "relabels the sample by coins. The better H fits that noise, the more it adds to the empirical risk."
    basis, needs = "by a fit to coin flips", "a learner that finds the best fit to any labels"
    extra = "coins"

    def lacks(self, case: Case) -> str | None:
        return None if case.fits_any_labels else self.needs

    def values(self, trials: Batch, case: Case) -> Floats:
        assert trials.on_coins is not None
        margin = 3 * math.sqrt((math.log(2) - math.log(case.delta)) / (2 * case.n))
        return trials.empirical + coin_fit(trials.on_coins) + margin


class OnTestPoints(RiskBound):
    name, called, title = "test", "test", "test on {M} more"
    idea = "scores the rule on {more}, kept from the learner, and allows for the luck of that score."
    basis, needs = "with {more}", "{more}, and no knowledge of H"
    extra = "test"

    def lacks(self, case: Case) -> str | None:
        if not case.select or ONLY_WITH[case.select] == self.name:
            return None
        return f"another select: {'SRM' if case.select == 'srm' else 'the holdout'} keeps its own bound"

    def scores(self, trials: Batch) -> Floats:
        assert trials.tested is not None
        return trials.tested

    def values(self, trials: Batch, case: Case) -> Floats:
        return binomial_uppers(self.scores(trials), case.test_points, math.log(case.delta))

    def covered(self, trials: Batch) -> Floats:
        """On a table, its points come from the other rows, so it is about those."""
        return trials.true


class SRMBound(RiskBound):
    name, called, title = "srm", "SRM", "SRM"
    idea = "shares δ among the sizes, and adds the textbook's margin for the size that was picked."
    basis, needs = "by the size picked", "each size's count of rules, or its VC dimension"
    told_size = True

    def lacks(self, case: Case) -> str | None:
        return None if case.select == self.name else "select to be srm"

    def terms(self, case: Case) -> Floats | None:
        return Hoeffding().terms(case) if case.size else case.srm_terms


class HoldoutBound(RiskBound):
    name, called, title = "holdout", "holdout", "holdout"
    idea = "adds Hoeffding's margin to the score on the points kept aside, counting one rule for each size."
    basis, needs = "by {aside} kept aside", "{aside} of the sample to be kept aside"
    told_size = True

    def lacks(self, case: Case) -> str | None:
        return None if case.select == self.name else "select to be holdout"

    def scores(self, trials: Batch) -> Floats:
        assert trials.held_out is not None
        return trials.held_out

    def terms(self, case: Case) -> Floats:
        assert case.size
        return np.array([complexity_term(case.size.log, case.held_out, case.delta)])


def coin_fit(errors_on_coins: Share) -> Share:
    """ρ: 1 where H fits the coins perfectly, and 0 where it only guesses. Its mean is the Rademacher complexity."""
    return 1 - 2 * errors_on_coins


RISK_BOUNDS = {
    bound.name: bound
    for bound in (
        VC(),
        Rademacher(),
        Hypergeometric(),
        Hoeffding(),
        OnTestPoints(),
        Binomial(),
        SRMBound(),
        HoldoutBound(),
    )
}


def chosen(setting: str, case: Case, claimed: bool) -> RiskBound | None:
    """The bound that the setting `bound` stands for, if that one applies."""
    if setting in RISK_BOUNDS:
        wanted = [setting]
    elif case.select:
        wanted = [ONLY_WITH[case.select]]
    elif setting == "textbook" or claimed:
        wanted = ["hoeffding", "vc"]
    elif case.fits_any_labels:  # this leaves the infinite memorizer with none, which is its lesson
        wanted = ["hoeffding", "hypergeometric", "vc"]
    else:  # a count of a network's bits says nothing
        wanted = ["hypergeometric", "vc", "test"]
    return next((RISK_BOUNDS[name] for name in wanted if not RISK_BOUNDS[name].unmet(case)), None)
