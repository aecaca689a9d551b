"""What to press next. Where the sentences take three rows, it must be short enough to end the third."""

from tui_erm.core.absent import why_absent, why_meaningless
from tui_erm.ui.charts.text import key
from tui_erm.ui.state.scene import Scene
from tui_erm.ui.views.arrows import LEFT, RIGHT, can_move, press, stuck_hint
from tui_erm.ui.views.risk import no_free_lunch
from tui_erm.ui.views.risk.bound import asked, has_tighter_bound


def hint(scene: Scene) -> str:
    scenario, control = scene.scenario, scene.focus or "n"
    if control == "n":
        return _first_hint(scene)
    if stuck := stuck_hint(scene):
        return stuck
    if control == scenario.family.control:
        if scene.experiment.learner.capacity.unbounded and not can_move(scene, control, "←"):
            return "Here this class comes in one size only."
        if scene.experiment.learner.capacity.unbounded:
            return f"Press {LEFT} to shrink the class until it learns."
        return why_absent("sizes", scene.experiment) or _direction_hint(scene, control, "class")
    if scenario.setting(control).larger:
        return _direction_hint(scene, control, "fit")
    if control == "cells":
        return f"{press(scene, '→', 'for more cells')}."
    if control == "class":
        return f"Press {RIGHT} for the next class{'' if no_free_lunch.speaks(scene) else ', on the same sample'}."
    if control == "bound":
        return f"Press {RIGHT} for the next bound."
    if control == "population":
        return f"Press {RIGHT} to turn it {'off' if scenario.value(control) else 'on'}."
    purposes = {"claimed": "to claim fewer rules"}
    if asked(scene) is not None:
        purposes["epsilon"] = "to be stricter"
    if not why_absent("bound", scene.experiment):
        purposes["delta"] = "for less bad luck"
    if control in purposes:
        return f"{press(scene, '←', purposes[control])}."
    return f"Press {LEFT} or {RIGHT} to change it, or {key('enter')} to type a value."


def _direction_hint(scene: Scene, control: str, noun: str) -> str:
    right, left = ("richer", "poorer") if scene.scenario.setting(control).larger == "richer" else ("simpler", "richer")
    if not can_move(scene, control, "→"):
        return f"Press {LEFT} for a {left} {noun}."
    back = f", or {LEFT} for a {left} one" if can_move(scene, control, "←") else ""
    return f"Press {RIGHT} for a {right} {noun}{back}."


def _first_hint(scene: Scene) -> str:
    """With N in focus: what is most worth trying in this scenario."""
    scenario, learner, scores = scene.scenario, scene.experiment.learner, scene.results.scores
    if breakers := scene.promise.breakers:
        return f"Press {key('↓')} until you reach {breakers[0]}."
    if (learner.capacity.unbounded or no_free_lunch.law_of(scene)) and len(scenario.families) > 1:
        return f"Press {key('c')} for another class."
    if learner.capacity.unbounded and can_move(scene, "hypotheses", "←"):
        return f"Press {key('h')} then {LEFT}: fewer rules."
    if learner.trains:
        return f"Press {key('6')} to watch it train."
    size = scenario.family.control
    is_set_by_hand = scenario.family.resizable and not scene.experiment.overrules(size)
    if not scene.experiment.bound and is_set_by_hand and can_move(scene, size, "→"):
        return f"Press {key('h')} then {RIGHT}: a {scenario.setting(size).larger} class."
    if scores and (scores.bound or 0) >= 1 and has_tighter_bound(scene) and scene.experiment.quotes_textbook:
        return f"Press {key('e')} for a tighter one."
    if scores and (scores.bound or 0) >= 1:
        return f"Press {key('7')} for other bounds."
    if scene.settings.n != scene.state.origin.settings.n and not why_meaningless("rule", scene.experiment):
        return f"Press {key('m')} to try it yourself."
    return f"{press(scene, '→', 'for more points')}." if scene.settings.n < 20 else f"Press {LEFT} for fewer points."
