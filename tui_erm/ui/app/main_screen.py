"""The screen under every dialog: it turns Textual's events into the playground's actions."""

from functools import partial

from textual import events
from textual.app import ComposeResult
from textual.screen import Screen

from tui_erm.ui.app.controller import Controller
from tui_erm.ui.charts.canvas import Spot
from tui_erm.ui.lessons.keys import typing
from tui_erm.ui.screen import mouse
from tui_erm.ui.state.state import State

RIGHT_BUTTON = 3


class MainScreen(Screen[None], inherit_bindings=False):
    ALLOW_SELECT = False
    DEFAULT_CSS = "MainScreen { overflow: hidden; }"

    def __init__(self, playground: Controller) -> None:
        super().__init__()
        self.playground = playground
        self._held: tuple[Spot, State, tuple[int, int] | None] | None = None  # where, from what state, and until moved

    def compose(self) -> ComposeResult:
        yield self.playground.surface

    def take(self, key: events.Key) -> bool:
        self._held = None
        name = key.character if key.is_printable and key.character else key.key
        if effect := typing(self.playground.state, name):
            self.playground.apply(effect)
        else:
            self.playground.press(name)
        return True

    def on_resize(self) -> None:
        self.playground.paint()

    def on_screen_resume(self) -> None:
        self.playground.paint()

    def _spot(self, event: events.MouseEvent) -> Spot | None:
        if self.playground.shown.state is not self.playground.state:  # keys came first, and are not drawn yet
            self.playground.paint()
        return self.playground.surface.canvas.spot_at(event.screen_x, event.screen_y)

    def on_mouse_down(self, event: events.MouseDown) -> None:
        app, spot, x, y = self.playground, self._spot(event), event.screen_x, event.screen_y
        self._held = None
        if spot is None or not self.is_active:
            return
        if key := mouse.key_at(app.state, spot):
            app.press(key)
        else:
            right_button = event.button == RIGHT_BUTTON
            self._held = None if right_button else (spot, app.state, (x, y))
            app.apply(partial(mouse.press, spot=spot, x=x, y=y, right_button=right_button))

    def on_mouse_move(self, event: events.MouseMove) -> None:
        if self._held and event.button and (event.screen_x, event.screen_y) != self._held[2]:
            self._held = (*self._held[:2], None)
            self.playground.apply(partial(mouse.drag, spot=self._held[0], x=event.screen_x, y=event.screen_y))

    def on_mouse_up(self) -> None:
        held, self._held = self._held, None
        if held and held[2] and not self.playground.state.message:
            self.playground.apply(partial(mouse.click, spot=held[0], before=held[1]))

    def on_mouse_scroll_up(self, event: events.MouseScrollUp) -> None:
        self._scroll(event, 1)

    def on_mouse_scroll_down(self, event: events.MouseScrollDown) -> None:
        self._scroll(event, -1)

    def _scroll(self, event: events.MouseEvent, direction: int) -> None:
        if spot := self._spot(event):
            self.playground.apply(partial(mouse.scroll, spot=spot, direction=direction))
