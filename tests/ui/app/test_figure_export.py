"""The share menu's figure."""

import threading

import pytest
from msgspec.structs import replace

from tests.support.screens import opened
from tui_erm.ui.app.playground import Playground

page = pytest.importorskip("tui_erm.ui.figures.page")


async def test_the_name_that_is_typed_says_what_kind_of_file_to_write(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    app = Playground(opened("threshold", "vc", trials=5))
    async with app.run_test() as pilot:
        await pilot.press("x", "6", "enter")
        await app.workers.wait_for_complete()
        await pilot.press("x", "6", *"a.jpg", "enter", *"a.png", "enter")
        await app.workers.wait_for_complete()
    starts = {path.name: path.read_bytes()[:4] for path in tmp_path.iterdir()}
    assert starts == {"threshold-vc.pdf": b"%PDF", "a.png": b"\x89PNG"}


@pytest.mark.parametrize(
    ("guest", "last_key", "notice"),
    [(False, "enter", "Wrote threshold-vc.pdf."), (True, "1", "Sent threshold-vc.pdf to your browser's downloads.")],
)
async def test_keys_answer_while_a_figure_is_drawn(guest, last_key, notice, tmp_path, monkeypatch):
    may_draw, compose = threading.Event(), page.compose

    def held(*arguments):
        assert threading.current_thread() is not threading.main_thread()
        may_draw.wait(60)
        return compose(*arguments)

    def deliver(file, save_filename):
        (tmp_path / save_filename).write_bytes(file.read())

    app = Playground(replace(opened("threshold", "vc", trials=5), guest=guest, downloads=guest))
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(page, "compose", held)
    monkeypatch.setattr(app, "deliver_binary", deliver)
    async with app.run_test() as pilot:
        await pilot.press("x", "6", last_key)
        assert app.state.message == "A figure is being drawn."
        await pilot.press("x", "6", last_key, "escape", "i")  # a second one is refused meanwhile
        assert (app.state.detailed, len(app.workers), list(tmp_path.iterdir())) == (True, 1, [])
        may_draw.set()
        await app.workers.wait_for_complete()
        assert app.state.message == notice
    assert (tmp_path / "threshold-vc.pdf").read_bytes().startswith(b"%PDF")


async def test_a_figure_that_cannot_be_written_says_why_and_the_next_can_be(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    app = Playground(opened("threshold", "vc", trials=5))
    async with app.run_test() as pilot:
        for name, notice in (("no/a.svg", "Cannot write"), ("a.svg", "Wrote a.svg")):
            await pilot.press("x", "6", *name, "enter")
            await app.workers.wait_for_complete()
            assert app.state.message.startswith(notice)
