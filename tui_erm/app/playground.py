"""The app: one state, one producer of results, and one surface that shows them together."""

import asyncio
from collections.abc import Awaitable, Callable, Iterable, Mapping, Sequence
from functools import partial
from pathlib import Path
from pkgutil import resolve_name
from typing import Any, ClassVar

from textual import events
from textual.app import App, SystemCommand
from textual.binding import Binding, BindingType
from textual.filter import LineFilter, NoColor
from textual.screen import Screen

from tui_erm.app.main_screen import MainScreen
from tui_erm.app.producer import Producer
from tui_erm.app.surface import Surface
from tui_erm.app.watcher import SECONDS_BETWEEN_LOOKS, Watcher
from tui_erm.charts.text import to_ascii
from tui_erm.core.live.results import Results
from tui_erm.errors import InputError
from tui_erm.files import scenarios
from tui_erm.notation import plain
from tui_erm.play import actions, changes, pacing
from tui_erm.screen import layout
from tui_erm.screen.scene import Scene
from tui_erm.screen.state import State

GRACE = 0.018  # seconds to wait for first results, before showing new settings without them
FRAME = 0.012  # the least time between two pictures
ANSWER = 0.15  # seconds after a change in which results are part of the answer to it
GUEST_SHARE = 0.1
# Imported on first use, which keeps Textual's dialog widgets off the first frame.
DIALOGS = {
    "type": "menus:type_value",
    "options": "menus:options",
    "lessons": "menus:choose_lesson",
    "help": "menus:show_help",
    "share": "sharing:menu",
    **{
        name: f"sharing:{name}"
        for name in ("save_scenario", "copy_command", "export_screen", "export_numbers", "export_sample")
    },
}


class Playground(App[None], inherit_bindings=False):
    TITLE = "tui-erm"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("ctrl+c,ctrl+q", "quit", show=False, priority=True),
        Binding("ctrl+z", "suspend", show=False, priority=True),
    ]
    CSS = """
    Surface { width: 100%; height: 100%; }
    MainScreen { overflow: hidden; }
    CommandPalette { background: transparent; }
    CommandPalette > Vertical { margin-top: 1; background: $background; }
    CommandPalette CommandInput { border: none; padding: 0 1; height: 1; }
    CommandPalette SearchIcon, CommandPalette LoadingIndicator { display: none !important; }
    CommandPalette #--input, CommandPalette CommandList { border: solid $primary !important; }
    OptionList > .option-list--option-highlighted { text-style: bold underline !important;
                                                    color: #ffffff !important; background: #005f87 !important; }
    """

    def __init__(self, state: State, flags: Mapping[str, object] | None = None, **options: Any) -> None:
        """`flags` are the command line's settings, which still override the file when it reloads."""
        super().__init__(**options)
        self.animation_level = "none"
        self.state, self._flags = state, dict(flags or {})
        self._question = layout.question(state)
        self._results = Results.blank(self._question)
        self.shown = self.scene  # what the user is looking at
        self.surface = Surface()
        self._producer = Producer(self._announce, GUEST_SHARE if state.guest else 1)
        self._painter: asyncio.TimerHandle | None = None
        self._ticker: asyncio.TimerHandle | None = None
        self._opening: Awaitable[object] | None = None
        self._urgent, self._painted, self._changed = True, 0.0, 0.0
        path = state.own and state.own.path
        self._watcher = Watcher(path) if path and path.suffix.lower() == ".toml" else None

    @property
    def scene(self) -> Scene:
        """The state, with only those results that belong to it."""
        return Scene(self.state, self._results.carried_to(self._question))

    @property
    def at_rest(self) -> bool:
        """Whether the screen shows the final results for the present state."""
        results = self.shown.results
        return self.shown.state is self.state and results.settled and results.question == self._question

    def get_default_screen(self) -> Screen[None]:
        self._events = asyncio.get_running_loop()
        return MainScreen(self)

    def get_line_filters(self) -> Sequence[LineFilter]:
        """Without Textual's conversion to true colour, whose codes are twice as long."""
        return [NoColor()] if self.no_color else []

    def get_system_commands(self, screen: Screen[Any]) -> Iterable[SystemCommand]:
        """Only our actions: Textual's own would let a guest write a screenshot to the host."""
        for action in actions.available(self.state) if isinstance(screen, MainScreen) else ():
            title = f"{action.title}  ({action.keys[0]})" if action.keys else action.title
            yield SystemCommand(self.spell(title), "", partial(self.perform, action))

    @property
    def ascii_only(self) -> bool:
        return self.state.look.ascii

    def spell(self, text: str) -> str:
        return to_ascii(text) if self.ascii_only else text

    def on_mount(self) -> None:
        self._apply_look()
        self._producer.ask(self._question)
        self._producer.start()
        self._schedule_tick()
        if self._watcher:
            self.set_interval(SECONDS_BETWEEN_LOOKS, self.reload_if_edited)

    def on_unmount(self) -> None:
        self._producer.stop()
        for timer in (self._painter, self._ticker):
            if timer:
                timer.cancel()

    # Changing the state

    async def on_event(self, event: events.Event) -> None:
        """Keys act at once and in order, so that those typed ahead reach the dialog that an earlier one opens."""
        fresh_key = isinstance(event, events.Key) and not event.is_forwarded and event.key not in ("ctrl+c", "ctrl+q")
        take = getattr(self.screen, "take", None) if fresh_key and self.screen_stack else None
        if not (take and take(event)):
            await super().on_event(event)
        if opening := self._opening:
            self._opening = None
            await opening

    def open(self, dialog: Screen[None]) -> None:
        self._opening = self.push_screen(dialog)

    def press(self, key: str) -> None:
        if action := actions.for_key(self.state, key):
            self.perform(action)

    def perform(self, action: actions.Action) -> None:
        effect = action.effect
        if not isinstance(effect, str):
            self.apply(lambda state: effect(Scene(state, self.scene.results)))
        elif effect in DIALOGS:
            self.attempt(resolve_name(f"{__package__}.{DIALOGS[effect]}"), self)
        else:
            self.call_next(self.run_action, effect)

    def apply(self, effect: Callable[[State], State]) -> None:
        """Whatever the user does next clears the last message."""
        self.attempt(lambda: self.change(effect(self.state.saying(""))))

    def attempt(self, work: Callable[..., object], *arguments: object) -> None:
        try:
            work(*arguments)
        except InputError as error:
            self.change(self.state.saying(str(error), warning=True))

    def change(self, state: State, by_user: bool = True) -> None:
        before, self.state = self.state, state
        if (question := layout.question(state)) != self._question:
            self._question = question
            self._producer.ask(question)
        if state.look != before.look:
            self._apply_look()
        if state.pace != before.pace:
            self._schedule_tick()
        if by_user:
            self._changed = self._events.time()
            self.repaint(0 if self._results.answers(question) else GRACE, urgent=True)

    def _apply_look(self) -> None:
        self.theme = "textual-light" if self.state.look.light else "textual-dark"

    def action_suspend(self) -> None:
        if not self.state.guest:
            self.action_suspend_process()

    # Time

    def _schedule_tick(self) -> None:
        if self._ticker:
            self._ticker.cancel()
        seconds = pacing.tick_seconds(self.state.pace)
        self._ticker = None if seconds is None else self._events.call_later(seconds, self.call_next, self._tick)

    def _tick(self) -> None:
        """A trial is let through once the one before it has been seen."""
        seen = self.shown.results.question == self._question and self.shown.results.run
        if seen and pacing.tick_seconds(self.state.pace):
            self.change(pacing.tick(self.state), by_user=False)
        else:
            self._schedule_tick()

    def _announce(self) -> None:
        self._events.call_soon_threadsafe(self.call_next, self._receive)

    def _receive(self) -> None:
        news = self._producer.take()
        if isinstance(news, Exception):
            cause = plain(f"{type(news).__name__}: {news}")[:140]
            self.change(
                self.state.saying(f"The simulation stopped ({cause}). Change a setting to go on.", warning=True)
            )
        elif news and news.answers(self._question):
            awaited = self._events.time() < self._changed + ANSWER or not self._results.answers(self._question)
            self._results = news
            self.repaint(urgent=awaited)

    # Painting

    def repaint(self, delay: float = 0, urgent: bool = False) -> None:
        """Requests collapse into one picture. An urgent one answers the user, so it jumps the link's queue."""
        self._urgent |= urgent
        due = max(self._events.time() + delay, self._painted + FRAME)
        if self._painter and self._painter.when() <= due:
            return
        if self._painter:
            self._painter.cancel()
        self._painter = self._events.call_at(due, self.call_next, self._paint)

    def _paint(self) -> None:
        self._painter = None
        if not (self.screen_stack and isinstance(self.screen, MainScreen)):
            return  # it is painted when the dialog closes
        link = getattr(self._driver, "link", None)
        if link and not link.has_room(self._urgent):
            self.repaint(0.025)
            return
        self.paint_now()

    def paint_now(self) -> None:
        with self._producer.held():
            self.shown, self._urgent = self.scene, False
            self.surface.show(layout.draw(self.shown, *self.size))
        self._painted = self._events.time()

    # The user's file

    async def reload_if_edited(self) -> None:
        if not (self._watcher and self._watcher.changed()):
            return
        try:
            origin = await asyncio.to_thread(scenarios.load, self._watcher.path)
            self.change(changes.reloaded(self.state, origin, self._flags))
        except InputError as error:
            where = str(error).removeprefix(f"{self._watcher.path.parent}/")
            self.change(self.state.saying(f"{where} The last good version stays.", warning=True))

    def wrote(self, path: Path) -> None:
        if self._watcher and path.resolve() == self._watcher.path.resolve():
            self._flags.clear()  # the file now holds what they said
        self.change(self.state.saying(f"Wrote {plain(str(path))}."))
