import re

import pytest

from tests.support.screens import drawn, opened, pressed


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
