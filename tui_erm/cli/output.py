"""Results go to stdout; progress and errors go to stderr."""

import locale
import os
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

from tui_erm.cli import CLOSED_PIPE
from tui_erm.core.settings import Progress
from tui_erm.errors import InputError

PROGRESS_DELAY, PROGRESS_INTERVAL = 0.3, 0.1


def is_utf8_locale() -> bool:
    """By the locale's name, since Python quietly turns the C locale into a UTF-8 one."""
    names = {variable: os.environ.get(variable, "") for variable in ("LC_ALL", "LC_CTYPE", "LANG")}
    if sys.flags.utf8_mode and names["LC_CTYPE"] == "C.UTF-8":
        del names["LC_CTYPE"]
    name = next(filter(None, names.values()), "C")
    if "." not in name and not sys.flags.utf8_mode:
        name = locale.getencoding()
    return sys.platform == "win32" or "utf8" in name.lower().replace("-", "")


def for_people(text: str) -> str:
    if is_utf8_locale():
        return text
    from tui_erm.ui.charts.text import to_ascii

    return to_ascii(text)


def emit(text: str) -> None:
    """The same bytes in every locale."""
    try:
        sys.stdout.buffer.write(text.encode("utf-8", "replace"))
        sys.stdout.buffer.flush()
    except OSError as error:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or Python's own last flush complains
        if isinstance(error, BrokenPipeError):
            sys.exit(CLOSED_PIPE)
        raise InputError(f"Cannot write the output: {error.strerror}.") from None


def report(style: str, record: object, describe: Callable[[], str]) -> None:
    """Print a result as text for people, or its record as JSON or CSV."""
    if style == "table":
        emit(for_people(describe()))
        return
    import json

    from tui_erm.files.records import as_json, records_to_csv

    found = as_json(record)
    if style == "json":
        emit(json.dumps(found, indent=2, allow_nan=False) + "\n")
    else:
        emit(records_to_csv(found if isinstance(found, list) else [found]))


@contextmanager
def progress_bar(title: str) -> Iterator[Progress]:
    """A bar that appears only on a terminal, and only once the work has proved long."""
    with ExitStack() as stack:
        due, draw = time.monotonic() + PROGRESS_DELAY, None

        def update(share: float) -> None:
            nonlocal due, draw
            if time.monotonic() >= due and sys.stderr.isatty():
                due, draw = time.monotonic() + PROGRESS_INTERVAL, draw or _open_bar(stack, title)
                draw(share)

        yield update


def _open_bar(stack: ExitStack, title: str) -> Progress:
    from rich.console import Console
    from rich.progress import BarColumn, TaskProgressColumn, TimeRemainingColumn
    from rich.progress import Progress as Bars

    columns: tuple[Any, ...] = (
        title,
        *([BarColumn()] if is_utf8_locale() else []),
        TaskProgressColumn(),
        TimeRemainingColumn(),
    )
    bar = stack.enter_context(Bars(*columns, console=Console(stderr=True), transient=True, auto_refresh=False))
    task = bar.add_task(title, total=1)
    return lambda share: bar.update(task, completed=share, refresh=True)
