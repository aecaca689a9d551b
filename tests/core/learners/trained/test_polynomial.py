import mpmath
import numpy as np
import pytest
from scipy.stats import ks_2samp
from sklearn.linear_model import LinearRegression, Ridge

import tui_erm
from tui_erm.core.distributions.curve import Curve, Weights
from tui_erm.core.experiment import Experiment
from tui_erm.core.learners.trained.loading import load
from tui_erm.core.learners.trained.polynomial import Polynomial
from tui_erm.core.loss import SQUARED, empirical_risk
from tui_erm.core.numerics.sampling import generator
from tui_erm.core.predictor import Predictor
from tui_erm.core.settings import Settings
from tui_erm.core.studies.stream import plain_trials
from tui_erm.errors import InputError

NOISY = Curve(sd=0.3)


def ran(curve, family, **settings):
    return tui_erm.run(tui_erm.Scenario(curve, (family,)), **settings)


@pytest.mark.parametrize(
    ("family", "squared_bias", "variance"),
    [(Polynomial(0), 0.5, 0.25), (Polynomial(1), 0.207, 1.677), (Polynomial(1, intercept=False), 0.271, 0.237)],
)
def test_bias_and_variance_of_two_points_on_a_sine(family, squared_bias, variance):
    result = ran(Curve(), family, n=2, trials=400_000)
    assert (result.squared_bias, result.variance) == pytest.approx((squared_bias, variance), rel=0.015)
    assert result.true_risk.value == pytest.approx(result.squared_bias + result.variance)
    assert (result.loss, result.scoring, result.bounds.term, result.bound_broken) == ("squared", "exact", None, None)


@pytest.mark.parametrize(("degree", "n"), [(2, 4), (2, 12), (6, 40)])
def test_each_weight_soaks_up_one_point_of_noise(degree, n):
    result = ran(Curve(0, 2, (1, -2, 0.5), 0.5), Polynomial(degree), n=n, trials=100_000)
    assert result.empirical_risk.value == pytest.approx(0.25 * (1 - (degree + 1) / n), rel=0.015)
    assert (result.bayes_risk, result.approximation_error) == (0.25, 0)


def test_the_best_line_through_a_sine():
    learner = Polynomial(1).learner(NOISY)
    assert learner.best.shape.w == pytest.approx([0, 3 / np.pi])
    assert learner.best_risk == pytest.approx(0.09 + 1 / 2 - 3 / np.pi**2) == NOISY.risk(learner.best)


@pytest.mark.parametrize("intercept", [True, False])
@pytest.mark.parametrize("penalty", [0, 0.02])
@pytest.mark.parametrize(("n", "repeats"), [(1, 1), (3, 1), (30, 1), (10, 4), (31, 3)])
def test_it_agrees_with_scikit_learn(intercept, penalty, n, repeats):
    experiment = Experiment(Curve(-0.5, 2, sd=0.3), Polynomial(4, intercept, penalty), Settings(repeats=repeats))
    sample = experiment.world.draw(generator(n), n)
    h, powers = experiment.learner.fit(sample, generator(0)), np.vander(sample.x, 5, increasing=True)
    if penalty:
        theirs = Ridge(alpha=penalty * n / 2, fit_intercept=intercept).fit(powers[:, 1:], sample.y)
        expected = [theirs.intercept_, *theirs.coef_]
    else:  # its own intercept would be left out of the least norm
        expected = LinearRegression(fit_intercept=False).fit(powers * [intercept, 1, 1, 1, 1], sample.y).coef_
    assert h.shape.w == pytest.approx(expected, abs=1e-8)
    assert h.predict(sample.x) == pytest.approx(powers @ expected, abs=1e-8)


@mpmath.workdps(200)
def risks_in_many_digits(curve, family, sample):
    """By the normal equations, and by integrating (h − 1)² term by term."""
    powers = mpmath.matrix([[mpmath.mpf(x) ** j for j in range(family.degree + 1)] for x in sample.x])
    y = mpmath.matrix(sample.y.tolist())
    if family.penalty or powers.rows >= powers.cols:
        ridge = mpmath.diag([0] + [family.penalty * sample.n / 2] * family.degree)
        w = mpmath.lu_solve(powers.T * powers + ridge, powers.T * y)
    else:
        w = powers.T * mpmath.lu_solve(powers * powers.T, y)
    empirical = mpmath.norm(powers * w - y) ** 2 / sample.n
    w[0] -= 1
    low, high = mpmath.mpf(curve.low), mpmath.mpf(curve.high)
    means = [(high**k - low**k) / k / (high - low) for k in range(1, 2 * len(w))]
    return float(empirical), float(sum(a * b * means[i + j] for i, a in enumerate(w) for j, b in enumerate(w))) + 1


@pytest.mark.parametrize("ends", [(-1, 1), (0, 1), (0, 20), (-1e3, 1e4), (-0.01, 0.01), (1000, 1001)])
@pytest.mark.parametrize("penalty", [0, 1e-9])
def test_the_wildest_fits_allowed_keep_their_digits(ends, penalty):
    curve = Curve(*ends, target=(1,), sd=1)
    degree = Polynomial(penalty=penalty).stops(curve)[-1]
    family = Polynomial(degree, penalty=penalty)
    for n in (degree // 2, degree, degree + 1, degree + 3):
        sample = curve.draw(generator(n), n)
        h = family.learner(curve).fit(sample, generator(0))
        expected = risks_in_many_digits(curve, family, sample)
        assert (empirical_risk(h, sample, SQUARED), curve.risk(h)) == pytest.approx(expected, rel=1e-4, abs=1e-9)


@pytest.mark.parametrize(
    ("curve", "family", "n"),
    [
        (NOISY, Polynomial(1), 3),
        (NOISY, Polynomial(3), 30),
        (NOISY, Polynomial(15), 18),
        (NOISY, Polynomial(5), 3),
        (NOISY, Polynomial(5, penalty=0.01), 3),
        (Curve(0, 3, (1, 0, -1), 0.2), Polynomial(2, intercept=False, penalty=0.1), 8),
        (Curve(-4, 3), Polynomial(4, intercept=False), 9),
    ],
)
def test_the_shortcut_agrees_with_the_plain_trial(curve, family, n):
    experiment = Experiment(curve, family, Settings(n=n))
    plain, quick = plain_trials(experiment, generator(1), 1000), experiment.learner.simulate(generator(2), n, 10_000)
    assert ks_2samp(plain.true, quick.true).pvalue > 0.001
    assert ks_2samp(plain.empirical.round(12), quick.empirical.round(12)).pvalue > 0.001
    for trials in (plain, quick):
        assert np.square(trials.deviation).sum(axis=0) == pytest.approx(trials.true - curve.bayes_risk)


def test_the_quick_sine_is_the_sine():
    x = generator(0).uniform(-3, 3, (2, 5000))
    assert load("polynomial").sine(x) == pytest.approx(np.sin(np.pi * x), abs=2e-15)


def test_a_true_risk_is_exact_at_the_limits():
    wide, w = Curve(-10, 10, sd=0.5), np.append(np.zeros(20), 1e-20)
    h = Predictor("even, so that it shares nothing with the sine", Weights(w).at, Weights(w))
    assert wide.risk(h) == pytest.approx(0.25 + 1 / 2 + 1 / 41, abs=1e-12)


@pytest.mark.parametrize(
    ("curve", "family", "mean_from", "variance_from"),
    [
        (NOISY, Polynomial(0), 1, 1),
        (NOISY, Polynomial(1), 4, 6),
        (NOISY, Polynomial(3), 8, 14),
        (NOISY, Polynomial(3, penalty=0.1), 1, 1),
        (Curve(), Polynomial(3), 1, 1),
        (NOISY, Polynomial(1, intercept=False), 3, 5),
        (Curve(target=(1,)), Polynomial(1, intercept=False), 3, 5),
        (Curve(1, 2, sd=1), Polynomial(1, intercept=False), 1, 1),
    ],
)
def test_where_the_true_risk_has_a_mean_and_a_variance(curve, family, mean_from, variance_from):
    learner = family.learner(curve)
    assert [n for n in range(2, 30) if learner.has_moment(1, n)] == list(range(max(2, mean_from), 30))
    assert [n for n in range(2, 30) if learner.has_moment(2, n)] == list(range(max(2, variance_from), 30))


@pytest.mark.parametrize(("family", "n", "index"), [(Polynomial(1), 3, 1), (Polynomial(1, intercept=False), 3, 1.5)])
def test_the_tail_is_as_heavy_as_those_limits_say(family, n, index):
    """Hill's estimate of the order from which the moments are infinite."""
    excess = family.learner(Curve(target=(0,), sd=1)).simulate(generator(3), n, 300_000).true - 1
    largest = np.sort(excess)[-500:]
    assert 1 / np.log(largest / largest[0]).mean() == pytest.approx(index, rel=0.15)


@pytest.mark.parametrize(
    ("settings", "average"),
    [
        ({"n": 1}, "mean"),
        ({"n": 13}, "median"),
        ({"n": 14}, "mean"),
        ({"n": 39, "repeats": 3}, "median"),
        ({"n": 40, "repeats": 3}, "mean"),
        ({"n": 16, "select": "holdout"}, "median"),
    ],
)
def test_without_a_variance_a_run_gives_the_median(settings, average):
    result = ran(NOISY, Polynomial(3), trials=30, **settings)
    assert result.average == average
    assert (result.variance is None) == (average == "median")


def test_a_holdout_finds_the_degree_of_the_target():
    result = ran(Curve(target=(0, 1, 2), sd=0.1), Polynomial(5), n=200, select="holdout", trials=100)
    assert list(result.picked) == [0, 1, 2, 3, 4, 5]
    assert result.picked[0] == result.picked[1] == 0
    assert result.picked[2] == max(result.picked.values())


def test_under_a_shift_bias_is_measured_from_the_mean_of_both_targets():
    scenario = tui_erm.Scenario(Curve(target=(0, 1)), (Polynomial(1),), shifted=Curve(target=(2, 1)))
    result = tui_erm.run(scenario, shift=0.25, trials=5)
    parts = (result.true_risk.value, result.bayes_risk, result.squared_bias, result.variance)
    assert parts == pytest.approx((1, 0.75, 0.25, 0))


@pytest.mark.parametrize(
    ("curve", "family", "settings", "message"),
    [
        (NOISY, Polynomial(), {"degree": 21}, "use at most 20"),
        (NOISY, Polynomial(), {"n": 10**6}, "use at most 100,000"),
        (NOISY, Polynomial(intercept=False), {"degree": 0}, "nothing to fit"),
        (Curve(1000, 1001), Polynomial(), {"degree": 4}, "on this range of x .*use at most 3"),
        (Curve(0, 10), Polynomial(penalty=1), {"degree": 9}, "use at most 8"),
        (NOISY, Polynomial(), {"select": "srm"}, "squared loss has none"),
        (NOISY, Polynomial(), {"noise": 0.1}, "Its own noise is `sd`"),
        (tui_erm.load("circle").distribution, Polynomial(), {}, "needs 'curve'"),
    ],
)
def test_refusals(curve, family, settings, message):
    with pytest.raises(InputError, match=message):
        ran(curve, family, **settings)


def test_the_built_in_sine_runs_from_underfitting_to_wild_overfitting():
    line, cubic, wild = tui_erm.sweep("sine", "degree", [1, 3, 15], trials=500)
    assert line.empirical_risk.value > cubic.empirical_risk.value > wild.empirical_risk.value
    assert 2 * cubic.true_risk.value < line.true_risk.value < wild.true_risk.value / 20


@pytest.mark.parametrize(("degree", "n"), [(1, 6), (3, 14), (7, 30)])
def test_a_mean_that_only_just_has_a_variance_gets_no_upper_limit(degree, n):
    """Student's interval covered as little as 55% there."""
    result = tui_erm.run("sine", degree=degree, n=n, trials=200)
    assert (result.average, result.true_risk.high) == ("mean", float("inf"))
    assert tui_erm.run("sine", degree=degree, n=4 * n, trials=200).true_risk.high < 1
