import numpy as np
import pytest
from msgspec.structs import replace

from tests.support.screens import blank, drawn, opened, pressed
from tui_erm.ui.screen import layout, mouse, share
from tui_erm.ui.state.scene import Scene
from tui_erm.ui.state.state import Pace


def rule(state):
    return state.scenario.settings.rule


def dragged(state, start, end=None):
    """From and to shares of the picture's width and height."""
    spot = next(spot for spot in layout.draw(blank(state), 80, 24).spots if spot.action == "picture")

    def cell(across, down):
        return spot.x + int(across * spot.width), spot.y + int(down * spot.height)

    results = share.settled(replace(state, pace=Pace(1))).results
    state = mouse.press(Scene(state, results), spot, *cell(*start), False)
    return mouse.drag(Scene(state.saying(""), results), spot, *cell(*end)) if end else state


@pytest.mark.parametrize(("name", "keys"), [("threshold", "m right"), ("circle", "c m k right up t")])
def test_be_the_learner_snapshot(name, keys, matches):
    matches(pressed(opened(name), *keys.split()))


def test_errors_are_counted_as_the_threshold_walks_the_class():
    state = pressed(opened("threshold"), "m")
    sample = share.settled(replace(state, pace=Pace(1))).results.shown.sample
    start = rule(state).numbers[0]
    for step in range(1, 4):
        state = pressed(state, "right")
        assert rule(state).numbers == (start + step,)
        errors = np.sum((sample.x >= start + step) != sample.y)
        assert f"gets {errors} of 390 points wrong" in drawn(state, trials=1).to_text()


def test_the_truth_is_hidden_until_revealed_and_again_on_a_new_sample():
    state = dragged(pressed(opened("threshold"), "m"), (0.49, 0.5))
    assert rule(state).numbers == (172,)
    assert "19%" not in drawn(state, trials=1).to_text()
    revealed = pressed(state, "t")
    assert "true risk of your threshold is 19%; ERM's is 19%" in drawn(revealed, trials=1).to_text()
    assert not pressed(revealed, "r").truth


def test_the_mouse_draws_a_rectangle_a_disc_and_a_line():
    state, radius = pressed(opened("circle"), "m"), np.sqrt(2 / np.pi)
    assert rule(dragged(state, (0.85, 0.5))).numbers == pytest.approx([1], abs=0.1)
    box = rule(dragged(pressed(state, "k"), (0.75, 0.25), (0.25, 0.5))).numbers
    assert box == pytest.approx([-radius / 2, radius / 2, 0, radius / 2], abs=0.08)
    line = dragged(pressed(state, "k", "k"), (0.2, 0.25), (0.8, 0.25)).scenario.experiment.rule
    left, right, below = line.predict(np.array([[-0.5, 0.55], [0.5, 0.55], [0, 0.25]]))
    assert left == right != below


@pytest.mark.parametrize("ends", [((0.1, 0.5), (0.9, 0.5)), ((0.5, 0.1), (0.5, 0.9)), ((0.1, 0.8), (0.9, 0.2))])
@pytest.mark.parametrize("backwards", [False, True])
def test_a_dragged_line_takes_the_side_that_errs_less_and_y_flips_it(ends, backwards):
    state = dragged(pressed(opened("moons"), "m"), *(ends[::-1] if backwards else ends))
    sample = share.settled(replace(state, pace=Pace(1))).results.shown.sample
    said, flipped = (each.scenario.experiment.rule.predict(sample.x) for each in (state, pressed(state, "y")))
    assert np.mean(said != sample.y) < 0.5
    assert (said != flipped).all()
    assert "Press y to flip" in state.message


@pytest.mark.parametrize("end", [None, (0.8, 0.3), (0.3, 0.8)])
def test_a_click_or_a_drag_with_no_area_leaves_a_rectangle_as_it_was(end):
    state = pressed(opened("circle"), "m", "k")
    after = dragged(state, (0.3, 0.3), end)
    assert (rule(after), "drag from one corner" in after.message) == (rule(state), True)


def test_a_rectangle_never_turns_inside_out():
    left, right, bottom, top = rule(pressed(opened("circle"), "m", "k", *["left", "down"] * 12)).numbers
    assert (left, bottom) == (right, top)


def test_leaving_keeps_the_rule_and_gives_the_arrows_back():
    state = pressed(opened("threshold"), "m", "right")
    after = pressed(state, "m", "right")
    assert (rule(after), after.truth, after.scenario.settings.n) == (rule(state), True, 400)
    assert rule(pressed(state, "del")) is None


def test_the_copied_command_reopens_the_rule(cli):
    scene = share.settled(replace(pressed(opened("circle"), "m", "k", "up"), pace=Pace(5)))
    _, text, _ = cli("snapshot --trials 5", *share.command_words(scene)[1:])
    assert text == share.text(scene, 80, 24)
    assert "Your rectangle" in text


def test_where_no_rule_can_be_placed_it_says_why():
    assert "nowhere to place a rule" in pressed(opened("coins"), "m").message
