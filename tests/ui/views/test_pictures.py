import re

import numpy as np
import pytest
from msgspec.structs import replace

from tests.support.screens import opened, pressed
from tui_erm.ui.charts.canvas import CHARACTER, INK, LOWER_SHADE, SHADE, Canvas
from tui_erm.ui.charts.inks import Glyph, Ink, Look, Shade
from tui_erm.ui.screen import share
from tui_erm.ui.state.state import Pace
from tui_erm.ui.views.pictures import Subject, draw_picture


def picture(state, size):
    scene, canvas = share.settled(replace(state, pace=Pace(1))), Canvas(*size, Look())
    draw_picture(canvas, Subject.of(scene))
    return canvas, scene.results.shown


def test_red_in_the_plane_covers_as_much_as_the_true_risk():
    canvas, shown = picture(opened("circle", n=2, sample=1, **{"class": "discs"}), (80, 45))
    halves = canvas.cells[[SHADE, LOWER_SHADE], 1:41]
    assert shown.true > 0.03
    assert (halves == Shade.DIFFERS).sum() / (halves != Shade.NONE).sum() == pytest.approx(shown.true, abs=0.015)


@pytest.mark.parametrize(("name", "size"), [("circle", (40, 25)), ("memorizer", (57, 4))])
def test_a_rule_with_no_errors_has_no_point_in_the_ink_of_errors(name, size):
    canvas, shown = picture(opened(name), size)
    text = canvas.to_text()
    assert (shown.empirical, "errors" in text, "wrong" in text) == (0, False, True)
    characters, inks = canvas.cells[:SHADE, 1:]
    assert set(characters[inks == Ink.WARN].tolist()) <= {ord(" "), ord("━")}


@pytest.mark.parametrize(("name", "size"), [("circle", (40, 25)), ("memorizer", (57, 4))])
def test_the_learners_picture_has_no_truth_in_it(name, size):
    canvas, _ = picture(pressed(opened(name), "t"), size)
    assert not (canvas.cells[SHADE:] == Shade.DIFFERS).any()
    assert "━" not in canvas.to_text()


def test_errors_on_a_line_lie_on_the_wrong_side_of_the_cut():
    canvas, _ = picture(opened("threshold"), (57, 4))
    cut = canvas.to_text().splitlines()[1].index("┃")
    positives, negatives = (np.flatnonzero(canvas.cells[INK, row] == Ink.WARN) for row in (1, 2))
    assert positives.max() < cut < negatives.min()


def test_the_memorizers_cells_are_drawn():
    canvas, _ = picture(opened("tradeoff", hypotheses="2^4", n=1), (57, 4))
    heading, *lanes, _ = canvas.to_text().splitlines()
    assert "4 cells" in heading
    assert [column for column in range(57) if any(row[column : column + 1] == "│" for row in lanes)] == [18, 31, 44]


@pytest.mark.parametrize(("name", "says"), [("circle", " shown"), ("coins", "First 9 points")])
def test_a_picture_of_only_some_points_says_so(name, says):
    assert says in picture(opened(name, n=500), (32, 16))[0].to_text()


def test_a_stump_on_a_category_gets_a_bar_for_each(tmp_path):
    rows = [f"{['red', 'green', ''][i % 3]},{int(i % 3 == 1)}" for i in range(30)]
    (path := tmp_path / "colours.csv").write_text("\n".join(["colour,y", *rows]), "utf-8")
    heading, positives, negatives, names = picture(opened(path, label="y"), (57, 4))[0].to_text().splitlines()
    assert "colour = green" in heading
    assert sorted(names.split()) == ["green", "missing", "red"]
    assert (positives.ljust(57)[names.index("green")] != " ", negatives.ljust(57)[names.index("green")]) == (True, " ")


@pytest.mark.parametrize("size", [(22, 16), (43, 9), (60, 30)])
@pytest.mark.parametrize(("name", "n"), [("circle", 3), ("circle", 50), ("circle", 5000), ("sine", 30)])
def test_a_picture_says_how_many_points_can_be_seen_unless_all_can(name, n, size):
    canvas, _ = picture(opened(name, n=n), size)
    characters, inks = canvas.cells[[CHARACTER, INK]]
    if name == "sine":
        marks = (characters[1:] == ord(Glyph.POINT)).sum()
    else:  # the key has one of each label too
        marks = (np.isin(characters, [ord("+"), ord("o")]) & np.isin(inks, [Ink.POSITIVE, Ink.NEGATIVE])).sum() - 3
    said = re.search(r"(\d+) of ([\d,]+) (?:points )?shown", canvas.to_text())
    assert (said.groups() if said else (str(n), f"{n:,}")) == (str(marks), f"{n:,}")
