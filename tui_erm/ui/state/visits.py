"""Going from one scenario to another. Each keeps its settings until they are reset."""

from msgspec.structs import replace

from tui_erm.core.scenario import Scenario
from tui_erm.files import scenarios
from tui_erm.ui.state import pacing
from tui_erm.ui.state.changes import refocused
from tui_erm.ui.state.state import State, Visit

AS_LEFT = "Your settings are as you left them. Press z to reset them."


def scenario_names(state: State) -> dict[str, str]:
    """Titles by name. The user's own file has the empty name."""
    return ({"": state.custom.title} if state.custom else {}) | scenarios.built_in()


def current_name(state: State) -> str:
    return "" if state.origin is state.custom or state.scenario.path else state.scenario.name


def remembering(state: State) -> State:
    """Before the scenario leaves the screen. A lesson's settings are not the user's."""
    if state.playing:
        return state
    return replace(state, visits={**state.visits, current_name(state): Visit(state.scenario, state.origin)})


def open_scenario(state: State, name: str) -> State:
    """The view carries over, and on a first visit the seed does too."""
    if name == current_name(state) and not state.playing:
        return state.saying(AS_LEFT if _is_changed(state.scenario, state.origin) else state.scenario.description)
    state = remembering(state).leaving_lesson()
    if visit := _changed_visit(state, name):
        return _showing(state, visit.scenario, visit.origin).saying(AS_LEFT)
    origin = scenarios.load(name) if name else state.custom or state.origin
    scenario = origin.changed({"seed": state.scenario.settings.seed} if name else {})
    return replace(_showing(state, scenario, origin).saying(scenario.description), introducing=True)


def next_scenario(state: State) -> State:
    names = list(scenario_names(state))
    place = names.index(current_name(state)) if current_name(state) in names else -1
    return open_scenario(state, names[(place + 1) % len(names)])


def reset(state: State) -> State:
    """A second press undoes it, so that a slip of the finger loses nothing."""
    if _is_changed(state.scenario, state.origin):
        fresh = _showing(remembering(state), state.origin.showing(intro=False), state.origin)
        return fresh.saying("These are the scenario's own settings. Press z again to have yours back.")
    if visit := _changed_visit(state, current_name(state)):
        return _showing(state, visit.scenario, visit.origin).saying(AS_LEFT)
    return state.saying("These are the scenario's own settings already.")


def _showing(state: State, scenario: Scenario, origin: Scenario) -> State:
    scenario = scenario.showing(view=state.scenario.display.view)
    return pacing.opening(refocused(replace(state, scenario=scenario, origin=origin, first_listed=None)))


def _changed_visit(state: State, name: str) -> Visit | None:
    """A visit to the user's file counts only while that file is unedited."""
    visit = state.visits.get(name)
    if visit and (name or visit.origin is state.custom) and _is_changed(visit.scenario, visit.origin):
        return visit
    return None


def _is_changed(scenario: Scenario, origin: Scenario) -> bool:
    """The sample moves on by itself, and the view belongs to no scenario."""
    same_sample = scenario.changed({"sample": origin.settings.sample})
    return same_sample.showing(view=origin.display.view, intro=origin.display.intro) != origin
