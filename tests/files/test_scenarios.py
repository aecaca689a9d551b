import errno
import os

import pytest
from msgspec.structs import replace

import tui_erm
from tui_erm.files.records import to_csv
from tui_erm.files.scenarios import BUILT_IN, built_in, to_toml
from tui_erm.files.write import write_atomically

THRESHOLD = (BUILT_IN / "threshold.toml").read_text()


def same(one, other):
    return replace(one, name="", path=None) == replace(other, name="", path=None)


def test_a_file_saved_on_windows_loads(tmp_path):
    path = tmp_path / "windows.toml"
    path.write_bytes(THRESHOLD.replace("\n", "\r\n").encode("utf-8-sig"))
    assert same(tui_erm.load(path), tui_erm.load("threshold"))


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("prior", "prier", "Unknown key `prier` at `distribution`"),
        ("n = 390", "m = 390", "no setting 'm'"),
        ("n = 390", "depth = 1", "takes `hypotheses`.*not `depth`, which is for 'boosting'"),
        ("n = 390", 'n = "many"', "`n` must be a number"),
        ("n = 390", "n = 1.5", "not a whole number"),
        ("n = 390", "n = 1e10", "use 1 to 1,000,000,000"),
        ("epsilon = 0.1", "epsilon = nan", "'nan' is not a number"),
        ("sd = 7 ", "sd = nan ", "distribution.negative.sd"),
        ("sd = 7 ", "sd = 0 ", "distribution.negative.sd"),
        ("low = 140", "low = inf", "class 1: low"),
        ("low = 140", "low = 240", "must be below"),
        ("hypotheses = 61", "hypotheses = 1e8", "past the limit"),
        ("hypotheses = 61", "hypotheses = nan", "not a whole number"),
        ("hypotheses = 61", "hypotheses = true", "hypotheses"),
        ("hypotheses = 61", "include_target = true", "needs a target"),
        ('"thresholds"', '"circles"', "Choose from: thresholds, discs"),
        ('kind = "thresholds"\nlow = 140\nhigh = 200', 'kind = "discs"', "needs 'circle'"),
        ("format = 1", "format = 2", "reads only format = 1"),
        ("format = 1", "", "`format` is missing"),
        ("[distribution]", "[distribution", "line 6"),
        ("[[class]]", "[class]", "Expected `array`"),
        ("format = 1", "format = 1\n#" + "x" * 10**6, "limit of 1 MB"),
        ("format = 1", "format = 1\nx = " + "[" * 5000, "not valid TOML"),
    ],
    ids=lambda text: text[:24],
)
def test_a_bad_file_is_refused_with_its_cause(tmp_path, old, new, message):
    assert old in THRESHOLD
    path = tmp_path / "bad.toml"
    path.write_text(THRESHOLD.replace(old, new))
    with pytest.raises(tui_erm.InputError, match=rf"bad\.toml.*{message}"):
        tui_erm.load(path)


@pytest.mark.parametrize("name", built_in())
def test_every_built_in_scenario_saves_and_reopens(name, tmp_path):
    (path := tmp_path / "saved.toml").write_text(to_toml(tui_erm.load(name), tmp_path), "utf-8")
    assert tui_erm.run(path, trials=50).true_risk == tui_erm.run(name, trials=50).true_risk
    assert str(BUILT_IN) not in path.read_text("utf-8")


def test_a_saved_table_scenario_finds_its_table_from_another_folder(small_table, tmp_path):
    (path := tmp_path / "saved.toml").write_text(to_toml(tui_erm.load(small_table, label="sick"), tmp_path), "utf-8")
    assert tui_erm.load(path).distribution.bayes_risk == tui_erm.load(small_table, label="sick").distribution.bayes_risk


def test_rows_that_differ_only_in_their_label_make_the_bayes_risk(tmp_path):
    (path := tmp_path / "rows.csv").write_text("x,y\n2.5,1\n2.5,0\n2.5,1\n7.5,0\n7.5,0\n")
    assert tui_erm.load(path, label="y").distribution.bayes_risk == pytest.approx(1 / 5)


def test_a_full_disk_leaves_the_old_file_and_no_litter(tmp_path, monkeypatch):
    def full(descriptor):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    (path := tmp_path / "kept.txt").write_text("old")
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(tui_erm.InputError, match="No space left"):
        write_atomically(path, "new")
    assert [(each.name, each.read_text()) for each in tmp_path.iterdir()] == [("kept.txt", "old")]


def test_text_in_a_csv_is_never_a_formula_but_numbers_stay_numbers():
    assert to_csv(["=1+1", "@a", " -b", "c\x1b[2J"], [[-1, "+x", 0.5, None]]) == "'=1+1,'@a,' -b,c [2J\n-1,'+x,0.5,\n"
