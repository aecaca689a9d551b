"""A file as rows of text: chardet finds its encoding, CleverCSV its separator, and `csv` splits it."""

import codecs
import csv
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import chain, islice
from pathlib import Path
from typing import TYPE_CHECKING, TextIO

from msgspec import Struct

from tui_erm.errors import InputError, SettingError
from tui_erm.notation import quoted

if TYPE_CHECKING:
    from _csv import Reader

LARGEST_FILE = 2 * 10**9  # bytes
BLOCK = 2**16  # bytes
SAMPLE = 10_000  # characters from which the separator is found
# Given every encoding to choose from, chardet takes a table with few accents for Icelandic or Hebrew.
ENCODINGS = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252")


class Source(Struct, frozen=True):
    """An open table."""

    file: TextIO
    size: int
    lines: int
    encoding: str
    separator: str

    def rows(self) -> "Reader":
        """They end with an empty row of our own, unless a quote that never closes has swallowed it."""
        return csv.reader(chain(self.file, ["\n"]), delimiter=self.separator, skipinitialspace=True)

    def rewind(self, past_rows: int) -> None:
        self.file.seek(0)
        list(islice(self.rows(), past_rows))

    def share_read(self) -> float:
        return min(1.0, self.file.buffer.tell() / self.size)


@contextmanager
def open_table(path: Path, encoding: str | None) -> Iterator[Source]:
    limit = csv.field_size_limit(LARGEST_FILE)  # it holds for the whole process, so it is put back
    try:
        size = _checked_size(path)
        encoding, lines = _survey(path, encoding)
        with path.open(encoding="utf-8-sig" if encoding == "utf-8" else encoding, newline="") as file:
            separator = _separator(file.read(SAMPLE))
            file.seek(0)
            yield Source(file, size, lines, encoding, separator)
    except UnicodeError:
        cure = 'Name its encoding, as in `encoding = "gbk"`, or save it as CSV in UTF-8.'
        raise SettingError(f"{path} is not text in {encoding}. {cure}") from None
    except LookupError as error:
        if isinstance(error, IndexError | KeyError):
            raise
        raise SettingError(f"`encoding` {quoted(encoding)} is unknown. Use a name such as utf-8 or cp1251.") from None
    except FileNotFoundError:
        raise InputError(f"{path} does not exist. Check the name and the folder.") from None
    except OSError as error:
        raise InputError(f"{path} cannot be read: {error.strerror}.") from error
    finally:
        csv.field_size_limit(limit)


def _checked_size(path: Path) -> int:
    size = path.stat().st_size
    if not path.is_file():
        raise InputError(f"{path} is {'a folder' if path.is_dir() else 'not a regular file'}. Name a CSV file.")
    if not size:
        raise InputError(f"{path} is empty. It needs a row for each example.")
    if size > LARGEST_FILE:
        raise InputError(f"{path} is past the limit of 2 GB. Keep fewer rows or columns.")
    return size


def _survey(path: Path, encoding: str | None) -> tuple[str, int]:
    """The file's encoding, and about how many lines it has. ASCII text, however long, says nothing of the first."""
    import chardet

    telling, lines = b"", 0
    with path.open("rb") as file:
        while block := file.read(BLOCK):
            lines += block.count(b"\n") or block.count(b"\r")
            if not telling or (len(telling) < 8 * BLOCK and not block.isascii()):
                telling += block
    encoding = encoding or chardet.detect(telling, max_bytes=len(telling), include_encodings=ENCODINGS)["encoding"]
    if not encoding:
        raise InputError(f"{path} is not a text file. Unpack it if it is compressed, or save it as CSV.")
    name = codecs.lookup(encoding).name
    return "utf-8" if name in ("ascii", "utf-8-sig") else name, lines


def _separator(sample: str) -> str:
    """Spaces separate the columns only where nothing else does."""
    from clevercsv.detect import Detector

    lines = sample.replace("\0", " ").splitlines(keepends=True)
    whole = lines[:-1] if len(sample) == SAMPLE and len(lines) > 1 else lines
    rows = [line for line in whole if not line.startswith("#")] or whole
    dialect = Detector().detect("".join(rows), delimiters=",;\t|")
    return (dialect and dialect.delimiter) or " "
