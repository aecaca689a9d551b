"""Results go to stdout; progress and errors go to stderr."""

import sys
import threading
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from tui_erm.cli.statuses import CLOSED_PIPE, abandon_output, is_closed_pipe
from tui_erm.core.settings import Progress
from tui_erm.errors import InputError
from tui_erm.ui.terminal.abilities import is_utf8_locale

PROGRESS_DELAY, PROGRESS_INTERVAL = 0.3, 0.1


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
        abandon_output()
        if is_closed_pipe(error):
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
    """A bar that appears only on a terminal, once the work has proved long. It ticks even while one step lasts."""
    if not (sys.stderr and sys.stderr.isatty()):
        yield lambda share: None
        return
    shares, ended = deque([0.0], maxlen=1), threading.Event()
    drawing = threading.Thread(target=_draw_bar, args=(title, shares, ended), daemon=True)
    drawing.start()
    try:
        yield shares.append
    finally:
        ended.set()
        drawing.join()


def _draw_bar(title: str, shares: Sequence[float], ended: threading.Event) -> None:
    if ended.wait(PROGRESS_DELAY):
        return
    from rich.console import Console
    from rich.progress import BarColumn, TaskProgressColumn, TimeElapsedColumn, TimeRemainingColumn
    from rich.progress import Progress as Bars

    bars = [BarColumn()] if is_utf8_locale() else []
    columns: tuple[Any, ...] = (title, *bars, TaskProgressColumn(), TimeElapsedColumn(), "left", TimeRemainingColumn())
    with Bars(*columns, console=Console(stderr=True), transient=True, auto_refresh=False, redirect_stdout=False) as bar:
        task = bar.add_task(title, total=1)
        while not ended.is_set():
            bar.update(task, completed=shares[0], refresh=True)
            ended.wait(PROGRESS_INTERVAL)
