"""The flags that commands share, made from the table of settings."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import click
from msgspec.structs import replace

from tui_erm.cli.output import progress_bar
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
from tui_erm.notation import OUR_SPELLINGS, flag_of

if TYPE_CHECKING:
    from tui_erm.ui.state.state import State

Decorator = Callable[[Any], Any]
_METAVARS = {
    "class": "KIND",
    "hypotheses": "K|2^K|inf",
    "ties": "RULE",
    "noise": "P",
    "sample": "I",
    "claimed": "K",
    "bound": "NAME",
    "test": "M",
    "select": "srm|holdout|cv",
    "tune": "PARAMETER",
    "folds": "K",
    "holdout": "SHARE",
    "shift": "SHARE",
}


def number(name: str, reader: Callable[[str], Any], metavar: str, **options: Any) -> Decorator:
    """A flag that is no setting, but takes numbers as the settings do."""

    def read(context: click.Context, parameter: click.Parameter, value: object) -> Any:
        try:
            return None if value is None else reader(str(value))
        except InputError as error:
            raise InputError(f"{name}: {error}.") from None

    return click.option(name, callback=read, metavar=metavar, **options)


def together(*decorators: Decorator) -> Decorator:
    def decorate(command: Any) -> Any:
        for decorator in reversed(decorators):
            command = decorator(command)
        return command

    return decorate


def flag(setting: Setting, **options: Any) -> Decorator:
    if setting.is_switch:
        dashed = setting.name.replace("_", "-")
        return click.option(f"--{dashed}/--no-{dashed}", default=None, help=setting.help)
    options.setdefault("metavar", _METAVARS.get(setting.name, setting.name[0].upper()))
    name = "class_" if setting.name == "class" else setting.name
    spellings = [flag_of(setting.name), *["-N"] * (setting.name == "n")]  # every formula has a capital
    spellings += [flag_of(theirs) for theirs, ours in OUR_SPELLINGS.items() if ours == name]
    return click.option(*spellings, name, help=setting.help, type=str, **options)


class TakesParameters(click.Command):
    """A command with a flag for each parameter of a class. They are added late, since the classes import NumPy."""

    has_them = False

    def get_params(self, ctx: click.Context) -> list[click.Parameter]:
        from tui_erm.core.learners.registry import FAMILIES, PARAMETERS, kinds_taking, meanings_of

        if not self.has_them:
            self.has_them = True
            for name, parameter in PARAMETERS.items():
                if name not in SETTINGS:
                    default = getattr(FAMILIES[kinds_taking(name)[0]](), name)
                    metavar = "N" if isinstance(default, int) else "X"
                    flag(replace(parameter, help=meanings_of(name)), metavar=metavar)(self)
        return super().get_params(ctx)


def _names(context: click.Context, parameter: click.Parameter, given: tuple[str, ...]) -> tuple[str, ...] | None:
    return given or None


table = together(
    click.option("--label", metavar="COLUMN", help="A table's label column: its name, its position from 1, or last."),
    click.option(
        "--positive",
        metavar="VALUE",
        multiple=True,
        callback=_names,
        help='What is +1: a label, a list such as 7,8, or a cut such as ">100".',
    ),
    click.option("--ignore", metavar="A,B", multiple=True, callback=_names, help="Columns to leave out."),
    click.option("--use", metavar="A,B", multiple=True, callback=_names, help="Columns to keep that look like ids."),
    click.option("--header/--no-header", default=None, help="Whether the table's first row holds names."),
    click.option("--decimal", metavar=".|,", help="The decimal mark, where the table leaves it in doubt."),
    click.option("--encoding", metavar="NAME", help="The table's encoding, such as gbk or cp1251."),
)
settings = together(*(flag(setting) for name, setting in SETTINGS.items() if name not in SAMPLE_SETTINGS), table)
trials = flag(TRIALS, default=str(DEFAULT_TRIALS), show_default=True)
workers = flag(WORKERS, default="auto", show_default=True)
output_format = click.option("--format", "style", type=click.Choice(["table", "json", "csv"]), default="table")
experiment = together(click.argument("scenario"), settings, trials, workers, output_format)
look = together(
    click.option("--light", is_flag=True, help="A light background, for projectors."),
    click.option("--ascii", "ascii_only", is_flag=True, help="Draw in ASCII only."),
)
screen = together(
    click.option("--view", type=click.Choice(VIEW_NAMES), help="The view to open."),
    flag(SETTINGS["sample"]),
    flag(SETTINGS["failing"]),
    click.option("--truth/--no-truth", default=None, help="Show the truth, or only what a learner sees."),
    click.option("--focus", metavar="SETTING", help="The control that explains itself, such as epsilon."),
    click.option("--details/--no-details", default=None, help="Show every detail, as the key i does."),
    flag(SETTINGS["rule"]),
    click.option("--placing/--no-placing", default=None, help="Show that rule in the Risk view, or the chart."),
    click.option("--picture/--no-picture", default=None, help="Draw the view's picture, or its chart, as a does."),
    number("--step", whole_from(0, 20), "I", help="The Proof view's selected step, from 0."),
    number("--train-step", whole_from(0, 10**6), "I", help="Hold the Train view at this step."),
    click.option("--selected", metavar="BOUND", help="The bound that the Bounds view explains."),
    click.option("--board", metavar="POINTS", help="The VC view's board, as a copied command line gives it."),
    look,
)
drawing = together(click.argument("scenario"), settings, screen, trials, workers)


def open_screen(
    scenario: str, light: bool = False, ascii_only: bool = False, **flags: Any
) -> tuple["State", dict[str, Any]]:
    from tui_erm.api import first_state

    with progress_bar("Reading") as progress:
        return first_state(scenario, flags, progress, light, ascii_only)
