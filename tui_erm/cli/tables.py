"""The flags that say how to read a table."""

import re

import click

KEYS = ("label", "positive", "ignore", "use", "distinct", "header", "decimal", "encoding")


def _names(context: click.Context, parameter: click.Parameter, given: tuple[str, ...]) -> tuple[str, ...] | None:
    return given or None


FLAGS = (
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


def respelled(message: str) -> str:
    """Turn the keys that a message names, as `positive` or `label = 3`, into flags."""

    def flag(found: re.Match[str]) -> str:
        value = re.sub(r'^"([\w.,]+)"$', r"\1", found[2] or "")
        return f"--{found[1]} {value}".rstrip()

    return re.sub(rf"`({'|'.join(KEYS)})(?: = ([^`]+))?`", flag, message)
