"""What a table's rows add up to: how many have each label, and how many are copies."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

import tui_erm

# The ids differ, but they are no feature. Row 4 has another label than row 2, and the gaps in rows 5 and 6 are equal.
TABLE = "id,x,kind,y / 7,1.5,a,no / 9,1.50,a,no / 4,1.5,a,yes / 5,,b,no / 2,NA,b,no / 1,1.5,b,no / 8,1.5,a,no"


def test_labels_and_copies_are_counted(cli, save):
    read = json.loads(cli("run --label y --trials 5 --format json", save(TABLE))[1])["read"]
    assert (read["rows"], read["positives"], read["duplicates"], read["baseline_risk"]) == (7, 1, 3, 1 / 7)


@pytest.mark.parametrize(
    ("positive", "note"),
    [
        ("yes", "+1 in 1 row, −1 in 6; always −1 gets 14.3% wrong"),
        ("no", "+1 in 6 rows, −1 in 1; always +1 gets 14.3% wrong"),
    ],
)
def test_the_notes_say_what_the_commoner_label_scores(save, positive, note):
    assert note in tui_erm.load(save(TABLE), label="y", positive=positive).notes


def test_distinct_keeps_the_first_of_equal_rows_and_says_so(cli, save):
    data = tui_erm.load(save(TABLE), label="y", distinct=True).distribution.data
    assert (data.as_written("x", [0, 1, 2, 3]), data.labels.tolist()) == ([1.5, 1.5, "", 1.5], [0, 1, 0, 0])
    assert data.duplicates == 0
    assert "Left out 3 rows equal to an earlier one" in cli("run --label y --trials 5 --distinct", save(TABLE))[1]


@given(st.lists(st.tuples(st.sampled_from([0.5, 2.0, None]), st.sampled_from("abc"), st.booleans()), min_size=1))
def test_copies_are_those_that_a_set_would_drop(rows):
    rows = [(0.5, "a", True), (2.0, "a", False), *rows]
    table = dict(zip(("x", "kind", "y"), zip(*rows, strict=True), strict=True))
    assert tui_erm.load(table, label="y").distribution.data.duplicates == len(rows) - len(set(rows))


def test_certify_drops_no_example(save):
    with pytest.raises(tui_erm.InputError, match="no keyword 'distinct'"):
        tui_erm.certify(save("y,tree / 1,1 / 1,1"), label="y", distinct=True)
