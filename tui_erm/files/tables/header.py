"""Where a table starts, and what its columns are called."""

from collections import Counter
from collections.abc import Sequence

from msgspec import Struct

from tui_erm.files.tables.numbers import INFINITE, is_number
from tui_erm.files.tables.spellings import is_gap, meaning, tidy

Row = list[str]
END_CELLS = 25  # enough to judge a row of any width


class Header(Struct, frozen=True):
    names: list[str]  # blank where the file gives none
    titles: int  # rows with text that stand above the table
    start: int  # the position of the first row of data
    exists: bool


def find_header(top: Sequence[Row], label: str, exists: bool | None) -> Header:
    """Judge by the file's top rows, of which at least one is not blank."""
    rows = {at: row for at, row in enumerate([tidy(cell) for cell in row] for row in top) if any(row)}
    width = Counter(len(row) for row in reversed(rows.values())).most_common(1)[0][0]
    first = _first_row(rows, width)
    named = _row_naming(rows, label, first) if exists is not False else None
    below = [row for at, row in rows.items() if at > first]

    if named is not None:
        at = named
    elif exists is False:
        at = None
    elif not _reads_like(rows[first], below):
        at = first
    else:  # the names may stand in a comment
        above = [at for at in rows if at < first and is_comment(rows[at]) and len(_names(rows[at])) == width]
        at = above[-1] if above else first if exists else None

    if at is None:
        filled = max(len(_trimmed(row)) for row in [rows[first], *below] if len(row) <= len(rows[first]))
        return Header([""] * filled, sum(at < first for at in rows), first, exists=False)
    names = _with_unnamed(_names(rows[at]), [row for later, row in rows.items() if later > at])
    return Header(names, sum(earlier < at for earlier in rows), at + 1, exists=True)


def find_column(names: Sequence[str], wanted: str) -> list[int]:
    """The columns of this name, in any letter case if need be; failing that, the one at this position, or the last."""
    wanted = tidy(wanted)
    exact = [at for at, name in enumerate(names) if name == wanted]
    folded = [at for at, name in enumerate(names) if name.casefold() == wanted.casefold()]
    placed = [at for at in range(len(names)) if str(at + 1) == wanted]
    last = [len(names) - 1] if wanted.casefold() == "last" else []
    return (exact or folded or placed or last) if wanted else []


def is_comment(row: Row) -> bool:
    return row[0].startswith("#")


def _first_row(rows: dict[int, Row], width: int) -> int:
    """The first row that is no title or comment. R leaves out one name, so a header may be a cell short."""
    for at, row in rows.items():
        below = [each for later, each in rows.items() if later > at]
        stands_alone = not any(row[1:]) and not is_number(row[0]) and all(each[0] != row[0] for each in below)
        # A value such as #ff0000 starts no comment.
        has_hash = is_comment(row) and row[0] != "#"
        is_remark = has_hash and (len(row) != width or " " in row[0] or not _reads_like(row, below))
        if not (len(row) < width - 1 or stands_alone or is_remark):
            return at
    return min(rows)


def _row_naming(rows: dict[int, Row], label: str, first: int) -> int | None:
    """The row that holds the label's name, unless it is more likely a row of data with that value in it."""
    wanted = tidy(label).casefold()
    if not wanted or is_number(wanted):
        return None
    for at, row in rows.items():
        names = [name.casefold() for name in _names(row)]
        below = [each for later, each in rows.items() if later > at and each != row]
        if wanted not in names or len(names) == 1 or (at < first and len(names) < len(_trimmed(rows[first])) - 1):
            continue
        position = names.index(wanted)
        recurs = any(each[position].casefold() == wanted for each in below if position < len(each))
        # Taking a value for the name would drop its row, and all the rows above it.
        is_under_a_row = at > first and len(rows[first]) >= len(row)
        if not (recurs or is_under_a_row):
            return at
        likeness = _likeness(row, below)
        like = likeness.count(True)
        is_data = (recurs or like > 0 or not below) if is_under_a_row else 2 * like > len(likeness)
        return None if is_data else at
    return None


def _reads_like(row: Row, below: list[Row]) -> bool:
    row_names = [each[0] for each in below]
    if not row[0] and len(row_names) > 2 and all(row_names) and _count_or_name_rows(row_names):
        return False  # the corner above an index
    likeness = _likeness(row, below)
    return likeness.count(True) >= max(1, likeness.count(False))


def _count_or_name_rows(cells: list[str]) -> bool:
    are_names = len(set(cells)) == len(cells) and not any(map(is_number, cells))
    return are_names or any(cells == list(map(str, range(start, start + len(cells)))) for start in (0, 1))


def _likeness(row: Row, below: list[Row]) -> list[bool | None]:
    """For the cells at both ends, whether each is like those under it; None where they cannot tell."""
    shift = int(_lacks_first_name(row, below))
    judged = [at for at in range(len(row)) if at < END_CELLS or at >= len(row) - END_CELLS]
    return [_is_like(row[at], [each[at + shift] for each in below if at + shift < len(each)]) for at in judged]


def _is_like(cell: str, column: list[str]) -> bool | None:
    filled = [each for each in column if _can_tell(each)]
    if not _can_tell(cell) or not filled:
        return None
    if 2 * sum(map(is_number, filled)) > len(filled):
        return is_number(cell)
    values = set(map(meaning, filled))
    return True if meaning(cell) in values else False if len(values) < len(filled) else None


def _can_tell(cell: str) -> bool:
    return not (is_gap(cell) or INFINITE.fullmatch(cell))


def _names(row: Row) -> list[str]:
    """A header's names, without the # that NumPy puts before them, or single quotes around each."""
    first, *rest = _trimmed(row)
    if first.startswith("#") and first != "#" and not first.startswith("# of "):
        first = first.lstrip("# ")
    names = [first, *rest]
    is_quoted = all(len(name) > 2 and name[0] == name[-1] == "'" for name in names)
    return [name[1:-1] for name in names] if is_quoted else names


def _with_unnamed(names: list[str], below: list[Row]) -> list[str]:
    """Match the names to the rows' cells."""
    widths = Counter(len(_trimmed(row)) for row in below)
    if names[0] == "#" and max(widths, default=0) == len(names) - 1 and all(len(row) < len(names) for row in below):
        return names[1:]  # with spaces as separators, the # has a cell of its own
    return ["", *names] if _lacks_first_name(names, below) else names


def _lacks_first_name(names: Row, below: list[Row]) -> bool:
    """R writes row names with nothing above them, not even a separator."""
    longer = bool(below) and all(len(row) == len(names) + 1 for row in below) and any(row[-1] for row in below)
    return longer and len({row[0] for row in below}) == len(below)


def _trimmed(row: Row) -> Row:
    return row[: next(at for at in range(len(row), 0, -1) if row[at - 1])]
