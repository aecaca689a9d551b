"""A column as a feature: numbers if nearly all of its cells are, and otherwise categories."""

import numpy as np
from numpy.dtypes import StringDType

from tui_erm.core.distributions.dataset import MISSING
from tui_erm.core.numerics.arrays import Floats, Ints
from tui_erm.files.tables import kinds, numbers
from tui_erm.files.tables.column import Column
from tui_erm.files.tables.sheet import Sheet
from tui_erm.files.tables.spellings import GAP, Vocabulary
from tui_erm.notation import counted, exactly, quoted

NEARLY_ALL = 0.9
FEW_VALUES = 10  # so few that 0, 1, 2, 3+ lose nothing as categories


def is_numeric(column: Column) -> bool:
    share = kinds.share_of_numbers(column)
    return share == 1 or (share >= NEARLY_ALL and len(kinds.filled(column.glance)) > FEW_VALUES)


def as_categories(column: Column) -> tuple[Ints, tuple[str, ...]]:
    """Each row's position among the column's values, and those values. A gap comes first."""
    vocabulary = Vocabulary(column.spellings)
    used, positions = np.unique(vocabulary.find(column.spellings), return_inverse=True)
    names = tuple(MISSING if position == GAP else vocabulary.names[position] for position in used)
    return column.spread(positions.astype(np.int32)), names


class NumberReader:
    """Reads the numeric columns of one sheet, which help to settle each other's decimal mark."""

    def __init__(self, sheet: Sheet, columns: list[Column], decimal: str | None) -> None:
        self._sheet, self._decimal = sheet, decimal
        written = [column for column in columns if not column.is_numeric_array]
        self._shown_in_file = {mark for column in written for mark in numbers.decimals_shown(column.glance.spellings)}
        self._shown_in_file |= sheet.decimals
        self._decimals: dict[Column, str] = {}

    def read(self, column: Column) -> Floats:
        """Its values, with a remark on any cells that are no numbers."""
        values = self.values(column)
        if (faulty := kinds.strays(column, values)).any():
            example, count = int(faulty.argmax()), counted(np.count_nonzero(faulty), "cell")
            first = f"{quoted(column.cell(example))} in {self._sheet.row(example)}"
            self._sheet.remarks.append(f"Took {count} of {quoted(column.name)} as missing, from {first}: not a number")
        return values

    def values(self, column: Column) -> Floats:
        """NaN for whatever is no number."""
        if column.is_numeric_array:
            return np.add(column.entries[column.codes], 0.0, dtype=np.float64)  # adding 0 turns −0 into 0
        return numbers.parse_all(column.entries, self.decimal_of(column))[column.codes]

    def decimal_of(self, column: Column) -> str:
        if column not in self._decimals:  # so that a doubt is reported once
            self._decimals[column] = self._decimal or ("." if column.is_numeric_array else self._find_decimal(column))
        return self._decimals[column]

    def _find_decimal(self, column: Column) -> str:
        """The column settles it if it can; then the other columns do; then a comma as separator means the point."""
        if len(at_a_glance := numbers.decimals_shown(column.glance.spellings)) == 1:
            return at_a_glance.pop()
        cells = column.entries.astype(StringDType()).tolist()
        in_column = numbers.decimals_shown(cells)
        if len(in_column) == 1:
            return in_column.pop()
        point, comma = (numbers.first_in_doubt(cells, mark) for mark in ".,")
        doubt, is_comma_separated = comma or point, self._sheet.separator == ","
        if doubt is None or (is_comma_separated and not comma):
            return "."
        if not in_column and len(self._shown_in_file) == 1:
            return next(iter(self._shown_in_file))
        by_point, by_comma = (exactly(numbers.parse(doubt, mark)) for mark in ".,")
        if is_comma_separated and not in_column:
            remark = f"Read {quoted(doubt)} in {quoted(column.name)} as {by_point}; --decimal , makes it {by_comma}"
            self._sheet.remarks.append(remark)
        else:
            example = int(np.argmax(column.codes == cells.index(doubt)))
            self._sheet.problems.append(
                f"{self._sheet.row(example)}, column {quoted(column.name)}: {quoted(doubt)} can be read in two ways. "
                f'Give `decimal = "."` for {by_point}, or `decimal = ","` for {by_comma}'
            )
        return "."
