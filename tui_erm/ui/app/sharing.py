"""The actions that keep or share the screen. Each takes the screen as it was when the action began."""

import os
import shlex
from collections.abc import Callable
from functools import partial
from pathlib import Path

from tui_erm.errors import InputError
from tui_erm.files.scenarios import to_toml
from tui_erm.files.write import write_atomically
from tui_erm.notation import plain
from tui_erm.ui.app.controller import Controller
from tui_erm.ui.app.dialogs import Choice, Menu, Prompt, Reader
from tui_erm.ui.screen import share


def menu(app: Controller) -> None:
    choices: list[Choice] = [
        ("Save the scenario, to reopen as it is now (TOML)", partial(app.attempt, save_scenario, app)),
        ("Copy the command line that reproduces this screen", partial(app.attempt, copy_command, app)),
        ("Export the screen (SVG)", partial(app.attempt, export_screen, app)),
        ("Export this view's numbers (CSV)", partial(app.attempt, export_numbers, app)),
        ("Export the sample's points (CSV)", partial(app.attempt, export_sample, app)),
    ]
    app.open(Menu("Keep and share", choices, app.spell))


def copy_command(app: Controller) -> None:
    command = share.command_line(app.shown)
    app.copy_to_clipboard(command)
    note = (
        "Sent to your clipboard. That can fail silently over SSH or in tmux, so here it is, to select with shift held:"
    )
    rows = [""]
    for word in map(shlex.quote, shlex.split(command)):  # rows that still run when pasted together
        if rows[-1] and len(rows[-1]) + len(word) > max(app.size.width, 80) - 8:
            rows[-1:] = [rows[-1] + "\\", ""]
        rows[-1] += plain(word) + " "
    body = "\n".join([note, "", *rows, ""])
    app.open(Reader("Command line", body, app.spell))


def save_scenario(app: Controller) -> None:
    scenario = share.as_shown(app.shown)
    _ask_path(app, "Save the scenario", "-saved.toml", lambda path: to_toml(scenario, path.parent))


def export_screen(app: Controller) -> None:
    picture = share.svg(app.shown, max(app.size.width, 80), max(app.size.height, 24))
    _ask_path(app, "Export the screen", ".svg", lambda _: picture)


def export_numbers(app: Controller) -> None:
    table = share.numbers_csv(app.shown)
    _ask_path(app, "Export the numbers", f"-{app.state.scenario.display.view}.csv", lambda _: table)


def export_sample(app: Controller) -> None:
    table = share.sample_csv(app.shown)
    _ask_path(app, "Export the sample", "-sample.csv", lambda _: table)


def _ask_path(app: Controller, heading: str, ending: str, content: Callable[[Path], str]) -> None:
    def write(path: Path) -> None:
        write_atomically(path, content(path))
        app.wrote(path)

    def accept(text: str) -> Callable[[], object] | None:
        if not text.strip() or "\0" in text:
            raise InputError("Type a file name.")
        path = Path(os.path.expanduser(text.strip()))  # noqa: PTH111 - Path.expanduser raises for an unknown user
        if os.path.isdir(path):  # noqa: PTH112 - Path.is_dir raises on overlong names
            raise InputError(f"{plain(text)} is a folder. Add a file name.")
        path = path if path.suffix else path.with_suffix(Path(f"x{ending}").suffix)
        if not os.path.lexists(path):
            write(path)
            return None
        choices: list[Choice] = [("No, keep it", lambda: None), ("Yes, replace it", lambda: app.attempt(write, path))]
        return lambda: app.open(Menu("Replace the file?", choices, app.spell, f"{plain(str(path))} exists."))

    name = Path(app.state.scenario.name).stem.removesuffix("-saved") + ending
    app.open(Prompt(heading, "File name:", name, accept, app.spell))
