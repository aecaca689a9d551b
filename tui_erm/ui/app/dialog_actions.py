"""The actions that open a dialog, by name. The app imports this on first use, to keep it off the first frame."""

from collections.abc import Callable
from functools import partial

from tui_erm.ui.app import menus, sharing

OPENERS: dict[str, Callable[..., None]] = {
    "type": menus.type_value,
    "type_rule": partial(menus.type_value, name="rule"),
    "options": menus.options,
    "lessons": menus.choose_lesson,
    "palette": menus.palette,
    "help": menus.show_help,
    "share": sharing.menu,
    "save_scenario": sharing.save_scenario,
    "copy_command": sharing.copy_command,
    "export_screen": sharing.export_screen,
    "export_numbers": sharing.export_numbers,
    "export_sample": sharing.export_sample,
}
