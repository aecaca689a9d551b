"""When the app may spend processor time."""

from collections.abc import Callable


class Scheduler:
    """The whole machine is the user's, so nothing waits. A server that shares it hands the app a subclass."""

    grace = 0.018  # seconds to wait for first results, before showing new settings without them
    first_report, longest_report = 0.01, 0.125  # seconds from one set of results to the next

    def __init__(self, shares_work: bool = False) -> None:
        self.shares_work = shares_work  # with other processes
        self.on_turn: Callable[[], None] = lambda: None  # called when a turn that was asked for begins

    def ask_for_turn(self) -> None:
        """On any thread."""

    # On the interface's thread

    def takes_input(self) -> bool:
        return True

    def may_paint(self) -> bool:
        return True

    def may_animate(self) -> bool:
        return True

    def note_painting(self) -> None:
        """A picture has been painted."""

    # On the thread that computes

    def note_question(self, by_user: bool) -> None:
        """Work begins on a new question."""

    def may_work(self) -> bool:
        return True

    def rest(self) -> float:
        """Seconds to wait before the next step."""
        return 0.0
