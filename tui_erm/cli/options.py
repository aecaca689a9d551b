"""The flags that commands share, made from the table of settings."""

import re
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import click

from tui_erm.cli import tables
from tui_erm.core.settings import (
    DEFAULT_TRIALS,
    SAMPLE_SETTINGS,
    SETTINGS,
    TRIALS,
    VIEW_NAMES,
    WORKERS,
    Setting,
    whole_from,
)
from tui_erm.errors import InputError
from tui_erm.notation import flag_of, quoted

if TYPE_CHECKING:
    from tui_erm.core.scenario import Scenario

Decorator = Callable[[Any], Any]
_METAVARS = {
    "class": "KIND",
    "hypotheses": "K|2^K|inf",
    "ties": "RULE",
    "noise": "P",
    "k": "INTERVALS",
    "sample": "I",
    "claimed": "K",
    "select": "srm|holdout",
    "holdout": "SHARE",
    "shift": "SHARE",
}


def read_by(reader: Callable[[str], Any]) -> Callable[[click.Context, click.Parameter, object], Any]:
    """For a flag that is no setting, but takes numbers as the settings do."""

    def read(context: click.Context, parameter: click.Parameter, value: object) -> Any:
        try:
            return None if value is None else reader(str(value))
        except InputError as error:
            raise InputError(f"{parameter.opts[0]}: {error}.") from None

    return read


def together(*decorators: Decorator) -> Decorator:
    def decorate(command: Any) -> Any:
        for decorator in reversed(decorators):
            command = decorator(command)
        return command

    return decorate


def flag(setting: Setting, **options: Any) -> Decorator:
    metavar = _METAVARS.get(setting.name, setting.name[0].upper())
    name = "class_" if setting.name == "class" else setting.name
    return click.option(flag_of(setting.name), name, metavar=metavar, help=setting.help, type=str, **options)


settings = together(
    *(flag(setting) for name, setting in SETTINGS.items() if name not in SAMPLE_SETTINGS),
    *tables.FLAGS,
)
trials = flag(TRIALS, default=str(DEFAULT_TRIALS), show_default=True)
output_format = click.option("--format", "style", type=click.Choice(["table", "json", "csv"]), default="table")
experiment = together(click.argument("scenario"), settings, trials, flag(WORKERS, default="1"), output_format)
look = together(
    click.option("--light", is_flag=True, help="A light background, for projectors."),
    click.option("--ascii", "ascii_only", is_flag=True, help="Draw in ASCII only."),
)
screen = together(
    click.option("--view", type=click.Choice(VIEW_NAMES), help="The view to open."),
    flag(SETTINGS["sample"]),
    click.option("--failing/--no-failing", default=None, help=SETTINGS["failing"].help),
    click.option("--truth/--no-truth", default=None, help="Show the truth, or only what a learner sees."),
    click.option(
        "--step", callback=read_by(whole_from(0, 20)), metavar="I", help="The Proof view's selected step, from 0."
    ),
    click.option("--board", metavar="POINTS", help="The VC view's board, as a copied command line gives it."),
    look,
)


def open_screen(source: str, flags: dict[str, Any]) -> tuple["Scenario", "Scenario", dict[str, Any]]:
    """The scenario as the flags make it, the scenario before them, and the flags that are settings."""
    from tui_erm.api import load
    from tui_erm.cli.output import progress_bar
    from tui_erm.core.theory.board import Board

    settings = {name.removesuffix("_"): value for name, value in flags.items()}
    display = {name: settings.pop(name) for name in ("view", "truth", "step", "board")}
    display["board"] = None if display["board"] is None else Board.from_flag(display["board"])
    display["intro"] = None if settings["sample"] is None else False
    with progress_bar("Reading") as progress:
        origin = load(source, progress=progress, **{key: settings.pop(key) for key in tables.KEYS})
    chosen = origin.changed(settings).showing(**{name: value for name, value in display.items() if value is not None})
    return chosen, origin, settings


def screen_size(text: str) -> tuple[int, int]:
    from tui_erm.ui.screen.layout import LARGEST, SMALLEST

    found = re.fullmatch(r"([0-9]{1,5})[xX×]([0-9]{1,5})", text.strip())
    size = (int(found[1]), int(found[2])) if found else (0, 0)
    if not all(low <= length <= high for low, length, high in zip(SMALLEST, size, LARGEST, strict=True)):
        raise InputError(f"--size {quoted(text)} must be COLUMNSxROWS, from 80x24 to {LARGEST[0]}x{LARGEST[1]}.")
    return size
