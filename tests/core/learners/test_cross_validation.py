"""Cross-validation and `tune`, against scikit-learn on the same folds."""

import numpy as np
import pytest
from sklearn.linear_model import LinearRegression, LogisticRegression, Ridge
from sklearn.model_selection import GridSearchCV, KFold, LeaveOneOut, cross_val_score
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import PolynomialFeatures, StandardScaler

import tui_erm
from tui_erm import InputError
from tui_erm.core.learners.folds import shuffled
from tui_erm.core.numerics.sampling import generator
from tui_erm.core.studies.stream import Stream, plain_trials

SQUARED = "neg_mean_squared_error"


def drawn(source, seed=0, **settings):
    experiment = tui_erm.load(source, select="cv", **settings).experiment
    sample = experiment.world.draw(generator(seed), experiment.settings.n)
    return experiment, sample, experiment.distribution.features(sample.x)


@pytest.mark.parametrize(("n", "folds", "splitter"), [(33, 5, KFold(5)), (30, 10, KFold(10)), (12, 99, LeaveOneOut())])
@pytest.mark.parametrize("repeats", [1, 2])
def test_polynomials_score_and_choose_as_grid_search_does(n, folds, splitter, repeats):
    experiment, sample, _ = drawn("sine", n=n, folds=folds, degree=4, repeats=repeats)
    cut = shuffled(sample) if repeats > 1 else sample
    model = make_pipeline(PolynomialFeatures(), LinearRegression(fit_intercept=False))
    grid = GridSearchCV(model, {"polynomialfeatures__degree": range(5)}, cv=splitter, scoring=SQUARED)
    grid.fit(experiment.distribution.features(cut.x), cut.y)
    assert experiment.learner.scores(cut, generator(1)) == pytest.approx(-grid.cv_results_["mean_test_score"])
    h, new = experiment.learner.fit(sample, generator(1)), np.linspace(-1, 1, 9)
    assert (h.picked, h.cv_score) == (grid.best_index_, pytest.approx(-grid.best_score_))
    assert h.predict(new) == pytest.approx(grid.predict(new[:, None]))


def test_a_tuned_penalty_is_ridge_regression():
    experiment, sample, x = drawn("sine", n=20, folds=5, degree=8, tune="penalty")
    for penalty, score in zip(experiment.sizes, experiment.learner.scores(sample, generator(1)), strict=True):
        model = make_pipeline(PolynomialFeatures(8, include_bias=False), Ridge(penalty * 16 / 2, solver="svd"))
        assert score == pytest.approx(-cross_val_score(model, x, sample.y, cv=KFold(5), scoring=SQUARED).mean(), 1e-5)


@pytest.mark.parametrize(
    ("source", "settings"),
    [
        ("sine", {"degree": 9, "n": 7}),
        ("sine", {"intercept": False, "n": 11}),
        ("moons", {"class_": "neighbours", "n": 32}),
        ("threshold", {"class_": "neighbours", "neighbours": 2, "n": 32}),
    ],
)
def test_a_shortcut_scores_as_one_fit_after_another_does(source, settings):
    experiment, sample, _ = drawn(source, folds=3, **settings)
    learner = experiment.learner
    assert learner.scores(sample, generator(1)) == pytest.approx(learner.plain_scores(sample, generator(1)))


def test_logistic_regression_scores_as_cross_val_score_does():
    experiment, sample, x = drawn("tumours", class_="logistic", tune="penalty", folds=5)
    scores = dict(zip(experiment.sizes, experiment.learner.scores(sample, generator(1)), strict=True))
    for penalty in (0.001, 0.1, 1):
        model = make_pipeline(StandardScaler(), LogisticRegression(C=1 / (penalty * 80), tol=1e-9, max_iter=5000))
        assert scores[penalty] == pytest.approx(1 - cross_val_score(model, x, sample.y, cv=KFold(5)).mean())


@pytest.mark.parametrize("seed", [0, 1])
def test_neighbours_are_chosen_as_grid_search_does_and_ties_go_to_the_simplest(seed):
    experiment, sample, x = drawn("tumours", seed, class_="neighbours", neighbours=9, tune="neighbours", n=153, folds=4)
    simplest_first = {"kneighborsclassifier__n_neighbors": [101, 51, 25, 15, 9, 5, 3, 1]}
    grid = GridSearchCV(make_pipeline(StandardScaler(), KNeighborsClassifier()), simplest_first, cv=KFold(4))
    grid.fit(x, sample.y)
    assert experiment.learner.scores(sample, generator(1))[::-1] == pytest.approx(
        1 - grid.cv_results_["mean_test_score"]
    )
    assert [experiment.sizes[experiment.learner.fit(sample, generator(1)).picked]] == [*grid.best_params_.values()]
    assert experiment.learner.winner(np.zeros(8)) == 7


def test_the_score_of_one_candidate_is_its_true_risk_on_fewer_points(tmp_path):
    flat = """format = 1
        distribution = { kind = "curve", low = -1, high = 1, target = [0], sd = 1 }
        class = [{ kind = "polynomial" }]"""
    (file := tmp_path / "flat.toml").write_text(flat)
    result = tui_erm.run(file, degree=0, n=10, select="cv", folds=5, trials=6000)
    assert result.cv_risk.value == pytest.approx(1.125, abs=0.025)
    assert result.true_risk.value == pytest.approx(1.1, abs=0.007)
    assert result.holdout_risk is None


@pytest.mark.parametrize(
    ("source", "settings"),
    [
        ("threshold", {"n": 13, "folds": 3, "hypotheses": 9}),
        ("tradeoff", {"n": 21, "folds": 4, "hypotheses": "2^8", "ties": "worst"}),
        ("intervals", {"n": 14, "folds": 3, "k": 3}),
        ("intervals", {"n": 4, "k": 2, "ties": "worst"}),
    ],
)
def test_a_batch_of_exact_classes_agrees_with_plain_trials(source, settings):
    experiment = tui_erm.load(source, select="cv", **settings).experiment
    quick = experiment.learner.simulate(generator(0), settings["n"], 4000)
    plain = plain_trials(experiment, generator(1), 250)
    for name in ("empirical", "true", "cv_score", "picked"):
        ours, theirs = getattr(quick, name), getattr(plain, name)
        assert ours.mean() == pytest.approx(theirs.mean(), abs=4 * ours.std() / 250**0.5)
    assert len(Stream.of(experiment).batch(0).cv_score)


def test_the_winners_score_flatters_it_and_run_says_by_how_much(cli):
    result = tui_erm.run("coins", select="cv", n=20, folds=2, hypotheses=16, trials=150)
    assert result.cv_risk.high < 0.5 == result.true_risk.value
    _, text, _ = cli("run coins --select cv -n 20 --folds 2 --hypotheses 16 --trials 150")
    assert f"is {0.5 - result.cv_risk.value:.6f} below its true risk.\nSo tuning flatters." in text


@pytest.mark.parametrize("select", ["holdout", "cv"])
def test_tune_chooses_among_the_sliders_stops(select):
    result = tui_erm.run("sine", degree=9, n=12, select=select, tune="penalty", trials=60)
    assert list(result.picked) == [0, 1e-8, 1e-6, 1e-5, 1e-4, 0.001, 0.01, 0.1, 1, 10]
    assert result.true_risk.value < tui_erm.run("sine", degree=9, n=12, trials=60).true_risk.value / 2


def test_a_comparison_tunes_each_class_that_has_the_parameter():
    result = tui_erm.compare("tumours", classes="stumps,logistic", select="cv", folds=2, tune="penalty", trials=2)
    assert [each.tune for each in result.classes] == [None, "penalty", None]
    with pytest.raises(InputError, match="no parameter 'depth'"):
        tui_erm.compare("tumours", classes="stumps,logistic", select="cv", tune="depth", trials=2)


@pytest.mark.parametrize(
    ("source", "settings", "cause"),
    [
        ("sine", {"select": "srm"}, "squared loss has none"),
        ("moons", {"class_": "neighbours", "select": "srm"}, "no size of 'neighbours' has one"),
        ("moons", {"select": "srm", "tune": "penalty"}, "the same for every penalty"),
        ("moons", {"select": "cv", "tune": "width"}, "Choose from: degree, penalty"),
        ("sine", {"select": "cv", "tune": "intercept"}, "no parameter 'intercept' with a slider"),
        ("sine", {"select": "cv", "n": 1}, "Cross-validation needs at least 2 points"),
        ("sine", {"select": "cv", "folds": 1}, "out of range"),
    ],
)
def test_what_cannot_choose_is_refused_with_the_reason(source, settings, cause):
    with pytest.raises(InputError, match=cause):
        tui_erm.load(source, **settings)


@pytest.mark.parametrize("repeats", [4, 5, 7])
def test_copies_leak_across_folds_whatever_their_number(repeats):
    """The labels are coins, so a score far under a half comes only from a copy in another fold."""
    settings = {"class_": "neighbours", "neighbours": 1, "noise": 0.5, "n": 100, "folds": 5}
    assert tui_erm.run("memorizer", select="cv", repeats=repeats, trials=20, workers=1, **settings).cv_risk.value < 0.03
