"""A faulty file gets a message that says where the fault is."""

import gzip

import pytest

from tui_erm.errors import InputError
from tui_erm.files.tables import read_dataset, sheet

GOOD = "1,1\n0,0\n" * 6
BOTH_MODES = pytest.mark.parametrize("models_only", [False, True])


@BOTH_MODES
@pytest.mark.parametrize("cell", ["", "NA", "nan", "inf", "l", "11", "0.7"])
def test_one_bad_cell_in_a_model_is_an_error_at_its_spreadsheet_row(read, cell, models_only):
    with pytest.raises(InputError, match=rf"data\.csv, row 17, column 'tree': .*{cell}"):
        read(f"Title\nlabel,tree\n\n{GOOD},\n1,{cell}\n\n{GOOD}", models_only=models_only)


@BOTH_MODES
@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "is empty"),
        ("\n \n", "is empty"),
        (gzip.compress(GOOD.encode(), mtime=0), "Save it as CSV"),
        ("label,tree\n", "no rows under its header"),
        ("label\n1\n0\n", "only one column"),
        ("Title\ntruth,tree\n1,1\n", "no column 'label'. Row 2 has 'truth', 'tree'"),
        ("kind,tree\nother,other\nlabel,other\nlabel,label\n", "no column 'label'. Row 1"),
        ("label,tree,tree\n1,1,0\n", "row 1: two columns are named 'tree'"),
        ("label,,tree\n1,1,0\n", "row 2, column B: '1' has no header"),
        (f"label,tree\n{GOOD}1\n", "row 14, column 'tree': the row ends after 1"),
        (f"label,tree\n{GOOD}1,0,1\n", "row 14, column C: '1' lies beyond"),
        (f"label,tree\n{GOOD},1\n", "row 14, column 'label': the label is missing"),
        (f"label,tree\n2,1\n{GOOD}", "row 2, column 'label': '2' is a third label"),
        (f"label,tree\n{GOOD}-1,1\n", "row 14, column 'label': '-1' makes the column mix 0 and -1"),
        ("label,tree\n0.2,1\n0.9,0\n", "row 2, column 'label': '0.2' looks like a probability"),
        ("label,tree\ncat,cat\ncat,cat\n", "every label is 'cat'"),
        ("label,tree\ncat,cat\ndog,dgo\n", "row 3, column 'tree': 'dgo' is not a label. Write 'cat' or 'dog'"),
        ('label,tree,note\n1,1,a\n0,0,"open\n1,1,b\n', "row 3: a quote is left open"),
        ("label,id\n1,5\n0,6\n", "needs, beside 'label', a column of labels.* leaves out 'id'"),
    ],
)
def test_a_fault_is_named(read, content, message, models_only):
    with pytest.raises(InputError, match=message):
        read(content, models_only=models_only)


@pytest.mark.parametrize(
    "cells", [["1", "0.25", "0.5"], ["1", "25%", "50%"], [1, *(0.25 + i / 1e4 for i in range(999))]]
)
def test_certify_refuses_probabilities(read, cells):
    with pytest.raises(InputError, match=r"row 3, column 'net': '.*25.*' looks like a probability"):
        read("label,tree,net\n" + "".join(f"1,0,{cell}\n" for cell in cells), models_only=True)


def test_certify_does_not_guess_which_animal_is_1(read):
    with pytest.raises(InputError, match="row 2, column 'net': '0' is not a label"):
        read("label,tree,net\ncat,cat,0\ndog,cat,1\n", models_only=True)


@pytest.mark.parametrize("row", [3, 257, 258, 20_000])
@pytest.mark.parametrize("cell", ["", "NaN", "1e999", "1_0", "about 3"])
def test_a_feature_must_be_finite_all_the_way_down(read, row, cell):
    lines = ["label,x", *(f"{index % 2},{index}.5" for index in range(row + 5))]
    lines[row - 1] = f"1,{cell}"
    with pytest.raises(InputError, match=f"row {row}, column 'x': .*{cell}"):
        read("\n".join(lines))


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ('label,x\n1,900\n0,"1,234"\n', "Write it as 1234 or as 1.234"),
        ("label;x;y\n1;900;0,5\n0;1.234;2,5\n", "Write it as 1234 or as 1,234"),
    ],
)
def test_a_number_with_two_readings_is_not_guessed(read, content, message):
    with pytest.raises(InputError, match=f"row 3, column 'x': .*{message}"):
        read(content)


def test_a_missing_file_and_a_folder_are_named(tmp_path):
    with pytest.raises(InputError, match=r"absent\.csv does not exist"):
        read_dataset(tmp_path / "absent.csv", "label")
    with pytest.raises(InputError, match="is a folder"):
        read_dataset(tmp_path, "label")


def test_too_many_values_are_refused_before_the_rows_are_read(read, monkeypatch):
    monkeypatch.setattr(sheet, "MOST_VALUES", 24)
    assert len(read(f"label,tree\n{GOOD}").labels) == 12
    with pytest.raises(InputError, match=r"more than 24 values\. Keep at most 12 rows"):
        read(f"label,tree\nragged\n{GOOD}")
