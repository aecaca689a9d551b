"""Everything that the Gap view knows, with intervals and methods."""

from tui_erm.core.absent import why_absent
from tui_erm.core.live.spreads import Spread, earlier_points
from tui_erm.core.numerics.estimate import Probability
from tui_erm.core.numerics.strict import exceeds
from tui_erm.notation import risk, rounded, shortened, whole
from tui_erm.ui import phrases
from tui_erm.ui.charts.inks import Ink
from tui_erm.ui.charts.text import inked
from tui_erm.ui.promise import Promise
from tui_erm.ui.state.scene import Scene
from tui_erm.ui.views.gap.gaps import chosen_spread, fixed_promise, fixed_spread, searchable
from tui_erm.ui.views.gap.profile import extent
from tui_erm.ui.views.promises import false_assumptions
from tui_erm.ui.views.words import sample_entry


def entries(scene: Scene) -> list[str]:
    return [
        sample_entry(scene),
        _strays(scene),
        *_chances(scene),
        *false_assumptions(Promise.of(scene.experiment)),
        _stretch(scene),
        _over_samples(scene),
        _fixed_rule(scene),
        why_absent("members", scene.experiment) or f"The chart draws {extent(scene)}.",
    ]


def _strays(scene: Scene) -> str:
    shown, profile = scene.results.shown, scene.results.profile
    if not shown or shown.largest_gap is None:
        return ""
    text, standing = f"Its largest gap is {risk(shown.largest_gap)}", profile and profile.standing
    if not standing or standing.outside_count is None:
        return f"{text}."
    text += f"; {whole(standing.outside_count)} of {scene.experiment.learner.capacity.size} gaps are over ε"
    deceptive = standing.deceptive_count
    return f"{text}; {inked(Ink.WARN, f'bad, yet perfect: {whole(deceptive)}')}." if deceptive else f"{text}."


def _chances(scene: Scene) -> list[str]:
    guarantees = scene.experiment.gap_guarantees
    whose = "largest" if searchable(scene) else "learned rule's"
    name = scene.promise.named("VC bound" if guarantees.by_vc("uniform") else "union bound")
    fixed_name = fixed_promise(scene).named("Hoeffding")
    return [
        _chance(scene, "fixed rule's", fixed_spread(scene), fixed_name, guarantees.hoeffding),
        _chance(scene, whose, chosen_spread(scene), name, guarantees.chance("uniform", scene.settings.n)),
    ]


def _chance(scene: Scene, whose: str, spread: Spread | None, name: str, bound: Probability | None) -> str:
    truth = inked(Ink.TRUE, phrases.chance(spread.beyond if spread else None)) if scene.results.truth else "is hidden"
    limit = f"{name} {inked(Ink.BOUND, phrases.bound(bound))}" if bound else "no bound"
    return f"P({whose} gap > ε) {truth}; {limit}."


def _stretch(scene: Scene) -> str:
    experiment = scene.experiment
    if experiment.distribution.known or scene.settings.shift:
        return ""
    stretch = rounded(experiment.gap_guarantees.stretch)
    return f"Gaps to {experiment.scored_on} are {stretch} times those to all rows, so the bounds are widened as much."


def _over_samples(scene: Scene) -> str:
    if not (run := scene.results.run):
        return ""
    said = [f"The largest gap averages {phrases.mean(run.largest_gap)}."] if run.largest_gap else []
    if run.largest_gap and run.p_perfect_fit.value and exceeds(run.best_in_class_risk or 0, 0):
        said.append(f"P(a rule looks perfect, though none is) {phrases.chance(run.p_perfect_fit)}.")
    return " ".join(said)


def _fixed_rule(scene: Scene) -> str:
    if not (spreads := scene.results.spreads):
        return ""
    rule = spreads.rule
    source = "your own" if scene.settings.rule else f"learned from {earlier_points(scene.experiment)} other points"
    its_risk = "true risk" if scene.distribution.known else "risk on all rows"
    name = shortened(rule.name, 26)
    return f"The fixed rule, {source}: {name}; {its_risk} {inked(Ink.TRUE, risk(rule.true))}."
