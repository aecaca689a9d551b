"""Dates such as 2023-07-02 become years such as 2023.5, so that they keep their order."""

import re

import numpy as np

from tui_erm.files.tables.column import Column
from tui_erm.files.tables.spellings import is_gap

DATE = re.compile(r"\d{4}[-/]\d\d[-/]\d\d([T ]\d\d(:\d\d(:\d\d(\.\d+)?)?)?)?Z?")
# These are not read: 02/07/2023 could be either of two days, and a month's name depends on the language.
OTHER_DATE = re.compile(r"(\d{1,4}[-/.]\d\d?[-/.]\d{1,4}|(\d\d?[-. ]+)?[^\W\d]{3,9}[-., ]+(\d\d?,? )?\d{4})\b.*")


def as_years(column: Column) -> Column | None:
    """None unless every cell is such a date, or a gap."""
    if column.is_numeric_array or not _all_match(DATE, column.glance) or not _all_match(DATE, column):
        return None
    written = ["NaT" if is_gap(spelling) else _as_iso(spelling) for spelling in column.spellings]
    try:
        moments = np.array(written, "datetime64[us]")
    except ValueError:  # such as a thirteenth month
        return None
    years = moments.astype("datetime64[Y]")
    start, end = years.astype(moments.dtype), (years + 1).astype(moments.dtype)
    values = 1970 + years.astype(int) + (moments - start) / (end - start)
    has_times = (moments > moments.astype("datetime64[D]")).any()
    return Column.of(column.name, column.spread(values if has_times else values.round(3)))  # a day is 0.0027


def looks_like_dates(column: Column) -> bool:
    return _all_match(OTHER_DATE, column.glance)


def _all_match(pattern: re.Pattern[str], column: Column) -> bool:
    filled = (spelling.strip() for spelling in column.spellings if not is_gap(spelling))
    return all(map(pattern.fullmatch, filled)) and not all(map(is_gap, column.spellings))


def _as_iso(date: str) -> str:
    return date.strip().removesuffix("Z").replace("/", "-")
