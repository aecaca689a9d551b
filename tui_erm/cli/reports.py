"""Results as tables for people."""

import math
from collections.abc import Iterator, Sequence
from typing import Any

from tui_erm.cli.output import figure, table
from tui_erm.core.absent import why_absent
from tui_erm.core.experiment import Experiment
from tui_erm.core.learners.registry import ALL_SETTINGS
from tui_erm.core.numerics.estimate import Estimate, Probability
from tui_erm.core.scenario import Scenario
from tui_erm.core.settings import DEFAULTS
from tui_erm.core.studies.cautions import LUCK_OF_THE_TABLE
from tui_erm.core.studies.ladders import Ladder, LadderName
from tui_erm.core.studies.proof import ProofResult
from tui_erm.core.studies.summary import RunResult
from tui_erm.core.theory.risk_bounds import RISK_BOUNDS
from tui_erm.notation import counted, percent, plain, rounded, whole
from tui_erm.ui import phrases, steps
from tui_erm.ui.flattery import flattery
from tui_erm.ui.promise import Promise, basis, covered, quoted_name, textbook_name

Row = tuple[str, ...]
ROWS_AS_POPULATION = (
    "The rows are the whole world, and a sample draws them with repeats. So the true risk counts rows that were",
    "trained on, a holdout may hold copies of them, and the Bayes risk counts only identical rows that disagree.",
    "For a guide to new data, run it with --no-population.",
)


def _heading(scenario: Scenario, trials: Any, without: str = "") -> str:
    labelled = scenario.distribution.loss.bounded
    names = [scenario.family.control, *scenario.family.parameters, "n", "epsilon", "delta", *["noise"] * labelled]
    names += ["ties"] * (len(scenario.experiment.tie_rules) > 1)
    names += [
        name
        for name in ("repeats", "shift", "claimed", "select", "tune")
        if scenario.value(name) != getattr(DEFAULTS, name)
    ]
    names += ["holdout"] * (scenario.settings.select == "holdout")
    names += ["folds"] * (scenario.settings.select == "cv")
    varying = (without, "hypotheses") if without == "cells" else (without,)  # a memorizer may follow the cells
    values = {name: scenario.value(name) for name in [*names, "cells"] if name not in varying}
    said = [
        phrases.chosen_by(scenario.setting(name).symbol, scenario.settings.select)
        if scenario.experiment.overrules(name)
        else f"{scenario.setting(name).symbol} = {phrases.setting(value)}"
        for name, value in values.items()
        if value is not None
    ]
    title = f"{scenario.title}: {', '.join([scenario.family.kind, *said])}"
    return "\n".join([title, f"{counted(trials, 'trial')}, seed {scenario.settings.seed}", *scenario.notes, "", ""])


def _estimate(estimate: Estimate | Probability) -> tuple[str, str]:
    if isinstance(estimate, Probability):
        return phrases.value(estimate), phrases.method(estimate)
    return figure(estimate.value), "exact" if estimate.method == "exact" else f"simulated, {interval(estimate)}"


def interval(estimate: Estimate) -> str:
    if math.isinf(estimate.low):
        return "too few trials to tell"
    high = f"to {figure(estimate.high)}" if math.isfinite(estimate.high) else "or more"
    return f"{figure(estimate.low)} {high}"


def run(result: RunResult, scenario: Scenario) -> str:
    experiment = scenario.experiment
    rows = [*_class_rows(result, experiment), *_trial_rows(result), *_chance_rows(result, experiment)]
    lines = [*map(with_flags, result.warnings), *_remarks(result, experiment), *_bound_lines(result, experiment)]
    lines += ["", *about_rows] if (about_rows := _about_rows(scenario)) else []
    bound = "bound" if result.bound_broken is None else Promise.of(experiment).named(textbook_name(experiment))
    body = table(("", "value", "how (95%)", bound), rows)
    return _heading(scenario, result.trials) + body + "".join(f"\n{line}" for line in lines) + "\n"


def with_flags(warning: str) -> str:
    return warning.replace("Try distinct", "Try --distinct")


def _about_rows(scenario: Scenario, over: str = "") -> Sequence[str]:
    if scenario.distribution.known:
        return ROWS_AS_POPULATION if scenario.value("population") else ()
    others = scenario.experiment.scored_on
    if over == "shift":
        others = "the other rows and, under a shift, the shifted table's"
    elif over in ("n", "repeats") and not scenario.settings.shift:
        others = "the other rows"
    return f"A sample is different rows, and each true risk is measured on {others}.", LUCK_OF_THE_TABLE


def _class_rows(result: RunResult, experiment: Experiment) -> list[Row]:
    if not experiment.distribution.known:
        best = result.best_in_class_risk
        return [] if best is None else [("best risk in H, on all rows", figure(best), "exact", "")]
    bayes_how = experiment.world.in_use.bayes_scoring
    numbers = [
        ("Bayes risk", result.bayes_risk, bayes_how),
        ("best risk in H", result.best_in_class_risk, "exact"),
        ("approximation error", result.approximation_error, bayes_how),
    ]
    return [(name, figure(number), how, "") for name, number, how in numbers if number is not None]


def _unseen(result: RunResult) -> Estimate | None:
    """Where it is not just the true risk."""
    return result.unseen_risk if result.settings.get("population") else None


def _trial_rows(result: RunResult) -> list[Row]:
    estimates = {
        "mean risk on rows not drawn": _unseen(result),
        "mean empirical risk": result.empirical_risk,
        "mean risk on the holdout": result.holdout_risk,
        "mean cross-validation score": result.cv_risk,
        f"{result.average} true risk": result.true_risk,
        f"{result.average} estimation error": result.estimation_error,
        f"{result.average} excess over Bayes": None if result.estimation_error else result.excess_risk,
        "mean largest gap": result.largest_gap,
        "mean steps taken": result.steps_taken,
    }
    parts = {"bias²": result.squared_bias, "variance": result.variance}
    rows: list[Row] = [(name, *_estimate(estimate), "") for name, estimate in estimates.items() if estimate]
    return rows + [(name, figure(part), "simulated", "") for name, part in parts.items() if part is not None]


def _chance_rows(result: RunResult, experiment: Experiment) -> list[Row]:
    failure = "P(ERM fails)" if experiment.learner.is_erm else "P(estimation error > ε)"
    gap_bound = experiment.gap_guarantees.chance("uniform", experiment.settings.n)
    chances = {
        failure: (result.p_failure, result.bounds.p_failure),
        "P(largest gap > ε)": (result.p_uniform_gap, gap_bound),
    }
    return [(name, *_estimate(truth), phrases.bound(bound)) for name, (truth, bound) in chances.items() if truth]


def _remarks(result: RunResult, experiment: Experiment) -> Iterator[str]:
    if best := result.settings.get("best_in_class"):
        yield f"The best in H: {plain(str(best))}"
    if result.scoring == "quadrature":
        yield "Each true risk is by quadrature."
    if result.average == "median" and not experiment.world.bayes_risk:
        yield "With so few points for its weights, a rare fit can go wild, so the median true risk is given."
        yield "The labels have no noise, but a wild fit magnifies even their rounding."
    elif result.average == "median":
        yield "With so few points for its weights, the true risk has no finite variance, so its median is given."
    if result.picked:
        symbol = ALL_SETTINGS[experiment.tuned].symbol
        sizes = ", ".join(f"{size} ({percent(share)})" for size, share in result.picked.items() if share)
        yield f"{symbol} picked: {sizes}"
    if (score := result.cv_risk or result.holdout_risk) and result.average == "mean":
        by = result.true_risk.value - score.value
        yield f"On average the winner's score is {figure(abs(by))} {'below' if by > 0 else 'above'} its true risk."
        yield flattery(experiment, score, result).sentence


def _bound_lines(result: RunResult, experiment: Experiment) -> Iterator[str]:
    bounds, settings, promise = result.bounds, experiment.settings, Promise.of(experiment)
    if result.bound_broken is None:
        yield why_absent("bound", experiment) or ""
        return
    vacuous = " (1 or more, so it says nothing)" if (bounds.true_risk or 0) >= 1 else ""
    name, mean = promise.named(quoted_name(experiment)), figure(bounds.true_risk or 0)
    name = name[0].upper() + name[1:]
    terms = experiment.terms(settings.n)
    if vacuous and terms is not None and len(terms) == 1 and terms[0] < 1:  # it follows the term, and not the sum
        vacuous = " (on average 1 or more in all, so it says nothing)"
    if terms is None:
        yield f"{name}, {basis(experiment)}: on average, true ≤ {mean}{vacuous}"
    elif len(terms) > 1:
        yield f"{name}: true ≤ empirical + the term of the size picked; on average, {mean} in all{vacuous}"
    elif settings.select == "holdout":
        yield f"{name}: true ≤ risk on the holdout + {figure(terms[0])}{vacuous}"
    else:
        formula = phrases.term_formula(experiment.guarantees, by_vc=settings.bound == "vc")
        yield f"{name}: true ≤ empirical + {formula} = empirical + {figure(terms[0])}{vacuous}"
    count = f"{whole(result.bound_broken)} of {counted(result.trials, 'sample')}"
    verdict = promise.verdict(result.bound_broken, result.trials)
    share = percent(result.bound_broken / result.trials)
    yield f"It broke ({covered(experiment)} passed it) on {count}, or {share}: {verdict.words}."
    if not promise.valid:
        yield promise.why_invalid()


def sweep(results: Sequence[RunResult], scenario: Scenario, over: str) -> str:
    """A column that is empty throughout is left out."""
    mixed = any(result.average == "median" for result in results)
    cells = [_sweep_cells(result, over, mixed) for result in results]
    names = [name for name in cells[0] if any(row[name] for row in cells)]
    if all(result.bounds.name in (None, "hoeffding") for result in results):
        names = [name for name in names if name != "which bound"]
    rows = [[row[name] for name in names] for row in cells]
    lines = list(_sweep_promises(results, scenario, over))
    if mixed:
        lines.append("A median stands where rare wild fits can upset the mean. Do not compare it with a mean.")
    symbol = ALL_SETTINGS[over].symbol
    warned = [f"At {symbol} = {each.settings[over]}: {with_flags(line)}" for each in results for line in each.warnings]
    lines += ["\n".join(paragraph) for paragraph in (warned, _about_rows(scenario, over)) if paragraph]
    return _heading(scenario, results[0].trials, over) + table(names, rows) + "".join(f"\n{line}\n" for line in lines)


def _sweep_promises(results: Sequence[RunResult], scenario: Scenario, over: str) -> Iterator[str]:
    quoted = [result for result in results if result.bound_broken is not None]
    broken = dict.fromkeys(each for result in quoted for each in result.bounds.broken_assumptions)
    promise = Promise(scenario.settings.delta, tuple(broken))
    if not promise.valid:
        allowed = "δ" if over == "delta" else f"δ = {percent(promise.delta)}"
        yield f"{promise.why_invalid()} Rows where that matters are marked invalid."
        risk = covered(scenario.experiment)
        yield f"A bound broke if {risk} passed it. A valid one may do so on a share {allowed} of samples."


def _sweep_cells(result: RunResult, over: str, mixed: bool) -> dict[str, str]:
    def known(number: float | None) -> str:
        return "" if number is None else figure(number)

    def mean(estimate: Estimate | None) -> str:
        return phrases.mean(estimate) if estimate else ""

    true, how = _estimate(result.true_risk)
    name, invalid = result.bounds.name, bool(result.bounds.broken_assumptions)
    in_full = mixed or math.isinf(result.true_risk.high)
    true_risk = f"{result.average} {true} ({how})" if in_full else mean(result.true_risk)
    srm, broken, bound = result.srm, result.bound_broken, result.bounds.true_risk
    marks = [*["SRM's pick"] * srm.picked, *["truly best"] * srm.truly_best] if srm else []
    return {
        ALL_SETTINGS[over].symbol: str(result.settings[over]).replace("None", "none"),
        "best in H": known(result.best_in_class_risk),
        "mean empirical": mean(result.empirical_risk),
        "on the holdout": mean(result.holdout_risk),
        "cv score": mean(result.cv_risk),
        "true risk" if mixed else "mean true": true_risk,
        "rows not drawn": mean(_unseen(result)),
        "bias²": known(result.squared_bias),
        "variance": known(result.variance),
        "P(failure)": phrases.chance(result.p_failure) if result.p_failure else "",
        "which bound": RISK_BOUNDS[name].title.format(M=whole(result.bounds.test_points or 0)) if name else "",
        "mean bound": "" if bound is None else f"{rounded(bound)}{', vacuous' * (bound >= 1)}{', invalid' * invalid}",
        "bound broke": "" if broken is None else percent(broken / result.trials),
        "SRM's sum": f"{srm.objective:.3f}" if srm else "",
        "SRM picks it": ", ".join([percent(srm.share), *marks]) if srm else "",
    }


def _ladder(name: LadderName, ladder: Ladder, experiment: Experiment, bad: object) -> str:
    guarantees, promise = experiment.guarantees, Promise.of(experiment)
    known = [(step, value) for step, value in ladder.items() if value]
    words = {step: steps.described(name, step, guarantees) for step, _ in known}
    rows = [
        (
            promise.step_title(words[step].title),
            steps.formula(name, step, guarantees, bad),
            phrases.value(value),
            "says nothing" if value.log > 0 else phrases.method(value),
            steps.factor(value, known[place - 1][1] if place else None),
        )
        for place, (step, value) in enumerate(known)
    ]
    reasons = "".join(f"  {promise.step_title(each.title)}. {each.reason}\n" for each in words.values())
    if worst := steps.worst(dict(known)):
        reasons += f"  Worst step: {words[worst].deed}.\n"
    title = f"{steps.TITLES[name]}. {steps.claim(name, guarantees, promise)}\n"
    return title + table(("step", "formula", "at most", "how (95%)", "loses"), rows) + "\n" + reasons + "\n"


def proof(result: ProofResult, scenario: Scenario) -> str:
    experiment = scenario.experiment
    text = _heading(scenario, result.settings["trials"])
    if result.realisable:
        text += _ladder("realisable", result.realisable, experiment, result.bad_hypotheses)
    elif experiment.best_risk is not None:
        why = phrases.why_not_realisable(experiment.world, experiment.best_risk)
        text += f"No proof with a perfect rule: {why}.\n\n"
    text += _ladder("uniform", result.uniform, experiment, None) + f"{steps.SYMBOLS}\n\n"
    rows = [
        (
            f"P({phrases.EVENTS[claim]}) ≤ δ",
            f"{claim} (VC)" if found.vc_bound else claim,
            whole(found.asked) if found.asked else "none",
            phrases.enough(found),
        )
        for claim, found in result.needed_n.items()
        if found
    ]
    promise = Promise.of(experiment)
    text += table(("for", promise.named(), "asks", "enough"), rows)
    return text if promise.valid else f"{text}\n{promise.why_invalid()}\n"
