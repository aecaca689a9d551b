"""A screen in the forms that can be kept: a command line, a picture, or tables of numbers."""

from msgspec.structs import replace

from tui_erm.core.learners.registry import ALL_SETTINGS, PARAMETERS
from tui_erm.core.live.results import settle
from tui_erm.core.numerics.workers import Workers
from tui_erm.core.scenario import Scenario, stored
from tui_erm.core.settings import SETTINGS, Progress
from tui_erm.errors import InputError
from tui_erm.files.records import records_to_csv, to_csv
from tui_erm.files.tables.scenario import table_flags
from tui_erm.notation import flag_of
from tui_erm.ui.charts.inks import TRUE_COLOUR
from tui_erm.ui.charts.records import records
from tui_erm.ui.charts.svg import to_svg
from tui_erm.ui.charts.text import bare
from tui_erm.ui.screen.layout import draw, question
from tui_erm.ui.state.controls import original_value
from tui_erm.ui.state.scene import Scene
from tui_erm.ui.state.state import RESTING_TRIALS, State
from tui_erm.ui.views import VIEWS, view_of


def settled(state: State, progress: Progress = lambda _: None, workers: Workers = 1) -> Scene:
    """The scene once all of its work is done."""
    return Scene(state, settle(question(state), progress, workers=workers))


def as_shown(scene: Scene) -> Scenario:
    """The scenario with the very sample on screen, which may lag a moment behind the one asked for."""
    scenario = replace(scene.scenario, settings=scene.results.question.experiment.settings)
    return scenario.showing(intro=False, focus=scene.state.focus, details=scene.state.detailed)


def command_words(scene: Scene) -> list[str]:
    """Names only what differs from the scenario's file, and the seed and the sample."""
    scenario, origin = as_shown(scene), scene.state.origin
    if scenario.family.from_python:
        raise InputError(f"The class '{scenario.family.kind}' exists only in Python, so no command can name it.")
    words = ["tui-erm", str(scenario.path or scenario.name), *table_flags(scenario.distribution)]
    if scenario.chosen != origin.chosen:
        first = [family.kind for family in scenario.families].index(scenario.family.kind)
        words += ["--class", scenario.family.kind if first == scenario.chosen else str(scenario.chosen + 1)]
    for name in (name for name in SETTINGS | scenario.family.parameters if name != "class"):
        value = scenario.value(name)
        differs = value != original_value(scenario, origin, name)
        if name == "n":  # left unsaid, it would follow the rows
            differs = value != origin.n_after({"distinct": scenario.value("distinct")})
        if name in PARAMETERS:  # |H| also follows from other parameters, and is then no flag
            differs = differs and scenario.family.takes(name)
        if differs or name in ("seed", "sample") or (name == "population" and _stops_the_proof(scenario)):
            words += _flag_words(name, value)
    display, before = scenario.display, origin.display
    for name in ("view", "truth", "focus", "details", "picture"):
        if (value := getattr(display, name)) != getattr(before, name):
            words += [flag_of(name), value] if isinstance(value, str) else [flag_of(name if value else f"no_{name}")]
    words += [word for view in VIEWS.values() for word in view.flags(display, before)]
    return words


def _stops_the_proof(scenario: Scenario) -> bool:
    """Left unsaid, `population` would come on for this view."""
    return scenario.display.view == "proof" and not scenario.distribution.known


def _flag_words(name: str, value: object) -> list[str]:
    if ALL_SETTINGS[name].is_switch:
        return [flag_of(name if value else f"no_{name}")]
    return [flag_of(name), "none" if value is None else str(stored(value))]


def svg(scene: Scene, width: int, height: int) -> str:
    state = replace(scene.state.looking(colours=TRUE_COLOUR), message="")
    return to_svg(draw(Scene(state, scene.results), width, height), scene.scenario.title)


def text(scene: Scene, width: int, height: int) -> str:
    state = scene.state.looking(colours=0)
    return draw(Scene(state, scene.results), width, height).to_text()


def require_view(state: State, on_screen: bool = True) -> None:
    """Without a screen, the reason leaves out which key to press."""
    if obstacle := view_of(state).obstacle(state.scenario):
        why = bare(obstacle)
        raise InputError(why if on_screen else why.partition(" Press ")[0])


def numbers_csv(scene: Scene) -> str:
    require_view(scene.state)
    if not (rows := records(view_of(scene.state).charts(scene))):
        pending = "The work has not begun. Try again in a moment."
        raise InputError("This screen draws no chart, so it has no numbers." if scene.results.settled else pending)
    return records_to_csv({**row, "finished": is_finished(scene)} for row in rows)


def is_finished(scene: Scene) -> bool:
    """Whether every trial behind the view's numbers has been run."""
    pace = scene.state.pace
    held_back = pace.paused or (pace.rate is not None and pace.trials < RESTING_TRIALS)
    return (scene.results.settled and not held_back) or not view_of(scene.state).uses_scenario


def sample_csv(scene: Scene) -> str:
    return to_csv(*view_of(scene.state).points(scene))
