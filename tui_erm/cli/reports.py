"""Results as tables for people."""

import io
from collections.abc import Iterable, Sequence

from tui_erm.cli.output import for_people, is_utf8_locale
from tui_erm.core.experiments.ladders import Ladder, LadderName
from tui_erm.core.experiments.proof import ProofResult
from tui_erm.core.experiments.run import RunResult
from tui_erm.core.numerics.estimate import Estimate, Probability
from tui_erm.core.scenario import Scenario
from tui_erm.core.settings import SETTINGS
from tui_erm.core.theory.guarantees import Guarantees
from tui_erm.notation import percent, plain, rounded, whole
from tui_erm.ui import phrases


def table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    from rich import box  # slow to import, and JSON needs none of it
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    grid = Table(box=box.SIMPLE_HEAD if is_utf8_locale() else box.MARKDOWN, show_edge=False, pad_edge=False)
    for name in header:
        grid.add_column(Text(for_people(name)))
    for row in rows:
        grid.add_row(*(Text(for_people(plain(cell))) for cell in row))
    Console(file=(text := io.StringIO()), width=1000, color_system=None, legacy_windows=False).print(grid)
    return "".join(line.rstrip() + "\n" for line in text.getvalue().splitlines())


def _heading(scenario: Scenario, trials: object, without: str = "") -> str:
    names = [name for name in (scenario.family.control, "n", "epsilon", "delta", "noise", "ties") if name != without]
    values = ", ".join(f"{SETTINGS[name].symbol} = {phrases.setting(scenario.value(name))}" for name in names)
    lines = [f"{scenario.title}: {scenario.family.kind}, {values}", f"{trials:,} trials, seed {scenario.settings.seed}"]
    return "\n".join([*lines, *scenario.notes, "", ""])


def figure(number: float) -> str:
    return f"{number:.6f}" if number >= 1e-4 or not number else rounded(number)


def _estimate(estimate: Estimate | Probability) -> tuple[str, str]:
    if isinstance(estimate, Probability):
        return phrases.value(estimate), phrases.method(estimate)
    interval = f"simulated, {figure(estimate.low)} to {figure(estimate.high)}"
    return figure(estimate.value), "exact" if estimate.method == "exact" else interval


def run(result: RunResult, scenario: Scenario) -> str:
    guarantees, n = Guarantees(scenario.hypotheses, scenario.settings), scenario.settings.n
    failure = guarantees.chance(guarantees.failure_claim(result.realisable), n)
    rows = [
        ("Bayes risk", figure(result.bayes_risk), "exact", ""),
        ("best risk in H", figure(result.best_in_class_risk), "exact", ""),
        ("approximation error", figure(result.approximation_error), "exact", ""),
        ("mean empirical risk", *_estimate(result.empirical_risk), ""),
        ("mean true risk", *_estimate(result.true_risk), ""),
        ("mean estimation error", *_estimate(result.estimation_error), ""),
        ("mean largest gap", *_estimate(result.largest_gap), ""),
        ("P(ERM fails)", *_estimate(result.p_failure), phrases.bound(failure)),
        ("P(largest gap > ε)", *_estimate(result.p_uniform_gap), phrases.bound(guarantees.chance("uniform", n))),
    ]
    if (term := guarantees.term(n)) is None:
        closing = "No bound applies: H has no finite size or VC dimension."
    else:
        closing = (
            f"Bound: true ≤ empirical + {phrases.term_formula(guarantees)} = empirical + {figure(term)}"
            f"{' (vacuous)' if term > 1 else ''}\nIt broke in {whole(result.bound_broken or 0)} of "
            f"{whole(result.trials)} samples; δ allows {percent(scenario.settings.delta)}."
        )
    if best := result.settings.get("best_in_class"):
        closing = f"The best in H: {plain(str(best))}\n{closing}"
    return _heading(scenario, result.trials) + table(("", "value", "how (95%)", "bound"), rows) + f"\n{closing}\n"


def sweep(results: Sequence[RunResult], scenario: Scenario, over: str) -> str:
    header = [SETTINGS[over].symbol, "best in H", "mean empirical", "mean true", "P(ERM fails)", "term"]
    rows = []
    for result in results:
        term = result.bounds.complexity_term or result.bounds.vc_term
        row = [str(result.settings[over]), figure(result.best_in_class_risk), phrases.mean(result.empirical_risk)]
        row += [phrases.mean(result.true_risk), phrases.chance(result.p_failure), rounded(term) if term else "none"]
        if srm := result.srm:
            marks = ["SRM's pick"] * srm.picked + ["truly best"] * srm.truly_best
            row += [" ".join([f"{srm.objective:.3f}", ", ".join(marks)])]
        rows.append(row)
    return _heading(scenario, results[0].trials, over) + table([*header, *["SRM's sum"] * (over == "k")], rows)


def _ladder(name: LadderName, ladder: Ladder, guarantees: Guarantees, bad: object) -> str:
    known = [(step, value) for step, value in ladder.items() if value]
    rows = [
        (
            step,
            phrases.step_formula(name, step, guarantees, bad),
            phrases.value(value),
            "vacuous" if value.log > 0 else phrases.method(value),
            phrases.factor(value, known[place - 1][1] if place else None),
        )
        for place, (step, value) in enumerate(known)
    ]
    reasons = "".join(f"  {step}: {phrases.STEPS[name][step][1]}\n" for step, _ in known)
    title = f"{phrases.LADDER_TITLES[name]}: the chance of {phrases.EVENTS[name]}\n"
    return title + table(("step", "formula", "value", "how (95%)", "loses"), rows) + "\n" + reasons + "\n"


def proof(result: ProofResult, scenario: Scenario) -> str:
    guarantees, hypotheses = Guarantees(scenario.hypotheses, scenario.settings), scenario.hypotheses
    text = _heading(scenario, result.settings["trials"])
    if result.realisable:
        text += _ladder("realisable", result.realisable, guarantees, result.bad_hypotheses)
    else:
        why = phrases.why_not_realisable(scenario.distribution, hypotheses.best.risk)
        text += f"No realisable ladder: {why}.\n\n"
    rows = [
        (
            f"P({phrases.EVENTS[claim]}) ≤ δ",
            f"{claim} (VC)" if found.vc_bound else claim,
            whole(asked) if (asked := found.bound or found.vc_bound) else "none",
            phrases.enough(found) if asked else "never" if found.actual is None else whole(found.actual),
        )
        for claim, found in result.needed_n.items()
        if found
    ]
    return text + _ladder("uniform", result.uniform, guarantees, None) + table(("for", "bound", "asks", "enough"), rows)
