"""Every shortcut gives what the plain trial gives."""

import numpy as np
import pytest
from msgspec.structs import replace

import tui_erm
from tests.support.cases import CASES, SHIFTED, case
from tui_erm.core.batch import Batch
from tui_erm.core.numerics.sampling import generator
from tui_erm.core.studies.stream import Stream, plain_trials


def assert_same_law(experiment, plain_count=300, quick_count=3000):
    stream = Stream.of(experiment)
    quick = Batch.join([stream.batch(index) for index in range(stream.batches_for(quick_count))])
    plain = plain_trials(experiment, generator(7), plain_count)
    for name in ("empirical", "true", "picked", "held_out"):
        ours, theirs = getattr(quick, name), getattr(plain, name)
        assert (ours is None) == (theirs is None)
        if ours is not None:
            margin = 4.5 * ours.std() * (1 / len(ours) + 1 / len(theirs)) ** 0.5 + 1e-9
            assert ours.mean() == pytest.approx(theirs.mean(), abs=margin), name


@pytest.mark.parametrize("name", [*CASES, "coins", "every function"])
def test_a_batch_has_the_law_of_plain_trials(name, small_table):
    scenario = case(name, small_table)
    for ties in scenario.experiment.tie_rules:
        assert_same_law(scenario.experiment.having(ties=ties))


@pytest.mark.parametrize("n", [11, 12])
@pytest.mark.parametrize("name", [*CASES, "coins", "every function"])
def test_so_it_has_with_repeated_points(name, n, small_table):
    assert_same_law(case(name, small_table).experiment.having(n=n, repeats=4), quick_count=600)


@pytest.mark.parametrize("name", ["thresholds", "discs", "all discs", "memorizer", "one interval", "every function"])
def test_so_it_has_under_a_shift(name, small_table):
    scenario = case(name, small_table)
    shifted = replace(scenario.experiment, shifted=SHIFTED[scenario.distribution.kind])
    assert_same_law(shifted.having(shift=0.7), quick_count=600)


@pytest.mark.parametrize("ties", ["first", "worst"])
@pytest.mark.parametrize(("select", "n"), [("srm", 3000), ("holdout", 40)])
def test_one_pass_over_every_k_chooses_as_separate_fits_do(select, n, ties):
    experiment = tui_erm.load("intervals", k=4, n=n, select=select, ties=ties).experiment
    assert_same_law(
        experiment, plain_count=60 if select == "srm" else 300, quick_count=300 if select == "srm" else 3000
    )


@pytest.mark.parametrize("ties", ["first", "random", "worst"])
@pytest.mark.parametrize(
    ("name", "settings"),
    [
        ("threshold", {"hypotheses": 13, "select": "srm", "n": 150, "noise": 0.02, "delta": 0.9}),
        ("threshold", {"hypotheses": 13, "select": "holdout", "n": 12}),
        ("circle", {"class_": "discs", "hypotheses": 11, "select": "holdout", "n": 15, "noise": 0.1}),
        ("tradeoff", {"hypotheses": "2^12", "select": "srm", "n": 200}),
        ("tradeoff", {"hypotheses": "2^12", "select": "holdout", "n": 20}),
    ],
)
def test_so_does_one_table_for_every_size(name, settings, ties):
    experiment = tui_erm.load(name, ties=ties, **settings).experiment
    assert experiment.learner.simulate(generator(0), settings["n"], 3) is not None
    assert_same_law(experiment, plain_count=400)


def test_leaving_out_the_gaps_changes_no_risk():
    experiment = tui_erm.load("intervals").experiment
    whole, risks = Stream.of(experiment).batch(1), Stream.of(experiment, gaps=False).batch(1)
    assert risks.largest_gap is None
    assert np.array_equal([whole.empirical, whole.true], [risks.empirical, risks.true])
