"""Gathering a file's rows into a sheet, with none lost and none merged."""

import re
from array import array
from collections.abc import Iterable
from itertools import islice
from pathlib import Path

from tui_erm.core.distributions.table import TableFile
from tui_erm.core.settings import Progress
from tui_erm.errors import InputError
from tui_erm.files.tables.column import Collector
from tui_erm.files.tables.header import Header, Row, find_header, is_comment
from tui_erm.files.tables.numbers import is_number
from tui_erm.files.tables.plain_rows import read_plain
from tui_erm.files.tables.sheet import MOST_VALUES, NO_HEADER, Sheet, letters, names_for
from tui_erm.files.tables.source import Source, open_table
from tui_erm.files.tables.spellings import tidy
from tui_erm.notation import counted, quoted

TOP_ROWS = 100  # the header is among these
BATCH = 300  # rows gathered at a time; more would keep waking the garbage collector
WIDE = 1000  # columns, past which a batch is smaller, to save memory


def read_sheet(file: TableFile, progress: Progress, as_text: bool) -> Sheet:
    """Unless `as_text`, a column of plain numbers may lose its spellings, which is several times as fast."""
    path = Path(file.path)
    with open_table(path, file.encoding) as source:
        top = list(islice(source.rows(), TOP_ROWS))
        if not any(tidy(cell) for row in top for cell in row):
            raise InputError(f"{path} is empty at its top. It needs a row for each example.")
        header = find_header(top, str(file.label), file.header)
        _check_size(path, source, header)
        is_worth_trying = not as_text and len(top) == TOP_ROWS
        sheet = read_plain(file, source, header, top[header.start :], progress) if is_worth_trying else None
        comments = 0
        if sheet is None:
            sheet, comments = _read_text(path, source, header, progress)
    sheet.remarks += _remarks(file, source, header, comments)
    return sheet


def _read_text(path: Path, source: Source, header: Header, progress: Progress) -> tuple[Sheet, int]:
    """The sheet, and the number of comments among its rows."""
    source.rewind(past_rows=header.start)
    rows, body, lines_before = source.rows(), _Body(header, source.separator), 0
    while batch := list(islice(rows, BATCH if len(header.names) < WIDE else BATCH // 5)):
        body.add(batch, one_line_each=rows.line_num - lines_before == len(batch))
        lines_before = rows.line_num
        progress(source.share_read())
    body.finish()
    if not body.examples:
        problem = next(iter(body.problems()), None)
        raise InputError(f"{path}, {problem}." if problem else f"{path} has no rows under its header. Add some.")

    columns = [collector.finish(name) for collector, name in zip(body.collectors, names_for(header.names), strict=True)]
    sheet = Sheet(str(path), header.names, columns, header.start + 1, body.skipped, source.separator, source.encoding)
    sheet.problems += body.problems()
    return sheet, body.comments


def _check_size(path: Path, source: Source, header: Header) -> None:
    width = len(header.names)
    if width < 2:
        raise InputError(f"{path} has only one column. Separate the columns with commas, semicolons or tabs.")
    if source.lines - header.start > MOST_VALUES // width:
        raise InputError(
            f"{path} has more than {MOST_VALUES:,} values. "
            f"Keep at most {MOST_VALUES // width:,} rows of its {width:,} columns, or fewer columns."
        )


def _remarks(file: TableFile, source: Source, header: Header, comments: int) -> Iterable[str]:
    if file.encoding is None and not source.encoding.startswith("utf"):
        yield f"Assumed the encoding {source.encoding}; if names look wrong, give --encoding"
    if file.header is None and not header.exists:
        yield NO_HEADER.format(row=header.start + 1)
    if header.titles + comments:
        yield f"Skipped {counted(header.titles + comments, 'row')} of titles or comments"


class _Body:
    """The rows under the header."""

    def __init__(self, header: Header, separator: str) -> None:
        self._header, self._separator, self._width = header, separator, len(header.names)
        self.collectors = [Collector() for _ in header.names]
        self.examples = self.comments = 0
        self.skipped = array("q")
        self._last_row: Row = []
        self._faults: dict[str, tuple[str, int]] = {}  # for each kind, the first and how many there are

    def problems(self) -> list[str]:
        return [
            first + (f" (and {counted(count - 1, 'more row')} like it)" if count > 1 else "")
            for first, count in self._faults.values()
        ]

    def add(self, rows: list[Row], one_line_each: bool) -> None:
        all_plain = one_line_each and set(map(len, rows)) == {self._width} and all(map(any, rows))
        examples = rows if all_plain else self._examples_among(rows)
        self.examples += len(examples)
        self._last_row = rows[-1] if rows else []
        for collector, cells in zip(self.collectors, zip(*examples, strict=True), strict=False):
            collector.extend(cells)

    def finish(self) -> None:
        if self._last_row and "quote" not in self._faults:
            number = self._header.start + self.examples + len(self.skipped)
            self._fault("quote", f"row {number}: a quote is never closed. Close it, or remove it")

    def _examples_among(self, rows: list[Row]) -> list[Row]:
        examples: list[Row] = []
        for number, row in enumerate(rows, self._header.start + 1 + self.examples + len(self.skipped)):
            if self._is_example(number, row):
                examples.append(row[: self._width])
            else:
                self.skipped.append(self.examples + len(examples))
        return examples

    def _is_example(self, number: int, row: Row) -> bool:
        width, text = self._width, "".join(row)
        if not text.strip():
            return False
        if ("\n" in text or "\r" in text) and (lines := self._swallowed_lines(row)):
            place = f"rows {number} to {number + lines - 1}"
            problem = "a quote joins these into one, yet each line is a whole row. Remove the quote, or close it"
            return self._fault("quote", f"{place}: {problem} in row {number}")
        if len(row) >= width and not "".join(row[width:]).strip():
            return True
        if is_comment(row):
            self.comments += 1
            return False
        if len(row) < width:
            problem = f"the row ends after {len(row)} of the {width} columns. Complete it, or remove it"
            return self._fault("short", f"row {number}: {problem}")
        extra = next(position for position in range(width, len(row)) if row[position].strip())
        problem = f"{quoted(row[extra])} lies beyond the {width} columns"
        cure = "Name that column, or put quotes around a value that holds the separator"
        return self._fault("long", f"row {number}, column {letters(extra)}: {problem}. {cure}")

    def _swallowed_lines(self, row: Row) -> int:
        """The lines that a row covers, if a stray quote has made one cell out of what look like rows."""
        separator = self._separator
        text = separator.join(cell if "\n" in cell or "\r" in cell else cell.replace(separator, "") for cell in row)
        lines = [line.split(separator) for line in re.split(r"\r\n|\r|\n", text.strip("\r\n"))]
        whole = [line for line in lines if len(line) == self._width]
        if len(whole) < 2 or 2 * len(whole) <= sum(map(any, lines)):
            return 0
        # Prose holds commas too, but then some column does not go on with short values like its first.
        is_table = separator == "\t" or any(map(_are_values, zip(*whole, strict=True)))
        return len(lines) if is_table else 0

    def _fault(self, kind: str, problem: str) -> bool:
        first, count = self._faults.get(kind, (problem, 0))
        self._faults[kind] = first, count + 1
        return False


def _are_values(cells: tuple[str, ...]) -> bool:
    """Whether the cells repeat, or are all numbers, or all single words."""
    are_words = all(" " not in cell and not is_number(cell) for cell in cells)
    return len(set(cells)) < len(cells) or are_words or all(map(is_number, cells))
