"""Results go to stdout; progress and errors go to stderr."""

import io
import sys
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from tui_erm.cli.statuses import CLOSED_PIPE, abandon_output, is_closed_pipe
from tui_erm.core.settings import Progress
from tui_erm.errors import InputError
from tui_erm.notation import plain, rounded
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


def table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    from rich import box  # slow to import, and JSON needs none of it
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    grid = Table(box=box.SIMPLE_HEAD if is_utf8_locale() else box.MARKDOWN, show_edge=False, pad_edge=False)
    for name in header:
        grid.add_column(Text(for_people(name)))
    for row in rows:
        grid.add_row(*(Text(for_people(plain(cell))) for cell in row))
    Console(file=(text := io.StringIO()), width=1000, color_system=None, legacy_windows=False).print(grid)
    return "".join(line.rstrip() + "\n" for line in text.getvalue().splitlines())


def figure(number: float) -> str:
    return f"{number + 0.0:.6f}" if 1e-4 <= abs(number) < 1e4 or not number else rounded(number)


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
