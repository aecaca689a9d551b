"""The actions that keep or share the screen. Each takes the screen as it was when the action began."""

import io
import os
from collections.abc import Callable
from functools import partial
from pathlib import Path

from msgspec.structs import replace

from tui_erm.errors import InputError
from tui_erm.files.scenarios import to_toml
from tui_erm.files.write import write_atomically
from tui_erm.notation import plain
from tui_erm.ui.app.controller import Controller
from tui_erm.ui.app.dialogs import Choice, Menu, Prompt, Reader
from tui_erm.ui.screen import figure, share, shell

Content = Callable[[Path | None], str | bytes]  # of the file at that path, or of a download
DRAWING = "A figure is being drawn."


def menu(app: Controller) -> None:
    choices: list[Choice] = [
        ("Save the scenario, to reopen as it is now (TOML)", partial(app.attempt, save_scenario, app)),
        ("Copy the command line that reproduces this screen", partial(app.attempt, copy_command, app)),
        ("Export the screen (SVG)", partial(app.attempt, export_screen, app)),
        ("Export this view's numbers (CSV)", partial(app.attempt, export_numbers, app)),
        ("Export the sample's points (CSV)", partial(app.attempt, export_sample, app)),
        ("Export a figure, for slides (PDF, PNG or SVG)", partial(app.attempt, export_figure, app)),
        *app.further_sharing(),
    ]
    app.open(Menu("Keep and share", choices))


def copy_command(app: Controller) -> None:
    scene = app.shown
    if app.state.guest and (path := scene.scenario.path):  # the host's folders are none of a guest's business
        scene = replace(scene, state=replace(scene.state, scenario=replace(scene.scenario, path=Path(path.name))))
    words = share.command_words(scene)
    app.copy_to_clipboard(shell.join(words))
    note = "Sent to your clipboard. That can fail silently, so here it is, to select with shift held:"
    rows = shell.rows(words, max(app.size.width, 80) - 8)
    body = "\n".join([note, "", *map(plain, rows), ""])
    app.open(Reader("Command line", body))


def save_scenario(app: Controller) -> None:
    scenario = share.as_shown(app.shown)
    _keep(app, "Save the scenario", "-saved.toml", lambda path: to_toml(scenario, path and path.resolve().parent))


def export_figure(app: Controller) -> None:
    """A file's name says which kind it is. A download has no name to ask for, so its kind is asked instead."""
    draw, heading = figure.planned(app.shown), "Export a figure"
    name = _file_name(app, f"-{app.state.scenario.display.view}")

    def write(path: Path) -> None:
        kind = figure.kind_of(path)
        app.in_background(DRAWING, lambda: write_atomically(path, draw().as_bytes(kind)), lambda _: app.wrote(path))

    def send(kind: str) -> None:
        app.in_background(DRAWING, lambda: draw().as_bytes(kind), partial(_download, app, f"{name}.{kind}"))

    if app.state.guest:
        app.open(Menu(heading, [(kind.upper(), partial(app.attempt, send, kind)) for kind in figure.KINDS]))
    else:
        _ask_where(app, heading, f"{name}.pdf", write)


def export_screen(app: Controller) -> None:
    picture = share.svg(app.shown, max(app.size.width, 80), max(app.size.height, 24))
    _keep(app, "Export the screen", ".svg", lambda _: picture)


def export_numbers(app: Controller) -> None:
    table = share.numbers_csv(app.shown)
    heading = "Export the numbers" + ("" if share.is_finished(app.shown) else " so far: trials are unfinished")
    _keep(app, heading, f"-{app.state.scenario.display.view}.csv", lambda _: table)


def export_sample(app: Controller) -> None:
    table = share.sample_csv(app.shown)
    _keep(app, "Export the sample", "-sample.csv", lambda _: table)


def _file_name(app: Controller, ending: str) -> str:
    return Path(app.state.scenario.name).stem.removesuffix("-saved") + ending


def _keep(app: Controller, heading: str, ending: str, content: Content) -> None:
    if app.state.guest:
        _download(app, _file_name(app, ending), content(None))
    else:
        ask_path(app, heading, _file_name(app, ending), content)


def _download(app: Controller, name: str, data: str | bytes) -> None:
    app.deliver_binary(io.BytesIO(data.encode() if isinstance(data, str) else data), save_filename=name)
    app.change(app.state.saying(f"Sent {plain(name)} to your browser's downloads."))


def ask_path(app: Controller, heading: str, name: str, content: Content) -> None:
    def write(path: Path) -> None:
        write_atomically(path, content(path))
        app.wrote(path)

    _ask_where(app, heading, name, write)


def _ask_where(app: Controller, heading: str, name: str, write: Callable[[Path], None]) -> None:
    def accept(text: str) -> Callable[[], object] | None:
        if not text.strip() or "\0" in text:
            raise InputError("Type a file name.")
        path = Path(os.path.expanduser(text.strip()))  # noqa: PTH111 - Path.expanduser raises for an unknown user
        if os.path.isdir(path):  # noqa: PTH112 - Path.is_dir raises on overlong names
            raise InputError(f"{plain(text)} is a folder. Add a file name.")
        path = path if path.suffix else path.with_suffix(Path(name).suffix)
        if not os.path.lexists(path):
            write(path)
            return None
        choices: list[Choice] = [("No, keep it", lambda: None), ("Yes, replace it", lambda: app.attempt(write, path))]
        return lambda: app.open(Menu("Replace the file?", choices, f"{plain(str(path))} exists."))

    app.open(Prompt(heading, "File name:", name, accept))
