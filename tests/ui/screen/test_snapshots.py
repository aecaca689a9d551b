"""Read a changed snapshot before accepting it with `make test ARGS=--snapshot-update`."""

from dataclasses import replace

import pytest
from syrupy.extensions.single_file import SingleFileSnapshotExtension, WriteMode

from tests.support.screens import opened, pressed
from tui_erm.core.live.results import Results
from tui_erm.core.settings import VIEW_NAMES
from tui_erm.files.scenarios import built_in
from tui_erm.ui.charts.inks import Look
from tui_erm.ui.screen import layout, share
from tui_erm.ui.state.state import Pace
from tui_erm.ui.state.scene import Scene

SIZES = [(80, 24), (120, 40)]


class TextFile(SingleFileSnapshotExtension):
    _write_mode, file_extension = WriteMode.TEXT, "txt"


@pytest.fixture
def matches(snapshot):
    def check(state, sizes=SIZES):
        scene = share.settled(replace(state, pace=Pace(1000)))
        assert "\n".join(share.text(scene, *size) for size in sizes) == snapshot(extension_class=TextFile)

    return check


@pytest.mark.parametrize("name", built_in())
def test_scenario(name, matches):
    matches(opened(name))


@pytest.mark.parametrize(
    ("name", "keys"),
    [
        ("circle", "c"),
        ("threshold", "t"),
        ("threshold", "2"),
        ("coins", "2"),
        ("realisable", "f 2"),
        ("threshold", "3"),
        ("realisable", "3 down down"),
        ("tradeoff", "4"),
        ("memorizer", "4"),
        ("intervals", "4"),
        ("threshold", "5 a u"),
        ("threshold", "5 k k a a"),
        ("threshold", "g"),
    ],
)
def test_view(name, keys, matches):
    matches(pressed(opened(name), *keys.split()))


@pytest.mark.parametrize("view", VIEW_NAMES)
@pytest.mark.parametrize("name", built_in())
def test_every_view_is_complete_at_every_size(name, view):
    scene = share.settled(opened(name, view, trials=100))
    for size in [(80, 24), (81, 25), (99, 24), (100, 30), (110, 24), (80, 60), (160, 50), (200, 60), (300, 24)]:
        for ascii_only in (False, True):
            canvas = layout.draw(replace(scene, state=replace(scene.state, look=Look(ascii=ascii_only))), *size)
            assert canvas.clipped == [], size
            assert "…" not in canvas.to_text()
            assert canvas.to_text().isascii() == ascii_only


@pytest.mark.parametrize("size", [(0, 0), (1, 1), (79, 24), (80, 23), (30, 5)])
def test_a_small_window_asks_for_room(size):
    text = layout.draw(share.settled(opened("circle")), *size).to_text()
    assert "80x24" in text or size[0] < 30


def test_axes_and_formulas_are_there_before_any_trial():
    state = opened("realisable")
    text = layout.draw(Scene(state, Results.blank(layout.question(state))), 80, 24).to_text()
    assert all(part in text for part in ("10k", "0.4┤", "ln(|H|/δ)/N", "√(ln(2·101/0.05)/(2·50))", "bound 0.681"))


@pytest.mark.parametrize("view", VIEW_NAMES)
def test_the_learners_view_does_not_depend_on_the_truth(view):
    """Nothing that only the distribution knows may appear."""
    text = layout.draw(share.settled(pressed(opened("threshold", view), "t")), 120, 40).to_text()
    assert not any(
        secret in text
        for secret in ("risk 0.185", "true 0.18", "Bayes 0", "points) 0", "best θ", "0.00300", "the truth, N", "8 of 8")
    )


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize("name", ["threshold", "realisable", "intervals", "circle"])
def test_the_chart_holds_still_while_its_numbers_arrive(name, size):
    def axis_rows(scene):
        return [row for row, line in enumerate(layout.draw(scene, *size).to_text().splitlines()) if "┤" in line]

    state = opened(name)
    assert axis_rows(Scene(state, Results.blank(layout.question(state)))) == axis_rows(share.settled(state))
