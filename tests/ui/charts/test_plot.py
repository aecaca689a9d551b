import subprocess
import sys

import numpy as np
import pytest

from tui_erm.ui.charts.axes import Axis, percent_axis
from tui_erm.ui.charts.canvas import Canvas
from tui_erm.ui.charts.chart import Band
from tui_erm.ui.charts.inks import INKS, SHADE_AS_INK, Glyph, Ink, Look, Shade, style
from tui_erm.ui.charts.plot import Plot
from tui_erm.ui.charts.svg import to_svg
from tui_erm.ui.charts.text import inked, spans

X = np.linspace(0, 1, 30)


def rows_in(canvas, ink, column):
    characters, inks, _ = canvas.finished()
    return np.flatnonzero((inks[:, column] == ink) & (characters[:, column] > 0x2000)).tolist()


@pytest.mark.parametrize("slope", [-0.3, 0, 0.3])
def test_each_name_stands_by_its_own_line_and_covers_none(slope):
    named, bare = Canvas(60, 14, Look()), Canvas(60, 14, Look())
    lines = {"upper": (0.65, Ink.TRUE), "lower": (0.35, Ink.EMPIRICAL)}
    for canvas in (named, bare):
        with Plot(canvas, Axis(0, 1), percent_axis(0, 1)) as plot:
            for name, (middle, ink) in lines.items():
                plot.line(X, middle + slope * (X - 0.5), ink, name if canvas is named else "")
    rows = named.to_text().splitlines()
    for name, (_, ink) in lines.items():
        row = next(row for row, text in enumerate(rows) if name in text)
        column = rows[row].index(name)
        assert named.finished()[1, row, column] == ink
        assert min(abs(row - own) for x in range(column - 2, column + 7) for own in rows_in(bare, ink, x)) <= 1
    drawn = bare.cells[0] != ord(" ")
    assert (named.cells[0][drawn] == bare.cells[0][drawn]).all()


@pytest.mark.parametrize("look", [Look(), Look(ascii=True)])
def test_lines_that_merge_all_stay_visible(look):
    canvas, inks = Canvas(30, 5, look), (Ink.TRUE, Ink.EMPIRICAL, Ink.BOUND)
    with Plot(canvas, Axis(0, 1), Axis(0, 1), axes=False) as plot:
        for ink in inks:
            plot.level(0.5, ink)
    for start in range(24):
        assert set(canvas.cells[1, 2, start : start + 6].tolist()) == set(inks)


def test_a_line_never_takes_the_colour_of_one_that_it_does_not_touch():
    canvas = Canvas(30, 1, Look())
    with Plot(canvas, Axis(0, 1), Axis(0, 1), axes=False) as plot:
        plot.level(0.95, Ink.BOUND)
        plot.level(0.05, Ink.TRUE)
    assert {(chr(character), ink) for character, ink in canvas.cells[:2, 0].T.tolist()} == {
        ("⠉", Ink.BOUND),
        ("⣀", Ink.TRUE),
    }


@pytest.mark.parametrize("off", [-1e-3, 0, 1e-3])
def test_a_mark_sits_on_its_line_at_the_border_of_two_rows(off):
    canvas = Canvas(30, 6, Look())
    with Plot(canvas, Axis(0, 1), Axis(0, 1), axes=False) as plot:
        plot.level(0.5 - off, Ink.TRUE)
        plot.marks(0.5, 0.5 + off, Glyph.SAMPLE, Ink.TRUE)
    assert len(canvas.to_text().split()) == 1


def half_filled(look):
    canvas = Canvas(4, 3, look)
    plot = Plot(canvas, Axis(0, 1), Axis(0, 1), axes=False)
    plot.region(plot.pixels[1] > 0.5, Shade.PLUS)
    plot.region(plot.pixels[1] < 0.5, Shade.DIFFERS)
    return canvas


def test_a_cell_holds_two_colours():
    canvas = half_filled(Look())
    assert canvas.finished()[:, 1, 0].tolist() == [ord("▄"), SHADE_AS_INK + Shade.DIFFERS, Shade.PLUS]
    lower = style(Look(), 0, Shade.DIFFERS).bgcolor.get_truecolor().hex
    assert f'<g fill="{lower}"><path d="M9 36h9v9h-9z' in to_svg(canvas, "")


@pytest.mark.parametrize(
    ("look", "column"), [(Look(colours=16), "·░░"), (Look(colours=0), "·░░"), (Look(ascii=True, colours=0), "'//")]
)
def test_without_enough_colours_regions_are_textures(look, column):
    assert "".join(row[0] for row in half_filled(look).to_text().splitlines()) == column


def test_a_histogram_counts_every_value_and_shows_a_lone_one():
    canvas = Canvas(4, 2, Look())
    plot = Plot(canvas, Axis(0, 1), Axis(0, 1000), axes=False)
    plot.bars(plot.counts([0.1] * 1000 + [0.6] * 500 + [7]), Ink.TRUE)
    assert canvas.to_text() == "█\n█ █▁\n"


@pytest.mark.parametrize("light", [False, True])
def test_no_two_meanings_share_a_colour_or_a_glyph(light):
    assert len({style(Look(light), ink, 0).color for ink in INKS}) == len(Ink)
    assert len({style(Look(light), 0, shade).bgcolor for shade in Shade}) == len(Shade)
    assert len(Glyph.__members__) == len(Glyph)  # two names for one glyph would be aliases


def test_an_ink_resumes_after_one_inside_it():
    text = inked(Ink.DIM, f"a{inked(Ink.KEY, 'b')}c") + "d"
    assert [ink for _, ink, _ in spans(text, Ink.TEXT)] == [Ink.DIM, Ink.KEY, Ink.DIM, Ink.TEXT]


@pytest.mark.parametrize("value", ["float('nan')", "1e30"])
def test_plotext_still_aborts_on_a_number_that_we_clip(value):
    """Once this fails, `rasterise` need no longer keep such numbers from it."""
    program = (
        "import plotext; figure = plotext.figure; figure.plot_size(20, 5); figure.ruler('y').lim(0, 1); "
        f"figure.draw(figure.signal([0, 1, 2], [0, {value}, 1], marker='braille').lines()); "
        "print('building', flush=True); figure.build(); print('built')"
    )
    ended = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert (ended.stdout, "Traceback" in ended.stderr) == ("building\n", False)


def test_lines_that_touch_are_both_whole():
    canvas = Canvas(20, 1, Look())
    with Plot(canvas, Axis(0, 1), Axis(0, 1), axes=False) as plot:
        plot.level(0.9, Ink.TRUE)
        plot.level(0.6, Ink.EMPIRICAL)
    assert (canvas.to_text(), set(canvas.cells[1, 0].tolist())) == ("⠛" * 20 + "\n", {Ink.TRUE, Ink.EMPIRICAL})


@pytest.mark.parametrize(("side", "row"), [("above", 1), ("below", 3)])
def test_a_name_takes_the_side_that_it_is_given(side, row):
    canvas = Canvas(20, 5, Look())
    with Plot(canvas, Axis(0, 1), Axis(0, 1), axes=False) as plot:
        plot.line([0, 1], [0.5, 0.5], Ink.TRUE, "name", side=side)
    assert "name" in canvas.to_text().splitlines()[row]


def test_two_names_do_not_run_together():
    canvas = Canvas(28, 5, Look())
    with Plot(canvas, Axis(0, 1), Axis(0, 1), axes=False) as plot:
        plot.line([0, 1], [0.3, 0.3], Ink.DIM, "best rule in H", at=0.1, side="below")
        plot.line([0, 1], [0.3, 0.3], Ink.EMPIRICAL, "empirical risk", at=0.9, side="below")
    assert "Hempirical" not in canvas.to_text()


def test_an_unbroken_band_shows_however_thin_it_is():
    canvas = Canvas(10, 3, Look())
    Plot(canvas, Axis(0, 1), Axis(0, 1), axes=False).band(Band([0, 1], 0.52, 0.521, Shade.BAND))
    assert (canvas.cells[2:] == Shade.BAND).sum(axis=(0, 1)).tolist() == [1] * 10


@pytest.mark.parametrize(("level", "shade"), [(0.7, Shade.BAND), (0.8, Shade.NONE)])
def test_a_line_seems_to_be_in_a_band_only_if_it_is(level, shade):
    canvas = Canvas(4, 2, Look())
    with Plot(canvas, Axis(0, 1), Axis(0, 1), axes=False) as plot:
        plot.band(Band([0, 1], 0, 0.75, Shade.BAND))
        plot.level(level, Ink.TOLERANCE)
    assert canvas.finished()[2, 0].tolist() == [shade] * 4
