"""What the chart, the sentences and the details all read from a scene."""

from typing import NamedTuple

from tui_erm.core.experiment import Assumption
from tui_erm.core.learners.choosers import held_out_points
from tui_erm.core.theory.calculator import formula
from tui_erm.notation import counted, percent, real, risk, rounded, whole
from tui_erm.ui.charts.inks import Ink, Shade
from tui_erm.ui.charts.text import inked, shaded, unbroken
from tui_erm.ui.phrases import PENDING
from tui_erm.ui.state.scene import Scene
from tui_erm.ui.views.words import fitting, share

LEARNERS = {
    "rectangles": "The tightest rectangle",
    "perceptron": "The perceptron",
    "logistic": "Logistic regression",
    "network": "The network",
    "boosting": "Boosting",
    "polynomial": "The polynomial",
}
EMPIRICAL, TRUE, BOUND = inked(Ink.EMPIRICAL, "empirical risk"), inked(Ink.TRUE, "true risk"), inked(Ink.BOUND, "bound")


class Broken(NamedTuple):
    """How to say that an assumption fails."""

    briefly: str
    in_words: str
    control: str


BROKEN: dict[Assumption, Broken] = {
    "independence": Broken("repeats", "Points not independent", "repeats"),
    "same law": Broken("shifted", "The world shifted", "shift"),
    "fixed class": Broken("|H| too low", "|H| is understated", "claimed"),
}


def bounded(scene: Scene) -> bool:
    return scene.scenario.distribution.loss.bounded


def amount(scene: Scene, value: float | None, ink: Ink = Ink.STRONG, decimals: int = 0) -> str:
    """A risk: a percentage under 0/1 loss, and otherwise a plain number."""
    if value is None or bounded(scene):
        return inked(ink, share(value, decimals))
    return inked(ink, rounded(value if abs(value) > 1e-12 else 0, 2))


def best_risk(scene: Scene) -> float | None:
    return scene.results.facts.best_risk if scene.results.facts else None


def asked(scene: Scene) -> int | None:
    """The N that a bound asks for: against failure where the best risk is known, and otherwise against a gap."""
    guarantees = scene.guarantees
    return guarantees.needed("uniform" if best_risk(scene) is None else guarantees.failure_claim(scene.realisable))


def has_tighter_bound(scene: Scene) -> bool:
    """Whether the realisable bound applies."""
    return scene.realisable and scene.guarantees.bound("realisable") is not None


def bound_formula(scene: Scene, picked_out: bool = True) -> tuple[str, str] | None:
    """The bound on this sample in symbols and in numbers, with the class's size picked out unless that is declined."""
    experiment, settings, shown = scene.experiment, scene.settings, scene.results.shown
    if experiment.terms(settings.n) is None:
        return None
    n, delta, capacity, score = settings.n, real(settings.delta), scene.guarantees.capacity, "empirical risk"
    symbols = {"N": "N", "d": "δ", "H": "|H|"}
    count: object = capacity.size if capacity.finite else None
    if settings.select == "holdout":
        n, count, score = (
            held_out_points(n, settings.holdout),
            settings.claimed or len(experiment.sizes),
            "holdout error",
        )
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

    if not shown or shown.bound is None:
        start, end = PENDING, PENDING
    else:
        held_out = shown.predictor.held_out
        start, end = risk(shown.empirical if held_out is None else held_out), risk(shown.bound)
    numbers = unbroken(term(real(n), delta, str(count).replace(",", "")))
    return (
        f"{inked(Ink.BOUND, 'bound')} = {inked(Ink.EMPIRICAL, score)} + {unbroken(term(**symbols))}",
        f"{inked(Ink.EMPIRICAL, start)} + {numbers} = {inked(Ink.BOUND, end)}",
    )


def learner_name(scene: Scene) -> str:
    return "ERM" if scene.experiment.learner.is_erm else LEARNERS.get(scene.scenario.family.kind, "The learner")


def out_of(scene: Scene, count: int | None) -> str:
    run = scene.results.run
    if run is None or count is None:
        return f"{PENDING} samples"
    return f"{inked(Ink.WARN if count else Ink.STRONG, whole(count))} of {counted(run.trials, 'sample')}"


def broken_row(scene: Scene) -> list[str]:
    """Which assumption fails, and the count of broken bounds beside δ."""
    run, broken = scene.results.run, [BROKEN[each] for each in scene.experiment.broken]
    if not broken or scene.experiment.terms(2) is None:
        return []
    causes = [broken[0].in_words] if len(broken) == 1 else []
    causes.append(f"With {', '.join(each.control for each in broken)}")
    if not scene.results.truth:
        return [f"{inked(Ink.WARN, causes[0])}: the {BOUND} rests on an assumption that fails."]
    count, allowed = out_of(scene, run.bound_broken if run else None), percent(scene.settings.delta)
    endings = [f"the {BOUND} broke on {count}; δ allows {allowed}.", f"{BOUND} wrong on {count}; δ = {allowed}."]
    return [fitting(*(f"{inked(Ink.WARN, cause)}: {ending}" for cause in causes for ending in endings))]
