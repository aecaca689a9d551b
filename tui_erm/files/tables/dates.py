"""Dates such as 2023-07-02 become years such as 2023.5, so that they keep their order."""

import re

import numpy as np

from tui_erm.files.tables.column import Column
from tui_erm.files.tables.spellings import is_gap

DATE = re.compile(r"\d{4}-\d\d-\d\d([T ]\d\d(:\d\d(:\d\d(\.\d+)?)?)?)?Z?")  # 02/07/2023 could be either of two days


def as_years(column: Column) -> Column | None:
    """None unless every cell is such a date, or a gap."""
    if column.is_numeric_array or not _are_dates(column.glance.spellings) or not _are_dates(column.spellings):
        return None
    written = ["NaT" if is_gap(spelling) else spelling.strip().removesuffix("Z") for spelling in column.spellings]
    try:
        moments = np.array(written, "datetime64[us]")
    except ValueError:  # such as a thirteenth month
        return None
    years = moments.astype("datetime64[Y]")
    start, end = years.astype(moments.dtype), (years + 1).astype(moments.dtype)
    values = 1970 + years.astype(int) + (moments - start) / (end - start)
    has_times = (moments > moments.astype("datetime64[D]")).any()
    return Column.of(column.name, column.spread(values if has_times else values.round(3)))  # a day is 0.0027


def _are_dates(spellings: list[str]) -> bool:
    filled = (spelling.strip() for spelling in spellings if not is_gap(spelling))
    return all(map(DATE.fullmatch, filled)) and not all(map(is_gap, spellings))
