"""Dates such as 2023-07-02 become years such as 2023.5, so that they keep their order. With a time zone, in UTC."""

import re
from functools import cache

import numpy as np

from tui_erm.files.tables.column import Column
from tui_erm.files.tables.spellings import is_gap

DAY = r"(?P<day>\d{4}[-/]\d\d[-/]\d\d)"
TIME = r"(?P<time>[T ]\d\d(?!-)(:\d\d(:\d\d(\.\d+)?)?)?)"  # 12-30 is no hour with an offset
OFFSET = r"(?P<offset>[-+]\d\d(:?[0-5]\d){0,2})"
DATE = re.compile(rf"{DAY}({TIME}( ?(UTC|GMT))?( ?{OFFSET})?)?Z?")
# These are not read: 02/07/2023 could be either of two days, and a month's name depends on the language.
OTHER_DATE = re.compile(r"(\d{1,4}[-/.]\d\d?[-/.]\d{1,4}|(\d\d?[-. ]+)?[^\W\d]{3,9}[-., ]+(\d\d?,? )?\d{4})\b.*")


def as_years(column: Column) -> Column | None:
    """None unless every cell is such a date, or a gap."""
    if column.is_numeric_array or not _all_match(DATE, column.glance) or not _all_match(DATE, column):
        return None
    local_times, offsets = zip(*map(_local_time_and_offset, column.spellings), strict=True)
    try:
        moments = np.array(local_times, "datetime64[us]") - np.array(offsets, "timedelta64[s]")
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


def _local_time_and_offset(cell: str) -> tuple[str, int]:
    """The first as NumPy reads it, and the second in seconds ahead of UTC."""
    if (date := DATE.fullmatch(cell.strip())) is None:
        return "NaT", 0
    return date["day"].replace("/", "-") + (date["time"] or ""), _seconds(date["offset"] or "")


@cache
def _seconds(offset: str) -> int:
    parts = zip(re.findall(r"\d\d", offset), (3600, 60, 1), strict=False)
    seconds = sum(int(count) * unit for count, unit in parts)
    return -seconds if offset.startswith("-") else seconds
