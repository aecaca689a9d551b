"""Rows that have something in the label column, but are no examples. Each would pass for one more label."""

import re
from collections.abc import Iterator
from itertools import takewhile

import numpy as np

from tui_erm.core.numerics.arrays import Bools
from tui_erm.files.tables.column import Column
from tui_erm.files.tables.numbers import is_number, parse
from tui_erm.files.tables.sheet import Sheet
from tui_erm.files.tables.spellings import is_gap, meaning, tidy, usual_pair

SUMMARY = re.compile(r"(?i)(grand )?totals?:?|sum:?|summe|gesamt")
# As Orange, pandas and databases write them. Orange also has single letters.
TYPE_OR_ROLE = re.compile(
    r"(?i)continuous|discrete|nominal|numeric|categorical|category|string|text|object|time|date|bool(ean)?"
    r"|(int|integer|float|double|real)\d*|class|target|label|feature|input|meta|ignore|weight|[cdstmiw]"
)
MOST_DESCRIBING = 3  # rows: units, types and roles
FEWEST_ROWS = 5  # below this, no row stands out


def intruding_rows(sheet: Sheet, label: Column, labelled: Bools) -> Iterator[str]:
    """A problem for each kind that a file holds."""
    if sheet.first_row is None:
        return
    if (example := _repeated_header(sheet, label)) is not None:
        yield f"{sheet.row(example)}: the header comes again. Remove that row"
    if len(label) < FEWEST_ROWS:
        return
    if count := _describing_rows(sheet, label, labelled):
        place, cure = (sheet.row(0), "that row") if count == 1 else (sheet.rows(0, count - 1), "those rows")
        yield f"{place}: this looks like units, types or roles, not examples. Remove {cure}"
    last = len(label) - 1
    if labelled[last] and _stands_out(label, last) and _holds_totals(sheet, label):
        yield f"{sheet.row(last)}: this looks like totals, not an example. Remove that row"


def _stands_out(label: Column, example: int) -> bool:
    return label.counts[label.cell(example)] == 1


def _repeated_header(sheet: Sheet, label: Column) -> int | None:
    """Files that were joined end to end keep a header each."""
    is_name = [tidy(spelling) == label.name for spelling in label.spellings]
    suspects = np.flatnonzero(label.spread(is_name)).tolist() if any(sheet.written_names) and any(is_name) else []
    for example in suspects:
        if [tidy(column.cell(example)) for column in sheet.columns] == sheet.written_names:
            return int(example)
    return None


def _describing_rows(sheet: Sheet, label: Column, labelled: Bools) -> int:
    """How many rows under the header describe the columns. They hold no number, and no label that comes again."""

    def is_suspect(example: int) -> bool:
        has_number = any(is_number(column.cell(example)) for column in sheet.columns)
        return not has_number and (not labelled[example] or _stands_out(label, example))

    suspects = len(list(takewhile(is_suspect, range(MOST_DESCRIBING))))
    for count in range(suspects, 0, -1):
        if labelled[:count].any() and (_holds_types(sheet, count - 1) or _holds_units(sheet, count)):
            return count
    return 0


def _holds_types(sheet: Sheet, example: int) -> bool:
    cells = [cell for column in sheet.columns if (cell := column.cell(example).strip())]
    return all(map(TYPE_OR_ROLE.fullmatch, cells)) and any(len(cell) > 1 for cell in cells)


def _holds_units(sheet: Sheet, count: int) -> bool:
    """The first rows have text above a column of numbers."""
    below = range(count, min(count + FEWEST_ROWS - 1, len(sheet.columns[0])))
    written = (column for column in sheet.columns if not all(is_gap(column.cell(row)) for row in range(count)))
    return any(_holds_numbers([column.cell(row) for row in below]) for column in written)


def _holds_numbers(cells: list[str]) -> bool:
    filled = [cell for cell in cells if not is_gap(cell)]
    return 2 * len(filled) > len(cells) and all(map(is_number, filled))


def _holds_totals(sheet: Sheet, label: Column) -> bool:
    """The last row says so, or its label is the count of the 1s above it."""
    last = len(label) - 1
    if any(SUMMARY.fullmatch(column.cell(last).strip()) for column in sheet.columns if column is not label):
        return True
    above = {spelling: count for spelling, count in label.counts.items() if spelling != label.cell(last)}
    total = sum(parse(spelling) * count for spelling, count in above.items())
    is_sum = parse(label.cell(last)) == total > 2
    return bool(usual_pair(set(map(meaning, above))) and (is_sum or SUMMARY.fullmatch(label.cell(last).strip())))
