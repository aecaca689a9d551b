"""Everything that a screen may show, frozen at one moment."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

from tui_erm.core.experiments.ladders import LadderName
from tui_erm.core.experiments.needed import Needed
from tui_erm.core.experiments.run import RunResult
from tui_erm.core.experiments.shown import Shown
from tui_erm.core.learners.exact.base import HypothesisClass, Member
from tui_erm.core.live import curve, gaps, proofs, sample, tradeoff
from tui_erm.core.live.curve import Curve
from tui_erm.core.live.gaps import Profile, Spread
from tui_erm.core.live.lab import Lab, Question
from tui_erm.core.live.proofs import Proof
from tui_erm.core.live.tradeoff import Tradeoff
from tui_erm.core.numerics.estimate import Probability
from tui_erm.core.settings import Progress
from tui_erm.core.theory.guarantees import Claim

# A part asks the lab for its jobs, and returns a function that reads what they have found so far.
PARTS: dict[str, Callable[[Lab], Callable[[], Any]]] = {
    "shown": sample.shown,
    "rarity": sample.rarity,
    "run": sample.run,
    "curve": curve.curve,
    "profile": gaps.profile,
    "spreads": gaps.spreads,
    "proofs": proofs.proofs,
    "enough": proofs.enough,
    "tradeoff": tradeoff.tradeoff,
}


@dataclass(frozen=True)
class Facts:
    """What is true of the class and the distribution, whatever the sample."""

    bayes_risk: float
    best: Member
    first_name: str
    first_risk: float
    realisable: bool

    @classmethod
    def of(cls, hypotheses: HypothesisClass) -> "Facts":
        bayes_risk = hypotheses.distribution.bayes_risk
        return cls(bayes_risk, hypotheses.best, hypotheses.first_name, hypotheses.first_risk, hypotheses.realisable)


@dataclass(frozen=True)
class Results:
    """A part is None until it has been computed, and where the question did not ask for it."""

    question: Question
    facts: Facts | None = None
    settled: bool = False
    shown: Shown | None = None
    rarity: Probability | None = None
    run: RunResult | None = None
    curve: Curve | None = None
    profile: Profile | None = None
    spreads: tuple[Spread, Spread] | None = None
    proofs: dict[LadderName, Proof] | None = None
    enough: dict[Claim, Needed] | None = None
    tradeoff: Tradeoff | None = None

    @classmethod
    def blank(cls, question: Question) -> "Results":
        """What can be said at once."""
        return cls(question, Facts.of(question.hypotheses) if question.hypotheses.quick else None)

    def answers(self, question: Question) -> bool:
        """Whether these numbers belong to the question's settings, if perhaps to an earlier sample or trial."""
        ours = replace(self.question.subject, settings=replace(self.question.settings, sample=question.settings.sample))
        return ours == question.subject

    def carried_to(self, question: Question) -> "Results":
        """The part of these results that is still true of another question."""
        if self.answers(question):
            return self
        if question.hypotheses is not self.question.hypotheses:
            return Results.blank(question)
        old, new = self.question.settings, question.settings
        same_curve = (old.delta, old.ties, old.seed) == (new.delta, new.ties, new.seed)
        return Results(question, self.facts or Results.blank(question).facts, curve=self.curve if same_curve else None)


def ask(lab: Lab, question: Question) -> Callable[[bool], Results]:
    """Set the lab to work on a question. The function returned freezes the results so far."""
    lab.begin(question)
    facts = Facts.of(question.hypotheses)
    readers = {name: part(lab) for name, part in PARTS.items() if name in question.parts}
    return lambda settled: Results(question, facts, settled, **{name: read() for name, read in readers.items()})


def settle(question: Question, progress: Progress = lambda _: None, lab: Lab | None = None) -> Results:
    """The final results, which depend on the question alone."""
    lab = lab or Lab()
    freeze = ask(lab, question)
    for share in lab.work():
        progress(share)
    return freeze(True)
