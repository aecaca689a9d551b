"""Gaps in plain words. The focused control explains itself."""

from tui_erm.core.absent import why_absent
from tui_erm.core.live.spreads import Spread
from tui_erm.core.numerics.estimate import Probability
from tui_erm.core.numerics.strict import exceeds
from tui_erm.ui import phrases
from tui_erm.ui.charts.inks import Glyph, Ink
from tui_erm.ui.charts.text import inked, key
from tui_erm.ui.phrases import PENDING
from tui_erm.ui.promise import Promise
from tui_erm.ui.state.scene import Scene
from tui_erm.ui.views.arrows import LEFT, RIGHT, press, stuck_hint
from tui_erm.ui.views.gap.gaps import chosen_spread, fixed_promise, fixed_spread, lines_up, searchable, term
from tui_erm.ui.views.gap.histograms import shows_histograms
from tui_erm.ui.views.names import EMPIRICAL, TRUE, bad_luck, learner
from tui_erm.ui.views.promises import bound_word, false_assumptions, records
from tui_erm.ui.views.words import amount, capital, fitting, share, true_chance

MEANING = f"A rule's gap is the distance between its {EMPIRICAL} and its {TRUE}."


def answer(scene: Scene) -> list[str]:
    if not scene.results.truth:
        return [_pick(scene), "Gaps are distances from the true risk, so a learner cannot see them."]
    if not shows_histograms(scene):
        return [MEANING, _this_sample(scene)]
    if scene.focus == "delta":
        return [_promise(scene), _kept(scene), *false_assumptions(scene.promise)]
    if scene.focus in ("n", "class", None) or scene.sizing:
        return [MEANING, _averages(scene)]
    return [*_chances(scene), *false_assumptions(Promise.of(scene.experiment))]


def _pick(scene: Scene) -> str:
    shown = scene.results.shown
    score = amount(scene, shown.empirical if shown else None, Ink.EMPIRICAL)
    if lines_up(scene):
        mark = inked(Ink.STRONG, Glyph.CHOICE)
        return f"ERM picks {mark}, the rule with least {EMPIRICAL} (errors on the sample): {score}."
    return f"{capital(learner(scene))} picks a rule that errs on {score} of the sample: its {EMPIRICAL}."


def _this_sample(scene: Scene) -> str:
    shown = scene.results.shown
    empirical, true, largest = (shown.empirical, shown.true, shown.largest_gap) if shown else (None, None, None)
    pick = f"For ERM's pick they are {amount(scene, empirical, Ink.EMPIRICAL)} and {amount(scene, true, Ink.TRUE)}."
    looks_like_epsilon = share(largest) == share(scene.settings.epsilon)
    gap = inked(Ink.WARN, share(largest, 2 if looks_like_epsilon else 0))
    return fitting(f"{pick} The largest gap here is {gap}.", pick)


def _mean(spread: Spread | None) -> str:
    return inked(Ink.STRONG, share(float(spread.gaps.mean()) if spread else None))


def _fixed_name(scene: Scene) -> str:
    return "your rule" if scene.settings.rule else "a fixed rule"


def _averages(scene: Scene) -> str:
    start = f"On average {_fixed_name(scene)}'s gap is {_mean(fixed_spread(scene))}"
    other = "the largest of any rule" if searchable(scene) else "the learned rule's"
    end = f"{other} is {_mean(chosen_spread(scene))}."
    return fitting(f"{start}, and {end}", f"{start}; {end}")


def _beside_bound(whose: str, spread: Spread | None, bound: Probability | None, promise: Promise) -> str:
    """This bound is on a chance, where elsewhere it is on a risk, so the words say which."""
    chance = spread.beyond if spread else None
    start = f"Chance of {whose} gap over ε: {true_chance(chance)}."
    if bound is None:
        return f"{start} No bound applies."
    name, value = bound_word(promise), inked(Ink.BOUND, phrases.value(bound))
    if bound.log >= 0:
        endings = [f"Its {name}, {value} ≥ 1, says nothing.", f"Its {name} says nothing."]
    elif chance and chance.log_low > bound.log + 1e-9:
        wrong = inked(Ink.WARN, "wrong")
        endings = [f"Its {name}, {value}, is {wrong}.", f"Its {name} is {wrong}."]
    else:
        endings = [f"The {name} on that: {value}.", f"Its {name}: {value}."]
    starts = (start, f"{capital(whose)} gap over ε: {true_chance(chance)}.")
    return fitting(*(f"{each} {ending}" for each in starts for ending in endings))


def _chances(scene: Scene) -> list[str]:
    guarantees, whose = scene.experiment.gap_guarantees, "a largest" if searchable(scene) else "a learned rule's"
    return [
        _beside_bound(f"{_fixed_name(scene)}'s", fixed_spread(scene), guarantees.hoeffding, fixed_promise(scene)),
        _beside_bound(whose, chosen_spread(scene), guarantees.chance("uniform", scene.settings.n), scene.promise),
    ]


def _promise(scene: Scene) -> str:
    if (promised := term(scene)) is None:
        return why_absent("gap bound", scene.experiment) or ""
    luck, value = bad_luck(scene), inked(Ink.BOUND, share(promised))
    name = bound_word(scene.promise)
    if promised >= 1:
        return f"With {luck}, the {name} allows gaps of {value}, which says nothing."
    return fitting(
        f"The {name} says that on all but {luck} of samples, every gap is within {value}.",
        f"With {luck}, the {name} says every gap is within {value}.",
    )


def _kept(scene: Scene) -> str:
    spread, promised = chosen_spread(scene), term(scene)
    if promised is None or promised >= 1:
        return _averages(scene)
    whose = "the largest gap" if searchable(scene) else "the learned rule's gap"
    if not spread:
        return f"In truth {whose} passed that on {PENDING}"
    passed = int(exceeds(spread.gaps, promised).sum())
    versions = records(scene.promise, passed, len(spread.gaps))
    starts = (f"In truth {whose} passed that on", f"{capital(whose)} passed that on")
    return fitting(*(f"{start} {record}" for record in versions for start in starts))


def hint(scene: Scene) -> str:
    if not scene.results.truth:
        return f"Press {key('t')} to see the truth, or {key('r')} for another sample."
    if scene.sizing and scene.scenario.family.resizable:
        return f"Press {LEFT} or {RIGHT} to resize the class, and compare the two histograms."
    if scene.focus == "epsilon":
        return f"{press(scene, '←', 'for a smaller ε')}, or {key('f')} to seek out a misleading sample."
    if scene.focus == "delta":
        return f"{press(scene, '←', 'to allow less bad luck')}."
    if scene.focus == "n":
        return f"{press(scene, '←', 'for fewer points')}, or {key('e')} to see how often a gap is large."
    return stuck_hint(scene) or f"Press {LEFT} or {RIGHT} to change it, or {key('r')} for another sample."
