"""The reasons why something does not exist."""

import pytest

import tui_erm
from tui_erm.core.absent import why_absent


@pytest.mark.parametrize("kind", ["perceptron", "logistic", "network", "neighbours"])
def test_a_class_with_no_proof_view_is_said_to_have_a_vc_bound_just_where_it_has_one(kind):
    experiment = tui_erm.load("moons", class_=kind).experiment
    why = why_absent("proof", experiment)
    assert "cannot be searched" in why
    assert ("VC bound" in why) == ("vc" in experiment.with_each_bound) == (kind in ("perceptron", "logistic"))
