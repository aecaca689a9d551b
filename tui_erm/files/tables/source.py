"""A file as rows of text."""

import csv
import io
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import chain
from pathlib import Path
from typing import TextIO

from tui_erm.errors import InputError

SAMPLE = 10_000  # characters from which the delimiter is found
ENCODING_SAMPLE = 200_000  # bytes
# Given every encoding to choose from, chardet takes a table with few accents for Icelandic or Hebrew.
ENCODINGS = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252")
SAVE_AGAIN = "Save it as CSV in UTF-8."


@dataclass(frozen=True)
class Source:
    """An open table."""

    path: Path
    size: int
    file: TextIO
    delimiter: str

    def next_lines(self, characters: int) -> str:
        """About so much more text, up to the end of a line."""
        return self.file.read(characters) + self.file.readline()

    def parse(self, text: str, first_row: int) -> Iterator[list[str]]:
        """The rows of the text just read, reading on if it ends inside quotes."""
        lines = io.StringIO(text, newline="")
        # Without `strict`, a quote that never closes would swallow the rows below it.
        reader = csv.reader(chain(lines, self.file), delimiter=self.delimiter, skipinitialspace=True, strict=True)
        number = first_row
        try:
            while lines.tell() < len(text):
                yield next(reader)
                number += 1
        except csv.Error as error:
            problem = f"a quote is left open, or the text is not CSV ({error})"
            raise InputError(f"{self.path}, row {number}: {problem}. Check the row's quotes.") from error

    def share_read(self) -> float:
        """How far the rows have come, from 0 to 1."""
        return min(1.0, self.file.buffer.tell() / self.size)

    def has_more_lines_than(self, limit: int) -> bool:
        """Count line ends without parsing anything."""
        with self.path.open(encoding=self.file.encoding, errors="replace") as file:
            while limit >= 0 and (text := file.read(2**18)):
                limit -= text.count("\n")
        return limit < 0


@contextmanager
def open_table(path: Path) -> Iterator[Source]:
    """Open a file in the encoding that chardet finds, with the delimiter that CleverCSV finds."""
    import chardet
    from clevercsv.detect import Detector
    from clevercsv.exceptions import Error as DialectError

    try:
        size = path.stat().st_size
        if not path.is_file():
            raise InputError(f"{path} is {'a folder' if path.is_dir() else 'not a regular file'}. Name a CSV file.")
        if not size:
            raise InputError(f"{path} is empty. It needs a header and a row for each example.")
        with path.open("rb") as raw:
            encoding = chardet.detect(raw.read(ENCODING_SAMPLE), include_encodings=ENCODINGS)["encoding"]
        if not encoding:
            raise InputError(f"{path} is not a text file. {SAVE_AGAIN}")
        # Only the file's start decides the encoding, and an odd byte in a later comment should not stop the run.
        with path.open(encoding=encoding, errors="replace", newline="") as file:
            dialect = Detector().detect(file.read(SAMPLE) + file.readline(SAMPLE), delimiters=",;\t|")
            if dialect is None:
                raise InputError(f"{path}: cannot tell what separates the columns. {SAVE_AGAIN}")
            file.seek(0)
            yield Source(path, size, file, dialect.delimiter or ",")
    except DialectError as error:
        raise InputError(f"{path} is not CSV text ({error}). {SAVE_AGAIN}") from error
    except FileNotFoundError:
        raise InputError(f"{path} does not exist. Check the name and the folder.") from None
    except OSError as error:
        raise InputError(f"{path} cannot be read: {error.strerror}.") from error
