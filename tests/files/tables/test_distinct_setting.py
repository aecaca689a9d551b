import pytest

import tui_erm
from tests.support.screens import blank
from tui_erm.files import scenarios
from tui_erm.ui.screen import share
from tui_erm.ui.state import changes

TABLE = 'kind = "table"\npath = "copies.csv"\nlabel = "y"\n'


@pytest.fixture
def path(tmp_path):
    """60 different rows, four times each."""
    rows = "".join(f"{row % 60 / 7},{int(row % 60 > 25)}\n" for row in range(240))
    (table := tmp_path / "copies.csv").write_text(f"x,y\n{rows}")
    return table


def written(path, settings, more=""):
    text = f'format = 1\n[distribution]\n{TABLE}{more}[[class]]\nkind = "stumps"\n[settings]\n{settings}'
    (file := path.with_suffix(".toml")).write_text(text)
    return tui_erm.load(file)


def size(scenario):
    return scenario.distribution.rows, scenario.settings.n


def test_either_table_of_a_file_can_hold_it(path):
    assert size(written(path, "distinct = true")) == size(written(path, "", "distinct = true\n")) == (60, 30)
    assert size(written(path, "distinct = false", "distinct = true\n")) == (240, 100)


def test_an_n_that_was_set_stays(path):
    assert size(written(path, "n = 30", "distinct = true\n").changed({"distinct": False})) == (240, 30)


def test_the_control_goes_there_and_back_and_can_be_kept(path):
    on = changes.nudge(changes.start(tui_erm.load(path, label="y")), "distinct", 1)
    assert size(on.scenario) == (60, 30)
    assert size(changes.nudge(on, "distinct", 1).scenario) == (240, 100)
    assert "--distinct" in share.command_words(blank(on))
    (saved := path.with_name("saved.toml")).write_text(scenarios.to_toml(on.scenario, path.parent), "utf-8")
    assert size(tui_erm.load(saved)) == (60, 30)


def test_a_shifted_table_loses_its_copies_too(path):
    scenario = written(path, "shift = 1", f"[shifted]\n{TABLE}").changed({"distinct": True})
    assert scenario.shifted.rows == 60
    assert tui_erm.run(scenario, trials=3).true_risk.value < 0.2
