"""Each learner's fit, against scikit-learn, the textbook's steps in plain Python, or published figures."""

import numpy as np
import pytest
from sklearn.ensemble import HistGradientBoostingClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.neural_network import MLPClassifier
from sklearn.preprocessing import PolynomialFeatures
from threadpoolctl import threadpool_limits

from tests.support.laws import ARCS, TWO_BLOBS
from tui_erm.core.distributions.square import Square
from tui_erm.core.experiment import Experiment
from tui_erm.core.learners.trained import Boosting, Logistic, Network, Perceptron, loading
from tui_erm.core.learners.trained.monomials import Monomials
from tui_erm.core.numerics.sampling import generator
from tui_erm.core.settings import Settings
from tui_erm.core.studies.run import run


def finished(family, x, y, rng=None):
    learner = family.learner(ARCS)
    training = learner.start(x.T, y, rng or generator(0))
    training.advance(learner.steps)
    return training


@pytest.mark.parametrize(
    ("degree", "penalty", "n"), [(1, 1e-3, 200), (1, 0, 90), (3, 0.1, 37), (6, 1e-3, 60), (8, 1e-4, 9)]
)
def test_logistic_weights_are_scikit_learns(degree, penalty, n):
    sample = ARCS.draw(generator(degree), n)
    terms = PolynomialFeatures(degree, include_bias=False).fit_transform(sample.x)
    strength = 1 / (penalty * n) if penalty else np.inf
    theirs = LogisticRegression(C=strength, solver="newton-cholesky", tol=1e-12, max_iter=500).fit(terms, sample.y)
    ours = finished(Logistic(degree, penalty), sample.x, sample.y)
    assert ours.ended
    w = [ours.w[0], *ours.w[1:] @ ours.basis] if hasattr(ours, "basis") else ours.w
    assert w == pytest.approx([*theirs.intercept_, *theirs.coef_[0]], abs=1e-3)


@pytest.mark.parametrize(("n", "copies", "penalty"), [(1, 1, 1e-3), (25, 1, 1e-3), (8, 3, 1e-3), (8, 3, 1e-6)])
def test_newtons_steps_in_the_span_of_a_small_sample_are_those_on_all_the_weights(n, copies, penalty):
    learner, new = Logistic(10, penalty).learner(ARCS), ARCS.draw(generator(0), 50).x.T / 2
    x, y = np.tile(ARCS.draw(generator(1), n).x.T, copies), generator(2).random(n * copies) < 0.5
    in_span, plain = learner.start(x, y, generator(0)), learner.loops.Newton(x, y, learner.monomials, penalty)
    assert len(in_span.w) == n * copies + 1
    while not plain.ended:
        in_span.advance(1)
        plain.advance(1)
        assert in_span.rule().score(new) == pytest.approx(plain.rule().score(new), rel=1e-3, abs=1e-3)
    assert in_span.ended


@pytest.mark.parametrize(("inputs", "degree"), [(1, 5), (3, 1), (4, 4)])
def test_the_monomials_are_scikit_learns(inputs, degree):
    x = generator(0).normal(size=(inputs, 7))
    assert Monomials(inputs, degree).of(x) == pytest.approx(PolynomialFeatures(degree).fit_transform(x.T).T)


def test_newtons_method_never_goes_uphill_even_where_a_full_step_would():
    for seed in range(40):
        sample = ARCS.draw(generator(seed), 40)
        objectives = [stage.objective for stage in Logistic(9, 1e-6).learner(ARCS).stages(sample, generator(0))]
        assert (np.diff([np.log(2), *objectives]) <= 1e-9).all()


def test_the_perceptron_takes_the_textbooks_steps_and_keeps_the_best():
    sample, rng = ARCS.draw(generator(1), 30), generator(2)
    points = [(1 if y else -1) * np.array([1, *x]) for x, y in zip(sample.x, sample.y, strict=True)]
    seen = [np.zeros(3)]
    for _ in range(200):
        mistakes = [point for point in points if point @ seen[-1] <= 0]
        seen.append(seen[-1] + mistakes[int(rng.random() * len(mistakes))])
    ours = finished(Perceptron(200), sample.x, sample.y, generator(2))
    assert ours.w == pytest.approx(seen[-1])
    assert ours.pocket == pytest.approx(min(seen, key=lambda w: sum(point @ w <= 0 for point in points)))


@pytest.mark.parametrize(("n", "risk"), [(10, 0.1091), (100, 0.0134)])
def test_the_perceptron_on_a_random_line_has_the_known_risk(n, risk):
    result = run(Experiment(Square("random-line"), Perceptron(), Settings(n=n)), 10_000, 1, lambda _: None)
    assert result.true_risk.value == pytest.approx(risk, rel=0.03)
    assert (result.scoring, result.best_in_class_risk, result.bounds.p_failure) == ("exact", 0, None)
    assert result.p_perfect_fit.value > 0.995


def naive_scores(w, x):
    inputs = len(x)
    width = len(w) // (inputs + 2)
    inner, biases, outer, last = np.split(w, np.cumsum([width * inputs, width, width]))
    return outer @ np.tanh(inner.reshape(width, inputs) @ x + biases[:, None]) + last


@pytest.mark.parametrize(("inputs", "n"), [(2, 21), (5, 64)])
def test_the_networks_gradient_agrees_with_finite_differences(inputs, n):
    rng = generator(inputs)
    x, y = rng.normal(size=(inputs, n)), rng.random(n) < 0.5
    adam = loading.load("network").Adam(x, y, 7, 0.03, rng)
    w = adam.w.astype(float)

    def loss(w):
        return np.logaddexp(0, -np.where(y, 1, -1) * naive_scores(w, x)).mean()

    adam.advance(1)
    gradient = 10 * adam.mean  # Adam's running mean starts at 0, and moves a tenth of the way
    assert gradient == pytest.approx([(loss(w + h) - loss(w - h)) / 2e-6 for h in 1e-6 * np.eye(len(w))], abs=1e-4)
    assert adam.w == pytest.approx(w - 0.03 * np.sign(gradient), abs=1e-5)


def test_the_fast_tanh_is_within_its_stated_error_and_never_passes_one():
    x = np.array([[*np.linspace(-12, 12, 20_001), -1e30, 1e30]])
    ours = loading.load("network").score_all(x, np.array([1, 0, 0, 1, 0], np.float32))
    assert np.abs(ours - np.tanh(x[0])).max() < 1e-4
    assert 1 - 1e-6 < np.abs(ours).max() <= 1


def naive_tree(x, slope, bend, depth):
    """The leaf value of each point, trying every split of every feature."""

    def worth(chosen):
        return slope[chosen].sum() ** 2 / (bend[chosen].sum() + 1)

    splits = [x[:, f] <= value for f in range(x.shape[1]) for value in np.unique(x[:, f])[:-1]] if depth else []
    left = max(splits, key=lambda left: worth(left) + worth(~left), default=None)
    values = np.full(len(x), -slope.sum() / (bend.sum() + 1))
    if left is not None and worth(left) + worth(~left) > worth(...) + 1e-9:
        for side in (left, ~left):
            values[side] = naive_tree(x[side], slope[side], bend[side], depth - 1)
    return values


@pytest.mark.parametrize("depth", [1, 3])
def test_boosting_adds_the_trees_that_a_full_search_finds(depth):
    sample = ARCS.draw(generator(3), 300)
    x, score = np.round(sample.x * 5), np.zeros(300)  # under 32 values, so that each has its own bin
    for _ in range(6):
        chance = 1 / (1 + np.exp(-score))
        score += 0.3 * naive_tree(x, chance - sample.y, chance * (1 - chance), depth)
    rule = finished(Boosting(6, depth), x, sample.y).rule()
    assert rule.score(x.T) == pytest.approx(score, abs=1e-3)
    assert (rule.shape().at(x) == (score >= 0)).all()


def test_bins_are_at_most_32_and_nearly_equal_and_a_rare_value_has_its_own():
    x = np.array([generator(0).normal(size=3200), np.arange(3200) == 7]).T
    spread, rare = map(np.bincount, finished(Boosting(1), x, x[:, 0] > 0).bins)
    assert (spread.tolist(), rare.tolist()) == (32 * [100], [3199, 1])


def their_network(seed, steps=300, rate=0.03):
    options = {"learning_rate_init": rate, "max_iter": steps, "n_iter_no_change": steps, "random_state": seed}
    return MLPClassifier([16], "tanh", alpha=0, batch_size=100, shuffle=False, **options)


def their_trees(seed):
    return HistGradientBoostingClassifier(
        learning_rate=0.3, max_iter=30, max_depth=2, max_bins=32, l2_regularization=1, min_samples_leaf=1
    )


def weights_of(network):
    (inner, outer), (biases, last) = network.coefs_, network.intercepts_
    return np.concatenate([inner.T.ravel(), biases, outer.ravel(), last])


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")
def test_from_the_same_first_weights_the_network_takes_scikit_learns_steps():
    sample = ARCS.draw(generator(0), 100)
    ours = Network().learner(ARCS).start(sample.x.T, sample.y, generator(0))
    ours.w[:] = weights_of(their_network(0, steps=1, rate=1e-12).fit(sample.x, sample.y))
    ours.advance(60)
    ours.advance(40)
    assert ours.w == pytest.approx(weights_of(their_network(0, steps=100).fit(sample.x, sample.y)), abs=0.01)


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")
@pytest.mark.parametrize(("family", "peer"), [(Network(), their_network), (Boosting(30), their_trees)])
def test_mean_risks_are_scikit_learns_on_the_same_samples(family, peer):
    differences, new = [], ARCS.draw(generator(99), 3000)
    with threadpool_limits(1):
        for seed in range(25):
            sample = ARCS.draw(generator(seed), 100)
            pair = family.learner(ARCS).fit(sample, generator(seed)), peer(seed).fit(sample.x, sample.y)
            ours, theirs = (np.array([np.mean(h.predict(each.x) != each.y) for each in (sample, new)]) for h in pair)
            differences.append(ours - theirs)
    errors = np.std(differences, axis=0, ddof=1) / 5  # a network's first weights are random
    assert (np.abs(np.mean(differences, axis=0)) <= 3.5 * errors).all()
    assert errors.max() < 0.005


def test_boostings_mean_risks_are_lightgbms():
    """Those of LightGBM with the benchmark's options, over 600 samples. `make bench` compares them afresh."""
    result = run(Experiment(TWO_BLOBS, Boosting(), Settings(n=200)), 400, 1, lambda _: None)
    assert (result.empirical_risk.value, result.true_risk.value) == pytest.approx((0.0837, 0.1897), abs=0.004)
