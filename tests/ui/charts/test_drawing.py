import xml.etree.ElementTree as ElementTree

import numpy as np
import plotext
import pytest
from hypothesis import given
from hypothesis import strategies as st
from rich.cells import cell_len

from tui_erm.ui.charts import raster
from tui_erm.ui.charts.axes import Axis, LogAxis
from tui_erm.ui.charts.canvas import Canvas
from tui_erm.ui.charts.inks import INKS, Ink, Look, Shade, style
from tui_erm.ui.charts.plot import Plot
from tui_erm.ui.charts.svg import to_svg
from tui_erm.ui.charts.text import bare, inked, width, wrap

BITS = {64: (0, 0), 4: (0, 1), 2: (0, 2), 1: (0, 3), 128: (1, 0), 32: (1, 1), 16: (1, 2), 8: (1, 3)}


def dots(x, y, size=(10, 5), joined=True):
    cells = raster.rasterise(np.array(x, float), np.array(y, float), *size, joined)
    return {
        (2 * column + across, 4 * (size[1] - 1 - row) + up)
        for (row, column), bits in np.ndenumerate(cells)
        for bit, (across, up) in BITS.items()
        if bits & bit
    }


def test_empty_single_and_constant_series():
    assert dots([], []) == set()
    assert dots([0.5], [0.5]) == {(10, 10)}
    assert dots([0, 1], [0, 0]) == {(x, 0) for x in range(20)}
    assert dots([1, 1], [0, 1]) == {(19, y) for y in range(20)}


@given(st.floats(0, 1), st.floats(0, 1), st.integers(1, 60), st.integers(1, 20), st.booleans())
def test_a_point_lands_on_its_own_dot(x, y, columns, rows, joined):
    expected = min(int(x * 2 * columns), 2 * columns - 1), min(int(y * 4 * rows), 4 * rows - 1)
    assert dots([x], [y], (columns, rows), joined) == {expected}


def test_a_line_that_leaves_the_frame_keeps_its_slope_and_a_nan_breaks_it():
    assert dots([-5, 6], [-5, 6]) == {(i, i) for i in range(20)}
    assert {x for x, _ in dots([0, 0.2, np.nan, 0.8, 1], [0.5] * 5)} == {0, 1, 2, 3, 4, 16, 17, 18, 19}


@given(st.lists(st.tuples(st.floats(), st.floats()), max_size=12))
def test_no_float_can_bring_plotext_down(points):
    x, y = np.array(points).reshape(-1, 2).T
    assert all(0 <= across < 20 and 0 <= up < 20 for across, up in dots(x, y))


def test_a_series_is_drawn_again_only_once_it_has_moved_by_a_dot(monkeypatch):
    builds = []
    monkeypatch.setattr(plotext.figure, "build", lambda build=plotext.figure.build: builds.append(1) or build())
    first = dots([0, 1], [0.31, 0.71], (11, 5))
    assert (dots([0, 1], [0.3101, 0.7101], (11, 5)), len(builds)) == (first, 1)
    assert {(0, 7), (21, 14)} <= dots([0, 1], [0.36, 0.71], (11, 5))
    assert ((0, 6) in first, (0, 7) in first, len(builds)) == (True, False, 2)


def test_a_value_is_drawn_in_the_row_and_column_of_its_label():
    canvas = Canvas(60, 13, Look())
    Plot(canvas, LogAxis(1, 10**4), Axis(0, 1)).marks(100, 0.4, "*", Ink.TRUE)
    rows = canvas.to_text().splitlines()
    marked = next(row for row in rows if "*" in row)
    assert marked.lstrip().startswith("0.4┤")
    assert marked.index("*") == rows[-1].index("100") + 1


@given(st.text("ab 漢é", max_size=80), st.integers(20, 40))
def test_wrapping_loses_no_text_and_fits(text, columns):
    rows = wrap(inked(Ink.TRUE, text), columns)
    assert "".join(map(bare, rows)).replace(" ", "") == text.replace(" ", "")
    assert all(width(row.rstrip()) <= columns or not bare(row).strip() for row in rows)


@given(st.text("a漢e\u0301", max_size=20))
def test_wide_and_combining_characters_keep_the_row_its_width(text):
    canvas = Canvas(12, 1, Look())
    canvas.part(width=11).write(0, 0, text)
    canvas.write(11, 0, "|")
    assert cell_len(canvas.to_text().rstrip("\n")) == 12


def test_an_svg_is_self_contained_and_keeps_text_as_text():
    canvas = Canvas(60, 2, Look())
    canvas.write(0, 0, '<script>alert("&")</script> ⣿')
    picture = to_svg(canvas, "<b>")
    tree = ElementTree.fromstring(picture)
    assert {element.tag.split("}")[1] for element in tree.iter()} == {"svg", "title", "rect", "g", "text", "path"}
    assert '<script>alert("&")</script>' in "".join(tree.itertext())
    assert (picture.count("http"), "url(" in picture, "⣿" in picture) == (1, False, False)


def linear_rgb(colour):
    channels = np.array(colour.get_truecolor()) / 255
    return np.where(channels <= 0.04045, channels / 12.92, ((channels + 0.055) / 1.055) ** 2.4)


@pytest.mark.parametrize("light", [False, True])
def test_every_ink_stands_out_from_its_background(light):
    for ink in set(INKS) - {Ink.FRAME}:
        pen = style(Look(light), ink, Shade.NONE)
        levels = sorted(linear_rgb(colour) @ [0.2126, 0.7152, 0.0722] + 0.05 for colour in (pen.color, pen.bgcolor))
        assert levels[1] / levels[0] > 3.5, ink


@pytest.mark.parametrize("light", [False, True])
@pytest.mark.parametrize(("red", "green"), [(0.11238, 0.88762), (0.29275, 0.70725)], ids=["protan", "deutan"])
def test_true_and_empirical_risk_stay_apart_without_red_and_green(light, red, green):
    """Both channels collapse to one mixture, as in Viénot, Brettel and Mollon's model."""
    mixing = np.array([[red, green, 0], [0, 0, 1]])
    true, empirical = (mixing @ linear_rgb(style(Look(light), ink, 0).color) for ink in (Ink.TRUE, Ink.EMPIRICAL))
    assert np.abs(np.sqrt(true) - np.sqrt(empirical)).max() > 0.5
