import pytest

import tui_erm
from tui_erm.errors import InputError
from tui_erm.files.scenarios import to_toml

LEARNERS = {"square": "rectangles", "blobs": "rectangles", "curve": "polynomial"}


def written(folder, kind, keys):
    law = f'kind = "{kind}"\n{keys}\n'
    path = folder / "mine.toml"
    text = f'format = 1\n[distribution]\n{law}[shifted]\n{law}[[class]]\nkind = "{LEARNERS[kind]}"\n'
    path.write_text(text, encoding="utf-8")
    return path


@pytest.mark.parametrize(
    ("kind", "keys"),
    [
        ("square", "target = { rectangle = [-1, 0.5, 0, 1] }\nnoise = 0.1"),
        ("square", "target = { line = [1, -2, 0] }"),
        ("square", "target = { line = [0, 1e-12, 1e12] }"),
        ("square", 'target = "random-line"\nnoise = { positive = 0.2 }'),
        ("blobs", "blobs = [{ label = 1, mean = [0, 1] }, { label = -1, mean = [1, 0], sd = 2, weight = 3 }]"),
        ("blobs", "blobs = [{ label = -1, mean = [0, 0], sd = 1e-12 }, { label = 1, mean = [1e12, 0], sd = 1e12 }]"),
        ("blobs", "blobs = [{ label = 1, mean = [0, 0] }]\nnoise = 0.5"),
        ("curve", ""),
        ("curve", "low = 0\nhigh = 10\ntarget = [1, 0, -0.5]\nsd = 2"),
    ],
)
def test_a_file_runs_and_reopens_as_it_was_saved(tmp_path, kind, keys):
    scenario = tui_erm.load(written(tmp_path, kind, keys))
    for settings in ({}, {"shift": 0.5, "repeats": 2}):
        result = tui_erm.run(scenario, trials=20, **settings)
        assert result.true_risk.high >= result.bayes_risk
    (tmp_path / "saved.toml").write_text(to_toml(scenario, tmp_path), encoding="utf-8")
    assert tui_erm.load(tmp_path / "saved.toml").experiment == scenario.experiment


@pytest.mark.parametrize(
    ("kind", "keys", "message"),
    [
        ("square", "", "Missing key `target`"),
        ("square", "target = {}", "either `rectangle` or `line`"),
        ("square", "target = { rectangle = [0, 1, 0, 1], line = [1, 1, 0] }", "either `rectangle` or `line`"),
        ("square", "target = { rectangle = [0, 0, 1, 1] }", "each pair must rise"),
        ("square", "target = { rectangle = [0, 2, 0, 1] }", "within −1 and 1"),
        ("square", "target = { line = [0, 0, 1] }", "cannot both be 0"),
        ("square", "target = { line = [nan, 1, 1] }", r"target.line\[0\]"),
        ("square", 'target = "random"', "Invalid value 'random'"),
        ("blobs", "blobs = []", "length >= 1"),
        ("blobs", "blobs = [{ label = 0, mean = [0, 0] }]", "`label` must be 1 or -1"),
        ("blobs", "blobs = [{ label = 1, mean = [0, 0], sd = 0 }]", r"blobs\[0\].sd"),
        ("blobs", "blobs = [{ label = 1, mean = [1e6, 0] }]", "at least a ten-thousandth"),
        ("curve", "low = 1", "`high` must be above `low`"),
        ("curve", "high = 100", "at most 20 above"),
        ("curve", f"target = {[1] * 22}", "degree 20 at most"),
        ("curve", "noise = 0.1", "use `sd`"),
        ("curve", "sd = -1", "distribution.sd"),
    ],
)
def test_a_mistake_is_named(tmp_path, kind, keys, message):
    with pytest.raises(InputError, match=message):
        tui_erm.load(written(tmp_path, kind, keys))
