"""Where a block of text ends, and whether it is plain, changes nothing."""

import numpy as np
import pytest

from tui_erm.errors import InputError
from tui_erm.files.tables import sheet
from tui_erm.files.tables.grid import TwoValued, split_plain


@pytest.fixture(autouse=True)
def small_blocks(monkeypatch):
    monkeypatch.setattr(sheet, "BLOCK", 1)


@pytest.mark.parametrize("seed", range(20))
def test_plain_text_splits_as_str_split_does(seed):
    rng = np.random.default_rng(seed)
    words = ["", "0", "1", "10", "−1", " é", "positive", "positivf", "positive1", "positive2"]
    columns = [["1"] * 9, *(rng.choice(rng.choice(words, rng.integers(1, 4)), 9).tolist() for _ in range(8))]
    text = "".join(";".join(row) + ("\r\n" if seed % 2 else "\n") for row in zip(*columns, strict=True))
    split = split_plain(text, ";", len(columns), 0)
    assert isinstance(split[0], TwoValued)
    assert [cells.cells() if isinstance(cells, TwoValued) else cells for cells in split] == columns


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_plain_and_quoted_stretches_mix(read, newline):
    rng = np.random.default_rng(0)
    labels, tree = rng.integers(2, size=(2, 3000))
    x = np.where(np.arange(3000) < 2000, np.arange(3000), 5)
    notes = rng.choice(["a", '"b,\n' + "\n" * 700 + 'c"', "d\n\n,,,"], size=3000, p=[0.996, 0.002, 0.002])
    lines = ["label,tree,x,note", *(",".join(map(str, row)) for row in zip(labels, tree, x, notes, strict=True))]
    data = read("\n".join(lines).replace("\n", newline))
    assert np.array_equal(data.labels, labels)
    assert np.array_equal(data.predictions["tree"], tree)
    assert np.array_equal(data.features["x"], x)


@pytest.mark.parametrize("fault", ["1,l", "1,", ",1", "1", "1,0,1\n0", '1,"0'])
def test_a_fault_far_down_is_reported_at_its_row(read, fault):
    good = "1,1\n0,0\n" * 250
    with pytest.raises(InputError, match=r"row 1505\b"):
        read(f'label,tree\n{good}\n{good},\n"1\n",0\n{good}{fault}\n{good}')
