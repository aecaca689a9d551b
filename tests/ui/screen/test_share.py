import csv
import io
import random

import pytest
from msgspec.structs import replace

import tui_erm
from tests.support.screens import opened, pressed
from tui_erm.core.settings import VIEW_NAMES
from tui_erm.files.scenarios import built_in, to_toml
from tui_erm.ui.screen import share
from tui_erm.ui.state.state import Pace

KEYS = [*"nedhccrrft1245ayukim", "left", "left", "right", "down", "tab"]


def random_scene(seed, small_table):
    rng = random.Random(seed)
    name = rng.choice([*built_in(), "table"])
    state = opened(small_table, label="sick") if name == "table" else opened(name, seed=rng.randrange(2**40))
    state = pressed(state, *rng.choices(KEYS, k=25))
    return share.settled(replace(state.saying(""), pace=Pace(40), introducing=True))


@pytest.mark.parametrize("seed", range(25))
def test_a_saved_state_reopens_as_it_was(seed, small_table, tmp_path):
    scene = random_scene(seed, small_table)
    (path := tmp_path / "saved.toml").write_text(to_toml(share.as_shown(scene), tmp_path), "utf-8")
    before, after = share.as_shown(scene), tui_erm.load(path)
    for part in ("families", "chosen", "settings", "display", "title", "description", "credit"):
        assert getattr(after, part) == getattr(before, part)
    assert tui_erm.run(after, trials=40).true_risk == tui_erm.run(before, trials=40).true_risk


@pytest.mark.parametrize("seed", range(25, 50))
def test_the_copied_command_gives_the_same_screen(seed, small_table, cli):
    scene = random_scene(seed, small_table)
    program, *arguments = share.command_words(scene)
    status, text, _ = cli("snapshot --trials 40 --size 120x40", *arguments)
    assert (program, status) == ("tui-erm", 0)
    assert text == share.text(scene, 120, 40)


def test_a_student_can_redo_erm_from_the_exported_points():
    scene = share.settled(opened("threshold"))
    points = [(float(row["x"]), int(row["y"])) for row in csv.DictReader(io.StringIO(share.sample_csv(scene)))]
    errors, cut = min((sum((x >= cut) != (y > 0) for x, y in points), cut) for cut in range(140, 201))
    fit = scene.results.shown
    assert (len(points), errors / 390, cut) == (390, fit.empirical, fit.predictor.cut)


@pytest.mark.parametrize("failing", [False, True])
def test_exported_coins_show_the_same_least_error(failing):
    scene = share.settled(opened("coins", hypotheses=30, n=25, epsilon=0.35, failing=failing))
    rows = list(csv.DictReader(io.StringIO(share.sample_csv(scene))))
    errors = [sum(row[f"coin {coin}"] != row["y"] for row in rows) for coin in range(1, 31)]
    assert min(errors) / 25 == scene.results.shown.empirical


def test_a_sample_that_is_partly_counts_is_not_exported_as_if_whole():
    with pytest.raises(tui_erm.InputError, match="100,000"):
        share.sample_csv(share.settled(opened("circle", n=10**6)))


@pytest.mark.parametrize("view", [name for name in VIEW_NAMES if name != "train"])  # which tests its own
def test_every_view_exports_a_whole_table(view):
    header, *rows = csv.reader(io.StringIO(share.numbers_csv(share.settled(opened("realisable", view)))))
    assert len(rows) > 5
    assert {len(row) for row in rows} == {len(header)}
