"""The quick way through a long table gives just what the careful way gives."""

import random

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tui_erm.errors import InputError
from tui_erm.files.tables import plain_rows
from tui_erm.files.tables.keywords import open_sheet
from tui_erm.files.tables.reader import read_dataset

NAMES = ["size", "count", "kind", "label", "weight"]
ODD_CELLS = [
    *["", "NA", "nan", r"\N", "inf", "-inf", "1e999", "1_0", "oops", "$5", "1.200", "07", "-0", " 2", "2 ", "1" * 20],
    *['"3.5"', '"a,b"', '"1,5"', ' "a"', '"a""b"', '"open', 'a"b', '"two\nlines"', "#", "é", "\0", "1,2", "\n", "\n\n"],
]


def examples(count=130):
    rng = random.Random(0)
    return [
        [f"{rng.gauss(0, 9):.4f}", str(rng.randrange(3)), rng.choice("abc"), str(rng.randrange(2)), f"{at / 8}"]
        for at in range(count)
    ]


def outcome(path, as_text, **keys):
    try:
        data = read_dataset(*open_sheet(path, {"label": "label", **keys}, float, as_text))
    except InputError as error:
        return str(error)
    features = {name: data.as_written(name, np.arange(len(data.labels))) for name in data.features}
    predictions = {name: calls.tolist() for name, calls in data.predictions.items()}
    return data.labels.tolist(), features, predictions, data.left_out, data.remarks


def written(rows, separator=",", ending="\n"):
    return ending.join(map(separator.join, rows)).encode()


@pytest.mark.parametrize("separator", ",;\t ")
@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
def test_titles_quotes_gaps_and_blank_lines_leave_a_table_plain(save, separator, ending):
    rows = examples()
    rows[5][0], rows[120][4], rows[121][2], rows[125][3] = "NA", "?", '"b"', "NA"
    path = save(written([["# By hand"], NAMES, *rows[:110], [], *rows[110:], [], []], separator, ending))
    sheet, _ = open_sheet(path, {"label": "label"}, float, as_text=False)
    assert sheet.columns[0].is_numeric_array
    assert outcome(path, as_text=False) == outcome(path, as_text=True)
    assert "from row 129" in outcome(path, as_text=False)[-1][1]


@settings(max_examples=150)
@given(
    st.lists(st.tuples(st.sampled_from([3, 110, 119, 129]), st.integers(0, 4), st.sampled_from(ODD_CELLS)), max_size=2),
    st.sampled_from(",;\t "),
)
def test_odd_cells_give_the_same_table_or_the_same_message(tmp_path_factory, changes, separator):
    rows = examples()
    for row, place, cell in changes:
        rows[row][place] = cell
    path = tmp_path_factory.getbasetemp() / "odd.csv"
    path.write_bytes(written([NAMES, *rows], separator))
    with pytest.MonkeyPatch.context() as patched:
        patched.setattr(plain_rows, "BATCH", 60 * len(NAMES))
        assert outcome(path, as_text=False) == outcome(path, as_text=True)


@pytest.mark.parametrize(("keys", "separator", "value"), [({}, ";", 1.2), ({"decimal": ","}, ",", 1200)])
def test_the_decimal_mark_is_settled_as_ever(read, keys, separator, value):
    rows = examples()
    rows[120][1] = "1.200"
    assert read(written([NAMES, *rows], separator), **keys).features["count"][120] == value


def test_a_model_keeps_apart_labels_that_are_one_number(read):
    rows = [[label, label, f"{at / 8}"] for at, label in enumerate(["1.1", "1.10"] * 60)]
    data = read(written([["label", "model", "x"], *rows]))
    assert data.predictions["model"].tolist() == data.labels.tolist() == [False, True] * 60


def test_a_quote_left_open_in_the_last_cell_loses_no_row(read):
    rows = [[str(at % 2), f"{at / 8}", "fine"] for at in range(130)]
    rows[120][2] = '"open'
    with pytest.raises(InputError, match="rows 122 to 131: a quote"):
        read(written([["label", "x", "note"], *rows]))
