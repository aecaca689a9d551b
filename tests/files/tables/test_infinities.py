"""inf and -inf are numbers, at the two ends, for every learner and on every screen."""

import csv
import io
import json
from math import inf

import numpy as np
import pytest
from msgspec.structs import replace

import tui_erm
from tests.support.screens import drawn, opened
from tui_erm.ui.screen import share

FINITE = [round(at / 7, 3) for at in range(-30, 30)]


@pytest.fixture
def table(save):
    """A fifth of the ratios are infinite, and some are missing. A rule says which of them are +1."""

    def table(rule):
        ratios = [*FINITE, *[inf, -inf] * 8, *[np.nan] * 4]
        return save("ratio,y\n" + "".join(f"{ratio},{int(rule(ratio))}\n" for ratio in ratios))

    return table


def test_they_are_read_from_a_file_and_from_memory(read):
    values = [inf, 1.5, -inf, "", inf]
    from_file = read("x,label / inf,1 / 1.5,0 / -Infinity,0 / ,1 / Inf,1")
    from_memory = tui_erm.load({"x": [inf, 1.5, -inf, np.nan, inf], "y": [1, 0, 0, 1, 1]}, label="y").distribution.data
    for data in from_file, from_memory:
        assert (data.as_written("x", np.arange(5)), data.remarks) == (values, ())


def test_inf_is_still_a_name_and_a_word(read):
    data = read("inf,side,y / 2.5,inf,1 / 3.5,sup,0 / 1.5,inf,0", label=3)
    assert (list(data.features), data.categories, data.remarks) == (["inf", "side"], {"side": ("inf", "sup")}, ())


def test_a_first_row_of_infinities_is_data(read):
    assert read("inf,-inf,1 / 2.5,3.5,0 / 1.5,2.5,1", label=3).features["1"].tolist() == [inf, 2.5, 1.5]


@pytest.mark.parametrize(
    ("rule", "stump"),
    [
        (lambda ratio: ratio == inf, "ratio ≥ inf"),
        (lambda ratio: ratio >= 1, "ratio ≥ 1"),
        (lambda ratio: ratio > -inf, "ratio ≥ -4.286"),
        (lambda ratio: ratio >= -inf, "ratio is not missing"),
    ],
)
def test_stumps_tell_them_from_finite_and_from_missing_values(cli, table, rule, stump):
    found = json.loads(cli("run --label y --trials 5 --format json", table(rule))[1])
    assert (found["best_in_class_risk"], found["best_in_class"]) == (0, stump)


@pytest.mark.parametrize(
    ("kind", "rule"), [("logistic", lambda ratio: ratio >= 1), ("boosting", lambda ratio: abs(ratio) == inf)]
)
def test_trained_learners_use_them_and_the_finite_values_too(table, kind, rule):
    assert tui_erm.run(table(rule), label="y", class_=kind, n=70, trials=10).true_risk.value < 0.1


def test_an_estimator_gets_finite_numbers_in_the_same_order(table):
    scenario = tui_erm.load(table(lambda ratio: ratio >= 1), label="y")
    inputs = scenario.distribution.features(np.arange(62))[:, 0]
    assert inputs[:60].tolist() == FINITE
    assert inputs[60:].tolist() == pytest.approx([4.143 + 8.429, -4.286 - 8.429])


def test_the_picture_and_the_exported_points_keep_them(table):
    state = opened(table(lambda ratio: ratio == inf), label="y", n=70, trials=5)
    state = replace(state, introducing=False)
    ratios = [row["ratio"] for row in csv.DictReader(io.StringIO(share.sample_csv(share.settled(state))))]
    infinite = ratios.count("inf") + ratios.count("-inf")
    assert {"inf", "-inf"} <= set(ratios)
    assert f"{infinite} infinite" in drawn(state, (120, 40), trials=5).to_text()
