"""`compare`: several learners on the very same samples."""

import json
import math
from xml.etree import ElementTree

import numpy as np
import pytest
from scipy import stats

import tui_erm
from tui_erm import InputError, compare
from tui_erm.core.contenders import contenders
from tui_erm.core.numerics.quadrature import STANDARD_ERROR
from tui_erm.core.ranking import rank
from tui_erm.core.studies.paired import paired_risks

SIZES = ["thresholds:hypotheses=3", "thresholds:hypotheses=61", "thresholds:hypotheses=62"]


def entered(scenario, classes, **changes):
    return contenders(tui_erm.load(scenario), classes, {}, changes)


class Spy:
    """Notes each sample that it is given, and says +1 above the sample's mean."""

    seen = ()

    def __init__(self, name):
        self.name = name

    def fit(self, x, y):
        Spy.seen += ((self.name, x.tobytes(), y.tobytes()),)
        self.cut = x[:, 0].mean()

    def predict(self, x):
        return np.where(x[:, 0] > self.cut, 1, -1)


@pytest.mark.parametrize("scenario", ["threshold", "perceptron", "tumours"])
def test_every_learner_gets_the_very_same_samples(scenario, monkeypatch):
    monkeypatch.setattr(Spy, "seen", ())
    result = compare(scenario, classes=(), learners={"a": Spy("a"), "b": Spy("b")}, trials=4)
    of_a, of_b = ([points for name, *points in Spy.seen if name == spy] for spy in "ab")
    assert of_a == of_b and len({x for x, _ in of_a}) == 4
    twin = result.classes[1]
    assert (twin.class_, twin.difference.value, twin.wins, twin.worse_than_best) == ("b", 0, 0, False)


def test_the_differences_are_scipys_paired_interval():
    each = entered("threshold", SIZES, n=30)
    risks = paired_risks([one.scenario.experiment for one in each], 300, 1, lambda _: None)
    result, best = rank(each, risks), risks.mean(axis=1).argmin()
    assert result.best == best + 1
    for place in {0, 1, 2} - {best}:
        standing, limits = result.classes[place], stats.ttest_rel(risks[place], risks[best]).confidence_interval()
        assert standing.true_risk.value == pytest.approx(risks[place].mean())
        assert (standing.difference.low, standing.difference.high) == pytest.approx(limits, rel=1e-3)
        assert standing.wins == np.mean(risks[place] < risks[best] - 1e-12)
        assert standing.worse_than_best == (limits.low > 0)


def test_the_words_follow_the_intervals():
    noise = np.random.default_rng(0).normal(0, 0.01, 50)
    risks = 0.3 + np.array([noise + 0.1, noise, 2 * noise - noise.mean() + 0.0001])
    _, close, worse = rank(entered("threshold", SIZES), risks).verdict
    assert "cannot be told apart" in close and [name in close for name in map(repr, SIZES)] == [False, False, True]
    assert "clearly better" in worse and [name in worse for name in map(repr, SIZES)] == [True, False, False]


def test_no_number_of_trials_tells_apart_what_quadrature_cannot():
    risks = 0.1 + np.array([[0.0], [STANDARD_ERROR]]) + np.random.default_rng(0).normal(0, 1e-4, (2, 10_000))
    assert not rank(entered("moons", ["logistic", "network"]), risks).classes[1].worse_than_best
    assert rank(entered("moons", ["logistic", "boosting"]), risks).classes[1].worse_than_best


@pytest.mark.parametrize(
    ("scenario", "settings"),
    [
        ("circle", {"class_": "discs"}),
        ("coins", {}),
        ("sine", {}),
        ("tumours", {"class_": "logistic"}),
        ("tumours", {"class_": "stumps", "population": True}),
        ("threshold", {"shift": 0.5, "repeats": 3, "noise": 0.1, "select": "holdout"}),
    ],
)
def test_a_true_risk_agrees_with_a_run(scenario, settings):
    alone = tui_erm.run(scenario, trials=400, **settings).true_risk
    shared = {name: value for name, value in settings.items() if name != "class_"}
    paired = compare(scenario, classes=[settings.get("class_", 1)], trials=400, **shared).classes[0].true_risk
    assert abs(paired.value - alone.value) <= 3 * (alone.value - alone.low) + 1e-12


def test_a_result_depends_on_neither_the_workers_nor_the_other_classes():
    both = compare("circle", classes="memorizer,discs", trials=400)
    assert both == compare("circle", classes=[1, 2], trials=400, workers=2)
    assert both.classes[1].true_risk == compare("circle", classes="discs", trials=400).classes[0].true_risk


def test_a_table_adds_the_commoner_label_and_speaks_of_its_luck():
    result = compare("tumours", classes="stumps", trials=200)
    assert [each.class_ for each in result.classes] == ["stumps", "commoner label"]
    assert result.classes[1].true_risk.value == pytest.approx(212 / 569, abs=0.003)
    assert any("luck of the table" in line for line in result.verdict)
    assert not any("luck" in line for line in compare("threshold", classes=SIZES, trials=5).verdict)


def test_wild_fits_are_compared_by_medians():
    result = compare("sine", classes=["polynomial:degree=3", "polynomial:degree=9"], n=12, trials=200)
    assert (result.average, result.best) == ("median", 1) and result.classes[1].worse_than_best
    assert math.isfinite(result.classes[1].difference.high)


def test_the_least_median_may_still_lose_on_most_samples():
    first = np.linspace(1, 2, 101)
    second = first - 0.001
    second[50] += 0.002  # only its median is higher
    wild = entered("sine", ["polynomial:degree=8", "polynomial:degree=9"], n=12)
    result = rank(wild, np.array([first, second]))
    assert (result.average, result.best) == ("median", 1) and result.classes[1].difference.high < 0
    assert "on most samples it loses to 'polynomial:degree=9'" in result.verdict[1]
    assert not any("reaches 0" in sentence for sentence in result.verdict)


def test_a_shared_setting_goes_to_each_class_that_takes_it():
    each = {one.name: one for one in entered("tumours", None, width=3, select="holdout", ties="worst")}
    assert each["network"].parameters["width"] == 3
    assert [name for name, one in each.items() if not one.scenario.settings.select] == ["perceptron", "commoner label"]
    assert [name for name, one in each.items() if one.scenario.settings.ties == "worst"] == ["stumps"]


@pytest.mark.parametrize(
    ("keywords", "cause"),
    [
        ({"classes": ()}, "nothing to compare"),
        ({"classes": "logistic,svm"}, "no class 'svm'"),
        ({"classes": "logistic:n=5"}, "write settings after the class"),
        ({"classes": "logistic,1"}, "Two of the learners"),
        ({"class_": "network"}, "list them"),
        ({"k": 3}, "`k`"),
        ({"colour": 3}, "no setting"),
        ({"learner": Spy("a")}, "with a name"),
        ({"learners": [Spy("a")]}, "with a name"),
        ({"encode": True}, "goes with `learners`"),
    ],
)
def test_bad_input_is_refused_with_its_cause(keywords, cause):
    with pytest.raises(InputError, match=cause):
        compare("moons", trials=2, **keywords)


def test_the_command_prints_the_same_ranking_in_every_format(cli):
    line = "compare circle --classes memorizer,discs --trials 30"
    result = compare("circle", classes="memorizer,discs", trials=30)
    record = json.loads(cli(line, "--format", "json")[1])
    assert record == tui_erm.as_json(result) and (record["best"], record["n"], record["cells"]) == (2, 50, None)
    assert {"class", "parameters", "true_risk", "difference", "wins"} <= record["classes"][0].keys()
    text = cli(line)[1]
    assert text.index("\ndiscs") < text.index("\nmemorizer") and all(said in text for said in result.verdict)
    assert len(cli(line, "--format", "csv")[1].splitlines()) == 3
    rows = ElementTree.fromstring(result._repr_html_()).findall("tr")
    assert [row[0].text for row in rows] == ["class", "discs", "memorizer"]
