"""The answer in plain words, and the details."""

from tui_erm.core.theory.risk_bounds import RISK_BOUNDS
from tui_erm.notation import counted, percent, risk
from tui_erm.ui import phrases
from tui_erm.ui.charts.inks import Ink
from tui_erm.ui.charts.text import inked, key
from tui_erm.ui.promise import covered
from tui_erm.ui.state.scene import Scene
from tui_erm.ui.views.bounds.rows import BoundRow, rows, selected, shows_coins
from tui_erm.ui.views.names import BOUND, TRUE, learner
from tui_erm.ui.views.promises import false_assumptions, idea, records
from tui_erm.ui.views.words import amount, fitting, share


def explanation(scene: Scene) -> list[str]:
    """Of the selected bound."""
    row, case = selected(scene), scene.experiment.case
    needs = f"It does not apply: it needs {row.lacks}." if row.lacks else f"It needs {case.fill(row.bound.needs)}."
    return [idea(row.bound, case), inked(Ink.DIM, needs)]


def answer(scene: Scene) -> list[str]:
    row = selected(scene)
    if shows_coins(scene):
        return [*_on_coins(scene), *false_assumptions(row.promise)]
    luck = inked(Ink.TOLERANCE, percent(scene.settings.delta))
    meaning = fitting(
        f"A {BOUND} is a ceiling on the {TRUE}, which may break on {luck} of samples.",
        f"A {BOUND} may break on {luck} of samples.",
    )
    return [*(false_assumptions(row.promise) or [meaning]), _lowest(scene)]


def _lowest(scene: Scene) -> str:
    """By their averages, which a choice made in advance may go by."""
    valid = [row for row in rows(scene) if not row.lacks and row.promise.valid]
    means = {row.standing.mean: row for row in valid if row.standing}
    true = amount(scene, scene.average_true_risk, Ink.TRUE)
    if not valid:
        return f"None is valid here. The {TRUE} {f'averages {true}' if scene.results.truth else 'is hidden'}."
    if not all(row.standing for row in valid):
        return f"On average the lowest is {phrases.PENDING}"
    if min(means) >= 1:
        return "No valid one says anything here: each averages 100% or more."
    row, lowest = means[min(means)], amount(scene, min(means), Ink.BOUND)
    which = "lowest" if len(valid) == sum(not each.lacks for each in rows(scene)) else "lowest valid one"
    start = f"On average the {which} is {inked(Ink.BOUND, row.title)}, at {lowest}"
    return fitting(f"{start}; the truth is {true}.", f"{start}.") if scene.results.truth else f"{start}."


def _on_coins(scene: Scene) -> list[str]:
    experiment, fit, standings = scene.experiment, scene.results.coins, scene.results.bounds
    errors = amount(scene, fit.empirical if fit else None, Ink.EMPIRICAL)
    is_bound = experiment.allows(RISK_BOUNDS["rademacher"])
    who = learner(scene) if is_bound else "the learner"
    first = f"On coin labels, {who} errs on {errors} of this sample; guessing, 50%."
    if not is_bound:
        return [first, f"That gives no bound, since {_why_no_bound(scene)}."]
    complexity = inked(Ink.BOUND, share(standings.complexity if standings else None))
    lead = f"Twice that lead averages {complexity}: H's Rademacher complexity"
    return [first, fitting(f"{lead}, which the bound adds.", f"{lead}. The bound adds it.")]


def _why_no_bound(scene: Scene) -> str:
    if scene.settings.select:
        return "this learner picks its class by the labels"
    return f"{'training' if scene.experiment.learner.trains else 'this learner'} may miss the best fit"


def hint(scene: Scene) -> str:
    row = selected(scene)
    if shows_coins(scene):
        return f"Press {key('r')} for a new sample and new coins, or {key('↓')} for the next bound."
    if not row.lacks and row.bound is not scene.experiment.bound:
        return f"Press {key('u')} to draw this bound in Risk."
    return f"Press {key('↑')} or {key('↓')} for another. Pick one before you see the sample."


def details(scene: Scene) -> list[str]:
    row = selected(scene)
    return [_record(scene, row), *false_assumptions(row.promise), _least(scene)]


def _record(scene: Scene, row: BoundRow) -> str:
    if row.lacks:
        return f"The {row.called} needs {row.lacks}."
    if not (standing := row.standing):
        return f"The {row.called} averages {phrases.PENDING}"
    basis = scene.experiment.case.fill(row.bound.basis)
    mean = f"The {row.called}, {basis}, averages {inked(Ink.BOUND, risk(standing.mean))}"
    if standing.broken is None:
        return f"{mean} over {counted(standing.trials, 'sample')}."
    passed = covered(scene.experiment.with_each_bound[row.bound.name])
    return f"{mean}. It broke ({passed} passed it) on {records(row.promise, standing.broken, standing.trials)[0]}"


def _least(scene: Scene) -> str:
    standings = scene.results.bounds
    if len(scene.experiment.with_each_bound) < 2:
        return ""
    warning = "Taking the least on each sample is no bound, since their chances to break add up"
    if not standings or standings.least_broken is None:
        return f"{warning}."
    return f"{warning}. Here it broke on {share(standings.least_broken)} of samples."
