"""The Bounds view, and the control `bound`."""

import csv
import io
import re

import pytest
from msgspec.structs import replace

import tui_erm
from tests.support.screens import blank, drawn, opened, pressed
from tui_erm.ui import lessons
from tui_erm.ui.charts.inks import Look
from tui_erm.ui.screen import layout, share
from tui_erm.ui.state import changes
from tui_erm.ui.state.controls import value_text
from tui_erm.ui.state.state import Pace
from tui_erm.ui.views.bounds.rows import rows, selected


def text(state, size=(80, 24), trials=200):
    return drawn(state, size, trials).to_text()


def line_of(screen, title):
    return next(line for line in screen.splitlines() if line[2:].startswith(title))


def test_each_bar_is_as_long_as_its_bound_and_ends_in_its_number():
    screen = text(opened("threshold", "bounds"), trials=2000)
    axis = next(line for line in screen.splitlines() if "0%──" in line)
    start, columns_for_all = axis.index("0%"), (axis.index("80%") - axis.index("0%")) / 0.8
    means = {"VC, as": 65, "Rademacher": 46, "VC, sharp": 28, "Hoeffding": 28, "test on 98": 27, "binomial": 25}
    for title, mean in (means | {"true risk": 19, "empirical risk": 18}).items():
        bar = re.search(r"[━▆┊]+ (\d+)%", line_of(screen, title))
        assert (bar.start(), int(bar[1])) == (start, pytest.approx(mean, abs=1))
        assert bar.start(1) - 1 - start == pytest.approx(mean / 100 * columns_for_all, abs=1)


def test_a_bound_that_does_not_apply_says_why_and_cannot_be_used():
    state = opened("rectangle", "bounds")
    assert "needs a learner that finds the best fit" in line_of(text(state), "Rademacher")
    assert pressed(state, "up", "u").message.startswith("The Rademacher bound needs")


def test_one_key_draws_the_selected_bound_in_risk():
    state = pressed(opened("threshold"), "7", "down", "down", "u")
    assert (state.scenario.display.view, state.scenario.settings.bound) == ("risk", "binomial")
    assert "By |H| = 61, the binomial bound averages 2" in text(state)


def test_risk_draws_the_very_bound_that_a_run_gives():
    scene = share.settled(replace(opened("threshold", bound="test"), pace=Pace(300)))
    (row,) = (row for row in csv.DictReader(io.StringIO(share.numbers_csv(scene))) if row["n"] == "390")
    assert float(row["mean_bound"]) == pytest.approx(
        tui_erm.run("threshold", bound="test", trials=300).bounds.true_risk
    )
    assert "test bound, N/4 more" in layout.draw(scene, 80, 24).to_text()


def test_the_csv_has_a_row_for_each_bound():
    scene = share.settled(replace(opened("coins", "bounds", claimed=1), focus="delta"))
    found = {row["bound"]: row for row in csv.DictReader(io.StringIO(share.numbers_csv(scene)))}
    assert list(found) == ["vc", "rademacher", "hypergeometric", "hoeffding", "test", "binomial"]
    assert (found["vc"]["mean_bound"], found["binomial"]["broken_assumptions"]) == ("", "fixed class")
    assert float(found["test"]["mean_bound"]) == scene.results.bounds.each["test"].mean


def test_only_the_bounds_whose_assumption_fails_are_marked_invalid():
    screen = text(opened("threshold", "bounds", claimed=1))
    titles = ["VC, as", "Rademacher", "VC, sharp", "Hoeffding", "test", "binomial"]
    assert [title for title in titles if "invalid" in line_of(screen, title)] == ["Hoeffding", "binomial"]


def test_the_learners_view_keeps_the_bounds_and_hides_the_truth():
    screen = text(pressed(opened("threshold", "bounds"), "t"))
    assert ("65%" in screen or "66%" in screen, "broke" in screen, "┊" in screen) == (True, False, False)
    assert "hidden" in line_of(screen, "true risk")


def test_the_bounds_are_drawn_against_n_with_room_and_n_in_focus():
    state = opened("coins", "bounds")
    cases = [(state, (80, 24)), (state, (120, 50)), (pressed(state, "d"), (120, 50))]
    assert ["as N grows" in text(*case, trials=40) for case in cases] == [False, True, False]


@pytest.mark.parametrize(("name", "errors"), [("threshold", r"4\d%"), ("circle", "0%")])
def test_thresholds_hardly_fit_coins_and_the_memorizer_fits_them_all(name, errors):
    screen = text(opened(name, "bounds", bound="rademacher"))
    assert "Labelled by coins" in screen and re.search(f"ERM errs on {errors} of this sample", screen)


def test_a_trained_learner_shows_its_fit_to_coins_and_calls_it_no_bound():
    screen = text(pressed(opened("perceptron", "bounds"), "up"), trials=5)
    assert "Labelled by coins" in screen and "no bound, since training may miss the best fit" in screen


@pytest.mark.parametrize("ascii_only", [False, True])
@pytest.mark.parametrize(
    ("name", "settings"),
    [("circle", {"repeats": 2}), ("tumours", {}), ("coins", {"n": 10**9}), ("intervals", {"select": "srm", "n": 20})],
)
def test_every_selection_fits_the_smallest_window(name, settings, ascii_only):
    state = replace(opened(name, "bounds", **settings), look=Look(ascii=ascii_only), focus="delta")
    for _ in rows(blank(state)):
        state = pressed(state, "down")
        scene = share.settled(replace(state, pace=Pace(3)))
        for each in (scene, blank(state), replace(scene, state=replace(state, detailed=True))):
            assert layout.draw(each, 80, 24).clipped == [], selected(scene).title


def test_the_control_goes_round_the_bounds_that_apply():
    state, seen = replace(opened("circle"), focus="bound"), []
    for _ in range(3):
        state = pressed(state, "right")
        seen.append(value_text(state.scenario, "bound"))
    assert seen == ["Rademacher", "test", "none"]


def test_the_test_points_step_from_their_default():
    state = replace(opened("threshold"), focus="test")
    assert [pressed(state, key).scenario.settings.test for key in ("left", "right")] == [50, 100]


@pytest.mark.parametrize(("name", "value"), [("hypotheses", "inf"), ("select", "holdout")])
def test_a_bound_that_no_longer_applies_gives_way_and_says_so(name, value):
    state = changes.set_to(opened("threshold", bound="binomial"), name, value)
    assert (state.scenario.settings.bound, state.message.startswith("The binomial bound needs")) == ("auto", True)


def test_a_lesson_step_keeps_the_textbooks_bound_unless_it_names_one(tmp_path):
    path = tmp_path / "lesson.toml"
    step = '[[step]]\nscenario = "rectangle"\ntext = "{bound_name}"\n'
    path.write_text(f'format = 1\n{step}{step}settings = {{ bound = "auto" }}\n{step}settings = {{ bound = "test" }}\n')
    assert [step.scenario.experiment.bound.name for step in lessons.load(str(path)).steps] == [
        "vc",
        "hypergeometric",
        "test",
    ]
