"""Something that a key does. The same rows drive the keys, the command palette and the help."""

from collections.abc import Callable

from msgspec import Struct

from tui_erm.ui.state.scene import Scene
from tui_erm.ui.state.state import State

Effect = Callable[[Scene], State]


class Action(Struct, frozen=True):
    """`effect` gives the next state, or else it names something that only the app can do, such as a dialog."""

    keys: tuple[str, ...]
    title: str
    effect: Effect | str
    uses_host: bool = False  # its shell, so never for a guest
    opens_view: bool = False  # a view's action that goes to that view when its key is pressed in another
    saves: bool = False  # it makes a file, which a guest can have only as a download


def on_state(change: Callable[[State], State]) -> Effect:
    return lambda scene: change(scene.state)


def saying(message: str) -> Effect:
    return lambda scene: scene.state.saying(message)
