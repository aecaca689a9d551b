"""A table's columns before any is interpreted, and all that is wrong with them."""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Sequence
from itertools import chain
from typing import Any

import numpy as np
from msgspec import Struct, field

from tui_erm.core.numerics.arrays import Bools
from tui_erm.errors import SettingError
from tui_erm.files.tables.column import Column
from tui_erm.files.tables.header import find_column
from tui_erm.files.tables.spellings import Vocabulary
from tui_erm.notation import counted, listing, quoted

Wanted = str | Sequence[str | int] | None  # the value of `ignore` or `use`

MOST_VALUES = 10**8
MOST_PROBLEMS = 8  # in one message
LABEL_NAMES = {"label", "labels", "y", "y_true", "truth", "target", "class", "outcome"}
NO_HEADER = "Row {row} reads like data, so the columns are named 1, 2, … (--header makes it the names)"


class Sheet(Struct):
    """`columns` have the names that `names_for` gives."""

    title: str  # the file, for messages
    written_names: list[str]
    columns: list[Column]
    first_row: int | None = None  # of the data, numbered as in a spreadsheet; None for arrays, which have an index
    skipped: Sequence[int] = ()  # for each row that holds no example, the number of examples above it
    separator: str = ","
    encoding: str | None = None
    decimals: set[str] = field(default_factory=set)  # the marks shown by columns that are now numbers
    remarks: list[str] = field(default_factory=list)  # what was skipped or assumed
    problems: list[str] = field(default_factory=list)
    frame: Any = None  # the pandas or polars DataFrame that it was made from

    def row(self, example: int) -> str:
        position = example + bisect_right(self.skipped, example)
        return f"index {position}" if self.first_row is None else f"row {self.first_row + position}"

    def rows(self, first: int, last: int) -> str:
        """A stretch of a file's rows."""
        return f"rows {self.row(first).removeprefix('row ')} to {self.row(last).removeprefix('row ')}"

    def keep(self, examples: Bools) -> None:
        """Drop the other examples. The rows keep their numbers."""
        kept_above = np.append(0, np.cumsum(examples))
        self.skipped = sorted(kept_above[[*self.skipped, *np.flatnonzero(~examples)]].tolist())
        self.columns = [column.only(examples) for column in self.columns]

    def where(self, column: Column, faulty: Bools) -> tuple[str, str]:
        """The place of the first faulty cell, with how many follow, and its text."""
        first, more = int(faulty.argmax()), int(np.count_nonzero(faulty)) - 1
        others = f" (and {counted(more, 'more row')})" if more else ""
        return f"{self.row(first)}, column {quoted(column.name)}{others}", column.cell(first)

    def check(self) -> None:
        """Report all the problems so far together."""
        if not self.problems:
            return
        shown = self.problems[:MOST_PROBLEMS]
        if len(shown) == 1:
            text = f"{self.title}{',' if shown[0].startswith(('row', 'index')) else ':'} {shown[0]}."
        else:
            listed = " ".join(f"({number}) {problem}." for number, problem in enumerate(shown, 1))
            first = f" The first {len(shown)}:" if len(shown) < len(self.problems) else ""
            text = f"{self.title} has {len(self.problems):,} problems.{first} {listed}"
        raise SettingError(" ".join([text, *(f"{remark}." for remark in self.remarks)]))

    def label_column(self, label: str) -> Column:
        """Nothing else can be judged without it, so a problem here ends the reading."""
        found = places_named(self.written_names, label)
        if len(found) == 1:
            return self.columns[found[0]]
        if found:
            self.problems.append(f"two columns are named {quoted(label)}. Rename one, or give the label's position")
        else:
            problem = f"there is no column {quoted(label)}" if label else "say which column holds the labels"
            self.problems.append(f"{problem}. {self.label_advice()}. The columns are {self._listing()}")
        self.check()
        raise AssertionError

    def label_advice(self, tried: Column | None = None) -> str:
        """Point to a column that is named like labels, or else to the last one that has just two values."""
        by_name = (column for column in self.columns if column.name.casefold() in LABEL_NAMES)
        two_valued = (each for each in reversed(self.columns) if len(Vocabulary(each.glance.spellings).names) == 2)
        column = next((each for each in chain(by_name, two_valued, self.columns[-1:]) if each is not tried), None)
        if column is None:
            return "Give the label column's name or position"
        is_easy_to_type = re.fullmatch(r"\w[\w .-]{0,39}", column.name)
        choice = f'"{column.name}"' if is_easy_to_type else self.columns.index(column) + 1
        return f"Give the label column's name or position: `label = {choice}` perhaps"

    def named(self, key: str, wanted: Wanted, label: Column) -> list[Column]:
        """The columns that `ignore` or `use` names."""
        listed = places_listed(self.written_names, wanted)
        if unknown := [name for name, places in listed.items() if not places]:
            self.problems.append(f"`{key}` names {listing(unknown)}, but the columns are {self._listing()}")
        columns = [self.columns[at] for places in listed.values() for at in places]
        if label in columns:
            self.problems.append(f"`{key}` cannot name the label column, {quoted(label.name)}")
        return columns

    def is_unnamed_index(self, column: Column) -> bool:
        """pandas and R write their row names at the left, under no name."""
        unnamed = next((position for position, name in enumerate(self.written_names) if name), 0)
        return column in self.columns[:unnamed]

    def _listing(self) -> str:
        return listing(column.name for column in self.columns)


def places_named(written: Sequence[str], wanted: str) -> list[int]:
    """The columns that go by this name, as it is written or as `names_for` gives it."""
    names = names_for(written)
    as_written = [heading or name for heading, name in zip(written, names, strict=True)]
    return find_column(as_written, wanted) or find_column(names, wanted)


def places_listed(written: Sequence[str], wanted: Wanted) -> dict[str, list[int]]:
    """The same for each name in a list. A comma separates names, unless it is part of one."""
    items = [wanted] if isinstance(wanted, str) else [str(each) for each in wanted or ()]
    names = [name for item in items for name in ([item] if places_named(written, item) else item.split(","))]
    return {name: places_named(written, name) for name in names if name.strip()}


def names_for(written: Sequence[str]) -> list[str]:
    """A different name for each column: its position if it has none, and a count after a name that repeats."""
    if not any(written):
        return [str(position) for position in range(1, len(written) + 1)]
    names = [name or f"column {letters(position)}" for position, name in enumerate(written)]
    taken, seen = set(names), Counter[str]()
    for position, name in enumerate(names):
        seen[name] += 1
        if seen[name] > 1:
            while f"{name} ({seen[name]})" in taken:
                seen[name] += 1
            names[position] = f"{name} ({seen[name]})"
    return names


def letters(position: int) -> str:
    """A column's name in a spreadsheet: A, B, …, Z, AA, …."""
    return (letters(position // 26 - 1) if position >= 26 else "") + chr(ord("A") + position % 26)
