"""The live numbers that a lesson's text may name. Each is written as the views write it."""

import math
from collections.abc import Callable
from functools import partial
from typing import Any, get_args

from msgspec import Struct

from tui_erm.core.absent import Need, why_meaningless
from tui_erm.core.distributions.random_labels import RandomLabels
from tui_erm.core.learners.choosers import held_out_points
from tui_erm.core.learners.registry import ALL_SETTINGS
from tui_erm.core.live.tradeoff import sizes_shown
from tui_erm.core.live.training import least_true
from tui_erm.core.numerics.arrays import Floats
from tui_erm.core.numerics.estimate import Estimate, Probability
from tui_erm.core.placed.score import placed_score
from tui_erm.core.settings import SAMPLE_SETTINGS, Select
from tui_erm.core.studies.ladders import STEPS, LadderName
from tui_erm.core.studies.proof import bad_count
from tui_erm.core.theory.guarantees import Claim
from tui_erm.notation import percent, plain, real, whole
from tui_erm.ui import phrases
from tui_erm.ui.charts.inks import Ink
from tui_erm.ui.charts.text import bare
from tui_erm.ui.state.scene import Scene
from tui_erm.ui.views import words
from tui_erm.ui.views.picks import run_of, usual_size

Form = Callable[[Scene, Any], str]


class Number(Struct, frozen=True):
    """`read` gives None for what does not exist, and for what its `part` of the results has yet to find."""

    read: Callable[[Scene], object]
    form: Form
    part: str | None = None
    ink: Ink = Ink.STRONG
    truth: bool = False  # whether a learner could not know it
    need: Need | None = None  # what must exist for it to

    def is_share(self, scene: Scene) -> bool:
        """Whether it is written as a percentage."""
        if self.form in (_risk, _tolerance):
            return scene.bounded
        return self.form in (_chance, _SHARE, _PERCENT)


# Forms


def _risk(scene: Scene, value: float | Estimate) -> str:
    return bare(words.amount(scene, float(value)))


def _chance(_: Scene, chance: Probability) -> str:
    """What was never seen may still happen, and a bound may be too small or too large for a percentage."""
    if chance.unseen:
        return f"under {words.share(chance.high)}"
    if chance.log > 0 or -math.inf < chance.log < -12:
        return phrases.bound(chance)
    estimated = chance.method != "exact" and chance.log < 0
    return f"{'about ' * estimated}{words.share(chance.value)}"


def _as(write: Callable[[Any], str]) -> Form:
    return lambda _, value: write(value)


def _tolerance(scene: Scene, epsilon: float) -> str:
    return percent(epsilon) if scene.bounded else real(epsilon)


_SETTING, _COUNT, _SHARE, _TEXT = _as(phrases.setting), _as(whole), _as(words.share), _as(plain)
_PERCENT = _as(percent)


# Readers


def _field(path: str, form: Form, ink: Ink = Ink.STRONG, truth: bool = True, need: Need | None = None) -> Number:
    """A field of the results, such as "shown.true". A name in the path may be a dictionary's key."""

    def read(scene: Scene) -> object:
        found: object = scene.results
        for name in path.split("."):
            if found is not None:
                found = found.get(name) if isinstance(found, dict) else getattr(found, name)
        return found

    return Number(read, form, path.partition(".")[0], ink, truth, need)


def _average(name: str, average: str, ink: Ink = Ink.STRONG) -> Number:
    """A run has either the mean of the true risk and its parts, or their median."""

    def read(scene: Scene) -> object:
        run = scene.results.run
        return getattr(run, name) if run and run.average == average else None

    return Number(read, _risk, "run", ink, truth=True)


def _rung(ladder: LadderName, step: str) -> Number:
    needs_truth = ladder == "realisable" or step in ("gap", "union")
    return _field(f"proofs.{ladder}.steps.{step}", _as(phrases.value), truth=needs_truth, need="proof")


def _setting(name: str, scene: Scene) -> object:
    if name == "noise" and why_meaningless(name, scene.experiment):
        return None
    value = scene.scenario.value(name)
    return "none" if value is None and name in ("claimed", "select") else value


def _term(scene: Scene) -> float | None:
    terms = scene.experiment.terms(scene.settings.n)
    return float(terms[0]) if terms is not None and len(terms) == 1 else None


def _hoeffding(scene: Scene) -> object:
    return scene.experiment.gap_guarantees.hoeffding if scene.bounded else None


def _held_out(scene: Scene) -> int | None:
    settings = scene.settings
    return held_out_points(settings.n, settings.holdout) if settings.select == "holdout" else None


def _placed(name: str, scene: Scene) -> object:
    score = placed_score(scene.experiment, scene.results.shown)
    return getattr(score, name) if score else None


def _broken(scene: Scene) -> float | None:
    run = scene.results.run
    return None if run is None or run.bound_broken is None else run.bound_broken / run.trials


def _bad(scene: Scene) -> str | None:
    proof = (scene.results.proofs or {}).get("realisable")
    count = bad_count(proof.log_bad) if proof else None
    return None if count is None else phrases.setting(count)


def _asked(claim: Claim, scene: Scene) -> int | None:
    """A learner cannot tell whether H is realisable, so it is told what the bound would ask."""
    applies = claim != "realisable" or scene.realisable or not scene.results.truth
    return scene.guarantees.needed(claim) if applies else None


def _best_size(scene: Scene) -> object:
    tradeoff = scene.results.tradeoff
    return None if not tradeoff or tradeoff.best is None else sizes_shown(scene.experiment)[tradeoff.best]


def _best_size_risk(scene: Scene) -> object:
    tradeoff = scene.results.tradeoff
    return None if not tradeoff or tradeoff.best is None else tradeoff.results[tradeoff.best].true_risk


def _risk_of_picking(way: Select, scene: Scene) -> object:
    run = run_of(scene, way)
    return run.true_risk if run else None


def _least(name: str, scene: Scene) -> object:
    """Of the whole training, however much of it has been played."""
    training = scene.results.training
    return getattr(least_true(training.moments), name) if training and training.finished else None


def _of_random_labels(quantity: Callable[[RandomLabels, int], Floats], scene: Scene) -> float | None:
    law = scene.scenario.distribution
    return float(quantity(law, scene.experiment.draws)) if isinstance(law, RandomLabels) else None


_OF_THE_SAMPLE = {
    "empirical_risk": _field("shown.empirical", _risk, Ink.EMPIRICAL, truth=False),
    "true_risk": _field("shown.true", _risk, Ink.TRUE),
    "bound": _field("shown.bound", _risk, Ink.BOUND, truth=False, need="bound"),
    "holdout_risk": _field("shown.predictor.held_out", _risk, Ink.EMPIRICAL, truth=False),
    "largest_gap": _field("shown.largest_gap", _risk, need="gaps"),
    "coin_risk": _field("coins.empirical", _risk, Ink.EMPIRICAL, truth=False),
    "choice": _field("shown.predictor.name", _TEXT, truth=False),
    "deceptive": _field("profile.standing.deceptive_count", _COUNT, Ink.WARN, need="members"),
    # The user's rule
    "my_empirical_risk": Number(partial(_placed, "empirical"), _risk, "shown", Ink.EMPIRICAL),
    "my_true_risk": Number(partial(_placed, "true"), _risk, "shown", Ink.TRUE, truth=True),
    "my_bound": Number(partial(_placed, "bound"), _risk, "shown", Ink.BOUND),
    # The training
    "least_step": Number(partial(_least, "step"), _COUNT, "training", truth=True, need="training"),
    "least_true_risk": Number(partial(_least, "true"), _risk, "training", Ink.TRUE, truth=True, need="training"),
}
NUMBERS: dict[str, Number] = {
    # The settings
    **{name: Number(partial(_setting, name), _SETTING) for name in ALL_SETTINGS if name not in SAMPLE_SETTINGS},
    "epsilon": Number(lambda s: s.settings.epsilon, _tolerance, ink=Ink.TOLERANCE),
    "delta": Number(lambda s: s.settings.delta, _PERCENT, ink=Ink.TOLERANCE),
    "confidence": Number(lambda s: 1 - s.settings.delta, _PERCENT),
    "shift": Number(lambda s: s.settings.shift, _PERCENT),
    "holdout": Number(lambda s: s.settings.holdout, _PERCENT),
    "draws": Number(lambda s: s.experiment.draws, _COUNT),
    "held_out": Number(_held_out, _COUNT),
    "test": Number(lambda s: s.experiment.test_points(s.settings.n), _COUNT),
    "bound_name": Number(
        lambda s: s.experiment.bound and s.experiment.bound.called, _TEXT, ink=Ink.BOUND, need="bound"
    ),
    **_OF_THE_SAMPLE,  # after the settings, one of which is called "bound" too
    # The class
    "bayes_risk": _field("facts.bayes_risk", _risk),
    "best_risk": _field("facts.best_risk", _risk, Ink.TRUE),
    "missed": Number(partial(_of_random_labels, RandomLabels.missed_share), _risk),
    "floor": Number(partial(_of_random_labels, RandomLabels.floor), _risk),
    "best_member": _field("facts.best.name", _TEXT),
    "approximation_error": _field("run.approximation_error", _risk),
    "bad": Number(_bad, _TEXT, "proofs", truth=True, need="proof"),
    # The trials
    "mean_empirical_risk": _field("scores.empirical_risk", _risk, Ink.EMPIRICAL, truth=False),
    "mean_true_risk": _average("true_risk", "mean", Ink.TRUE),
    "median_true_risk": _average("true_risk", "median", Ink.TRUE),
    "mean_cv_risk": _field("scores.cv_risk", _risk, Ink.EMPIRICAL, truth=False),
    "mean_bound": _field("scores.bound", _risk, Ink.BOUND, truth=False, need="bound"),
    "mean_largest_gap": _field("run.largest_gap", _risk, need="gaps"),
    "estimation_error": _average("estimation_error", "mean"),
    "squared_bias": _field("run.squared_bias", _risk),
    "variance": _field("run.variance", _risk),
    "p_failure": _field("run.p_failure", _chance, Ink.TRUE),
    "p_gap": _field("run.p_uniform_gap", _chance, Ink.TRUE, need="gaps"),
    "p_fixed_gap": _field("spreads.fixed.beyond", _chance, Ink.TRUE, need="gaps"),
    "p_perfect": _field("scores.p_perfect_fit", _chance, Ink.TRUE, truth=False),
    "p_least_broken": _field("bounds.least_broken", _SHARE, Ink.WARN),
    "complexity": _field("bounds.complexity", _SHARE, Ink.BOUND, truth=False),
    "p_broken": Number(_broken, _SHARE, "run", Ink.WARN, truth=True, need="bound"),
    # The proofs
    "term": Number(_term, _risk, ink=Ink.BOUND),
    "hoeffding": Number(_hoeffding, _chance, ink=Ink.BOUND),
    "gap_bound": Number(lambda s: s.experiment.gap_guarantees.chance("uniform", s.settings.n), _chance, ink=Ink.BOUND),
    **{f"asked.{claim}": Number(partial(_asked, claim), _COUNT, "facts", Ink.BOUND) for claim in get_args(Claim)},
    **{
        f"enough.{claim}": _field(f"enough.{claim}", _as(phrases.enough), Ink.TRUE, need="proof")
        for claim in get_args(Claim)
    },
    **{f"{ladder}.{step}": _rung(ladder, step) for ladder, steps in STEPS.items() for step in steps},
    # The sizes
    "best_size": Number(_best_size, _SETTING, "tradeoff", Ink.TRUE, truth=True),
    "best_size_risk": Number(_best_size_risk, _risk, "tradeoff", Ink.TRUE, truth=True),
    **{f"{way}_size": Number(partial(usual_size, way=way), _SETTING, "choices") for way in get_args(Select)},
    **{
        f"{way}_true_risk": Number(partial(_risk_of_picking, way), _risk, "choices", Ink.TRUE, truth=True)
        for way in get_args(Select)
    },
    # The board
    "points": Number(lambda s: len(s.scenario.board.points), _COUNT),
    "labellings": Number(lambda s: len(s.scenario.board.possible), _COUNT, ink=Ink.EMPIRICAL, truth=True),
    "all_labellings": Number(lambda s: 2 ** len(s.scenario.board.points), _COUNT),
    "vc_dimension": Number(lambda s: s.scenario.board.shapes.vc_dimension or "∞", _SETTING, truth=True),
}
OF_ONE_SAMPLE = [name for name, number in _OF_THE_SAMPLE.items() if number.form is not _TEXT]
OF_A_KNOWN_LAW = {"bayes_risk", "best_risk", "approximation_error", "estimation_error", "p_failure"} | {
    name for name, number in NUMBERS.items() if number.need == "proof"
}
