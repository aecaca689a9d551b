"""Tables and arrays that are already in memory: pandas, polars, NumPy and lists."""

from itertools import chain
from typing import Any, Protocol

import numpy as np
from numpy.dtypes import StringDType

from tui_erm.errors import InputError
from tui_erm.files.tables.column import Column
from tui_erm.files.tables.sheet import MOST_VALUES, Sheet, Wanted, names_for, places_listed
from tui_erm.files.tables.spellings import tidy
from tui_erm.notation import quoted

Named = list[tuple[str, Any]]


class Frame(Protocol):
    """A pandas or polars DataFrame."""

    @property
    def columns(self) -> Any: ...


def named_columns(table: Any) -> Named | None:
    """The columns of a pandas or polars table, or of a dictionary; None for anything else."""
    if hasattr(table, "get_columns"):
        return [(column.name, column) for column in table.get_columns()]
    if hasattr(table, "items") and getattr(table, "ndim", 2) == 2:
        return [(tidy(str(name)), column) for name, column in table.items()]
    return None


def sheet_of(title: str, named: Named, ignore: Wanted) -> Sheet:
    """The rows are matched by position. An ignored column may hold anything, since it is not looked at."""
    if not named:
        raise InputError(f"{title} has no columns.")
    written = [name for name, _ in named]
    columns: list[Column] = []
    ignored = set(chain.from_iterable(places_listed(written, ignore).values()))
    for place, (name, (_, values)) in enumerate(zip(names_for(written), named, strict=True)):
        is_skipped = place in ignored and hasattr(values, "__len__")
        column = Column.of(name, np.full(len(values), np.nan)) if is_skipped else _column(name, values)
        columns.append(column)
        if len(column) * len(named) > MOST_VALUES:
            raise InputError(f"{title} has more than {MOST_VALUES:,} values. Keep fewer rows or columns.")
        if len(column) != len(columns[0]):
            lengths = f"{len(column):,} values, but {quoted(columns[0].name)} has {len(columns[0]):,}"
            raise InputError(f"{quoted(column.name)} has {lengths}. Give one for each example.")
    _check_alignment(named)
    return Sheet(title, written, columns)


def _column(name: str, values: Any) -> Column:
    what = quoted(name)
    if isinstance(values, np.ma.MaskedArray) and np.ma.is_masked(values):
        raise InputError(f"{what}: some values are masked. Fill them in, or remove those examples.")
    try:
        cells = np.fromiter(values.to_list(), object) if _is_beyond_numpy(values) else np.asarray(values)
    except ValueError as error:
        raise InputError(f"{what}: the values are nested unevenly. Give one value for each example.") from error
    if cells.ndim != 1 or not cells.size:
        raise InputError(f"{what}: the shape is {cells.shape}. Give a flat, non-empty list of values.")
    if cells.dtype.kind in "biuf":
        return Column.of(name, cells)
    if cells.dtype.kind == "m":
        return Column.of(name, cells / np.timedelta64(1, "s"))
    if cells.dtype.kind == "M":
        cells = np.datetime_as_string(cells, unit="auto")
    if cells.dtype == object:  # what is missing becomes blank, so that it cannot pass for the word None
        return Column.of(name, np.array(["" if cell is None else str(cell) for cell in cells.tolist()], StringDType()))
    return Column.of(name, np.array(cells.astype(str), StringDType()))


def _is_beyond_numpy(values: Any) -> bool:
    """polars panics when NumPy asks for its 128-bit integers, even inside a list."""
    return hasattr(values, "to_list") and "Int128" in str(getattr(values, "dtype", ""))


def _check_alignment(named: Named) -> None:
    """pandas would match such rows by key, and NumPy by position: either could be what was meant."""
    indexes: Named = []
    for name, values in named:
        index: Any = getattr(values, "index", None)
        if not hasattr(index, "equals") or any(index.equals(other) for _, other in indexes):
            continue
        for other_name, other in indexes:
            if set(index) == set(other):
                raise InputError(
                    f"The indexes of {quoted(other_name)} and {quoted(name)} hold the same keys in different orders. "
                    "To match rows by key, align them first, as in predictions.reindex(labels.index). "
                    "To match them by position, pass labels.to_numpy()."
                )
        indexes.append((name, index))
