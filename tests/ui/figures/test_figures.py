"""A figure shows its view's numbers, with every line named and nothing on top of a name."""

import subprocess
import sys
from itertools import combinations

import numpy as np
import pytest
from msgspec.structs import replace

import tui_erm
from tests.support.screens import opened, pressed
from tui_erm.core.learners.registry import ALL_SETTINGS
from tui_erm.errors import InputError
from tui_erm.ui.charts.text import bare
from tui_erm.ui.screen import figure, share
from tui_erm.ui.state.scene import Scene
from tui_erm.ui.state.state import Pace
from tui_erm.ui.views import VIEWS

matplotlib = pytest.importorskip("matplotlib")


def settled(source, view, *keys, **settings):
    return share.settled(replace(pressed(opened(source, view, **settings), *keys), pace=Pace(30)))


def names(axes):
    return [text for text in axes.texts if text.get_text()]


@pytest.mark.parametrize("view", VIEWS)
def test_every_view_has_a_figure_whose_names_stand_apart(view):
    drawn = figure.draw(settled("perceptron" if view == "train" else "realisable", view))
    charts = [axes for axes in drawn.axes if axes.axison]
    assert charts
    for axes in charts:
        assert all([axes.get_xlabel(), axes.get_ylabel(), axes.get_title("left")])
        boxes = [text.get_window_extent() for text in names(axes)]
        assert not any(one.overlaps(other) for one, other in combinations(boxes, 2))


def test_a_smooth_line_runs_through_the_results_and_has_its_name_beside_it():
    scene = settled("threshold", "risk")
    axes, curve = figure.draw(scene).axes[0], scene.results.curve
    for name, values in {"true risk": curve.true, "empirical risk": curve.empirical, "bound": curve.bound}.items():
        (line,) = (each for each in axes.lines if bare(each.get_gid() or "").endswith(name))
        assert np.interp(curve.n, *line.get_data()) == pytest.approx(values)
        (label,) = (text for text in names(axes) if text.get_text().endswith(name))
        assert np.interp(label.xy[0], *line.get_data()) == pytest.approx(label.xy[1], abs=0.005)


def test_the_picture_holds_the_sample_and_marks_its_errors():
    scene = settled("circle", "risk", noise=0.2, **{"class": "discs"})
    shown, picture = scene.results.shown, figure.draw(scene).axes[1]
    assert sorted(x for line in picture.lines for x in line.get_xdata()) == sorted(shown.sample.x[:, 0])
    errors = sum(len(line.get_xdata()) for line in picture.lines if "error" in line.get_label())
    assert errors == round(shown.empirical * shown.sample.n) > 0


def test_the_caption_gives_the_settings_the_trials_and_the_seed():
    scene = settled("threshold", "risk", n=77, seed=12, repeats=2)
    caption = figure.caption(scene, VIEWS["risk"].charts(scene))
    assert all(words in caption for words in ("N = 77", "repeats = 2", "30 trials", "Seed 12"))
    assert "unfinished" not in caption
    assert "unfinished" in figure.caption(Scene(scene.state, replace(scene.results, settled=False)), [])


@pytest.mark.parametrize(
    ("settings", "keys", "ending"),
    [
        ({}, "f", ", picked to go wrong."),
        ({"hypotheses": 1, "epsilon": 0.9}, "f", ", sample 1."),  # where nothing can go wrong
        ({"hypotheses": 1, "epsilon": 0.9}, "ft", ", asked to be misleading."),
    ],
)
def test_the_caption_calls_a_sample_picked_only_if_one_was_found(settings, keys, ending):
    assert figure.caption(settled("realisable", "risk", *keys, **settings), []).endswith(ending)


def test_in_python_it_is_a_figure_that_shows_itself_and_leaves_matplotlibs_settings_alone():
    before = matplotlib.rcParams.find_all("font|text|axes")
    drawn = tui_erm.figure("realisable", view="errors", trials=5, size="160x48", light=True, n=20)
    assert isinstance(drawn, matplotlib.figure.Figure)
    assert drawn._repr_png_().startswith(b"\x89PNG")
    assert (drawn.get_figwidth(), matplotlib.rcParams.find_all("font|text|axes")) == (20, before)


def test_a_users_text_is_not_taken_for_mathematics():
    state = opened("realisable", "errors", trials=5)
    state = replace(state, scenario=replace(state.scenario, title=r"Costs in $ and $\oops"))
    assert figure.draw(share.settled(state)).as_bytes("png").startswith(b"\x89PNG")


@pytest.mark.parametrize(("name", "start"), [("a.pdf", b"%PDF"), ("a.SVG", b"<?xml")])
def test_the_same_command_writes_the_same_file(name, start, cli, tmp_path):
    files = []
    for _ in range(2):
        assert cli("figure realisable --view errors --trials 5 -o", str(tmp_path / name))[0] == 0
        files.append((tmp_path / name).read_bytes())
    assert files[0] == files[1]
    assert files[0].startswith(start)


@pytest.mark.parametrize(
    ("flags", "name", "cause"), [("", "a.jpg", ".pdf, .png or .svg"), ("--view train", "a.png", "no training to watch")]
)
def test_what_cannot_be_drawn_is_refused(flags, name, cause, cli, tmp_path):
    status, _, error = cli(f"figure threshold {flags} -o", str(tmp_path / name))
    assert (status, cause in error, list(tmp_path.iterdir())) == (2, True, [])


def test_without_the_extra_the_message_says_what_to_install(monkeypatch):
    monkeypatch.setitem(sys.modules, "matplotlib", None)
    with pytest.raises(InputError, match=r"pip install .*\[figures\]"):
        figure.take(opened("threshold"), 5, "80x24", print)


def test_the_playground_does_not_import_matplotlib():
    code = "import sys, tui_erm.cli.commands, tui_erm.ui.app.launch; sys.exit('matplotlib' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


def test_the_caption_puts_switches_and_noise_in_words():
    caption = figure.caption(settled("realisable", "risk", include_target=True, noise=0.2), [])
    assert "20% of labels flipped" in caption
    assert "_" not in caption
    assert {name for name, each in ALL_SETTINGS.items() if each.steps == (False, True)} == set(figure.SWITCHES)


def test_every_bound_is_named_and_no_tick_is_empty():
    bars, curves = figure.draw(settled("threshold", "bounds")).axes
    assert [bool(label.get_text()) for label in bars.get_xticklabels()] == [True] * len(bars.patches)
    assert len(curves.get_legend().get_texts()) == len(bars.patches)


def test_the_proof_states_its_claim_and_counts_the_columns():
    scene = settled("realisable", "proof", "down", "down")
    (ladder, picture), found = figure.draw(scene).axes, scene.results.marked["realisable"]
    assert ladder.get_title("left").startswith("Claim: ERM fails")
    said = " ".join(text.get_text() for text in names(picture))
    assert f"ERM fails: {found.failed.sum()}" in said
    assert f"{found.counts.sum()} marks in {found.in_union.sum()} columns" in said
    assert len(picture.get_yticks()) == min(len(found.rows), 15)  # every row keeps its name


@pytest.mark.parametrize(("view", "is_named"), [("risk", True), ("bounds", True), ("proof", False), ("gap", False)])
def test_the_caption_names_the_quoted_bound_only_where_that_is_drawn(view, is_named):
    scene = share.settled(replace(opened("threshold", bound="binomial", view=view), pace=Pace(20)))
    charts = list(VIEWS[view].charts(scene))
    assert ("the binomial bound" in figure.caption(scene, charts)) == is_named


def test_a_refused_figure_names_no_key_to_press():
    with pytest.raises(InputError, match=r"no training to watch\.$"):
        tui_erm.figure("moons", class_="neighbours", view="train")
