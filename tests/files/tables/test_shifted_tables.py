"""A shift from one table to another, against risks counted row by row."""

import math
import random
from collections import Counter
from statistics import fmean, stdev

import numpy as np
import pytest
from msgspec.structs import replace

import tui_erm
from tests.support import naive
from tui_erm.core.learners.trained import Boosting, Logistic, Network, Perceptron
from tui_erm.core.numerics.sampling import generator
from tui_erm.files.scenarios import to_toml

FIRST = [(30, "red", "yes", "yes"), (50, "red", "no", "no"), (41, "blue", "yes", "no"), (30, "blue", "no", "yes")] * 2
FIRST += [(62, "red", "no", "no"), (30, "red", "yes", "no")]
SECOND = [(35, "green", "yes", "no"), ("", "red", "no", "yes"), (70, "", "no", "yes"), (30, "red", "yes", "no")]
SCENARIO = """format = 1
[distribution]
kind = "table"
path = "first.csv"
label = "y"
[shifted]
kind = "table"
path = "second.csv"
label = "y"
noise = 0.25
[[class]]
kind = "stumps"
[[class]]
kind = "predictions"
"""


@pytest.fixture
def path(save):
    save("age,colour,model,y\n" + "".join(",".join(map(str, row)) + "\n" for row in FIRST), "first.csv")
    # Another order, other spellings and one more column.
    rows = (f"{int(y == 'yes')};{colour.upper()};x;{model};{age}\n" for age, colour, model, y in SECOND)
    save("y;Colour;extra;model;age\n" + "".join(rows), "second.csv")
    return save(SCENARIO, "both.toml")


def masses(shift):
    """The chance of each row with each label."""
    found = Counter()
    for rows, share, noise in ((FIRST, 1 - shift, 0), (SECOND, shift, 0.25)):
        for *x, y in rows:
            found[tuple(x), y == "yes"] += share * (1 - noise) / len(rows)
            found[tuple(x), y != "yes"] += share * noise / len(rows)
    return found


def rules(kind):
    if kind == "predictions":
        return [lambda x: x[2] == "yes"]
    asked = [lambda x, cut=cut: (x[0] or -math.inf) >= cut for cut in (30, 41, 50, 62)]
    asked += [lambda x, at=at, v=v: x[at] == v for at, v in ((1, "blue"), (1, "red"), (2, "no"), (2, "yes"))]
    return asked + [lambda x, rule=rule: not rule(x) for rule in asked]


@pytest.mark.parametrize("kind", ["stumps", "predictions"])
@pytest.mark.parametrize("shift", [0, 0.3, 1])
def test_only_the_true_risks_come_from_the_second_table(path, kind, shift):
    scenario, p = tui_erm.load(path, class_=kind, shift=shift, n=5, population=True), masses(shift)
    members = [(rule, sum(mass for (x, y), mass in p.items() if rule(x) != y)) for rule in rules(kind)]
    risks, experiment = [risk for _, risk in members], scenario.experiment
    assert experiment.hypotheses.risks.tolist() == pytest.approx(risks)
    own = experiment.learner.hypotheses
    assert [experiment.world.risk(own.member(index)) for index in range(len(risks))] == pytest.approx(risks)

    result, rng = tui_erm.run(scenario, trials=4000), random.Random(0)
    assert result.bayes_risk == pytest.approx(sum(min(p[x, True], p[x, False]) for x in {x for x, _ in p}))
    samples = ([(row[:3], row[3] == "yes") for row in rng.choices(FIRST, k=5)] for _ in range(1000))
    true = [naive.erm(members, sample)[1][0] for sample in samples]
    assert result.true_risk.value == pytest.approx(fmean(true), abs=5 * stdev(true) / 1000**0.5 + 1e-9)


def test_both_tables_are_saved_and_share_the_positive_label(path, save):
    opened = tui_erm.load(path, shift=0.5, positive="no")
    assert opened.shifted.data.labels.tolist() == [y == "no" for *_, y in SECOND]
    assert "The shifted table has 4 rows" in opened.notes
    saved = save(to_toml(opened, path.parent), "saved.toml")
    assert tui_erm.run(saved, trials=50).true_risk == tui_erm.run(opened, trials=50).true_risk


@pytest.mark.parametrize(
    ("second", "message"),
    [
        ("age,model,y / 30,yes,no", "lacks the first table's 'colour'"),
        ("age,colour,model,y / old,red,yes,no", "'age' holds text"),
        ("age,colour,model,y / 30,red,maybe,no", "row 2, column 'model': 'maybe' is no label"),
        ("age,colour,model,y / 30,red,yes,no / 30,red,yes,yes / 30,red,yes,ys", "the first table only two"),
        ("age,colour,model,y / 30,red,cat,cat / 30,red,cat,dog", "'yes', but the labels are 'cat', 'dog'"),
    ],
)
def test_a_second_table_that_does_not_match_is_refused(path, save, second, message):
    save(second, "second.csv")
    with pytest.raises(tui_erm.InputError, match=rf"\[shifted\]: .*second\.csv.*{message}"):
        tui_erm.load(path)


@pytest.mark.parametrize("family", [Perceptron(20), Logistic(2), Network(3, 20), Boosting(3)], ids=repr)
def test_a_trained_learner_is_scored_on_rows_with_new_categories_and_gaps(path, family):
    experiment = tui_erm.load(replace(tui_erm.load(path), families=(family,)), shift=0.3, population=True).experiment
    h = experiment.learner.fit(experiment.world.draw(generator(0), 30), generator(0))
    rows = [tuple(x) for *x, _ in FIRST + SECOND]
    says = h.predict(np.arange(len(rows)))
    assert says[-1] == says[len(FIRST) - 1]  # the one row that both tables hold
    says = dict(zip(rows, says, strict=True))
    assert experiment.world.risk(h) == pytest.approx(sum(p for (x, y), p in masses(0.3).items() if says[x] != y))
    assert np.isfinite(experiment.distribution.features(np.arange(len(rows)))).all()


def test_a_long_later_table_keeps_the_spellings_of_the_first_ones_categories(path, save):
    save(
        "age,code,y\n" + "".join(f"{row / 8},{['07', '7b', 'x'][row % 3]},{row % 2}\n" for row in range(120)),
        "first.csv",
    )
    save(
        "age,code,y\n" + "".join(f"{row / 4},{['07', '1e1'][row % 2]},{row % 2}\n" for row in range(120)), "second.csv"
    )
    path.write_text(SCENARIO.removesuffix('[[class]]\nkind = "predictions"\n'))
    later = tui_erm.load(path).shifted.data
    assert later.as_written("code", np.arange(2)) == ["07", "1e1"]
    assert later.as_written("age", np.arange(2)) == [0, 0.25]


def numbered(save, name, rows):
    save("size,y\n" + "".join(f"{row * 1.5},{row % 2}\n" for row in rows), name)


@pytest.fixture
def warned(path, save):
    def run(later_rows, shift):
        numbered(save, "first.csv", range(400))
        numbered(save, "second.csv", later_rows)
        path.write_text(SCENARIO.removesuffix('[[class]]\nkind = "predictions"\n'))
        return " ".join(tui_erm.run(path, shift=shift, trials=5).warnings)

    return run


def test_rows_that_both_tables_hold_are_warned_of_under_a_shift(warned):
    assert "25% of the shifted table's rows are in the first too" in warned(range(300, 700), shift=0.5)
    assert "first too" not in warned(range(300, 700), shift=0) + warned(range(400, 800), shift=1)


def test_a_short_shifted_table_makes_a_risk_rough(warned):
    assert "Each true risk rests on only 20 rows" in warned(range(400, 420), shift=1)
    assert "The shifted share of each true risk rests on only 20 rows" in warned(range(400, 420), shift=0.5)
    assert "rough" not in warned(range(400, 420), shift=0) + warned(range(400, 600), shift=1)


def test_reports_name_the_rows_that_a_shift_scores_on(path, cli):
    assert "measured on the shifted table's 4 rows." in cli("run --shift 1 --trials 5", path)[1]
    swept = cli("sweep --over shift --values 0,1 --trials 5", path)[1]
    assert "measured on the other rows and, under a shift, the shifted table's." in swept


def test_a_shift_to_a_table_that_was_read_apart_is_refused(path):
    first, second = (tui_erm.load(path.with_name("first.csv"), label="y") for _ in range(2))
    with pytest.raises(tui_erm.InputError, match=r"under \[shifted\]"):
        apart = tui_erm.Scenario(first.distribution, first.families, first.settings, shifted=second.distribution)
        tui_erm.run(apart, shift=1, trials=5)
