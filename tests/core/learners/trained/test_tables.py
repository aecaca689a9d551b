"""The trained learners on a user's table, with its categories, gaps and odd columns."""

import numpy as np
import pandas as pd
import pytest
from sklearn.linear_model import LogisticRegression
from sklearn.preprocessing import StandardScaler

import tui_erm
from tui_erm.core.numerics.sampling import generator

KINDS = ("perceptron", "logistic", "network", "boosting")
ROWS = 400


def frame(**columns):
    return pd.DataFrame(columns)


@pytest.fixture(scope="module")
def mixed():
    rng = generator(0)
    age, colour = rng.normal(40, 10, ROWS), rng.choice(["red", "green", "blue"], ROWS)
    sick = (age - 40) / 5 + 2 * (colour == "red") + rng.logistic(size=ROWS) > 0.5
    age[rng.random(ROWS) < 0.2] = np.nan
    return frame(age=age, colour=colour, sex=rng.choice(["f", "m"], ROWS), sick=sick)


def test_a_table_offers_these_learners_after_the_stumps(mixed):
    for scenario in (tui_erm.load(mixed, label="sick"), tui_erm.load("tumours")):
        assert [family.kind for family in scenario.families] == ["stumps", *KINDS, "neighbours"]


def test_features_are_numbers_with_a_flag_for_each_gap_and_each_category(mixed):
    features = tui_erm.load(mixed, label="sick").distribution.features(np.arange(ROWS))
    assert features[:, 0] == pytest.approx(mixed.age.fillna(mixed.age.quantile(0.5, interpolation="lower")))
    flags = [mixed.age.isna(), *(mixed.colour == name for name in ("blue", "green", "red")), mixed.sex == "m"]
    assert sorted(features[:, 1:].T.tolist()) == sorted(np.array(flags, float).tolist())


def test_logistic_agrees_with_scikit_learn_standardised_on_the_sample_alone(mixed):
    experiment = tui_erm.load(mixed, label="sick", class_="logistic").experiment
    sample = experiment.distribution.draw(generator(1), 40)
    x = pd.get_dummies(mixed.drop(columns=["sick", "sex"])).assign(gap=mixed.age.isna(), m=mixed.sex == "m")
    x = np.nan_to_num(StandardScaler().fit(x.iloc[sample.x]).transform(x))
    theirs = LogisticRegression(C=1 / (0.001 * 40), tol=1e-10, max_iter=1000).fit(x[sample.x], sample.y).predict(x)
    h, wrong = experiment.learner.fit(sample, generator(0)), theirs != mixed.sick.to_numpy()
    assert (h.predict(np.arange(ROWS)) == theirs).all()
    assert experiment.distribution.risk(h) == pytest.approx(wrong.mean())
    assert experiment.distribution.true_risk(h, sample) == pytest.approx(np.delete(wrong, sample.x).mean())
    assert experiment.learner.capacity.vc_dimension == 7


@pytest.mark.parametrize("kind", KINDS)
def test_a_row_gets_one_label_whichever_rows_are_asked_with_it(mixed, kind):
    experiment = tui_erm.load(mixed, label="sick", class_=kind).experiment
    h = experiment.learner.fit(experiment.distribution.draw(generator(1), 40), generator(0))
    backwards = h.predict(np.arange(ROWS)[::-1])[::-1]
    for rows in (np.arange(7, 300), np.array([5]), np.array([0, 2, 1, 3]), np.arange(0, ROWS, 2)):
        assert (h.predict(rows) == backwards[rows]).all()


ODD_COLUMNS = {
    "a category": lambda sick, rng: np.where(sick, "b", rng.choice(["a", "c"], ROWS)),
    "only the gaps tell": lambda sick, rng: np.where(sick, np.nan, rng.normal(size=ROWS)),
    "timestamps": lambda sick, rng: 1.7e12 + 10 * sick + rng.random(ROWS),
    "tiny": lambda sick, rng: 1e-200 * (10 * sick + rng.random(ROWS)),
    "huge": lambda sick, rng: 1e307 * (20.0 * sick - 10 + rng.random(ROWS)),
}


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("column", ODD_COLUMNS)
def test_a_column_that_tells_the_label_is_learned_whatever_it_looks_like(kind, column):
    rng = generator(0)
    sick = rng.random(ROWS) < 0.4
    table = frame(telling=ODD_COLUMNS[column](sick, rng), sick=sick)
    assert tui_erm.run(table, label="sick", use="telling", class_=kind, trials=5).true_risk.value < 0.02


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("n", [1, 3, 30])
def test_a_column_that_is_constant_or_missing_on_the_sample_or_wild_outside_it_does_no_harm(kind, n):
    rng, first = generator(0), np.arange(ROWS) == 0
    size = rng.normal(size=ROWS)
    odd = {"constant": np.where(first, 1, 0.1), "empty": np.where(first, 1, np.nan)}
    table = frame(**odd, size=np.where(first, 1e300, size), sick=size > 0)
    scenario = tui_erm.load(table, label="sick", use=list(odd), class_=kind)
    sample = scenario.distribution.draw(generator(n), n)
    assert 0 not in sample.x
    h = scenario.experiment.learner.fit(sample, generator(0))
    assert np.mean(h.predict(sample.x) != sample.y) < (0.4 if n == 3 else 0.04)
    assert scenario.distribution.risk(h) < (0.1 if n == 30 else 1)


def test_memorising_a_table_helps_on_its_rows_and_not_on_those_not_drawn():
    rng = generator(0)
    noise = frame(**dict(zip("abcdef", rng.normal(size=(6, 60)), strict=True)), sick=np.arange(60) % 2)
    result = tui_erm.run(noise, label="sick", class_="network", population=True, n=100, trials=40)
    assert result.true_risk.value < 0.15 < 0.35 < result.unseen_risk.value
    assert tui_erm.run(noise, label="sick", class_="boosting", population=True, n=5000, trials=2).unseen_risk is None


def test_a_table_too_wide_to_train_on_still_opens_and_says_why():
    wide = pd.DataFrame(generator(0).normal(size=(8, 1001))).rename(columns="x{}".format).assign(sick=4 * [0, 1])
    scenario = tui_erm.load(wide, label="sick")
    assert [family.kind for family in scenario.families] == ["stumps"]
    assert any("1 to 1,000 inputs, and this table has 1,001" in note for note in scenario.notes)
    with pytest.raises(tui_erm.InputError, match=r"1 to 1,000 inputs"):
        tui_erm.load(scenario, class_="logistic")
