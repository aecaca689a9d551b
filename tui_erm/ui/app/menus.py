"""The actions that open a dialog, by name. The app imports this on first use, to keep it off the first frame."""

import textwrap
from collections.abc import Callable
from functools import partial

from msgspec.structs import replace

from tui_erm.core.scenario import Scenario
from tui_erm.ui import lessons
from tui_erm.ui.app import sharing
from tui_erm.ui.app.controller import Controller
from tui_erm.ui.app.dialogs import MENU_COLUMNS, Choice, Menu, Prompt
from tui_erm.ui.app.help import Help
from tui_erm.ui.app.palette import Palette
from tui_erm.ui.lessons import touring
from tui_erm.ui.screen import actions
from tui_erm.ui.state import changes, visits
from tui_erm.ui.state.controls import all_controls, main_controls, value_text
from tui_erm.ui.state.lesson import Playing
from tui_erm.ui.state.state import State


def type_value(app: Controller, name: str | None = None) -> None:
    name = name or app.state.focus
    focus = name if name in all_controls(app.state.scenario) else app.state.focus  # so that it explains itself
    setting = app.state.scenario.setting(name)
    about = f"{setting.help} It is now {value_text(app.state.scenario, name)}."

    def accept(text: str) -> None:
        if text.strip():
            app.change(changes.set_to(replace(app.state, focus=focus), name, text))

    app.open(Prompt(f"Set {setting.symbol}", about, "", accept))


def options(app: Controller) -> None:
    scenario, look = app.state.scenario, app.state.look
    choices: list[Choice] = [
        (_setting_label(scenario, name), partial(type_value, app, name))
        for name in all_controls(scenario)
        if name not in (*main_controls(scenario), "class") and (name != "holdout" or scenario.settings.select == name)
    ]
    choices += [
        ("Dark background" if look.light else "Light background, for projectors", partial(app.press, "b")),
        ("Unicode charts" if look.ascii else "ASCII only, for fonts without braille", partial(app.press, "g")),
        (f"Reset this {'step' if app.state.playing else 'scenario'} (z)", partial(app.press, "z")),
    ]
    app.open(Menu("Other settings", choices))


def _setting_label(scenario: Scenario, name: str) -> str:
    setting = scenario.setting(name)
    start = f"{setting.symbol:<10} {value_text(scenario, name):<8} "
    return textwrap.fill(setting.help, MENU_COLUMNS, initial_indent=start, subsequent_indent=" " * len(start))


def choose_lesson(app: Controller) -> None:
    def resume(place: Playing) -> None:
        app.change(touring.resume(visits.remembering(app.state), place))

    built_in = lessons.built_in().items()
    choices: list[Choice] = [(f"{title}\n{about}", partial(_begin, app, name)) for name, (title, about) in built_in]
    for place in touring.places_left(app.state):
        choices.append((f"Go back to {place.title}, step {place.index + 1}", partial(resume, place)))
    app.open(Menu("Lessons", choices))


def _begin(app: Controller, lesson: str) -> None:
    app.change(touring.begin(visits.remembering(app.state), lessons.load(lesson)))


def palette(app: Controller) -> None:
    """Every action, and every control, class, scenario and lesson, by each name that it goes by."""

    def changing(change: Callable[..., State], argument: object) -> Callable[[], None]:
        return lambda: app.apply(lambda scene: change(actions.showing_scenario(scene.state), argument))

    def type_in_view(name: str) -> None:
        app.change(actions.showing_scenario(app.state))
        type_value(app, name)

    state, scenario = app.state, app.state.scenario
    choices: list[Choice] = [
        (f"{action.title}  ({action.keys[0]})" if action.keys else action.title, partial(app.perform, action))
        for action in actions.available(state)
    ]
    for name in all_controls(scenario):
        label = _with_aliases(f"Set {scenario.setting(name).symbol}", name, scenario.setting(name).word)
        choices.append((label, partial(type_in_view, name)))
    for place, family in enumerate(scenario.families):
        choices.append((f"Class: {family.kind}", changing(changes.choose_class, place)))
    for name, title in visits.scenario_names(state).items():
        choices.append((_with_aliases(f"Scenario: {title}", name), changing(visits.open_scenario, name)))
    for name, (title, _) in lessons.built_in().items():
        choices.append((_with_aliases(f"Lesson: {title}", name), partial(_begin, app, name)))
    app.open(Palette(choices))


def _with_aliases(label: str, *aliases: str) -> str:
    return ", ".join([label, *(alias for alias in aliases if alias not in label.lower())])


OPENERS: dict[str, Callable[[Controller], None]] = {
    "type": type_value,
    "type_rule": partial(type_value, name="rule"),
    "options": options,
    "lessons": choose_lesson,
    "palette": palette,
    "help": lambda app: app.open(Help(app.state)),
    "share": sharing.menu,
    "save_scenario": sharing.save_scenario,
    "copy_command": sharing.copy_command,
    "export_screen": sharing.export_screen,
    "export_numbers": sharing.export_numbers,
    "export_sample": sharing.export_sample,
}
