"""On a DataFrame, a user's estimator gets what it would get in scikit-learn."""

import numpy as np
import pandas as pd
import pytest
from sklearn.base import clone
from sklearn.compose import make_column_transformer
from sklearn.linear_model import LinearRegression, LogisticRegression
from sklearn.pipeline import make_pipeline

import tui_erm
from tui_erm.errors import InputError

ROWS = 80
rng = np.random.default_rng(0)
dose = rng.normal(size=ROWS)
COLUMNS = {
    "ward": rng.choice(["east", "north", "west"], ROWS).tolist(),
    "outcome": np.where(dose + rng.normal(0, 0.7, ROWS) > 0, 2, 1).tolist(),
    "dose": dose.tolist(),
    "age": rng.normal(size=ROWS).tolist(),
}


@pytest.fixture(params=["pandas", "polars"])
def library(request):
    return pytest.importorskip(request.param)


@pytest.fixture
def frame(library):
    return lambda **more: library.DataFrame(COLUMNS | more)


def given_to_fit(scenario, **keywords):
    """The X and y of one trial, and its result."""
    seen = []

    class Spy:
        def fit(self, X, y):
            seen.append((X, y))
            self.label = y[0]

        def predict(self, X):
            return [self.label] * len(X)

    tui_erm.run(scenario, learner=Spy(), n=30, trials=1, **keywords)
    return seen[0]


@pytest.mark.parametrize("column", [1, "dose"])
def test_a_pipeline_picks_columns_and_weighs_labels_as_in_scikit_learn(frame, column):
    table = frame()
    model = make_pipeline(make_column_transformer(("passthrough", [column])), LogisticRegression(class_weight={1: 5}))
    X, _ = given_to_fit(table, label="outcome")
    drawn = [COLUMNS["dose"].index(value) for value in X["dose"]]
    whole = pd.DataFrame(COLUMNS)
    truth = whole.pop("outcome")
    wrong = clone(model).fit(whole.iloc[drawn], truth[drawn]).predict(whole) != truth
    result = tui_erm.run(table, label="outcome", learner=model, n=30, trials=1)
    assert result.empirical_risk.value == pytest.approx(wrong[drawn].mean())
    assert result.unseen_risk.value == pytest.approx(wrong.drop(drawn).mean())


@pytest.mark.parametrize("pair", [("no", "yes"), (False, True), (1, 2), (0.0, 1.0)])
def test_rows_keep_their_own_labels_where_some_have_none_or_are_copies(library, frame, pair):
    labels = [None if row % 7 == 0 else pair[int(value > 0)] for row, value in enumerate(dose)]
    table = frame(outcome=labels)
    table = library.concat([table.head(20), table])
    X, y = given_to_fit(table, label="outcome", ignore="age", distinct=True)
    assert (type(X), list(X.columns)) == (type(table), ["ward", "dose"])
    assert y.tolist() == [labels[COLUMNS["dose"].index(value)] for value in X["dose"]]
    assert y.dtype != object  # which scikit-learn refuses


@pytest.mark.parametrize(
    ("keywords", "pair"),
    [
        ({"label": "outcome", "positive": 1}, (2, 1)),
        ({"label": "ward", "positive": "west"}, (0, 1)),
        ({"label": "outcome", "labels": ("well", "sick")}, ("well", "sick")),
        ({"label": "outcome", "encode": True}, (-1, 1)),
        ({"label": "outcome", "encode": True, "labels": np.array([0, 1])}, (0, 1)),
    ],
)
def test_the_values_that_stand_for_the_two_labels(frame, keywords, pair):
    X, y = given_to_fit(frame(), **keywords)
    doses = X[:, 3] if keywords.get("encode") else X["dose"]  # after one column for each ward
    written = [COLUMNS[keywords["label"]][COLUMNS["dose"].index(value)] for value in doses]
    assert y.tolist() == [pair[each == keywords.get("positive", 2)] for each in written]


@pytest.mark.parametrize("scenario", ["threshold", "moons", "tumours"])
def test_other_labels_change_no_risk(scenario):
    model = LogisticRegression(max_iter=1000)
    X, y = given_to_fit(scenario, labels=(0, 1))
    assert (X.dtype, set(y)) == (float, {0, 1})
    usual, other = (tui_erm.trials(scenario, learner=model, n=9, trials=1, labels=each) for each in (None, ["a", "b"]))
    assert usual.true.tolist() == other.true.tolist()


def test_a_column_that_we_would_leave_out_must_be_decided(frame):
    table = frame(id=list(range(ROWS)))
    with pytest.raises(InputError, match=r"'id' \(an id\).*ignore=\['id'\]"):
        given_to_fit(table, label="outcome")
    assert list(given_to_fit(table, label="outcome", ignore="id")[0].columns) == ["ward", "dose", "age"]
    assert list(given_to_fit(table, label="outcome", use="id")[0].columns) == ["ward", "dose", "age", "id"]
    assert given_to_fit(table, label="outcome", encode=True)[0].shape == (30, 5)


@pytest.mark.parametrize("ward", [COLUMNS["ward"], [None, 1.5] * (ROWS // 2)], ids=["text", "gaps"])
def test_an_error_on_text_or_gaps_suggests_encoding(frame, ward):
    options = {"label": "outcome", "n": 30, "trials": 1}
    with pytest.raises(InputError, match="encode=True"):
        tui_erm.run(frame(ward=ward), learner=LogisticRegression(), **options)
    assert tui_erm.run(frame(ward=ward), learner=LogisticRegression(), encode=True, **options).true_risk.value < 0.4
    with pytest.raises(InputError, match=r"X is the frame's own rows; y is 1 or 2"):
        tui_erm.run(frame(ward=ward), learner=LogisticRegression(C=-1), ignore="ward", **options)


def test_only_an_encoded_frame_is_said_to_lose_its_rarer_values():
    table = pd.DataFrame({"town": [f"town {row // 2}" for row in range(300)], "y": [0, 1] * 150})
    for encode in (False, True):
        notes = tui_erm.load(table, label="y", learner=LogisticRegression(), encode=encode).notes
        assert any("commonest values" in note for note in notes) == encode


def test_a_later_change_to_the_frame_does_not_reach_the_scenario():
    table = pd.DataFrame(COLUMNS)
    scenario = tui_erm.load(table, label="outcome")
    table.loc[:, "dose"] = 0.0
    assert set(given_to_fit(scenario)[0]["dose"]) <= set(dose)


def test_a_snapshot_takes_the_same_keywords():
    keywords = {"label": "outcome", "learner": LogisticRegression(), "encode": True, "labels": (0, 1)}
    assert "Logistic" in tui_erm.snapshot(pd.DataFrame(COLUMNS), n=10, trials=1, **keywords).text


@pytest.mark.parametrize(
    ("scenario", "keywords", "message"),
    [
        *(("circle", {"labels": each}, "two different values") for each in ("ab", 1, (1, 1), (0, 1, 2), (0, "0"))),
        ("circle", {"encode": "no"}, "True or False"),
        ("sine", {"labels": (0, 1)}, "y is a real number"),
        ("circle", {"labels": (0, 1), "learner": None}, "goes with `learner`"),
        ("circle", {"labels": (0, 1)}, "must give 0 or 1, as in y, but gave"),
    ],
)
def test_bad_keywords_are_named(scenario, keywords, message):
    with pytest.raises(InputError, match=message):
        tui_erm.run(scenario, trials=1, **{"learner": LinearRegression()} | keywords)


def test_a_learner_that_gets_text_as_it_is_is_said_to(frame):
    def notes(**keywords):
        return " ".join(tui_erm.load(frame(), label="outcome", learner=LogisticRegression(), **keywords).notes)

    assert "as they are" in notes()
    assert "as they are" not in notes(encode=True) + notes(ignore="ward")
