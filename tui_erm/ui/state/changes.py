"""Changing a setting, the class or the scenario."""

from collections.abc import Mapping

from msgspec.structs import replace

from tui_erm.core.absent import why_absent, why_meaningless, why_refused
from tui_erm.core.scenario import Scenario, stored
from tui_erm.core.settings import ViewName
from tui_erm.core.switching import with_family
from tui_erm.errors import InputError
from tui_erm.files import scenarios
from tui_erm.notation import whole
from tui_erm.ui.state import pacing
from tui_erm.ui.state.controls import CHOICES, original_value, present_name, rank, standing, stops
from tui_erm.ui.state.state import State


def start(scenario: Scenario, origin: Scenario | None = None) -> State:
    """The first state. `origin` is the scenario before any flags."""
    origin = origin or scenario
    custom = origin if origin.path or origin.family.from_python or origin.name not in scenarios.built_in() else None
    display = scenario.display
    state = refocused(State(scenario, origin, custom, focus=display.focus, detailed=display.details))
    return replace(pacing.opening(state), introducing=True)


def refocused(state: State) -> State:
    """Keep the focus on a control that exists."""
    return replace(state, focus=present_name(state.scenario, state.focus))


def _adopt(state: State, scenario: Scenario, note: str = "") -> State:
    allowed = state.limit(scenario, state.scenario) if state.limit else scenario
    if allowed.settings.n < scenario.settings.n:
        note = f"N is now {whole(allowed.settings.n)}, this server's limit for these settings."
    if why := why_refused(allowed.experiment):
        allowed = allowed.changed({"bound": "auto"})
        note = f"{note} {why} The usual one is back.".strip()
    return pacing.after_change(state, refocused(replace(state, scenario=allowed))).saying(note)


def set_to(state: State, name: str, value: object) -> State:
    if name == "class":
        families, chosen = state.scenario.offering(str(value).strip())
        return choose_class(replace(state, scenario=replace(state.scenario, families=families)), chosen)
    if name in ("population", "distinct"):
        return _set_rows(state, name, value)
    return _adopt(state, state.scenario.changed({name: "none" if value is None else stored(value)}))


def _set_rows(state: State, name: str, value: object) -> State:
    """These change how many rows a sample can have, and N gives way."""
    scenario = state.scenario
    changed = scenario.changed({name: value, "n": scenario.experiment.smallest_n})
    n = min(scenario.n_after({name: value}), changed.experiment.largest_n)
    why = "the limit for this table" if n == changed.experiment.largest_n else "the usual for so many rows"
    note = f"N is now {whole(n)}, {why}." if n != scenario.settings.n else ""
    return _adopt(state, replace(changed.changed({"n": n}), n_is_set=scenario.n_is_set), note)


def nudge(state: State, name: str, direction: int) -> State:
    """Move a control to its next stop. The values of its file are stops too, so there is always a way back."""
    scenario, value = state.scenario, standing(state.scenario, name)
    if name == "class":
        return next_class(state, direction)
    if name == "seed":
        return set_to(state, name, max(0, value + direction))
    if why := why_meaningless(name, scenario.experiment):
        return state.saying(why)
    if name == scenario.family.control and (why := why_absent("sizes", scenario.experiment)):
        return state.saying(why)
    if scenario.experiment.overrules(name):
        return state.saying(f"The learner chooses {name} itself. To set it yourself, turn select off.")
    values = stops(scenario, name)
    if name in CHOICES:
        here = values.index(value)
        others = [values[(here + direction * step) % len(values)] for step in range(1, len(values))]
        return _first_allowed(state, name, others)
    if name not in ("noise", "test"):
        values.append(original_value(scenario, state.origin, name))
    beyond = [stop for stop in values if (rank(stop) > rank(value) if direction > 0 else rank(stop) < rank(value))]
    return _first_allowed(state, name, sorted(beyond, key=rank, reverse=direction < 0))


def _first_allowed(state: State, name: str, values: list[object]) -> State:
    """A stop that is refused must not bar those beyond it: |H| = ∞ is less work than a million rules."""
    refusals = []
    for value in values:
        try:
            return set_to(state, name, value)
        except InputError as refusal:
            refusals.append(refusal)
    if refusals:
        raise refusals[0]
    return state


def slide(state: State, name: str, share: float) -> State:
    values = stops(state.scenario, name)
    value = values[round(min(max(share, 0), 1) * (len(values) - 1))]
    state = replace(state, focus=name)
    if state.scenario.experiment.overrules(name):
        return state
    return state if rank(value) == rank(standing(state.scenario, name)) else set_to(state, name, value)


def next_class(state: State, direction: int = 1) -> State:
    scenario = state.scenario
    if len(scenario.families) == 1:
        return state.saying("This scenario has one class. Circle overfitting has several.")
    return choose_class(state, (scenario.chosen + direction) % len(scenario.families))


def choose_class(state: State, chosen: int) -> State:
    """Settings that the new class cannot take give way, and the user is told."""
    scenario = state.scenario
    experiment, notes = with_family(scenario.experiment, scenario.families[chosen])
    settings = experiment.settings
    if settings.n > experiment.largest_n:
        settings = replace(settings, n=experiment.largest_n)
        notes.append(f"N is now {whole(settings.n)}, the limit for this class.")
    return _adopt(state, replace(scenario, chosen=chosen, settings=settings), " ".join(notes))


def reloaded(state: State, origin: Scenario, flags: Mapping[str, object]) -> State:
    """The user's file has changed. The flags still override it, and the view stays unless [screen] changed."""
    if state.custom and state.custom.family.from_python:
        origin = origin.trying(state.custom.family, {})
    if state.origin is not state.custom:
        return replace(state, custom=origin)
    display = state.scenario.display if origin.display == state.origin.display else origin.display
    scenario = replace(origin.changed(flags), display=display).showing(intro=False)
    changed = refocused(replace(state, scenario=scenario, origin=origin, custom=origin))
    return pacing.after_change(state, changed).saying(f"Reloaded {origin.name}.")


def show_view(state: State, view: ViewName) -> State:
    """Each view opens as usual, whatever the last one was swapped for."""
    if view == state.scenario.display.view:
        return state
    return replace(state, scenario=state.scenario.showing(view=view, picture=None))


def new_sample(state: State, failing: bool = False, shown: bool = True) -> State:
    """Asking for a sample ends the opening ramp, which would soon replace it."""
    scenario = state.scenario.resampled(failing=failing)
    if shown:
        return pacing.after_change(state, replace(state, scenario=scenario))
    return replace(state, scenario=scenario).saying("A new sample is ready. This view shows none.")
