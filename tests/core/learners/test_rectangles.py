import numpy as np
import pytest
from msgspec.structs import replace

import tui_erm
from tests.support.laws import PLANES, RECTANGLE
from tui_erm.core.distributions.uniform import Uniform
from tui_erm.core.experiment import Experiment
from tui_erm.core.learners.rectangles import Rectangles
from tui_erm.core.numerics.sampling import generator
from tui_erm.core.sample import Sample
from tui_erm.core.settings import Settings
from tui_erm.core.studies.run import run
from tui_erm.core.studies.stream import plain_trials
from tui_erm.errors import InputError


def ran(plane, trials, shifted=None, **settings):
    return run(Experiment(plane, Rectangles(), Settings(**settings), shifted), trials, 1, lambda share: None)


def assert_covers(estimate, value):
    assert abs(estimate.value - value) < estimate.high - estimate.low


@pytest.mark.parametrize(("n", "risk", "failure"), [(50, 0.073039, 0.200644), (100, 0.038265, 0.005768)])
def test_reference_values(n, risk, failure):
    result = ran(RECTANGLE, 50_000, n=n)
    assert_covers(result.true_risk, risk)
    assert_covers(result.p_failure, failure)
    assert (result.empirical_risk.value, result.empirical_risk.method) == (0, "exact")


def test_the_four_strips_ask_for_176_points():
    assert Experiment(RECTANGLE, Rectangles()).guarantees.needed("realisable") == 176


@pytest.mark.parametrize("plane", [replace(RECTANGLE, noise=0.1), PLANES["noisy line"], PLANES["circle"]])
def test_only_the_uniform_bound_applies_where_it_is_not_erm(plane):
    guarantees = Experiment(plane, Rectangles()).guarantees
    assert guarantees.needed("realisable") is guarantees.needed("agnostic") is None
    assert guarantees.by_vc("uniform")


def test_it_is_the_smallest_rectangle_that_holds_the_positive_points():
    x = np.array([[0.1, 0.2], [0.5, -0.3], [0.3, 0.0], [0.9, 0.9]])
    h = Rectangles().learner(RECTANGLE).fit(Sample(x, np.array([True, True, False, False]), 4, (0,)), generator(0))
    assert h.predict(x).tolist() == [True, True, True, False]
    assert not h.predict(np.array([[0.0999, 0], [0.5001, 0], [0.3, 0.2001], [0.3, -0.3001]])).any()


@pytest.mark.parametrize("n", [1, 12])
@pytest.mark.parametrize("plane", PLANES.values(), ids=PLANES)
def test_the_shortcut_agrees_with_the_plain_trial(plane, n):
    experiment = Experiment(plane, Rectangles(), Settings(n=n))
    plain, quick = plain_trials(experiment, generator(1), 300), experiment.learner.simulate(generator(2), n, 5000)
    for ours, theirs in ((quick.empirical, plain.empirical), (quick.true, plain.true)):
        assert ours.mean() == pytest.approx(theirs.mean(), abs=4 * ours.std() / 300**0.5 + 1e-12)


def test_one_point_encloses_nothing():
    assert ran(RECTANGLE, 100, n=1).true_risk.value == pytest.approx(0.3)


def test_repeated_points_teach_nothing_new():
    assert_covers(ran(RECTANGLE, 400, n=500, repeats=10).true_risk, 0.073039)


def test_more_points_do_not_help_once_the_target_has_moved():
    moved = replace(RECTANGLE, target=replace(RECTANGLE.target, rectangle=(-0.3, 0.9, -0.4, 0.6)))
    assert ran(RECTANGLE, 20, moved, n=20_000, shift=0.5).true_risk.value == pytest.approx(0.1, abs=1e-3)


def test_it_needs_the_plane():
    with pytest.raises(InputError, match="needs 'square', 'blobs' or 'circle'"):
        Rectangles().learner(Uniform())


def test_the_built_in_scenario_is_the_reference_case():
    assert tui_erm.load("rectangle").distribution == RECTANGLE
