"""The same distribution, in other units, gives the same risks."""

import pytest

import tui_erm
from tui_erm.core.distributions.blobs import Blob, Blobs
from tui_erm.core.distributions.circle import Circle
from tui_erm.core.distributions.uniform import Uniform
from tui_erm.core.learners.exact.intervals import Intervals
from tui_erm.core.learners.exact.thresholds import Thresholds
from tui_erm.core.learners.rectangles import Rectangles
from tui_erm.core.learners.trained import Boosting, Logistic, Network, Perceptron

IN_THE_PLANE = [Logistic(), Logistic(degree=3), Perceptron(steps=100), Network(), Boosting(rounds=10), Rectangles()]
OTHER_UNITS = [(1000, 1), (0, 1e-3), (0, 1e-11), (-1e11, 1e10)]


def blobs(origin, unit):
    return Blobs((Blob(1, (origin + unit, origin + unit), unit), Blob(-1, (origin - unit, origin - unit), unit)))


def risks(distribution, family, **settings):
    each = tui_erm.trials(tui_erm.Scenario(distribution, (family,)), n=40, trials=12, **settings)
    return each.empirical.mean(), each.true.mean()


@pytest.mark.parametrize("repeats", [1, 2], ids=["in batches", "one by one"])
@pytest.mark.parametrize("family", IN_THE_PLANE, ids=repr)
def test_blobs_may_lie_anywhere_at_any_size(family, repeats):
    usual = risks(blobs(0, 1), family, repeats=repeats)
    for origin, unit in OTHER_UNITS:
        assert risks(blobs(origin, unit), family, repeats=repeats) == pytest.approx(usual, abs=0.003)


@pytest.mark.parametrize("family", IN_THE_PLANE, ids=repr)
def test_a_circle_may_have_any_area(family):
    usual = risks(Circle(), family)
    for area in (1e-11, 1e11):
        assert risks(Circle(2 * area, area), family) == pytest.approx(usual, abs=0.003)


@pytest.mark.parametrize("family", [Thresholds(), Intervals()], ids=repr)
def test_a_line_may_lie_anywhere_at_any_size(family):
    def line(origin, unit):
        return Uniform(origin, origin + unit, ((origin + 0.31 * unit, origin + 0.83 * unit),), noise=0.1)

    usual = risks(line(0, 1), family)
    for origin, unit in OTHER_UNITS:
        assert risks(line(origin, unit), family) == pytest.approx(usual, abs=0.003)
