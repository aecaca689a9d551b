"""The parts of the error in plain words. The focused control explains itself."""

from collections.abc import Mapping

from tui_erm.core.absent import why_absent
from tui_erm.core.numerics.strict import exceeds
from tui_erm.ui import phrases
from tui_erm.ui.charts.inks import Glyph, Ink
from tui_erm.ui.charts.text import inked, key, unbroken
from tui_erm.ui.phrases import PENDING
from tui_erm.ui.views.arrows import LEFT, RIGHT, press, stuck_hint
from tui_erm.ui.views.errors import areas
from tui_erm.ui.views.errors.parts import parts_shown
from tui_erm.ui.views.errors.places import NO_PARTS, SizedScene
from tui_erm.ui.views.names import EMPIRICAL, bad_luck, learner, setting, size_symbol, tolerance
from tui_erm.ui.views.promises import false_assumptions, quoted_word
from tui_erm.ui.views.swap import SWAP
from tui_erm.ui.views.words import WHOLE_WORLD, amount, cautions, fitting, meaning_of, true_chance

FLAT = 1.1  # the worst size's risk over the best's, below which the size matters little


def answer(scene: SizedScene) -> list[str]:
    if not scene.results.truth:
        return ["A learner sees only its errors on its own sample: the empirical risk.", _empirical_trend(scene)]
    if scene.focus == "epsilon":
        return [_largest_part(scene), _failure(scene)]
    if scene.focus == "delta":
        return [_largest_part(scene), _bound(scene), *false_assumptions(scene.promise)]
    if areas.is_shown(scene):
        return [_largest_part(scene), areas.sentence(scene), *_caveat(scene)]
    if scene.shows_along_n:
        along = f"{why_absent('sizes', scene.experiment) or ''} The chart runs along N.".strip()
        return [_largest_part(scene), along, *_caveat(scene)]
    if scene.focus == scene.experiment.tuned and not scene.is_size:
        meaning = meaning_of(scene, scene.experiment.tuned)
        return [meaning, _best_size(scene), *(_caveat(scene) or [_empirical_trend(scene)])]
    return [_empirical_trend(scene) if scene.sizing else _largest_part(scene), _best_size(scene), *_caveat(scene)]


def _caveat(scene: SizedScene) -> list[str]:
    """One row, where the true risk would otherwise be taken for something else."""
    if scene.settings.shift:
        cause = setting(scene, "shift", Ink.WARN)
        return [f"{cause}: the world changed after learning, which more points cannot undo."]
    if not scene.has_parts:
        return [*cautions(scene), NO_PARTS][:1]
    if not scene.scenario.value("population"):
        return []
    runs = {} if scene.tradeoff.best is None else scene.tradeoff.results
    unseen = {place: run.unseen_risk.value for place, run in runs.items() if run.unseen_risk}
    if scene.experiment.learner.is_erm or not unseen:
        return [f"{WHOLE_WORLD}, so that counts rows that were trained on."]
    best = min(unseen, key=unseen.__getitem__)
    size, risk = scene.size_at(best), amount(scene, unseen[best], Ink.UNSEEN, decimals=1)
    return [f"That counts the rows it saw. On rows not drawn, {size} is best: {risk}."]


def _largest_part(scene: SizedScene) -> str:
    run, population = scene.results.run, scene.experiment.scored_on
    total = amount(scene, scene.average_true_risk, Ink.TRUE, decimals=1)
    start = f"On average {learner(scene)} errs on {total} of {population}"
    if not scene.bounded:
        start = f"The {run.average if run else 'mean'} squared error on {population} is {total}"
    if not (run and run.true_risk.value and scene.has_parts):
        return f"{start}."
    parts = parts_shown(scene, run)
    largest = inked(Ink.STRONG, max(parts, key=parts.__getitem__).name)
    return fitting(f"{start}. The largest part is {largest}.", f"{start}. Largest part: {largest}.", f"{start}.")


def _best_size(scene: SizedScene) -> str:
    tradeoff, risks = scene.tradeoff, scene.true_risks
    if tradeoff.best is None:
        return f"The best {size_symbol(scene)} for this N is {PENDING}"
    least, most = (amount(scene, pick(risks.values()), Ink.TRUE, decimals=1) for pick in (min, max))
    name = inked(Ink.TRUE, scene.true_name)
    if least == most:
        return f"The {scene.noun}s shown all have the same {name}: {least}."
    lone, first = _lone_rule_is_good(scene), amount(scene, risks.get(0), Ink.TRUE, decimals=1)
    if max(risks.values()) < FLAT * min(risks.values()):
        alike = f"The {scene.noun}s shown all get {least} to {most}"
        if lone:
            return fitting(f"{alike}: even |H| = 1, whose one rule is good.", f"{alike}.")
        return f"{alike}. Other {scene.noun}s may differ more."
    if lone and tradeoff.best == 0:
        return f"Of these, |H| = 1 does best, with {first}, as its one rule is already good."
    best = inked(Ink.STRONG, unbroken(f"{Glyph.BEST} {scene.size_at(tradeoff.best)}"))
    risk, so_far = amount(scene, risks[tradeoff.best], Ink.TRUE, decimals=1), "" if tradeoff.measured else " so far"
    start = f"Of the {scene.noun}s shown, {best} does best{so_far}"
    return fitting(f"{start}, with a {name} of {risk}.", f"{start}, with {risk}.")


def _lone_rule_is_good(scene: SizedScene) -> bool:
    """A class of one rule learns nothing, so it can do well only by being near the best from the start."""
    hypotheses = scene.experiment.at_size(scene.sizes[0]).hypotheses
    if not (hypotheses and hypotheses.size.count == 1) or scene.bayes_risk is None:
        return False
    return not exceeds(hypotheses.best_risk, FLAT * scene.bayes_risk)


def ends(scene: SizedScene, values: Mapping[int, float], ink: Ink = Ink.STRONG) -> str:
    """At the smallest size and at the largest."""
    return " to ".join(amount(scene, values[end(values)], ink, decimals=1) for end in (min, max))


def span(scene: SizedScene, places: Mapping[int, object]) -> str:
    return f"From {scene.size_at(min(places))} to {phrases.setting(scene.sizes[max(places)])}"


def _empirical_trend(scene: SizedScene) -> str:
    risks = scene.empirical_risks
    if len(risks) < 2:
        mean = amount(scene, scene.mean_empirical_risk, Ink.EMPIRICAL, decimals=1)
        return f"On average the {EMPIRICAL} is {mean}."
    start, change = f"{span(scene, risks)}, the {EMPIRICAL}", ends(scene, risks, Ink.EMPIRICAL)
    return fitting(f"{start} (on the sample) goes from {change}.", f"{start} goes from {change}.")


def _failure(scene: SizedScene) -> str:
    if not (run := scene.results.run):
        return PENDING
    if not (run.p_failure and scene.bounded):
        return "ε limits the estimation error, which is not measured here."
    return f"Failure is an estimation error over {tolerance(scene)}. Its chance is {true_chance(run.p_failure)}."


def _bound(scene: SizedScene) -> str:
    if why := why_absent("bound", scene.experiment):
        return fitting(why, "No bound applies, so δ changes nothing here.")
    scores, name = scene.results.scores, quoted_word(scene)
    mean = scores.bound if scores else None
    value = amount(scene, mean, Ink.BOUND, decimals=1)
    if mean is not None and mean >= 1:
        return f"The {name} on the true risk averages {value}, which says nothing."
    if not scene.promise.valid:
        return f"The {name} on the true risk averages {value}."
    caveat = f"which may break on {bad_luck(scene)} of samples"
    return fitting(f"The {name}, {caveat}, averages {value}.", f"The {name} averages {value}.")


def hint(scene: SizedScene) -> str:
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
        start, choose = f"Press {LEFT} or {RIGHT} to change", f"or {key('↓')} to let the learner choose it."
        return fitting(f"{start} {size_symbol(scene)}, {choose}", f"{start} it, {choose}")
    return stuck_hint(scene) or f"Press {LEFT} or {RIGHT} to change it, or {key('n')} to go back to N."
