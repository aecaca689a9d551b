"""Gathering the rows under the header into columns."""

from array import array
from bisect import bisect_right
from collections.abc import Iterable

from tui_erm.core.settings import Progress
from tui_erm.errors import InputError
from tui_erm.files.tables.column import Column
from tui_erm.files.tables.grid import Cells, split_plain
from tui_erm.files.tables.header import find_header, letters
from tui_erm.files.tables.source import Source
from tui_erm.notation import quoted

MOST_VALUES = 10**8
TOP_ROWS = 100  # the header is among these
BLOCK = 2**17  # characters read at a time, few enough to stay in the processor's cache


class Sheet:
    """A file's columns, and the way back from an example to its row."""

    def __init__(self, source: Source, label: str, progress: Progress) -> None:
        self.path = source.path
        top: list[list[str]] = []
        while len(top) < TOP_ROWS and (line := source.next_lines(0)):
            top += source.parse(line, len(top) + 1)
        self._header = find_header(self.path, top, label)
        self._blanks = array("q")  # for each blank row, the number of examples above it
        self.columns = [Column(name) for name in self._header.names]
        self.label = self.columns[self._header.label]
        self.examples = 0
        self._check_size(source)
        self._add_rows(top[self._header.row :])
        self._add_rest(source, progress)
        if not self.examples:
            raise InputError(f"{self.path} has no rows under its header (row {self._header.row}). Add the examples.")

    def error(self, column: Column, example: int, problem: str) -> InputError:
        """An error that points at one cell."""
        row = self._header.row + 1 + example + bisect_right(self._blanks, example)
        name = quoted(column.name) if column.name else letters(self.columns.index(column))
        return InputError(f"{self.path}, row {row}, column {name}: {problem}.")

    @property
    def _next_row(self) -> int:
        return self._header.row + self.examples + len(self._blanks) + 1

    def _check_size(self, source: Source) -> None:
        width = len(self.columns)
        # A value takes at least a byte, so small files need no count.
        if source.size > MOST_VALUES and source.has_more_lines_than(MOST_VALUES // width + self._header.row):
            raise InputError(
                f"{self.path} has more than {MOST_VALUES:,} values. "
                f"Keep at most {MOST_VALUES // width:,} rows of its {width:,} columns, or fewer columns."
            )

    def _add_rest(self, source: Source, progress: Progress) -> None:
        width = len(self.columns)
        while text := source.next_lines(max(BLOCK, 256 * width)):
            if columns := split_plain(text, source.delimiter, width, self._header.label):
                self._add_columns(columns)
            else:
                self._add_rows(source.parse(text, self._next_row))
            progress(source.share_read())
        for column in self.columns:
            column.finish()

    def _add_rows(self, rows: Iterable[list[str]]) -> None:
        width, label = len(self.columns), self._header.label
        cells: list[str] = []
        for number, row in enumerate(rows, self._next_row):
            if len(row) == width and row[label].strip():
                cells += row
            elif "".join(row).strip():
                cells += self._fitted(number, row)
            else:
                self._blanks.append(self.examples + len(cells) // width)
        self._add_columns([cells[position::width] for position in range(width)])

    def _add_columns(self, columns: list[Cells]) -> None:
        self.examples += len(columns[0])
        for column, cells in zip(self.columns, columns, strict=True):
            column.extend(cells)

    def _fitted(self, number: int, row: list[str]) -> list[str]:
        """The row without its empty trailing cells, unless it is ragged."""
        width = len(self.columns)
        if len(row) < width:
            name = self.columns[len(row)].name
            raise InputError(
                f"{self.path}, row {number}, column {quoted(name) if name else letters(len(row))}: the row ends after "
                f"{len(row)} of the header's {width} columns. Complete the row, or remove it."
            )
        if "".join(row[width:]).strip():
            extra = next(position for position in range(width, len(row)) if row[position].strip())
            raise InputError(
                f"{self.path}, row {number}, column {letters(extra)}: {quoted(row[extra])} lies beyond the header's "
                f"{width} columns. Name that column, or put quotes around a value that holds the separator."
            )
        return row[:width]
