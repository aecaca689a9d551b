import threading

import numpy as np
import pytest
from sklearn.ensemble import ExtraTreesClassifier
from sklearn.linear_model import LinearRegression, LogisticRegression
from sklearn.model_selection import GridSearchCV, KFold
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.tree import ExtraTreeClassifier

import tui_erm
from tests.support.laws import RECTANGLE
from tui_erm.core.distributions.curve import Curve
from tui_erm.core.experiment import Experiment
from tui_erm.core.learners.estimator import Estimator
from tui_erm.core.learners.prototype import Prototype
from tui_erm.core.learners.rectangles import Rectangles
from tui_erm.core.live.lab import Question
from tui_erm.core.live.results import settle
from tui_erm.core.settings import Settings
from tui_erm.errors import InputError
from tui_erm.files.scenarios import to_toml

SQUARE = tui_erm.Scenario(RECTANGLE, (Rectangles(),), Settings(n=50))
SINE = tui_erm.Scenario(Curve(), (Estimator(Prototype(LinearRegression())),))


class Box:
    """The smallest rectangle, as a user would write it."""

    fits = 0

    def fit(self, X, y):
        self.fits += 1
        assert self.fits == 1 and set(y) <= {-1, 1}
        self.low, self.high = X[y == 1].min(axis=0), X[y == 1].max(axis=0)

    def predict(self, X):
        return np.where(((self.low <= X) & (self.high >= X)).all(axis=1), 1, -1)


class Saying:
    def __init__(self, say):
        self.say = say

    def fit(self, X, y):
        X[:], y[:] = 0, 0  # its own copies

    def predict(self, X):
        return self.say(X)


class Guess:
    random_state = None

    def fit(self, X, y):
        self.cut = np.random.default_rng(self.random_state).uniform(-1, 1)

    def predict(self, X):
        return np.where(X[:, 0] > self.cut, 1, -1)


def test_a_learner_written_by_hand_meets_the_reference_value():
    given = Box()
    result = tui_erm.run(SQUARE, learner=given, trials=300)
    assert result.true_risk.value == pytest.approx(0.073039, abs=0.007)
    assert (result.empirical_risk.value, result.scoring, result.settings["class"]) == (0, "quadrature", "Box")
    assert result.estimation_error is result.bounds.complexity_term is None
    assert (result.bounds.name, result.bounds.test_points) == ("test", 13)
    assert given.fits == 0


def test_the_interval_allows_for_the_quadratures_own_error():
    """The strips that the rectangle misses are thinner than the nodes are apart."""
    true_risk = tui_erm.run(SQUARE, learner=Box(), n=30_000, trials=20).true_risk
    assert true_risk.low <= 4 / 30_000 <= true_risk.high < 0.002


def test_one_nearest_neighbour_on_a_line_tends_to_its_known_risk():
    result = tui_erm.run("realisable", learner=KNeighborsClassifier(1), noise=0.2, n=300, trials=12)
    assert result.empirical_risk.value == 0
    assert result.true_risk.value == pytest.approx(2 * 0.2 * 0.8, abs=0.02)


def test_on_a_table_it_gets_every_feature_and_is_scored_exactly():
    result = tui_erm.run("tumours", learner=make_pipeline(StandardScaler(), LogisticRegression()), n=100, trials=5)
    assert result.scoring == "exact"
    assert result.true_risk.value == result.unseen_risk.value < 0.1  # the commoner label alone gets 0.37


def test_on_a_curve_it_has_a_bias_and_a_variance():
    result = tui_erm.run(SINE, n=2, trials=400)
    assert result.loss == "squared"
    assert (result.squared_bias, result.variance) == pytest.approx((0.207, 1.677), rel=0.2)


def test_the_truth_is_out_of_its_reach():
    def spoil(X):
        X[:] = 0
        return -np.ones(len(X))

    result = tui_erm.run(SQUARE, learner=Saying(spoil), trials=50)
    assert result.true_risk.value == pytest.approx(0.3, abs=0.002)
    assert result.empirical_risk.value == pytest.approx(0.3, abs=0.04)


class FirstFold:
    """A plain object, whose only randomness is that of a splitter that it holds."""

    def __init__(self):
        self.splitter = KFold(3, shuffle=True)

    def fit(self, X, y):
        self.cut = X[next(self.splitter.split(X))[1], 0].mean()

    predict = Guess.predict


class ShowingItsFolds(GridSearchCV):
    def predict(self, X):
        return np.where(X[:, 0] > np.ptp([self.cv_results_[f"split{fold}_test_score"] for fold in range(3)]), 1, -1)


@pytest.mark.parametrize(
    "learner",
    [
        Guess(),
        make_pipeline(StandardScaler(), ExtraTreesClassifier(1, max_depth=2)),
        FirstFold(),
        ShowingItsFolds(KNeighborsClassifier(), {}, cv=KFold(3, shuffle=True), refit=False),
        GridSearchCV(make_pipeline(LogisticRegression()), {"logisticregression": [ExtraTreeClassifier()]}, cv=2),
    ],
)
def test_a_random_state_left_at_none_follows_the_seed(learner):
    first, again, other = (tui_erm.trials(SQUARE, learner=learner, trials=3, seed=seed).true for seed in (1, 1, 2))
    assert first.tolist() == again.tolist() != other.tolist()
    assert len(set(first)) > 1


def test_a_random_state_that_was_set_is_kept():
    learner = Guess()
    learner.random_state = 5
    assert len(set(tui_erm.trials(SQUARE, learner=learner, trials=3).true)) == 1


def test_what_an_estimator_learned_before_is_forgotten():
    fitted = ExtraTreesClassifier(1, warm_start=True).fit([[0, 0], [1, 1]], [1, 1])
    assert tui_erm.run(SQUARE, learner=fitted, trials=2).empirical_risk.value == 0


def test_a_model_that_refuses_one_label_says_that_label():
    each = tui_erm.trials(SQUARE, learner=LogisticRegression(), n=1, trials=20)
    assert not each.empirical.any()
    assert set(each.true.round(2)) == {0.3, 0.7}


@pytest.mark.parametrize("scenario", [SQUARE, "tumours"])
def test_a_fit_that_fails_on_two_labels_too_gets_no_such_help(scenario):
    with pytest.raises(InputError, match="at N = 1, and on 2 points with both labels, with InvalidParameterError"):
        tui_erm.run(scenario, learner=LogisticRegression(C=-1), n=1, trials=5)


def test_a_model_that_takes_one_label_keeps_its_own_rule():
    assert tui_erm.trials(SQUARE, learner=Box(), n=1, trials=20).true == pytest.approx(0.3, abs=0.002)


def test_sweeps_repeats_and_workers():
    alone, shared = (tui_erm.run(SQUARE, learner=Guess(), trials=40, workers=workers) for workers in (1, 2))
    assert alone == shared
    once, repeated = tui_erm.sweep(SQUARE, "repeats", [1, 10], learner=Box(), n=100, trials=20)
    assert repeated.true_risk.low > once.true_risk.high


@pytest.mark.parametrize(
    ("scenario", "learner", "message"),
    [
        (SQUARE, Box, r"write Box\(\)"),
        (SQUARE, "knn", "write class_='knn'"),
        (SQUARE, StandardScaler(), "has no predict"),
        (SQUARE, Saying(threading.Lock()), "failed to be copied"),
        ("coins", Box(), "no x to learn from"),
        (SQUARE, LogisticRegression(C=-1), "LogisticRegression failed in fit, at N = 50, with InvalidParameterError"),
        (SQUARE, KNeighborsClassifier(99), "failed in predict, at N = 50, with ValueError"),
        (SQUARE, Saying(lambda X: None), "one value for each row of X, here 50, but gave None"),
        (SQUARE, Saying(np.sign), r"gave an array of shape \(50, 2\)"),
        (SQUARE, Saying(lambda X: np.zeros(len(X), int)), r"must give −1 or \+1, as in y, but gave 0"),
        (SQUARE, Saying(lambda X: X[:, 0] < 9), "but gave True"),
        (SQUARE, Saying(lambda X: ["yes"] * len(X)), "but gave 'yes'"),
        (SINE, Saying(lambda X: X * np.nan), "must give finite numbers.* but gave nan"),
        (SINE, Saying(lambda X: [None] * len(X)), "must give finite numbers.* but gave None"),
    ],
)
def test_each_fault_is_one_clear_error(scenario, learner, message):
    with pytest.raises(InputError, match=message):
        tui_erm.run(scenario, learner=learner, trials=2)


def test_an_error_in_a_worker_is_the_same_error():
    with pytest.raises(InputError, match="failed in predict"):
        tui_erm.run(SQUARE, learner=KNeighborsClassifier(99), trials=40, workers=2)


def test_settings_of_the_class_that_it_replaces_are_dropped():
    before = tui_erm.load("intervals", select="srm", ties="worst")
    after = tui_erm.load(before, learner=Box())
    assert after.settings == Settings(n=before.settings.n, epsilon=before.settings.epsilon)
    assert after.families[:-1] == before.families
    assert len(tui_erm.load(after, learner=Guess()).families) == len(after.families)
    with pytest.raises(InputError, match="not both"):
        tui_erm.load("circle", class_="discs", learner=Box())


def test_it_cannot_be_saved_to_a_file(tmp_path):
    with pytest.raises(InputError, match="'Box' exists only in Python"):
        to_toml(tui_erm.load("circle", learner=Box()), tmp_path)


class Fussy(Box):
    def predict(self, X):
        return super().predict(X) if self.enough else 1 / 0

    def fit(self, X, y):
        self.enough = 10 <= len(y) <= 30
        self.low = self.high = X[0]


def test_a_curve_leaves_out_the_sizes_of_sample_that_the_model_refuses():
    def question(n):
        return Question(
            Experiment(RECTANGLE, Estimator(Prototype(Fussy())), Settings(n=n)), frozenset({"curve"}), trials=2
        )

    assert settle(question(20)).curve.n.tolist() == [10, 20, 30]
    with pytest.raises(InputError, match="at N = 5, with ZeroDivisionError"):
        settle(question(5))
