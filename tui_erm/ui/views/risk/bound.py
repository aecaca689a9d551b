"""The bound as this view quotes it: its formula, the N that it asks for, and how often it broke."""

from tui_erm.core.theory.calculator import formula
from tui_erm.notation import real, risk
from tui_erm.ui.charts.inks import Ink, Shade
from tui_erm.ui.charts.text import inked, shaded, unbroken
from tui_erm.ui.phrases import PENDING
from tui_erm.ui.promise import covered
from tui_erm.ui.state.scene import Scene
from tui_erm.ui.views.names import BOUND, setting
from tui_erm.ui.views.promises import false_assumptions, quoted_word, records
from tui_erm.ui.views.words import fitting


def asked(scene: Scene) -> int | None:
    """The N that a bound asks for: against failure where the best risk is known, and otherwise against a gap."""
    guarantees = scene.guarantees
    return guarantees.needed("uniform" if scene.best_risk is None else guarantees.failure_claim(scene.realisable))


def has_tighter_bound(scene: Scene) -> bool:
    """Whether the realisable bound applies."""
    return scene.realisable and scene.guarantees.bound("realisable") is not None


def bound_formula(scene: Scene, averaged: bool = False, picked_out: bool = True) -> tuple[str, str] | None:
    """A bound that adds a term: in symbols, and in this sample's numbers or the averages, with |H| picked out."""
    experiment, settings, shown = scene.experiment, scene.settings, scene.results.shown
    if experiment.terms(settings.n) is None:
        return None
    n, delta, capacity, score = settings.n, real(settings.delta), scene.guarantees.capacity, "empirical risk"
    symbols = {"N": "N", "d": "δ", "H": "|H|"}
    count: object = capacity.size if capacity.finite and settings.bound != "vc" else None
    if settings.select == "holdout":
        n, score = experiment.case.held_out, "holdout error"
        count = settings.claimed or len(experiment.sizes)
        symbols |= {"N": "M", "H": "K"}
    elif settings.select == "srm" and not settings.claimed:
        capacity = experiment.candidates[shown.predictor.picked or 0 if shown else -1].guarantees.capacity
        count, sizes = capacity.size if capacity.finite else None, len(experiment.sizes)
        symbols["d"], delta = f"(δ/{sizes})", f"({delta}/{sizes})"

    def pick(text: str) -> str:
        return shaded(Shade.FOCUS, inked(Ink.STRONG, text)) if picked_out else text

    def term(N: str, d: str, H: str) -> str:
        if count is None:
            return formula("vc", "epsilon", N=N, d=d).replace(" / ", "/").replace("g(", f"{pick('g')}(")
        return formula("hoeffding", "epsilon", N=N, d=d, H=pick(H)).replace(" / ", "/")

    start, end, scores = PENDING, PENDING, scene.results.scores
    if averaged and scores and scores.bound is not None:
        start, end = risk((scores.holdout_risk or scores.empirical_risk).value), risk(scores.bound)
    elif not averaged and shown and shown.bound is not None:
        held_out = shown.predictor.held_out
        start, end = risk(shown.empirical if held_out is None else held_out), risk(shown.bound)
    numbers = unbroken(term(real(n), delta, str(count).replace(",", "")))
    return (
        f"{quoted_word(scene)} = {inked(Ink.EMPIRICAL, score)} + {unbroken(term(**symbols))}",
        f"{inked(Ink.EMPIRICAL, start)} + {numbers} = {inked(Ink.BOUND, end)}",
    )


def bound_records(scene: Scene) -> list[str]:
    """How often the bound broke, and the verdict: with the number of samples, and without."""
    run = scene.results.run
    return records(scene.promise, run.bound_broken or 0, run.trials) if run else [f"{PENDING} of samples."]


def broken_row(scene: Scene, with_cause: bool = True) -> list[str]:
    """One row, where an assumption fails: which settings break it, and what the bound then did."""
    promise = scene.promise
    if promise.valid or not scene.results.truth:
        return false_assumptions(promise)
    bound, names = quoted_word(scene), promise.breakers
    starts = [f"{covered(scene.experiment).capitalize()} passed the {bound} on"]
    if with_cause:
        causes = [", ".join(setting(scene, name, Ink.WARN) for name in names), inked(Ink.WARN, ", ".join(names))]
        starts = [f"Invalid with {cause}, the {BOUND} broke on" for cause in causes]
    starts += [f"The {bound} broke on", "It broke on"]
    return [fitting(*(f"{start} {record}" for start in starts for record in bound_records(scene)))]
