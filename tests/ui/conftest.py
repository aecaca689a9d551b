"""Snapshots. Read a changed one before accepting it with `make test ARGS=--snapshot-update`."""

import re
import string

import pytest
from msgspec.structs import replace
from syrupy.extensions.single_file import SingleFileSnapshotExtension, WriteMode

from tests.support.recorded import recorded_results
from tui_erm.ui.charts.canvas import SPACE
from tui_erm.ui.charts.inks import SHADE_AS_INK, Ink, Shade
from tui_erm.ui.screen import layout
from tui_erm.ui.state.scene import Scene
from tui_erm.ui.state.state import Pace


class TextFile(SingleFileSnapshotExtension):
    _write_mode, file_extension = WriteMode.TEXT, "txt"


def _colours(character, ink, shade):
    ink_name = Shade(ink - SHADE_AS_INK).name if ink >= SHADE_AS_INK else Ink(ink).name
    return " ".join([*([ink_name] if character != SPACE else []), *([f"on {Shade(shade).name}"] if shade else [])])


def with_colours(canvas):
    """The text, then a letter for each cell's colours, then what the letters mean."""
    cells = [[_colours(*cell) for cell in row] for row in canvas.finished().transpose(1, 2, 0).tolist()]
    used = sorted({cell for row in cells for cell in row} - {""})
    letters = dict(zip(used, string.ascii_letters + string.digits, strict=False))
    rows = ["".join(letters[cell] if cell else " " for cell in row).rstrip() for row in cells]
    return canvas.to_text() + "\n".join(["", *rows, "", *(f"{letter} {name}" for name, letter in letters.items()), ""])


@pytest.fixture
def matches(snapshot, request):
    """Compares a state's screen with its snapshot. Results are ready-made: recorded once, or else passed in."""

    def check(state, size=(80, 24), results=None):
        state = replace(state, pace=Pace(400))
        path = request.path.parent / "__results__" / (re.sub(r"\W+", "-", request.node.name).strip("-") + ".json")
        results = results or recorded_results(state, path, request.config.option.update_snapshots)
        assert with_colours(layout.draw(Scene(state, results), *size)) == snapshot(extension_class=TextFile)

    return check
