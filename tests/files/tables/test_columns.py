"""Which columns become labels, features and predictions."""

import numpy as np
import pytest

import tui_erm

MIXED = """\
,PatientId,label,age,tree,net,sex,turn,spare,name
0,1,yes,31.5,1,True,F,3,,Ann
1,0,no,40,0,False,F,1,,Bob
2,1,YES,52,0,true,M,2,,Cy
3,0,No,40,1,TRUE,,5,,Di
4,1,yes,,1,False,M,4,,Ed
"""


def column(read, cells, name="x", **keys):
    """The table that has this one column, beside a label and one plain feature."""
    return read(f"label,plain,{name}\n" + "".join(f"{i % 2},2.5,{cell}\n" for i, cell in enumerate(cells)), **keys)


def cells(data, name="x"):
    return data.as_written(name, np.arange(len(data.labels)))


def test_every_column_is_a_feature_unless_it_is_an_id_or_free_text(read):
    data = read(MIXED)
    assert (data.label, data.label_names) == ("label", ("no", "yes"))
    assert (list(data.features), list(data.predictions)) == (["age", "tree", "net", "sex"], ["tree", "net"])
    assert (cells(data, "age"), cells(data, "sex")) == ([31.5, 40, 52, 40, ""], ["F", "F", "M", "", "M"])
    assert data.categories == {"net": ("False", "True"), "sex": ("", "F", "M")}
    assert list(data.left_out.items()) == [
        ("column A", "an unnamed index"),
        ("PatientId", "an id"),
        ("turn", "numbers the rows"),
        ("spare", "empty"),
        ("name", "a different text in every row"),
    ]


def test_use_and_ignore_override_that(read):
    data = read(MIXED, use="turn,NAME", ignore=["age", 5])
    assert list(data.features) == ["net", "sex", "turn", "name"]
    assert data.left_out["age"] == data.left_out["tree"] == "ignored, as asked"


def test_a_name_with_a_comma_can_be_ignored(read):
    assert list(column(read, [1, 5], '"a,b"', ignore="a,b").features) == ["plain"]


@pytest.mark.parametrize(
    ("table", "risk", "stump"),
    [
        ("age,smoker,y / 30,True,1 / 30,False,0 / 50,True,1 / 50,False,0", 0, "smoker = True"),
        ("customerid,age,y / 1001,30,0 / 1007,50,0 / 2040,30,1 / 2090,50,1", 0.5, "age ≥ 30"),
        ("sex,y / male,0 / female,1 / male,0 / female,1", 0, "sex = female"),
        ("port,y / C,1 / Q,0 / S,1 / Q,0 / ,1", 0, "port ≠ Q"),
        ("deck,y / C,0 / ,1 / B,0 / NA,1 / C,0", 0, "deck is missing"),
        ("deck\ty / C\t0 / \\N\t1 / B\t0 / \\N\t1 / C\t0", 0, "deck is missing"),
        ("age,y / 30,0 / ,1 / -5,1 / 50,0", 0, "age < 30 or missing"),
        ("age,y / 30,1 / ,1 / 50,1", 0, "always +1"),
    ],
)
def test_the_best_stump_is_found_and_put_in_words(save, table, risk, stump):
    result = tui_erm.as_json(tui_erm.run(save(table), label="y", trials=5))
    assert (result["best_in_class_risk"], result["best_in_class"]) == (risk, stump)


@pytest.mark.parametrize("name", ["id", "ID", "row_id", "Sample ID", "index", "Unnamed: 0", "userId"])
def test_a_column_named_as_an_id_is_one(read, name):
    assert column(read, [0, 1, 0], name).left_out == {name: "an id"}


@pytest.mark.parametrize(
    ("values", "is_id"),
    [([7, 19, 12], True), (["A-7", "B-7", "C9"], True), ([7, 19, 7], False), ([7.5, 19, 3], False), ("yn", False)],
)
def test_a_name_that_ends_in_id_needs_distinct_codes(read, values, is_id):
    assert ("paid" in column(read, values, "paid").left_out) == is_id


def test_a_lone_counting_column_is_the_feature(read):
    assert cells(read("x,label / 1,0 / 2,0 / 3,1 / 4,1")) == [1, 2, 3, 4]


@pytest.mark.parametrize("values", [[0, 1, 2] * 4, [-1, 0, 1] * 4, [0, 1] * 20 + [2]])
def test_small_whole_numbers_are_a_feature(read, values):
    data = column(read, values)
    assert (cells(data), data.predictions) == (values, {})


def test_a_model_with_a_typo_is_named(read):
    data = read("label,a,b,c\n" + "1,1,0,1\n0,0,0,1\n" * 6 + "1,1,1,l\n")
    assert list(data.predictions) == ["a", "b"]
    assert "'c' is no prediction, since 'l' in row 14 is no label" in data.remarks


@pytest.mark.parametrize("gap", ["", " ", "NA", "nan", "?", "#DIV/0!", "None", "-", r"\N", "[NULL]", "-nan"])
def test_a_gap_among_numbers_is_missing(read, gap):
    data = column(read, [1.5, gap, 3])
    assert (cells(data), data.remarks) == ([1.5, "", 3], ())


@pytest.mark.parametrize("row", [3, 2500, 9000])
@pytest.mark.parametrize("stray", ["1e999", "1_0", "about 3"])
def test_a_stray_among_many_numbers_is_missing_and_named(read, row, stray):
    values = [index + 0.5 for index in range(row + 20)]
    data = column(read, [*values[: row - 2], stray, *values[row - 1 :]])
    assert cells(data) == [*values[: row - 2], "", *values[row - 1 :]]
    assert f"'{stray}' in row {row}" in data.remarks[0]


@pytest.mark.parametrize("values", [["A/5 21171", "113803", "113803", "PC 17599"], ["0", "1", "2", "3+"] + ["0"] * 20])
def test_a_mixed_column_is_categories(read, values):
    data = column(read, values)
    assert cells(data) == values
    assert "as categories" in data.remarks[0]


@pytest.mark.parametrize(
    ("dates", "years"),
    [
        (["2023-12-31", "NA", "2024-01-01", "1969-07-02", "2024/12/31"], [2023.997, "", 2024, 1969.499, 2024.997]),
        (["2023-07-02 12:00", "2023-01-01T00:00:00Z", "2023-01-01 08:45:36"], [2023.5, 2023, 2023.001]),
    ],
)
def test_dates_are_years_and_so_keep_their_order(read, dates, years):
    data = column(read, dates)
    assert cells(data) == [year and pytest.approx(year, abs=1e-9) for year in years]
    assert any("dates in 'x' as years" in remark for remark in data.remarks)


@pytest.mark.parametrize(
    "noon",
    ["T14:00:00+02:00", " 06:30:00-0530", " 13:00:00.0+01", " 12:00:00 UTC", " 13:00:00 +0100", " 12:53:28+00:53:28"],
)
def test_a_time_with_a_zone_is_that_moment_in_utc(read, noon):
    assert cells(column(read, [f"2023-07-02{noon}", "NA", "2024-01-01 01:00+01:00"])) == [2023.5, "", 2024]


@pytest.mark.parametrize(
    "dates", [["01/02/2023", "02/01/2023"], ["2023-13-01", "2023-01-01"], ["2023-01-01", "soon"], ["2023-01-01 12-30"]]
)
def test_what_may_not_be_a_date_stays_a_category(read, dates):
    assert cells(column(read, dates * 2)) == dates * 2


@pytest.mark.parametrize("date", ["02/07/2023", "2.7.23", "2 Jul 2023", "02-Jul-2023", '"July 2, 2023"', "2023.07.02"])
def test_a_date_that_is_not_read_as_one_says_how_to_write_it(read, date):
    assert any("write them as 2023-07-02" in remark for remark in column(read, [date, "NA", date]).remarks)


def test_very_many_categories_are_remarked_on(read):
    assert "Read 'x' as 60 categories, which have no order" in column(read, [f"c{i % 60}" for i in range(300)]).remarks


def test_prose_is_left_out_even_if_some_repeats(read):
    assert column(read, [f"what the guest said on day {i % 60}" for i in range(100)]).left_out == {"x": "free text"}


def test_codes_that_differ_only_in_case_stay_apart(read):
    assert column(read, ["AA", "Aa", "aa", "Aa"]).categories["x"] == ("AA", "Aa", "aa")
    assert column(read, ["Red", "red ", "blue", "RED", "blue"]).categories["x"] == ("blue", "Red")


def test_each_column_may_spell_the_labels_in_its_own_way(read):
    data = read("label;a;b;c;d / 1;+1;Yes;1,0;WAHR / 0;-1;no;0,0;FALSCH")
    assert [values.tolist() for values in data.predictions.values()] == [[True, False]] * 4


@pytest.mark.parametrize(
    ("low", "high"),
    [("cat", "dog"), ("F", "M"), ("F", "N"), ("2", "10"), ("-1", "0"), ("-", "+"), ("EU", "NA"), ("Mild", "None")],
)
def test_of_any_two_labels_the_later_is_positive_whichever_comes_first(read, low, high):
    for first, second in [(low, high), (high, low)]:
        data = read(f"label,tree / {first},{high.lower()} / {second},{high}")
        assert data.label_names == (low, high)
        assert data.labels.tolist() == [first == high, second == high]
        assert data.predictions["tree"].tolist() == [True, True]


@pytest.mark.parametrize(
    ("labels", "positive", "signs"),
    [
        ("a b c b", "b", [0, 1, 0, 1]),
        ("1 2 3.0", 3, [0, 0, 1]),
        ("yes no", "no", [0, 1]),
        ("yes no", True, [1, 0]),
        ("None Insomnia Apnea", "insomnia", [0, 1, 0]),
        ("NA EU AS", "EU", [0, 1, 0]),
        ("NA Europe Asia", "NA", [1, 0, 0]),
        ("NA male female", "male", [1, 0]),
    ],
)
def test_positive_chooses_the_label_that_is_plus_one(read, labels, positive, signs):
    data = read("label,x\n" + "".join(f"{label},2.5\n" for label in labels.split()), positive=positive)
    assert data.labels.tolist() == signs


@pytest.mark.parametrize("gap", ["", "NA", "None", "?", r"\N"])
def test_rows_with_no_label_are_left_out_and_counted(read, gap):
    data = read(f"label,x,kind / yes,1.5,a / {gap},2.5,b / ,, / no,3.5,a")
    assert (cells(data), data.categories, data.unlabelled_rows) == ([1.5, 3.5], {"kind": ("a",)}, 1)
    assert "1 row with no label" in data.remarks[0]


def test_a_row_with_no_label_changes_neither_a_column_nor_a_row_number(read):
    data = read("label,x\n,kg\n\n" + "".join(f"{i % 2},{i}.5\n" for i in range(20)) + "\n,sum\n1,oops")
    assert (data.categories, data.unlabelled_rows) == ({}, 2)
    assert data.remarks[1] == "Took 1 cell of 'x' as missing, from 'oops' in row 26: not a number"


def test_a_usual_label_may_be_the_only_one(read):
    data = read("label,tree / Yes,1 / Yes,0")
    assert (data.label_names, data.labels.tolist()) == (("no", "Yes"), [True, True])


def test_names_stay_text(read):
    assert list(read("label,007,1e3,[red],=A1 / 1,1,1,1,1 / 0,0,0,0,0").predictions) == ["007", "1e3", "[red]", "=A1"]


def test_columns_with_the_same_name_or_none_are_all_kept(read):
    data = read("label,x,x,,x (2) / 1,1,2,3,4 / 0,5,6,7,8")
    assert {name: values[0] for name, values in data.features.items()} == {
        "x": 1,
        "x (3)": 2,
        "column D": 3,
        "x (2)": 4,
    }


def test_labels_that_say_yes_in_several_ways_are_two_labels(read):
    data = read("x,model,label / 5,no,Y / 9,1,yes / 2,0,0 / 7,true,1 / 3,no,no")
    assert data.labels.tolist() == [True, True, False, True, False]
    assert data.predictions["model"].tolist() == [False, True, False, True, False]
    assert "several spellings" in data.remarks[0]


@pytest.mark.parametrize("labels", ["N F T", "-1 0 1", "yes no maybe"])
def test_three_labels_that_only_look_usual_stay_three(read, labels):
    with pytest.raises(tui_erm.InputError, match="3 labels"):
        read("x,label / " + " / ".join(f"{place * 2.5},{label}" for place, label in enumerate(labels.split())))
