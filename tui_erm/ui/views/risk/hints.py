"""What to press next."""

from tui_erm.core.absent import why_absent, why_meaningless
from tui_erm.ui.charts.inks import Ink
from tui_erm.ui.charts.text import key
from tui_erm.ui.state.scene import Scene
from tui_erm.ui.views.risk.reading import amount, asked, has_tighter_bound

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
        hints["epsilon"] = f"Press {LEFT} to be stricter, and watch the N that is asked for grow."
    if not why_absent("bound", scene.experiment):
        hints["delta"] = f"Press {LEFT} to allow less bad luck, and watch the bound rise."
    return hints.get(control, f"Press {LEFT} or {RIGHT} to change it, or {key('enter')} to type a value.")


def _first_hint(scene: Scene) -> str:
    """With N in focus: what is most worth trying in this scenario."""
    scenario, learner, shown = scene.scenario, scene.experiment.learner, scene.results.shown
    if learner.capacity.unbounded and len(scenario.families) > 1:
        other = scenario.families[(scenario.chosen + 1) % len(scenario.families)].kind
        return f"It just memorises the sample. Press {key('c')} to try another class: {other}."
    if learner.capacity.unbounded:
        return f"It just memorises the sample. Press {key('h')} and then {LEFT} to give it fewer rules."
    if shown and shown.unseen is not None and not learner.is_erm:
        unseen = amount(scene, shown.unseen, Ink.UNSEEN)
        return f"On the rows that were not drawn, its risk is {unseen}. Press {LEFT} for fewer rows."
    if learner.trains:
        other = f", or {key('c')} for another learner" if len(scenario.families) > 1 else ""
        return f"Press {key('6')} to watch it train{other}."
    if why_absent("bound", scene.experiment) and scenario.family.resizable:
        return f"Press {key('h')} and then {RIGHT} for a richer class."
    if why_absent("bound", scene.experiment):
        return f"Press {RIGHT} for more points, or {key('d')} to see why no bound applies."
    if shown and (shown.bound or 0) >= 1 and has_tighter_bound(scene):
        return f"One rule of this class is perfect, so a tighter bound holds. Press {key('e')} for it."
    if scene.settings.n != scene.state.origin.settings.n and not why_meaningless("rule", scene.experiment):
        return f"Press {key('↓')} for the next control, or {key('m')} to be the learner yourself."
    start = "ERM is empirical risk minimisation. " if learner.is_erm else ""
    return (
        f"{start}Press {RIGHT} for more points." if scene.settings.n < 20 else f"{start}Press {LEFT} for fewer points."
    )
