"""A guest's place: their whole state in a few kilobytes, which a later process of the same server can take up.

It is a pickle, so whatever the state comes to hold is kept. These bytes never leave the host, nor come from a guest.
"""

import io
import pickle
from functools import cache

from tui_erm.core.distributions.dataset import Dataset
from tui_erm.files import scenarios
from tui_erm.ui import lessons
from tui_erm.ui.state.lesson import Lesson
from tui_erm.ui.state.state import State

Reference = tuple[int, bool | None] | str  # a table's position and any change of `distinct`, or a lesson's name
SERVED_LESSON = ""


class Places:
    """Tables and lessons are large, and every process has them, so a place only refers to them."""

    def __init__(self, opening: State) -> None:
        self._lesson = opening.playing.lesson if opening.playing else None
        self._tables = [*_tables_in(opening), *built_in_tables()]

    def saved(self, state: State) -> bytes:
        places, file = self, io.BytesIO()

        class Saving(pickle.Pickler):
            def persistent_id(self, value: object) -> Reference | None:
                return places._reference(value) if isinstance(value, (Dataset, Lesson)) else None

        Saving(file).dump(state.saying(""))
        return file.getvalue()

    def restored(self, place: bytes) -> State:
        places = self

        class Restoring(pickle.Unpickler):
            def persistent_load(self, reference: Reference) -> object:
                return places._referred_to(reference)

        state: State = Restoring(io.BytesIO(place)).load()
        return state

    def _reference(self, value: Dataset | Lesson) -> Reference:
        if value is self._lesson:
            return SERVED_LESSON
        if isinstance(value, Lesson):
            return next(name for name, (title, _) in lessons.built_in().items() if title == value.title)
        if value in self._tables:
            return self._tables.index(value), None
        read = (value.with_copies or value).labels
        position = next(at for at, each in enumerate(self._tables) if (each.with_copies or each).labels is read)
        return position, value.with_copies is not None

    def _referred_to(self, reference: Reference) -> object:
        if isinstance(reference, tuple):
            position, distinct = reference
            return self._tables[position] if distinct is None else self._tables[position].keeping(distinct)
        return self._lesson if reference == SERVED_LESSON else lessons.load(reference)


def _tables_in(anything: object) -> list[Dataset]:
    found = []

    class Finding(pickle.Pickler):
        def persistent_id(self, value: object) -> int | None:
            if not isinstance(value, Dataset):
                return None
            found.append(value)
            return len(found)

    Finding(io.BytesIO()).dump(anything)
    return found


@cache
def built_in_tables() -> list[Dataset]:
    return _tables_in([scenarios.load(name) for name in scenarios.built_in()])
