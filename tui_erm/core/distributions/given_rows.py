"""The pandas or polars DataFrame that a table was read from, as a user's own learner gets it."""

from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from tui_erm.core.numerics.arrays import Ints


def by_position(frame: Any) -> Any:
    """What takes [rows, columns] by position: a polars frame does so itself."""
    return getattr(frame, "iloc", frame)


class GivenRows(Struct, frozen=True, eq=False):
    frame: Any  # the table's rows in order, less the label and the ignored columns
    labels: tuple[Any, Any]  # what it has for −1 and +1
    undecided: dict[str, str]  # columns that it keeps and our own classes leave out, each with the reason
    all_numbers: bool  # with no text, date or gap

    def at(self, rows: Ints) -> Any:
        return by_position(self.frame)[rows]

    def only(self, rows: Ints) -> "GivenRows":
        return replace(self, frame=self.at(rows))
