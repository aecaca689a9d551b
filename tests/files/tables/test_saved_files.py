"""A file gives the same table however it was saved."""

import subprocess
import sys

import numpy as np
import pytest
from sklearn.datasets import load_breast_cancer

import tui_erm

CLEAN = "label,größe,tree\n1,1.5,1\n0,-2.25,1\n1,1200,0\n0,0.125,0\n"
SAVED = {
    "clean": CLEAN,
    "bom": CLEAN.encode("utf-8-sig"),
    "utf-16": CLEAN.encode("utf-16"),
    "cp1252": CLEAN.encode("cp1252"),
    "crlf": CLEAN.replace("\n", "\r\n"),
    "cr": CLEAN.replace("\n", "\r"),
    "tabs": CLEAN.replace(",", "\t"),
    "decimal commas": CLEAN.replace(",", ";").replace(".", ","),
    "spaces": CLEAN.replace(",", " , "),
    "capitals": CLEAN.replace("label", "LABEL"),
    "blank rows": "\n" + CLEAN.replace("\n", "\n\n,,\n"),
    "title": "Results, spring\nLabel\n\n" + CLEAN,
    "empty trailing columns": CLEAN.replace("\n", ",,\n"),
    "no last newline": CLEAN.rstrip(),
    "number formats": CLEAN.replace("1200", '"1,200.0"').replace("-", "−").replace("0.125", "12.5%"),
}


@pytest.mark.parametrize("form", SAVED)
def test_every_form_gives_the_same_values(read, form):
    data = read(SAVED[form])
    assert data.labels.tolist() == [True, False, True, False]
    assert {name: values.tolist() for name, values in data.features.items()} == {
        "größe": [1.5, -2.25, 1200, 0.125],
        "tree": [1, 1, 0, 0],
    }
    assert {name: values.tolist() for name, values in data.predictions.items()} == {"tree": [True, True, False, False]}
    assert data.left_out == {}


@pytest.mark.parametrize("cell", ["café, then\nmore", "Dear Bob\nso, then, yes\nbye", "long " * 40_000], ids=len)
def test_quotes_accents_and_long_cells_may_first_appear_far_down(read, cell):
    data = read("label,tree,note\n" + "1,0,plain\n" * 30_000 + f'0,0,"{cell}"\n')
    assert (len(data.labels), data.labels.sum()) == (30_001, 30_000)
    assert set(data.categories["note"]) == {"plain", " ".join(cell.split())}


def test_a_very_long_cell_may_come_first(read):
    data = read(f'label;note;x\n1;"{"so, " * 50_000}";2,5\n0;b;3\n')
    assert data.features["x"].tolist() == [2.5, 3]


@pytest.mark.parametrize(("encoding", "name"), [("gbk", "年龄"), ("cp1251", "возраст")])
def test_an_assumed_encoding_is_stated_and_can_be_corrected(read, encoding, name):
    content = f"label,{name}\n1,30\n0,50\n".encode(encoding)
    assert read(content).remarks == ("Assumed the encoding cp1252; if names look wrong, give --encoding",)
    with pytest.raises(tui_erm.InputError, match="--encoding"):
        read(content, label=name)
    data = read(content, encoding=encoding)
    assert (list(data.features), data.encoding, data.remarks) == ([name], encoding, ())


@pytest.mark.parametrize(("delimiter", "mark"), [(",", "."), (";", ",")])
def test_a_long_table_keeps_every_value_and_reports_progress(read, delimiter, mark):
    rng = np.random.default_rng(0)
    labels, x = rng.integers(2, size=30_000), rng.normal(size=30_000).round(3)
    late = np.where(np.arange(30_000) < 20_000, 7.0, x)  # stops having few values in a later block
    rows = [delimiter.join(map(str, row)).replace(".", mark) for row in zip(labels, x, late, strict=True)]
    shares = []
    data = read("\n".join([delimiter.join(["label", "x", "late"]), *rows]), progress=shares.append)
    assert np.array_equal(data.labels, labels)
    assert np.array_equal(data.features["x"], x)
    assert np.array_equal(data.features["late"], late)
    assert shares == sorted(shares)
    assert 0 < shares[0] < 0.9
    assert shares[-1] == 1


def test_the_tumours_are_the_published_data():
    data, published = tui_erm.load("tumours").distribution.data, load_breast_cancer()
    assert data.label_names == ("benign", "malignant")
    assert np.array_equal(data.labels, published.target_names[published.target] == "malignant")
    assert np.array_equal(np.column_stack(list(data.features.values())), published.data[:, :10])


def test_importing_the_reader_leaves_the_slow_libraries_for_later():
    code = "import sys, tui_erm.files.tables.certify; print({'clevercsv', 'scipy'} & sys.modules.keys())"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
