"""The learner's two risks and its bound, in words. They are the averages that the lines show, unless they say not."""

from tui_erm.core.absent import why_refused
from tui_erm.notation import counted
from tui_erm.ui.charts.inks import Glyph, Ink
from tui_erm.ui.charts.text import inked, unbroken
from tui_erm.ui.phrases import PENDING
from tui_erm.ui.promise import basis, covered
from tui_erm.ui.state.scene import Scene
from tui_erm.ui.views.names import EMPIRICAL, TRUE, learner_name, setting
from tui_erm.ui.views.promises import quoted_word
from tui_erm.ui.views.words import amount, capital, fitting, this_pick

OVERFITTING = 0.05  # a mean gap that deserves the name


def cells_labelled(scene: Scene) -> int | None:
    """The K of a memorizer whose |H| is 2^K."""
    size = scene.experiment.learner.capacity.size
    return size.bits if size and scene.scenario.family.kind == "memorizer" and not scene.settings.select else None


def method(scene: Scene) -> str:
    """What the learner does."""
    who = learner_name(scene)
    if scene.settings.select:
        return this_pick(scene)
    if cells := cells_labelled(scene):
        tries = f"ERM tries all 2^{cells} ways to label {counted(cells, 'cell')}"
        return fitting(f"{tries}, and picks the one that errs least.", f"{tries} for the best fit.")
    if who == "ERM":
        return f"{capital(EMPIRICAL)} minimisation (ERM) picks the rule that errs least on a sample."
    size = scene.scenario.setting(scene.scenario.family.control)
    if size.unit:
        who += f" ({setting(scene, size.name)} {size.unit})"
    fits = f"{who} fits a sample"
    return fitting(
        f"{fits}. Its error there is its {EMPIRICAL}.",
        f"{who}'s error on its own sample is its {EMPIRICAL}.",
        f"{fits} for low {EMPIRICAL}.",
    )


def _usual_true_risk(scene: Scene) -> tuple[float | None, bool]:
    """As its line shows it, and whether that is a median."""
    run, curve = scene.results.run, scene.results.curve
    if curve and curve.median is not None and curve.typical is curve.median:
        here = curve.median[curve.n == scene.settings.n]
        return float(here[0]) if len(here) else None, True
    return (run.true_risk.value, run.average == "median") if run else (None, False)


def on_average(scene: Scene) -> str:
    value, median = _usual_true_risk(scene)
    empirical = amount(scene, scene.mean_empirical_risk, Ink.EMPIRICAL)
    return _risks(scene, "On average", empirical, amount(scene, value, Ink.TRUE), median)


def on_this_sample(scene: Scene) -> str:
    shown = scene.results.shown
    empirical, true = (shown.empirical, shown.true) if shown else (None, None)
    return _risks(scene, "This time", _marked(scene, empirical, Ink.EMPIRICAL), _marked(scene, true, Ink.TRUE))


def _marked(scene: Scene, value: float | None, ink: Ink) -> str:
    return unbroken(f"{inked(ink, Glyph.SAMPLE)} {amount(scene, value, ink)}")


def _risks(scene: Scene, when: str, empirical: str, true: str, median: bool = False) -> str:
    who, population = "ERM" if scene.experiment.learner.is_erm else "it", scene.experiment.scored_on
    if scene.bounded:
        start, end = f"{when} {who} errs on {empirical} of its sample", f" and {true} of {population}"
    else:
        start = f"Squared error {'averages' if when == 'On average' else 'is'} {empirical} on the sample"
        end = f"; its median on {population} is {true}" if median else f" and {true} on {population}"
    if not scene.results.truth:
        return f"{start}. Its {TRUE} is hidden."
    briefly = end if scene.distribution.known else f" and {true} of other rows"
    if median:
        briefly = f"; median {true} on {population}"
    return fitting(f"{start}{end} ({TRUE}).", f"{start}{end}.", f"{start}{briefly}.")


def _no_bound(scene: Scene) -> str:
    if why := why_refused(scene.experiment):
        return why
    if not scene.bounded:
        return "No bound: squared error has no ceiling."
    if scene.experiment.learner.capacity.unbounded:
        if (run := scene.results.run) and run.true_risk.value - run.empirical_risk.value > OVERFITTING:
            return f"That is {inked(Ink.STRONG, 'overfitting')}. No bound: H fits any labels."
        return "No bound: these rules can memorise any labels."
    return "No bound: its rules cannot be counted."


def usual_bound(scene: Scene) -> str:
    experiment = scene.experiment
    if not experiment.bound:
        return _no_bound(scene)
    bound = scene.results.scores.bound if scene.results.scores else None
    name, value = quoted_word(scene), amount(scene, bound, Ink.BOUND)
    on_table = scene.distribution.domain == "table"
    if experiment.bound.name != "hoeffding":
        start = f"{capital(basis(experiment))}, the {name}"
        end = "says nothing: it is 100% or more." if bound is not None and bound >= 1 else f"averages {value}."
        if bound is not None and 0.9995 <= bound < 1:
            end = "says next to nothing."
        about = f" on {covered(experiment)}" if on_table else ""
        return fitting(f"{start}{about} {end}", f"{start} {end}", f"The {name} {end}")
    if bound is not None and bound >= 1:
        return f"Theory's {name} says nothing: it is over 100%."
    if not scene.promise.valid:
        return f"The {name} averages {value}."
    that = covered(experiment) if on_table else "that"
    return f"Theory's ceiling on {that}, the {name}, averages {value}."


def this_bound(scene: Scene) -> str:
    """What the bound says of the sample on screen."""
    shown, name = scene.results.shown, quoted_word(scene)
    if not scene.experiment.bound:
        return "No bound applies."
    if scene.experiment.quotes_test:
        name += f" ({counted(scene.experiment.case.test_points, 'more point')})"
    if not shown or shown.bound is None:
        return f"Its {name} is {PENDING}"
    if shown.bound >= 1:
        return f"Its {name} says nothing."
    bound = amount(scene, shown.bound, Ink.BOUND)
    if shown.broken:
        return f"Its {name}, {bound}, is {inked(Ink.WARN, 'wrong')}."
    return f"Its {name} is {bound}."
