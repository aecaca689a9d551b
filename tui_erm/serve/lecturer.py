"""The lecturer's own playground under `--lead`. It runs in the server's event loop, and tells the class its place."""

import asyncio
import time
from functools import partial
from typing import Any

from msgspec.structs import replace

from tui_erm.serve import counts
from tui_erm.serve.classroom import Classroom, Welcome
from tui_erm.ui.app.dialogs import Choice, Menu
from tui_erm.ui.app.launch import for_this_locale, prepared
from tui_erm.ui.app.playground import Playground
from tui_erm.ui.app.scheduler import Scheduler
from tui_erm.ui.app.sharing import ask_path
from tui_erm.ui.lessons import marking
from tui_erm.ui.lessons.together import moves
from tui_erm.ui.lessons.together.keys import END
from tui_erm.ui.screen import layout
from tui_erm.ui.state.action import Action
from tui_erm.ui.state.scene import Scene
from tui_erm.ui.state.state import State

COUNTING_SECONDS = 0.25
REPEATING_SECONDS = 2.0  # between cues that only bring a chart up to date, since each repaints every screen


async def lead(state: State, classroom: Classroom, welcome: Welcome) -> int:
    """Returns the exit status, once the lecturer has ended the class."""
    state = replace(for_this_locale(state), guest=False, limit=None)
    state = moves.having(state, leading=True, invitation=welcome.way_in)
    with prepared(LecturerPlayground, state.saying(welcome.warning, warning=True), classroom=classroom) as app:
        await app.run_async()
    return app.return_code or 0


class LecturerScheduler(Scheduler):
    """The lecturer's simulation would take a core from a class that is painting a new step."""

    _rush: asyncio.Task[None] | None = None

    def wait_for(self, rush: asyncio.Task[None]) -> None:
        self._rush = rush
        rush.add_done_callback(lambda _: self.on_turn())

    def may_work(self) -> bool:
        return self._rush is None or self._rush.done()


class LecturerPlayground(Playground):
    def __init__(self, state: State, classroom: Classroom, **options: Any) -> None:
        self._yielding = LecturerScheduler()
        super().__init__(state, scheduler=self._yielding, **options)
        self._classroom = classroom
        self._cue, self._cued_at = moves.together_in(state).cue, 0.0
        self._yielding.wait_for(classroom.lead(self._cue))

    def on_mount(self) -> None:
        self.set_interval(COUNTING_SECONDS, self._keep_up)

    def change(self, state: State, by_user: bool = True) -> None:
        """The class is told first, so that it need not wait for this screen."""
        state = moves.checked(state, self.state)
        if layout.question(state) == self._question:  # so an answer goes out with its reveal
            state = marking.recorded(Scene(state, self._results.carried_to(self._question)))
        state = self._counted(state)
        self._tell_class(state)
        super().change(state, by_user)

    def paint(self) -> None:
        super().paint()  # which may have found the answer
        self._keep_up()

    def _counted(self, state: State) -> State:
        state, seats = moves.led(state), self._classroom.seats
        cue = moves.together_in(state).cue
        cue = replace(cue, guesses=seats.guesses(cue.index))
        return moves.having(state, cue=cue, results=seats.results(cue.index), guests=self._classroom.guests)

    def _keep_up(self) -> None:
        if (state := self._counted(self.state)).together != self.state.together:
            self.state = state
            self._painter.request()
        self._tell_class(state)

    def _tell_class(self, state: State) -> None:
        cue = moves.together_in(state).cue
        if cue.stage == "asked":
            cue = replace(cue, guesses=())
        is_news = cue.place != self._cue.place or (cue.answer and not self._cue.answer)
        if cue != self._cue and (is_news or time.monotonic() > self._cued_at + REPEATING_SECONDS):
            self._cue, self._cued_at = cue, time.monotonic()
            self._yielding.wait_for(self._classroom.lead(cue))

    def further_sharing(self) -> list[Choice]:
        return [("Save the class's counts (CSV)", self._save_counts)]

    def _save_counts(self) -> None:
        lesson, seats = moves.place_in(self.state).lesson, self._classroom.seats
        ask_path(self, "Save the class's counts", "counts.csv", lambda _: counts.as_csv(lesson, seats))

    def perform(self, action: Action) -> None:
        if action.effect == END.effect:
            self._offer_to_end()
        else:
            super().perform(action)

    def _offer_to_end(self) -> None:
        choices: list[Choice] = [
            ("No, go on", lambda: None),
            ("Yes, end it", partial(self.exit, return_code=0)),
            *self.further_sharing(),
        ]
        self.open(Menu("End the class?", choices, "Every guest's playground closes, and the counts go."))

    def action_suspend(self) -> None:
        self.warn("Suspending would freeze every guest's playground.")
