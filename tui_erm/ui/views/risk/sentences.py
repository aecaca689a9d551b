"""The answer in plain words. The focused control explains itself."""

from collections.abc import Callable

import numpy as np

from tui_erm.core.absent import why_absent, why_meaningless
from tui_erm.core.learners.choosers import held_out_points
from tui_erm.core.numerics.strict import exceeds
from tui_erm.core.settings import SETTINGS
from tui_erm.notation import counted, percent, real, whole
from tui_erm.ui import phrases
from tui_erm.ui.charts.inks import Glyph, Ink
from tui_erm.ui.charts.text import inked, unbroken
from tui_erm.ui.phrases import PENDING
from tui_erm.ui.state.controls import value_text
from tui_erm.ui.state.scene import Scene
from tui_erm.ui.views.risk.reading import (
    BOUND,
    EMPIRICAL,
    TRUE,
    amount,
    asked,
    best_risk,
    bound_formula,
    bounded,
    broken_row,
    learner_name,
    out_of,
)
from tui_erm.ui.views.words import fitting


def answer(scene: Scene) -> list[str]:
    """Two rows from the focused control, and a third where an assumption fails."""
    control = scene.focus or "n"
    if why := why_meaningless(control, scene.experiment):
        return [why]
    explain = _size if control == scene.scenario.family.control else EXPLAINERS[control]
    return [*explain(scene), *broken_row(scene)]


def _setting(scene: Scene, name: str, ink: Ink = Ink.STRONG) -> str:
    return inked(ink, unbroken(f"{SETTINGS[name].symbol} = {value_text(scene.scenario, name)}"))


def _marked(scene: Scene, value: float | None, ink: Ink) -> str:
    return unbroken(f"{inked(ink, Glyph.SAMPLE)} {amount(scene, value, ink)}")


# N


def _points(scene: Scene) -> list[str]:
    return [_score(scene), _truth_and_bound(scene)]


def _score(scene: Scene) -> str:
    shown, who = scene.results.shown, learner_name(scene)
    score = _marked(scene, shown.empirical if shown else None, Ink.EMPIRICAL)
    loss = "errors" if bounded(scene) else "squared error"
    if who == "ERM":
        return fitting(
            f"ERM picks the rule with least {EMPIRICAL} ({loss} on the sample): {score}.",
            f"ERM picks the least {EMPIRICAL} ({loss} on the sample): {score}.",
        )
    return fitting(
        f"{who} fits a sample. Its {EMPIRICAL} ({loss} on it) is {score}.",
        f"{who} has {EMPIRICAL} ({loss} on its sample) {score}.",
    )


def _truth_and_bound(scene: Scene) -> str:
    shown, population = scene.results.shown, scene.scenario.distribution.population
    true = _marked(scene, shown.true if shown else None, Ink.TRUE) if scene.results.truth else "hidden"
    return fitting(
        *(
            f"Its {TRUE} ({what}on {population}) is {true}. {promise}"
            for promise in _promises(scene)
            for what in ("errors " if bounded(scene) else "", "")
        )
    )


def _promises(scene: Scene) -> list[str]:
    """What the bound says of this sample, at falling lengths."""
    shown = scene.results.shown
    if scene.experiment.terms(scene.settings.n) is None:
        return ["No bound applies."] if bounded(scene) else ["No bound: this loss has no ceiling.", "No bound applies."]
    if not shown or shown.bound is None:
        return [f"The {BOUND} says at most {PENDING}"]
    bound = amount(scene, shown.bound, Ink.BOUND)
    if shown.bound >= 1:
        return [f"The {BOUND}, {bound}, says nothing.", f"The {BOUND} says nothing."]
    if shown.true is not None and exceeds(shown.true - shown.bound, 0):
        return [f"The {BOUND}, {bound}, is {inked(Ink.WARN, 'wrong')}."]
    return [f"The {BOUND} says at most {bound}.", f"{inked(Ink.BOUND, 'Bound')}: {bound}."]


# ε and δ


def _tolerance(scene: Scene) -> list[str]:
    best, run, epsilon = best_risk(scene), scene.results.run, scene.settings.epsilon
    margin = inked(Ink.TOLERANCE, unbroken(f"ε = {percent(epsilon) if bounded(scene) else real(epsilon)}"))
    sure, needed = percent(1 - scene.settings.delta), asked(scene)
    points = inked(Ink.BOUND, unbroken(f"N = {whole(needed or 0)}"))
    if best is None:
        promise = f"To be {sure} sure of that, the {BOUND} asks for {points}." if needed else ""
        return [
            f"{margin} is how far we let the {TRUE} lie above the {EMPIRICAL}.",
            promise or "No bound says how many points it takes to be sure of that.",
        ]
    failures = round(run.p_failure.value * run.trials) if run and run.p_failure else None
    failed = f"It failed on {out_of(scene, failures)}."
    who, limit = learner_name(scene), amount(scene, best, Ink.STRONG)
    promises = [f"For {sure} success, the {BOUND} asks {points}.", f"The {BOUND} asks {points}."]
    return [
        fitting(
            f"{who} fails if its {TRUE} is more than {margin} above the best rule's {limit}.",
            f"Failure is a {TRUE} more than {margin} above the best rule's {limit}.",
        ),
        fitting(
            *(
                f"{failed} {each}"
                for each in (
                    promises if needed else ["No bound says what N would prevent it.", "No bound covers that."]
                )
            )
        ),
    ]


def _bad_luck(scene: Scene) -> list[str]:
    run, curve, delta = scene.results.run, scene.results.curve, scene.settings.delta
    luck = inked(Ink.TOLERANCE, unbroken(f"δ = {percent(delta)}"))
    middle = percent(abs(1 - 2 * delta))
    band = [f"The band holds the middle {middle} of true risks.", f"Band: the middle {middle} of true risks.", ""]
    if not curve or curve.low is None or curve.high is None or np.allclose(curve.low, curve.high):
        band = [""]
    if why := why_absent("bound", scene.experiment):
        return [f"{luck} is the share of unlucky samples on which a {BOUND} may be wrong.", why, band[0]]
    meaning = f"{luck} is the share of unlucky samples on which the {BOUND} may be wrong."
    if not scene.results.truth:
        return [meaning, "A learner cannot tell whether its own sample is one of them."]
    if scene.experiment.broken:
        return [meaning, band[0]]
    broke = f"It was wrong on {out_of(scene, run.bound_broken if run else None)}."
    return [meaning, fitting(*(f"{broke} {each}".strip() for each in band))]


# The class


def _size(scene: Scene) -> list[str]:
    scenario, capacity = scene.scenario, scene.guarantees.capacity
    control = scenario.family.control
    size = _setting(scene, control)
    meaning = f"{size} is how many rules there are to choose from."
    if control != "hypotheses":
        about = SETTINGS[control].help
        meaning = f"{size} is {about[0].lower()}{about[1:]}"
    if not (formulas := bound_formula(scene)):
        return [meaning, why_absent("bound", scene.experiment) or ""]
    symbols, numbers = formulas
    shown = scene.results.shown
    if scene.settings.select or scene.settings.claimed:
        first = meaning
    elif not capacity.finite:
        first = f"{size}: the {BOUND} counts g, the ways in which the rules can label 2N points."
    elif control == "hypotheses":
        first = fitting(f"{size} rules to pick from: {symbols}", f"{size} rules: {symbols}", meaning)
    else:
        first = fitting(f"{size} makes {capacity.counted}, so |H| ≤ {capacity.size}.", meaning)
    vacuous = ", which says nothing" if shown and shown.bound is not None and shown.bound >= 1 else ""
    return [
        first,
        fitting(
            f"Here the {BOUND} is {numbers}{vacuous}.",
            f"Here: {numbers}{vacuous}.",
            f"{numbers}{vacuous}.",
            _promises(scene)[0],
        ),
    ]


def _class(scene: Scene) -> list[str]:
    kind = inked(Ink.STRONG, scene.scenario.family.kind)
    return [fitting(f"The class H is the kind of rule that the learner may choose: here, {kind}."), _on_average(scene)]


def _on_average(scene: Scene) -> str:
    run, scores = scene.results.run, scene.results.scores
    empirical = amount(scene, scores.empirical_risk.value if scores else None, Ink.EMPIRICAL)
    start = f"On average the {EMPIRICAL} is {empirical}"
    if not scene.results.truth:
        return f"{start}."
    median = "median " if run and run.average == "median" else ""
    return f"{start}, and the {median}{TRUE} {amount(scene, run.true_risk.value if run else None, Ink.TRUE)}."


def _noise(scene: Scene) -> list[str]:
    facts, meaning = scene.results.facts, f"{_setting(scene, 'noise')} is the chance that a label is flipped."
    if not scene.results.truth:
        return [meaning, _on_average(scene)]
    least = amount(scene, facts.bayes_risk if facts else None)
    return [meaning, f"No rule at all has a {TRUE} below {least}, however many points it sees."]


def _ties(scene: Scene) -> list[str]:
    picks = {"first": "the first", "random": "one at random", "worst": "the truly worst"}[scene.settings.ties]
    if len(scene.experiment.learner.tie_rules) == 1:
        return ["This learner has no choice of how to break ties.", _on_average(scene)]
    return [f"Where several rules make equally few errors, ERM takes {picks}.", _on_average(scene)]


def _seed(scene: Scene) -> list[str]:
    return ["The seed fixes every random draw. Another seed gives other samples.", _on_average(scene)]


# The assumptions


def _repeats(scene: Scene) -> list[str]:
    n, repeats = scene.settings.n, scene.settings.repeats
    if repeats == 1:
        return [
            f"The {BOUND} assumes that the N points are drawn independently.",
            "Raise repeats to draw fewer, and copy each one.",
        ]
    draws = inked(Ink.STRONG, counted(-(-n // repeats), "draw"))
    meaning = f"Each point comes up to {whole(repeats)} times, so N = {whole(n)} holds only {draws}."
    return [fitting(meaning, f"N = {whole(n)} holds only {draws}, repeated."), _on_average(scene)]


def _shift(scene: Scene) -> list[str]:
    shift = scene.settings.shift
    if not shift:
        return [
            f"The {BOUND} assumes that new points come from the same world as the sample.",
            "Raise shift to change that world once the learner has chosen.",
        ]
    return [
        f"{inked(Ink.STRONG, percent(shift))} of new points come from a world that the sample never saw.",
        _on_average(scene),
    ]


def _claimed(scene: Scene) -> list[str]:
    claimed = scene.settings.claimed
    if claimed is None:
        return [
            f"The {BOUND} assumes that |H| counts every rule that was tried.",
            "Lower claimed to report the winner as if it had had fewer rivals.",
        ]
    size = scene.experiment.learner.capacity.size
    searched = "" if size is None or scene.settings.select else f"; the learner searched {phrases.setting(size)}"
    told = f"The {BOUND} is told that |H| = {inked(Ink.STRONG, phrases.setting(claimed))}"
    return [fitting(f"{told}{searched}.", f"{told}."), _truth_and_bound(scene)]


def _select(scene: Scene) -> list[str]:
    select, symbol = scene.settings.select, SETTINGS[scene.scenario.family.control].symbol
    if select is None:
        return [
            f"Now you choose {symbol}. With select, the learner chooses it on each sample,",
            "by the least bound (srm) or by points that it keeps aside (holdout).",
        ]
    by = f"the least {BOUND}" if select == "srm" else "the best score on points kept aside"
    return [
        fitting(f"On each sample the learner takes the {symbol} with {by}.", f"It takes the {symbol} with {by}."),
        _picked(scene),
    ]


def _picked(scene: Scene) -> str:
    shown, symbol = scene.results.shown, SETTINGS[scene.scenario.family.control].symbol
    if not shown or shown.predictor.picked is None:
        return f"Here it took {PENDING}"
    size = inked(Ink.STRONG, f"{symbol} = {phrases.setting(scene.experiment.sizes[shown.predictor.picked])}")
    true = "" if shown.true is None else f", with {TRUE} {_marked(scene, shown.true, Ink.TRUE)}"
    return fitting(*(f"Here it took {size}{true}. {promise}" for promise in _promises(scene)))


def _holdout(scene: Scene) -> list[str]:
    settings = scene.settings
    if settings.select != "holdout":
        return [
            "A holdout keeps this share of the points aside, to judge each size by.",
            "It matters only once select is set to holdout.",
        ]
    held = inked(Ink.STRONG, whole(held_out_points(settings.n, settings.holdout)))
    return [fitting(f"{held} of the {whole(settings.n)} points are kept aside, to judge each size by."), _picked(scene)]


EXPLAINERS: dict[str, Callable[[Scene], list[str]]] = {
    "n": _points,
    "epsilon": _tolerance,
    "delta": _bad_luck,
    "class": _class,
    "noise": _noise,
    "ties": _ties,
    "seed": _seed,
    "repeats": _repeats,
    "shift": _shift,
    "claimed": _claimed,
    "select": _select,
    "holdout": _holdout,
}
