"""What to press next. Where the sentences take three rows, it must be short enough to end the third."""

from tui_erm.core.absent import why_absent, why_meaningless
from tui_erm.ui.charts.text import key
from tui_erm.ui.state.scene import Scene
from tui_erm.ui.views.risk.reading import asked, breakers, has_tighter_bound

LEFT, RIGHT = key("←"), key("→")


def hint(scene: Scene) -> str:
    scenario, control = scene.scenario, scene.focus or "n"
    if control == "n":
        return _first_hint(scene)
    if control == scenario.family.control:
        if scene.experiment.learner.capacity.unbounded:
            return f"Press {LEFT} to shrink the class until it learns."
        return why_absent("sizes", scene.experiment) or f"Press {RIGHT} for a richer class, or {LEFT} for a poorer one."
    if why_meaningless(control, scene.experiment):
        return f"Press {key('↓')} for the next control."
    hints = {"claimed": f"Press {LEFT} to claim fewer rules."}
    if len(scenario.families) > 1:
        hints["class"] = f"Press {RIGHT} for the next class, on the same sample."
    if asked(scene) is not None:
        hints["epsilon"] = f"Press {LEFT} to be stricter."
    if not why_absent("bound", scene.experiment):
        hints["delta"] = f"Press {LEFT} for less bad luck."
    return hints.get(control, f"Press {LEFT} or {RIGHT} to change it, or {key('enter')} to type a value.")


def _first_hint(scene: Scene) -> str:
    """With N in focus: what is most worth trying in this scenario."""
    scenario, learner, scores = scene.scenario, scene.experiment.learner, scene.results.scores
    if breakers(scene):
        return f"Press {key('↓')} to reach it."
    if learner.capacity.unbounded and len(scenario.families) > 1:
        return f"Press {key('c')} for another class."
    if learner.capacity.unbounded:
        return f"Press {key('h')} then {LEFT}: fewer rules."
    if learner.trains:
        return f"Press {key('6')} to watch it train."
    if why_absent("bound", scene.experiment) and scenario.family.resizable:
        return f"Press {key('h')} then {RIGHT}: a richer class."
    if scores and (scores.bound or 0) >= 1 and has_tighter_bound(scene):
        return f"Press {key('e')} for a tighter one."
    if scene.settings.n != scene.state.origin.settings.n and not why_meaningless("rule", scene.experiment):
        return f"Press {key('m')} to try it yourself."
    return f"Press {RIGHT} for more points." if scene.settings.n < 20 else f"Press {LEFT} for fewer points."
