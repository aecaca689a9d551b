"""The files in released/ were saved by version 0.1.0, and must never be edited."""

import tomllib
from pathlib import Path

import pytest

import tui_erm
from tui_erm.files.scenarios import to_toml

RELEASED = Path(__file__).with_name("released")


def holds(whole, part):
    if isinstance(part, dict):
        return all(key in whole and holds(whole[key], value) for key, value in part.items())
    if isinstance(part, list):
        return len(whole) == len(part) and all(map(holds, whole, part))
    return whole == part


@pytest.mark.parametrize("path", sorted(RELEASED.glob("*.toml")), ids=lambda path: path.stem)
def test_a_saved_scenario_opens_whole(path, cli):
    saved_again = tomllib.loads(to_toml(tui_erm.load(path), RELEASED))
    assert holds(saved_again, tomllib.loads(path.read_text("utf-8")))
    assert cli("snapshot --trials 3", path)[0] == 0


@pytest.mark.parametrize("path", sorted(RELEASED.glob("lessons/*.toml")), ids=lambda path: path.stem)
def test_a_saved_lesson_opens(path, cli):
    assert cli("lesson --source", path)[:2] == (0, path.read_text("utf-8"))
