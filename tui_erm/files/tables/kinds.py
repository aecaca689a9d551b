"""The columns that say nothing about an example: ids, free text and empty ones."""

import re

import numpy as np

from tui_erm.core.numerics.arrays import Bools, Floats
from tui_erm.files.tables.column import Column
from tui_erm.files.tables.numbers import parse_all
from tui_erm.files.tables.sheet import Sheet
from tui_erm.files.tables.spellings import GAP, Vocabulary, is_gap

ID_NAME = re.compile(
    r"(?i:(.*[\W_])?(id|uuid|guid)|id[\W_].*|unnamed: \d+|level_\d+|\.\.\.\d+|#|idx|index|nr\.?|no\.|rownames"
    r"|(row|line|record|sample|example|case|user|patient)[\W_]?(id|index|idx|number|num|no\.?|nr\.?))"
    r"|.*[a-z]I[dD]"
)
MAYBE_ID_NAME = re.compile(r"(?i).*id|key|row")  # such as customerid, but also paid
CODE = re.compile(r"\d+\.0|(?=.*\d)\w[\w-]*")
AN_ID, AN_INDEX, COUNTER, EMPTY = "an id", "an unnamed index", "numbers the rows", "empty"
FEWEST_TO_TELL = 4  # rows that must all differ before that means anything


def filled(column: Column) -> dict[str, int]:
    """How often each spelling occurs, gaps aside."""
    return {spelling: count for spelling, count in column.counts.items() if not is_gap(spelling)}


def is_blank(column: Column) -> bool:
    if column.is_numeric_array:
        return bool(np.isnan(column.entries).all())
    return all(map(is_gap, column.spellings))


def strays(column: Column, values: Floats) -> Bools:
    """For each row, whether it is neither a number nor a gap."""
    if column.is_numeric_array:
        return np.zeros(len(column), bool)
    unread = np.unique(column.codes[np.isnan(values)])
    entries = [entry for entry in unread if not is_gap(str(column.entries[entry]))]
    return np.isin(column.codes, entries)


def share_of_numbers(column: Column) -> float:
    """Among the filled cells, at a glance."""
    if column.is_numeric_array:
        return 1.0
    seen = column if is_blank(column.glance) else column.glance
    values = parse_all(seen.entries, ".")
    is_read = ~np.isnan(values)
    if is_read.all():
        return 1.0
    share = float(np.count_nonzero(is_read[seen.codes]) / max(1, sum(filled(seen).values())))
    return share if share == 1 or np.isfinite(values).any() else 0.0  # among words alone, inf is a word


def id_or_empty(sheet: Sheet, column: Column, labels: Vocabulary) -> str | None:
    """The reason to leave out a column that is one of those."""
    # A model may always say None, where that is a label.
    if is_blank(column.glance) and is_blank(column) and set(labels.find(column.spellings)) == {GAP}:
        return EMPTY
    if sheet.is_unnamed_index(column):
        return AN_INDEX
    if ID_NAME.fullmatch(column.name) or (MAYBE_ID_NAME.fullmatch(column.name) and _holds_distinct_codes(column)):
        return AN_ID
    return None


def _holds_distinct_codes(column: Column) -> bool:
    looks_coded = all(CODE.fullmatch(spelling.strip()) for spelling in filled(column.glance))
    return looks_coded and max(filled(column).values()) == 1


def counts_rows(column: Column) -> bool:
    """Whether the column holds a run of whole numbers, each once and in any order."""
    if not FEWEST_TO_TELL <= len(column) == len(column.entries):
        return False
    glanced = _numbers_in(column.glance)
    if not (np.isfinite(glanced) & (glanced == glanced.round())).all():
        return False
    values = np.sort(_numbers_in(column))
    return bool(np.isfinite(values).all() and (np.diff(values) == 1).all())


def _numbers_in(column: Column) -> Floats:
    return column.entries.astype(float) if column.is_numeric_array else parse_all(column.entries, ".")


def free_text(column: Column) -> str | None:
    """The reason to leave out a column of text whose values hardly ever repeat."""
    counts = filled(column)
    rows = sum(counts.values())
    # A few rows of numbers and text may well all differ, and still be a measurement.
    if len(counts) == rows >= FEWEST_TO_TELL and not share_of_numbers(column):
        return "a different text in every row"
    is_prose = 2 * sum(len(spelling.split()) > 3 for spelling in counts) > len(counts)
    return "free text" if len(counts) > max(20, (0.5 if is_prose else 0.9) * rows) else None
