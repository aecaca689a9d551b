"""The actions that open a dialog, by name. The app imports this on first use, to keep it off the first frame."""

from tui_erm.ui.app import menus, sharing

OPENERS = {
    "type": menus.type_value,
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
