"""A proof's picture must show samples with the law that it claims."""

from itertools import product

import numpy as np
import pytest

import tui_erm
from tests.support.steps import last
from tui_erm.core.studies import marked as module
from tui_erm.core.studies.marked import SAMPLES, marked, why_no_picture


def pictures(name, scenario, count, **settings):
    experiment = tui_erm.load(scenario, **settings).experiment
    return [last(marked(name, experiment.having(sample=sample))) for sample in range(count)]


def assert_is_mean(values, expected):
    values = np.concatenate(values)
    assert values.mean() == pytest.approx(expected, abs=4 * values.std() / len(values) ** 0.5)


def test_ordinary_samples_fail_mislead_and_are_marked_as_often_as_the_ladder_says():
    found = pictures("realisable", "realisable", 150, hypotheses=11, n=8, epsilon=0.15)
    assert not any(each.rare for each in found)
    assert_is_mean([each.failed for each in found], 0.167772)
    assert_is_mean([each.in_union for each in found], 0.318748)
    assert_is_mean([each.counts for each in found], 0.492245)


@pytest.mark.parametrize("n", [16, 60])  # drawn from ordinary samples, and from the union's
def test_rare_samples_have_the_law_of_the_misleading_ones(n):
    found = pictures("realisable", "realisable", 80, hypotheses=11, n=n, epsilon=0.15)
    misleading, union = 2 * 0.8**n - 0.6**n, 2 * sum((1 - r) ** n for r in (0.2, 0.3, 0.4, 0.5))
    assert all(each.rare and each.in_union.all() for each in found)
    assert_is_mean([each.failed for each in found], 0.8**n / misleading)
    assert np.mean([each.counts for each in found]) == pytest.approx(union / misleading, abs=0.03)


def test_rare_gaps_come_as_a_count_over_every_sample_says():
    """Two coins on six tosses: a gap is over 0.4 only where a coin is always right or always wrong."""
    strays = [
        sum(all(calls) or not any(calls) for calls in coins) for coins in product(product((0, 1), repeat=6), repeat=2)
    ]
    found = pictures("uniform", "coins", 150, hypotheses=2, n=6, epsilon=0.4)
    assert all(each.rare and each.in_union.all() for each in found)
    assert_is_mean([each.counts for each in found], sum(strays) / np.count_nonzero(strays))


@pytest.mark.parametrize("ties", ["first", "random", "worst"])
def test_the_rows_of_a_small_class_are_the_whole_picture(ties):
    [found] = pictures("realisable", "realisable", 1, hypotheses=11, n=5, epsilon=0.15, ties=ties)
    bad = [row for row in found.rows if row.counted]
    assert len(found.rows) == found.rules == 11 and len(bad) == found.counted_rules == 8
    assert np.array_equal(sum(row.marked.astype(int) for row in bad), found.counts)
    assert np.array_equal(np.any([row.picked for row in bad], axis=0), found.failed)
    assert np.array_equal(sum(row.picked & row.marked for row in found.rows), np.ones(SAMPLES))
    for group in (found.failed, found.in_union):  # each is a run from the left
        assert list(group) == sorted(group, reverse=True) and group.any()


def test_a_large_class_leads_with_the_bad_rules_nearest_the_target_and_a_good_one():
    [found] = pictures("realisable", "realisable", 1)
    bad = [row.risk for row in found.rows[:4] if row.counted]
    assert len(bad) == 3 and min(bad) == pytest.approx(0.11) and max(bad) < 0.15


def test_what_cannot_happen_is_drawn_on_ordinary_samples():
    [found] = pictures("realisable", "realisable", 1, epsilon=0.6)
    assert not found.rare and not found.counted_rules and not found.in_union.any()


def test_it_gives_up_where_time_runs_out(monkeypatch):
    monkeypatch.setattr(module, "BUDGET", 0)
    assert not any(marked("uniform", tui_erm.load("threshold").experiment))


@pytest.mark.parametrize(
    ("settings", "why"),
    [({"hypotheses": "inf"}, "infinitely"), ({"hypotheses": 10**6}, "too many"), ({"repeats": 2}, "assumptions")],
)
def test_it_says_where_no_picture_can_be_honest(settings, why):
    assert why in why_no_picture(tui_erm.load("threshold", **settings).experiment)
