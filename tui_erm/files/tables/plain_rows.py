"""The quick way through a long table of numbers: `np.loadtxt` parses them, and they are never held as text.

It gives up wherever its result could differ from that of `rows.py`, which then reads the file, and names any fault.
"""

import math
from array import array
from collections.abc import Iterator
from functools import partial
from itertools import compress, count, filterfalse, islice
from pathlib import Path

import numpy as np

from tui_erm.core.distributions.table import TableFile
from tui_erm.core.numerics.arrays import Floats, Numbers
from tui_erm.core.settings import Progress
from tui_erm.files.tables.column import Collector, Column
from tui_erm.files.tables.header import Header, Row
from tui_erm.files.tables.numbers import decimals_shown, parse_all
from tui_erm.files.tables.sheet import Sheet, names_for, places_named
from tui_erm.files.tables.source import Source
from tui_erm.files.tables.spellings import is_gap

BATCH = 50_000  # cells
LARGEST = 1e15  # past this, two ids may be one float; and 1e999 would pass for inf


class NotPlain(ValueError):
    """Something in the file needs its text."""


def read_plain(file: TableFile, source: Source, header: Header, top: list[Row], progress: Progress) -> Sheet | None:
    """`top` are the first rows under the header, which show the columns that hold numbers."""
    if file.decimal == ",":
        return None
    labels = places_named(header.names, str(file.label))
    top_cells = list(zip(*(row for row in top if len(row) == len(header.names)), strict=True))
    numeric = [at for at, cells in enumerate(top_cells) if at not in labels and _are_numbers(cells, source.separator)]
    if not numeric:
        return None
    source.rewind(past_rows=header.start)
    skipped = array("q")
    try:
        batches = _batches(source, len(header.names), skipped, progress)
        columns = _columns(batches, names_for(header.names), numeric, source.separator)
    except ValueError:
        return None
    if any(_spells_a_number_twice(columns[at]) for at in labels):
        return None
    sheet = Sheet(
        str(Path(file.path)), header.names, columns, header.start + 1, skipped, source.separator, source.encoding
    )
    sheet.decimals = decimals_shown([cell for at in numeric for cell in top_cells[at]])
    return sheet


def _are_numbers(cells: tuple[str, ...], separator: str) -> bool:
    """Unless commas separate the columns, 1.200 could be a thousand and two hundred."""
    try:
        values = np.array(list(map(_number_or_gap, cells)))
    except ValueError:
        return False
    has_point = separator == "," or decimals_shown(list(cells)) == {"."}
    return has_point and not np.isnan(values).all() and not _is_too_large(values)


def _number_or_gap(cell: str) -> float:
    try:
        return float(cell.replace("_", "?"))  # `float` takes 1_0 for ten
    except ValueError:
        if is_gap(cell):
            return math.nan
        raise


def _is_too_large(values: Floats) -> bool:
    return bool((abs(values) >= LARGEST).any())


def _spells_a_number_twice(label: Column) -> bool:
    """Where 1.1 and 1.10 are two labels, a model's column must keep them apart too."""
    values = parse_all(label.spellings, ".")
    return len(np.unique(values, equal_nan=False)) < len(values)


def _batches(source: Source, width: int, skipped: "array[int]", progress: Progress) -> Iterator[list[str]]:
    """The lines that are not blank. The blank ones are noted in `skipped`, as a sheet holds them."""
    lines_before = 0
    while lines := list(islice(source.file, max(1, BATCH // width))):
        for number in compress(count(lines_before), map(str.isspace, lines)):
            skipped.append(number - len(skipped))
        lines_before += len(lines)
        if filled := list(filterfalse(str.isspace, lines)):
            yield filled
        progress(source.share_read())


def _columns(batches: Iterator[list[str]], names: list[str], numeric: list[int], separator: str) -> list[Column]:
    numbers: dict[int, list[Floats]] = {at: [] for at in numeric}
    texts = {at: Collector() for at in range(len(names)) if at not in numbers}
    fields = np.dtype([(str(at), float if at in numbers else object) for at in range(len(names))])
    for lines in batches:
        rows = _parsed(lines, fields, numeric, separator)
        for at, pieces in numbers.items():
            pieces.append(rows[str(at)].copy())
        for at, collector in texts.items():
            collector.extend(rows[str(at)].tolist())
    return [
        _text_column(name, texts[at]) if at in texts else _number_column(name, numbers.pop(at))
        for at, name in enumerate(names)
    ]


def _parsed(lines: list[str], fields: np.dtype[np.void], numeric: list[int], separator: str) -> Numbers:
    """A row for each line. One more line is put last, which a quote that is left open would swallow."""
    delimiter = None if separator == " " else separator
    load = partial(np.loadtxt, [*lines, lines[0]], fields, comments=None, delimiter=delimiter, quotechar='"', ndmin=1)
    try:
        rows = load()
    except ValueError:  # perhaps only a gap
        rows = load(converters=dict.fromkeys(numeric, _number_or_gap))
    if len(rows) != len(lines) + 1:
        raise NotPlain
    return rows[:-1]


def _number_column(name: str, pieces: list[Floats]) -> Column:
    values = np.concatenate(pieces)
    if _is_too_large(values):
        raise NotPlain
    return Column.of(name, values)


def _text_column(name: str, collector: Collector) -> Column:
    column = collector.finish(name)
    if np.strings.startswith(column.entries, " ").any():  # `np.loadtxt` sees no quote after a space
        raise NotPlain
    return column
