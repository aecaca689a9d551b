import re

import pytest

from tests.support.screens import drawn, opened, pressed
from tui_erm.ui.screen import layout, share


@pytest.mark.parametrize(("name", "keys"), [("threshold", "2"), ("threshold", "2 e"), ("intervals", "2")])
def test_gap_snapshot(name, keys, matches):
    matches(pressed(opened(name), *keys.split()))


def test_the_users_rule_is_the_fixed_one():
    screen = drawn(pressed(opened("threshold", "gap", rule="threshold:160"), "e", "i"), (120, 40), 20).to_text()
    assert "Your rule's gap" in screen
    assert re.search(r"your own: .*160; true risk 0.385", screen)


def test_squared_loss_says_why_it_has_no_gap_view():
    assert "squared loss has no ceiling" in " ".join(drawn(opened("sine", "gap"), trials=1).to_text().split())


@pytest.mark.parametrize("width", range(80, 90))
def test_a_gap_that_every_sample_shares_has_a_bar_at_any_width(width):
    screen = drawn(opened("memorizer", "gap"), (width, 24), 5).to_text()
    assert "█" in screen.partition("The largest gap")[2]


@pytest.mark.parametrize("sample", range(6))
def test_the_largest_gap_is_drawn_to_within_a_row_of_its_length(sample):
    scene = share.settled(opened("threshold", "gap", n=30, sample=sample, trials=5))
    rows = layout.draw(scene, 80, 24).to_text().splitlines()
    ticks = {int(found[1]): y for y, row in enumerate(rows) if (found := re.match(r" *(\d+)%┤", row))}
    rows_spanned = 100 * scene.results.shown.largest_gap * (ticks[0] - ticks[max(ticks)]) / max(ticks)
    assert abs(sum("│" in row[7:] for row in rows) - rows_spanned) < 1


def test_the_fixed_rule_is_judged_by_the_random_target_that_it_learned():
    states = [opened("perceptron", "gap", sample=sample, trials=2) for sample in range(3)]
    (risk,) = {share.settled(state).results.spreads.rule.true for state in states}
    assert risk < 0.25


def test_a_table_with_a_perfect_rule_is_not_said_to_have_none(tmp_path):
    table = tmp_path / "parted.csv"
    table.write_text("x,y\n" + "".join(f"{x},{int(x >= 30)}\n" for x in range(60)))
    screen = drawn(pressed(opened(table, "gap", label="y"), "i"), (160, 50), 20).to_text()
    assert "The largest gap averages" in screen
    assert "though none is" not in screen
