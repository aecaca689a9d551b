"""The actions that open a dialog to change a setting or start a lesson."""

from dataclasses import replace
from functools import partial

from tui_erm.core.settings import SETTINGS
from tui_erm.ui import lessons
from tui_erm.ui.app.controller import Controller
from tui_erm.ui.app.dialogs import Choice, Menu, Prompt
from tui_erm.ui.app.help import Help
from tui_erm.ui.app.palette import Palette
from tui_erm.ui.lessons import touring
from tui_erm.ui.lessons.lesson import Playing
from tui_erm.ui.screen import actions
from tui_erm.ui.state import changes
from tui_erm.ui.state.controls import all_controls, main_controls, value_text


def type_value(app: Controller, name: str | None = None) -> None:
    name = name or app.state.focus
    focus = name if name in all_controls(app.state.scenario) else app.state.focus  # so that it explains itself
    setting = SETTINGS[name]
    about = f"{setting.help} It is now {value_text(app.state.scenario, name)}."

    def accept(text: str) -> None:
        if text.strip():
            app.change(changes.set_to(replace(app.state, focus=focus), name, text))

    app.open(Prompt(f"Set {setting.symbol}", about, "", accept, app.spell))


def options(app: Controller) -> None:
    scenario, look = app.state.scenario, app.state.look
    choices: list[Choice] = [
        (f"{name:<8}{value_text(scenario, name):<7} {SETTINGS[name].help}", partial(type_value, app, name))
        for name in all_controls(scenario)
        if name not in (*main_controls(scenario), "class") and (name != "holdout" or scenario.settings.select == name)
    ]
    choices += [
        ("Dark background" if look.light else "Light background, for projectors", partial(app.press, "b")),
        ("Unicode charts" if look.ascii else "ASCII only, for fonts without braille", partial(app.press, "g")),
    ]
    app.open(Menu("Other settings", choices, app.spell))


def choose_lesson(app: Controller) -> None:
    def begin(name: str) -> None:
        app.change(touring.begin(app.state, lessons.load(name)))

    def resume(place: Playing) -> None:
        app.change(touring.begin(app.state, place.lesson, place.index))

    choices = [(f"{title}\n   {about}", partial(begin, name)) for name, (title, about) in lessons.built_in().items()]
    for place in touring.places_left(app.state):
        choices.append((f"Go back to {place.title}, step {place.index + 1}", partial(resume, place)))
    app.open(Menu("Lessons", choices, app.spell))


def palette(app: Controller) -> None:
    choices = [
        (f"{action.title}  ({action.keys[0]})" if action.keys else action.title, partial(app.perform, action))
        for action in actions.available(app.state)
    ]
    app.open(Palette(choices, app.spell))


def show_help(app: Controller) -> None:
    app.open(Help(app.state, app.spell))
