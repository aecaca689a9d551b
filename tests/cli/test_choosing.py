"""What the screen and the reports say of a learner that chooses, and of the bound that goes with it."""

import pytest
from msgspec.structs import replace

import tui_erm
from tests.support.screens import opened, pressed
from tui_erm.ui.screen import share


@pytest.fixture
def said(cli):
    def words(line, trials=30):
        _, out, err = cli(f"{line} --trials {trials} --workers 1")
        return " ".join((out + err).split())

    return words


@pytest.mark.parametrize("select", ["cv", "holdout"])
@pytest.mark.parametrize(
    ("flags", "on_screen", "in_report"),
    [
        ("--shift 1 --hypotheses 1", "shift changed the world", "assumes that new points follow"),
        ("--repeats 5 --hypotheses 3", "independence is broken", "assumes that the points are independent"),
        ("--hypotheses 1", "nothing was tuned", "nothing was tuned"),
    ],
)
def test_tuning_is_not_blamed_for_what_it_did_not_do(said, select, flags, on_screen, in_report):
    screen = said(f"snapshot threshold --view errors --select {select} {flags}")
    report = said(f"run threshold --select {select} {flags}")
    assert on_screen in screen
    assert in_report in report
    assert "flatter" not in screen + report


def test_run_sees_no_flattery_in_noise(said):
    result = tui_erm.run("coins", select="holdout", hypotheses=8, trials=5, workers=1)
    assert result.holdout_risk.value < result.true_risk.value < result.holdout_risk.high
    assert "no clear flattery" in said("run coins --select holdout --hypotheses 8", trials=5)


@pytest.mark.parametrize("view", ["risk", "train"])
@pytest.mark.parametrize(("select", "who"), [("cv", "Cross-validation"), ("holdout", "The holdout")])
def test_a_tuned_parameter_shows_its_pick_and_not_its_value(said, view, select, who):
    scene = share.settled(opened("sine", "train", trials=1, select=select, tune="penalty"))
    pick = scene.experiment.sizes[scene.results.shown.predictor.picked]
    screen = said(f"snapshot sine --view {view} --select {select} --tune penalty --penalty 10 --focus penalty", 2)
    assert float(screen.split(f"{who} chooses penalty. On this sample it took ")[1].split(". ")[0]) == pick
    assert f"penalty by {select}" in screen
    assert "penalty = 10" not in screen
    assert "simpler fit" not in screen


@pytest.mark.parametrize("command", ["run", "compare"])
def test_a_heading_gives_no_value_for_a_tuned_parameter(said, command):
    report = said(f"{command} sine --select cv --tune penalty --penalty 10")
    assert "penalty chosen by cross-validation" in report
    assert "penalty = 10" not in report


def test_a_tuned_parameter_keeps_its_key():
    tuned, plain = (tui_erm.compare("sine", trials=2, **more) for more in ({"select": "cv", "tune": "penalty"}, {}))
    assert tuned.classes[0].parameters == {**plain.classes[0].parameters, "penalty": None}


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("run intervals --select holdout --bound test", "the holdout keeps its own bound"),
        ("run intervals --select srm --bound test", "SRM keeps its own bound"),
        ("run intervals --select cv --bound srm", "The SRM bound needs select to be srm"),
        ("run intervals --select cv --bound vc", "size is fixed before the sample"),
        ("compare moons --classes logistic,network --bound vc", "does not suit the class 'network'"),
        ("snapshot sine --focus class", "for the next control"),
        ("snapshot tumours --class logistic --view bounds --selected rademacher", "heads:"),
        ("snapshot --help", "For network: how far each step moves the weights. For boosting: how much of each new"),
    ],
)
def test_the_words_fit_the_case(said, line, words):
    assert words in said(line, trials=2)


def test_the_arrows_leave_a_tuned_parameter_alone_and_say_why():
    state = replace(opened("sine", select="cv", tune="penalty"), focus="penalty")
    after = pressed(state, "right")
    assert (after.scenario, "turn select off" in after.message) == (state.scenario, True)
