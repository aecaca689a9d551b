"""Intervals in words."""

from tui_erm.core.numerics.estimate import Estimate, Probability
from tui_erm.ui import phrases


def test_a_margin_is_relative_only_where_it_cannot_pass_for_points():
    assert phrases.chance(Probability.from_hits(315, 500)) == "0.63 (±0.05 simulated)"
    assert phrases.chance(Probability.from_hits(1000, 10**7)) == "0.0001 (±6% simulated)"


def test_a_mean_at_zero_has_no_margin_below_it():
    assert phrases.mean(Estimate(0, 0, 0.1, "simulated")) == "0.000 (up to 0.1)"
