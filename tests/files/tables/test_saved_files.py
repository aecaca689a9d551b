"""A file gives the same table however it was saved."""

import subprocess
import sys
import tomllib
from pathlib import Path

import numpy as np
import pytest
from sklearn.datasets import load_breast_cancer

from tui_erm.files.tables import read_dataset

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


def test_quotes_and_accents_may_first_appear_far_down(read):
    data = read("label,tree,note\n" + "1,0,plain\n" * 30_000 + '0,0,"café, then\nmore"\n')
    assert (len(data.labels), data.labels.sum(), data.left_out) == (30_001, 30_000, {"note": "text, not labels"})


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
    folder = Path(__file__).parents[3] / "scenarios"
    table = tomllib.loads((folder / "tumours.toml").read_text(encoding="utf-8"))["distribution"]
    data, published = read_dataset(folder / table["path"], table["label"]), load_breast_cancer()
    assert data.label_names == ("benign", "malignant")
    assert np.array_equal(data.labels, published.target_names[published.target] == "malignant")
    assert np.array_equal(np.column_stack(list(data.features.values())), published.data[:, :10])


def test_importing_the_reader_leaves_the_slow_libraries_for_later():
    code = "import sys, tui_erm.files.tables, tui_erm.core.theory.certify; print({'clevercsv', 'scipy'} & sys.modules.keys())"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
