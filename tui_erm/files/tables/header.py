"""Finding the row that names the columns."""

from collections import Counter
from dataclasses import dataclass
from pathlib import Path

from tui_erm.core.labels import listing, tidy
from tui_erm.errors import InputError
from tui_erm.notation import quoted


@dataclass(frozen=True)
class Header:
    """The names up to the last one that is not blank."""

    row: int
    names: list[str]
    label: int  # the label column's position


def find_header(path: Path, top: list[list[str]], label: str) -> Header:
    """The first of the top rows that holds the label's name and is not a title."""
    rows = [_trimmed(row) for row in top]
    wanted = tidy(label)
    widest = max(range(len(rows)), key=lambda index: len(rows[index]), default=0)
    if not any(rows):
        raise InputError(f"{path} is empty. It needs a header and a row for each example.")
    if len(rows[widest]) == 1:
        raise InputError(f"{path} has only one column. Separate the columns with commas, semicolons or tabs.")
    for index, names in enumerate(rows):
        matches = [at for at, name in enumerate(names) if name and name.casefold() == wanted.casefold()]
        if not matches or len(names) == 1:
            continue
        at = names.index(wanted) if wanted in names else matches[0]
        # Taking a value such as "yes" for the name would drop the rows above it.
        if widest < index and any(row[at : at + 1] == [names[at]] for row in rows[index + 1 :]):
            break
        twins = [name for name, count in Counter(names).items() if name and count > 1]
        if twins or (len(matches) > 1 and wanted not in names):
            name = twins[0] if twins else wanted
            raise InputError(f"{path}, row {index + 1}: two columns are named {quoted(name)}. Rename one.")
        return Header(index + 1, names, at)
    found = f"Row {widest + 1} has {listing(filter(None, rows[widest]))}"
    raise InputError(f"{path} has no column {quoted(label)}. {found}: name one of those as the label.")


def letters(position: int) -> str:
    """A column's name in a spreadsheet: A, B, …, Z, AA, …."""
    return (letters(position // 26 - 1) if position >= 26 else "") + chr(ord("A") + position % 26)


def _trimmed(row: list[str]) -> list[str]:
    cells = [tidy(cell) for cell in row]
    while cells and not cells[-1]:
        cells.pop()
    return cells
