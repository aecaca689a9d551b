"""The Python interface, beyond the numbers that the core's tests check."""

import csv
import io
import json
import sys
from xml.etree import ElementTree

import pytest

import tui_erm


def test_each_trial_is_one_that_run_summarises():
    each, summary = (call("intervals", trials=700, seed=3) for call in (tui_erm.trials, tui_erm.run))
    assert each.empirical.shape == each.true.shape == (700,)
    assert each.true.mean() == pytest.approx(summary.true_risk.value, abs=1e-12)
    assert each.empirical.mean() == pytest.approx(summary.empirical_risk.value, abs=1e-12)


def test_too_many_trials_to_keep_are_refused():
    with pytest.raises(tui_erm.InputError, match="10,000,000"):
        tui_erm.trials("threshold", trials=10**7 + 1)


def test_under_population_every_summary_gives_the_risk_on_rows_not_drawn(cli):
    settings, flags = (
        {"class_": "logistic", "trials": 3, "population": True},
        "tumours --class logistic --trials 3 --population",
    )
    result, each = tui_erm.run("tumours", **settings), tui_erm.trials("tumours", **settings)
    assert each.unseen.mean() == pytest.approx(result.unseen_risk.value)
    assert "unseen_risk" in repr(result)
    assert "unseen_risk" in tui_erm.sweep("tumours", "n", [50], **settings)._repr_html_()
    assert "rows not drawn   " in cli(f"sweep {flags} --over n --values 50")[1]
    assert "draws them with repeats" in cli(f"run {flags}")[1]
    rows = csv.DictReader(io.StringIO(cli(f"run {flags} --each --format csv")[1]))
    assert [float(row["unseen"]) for row in rows] == each.unseen.tolist()
    assert json.loads(cli(f"run {flags} --each --format json")[1]) == tui_erm.as_json(each)


def test_the_command_prints_the_same_trials(cli, monkeypatch):
    monkeypatch.setattr("tui_erm.cli.each_trial.PIECE", 4)
    each = tui_erm.trials("threshold", trials=10)
    rows = list(csv.DictReader(io.StringIO(cli("run threshold --each --trials 10 --format csv")[1])))
    assert [float(row["true"]) for row in rows] == each.true.tolist()
    assert json.loads(cli("run threshold --each --trials 10 --format json")[1]) == tui_erm.as_json(each)
    assert len(cli("run threshold --each --trials 10")[1].splitlines()) == 11


def test_an_estimate_works_as_a_number():
    result = tui_erm.run("threshold", n=100, trials=500)
    for estimate in (result.true_risk, result.p_uniform_gap):
        assert float(estimate) == estimate.value
        assert f"{estimate:.1%}" == f"{estimate.value:.1%}"
        assert "simulated" in f"{estimate}"


def test_results_are_short_at_a_prompt_and_tables_in_a_notebook():
    results = [
        tui_erm.run("threshold", trials=10),
        tui_erm.sweep("threshold", "n", [10], trials=10),
        tui_erm.trials("threshold", trials=10),
        tui_erm.proof("circle", trials=10),
        tui_erm.bound("hoeffding", n=100, delta=0.05, hypotheses=1),
        tui_erm.certify([0, 1, 1, 0], {"<b>&": [0, 1, 0, 0]}),
    ]
    assert max(len(repr(result)) for result in results) < 260
    tables = [ElementTree.fromstring(result._repr_html_()) for result in results]
    assert {table.tag for table in tables} == {"table"}
    assert "<b>&" in [cell.text for cell in tables[-1].iter("td")]


@pytest.mark.parametrize("over", ["epsilon", "delta"])
def test_a_sweep_takes_epsilon_and_delta(over):
    results = tui_erm.sweep("threshold", over, [0.01, "20%"], trials=200)
    assert results == [tui_erm.run("threshold", trials=200, **{over: value}) for value in (0.01, 0.2)]


def test_a_snapshot_is_the_one_that_the_command_draws(cli, tmp_path):
    shot = tui_erm.snapshot("circle", view="gap", class_="discs", trials=50, size=(100, 30), light=True)
    command = "snapshot circle --view gap --class discs --trials 50 --size 100x30 --light"
    assert repr(shot) == shot.text == cli(command)[1]
    cli(command, "-o", tmp_path / "shot.svg")
    assert shot._repr_svg_() == shot.svg == (tmp_path / "shot.svg").read_text("utf-8")


@pytest.mark.parametrize(
    ("keywords", "cause"), [({"view": "pie"}, "view"), ({"size": (9, 9)}, "80x24"), ({"truth": 3}, "truth")]
)
def test_a_bad_snapshot_says_why(keywords, cause):
    with pytest.raises(tui_erm.InputError, match=cause):
        tui_erm.snapshot("circle", **keywords)


def test_play_needs_a_terminal_and_names_what_works_without_one():
    with pytest.raises(tui_erm.InputError, match=r"tui_erm\.snapshot"):
        tui_erm.play("circle")


def test_play_leaves_the_process_as_it_found_it(monkeypatch):
    import gc

    opened = []
    monkeypatch.setattr("tui_erm.ui.terminal.abilities.require_terminal", lambda instead: None)
    monkeypatch.setattr("tui_erm.ui.app.playground.Playground.run", lambda app: opened.append(app.state.scenario))
    before = sys.getswitchinterval(), gc.get_freeze_count()
    tui_erm.play("circle", n=7, view="gap")
    assert (opened[0].settings.n, opened[0].display.view) == (7, "gap")
    assert (sys.getswitchinterval(), gc.get_freeze_count() <= before[1]) == (before[0], True)
