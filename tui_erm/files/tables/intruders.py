"""Rows that have something in the label column, but are no examples. Each would pass for one more label."""

import re
from collections.abc import Iterator

import numpy as np

from tui_erm.core.numerics.arrays import Bools
from tui_erm.files.tables.column import Column
from tui_erm.files.tables.numbers import is_number, parse
from tui_erm.files.tables.sheet import Sheet
from tui_erm.files.tables.spellings import is_gap, meaning, tidy, usual_pair

SUMMARY = re.compile(r"(?i)(grand )?totals?:?|sum:?|summe|gesamt")
FEWEST_ROWS = 5  # below this, no row stands out


def intruding_rows(sheet: Sheet, label: Column, labelled: Bools) -> Iterator[str]:
    """A problem for each kind that a file holds."""
    if sheet.first_row is None:
        return
    if (example := _repeated_header(sheet, label)) is not None:
        yield f"{sheet.row(example)}: the header comes again. Remove that row"
    for example, is_kind, kind in ((0, _holds_units, "units"), (len(label) - 1, _holds_totals, "totals")):
        stands_out = len(label) >= FEWEST_ROWS and labelled[example] and label.counts[label.cell(example)] == 1
        if stands_out and is_kind(sheet, label):
            yield f"{sheet.row(example)}: this looks like {kind}, not an example. Remove that row"


def _repeated_header(sheet: Sheet, label: Column) -> int | None:
    """Files that were joined end to end keep a header each."""
    is_name = [tidy(spelling) == label.name for spelling in label.spellings]
    suspects = np.flatnonzero(label.spread(is_name)).tolist() if any(sheet.written_names) and any(is_name) else []
    for example in suspects:
        if [tidy(column.cell(example)) for column in sheet.columns] == sheet.written_names:
            return int(example)
    return None


def _holds_units(sheet: Sheet, label: Column) -> bool:
    """The first row has no number at all, and text above a column of numbers."""
    if any(is_number(column.cell(0)) for column in sheet.columns):
        return False
    written = (column for column in sheet.columns if not is_gap(column.cell(0)))
    return any(all(is_number(column.cell(row)) for row in range(1, FEWEST_ROWS)) for column in written)


def _holds_totals(sheet: Sheet, label: Column) -> bool:
    """The last row says so, or its label is the count of the 1s above it."""
    last = len(label) - 1
    if any(SUMMARY.fullmatch(column.cell(last).strip()) for column in sheet.columns if column is not label):
        return True
    above = {spelling: count for spelling, count in label.counts.items() if spelling != label.cell(last)}
    total = sum(parse(spelling) * count for spelling, count in above.items())
    is_sum = parse(label.cell(last)) == total > 2
    return bool(usual_pair(set(map(meaning, above))) and (is_sum or SUMMARY.fullmatch(label.cell(last).strip())))
