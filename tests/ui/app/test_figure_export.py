"""The share menu's figure."""

import pytest

from tests.support.screens import opened
from tui_erm.ui.app.playground import Playground

pytest.importorskip("matplotlib")


async def test_the_name_that_is_typed_says_what_kind_of_file_to_write(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    app = Playground(opened("threshold", "vc", trials=5))
    async with app.run_test() as pilot:
        await pilot.press("x", "6", "enter")
        await pilot.press("x", "6", *"a.jpg", "enter", *"a.png", "enter")
    starts = {path.name: path.read_bytes()[:4] for path in tmp_path.iterdir()}
    assert starts == {"threshold-vc.pdf": b"%PDF", "a.png": b"\x89PNG"}
