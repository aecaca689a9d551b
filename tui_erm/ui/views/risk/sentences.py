"""The answer in plain words. The focused control explains itself."""

import math
from collections.abc import Callable

import numpy as np

from tui_erm.core.absent import why_absent, why_meaningless
from tui_erm.core.theory.bounds import log_sauer
from tui_erm.notation import counted, from_log, percent, real, whole
from tui_erm.ui import phrases
from tui_erm.ui.charts.inks import Ink
from tui_erm.ui.charts.text import inked, unbroken
from tui_erm.ui.phrases import PENDING
from tui_erm.ui.promise import covered, textbook_name
from tui_erm.ui.state.scene import Scene
from tui_erm.ui.views.names import BOUND, EMPIRICAL, TRUE, bad_luck, learner_name, setting
from tui_erm.ui.views.promises import bound_word, idea, quoted_word
from tui_erm.ui.views.risk import controls, on_table
from tui_erm.ui.views.risk.bound import asked, bound_formula, bound_records, broken_row
from tui_erm.ui.views.risk.scores import cells_labelled, method, on_average, on_this_sample, this_bound, usual_bound
from tui_erm.ui.views.words import amount, cautions, fitting, meaning_of, share


def answer(scene: Scene) -> list[str]:
    """Up to three rows from the focused control. Where an assumption fails, the last is about that."""
    control = scene.focus or "n"
    if why := why_meaningless(control, scene.experiment):
        return [why]
    if control == "n":
        return _points(scene)[:3]
    explain = _size if control == scene.scenario.family.control else EXPLAINERS.get(control, _declared)
    rows, broken = explain(scene), broken_row(scene)
    if broken and not (control == "epsilon" and asked(scene)):  # there the last row calls the bound invalid
        return [*rows[:2], *broken]
    return [*rows, *cautions(scene)][: 2 if control == "bound" else 3]  # its first sentence takes two rows


def _declared(scene: Scene) -> list[str]:
    """For a control that has no words here, such as a class's parameter."""
    return [meaning_of(scene, scene.state.focus), on_average(scene)]


# N


def _points(scene: Scene) -> list[str]:
    """A sample that was drawn to fail is the point of the screen, so then the numbers are its own."""
    if scene.settings.failing:
        return [on_this_sample(scene), this_bound(scene), *broken_row(scene)]
    if len(names := scene.promise.breakers) == 1:
        cause = EXPLAINERS[names[0]](scene)[0]
        return [cause, on_average(scene), *broken_row(scene, with_cause=False)]
    if scene.distribution.domain == "table":
        rows = on_table.answer(scene)
        return [*rows[:2], *broken_row(scene), *rows[2:]]
    return [method(scene), on_average(scene), *(broken_row(scene) or [usual_bound(scene)])]


# ε and δ


def _tolerance(scene: Scene) -> list[str]:
    best, run, epsilon = scene.best_risk, scene.results.run, scene.settings.epsilon
    margin = inked(Ink.TOLERANCE, unbroken(f"ε = {percent(epsilon) if scene.bounded else real(epsilon)}"))
    delta, needed = percent(scene.settings.delta), asked(scene)
    bound = bound_word(scene.promise, textbook_name(scene.experiment))
    asks = f"the {bound} asks for {inked(Ink.BOUND, unbroken(f'N = {whole(needed or 0)}'))}"
    if best is None:
        where = "" if scene.distribution.known else " on all rows"
        return [
            f"{margin} is how far we let the {TRUE} lie above the {EMPIRICAL}.",
            f"δ allows {delta} of samples to go further.",
            f"To keep to that{where}, {asks}." if needed else "No bound says what N would promise that.",
        ]
    failures = run.p_failure.value if run and run.p_failure else None
    how_often = inked(Ink.WARN if failures else Ink.STRONG, share(failures))
    who, luck = learner_name(scene), unbroken(f"δ = {delta}")
    too_high = f"more than {margin} above the best rule's {amount(scene, best)}"
    return [
        fitting(f"{who} fails if its {TRUE} is {too_high}.", f"Failure is a {TRUE} {too_high}."),
        f"At this N it failed on {how_often} of {scene.trials_note}.",
        f"To keep failures within {luck}, {asks}."
        if needed
        else f"No bound says what N would keep that within {luck}.",
    ]


def _bad_luck(scene: Scene) -> list[str]:
    curve, delta = scene.results.curve, scene.settings.delta
    luck = bad_luck(scene)
    band = [f"The band cuts {percent(min(delta, 1 - delta))} of true risks off each end."]
    if not curve or curve.low is None or curve.high is None or np.allclose(curve.low, curve.high):
        band = []
    if why := why_absent("bound", scene.experiment):
        return [f"{luck} is the share of unlucky samples on which a {BOUND} may break.", why, *band]
    if not scene.promise.valid:
        return [f"{luck} is the share of unlucky samples on which a valid {BOUND} may break.", *band]
    meaning = f"{luck} is the share of unlucky samples on which the {BOUND} may break."
    if not scene.results.truth:
        return [meaning, "A learner cannot tell whether its own sample is one of them."]
    passed = f"{covered(scene.experiment)} passed it"
    starts = (f"It broke ({passed}) on", f"{passed.capitalize()} on")
    return [meaning, fitting(*(f"{start} {record}" for record in bound_records(scene) for start in starts)), *band]


# The class


def _size(scene: Scene) -> list[str]:
    scenario, capacity = scene.scenario, scene.guarantees.capacity
    control = scenario.family.control
    size = setting(scene, control)
    meaning = f"{size} is how many rules there are to choose from."
    if control != "hypotheses" or scene.experiment.overrules(control):
        meaning = meaning_of(scene, control)
    averaged = scene.settings.select != "srm"  # under SRM the formula differs from sample to sample
    if not (formulas := bound_formula(scene, averaged)):
        return [meaning, why_absent("bound", scene.experiment) or usual_bound(scene)]
    symbols, numbers = formulas
    if scene.experiment.claimed or (scene.settings.select and scene.settings.tune):
        first = meaning
    elif scene.settings.select:
        first = _sizes_tried(scene, size)
    elif not capacity.finite or scene.settings.bound == "vc":
        first = _labellings(scene, size)
    elif control == "hypotheses":
        rules = "rule" if capacity.size and capacity.size.count == 1 else "rules"
        first = fitting(f"{size} {rules} to pick from: {symbols}", f"{size} {rules}: {symbols}", meaning)
    else:
        first = fitting(f"{size} makes {capacity.counted}, so |H| ≤ {capacity.size}.", meaning)
    quoted = scene.results.scores if averaged else scene.results.shown
    vacuous = bool(quoted and quoted.bound is not None and quoted.bound >= 1)
    when, whose = ("On average", "Mean") if averaged else ("On this sample", "Its")
    bound = quoted_word(scene)
    return [
        *_cells(scene),
        first,
        fitting(
            f"{when} the {bound} is {numbers}{': over 1 says nothing' * vacuous}.",
            f"{whose} {bound}: {numbers}{': over 1 says nothing' * vacuous}.",
            f"{whose} {bound}: {numbers}{', so useless' * vacuous}.",
            usual_bound(scene),
        ),
    ]


def _cells(scene: Scene) -> list[str]:
    cells = cells_labelled(scene)
    return [f"A rule labels each of {counted(cells, 'equally likely cell')} +1 or −1: 2^{cells} ways."] if cells else []


def _labellings(scene: Scene, size: str) -> str:
    """It gives the g of the VC bound, which is Sauer's limit and may be above the true count."""
    points = 2 * scene.settings.n
    log_ways = log_sauer(points, scene.guarantees.capacity.vc_dimension or 0)
    ways = unbroken(f"g {'=' if log_ways < math.log(1e7) else '≈'} {from_log(log_ways)}")
    labelled = f"label 2N = {whole(points)} points in at most {ways} ways"
    return fitting(f"{size}: its rules can {labelled}.", f"{size}: they {labelled}.")


def _sizes_tried(scene: Scene, size: str) -> str:
    """It names the numbers in the bound of a learner that picks its own size."""
    settings, shown, sizes = scene.settings, scene.results.shown, scene.experiment.sizes
    end = "smallest" if scene.scenario.setting(scene.scenario.family.control).larger == "simpler" else "largest"
    start = f"{size} is the {end} of {counted(len(sizes), 'size')}"
    if settings.select == "holdout":
        return f"{start}, scored on {counted(scene.experiment.case.held_out, 'point')} kept aside."
    picked = phrases.setting(sizes[shown.predictor.picked or 0]) if shown else PENDING
    return f"{start}, which share δ. This sample took {picked}."


def _class(scene: Scene) -> list[str]:
    family = scene.scenario.family
    kind = inked(Ink.STRONG, family.kind)
    meaning = f"The class H is the kind of rule that the learner may choose: here, {kind}."
    if family.about:
        meaning = fitting(f"The class H is the kind of rule: here, {kind}. {family.about}", family.about)
    return [meaning, on_average(scene)]


def _bound(scene: Scene) -> list[str]:
    experiment = scene.experiment
    if not experiment.bound:
        return [f"A {BOUND} is a ceiling on the {TRUE}, worked out without knowing it.", usual_bound(scene)]
    if not scene.promise.valid:
        return [usual_bound(scene), on_average(scene)]
    return [idea(experiment.bound, experiment.case), usual_bound(scene)]


def _test(scene: Scene) -> list[str]:
    usually = "" if scene.settings.test else ", by default N/4,"
    meaning = f"{setting(scene, 'test')}{usually} is how many more points a test scores the rule on."
    return [meaning, usual_bound(scene) if scene.experiment.quotes_test else "It matters only to the test bound."]


def _noise(scene: Scene) -> list[str]:
    meaning = f"{setting(scene, 'noise')} is the chance that a label is flipped."
    if not (scene.results.truth and scene.distribution.known):
        return [meaning, on_average(scene)]
    least = amount(scene, scene.bayes_risk)
    return [meaning, f"No rule at all has a {TRUE} below {least}, however many points it sees."]


def _ties(scene: Scene) -> list[str]:
    picks = {"first": "the first", "random": "one at random", "worst": "the truly worst"}[scene.settings.ties]
    return [f"Where several rules make equally few errors, ERM takes {picks}.", on_average(scene)]


def _seed(scene: Scene) -> list[str]:
    return ["The seed fixes every random draw. Another seed gives other samples.", on_average(scene)]


EXPLAINERS: dict[str, Callable[[Scene], list[str]]] = {
    "epsilon": _tolerance,
    "delta": _bad_luck,
    "class": _class,
    "bound": _bound,
    "test": _test,
    "noise": _noise,
    "ties": _ties,
    "seed": _seed,
    "repeats": controls.explain_repeats,
    "shift": controls.explain_shift,
    "claimed": controls.explain_claimed,
    "select": controls.explain_select,
    "tune": controls.explain_tune,
    "holdout": controls.explain_holdout,
    "folds": controls.explain_folds,
    "population": on_table.population,
    "distinct": on_table.distinct,
}
