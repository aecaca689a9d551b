import pytest

from tests.support.screens import opened
from tui_erm.ui import lessons
from tui_erm.ui.lessons import touring


@pytest.fixture
def begun(tmp_path):
    """The state at the first step of a lesson with these steps."""

    def begin(*steps):
        (path := tmp_path / "mine.toml").write_text("\n[[step]]\n".join(["format = 1", *steps]), "utf-8")
        return touring.begin(opened("threshold"), lessons.load(str(path)))

    return begin
