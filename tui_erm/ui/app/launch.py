"""Starting the app on a real terminal, or on a guest's."""

import gc
import os
import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any, TypeVar

from rich.console import Console

from tui_erm.ui.app.playground import Playground
from tui_erm.ui.app.scheduler import Scheduler
from tui_erm.ui.charts.inks import TRUE_COLOUR, Colours
from tui_erm.ui.state.state import State
from tui_erm.ui.terminal.abilities import is_utf8_locale

AnyPlayground = TypeVar("AnyPlayground", bound=Playground)


def _colours() -> Colours:
    if "NO_COLOR" in os.environ and not os.environ["NO_COLOR"]:
        del os.environ["NO_COLOR"]  # an empty value does not count, though Textual thinks so
    depths: dict[str | None, Colours] = {"truecolor": TRUE_COLOUR, "256": 256, None: 0}
    console = Console(force_terminal=True, legacy_windows=False)
    return 0 if "NO_COLOR" in os.environ else depths.get(console.color_system, 16)


def for_this_locale(state: State) -> State:
    return state if is_utf8_locale() else state.looking(ascii=True)


def launch(state: State, flags: Mapping[str, object] | None = None) -> int:
    """Run the playground, and return its exit status."""
    with prepared(Playground, for_this_locale(state), flags=flags, scheduler=Scheduler(shares_work=True)) as app:
        app.run()
    return app.return_code or 0


@contextmanager
def prepared(kind: type[AnyPlayground], state: State, **options: Any) -> Iterator[AnyPlayground]:
    """An app that suits this terminal, to run within the block."""
    if sys.platform != "win32":
        from tui_erm.ui.terminal.unix import UnixDriver

        options.setdefault("driver_class", UnixDriver)
    if not gc.isenabled():  # the launcher turned it off while importing
        gc.freeze()  # what is imported stays, so collections need not pause to look at it
        gc.enable()
    interval = sys.getswitchinterval()
    sys.setswitchinterval(0.0005)  # the interface waits this long for the simulation thread, each time it must
    try:
        yield kind(state.looking(colours=_colours()), **options)
    finally:
        sys.setswitchinterval(interval)
