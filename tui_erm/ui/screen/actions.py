"""The keys that work everywhere, and which action a key means now: a lesson's, the view's, or one of these."""

from functools import partial

from msgspec.structs import replace

from tui_erm.core.settings import SETTINGS, ViewName
from tui_erm.ui.lessons import keys as lesson_keys
from tui_erm.ui.screen.sidebar import control_order
from tui_erm.ui.state import changes, pacing, visits
from tui_erm.ui.state.action import Action, on_state, saying
from tui_erm.ui.state.controls import FOCUS_KEYS, present_name
from tui_erm.ui.state.scene import Scene
from tui_erm.ui.state.state import State
from tui_erm.ui.views import VIEWS, applies, view_of


def _view(view: ViewName, scene: Scene) -> State:
    return changes.show_view(scene.state, view)


def _focus(name: str, scene: Scene) -> State:
    view = view_of(scene.state)
    if not view.uses_scenario:
        return scene.state.saying(f"The {view.name} view has no such control. Press 1 for the first view.")
    return replace(scene.state, focus=present_name(scene.scenario, name))


def _focus_next(direction: int, scene: Scene) -> State:
    names = control_order(scene.state)
    return _focus(names[(names.index(scene.state.focus) + direction) % len(names)], scene)


def _nudge(direction: int, scene: Scene) -> State:
    return changes.nudge(scene.state, scene.state.focus, direction)


def showing_scenario(state: State) -> State:
    """In a view where a change to the scenario can be seen."""
    return state if view_of(state).uses_scenario else changes.show_view(state, next(iter(VIEWS)))


def _toggle_truth(state: State) -> State:
    hiding = state.scenario.display.truth
    notice = "The learner's view. Press t to see the truth again." if hiding else ""
    return state.showing(truth=not hiding).saying(notice)


ACTIONS = (
    *(Action((str(i),), f"{VIEWS[name].name} view", partial(_view, name)) for i, name in enumerate(VIEWS, 1)),
    *(Action((key,), f"Focus {SETTINGS[name].symbol}", partial(_focus, name)) for key, name in FOCUS_KEYS.items()),
    Action(("left", "<"), "Lower the focused control", partial(_nudge, -1)),
    Action(("right", ">"), "Raise the focused control", partial(_nudge, 1)),
    Action(("up", "shift+tab"), "Previous control", partial(_focus_next, -1)),
    Action(("down", "tab"), "Next control", partial(_focus_next, 1)),
    Action(("enter", "v"), "Type a value", "type"),
    Action(("i",), "Show or hide the details", lambda s: replace(s.state, detailed=not s.state.detailed)),
    Action(("s",), "Next scenario", lambda s: visits.next_scenario(showing_scenario(s.state))),
    Action(("z",), "Reset this scenario's settings, or undo that", on_state(visits.reset)),
    Action(("c",), "Next class", on_state(changes.next_class)),
    Action(("o",), "Other settings", "options"),
    Action(("r",), "New sample", lambda s: changes.new_sample(s.state, shown=view_of(s.state).shows_sample)),
    Action(("t",), "Hide or show the truth", on_state(_toggle_truth)),
    Action(("space",), "Pause or go on", pacing.toggle_pause),
    Action((".",), "One trial", pacing.one_trial),
    Action(("+", "="), "Faster", partial(pacing.change_rate, direction=1)),
    Action(("-", "_"), "Slower", partial(pacing.change_rate, direction=-1)),
    Action(("x",), "Keep and share", "share", saves=True),
    Action(("ctrl+s",), "Save the scenario", "save_scenario", saves=True),
    Action((), "Copy the command line", "copy_command"),
    Action((), "Export the screen as SVG", "export_screen", saves=True),
    Action((), "Export the numbers as CSV", "export_numbers", saves=True),
    Action((), "Export the sample as CSV", "export_sample", saves=True),
    Action(("b",), "Light or dark background", lambda s: s.state.looking(light=not s.look.light)),
    Action(("g",), "ASCII or Unicode glyphs", lambda s: s.state.looking(ascii=not s.look.ascii)),
    Action(("ctrl+p",), "Search every action", "palette"),
    Action(("?", "f1"), "Help", "help"),
    Action(("ctrl+z",), "Suspend", "suspend", uses_host=True),
    Action(("q",), "Quit", "quit"),
)
NO_SAVING = "A guest over SSH cannot save files. Press ctrl+p to copy the command line."
_KEY_NAMES = {"pagedown": "pgdn", "pageup": "pgup", "escape": "esc", "delete": "del", " ": "space"}
_KEY_NAMES |= {"←": "left", "→": "right", "↑": "up", "↓": "down"}


def _from_elsewhere(name: ViewName, action: Action, scene: Scene) -> State:
    view, state = VIEWS[name], changes.show_view(scene.state, name)
    if not action.opens_view or isinstance(action.effect, str):
        return scene.state.saying(f"That key works in the {view.name} view: press {list(VIEWS).index(name) + 1}.")
    return action.effect(Scene(state, scene.results)) if applies(state) else state


def _other_views_actions(state: State) -> list[Action]:
    """Those that open their view come first."""
    others = [(name, view, each) for name, view in VIEWS.items() if view is not view_of(state) for each in view.actions]
    return [
        replace(each, title=f"{view.name}: {each.title}", effect=partial(_from_elsewhere, name, each))
        for name, view, each in sorted(others, key=lambda entry: not entry[2].opens_view)
    ]


def _is_allowed(state: State, action: Action) -> bool:
    return not (state.guest and action.uses_host) and (state.can_save or not action.saves)


def available(state: State) -> list[Action]:
    """Every action, in order of precedence. Each keeps only the keys that no earlier one has taken."""
    of_view = view_of(state).keys(state) if applies(state) else view_of(state).ways_out(state.scenario)
    found, taken = [], set[str]()
    for action in (*lesson_keys.actions(state), *of_view, *ACTIONS, *_other_views_actions(state)):
        keys = tuple(key for key in action.keys if key not in taken)
        if (keys or not action.keys) and _is_allowed(state, action):
            found.append(replace(action, keys=keys))
            taken.update(keys)
    return found


def for_key(state: State, key: str) -> Action | None:
    """Capitals work too."""
    key = _KEY_NAMES.get(key, key).lower()
    found = next((action for action in available(state) if key in action.keys), None)
    if found is None and any(key in action.keys for action in ACTIONS if action.saves):
        return Action((key,), "Not over SSH", saying(NO_SAVING))
    return found
