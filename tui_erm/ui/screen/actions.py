"""One table of actions, which drives the keys, the command palette and the help."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

from msgspec.structs import replace as with_fields

from tui_erm.core.settings import SETTINGS, ViewName
from tui_erm.core.theory.board import MOST_INTERVALS, SHAPES, Board
from tui_erm.ui.lessons import touring
from tui_erm.ui.state import changes, pacing
from tui_erm.ui.state.state import State
from tui_erm.ui.views import VIEWS, proof
from tui_erm.ui.state.scene import Scene


@dataclass(frozen=True)
class Action:
    """`effect` gives the next state, or else it names something that only the app can do, such as a dialog."""

    keys: tuple[str, ...]
    title: str
    effect: Callable[[Scene], State] | str
    uses_host: bool = False  # its files or its shell, so never for a guest


def _on_state(change: Callable[[State], State]) -> Callable[[Scene], State]:
    return lambda scene: change(scene.state)


def with_board(state: State, board: Board) -> State:
    return changes.show_view(replace(state, scenario=state.scenario.showing(board=board)), "vc")


def _on_board(change: Callable[[Board], Board]) -> Callable[[Scene], State]:
    def effect(scene: Scene) -> State:
        display = scene.scenario.display
        if display.view != "vc":
            return scene.state.saying("That key works on the board of the VC view: press 5.")
        return with_board(scene.state, change(display.board))

    return effect


def _view(view: ViewName, scene: Scene) -> State:
    return changes.show_view(scene.state, view)


def _focus(name: str, scene: Scene) -> State:
    return replace(scene.state, focus=changes.present_name(scene.state, name))


def _move_point(state: State, across: int, up: int) -> State:
    board = state.scenario.display.board
    x, y = board.places[board.selected]
    return with_board(state, board.moved_to(x + across, y + up))


def _sideways(direction: int, scene: Scene) -> State:
    state = scene.state
    return _move_point(state, direction, 0) if state.focus == "board" else changes.nudge(state, state.focus, direction)


def select_rung(state: State, step: int) -> State:
    return replace(state, scenario=state.scenario.showing(step=step))


def _down(direction: int, scene: Scene) -> State:
    state, display = scene.state, scene.scenario.display
    if state.focus == "board":
        return _move_point(state, 0, -direction)
    if display.view == "proof":
        return select_rung(state, (display.step + direction) % len(proof.rungs(scene)))
    return changes.focus_next(state, direction)


def _tab(direction: int, scene: Scene) -> State:
    board = scene.scenario.display.board
    if scene.scenario.display.view != "vc":
        return changes.focus_next(scene.state, direction)
    return with_board(scene.state, with_fields(board, selected=(board.selected + direction) % len(board.points)))


def _other_ladder(scene: Scene) -> State:
    names = [name for name, _ in proof.rungs(scene)]
    other = next((place for place, name in enumerate(names) if name != proof.selected(scene)[0]), None)
    state = changes.show_view(scene.state, "proof")
    return (
        state.saying("This class is not realisable, so it has one ladder.")
        if other is None
        else select_rung(state, other)
    )


def _next_class(scene: Scene) -> State:
    board = scene.scenario.display.board
    if scene.scenario.display.view != "vc":
        return changes.next_class(scene.state)
    return with_board(scene.state, with_fields(board, kind=SHAPES[(SHAPES.index(board.kind) + 1) % len(SHAPES)]))


def _more_intervals(board: Board) -> Board:
    return with_fields(
        board, kind="intervals", k=board.k % MOST_INTERVALS + 1 if board.kind == "intervals" else board.k
    )


def _toggle_truth(state: State) -> State:
    if state.playing and state.playing.asking:
        return touring.forward(state)
    hiding = state.scenario.display.truth
    state = replace(state, scenario=state.scenario.showing(truth=not hiding))
    return state.saying("The learner's view. Press t to see the truth again." if hiding else "")


_FOCUS_KEYS = {"n": "n", "e": "epsilon", "d": "delta", "h": "hypotheses"}
ACTIONS = (
    *(Action((str(i),), f"{VIEWS[name].name} view", partial(_view, name)) for i, name in enumerate(VIEWS, 1)),
    *(Action((key,), f"Focus {SETTINGS[name].symbol}", partial(_focus, name)) for key, name in _FOCUS_KEYS.items()),
    Action(("left", "<"), "Lower the focused control", partial(_sideways, -1)),
    Action(("right", ">"), "Raise the focused control", partial(_sideways, 1)),
    Action(("up",), "Previous control or step", partial(_down, -1)),
    Action(("down",), "Next control or step", partial(_down, 1)),
    Action(("tab",), "Next control or point", partial(_tab, 1)),
    Action(("shift+tab",), "Previous control or point", partial(_tab, -1)),
    Action(("enter",), "Type a value", "type"),
    Action(("s",), "Next scenario", _on_state(changes.next_scenario)),
    Action(("c",), "Next class", _next_class),
    Action(("o",), "Other settings", "options"),
    Action(("r",), "New sample", _on_state(partial(changes.new_sample, failing=False))),
    Action(("f",), "A sample that fails", _on_state(partial(changes.new_sample, failing=True))),
    Action(("t",), "Hide or show the truth", _on_state(_toggle_truth)),
    Action(("space",), "Pause or go on", pacing.toggle_pause),
    Action((".",), "One trial", pacing.one_trial),
    Action(("+", "="), "Faster", partial(pacing.change_rate, direction=1)),
    Action(("-", "_"), "Slower", partial(pacing.change_rate, direction=-1)),
    Action(("w",), "Proof: the other ladder", _other_ladder),
    Action(("y",), "VC: flip the point's label", _on_board(Board.flipped)),
    Action(("a",), "VC: add a point", _on_board(Board.added)),
    Action(("del", "backspace"), "VC: remove the point", _on_board(Board.removed)),
    Action(("u",), "VC: an impossible labelling", _on_board(Board.stumped)),
    Action(("k",), "VC: more intervals", _on_board(_more_intervals)),
    Action(("l",), "Lessons", "lessons"),
    Action(("pgdn",), "Lesson: next step", _on_state(touring.forward)),
    Action(("pgup",), "Lesson: previous step", _on_state(touring.back)),
    Action(("home",), "Lesson: reset this step", _on_state(touring.reset)),
    Action(("esc",), "Lesson: leave", _on_state(touring.leave)),
    Action(("x",), "Keep and share", "share", uses_host=True),
    Action(("ctrl+s",), "Save the scenario", "save_scenario", uses_host=True),
    Action((), "Copy the command line", "copy_command"),
    Action((), "Export the screen as SVG", "export_screen", uses_host=True),
    Action((), "Export the numbers as CSV", "export_numbers", uses_host=True),
    Action((), "Export the sample as CSV", "export_sample", uses_host=True),
    Action(
        ("b",), "Light or dark background", lambda s: replace(s.state, look=replace(s.look, light=not s.look.light))
    ),
    Action(("g",), "ASCII or Unicode glyphs", lambda s: replace(s.state, look=replace(s.look, ascii=not s.look.ascii))),
    Action(("ctrl+p",), "Search every action", "palette"),
    Action(("?", "f1"), "Help", "help"),
    Action(("ctrl+z",), "Suspend", "suspend", uses_host=True),
    Action(("q",), "Quit", "quit"),
)
_KEY_NAMES = {"pagedown": "pgdn", "pageup": "pgup", "escape": "esc", "delete": "del", " ": "space"}
_KEY_NAMES |= {"←": "left", "→": "right", "↑": "up", "↓": "down"}


def available(state: State) -> list[Action]:
    return [action for action in ACTIONS if not (state.guest and action.uses_host)]


def for_key(state: State, key: str) -> Action | None:
    """Capitals work too."""
    key = _KEY_NAMES.get(key, key).lower()
    return next((action for action in available(state) if key in action.keys), None)
