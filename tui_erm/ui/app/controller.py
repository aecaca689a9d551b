"""The heart of the app: one state, one producer of results, and one surface that shows them together."""

import asyncio
import os
import time
import unicodedata
from collections.abc import Awaitable, Callable, Mapping
from functools import partial
from pathlib import Path
from typing import Any

from msgspec.structs import replace
from textual.app import App
from textual.screen import Screen

from tui_erm.core.live.results import Results
from tui_erm.errors import InputError
from tui_erm.notation import plain
from tui_erm.ui.app.painter import Painter
from tui_erm.ui.app.producer import Producer
from tui_erm.ui.app.scheduler import Scheduler
from tui_erm.ui.app.surface import Surface
from tui_erm.ui.app.watcher import SECONDS_BETWEEN_LOOKS, Watcher
from tui_erm.ui.lessons import marking
from tui_erm.ui.screen import actions, layout
from tui_erm.ui.state import changes, pacing
from tui_erm.ui.state.action import Action, Effect
from tui_erm.ui.state.scene import Scene
from tui_erm.ui.state.state import State
from tui_erm.ui.views import applies, paced, view_of

ANSWER = 0.15  # seconds after a change in which results are part of the answer to it


def _is_non_latin_letter(key: str) -> bool:
    return len(key) == 1 and unicodedata.category(key)[0] in "LM" and "LATIN" not in unicodedata.name(key, "")


class Controller(App[None]):
    """All that the screens and dialogs may ask of the app. It knows none of them, so that they can import it."""

    def __init__(
        self,
        state: State,
        flags: Mapping[str, object] | None = None,
        scheduler: Scheduler | None = None,
        **options: Any,
    ) -> None:
        """`flags` are the command line's settings, which still override the file when it reloads."""
        super().__init__(**options)
        self.animation_level = "none"
        state = paced(state)
        self.state, self.surface = replace(state, animated=True), Surface()
        self._question = layout.question(state)
        self._results = Results.blank(self._question)
        self.shown = self.scene  # what the user is looking at
        self._scheduler = scheduler or Scheduler()
        self._producer = Producer(self._announce, self._scheduler)
        self._painter = Painter(partial(self.call_next, self.paint), self._may_paint)
        self._watcher = None if state.guest or state.playing else Watcher.of(state.custom, flags or {})
        self._ticker: asyncio.TimerHandle | None = None
        self._view_ticker: asyncio.TimerHandle | None = None
        self._opening: Awaitable[object] | None = None
        self._changed = 0.0
        self._busy = False  # with work in the background

    @property
    def scene(self) -> Scene:
        """The state, with only those results that belong to it."""
        return Scene(self.state, self._results.carried_to(self._question))

    def on_mount(self) -> None:
        self._events = asyncio.get_running_loop()
        self._apply_look()
        self._producer.ask(self._question)
        self._producer.start()
        self._schedule_tick()
        if self._watcher:
            self.set_interval(SECONDS_BETWEEN_LOOKS, partial(self._reload_if_edited, self._watcher))

    def on_unmount(self) -> None:
        self._producer.stop()
        self._painter.cancel()
        for timer in (self._ticker, self._view_ticker):
            if timer:
                timer.cancel()

    # Changing the state

    def open(self, dialog: Screen[None]) -> None:
        self._opening = self.push_screen(dialog)

    def press(self, key: str) -> None:
        if action := actions.for_key(self.state, key):
            self.perform(action)
        elif _is_non_latin_letter(key):
            self.warn("The letter keys need a Latin keyboard layout, such as English.")

    def perform(self, action: Action) -> None:
        """An action may open a dialog, so this is left to the playground."""
        raise NotImplementedError

    def apply(self, effect: Effect) -> None:
        """Whatever the user does next clears the last message."""
        self.attempt(lambda: self.change(effect(Scene(self.state.saying(""), self.scene.results))))

    def attempt(self, work: Callable[..., object], *arguments: object) -> None:
        try:
            work(*arguments)
        except InputError as error:
            self.warn(str(error))

    def in_background(self, notice: str, work: Callable[[], Any], then: Callable[[Any], object]) -> None:
        """Do slow work on a thread, and hand its result to `then`. One at a time, so that a guest can pile up none."""
        if self._busy:
            raise InputError(f"{notice} Try again in a moment.")

        async def finish() -> None:
            try:
                then(await asyncio.to_thread(work))
            except InputError as error:
                self.warn(str(error))
            self._busy = False

        self._busy = True
        self.change(self.state.saying(notice))
        self.run_worker(finish())

    def warn(self, message: str) -> None:
        self.change(self.state.saying(message, warning=True))

    def change(self, state: State, by_user: bool = True) -> None:
        state = paced(state)
        before, self.state = self.state, state
        if (question := layout.question(state)) != self._question:
            self._question = question
            self._producer.ask(question, by_user)
        if state.look != before.look:
            self._apply_look()
        if state.pace != before.pace:
            self._schedule_tick()
        if by_user:
            self._changed = time.monotonic()
            self._painter.request(0 if self._results.answers(question) else self._scheduler.grace, urgent=True)

    def _apply_look(self) -> None:
        self.theme = "textual-light" if self.state.look.light else "textual-dark"

    def further_sharing(self) -> list[tuple[str, Callable[[], object]]]:
        """What a server adds to the menu of things to keep and share."""
        return []

    def wrote(self, path: Path) -> None:
        if self._watcher:
            self._watcher.note_save(path)
        self.change(self.state.saying(f"Wrote {plain(str(path))}."))

    async def _reload_if_edited(self, watcher: Watcher) -> None:
        try:
            if origin := await watcher.edited():
                self.change(changes.reloaded(self.state, origin, watcher.flags))
        except InputError as error:
            folder = f"{watcher.path.parent}{os.sep}"
            self.warn(f"{str(error).removeprefix(folder)} The last good version stays.")

    # Streaming

    def _later(self, seconds: float, work: Callable[[], None]) -> asyncio.TimerHandle:
        return asyncio.get_running_loop().call_later(seconds, self.call_next, work)

    def _schedule_tick(self) -> None:
        if self._ticker:
            self._ticker.cancel()
        seconds = pacing.tick_seconds(self.state.pace)
        self._ticker = None if seconds is None else self._later(seconds, self._tick)

    def _tick(self) -> None:
        """A trial is let through once the one before it has been seen."""
        seen = self.shown.results.question == self._question and self.shown.results.scores
        if seen and pacing.tick_seconds(self.state.pace):
            self.change(pacing.tick(self.state), by_user=False)
        else:
            self._schedule_tick()

    def _view_tick_seconds(self) -> float | None:
        return view_of(self.state).tick_seconds(self.scene) if applies(self.state) else None

    def _schedule_view_tick(self) -> None:
        """A view moves on only once its last picture has been painted, so a slow link slows it down."""
        if self._view_ticker is None and (seconds := self._view_tick_seconds()) is not None:
            self._view_ticker = self._later(seconds, self._tick_view)

    def _tick_view(self) -> None:
        self._view_ticker = None
        if not self._scheduler.may_animate():
            self._scheduler.ask_for_turn()
            self._schedule_view_tick()
        elif self._view_tick_seconds() is not None:
            self.change(view_of(self.state).tick(self.scene), by_user=False)
            self._painter.request()

    def _announce(self) -> None:
        self._events.call_soon_threadsafe(self.call_next, self._receive)

    def _receive(self) -> None:
        news = self._producer.take()
        if isinstance(news, Exception):
            cause = plain(f"{type(news).__name__}: {news}")[:140]
            self.warn(f"The simulation stopped ({cause}). Change a setting to go on.")
        elif news and news.answers(self._question):
            awaited = time.monotonic() < self._changed + ANSWER or not self._results.answers(self._question)
            self._results = news
            self._painter.request(urgent=awaited)

    def _may_paint(self, urgent: bool) -> bool:
        link = getattr(self._driver, "link", None)
        return (link is None or link.has_room(urgent)) and self._scheduler.may_paint()

    def paint(self) -> None:
        """Under a dialog, the picture waits until that closes."""
        resized = self.surface.canvas.cells.shape[:0:-1] != self.size
        if self.screen_stack and (resized or len(self.screen_stack) == 1):
            with self._producer.held():
                self.state = marking.recorded(self.scene)
                self.shown = self.scene
                self.surface.show(layout.draw(self.shown, *self.size))
            self._scheduler.note_painting()
            self._schedule_view_tick()
