"""The parts of the error in plain words. The focused control explains itself."""

from collections.abc import Mapping

from tui_erm.core.absent import why_absent
from tui_erm.core.live.tradeoff import sizes_shown
from tui_erm.core.numerics.strict import exceeds
from tui_erm.ui import phrases
from tui_erm.ui.charts.inks import Glyph, Ink
from tui_erm.ui.charts.text import inked, key, unbroken
from tui_erm.ui.phrases import PENDING
from tui_erm.ui.state.scene import Scene
from tui_erm.ui.views.arrows import press, stuck_hint
from tui_erm.ui.views.errors import areas
from tui_erm.ui.views.errors.parts import parts_shown
from tui_erm.ui.views.errors.places import (
    NO_PARTS,
    empirical_risks,
    has_parts,
    is_size,
    noun,
    shows_along_n,
    true_name,
    true_risks,
)
from tui_erm.ui.views.names import EMPIRICAL, bad_luck, learner, setting, size_symbol, sized, tolerance
from tui_erm.ui.views.promises import false_assumptions, quoted_word
from tui_erm.ui.views.swap import SWAP
from tui_erm.ui.views.words import WHOLE_WORLD, amount, cautions, fitting, meaning_of, true_chance

FLAT = 1.1  # the worst size's risk over the best's, below which the size matters little


def answer(scene: Scene) -> list[str]:
    if not scene.results.truth:
        return ["A learner sees only its errors on its own sample: the empirical risk.", _empirical_trend(scene)]
    if scene.focus == "epsilon":
        return [_largest_part(scene), _failure(scene)]
    if scene.focus == "delta":
        return [_largest_part(scene), _bound(scene), *false_assumptions(scene.promise)]
    if areas.is_shown(scene):
        return [_largest_part(scene), areas.sentence(scene), *_caveat(scene)]
    if shows_along_n(scene):
        along = f"{why_absent('sizes', scene.experiment) or ''} The chart runs along N.".strip()
        return [_largest_part(scene), along, *_caveat(scene)]
    if scene.focus == scene.experiment.tuned and not is_size(scene):
        meaning = meaning_of(scene, scene.experiment.tuned)
        return [meaning, _best_size(scene), *(_caveat(scene) or [_empirical_trend(scene)])]
    return [_empirical_trend(scene) if scene.sizing else _largest_part(scene), _best_size(scene), *_caveat(scene)]


def _caveat(scene: Scene) -> list[str]:
    """One row, where the true risk would otherwise be taken for something else."""
    if scene.settings.shift:
        return [
            f"{setting(scene, 'shift', Ink.WARN)}: the world changed after learning, which more points cannot undo."
        ]
    if not has_parts(scene):
        return [*cautions(scene), NO_PARTS][:1]
    if not scene.scenario.value("population"):
        return []
    tradeoff = scene.results.tradeoff
    runs = tradeoff.results if tradeoff and tradeoff.best is not None else {}
    unseen = {place: run.unseen_risk.value for place, run in runs.items() if run.unseen_risk}
    if scene.experiment.learner.is_erm or not unseen:
        return [f"{WHOLE_WORLD}, so that counts rows that were trained on."]
    best = min(unseen, key=unseen.__getitem__)
    size, risk = sized(scene, sizes_shown(scene.experiment)[best]), amount(scene, unseen[best], Ink.UNSEEN, decimals=1)
    return [f"That counts the rows it saw. On rows not drawn, {size} is best: {risk}."]


def _largest_part(scene: Scene) -> str:
    run, population = scene.results.run, scene.experiment.scored_on
    total = amount(scene, scene.average_true_risk, Ink.TRUE, decimals=1)
    start = f"On average {learner(scene)} errs on {total} of {population}"
    if not scene.bounded:
        start = f"The {run.average if run else 'mean'} squared error on {population} is {total}"
    if not (run and run.true_risk.value and has_parts(scene)):
        return f"{start}."
    parts = parts_shown(scene, run)
    largest = inked(Ink.STRONG, max(parts, key=parts.__getitem__).name)
    return fitting(f"{start}. The largest part is {largest}.", f"{start}. Largest part: {largest}.", f"{start}.")


def _best_size(scene: Scene) -> str:
    tradeoff, risks = scene.results.tradeoff, true_risks(scene)
    if not tradeoff or tradeoff.best is None:
        return f"The best {size_symbol(scene)} for this N is {PENDING}"
    least, most = (amount(scene, pick(risks.values()), Ink.TRUE, decimals=1) for pick in (min, max))
    name = inked(Ink.TRUE, true_name(scene))
    if least == most:
        return f"The {noun(scene)}s shown all have the same {name}: {least}."
    lone, first = _lone_rule_is_good(scene), amount(scene, risks.get(0), Ink.TRUE, decimals=1)
    if max(risks.values()) < FLAT * min(risks.values()):
        alike = f"The {noun(scene)}s shown all get {least} to {most}"
        if lone:
            return fitting(f"{alike}: even |H| = 1, whose one rule is good.", f"{alike}.")
        return f"{alike}. Other {noun(scene)}s may differ more."
    if lone and tradeoff.best == 0:
        return f"Of these, |H| = 1 does best, with {first}, as its one rule is already good."
    best = inked(Ink.STRONG, unbroken(f"{Glyph.BEST} {sized(scene, sizes_shown(scene.experiment)[tradeoff.best])}"))
    risk, so_far = amount(scene, risks[tradeoff.best], Ink.TRUE, decimals=1), "" if tradeoff.measured else " so far"
    start = f"Of the {noun(scene)}s shown, {best} does best{so_far}"
    return fitting(f"{start}, with a {name} of {risk}.", f"{start}, with {risk}.")


def _lone_rule_is_good(scene: Scene) -> bool:
    """A class of one rule learns nothing, so it can do well only by being near the best from the start."""
    hypotheses = scene.experiment.at_size(sizes_shown(scene.experiment)[0]).hypotheses
    if not (hypotheses and hypotheses.size.count == 1) or scene.bayes_risk is None:
        return False
    return not exceeds(hypotheses.best_risk, FLAT * scene.bayes_risk)


def ends(scene: Scene, values: Mapping[int, float], ink: Ink = Ink.STRONG) -> str:
    """At the smallest size and at the largest."""
    return " to ".join(amount(scene, values[end(values)], ink, decimals=1) for end in (min, max))


def span(scene: Scene, places: Mapping[int, object]) -> str:
    sizes = sizes_shown(scene.experiment)
    return f"From {sized(scene, sizes[min(places)])} to {phrases.setting(sizes[max(places)])}"


def _empirical_trend(scene: Scene) -> str:
    risks = empirical_risks(scene)
    if len(risks) < 2:
        mean = amount(scene, scene.mean_empirical_risk, Ink.EMPIRICAL, decimals=1)
        return f"On average the {EMPIRICAL} is {mean}."
    start, change = f"{span(scene, risks)}, the {EMPIRICAL}", ends(scene, risks, Ink.EMPIRICAL)
    return fitting(f"{start} (on the sample) goes from {change}.", f"{start} goes from {change}.")


def _failure(scene: Scene) -> str:
    if not (run := scene.results.run):
        return PENDING
    if not (run.p_failure and scene.bounded):
        return "ε limits the estimation error, which is not measured here."
    return f"Failure is an estimation error over {tolerance(scene)}. Its chance is {true_chance(run.p_failure)}."


def _bound(scene: Scene) -> str:
    if why := why_absent("bound", scene.experiment):
        return fitting(why, "No bound applies, so δ changes nothing here.")
    scores, name = scene.results.scores, quoted_word(scene)
    mean = scores.bound if scores else None
    value = amount(scene, mean, Ink.BOUND, decimals=1)
    if mean is not None and mean >= 1:
        return f"The {name} on the true risk averages {value}, which says nothing."
    if not scene.promise.valid:
        return f"The {name} on the true risk averages {value}."
    luck = bad_luck(scene)
    return fitting(
        f"The {name}, which may break on {luck} of samples, averages {value}.", f"The {name} averages {value}."
    )


def hint(scene: Scene) -> str:
    left, right = key("←"), key("→")
    if areas.is_shown(scene):
        return areas.hint(scene)
    if scene.focus == "n" and scene.scenario.family.resizable and not areas.why_none(scene):
        picture = "the mean fit" if areas.on_curve(scene) else "the parts as areas"
        return f"Press {key('h')} to change the size of the class, or {key(SWAP)} to see {picture}."
    if not scene.scenario.family.resizable and (scene.focus == "n" or scene.sizing):
        return f"{press(scene, '→', 'for more points')}." if scene.focus == "n" else f"Press {key('n')} to change N."
    if scene.focus == "n":
        return f"{press(scene, '→', 'for more points')}, or {key('h')} to change the size of the class."
    if scene.sizing:
        start, choose = f"Press {left} or {right} to change", f"or {key('↓')} to let the learner choose it."
        return fitting(f"{start} {size_symbol(scene)}, {choose}", f"{start} it, {choose}")
    return stuck_hint(scene) or f"Press {left} or {right} to change it, or {key('n')} to go back to N."
