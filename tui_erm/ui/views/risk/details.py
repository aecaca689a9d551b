"""Everything that the Risk view knows, with intervals and methods."""

from tui_erm.core.absent import why_absent
from tui_erm.core.live.shown import Shown
from tui_erm.core.theory.guarantees import Claim
from tui_erm.core.theory.risk_bounds import coin_fit
from tui_erm.notation import counted, risk, shortened, whole
from tui_erm.ui import phrases
from tui_erm.ui.charts.inks import Ink
from tui_erm.ui.charts.text import inked, unbroken
from tui_erm.ui.phrases import PENDING
from tui_erm.ui.promise import basis, covered, quoted_name, textbook_name
from tui_erm.ui.state.scene import Scene
from tui_erm.ui.views.risk import on_table
from tui_erm.ui.views.risk.bound import bound_formula, bound_records
from tui_erm.ui.views.words import sample_entry

AIMS: dict[Claim, str] = {
    "uniform": "every gap within ε",
    "realisable": "ERM within ε of the best",
    "agnostic": "ERM within ε of the best (by gaps within ε/2)",
}


def entries(scene: Scene) -> list[str]:
    return [
        sample_entry(scene, scene.experiment.scoring if scene.distribution.known else "on the other rows"),
        _bound(scene),
        _broken(scene),
        _means(scene),
        *on_table.details(scene),
        _failure(scene),
        _asked(scene),
        _floors(scene),
        _further(scene),
        *scene.scenario.notes[:1],
    ]


def _means(scene: Scene) -> str:
    run, scores = scene.results.run, scene.results.scores
    text = f"Mean empirical risk {inked(Ink.EMPIRICAL, phrases.mean(scores.empirical_risk if scores else None))}"
    if not scene.results.truth:
        return f"{text} (± is a 95% interval)."
    true = inked(Ink.TRUE, phrases.mean(run.true_risk if run else None))
    if run and run.average == "median":
        return f"{text}; median true {true}, as rare wild fits can upset its mean."
    return f"{text}; true {true} (± is a 95% interval)."


def _bound(scene: Scene) -> str:
    if why := why_absent("bound", scene.experiment):
        return why
    capacity, shown = scene.guarantees.capacity, scene.results.shown
    name = scene.promise.named(quoted_name(scene.experiment))
    vacuous = ", which says nothing" if shown and shown.bound is not None and shown.bound >= 1 else ""
    if not (formulas := bound_formula(scene, picked_out=False)):
        if not shown or shown.bound is None:
            return f"Its {name}: {PENDING}"
        return f"Its {name}: {inked(Ink.BOUND, risk(shown.bound))}{vacuous}, from {_evidence(scene, shown)}."
    source = f"; from {capacity.counted}" if capacity.counted else ""
    growth = f"; g is for VC dimension {capacity.vc_dimension}" if name.endswith("VC bound") else ""
    return f"Its {name}: {formulas[1]}{vacuous}{growth}{source}."


def _evidence(scene: Scene, shown: Shown) -> str:
    case = scene.experiment.case
    if shown.tested is not None:
        errors = round(shown.tested * case.test_points)
        return f"{counted(errors, 'error')} on {counted(case.test_points, 'more point')}"
    score = f"{counted(round(shown.empirical * case.n), 'error')} on {counted(case.n, 'point')}"
    fit = "" if shown.on_coins is None else f" of {risk(coin_fit(shown.on_coins))}"
    return f"{score}, {basis(scene.experiment)}{fit}"


def _broken(scene: Scene) -> str:
    promise = scene.promise
    if why_absent("bound", scene.experiment):
        return ""
    assumes = "" if promise.valid else inked(Ink.WARN, promise.why_invalid())
    if not scene.results.truth:
        return assumes
    return f"It broke ({covered(scene.experiment)} passed it) on {bound_records(scene)[0]} {assumes}".strip()


def _failure(scene: Scene) -> str:
    if not scene.results.truth:
        return ""
    if not (run := scene.results.run):
        return f"Chance of failure {PENDING}"
    if not run.p_failure:
        return why_absent("best", scene.experiment) or ""
    limit = inked(Ink.BOUND, phrases.bound(run.bounds.p_failure))
    bound = f"{scene.promise.named()} {limit}" if run.bounds.p_failure else "no bound"
    return f"Chance of true risk > best + ε: {inked(Ink.TRUE, phrases.chance(run.p_failure))}; {bound}."


def _asked(scene: Scene) -> str:
    guarantees = scene.guarantees
    claims: list[Claim] = ["uniform"]
    if scene.results.facts and scene.distribution.known:
        claims.append(guarantees.failure_claim(scene.realisable))
    name = scene.promise.named(textbook_name(scene.experiment))
    needed = {claim: guarantees.needed(claim) for claim in claims}
    asks = [f"{inked(Ink.BOUND, unbroken(f'N = {whole(n)}'))} for {AIMS[claim]}" for claim, n in needed.items() if n]
    where = "" if scene.distribution.known else " of the risk over all rows"
    return f"The {name} asks {', and '.join(asks)}{where}, with chance 1 − δ." if asks else ""


def _floors(scene: Scene) -> str:
    if not (facts := scene.results.facts):
        return ""
    name = f" ({shortened(facts.best.name, 26)})" if facts.best else ""
    if facts.bayes_risk is None:
        least = scene.results.run.best_in_class_risk if scene.results.run else None
        return "" if least is None else f"On all the rows, the best in H has risk {risk(least)}{name}."
    best = "" if facts.best_risk is None else f"; the best in H has {inked(Ink.TRUE, risk(facts.best_risk))}{name}"
    return f"No rule beats true risk {inked(Ink.TRUE, risk(facts.bayes_risk))}{best}."


def _further(scene: Scene) -> str:
    """What only some experiments have."""
    run, scores, found = scene.results.run, scene.results.scores, []
    if run and run.unseen_risk and scene.distribution.known:
        found.append(f"Mean risk on the rows not drawn {inked(Ink.UNSEEN, phrases.mean(run.unseen_risk))}.")
    if scores and scores.holdout_risk:
        found.append(f"Mean holdout error {inked(Ink.EMPIRICAL, phrases.mean(scores.holdout_risk))}.")
    if scores and scores.cv_risk:
        found.append(f"Mean cross-validation score {inked(Ink.EMPIRICAL, phrases.mean(scores.cv_risk))}.")
    if scene.realisable and (term := scene.guarantees.term(scene.settings.n, "realisable")) is not None:
        name = scene.promise.named("realisable bound")
        found.append(f"With a perfect rule in H, the {name} is {inked(Ink.BOUND, risk(term))}.")
    return " ".join(found)


def notes(scene: Scene) -> list[str]:
    """What was read from a table, and the best rule on it."""
    if not (found := scene.scenario.notes):
        return []
    facts = scene.results.facts
    table = scene.distribution.domain == "table"
    name = shortened(facts.best.name, 90) if table and facts and facts.best else ""
    best = [f"Best rule on all rows: {inked(Ink.TRUE, name)}"] if name else []
    *remarks, last = found[1:] or [""]  # on a table the last is a long list, and matters least
    return [note for note in (inked(Ink.TEXT, found[0]), *remarks, *best, last) if note]
