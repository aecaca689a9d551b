"""What `certify` counts as an error, and what it warns of."""

import json
import math

import numpy as np
import pytest

import tui_erm
from tui_erm.errors import InputError

GOOD = "1,1\n0,0\n" * 6


def errors(found):
    return {model.name: model.errors for model in found.models}


@pytest.mark.parametrize(
    ("labels", "predictions", "count", "warned"),
    [
        ("N F N F", "F N F N", 4, False),
        ("a b c c", "a c c b", 2, False),
        ("1 2 3", "1.0 2 2", 1, False),
        ("yes no no", "1 0 1", 1, False),
        ("1 -1 -1", "True False True", 1, False),
        ("yes no 1", "1 0 1", 2, True),
        ("1 1 -1", "1 0 -1", 1, True),
        ("0 1 1 0", "0 1 2 0", 1, True),
        ("cat dog dog", "Cat cat dgo", 2, True),
        ("1 0 1 0", "2 2 1 2", 3, True),
        ("cat dog", "0 1", 2, True),
        ("a A b B", "A a b B", 2, False),
        ("1.1 1.10 2", "1.10 1.1 2", 2, False),
        ("9007199254740992 9007199254740993", "9007199254740993 9007199254740993", 1, False),
        ("None Mild Severe", "None None Severe", 1, False),
    ],
)
def test_an_error_is_a_mismatch(certify, labels, predictions, count, warned):
    labels, predictions = labels.split(), predictions.split()
    in_file = certify("label,m\n" + "".join(f"{y},{p}\n" for y, p in zip(labels, predictions, strict=True)))
    for found in (in_file, tui_erm.certify(labels, {"m": predictions})):
        assert errors(found) == {"m": count}
        assert any("nowhere among the labels" in warning for warning in found.warnings) == warned


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252", "utf-16"])
def test_labels_with_accents_stay_apart_however_late_they_come(certify, encoding):
    assert errors(certify(("label,m\n" + "OK,OK\n" * 100_000 + "é,è\nè,é\n").encode(encoding))) == {"m": 2}


def test_thousands_of_labels_are_compared_too(certify):
    labels = np.arange(30_000) % 5000
    guesses = np.where(np.arange(30_000) % 10, labels, (labels + 1) % 5000)
    table = "label,m\n" + "".join(f"c{y},c{p}\n" for y, p in zip(labels, guesses, strict=True))
    assert errors(certify(table)) == {"m": 3000}


def test_with_positive_the_other_labels_count_as_one(certify):
    assert errors(certify("label,m / a,b / b,c / c,c / b,x", positive="a")) == {"m": 2}


def test_predictions_in_another_spelling_are_told_how_to_mend_it(certify):
    assert "as the labels are: 'cat', 'dog'" in certify("label,m / cat,0 / dog,1").warnings[0]


def test_many_columns_of_probabilities_are_two_problems(certify):
    with pytest.raises(tui_erm.InputError, match=r"has 2 problems.*'a'.*the same goes for 'b', 'c'"):
        certify("label,a,b,c / 0,0.1,0.2,0.3 / 1,0.9,0.8,0.7")


def test_a_model_in_place_of_its_predictions_is_named():
    with pytest.raises(tui_erm.InputError, match="'tree' is a model"):
        tui_erm.certify([0, 1], {"tree": type("Tree", (), {"predict": print})()})


def test_columns_that_are_no_models_are_named(certify):
    table = "id,label,age,tree,sex,note / 7,yes,31.5,1,F,a / 8,no,40,0,F,b / 3,yes,52,0,M,c"
    found = certify(table)
    assert errors(found) == {"tree": 1}
    assert found.left_out == {"id": "an id", "age": "numbers, not labels"} | dict.fromkeys(
        ("sex", "note"), "text, not labels"
    )
    assert errors(certify(table, use="note")) == {"tree": 1, "note": 3}


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        (",1", "row 14, column 'label': the label is missing"),
        ("NA,1", r"row 14, column 'label': the label is missing \('NA'\)"),
        ("1,", "row 14, column 'tree': the prediction is missing"),
        ("1,0.7", "row 14, column 'tree': '0.7' looks like a probability"),
        ("1,25%\n" * 50, "row 14, column 'tree' .and 49 more rows.: '25%' looks like a probability"),
        ("".join(f"1,{0.25 + i / 1e4}\n" for i in range(3000)), "row 14, .*'0.25' looks like a probability"),
        (",1\n1,0.7", "2 problems.*row 14.*row 15"),
    ],
    ids=lambda text: text[:20],
)
def test_gaps_and_probabilities_are_refused(certify, rows, message):
    with pytest.raises(InputError, match=message):
        certify(f"label,tree\n{GOOD}{rows}")


def test_two_models_may_not_share_a_name(certify):
    with pytest.raises(InputError, match="two columns are named 'tree'"):
        certify("label,tree,tree / 1,1,0")


@pytest.mark.parametrize("style", ["table", "json", "csv"])
def test_every_format_states_the_assumptions_and_the_warnings(cli, save, style):
    path = save("id,y,copy,other / 7,1,1,0 / 7,0,0,0 / 9,1,1,1")
    status, out, err = cli(f"certify --label y --format {style}", path)
    said = err if style == "csv" else out
    assert status == 0
    assert all(part in said for part in ("fixed before", "independent draws", "No errors by 'copy'", "1 repeated id"))


def test_a_clean_file_has_no_warnings(cli, save):
    found = json.loads(cli("certify --label y --format json", save("id,y,m / 7,1,0 / 8,0,0"))[1])
    assert found["warnings"] == []
    assert found["read"] == {"rows": 2, "unlabelled_rows": 0, "features": ["m"], "positive": None, "encoding": "utf-8"}


@pytest.mark.parametrize("labels", [[True, False, True], [1, 0, 1], [1.0, -1.0, 1.0], ["Yes", " no", "yes"]])
def test_arrays_may_each_use_their_own_usual_pair(labels):
    predictions = {
        "bools": np.array([True] * 3),
        "signs": (1, 1, 1),
        "floats": np.float32([1] * 3),
        "labels": ["y"] * 3,
    }
    assert list(errors(tui_erm.certify(labels, predictions)).values()) == [1, 1, 1, 1]


@pytest.mark.parametrize(
    ("labels", "predictions", "message"),
    [
        ([], {"a": []}, "'labels': .*non-empty"),
        ([0, 1], {}, "no models"),
        ([0, 1], [[0, 1]], "must map each model's name"),
        ([0, 1], {"a": [0, 1, 1]}, "'a' has 3 values, but 'labels' has 2"),
        ([0, 1], {"a": [[0, 1], [1, 0]]}, r"shape is \(2, 2\)"),
        ([0, 1], {"a": [0, [1, 0]]}, "nested unevenly"),
        ([0, 1], {"a": np.ma.masked_equal([0, 1], 1)}, "masked"),
        ([0, math.nan], {"a": [0, 1]}, "index 1, column 'labels': the label is missing"),
        (["a", None], {"a": ["a", "a"]}, "index 1, column 'labels': the label is missing"),
        ([0, 1], {"a": [0, None]}, "index 1, column 'a': the prediction is missing"),
        ([0, 1], {"a": [0, 0.8]}, "index 1, column 'a': '0.8' looks like a probability"),
        ([0, 1], {1: [0, 1], "1": [0, 1]}, "two columns are named '1'"),
    ],
)
def test_bad_arrays_are_refused(labels, predictions, message):
    with pytest.raises(InputError, match=message):
        tui_erm.certify(labels, predictions)
