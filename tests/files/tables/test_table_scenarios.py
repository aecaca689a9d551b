"""A table's scenario says what was read, and can be saved and opened again."""

import json
import os

import pytest

import tui_erm
from tui_erm.files.scenarios import to_toml
from tui_erm.files.tables.scenario import table_flags
from tui_erm.ui.screen import share
from tui_erm.ui.state import changes
from tui_erm.ui.state.scene import Scene

TABLE = "1001;1.200;rot;5;ä / 1007;850;grün;5;b / 2040;990;rot;7;c / 2090;2.500;rot;7; / 2095;990;rot;8;c"
KEYS = {"label": 5, "positive": "ä", "ignore": [1, 4], "use": "2", "header": False, "decimal": ",", "encoding": "cp850"}
KEYS["distinct"] = True


@pytest.fixture
def table(save):
    return save(TABLE.replace(" / ", "\n").encode("cp850"))


def outcome(source, **keys):
    return tui_erm.as_json(tui_erm.run(source, trials=20, **keys)) | {"scenario": None}


def test_run_says_what_was_read(cli, save):
    path = save("id,sex,age,y / 7,female,30,yes / 9,male,30,no / 4,male,50,no / 5,male,8,")
    found = json.loads(cli("run --label y --trials 5 --format json", path)[1])
    read = {"rows": 3, "unlabelled_rows": 1, "features": ["sex", "age"], "positive": "yes", "encoding": "utf-8"}
    assert read.items() <= found["read"].items()
    assert (found["left_out"], found["best_in_class"]) == ({"id": "an id"}, "sex = female")
    out = cli("run --label y --trials 5", path)[1]
    said = ("3 rows, 2 features; +1 is y = yes", "1 row with no label", "'id': an id", "'sex', 'age'", "sex = female")
    assert all(part in out for part in said)
    assert "sex; age" in cli("run --label y --trials 5 --format csv", path)[1]


@pytest.mark.parametrize("name", ["s.toml", "s.txt", "s.csv", "s"])
def test_every_key_is_saved_under_any_name(table, save, name):
    saved = save(to_toml(tui_erm.load(table, **KEYS), table.parent), name)
    assert outcome(saved) == outcome(table, **KEYS)


def test_the_copied_command_repeats_the_keys(cli, table):
    origin = tui_erm.load(table, **KEYS | {"distinct": False})
    state = changes.start(tui_erm.load(origin, distinct=True), origin)
    words = share.command_words(Scene.unanswered(state))
    found = json.loads(cli("run --trials 20 --format json", *words[1:-2])[1])
    assert words[-2:] == ["--sample", "0"]  # which only a screen has
    assert found | {"scenario": None} == outcome(table, **KEYS)


def test_keywords_override_a_scenario_file():
    table = tui_erm.load("tumours", positive="benign").distribution
    assert (table.data.labels.sum(), table_flags(table)) == (357, ["--positive=benign"])


def test_a_saved_scenario_opens_through_a_symlink(table, save, tmp_path):
    saved = save(to_toml(tui_erm.load(table, **KEYS), tmp_path), "saved.toml")
    (tmp_path / "elsewhere").mkdir()
    try:
        (link := tmp_path / "elsewhere" / "link.toml").symlink_to(saved)
    except OSError:
        pytest.skip("this account may not make symlinks")
    if not link.exists():
        pytest.skip("symlinks do not work here")
    assert outcome(link) == outcome(saved)


def test_a_table_on_another_drive_is_saved_by_its_whole_path(table, save, tmp_path, monkeypatch):
    def other_drive(path, start):
        raise ValueError("path is on mount 'C:', start on mount 'D:'")

    with monkeypatch.context() as patched:
        patched.setattr(os.path, "relpath", other_drive)
        text = to_toml(tui_erm.load(table, **KEYS), tmp_path)
    assert table.resolve().as_posix() in text
    assert outcome(save(text, "saved.toml")) == outcome(table, **KEYS)
