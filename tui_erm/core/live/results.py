"""Everything that a screen may show, frozen at one moment."""

from collections.abc import Callable
from functools import partial
from itertools import accumulate, chain
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from tui_erm.core.distributions.base import Distribution
from tui_erm.core.experiment import Experiment
from tui_erm.core.live import bounds, gaps, learning_curve, proofs, race, shown, spreads, tradeoff, training
from tui_erm.core.live.ahead import draw_ahead
from tui_erm.core.live.bounds import Standings
from tui_erm.core.live.gaps import Profile
from tui_erm.core.live.lab import Lab, Question
from tui_erm.core.live.learning_curve import LearningCurve
from tui_erm.core.live.mean_fit import MeanFit, mean_fit
from tui_erm.core.live.proofs import Proof, Trace
from tui_erm.core.live.race import Race
from tui_erm.core.live.shown import Scores, Shown
from tui_erm.core.live.spreads import Spreads
from tui_erm.core.live.tradeoff import Choices, Tradeoff
from tui_erm.core.live.training import Training
from tui_erm.core.numerics.estimate import Probability
from tui_erm.core.numerics.workers import Workers
from tui_erm.core.predictor import Predictor
from tui_erm.core.settings import BOUND_SETTINGS, SAMPLE_SETTINGS, Progress
from tui_erm.core.studies.extras import CoinFit
from tui_erm.core.studies.ladders import LadderName
from tui_erm.core.studies.marked import Marked
from tui_erm.core.studies.needed import Needed
from tui_erm.core.studies.summary import RunResult
from tui_erm.core.theory.guarantees import Claim

# A part asks the lab for its jobs, and returns a function that reads what they have found so far.
PARTS: dict[str, Callable[[Lab], Callable[[], Any]]] = {
    "shown": shown.shown,
    "rarity": shown.rarity,
    "run": shown.run,
    "curve": learning_curve.curve,
    "race": race.race,
    "bounds": bounds.standings,
    "bound_curves": bounds.curves,
    "coins": bounds.coins,
    "profile": gaps.profile,
    "spreads": spreads.spreads,
    "proofs": proofs.proofs,
    "marked": proofs.pictures,
    "proofs_by_n": partial(proofs.along, "n"),
    "proofs_by_epsilon": partial(proofs.along, "epsilon"),
    "proofs_by_size": partial(proofs.along, "size"),
    "enough": proofs.enough,
    "tradeoff": tradeoff.tradeoff,
    "choices": tradeoff.choices,
    "training": training.training,
    "others": training.other_fits,
    "mean_fit": mean_fit,
}


class Facts(Struct, frozen=True):
    """What is true of the class and the distribution, whatever the sample. What is not known is None."""

    world: Distribution  # see its `in_training` and `in_use`
    bayes_risk: float | None
    best: Predictor | None
    best_risk: float | None
    realisable: bool | None
    first_risk: float | None  # of the class's first member

    @classmethod
    def of(cls, experiment: Experiment) -> "Facts":
        hypotheses, world = experiment.hypotheses, experiment.world
        best = hypotheses.best if hypotheses else None if experiment.settings.shift else experiment.learner.best
        return cls(
            world,
            experiment.bayes_risk,
            best,
            experiment.best_risk,
            experiment.realisable,
            first_risk=hypotheses.first_risk if hypotheses else None,
        )


class Results(Struct, frozen=True):
    """A part is None until it has been computed, where the question did not ask for it, and where it is hidden."""

    question: Question
    facts: Facts | None = None
    settled: bool = False
    truth: bool = True  # False once the truth has been taken out
    shown: Shown | None = None
    rarity: Probability | None = None
    run: RunResult | None = None
    scores: Scores | None = None  # the part of `run` that needs no truth
    curve: LearningCurve | None = None
    race: Race | None = None
    bounds: Standings | None = None
    bound_curves: dict[str, LearningCurve] | None = None
    coins: CoinFit | None = None
    profile: Profile | None = None
    spreads: Spreads | None = None
    proofs: dict[LadderName, Proof] | None = None
    marked: dict[LadderName, Marked | None] | None = None  # those that have ended, perhaps with no picture
    proofs_by_n: dict[LadderName, Trace] | None = None
    proofs_by_epsilon: dict[LadderName, Trace] | None = None
    proofs_by_size: dict[LadderName, Trace] | None = None
    enough: dict[Claim, Needed] | None = None
    tradeoff: Tradeoff | None = None
    choices: Choices | None = None
    training: Training | None = None
    others: tuple[Predictor, ...] | None = None  # on a curve, the fits to other samples
    mean_fit: MeanFit | None = None

    @classmethod
    def blank(cls, question: Question) -> "Results":
        """What can be said at once."""
        experiment = question.experiment
        quick = experiment.hypotheses and experiment.hypotheses.quick
        return cls(question, Facts.of(experiment) if quick else None)

    def without_truth(self) -> "Results":
        """What a learner could know. A part is left out unless it is named here, so a new one cannot leak."""
        return Results(
            self.question,
            settled=self.settled,
            truth=False,
            shown=self.shown and self.shown.without_truth(),
            scores=self.scores,
            curve=self.curve and self.curve.without_truth(),
            bounds=self.bounds and self.bounds.without_truth(),
            bound_curves={name: each.without_truth() for name, each in (self.bound_curves or {}).items()} or None,
            coins=self.coins,
            profile=self.profile and self.profile.without_truth(),
            proofs={"uniform": self.proofs["uniform"].without_truth()} if self.proofs else None,
            tradeoff=self.tradeoff and self.tradeoff.without_truth(),
            choices=self.choices and self.choices.without_truth(),
            training=self.training and self.training.without_truth(),
        )

    def answers(self, question: Question) -> bool:
        """Whether these numbers belong to the question's settings, if perhaps to an earlier sample or trial."""
        return self._asks_alike(question) and self._same_but_for(question, "sample")

    def carried_to(self, question: Question) -> "Results":
        """The part of these results that is still true of another question."""
        if self.answers(question):
            return self
        if self._asks_alike(question) and self._same_but_for(question, "rule"):
            return replace(self, question=question, spreads=None)
        same_curve = self._same_but_for(question, "n", "epsilon", *SAMPLE_SETTINGS)
        same_facts = self._same_but_for(question, "n", "epsilon", *BOUND_SETTINGS, "seed", *SAMPLE_SETTINGS)
        facts = self.facts if same_facts and self.facts else Results.blank(question).facts
        if same_curve:
            return Results(question, facts, curve=self.curve, bound_curves=self.bound_curves)
        as_before = replace(question.experiment, family=self.question.experiment.family)
        same_race = self.answers(replace(question, experiment=as_before))
        return Results(question, facts, race=self.race if same_race else None)

    def _asks_alike(self, question: Question) -> bool:
        asked = self.question
        return (asked.parts, asked.aim, asked.families) == (question.parts, question.aim, question.families)

    def _same_but_for(self, question: Question, *names: str) -> bool:
        return self.question.experiment.ignoring(*names) == question.experiment.ignoring(*names)


def ask(lab: Lab, question: Question) -> Callable[[bool], Results]:
    """Set the lab to work on a question. The function returned freezes the results so far."""
    lab.begin(question)
    facts = Facts.of(question.experiment)
    readers = {name: part(lab) for name, part in PARTS.items() if name in question.parts}

    def freeze(settled: bool) -> Results:
        parts = {name: read() for name, read in readers.items()}
        scores = Scores.of(parts["run"]) if parts.get("run") else None
        return Results(question, facts, settled, scores=scores, **parts)

    return freeze


def settle(
    question: Question, progress: Progress = lambda _: None, lab: Lab | None = None, workers: Workers = 1
) -> Results:
    """The final results, which depend on the question alone."""
    lab = lab or Lab()
    freeze = ask(lab, question)
    for share in accumulate(chain(draw_ahead(lab, workers), lab.work()), max):
        progress(share)
    return freeze(True)
