"""The truth beside the bound in plain words. The focused control explains itself."""

import math

from tui_erm.core.absent import why_absent
from tui_erm.core.numerics.estimate import Probability
from tui_erm.notation import counted, whole
from tui_erm.ui import phrases, steps
from tui_erm.ui.charts.inks import Glyph, Ink
from tui_erm.ui.charts.text import inked, key, unbroken
from tui_erm.ui.phrases import PENDING
from tui_erm.ui.state.scene import Scene
from tui_erm.ui.views.arrows import press
from tui_erm.ui.views.names import bad_luck, size_symbol, sized, tolerance
from tui_erm.ui.views.promises import bound_word, false_assumptions
from tui_erm.ui.views.proof import grid
from tui_erm.ui.views.proof.along import enough, over, present, trace
from tui_erm.ui.views.proof.ladder import ProofScene, ladders
from tui_erm.ui.views.words import fitting, share, true_chance


def answer(scene: Scene) -> list[str]:
    scene = ProofScene.of(scene)
    if scene.focus == "delta":
        rows = [_asked(scene), _enough(scene)]
    elif scene.focus == "epsilon":
        rows = [_truth(scene), _vouched(scene)]
    elif scene.sizing:
        rows = [_truth(scene), _growth(scene)]
    else:
        rows = [_truth(scene), _bound(scene)]
    return [*rows, *(false_assumptions(scene.promise) or _against_failure(scene))]


def _truth(scene: ProofScene) -> str:
    truth, epsilon = scene.ends[0], tolerance(scene)
    events = [f"some rule's empirical and true risk differ by over {epsilon}", f"some rule's gap is over {epsilon}"]
    if scene.name == "realisable":
        events = [f"ERM picks a rule whose true risk is over {epsilon}", f"ERM's true risk is over {epsilon}"]
    if not scene.results.truth:
        return fitting(*(f"A learner cannot know the chance that {event}." for event in events))
    if why := why_absent("gaps", scene.experiment) if scene.name == "uniform" else None:
        return fitting(why, "This class cannot be searched for its largest gap, so the truth is unknown.")
    chance = true_chance(truth)
    return fitting(*(f"With chance {chance}, {event}." for event in events))


def _bound(scene: ProofScene) -> str:
    truth, bound = scene.ends
    if bound is None:
        return why_absent("bound", scene.experiment) or ""
    value, word = inked(Ink.BOUND, phrases.value(bound)), bound_word(scene.promise)
    says = f"The {word} says at most {value}"
    if bound.log >= 0:
        start = f"The {word} on that chance is {value}"
        alone = [f"{start}. No chance is over 1, so it says nothing.", f"{start}, which says nothing."]
        return _with_worst_step(scene, f"The {word}, {value}, says nothing.") or fitting(*alone)
    if truth and truth.log_low > bound.log + 1e-9:
        wrong = f"{says}, which is {inked(Ink.WARN, 'wrong')}"
        return fitting(f"{wrong}: the truth is higher.", f"{wrong}.")
    if (log := steps.log_factor(bound, truth)) is None:
        return f"{says}."
    ratio = inked(Ink.STRONG, steps.factor(bound, truth).replace("×", "").replace("≈", "about "))
    times = f"{says}: {ratio} times the truth."
    versions = [times, f"The {word}, {value}, is {ratio} times that.", f"{says}."]
    return (log > 0 and _with_worst_step(scene, *versions)) or times


def _with_worst_step(scene: ProofScene, *versions: str) -> str:
    """The first version that leaves room to name the step that loses most, if that is known."""
    if (worst := steps.worst(scene.values)) is None:
        return ""
    deed = inked(Ink.WARN, steps.described(scene.name, worst, scene.guarantees).deed)
    return fitting(*(f"{version} Worst step: {deed}." for version in versions), "")


def _vouched(scene: ProofScene) -> str:
    """The least ε at which the bound is down to δ."""
    if (term := scene.guarantees.term(scene.settings.n, scene.name)) is None:
        return _bound(scene)
    start = f"With {counted(scene.settings.n, 'point')}, the {bound_word(scene.promise)}"
    if term >= 1:
        return fitting(f"{start} is over {bad_luck(scene)} at every ε below 100%.", _bound(scene))
    return fitting(f"{start} falls to {bad_luck(scene)} at ε = {inked(Ink.BOUND, share(term))}.", _bound(scene))


def _growth(scene: ProofScene) -> str:
    """Up to the largest size that has the same kind of bound: from this size, or else from the one before."""
    if over(scene) != "size":
        return why_absent("sizes", scene.experiment) or ""
    last = "vc_bound" if scene.guarantees.by_vc(scene.name) else "bound"
    bounded = [(size, ladder) for size, ladder in trace(scene).items() if ladder.get(last)]
    bound = scene.ends[1]
    if len(bounded) < 2 or scene.settings.claimed or bound is None or bound.log >= 0:
        return _bound(scene)
    sizes = [size for size, _ in bounded[:-1]]
    start = sizes.index(present(scene)) if present(scene) in sizes else -2
    (small, low), (large, high) = bounded[start], bounded[-1]
    first = next(iter(low))
    span = f"From {sized(scene, small)} to {phrases.setting(large)}"
    grows = f"{span} the {bound_word(scene.promise)} grows {_times(high[last], low[last], Ink.BOUND)}"
    truth = _times(high.get(first), low.get(first), Ink.TRUE)
    return fitting(*[f"{grows}, and the truth {truth}."] * bool(truth), f"{grows}.", _bound(scene))


def _times(after: Probability | None, before: Probability | None, ink: Ink) -> str:
    log = steps.log_factor(after, before)
    return "" if log is None or log < 0 else inked(ink, steps.factor(after, before))


def _asked(scene: ProofScene) -> str:
    if (asked := scene.guarantees.needed(scene.name)) is None:
        return why_absent("bound", scene.experiment) or ""
    events = "failures" if scene.name == "realisable" else "gaps over ε"
    points = inked(Ink.BOUND, unbroken(f"N = {whole(asked)} ({Glyph.ASKED})"))
    bound, luck = bound_word(scene.promise), bad_luck(scene)
    return fitting(
        f"To cut the chance of {phrases.EVENTS[scene.name]} to {luck}, the {bound} asks for {points}.",
        f"To keep {events} within {luck}, the {bound} asks for {points}.",
        f"Against {events}, the {bound} asks for {points}.",
    )


def _against_failure(scene: ProofScene) -> list[str]:
    """The Risk view quotes another N, for another claim. A lesson brings that in when it is ready to."""
    claim = scene.guarantees.failure_claim(scene.realisable)
    asked = scene.guarantees.needed(claim)
    if scene.focus != "delta" or scene.name != "uniform" or claim != "agnostic" or not asked or scene.state.step:
        return []
    start = f"Against ERM's failure it asks for {inked(Ink.BOUND, unbroken(f'N = {whole(asked)}'))}"
    return [fitting(f"{start}, as that takes gaps within ε/2.", f"{start}.")]


def _enough(scene: ProofScene) -> str:
    if not scene.results.truth:
        return "A learner cannot know how many points are truly enough."
    if not (found := enough(scene, scene.name)):
        return f"In truth, the N that is enough is {PENDING}"
    if found.never:
        return f"In truth no N is enough: the chance stays over {bad_luck(scene)}."
    if found.actual is None:
        why = "with an assumption broken" if not scene.experiment.world.as_assumed else "as it could not be checked"
        return f"How many points are truly enough is not known, {why}."
    points = inked(Ink.TRUE, unbroken(f"N = {whole(found.actual)} ({Glyph.ENOUGH})"))
    start = f"In truth {'' if found.exact else 'about '}{points} is enough"
    return fitting(f"{start}: from there the chance stays that low.", f"{start}.")


def hint(scene: Scene) -> str:
    bound = ProofScene.of(scene).ends[1]
    if bound is None and scene.scenario.family.resizable:
        return f"Press {key('h')} and then {key('←')} for a class that has a bound."
    if scene.focus == "delta":
        return f"{press(scene, '←', 'to allow less bad luck')}, and watch the N that is asked for."
    if scene.focus == "epsilon":
        return f"{press(scene, '→', 'to tolerate more')}, or {key('h')} to change {size_symbol(scene)}."
    if over(scene) == "size":
        return f"{press(scene, '→', 'for a richer class')}, or {key('d')} to see how many points are enough."
    if scene.focus in ("n", None) and bound and bound.log >= 0 and math.isfinite(bound.log):
        return f"{press(scene, '→', 'for more points')}, or {key('d')} to see how many the bound asks for."
    if grid.is_shown(scene):
        return f"Press {key('↓')} for the next step, {key('r')} for other samples, or {key('d')} for enough points."
    if len(ladders(scene)) > 1:
        return f"Press {key('↓')} to walk through the steps, or {key('w')} for the other proof."
    return f"Press {key('↓')} to walk through the steps, or {key('d')} to see how many points are enough."
