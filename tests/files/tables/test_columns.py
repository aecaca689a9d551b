"""Which columns become labels, features and predictions."""

import pytest

MIXED = """\
,PatientId,label,age,tree,net,sex,turn,spare
0,1,yes,31.5,1,True,F,3,
1,0,no,40,0,False,F,1,
2,1,YES,52,0,true,M,2,
3,0,No,40,1,TRUE,F,5,
4,1,yes,18,1,False,M,4,
"""


def test_the_playground_keeps_numbers_and_predictions_and_names_the_rest(read):
    data = read(MIXED)
    assert (data.label, data.label_names) == ("label", ("no", "yes"))
    assert (list(data.features), list(data.predictions)) == (["age", "tree"], ["tree", "net"])
    assert list(data.left_out.items()) == [
        ("column A", "an unnamed index"),
        ("PatientId", "an id"),
        ("sex", "text, not labels"),
        ("turn", "numbers the rows"),
        ("spare", "empty"),
    ]


def test_certify_keeps_only_predictions(read):
    data = read(MIXED, models_only=True)
    assert (data.features, list(data.predictions)) == ({}, ["tree", "net"])
    assert data.left_out["age"] == "numbers, not labels"


@pytest.mark.parametrize("name", ["id", "ID", "row_id", "Sample ID", "index", "Unnamed: 0", "userId"])
def test_an_id_is_no_model_even_if_it_holds_0_and_1(read, name):
    data = read(f"{name},label,hybrid,id3\n0,1,1,0\n1,0,0,0\n", models_only=True)
    assert (list(data.predictions), data.left_out) == (["hybrid", "id3"], {name: "an id"})


def test_a_lone_counting_column_is_the_feature(read):
    assert read("x,label\n1,0\n2,0\n3,1\n4,1\n").features["x"].tolist() == [1, 2, 3, 4]


@pytest.mark.parametrize("values", [[0, 1, 2] * 4, [-1, 0, 1] * 4])
def test_small_whole_numbers_are_a_feature(read, values):
    data = read("label,x\n" + "".join(f"{index % 2},{value}\n" for index, value in enumerate(values)))
    assert (data.features["x"].tolist(), data.predictions) == (values, {})


def test_each_column_may_spell_the_labels_in_its_own_way(read):
    data = read("label;a;b;c;d\n1;+1;Yes;1,0;WAHR\n0;-1;no;0,0;FALSCH\n", models_only=True)
    assert [values.tolist() for values in data.predictions.values()] == [[True, False]] * 4


@pytest.mark.parametrize(
    ("low", "high"), [("cat", "dog"), ("B", "M"), ("F", "M"), ("2", "10"), ("-1", "0"), ("-", "+")]
)
def test_of_any_two_labels_the_later_is_positive_whichever_comes_first(read, low, high):
    for first, second in [(low, high), (high, low)]:
        data = read(f"label,tree\n{first},{high.lower()}\n{second},{high}\n")
        assert data.label_names == (low, high)
        assert data.labels.tolist() == [first == high, second == high]
        assert data.predictions["tree"].tolist() == [True, True]


def test_a_usual_label_may_be_the_only_one(read):
    data = read("label,tree\nYes,1\nYes,0\n")
    assert (data.label_names, data.labels.tolist()) == (("no", "Yes"), [True, True])


def test_names_stay_text(read):
    assert list(read("label,007,1e3,[red],=A1\n1,1,1,1,1\n0,0,0,0,0\n").predictions) == ["007", "1e3", "[red]", "=A1"]


def test_another_column_can_settle_the_decimal_mark(read):
    assert read("label;x;y\n1;1,234;0,5\n0;7;2\n").features["x"].tolist() == [1.234, 7]
