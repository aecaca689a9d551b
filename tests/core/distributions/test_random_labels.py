"""No free lunch: no learner passes the floor, and the memorizer reaches it."""

from itertools import product

import numpy as np
import pytest

from tui_erm.core.distributions.random_labels import RandomLabels
from tui_erm.core.experiment import Experiment
from tui_erm.core.learners.exact.intervals import Intervals
from tui_erm.core.learners.exact.memorizer import Memorizer
from tui_erm.core.learners.exact.thresholds import Thresholds
from tui_erm.core.numerics.sampling import generator
from tui_erm.core.settings import Settings
from tui_erm.core.studies.run import run
from tui_erm.core.studies.stream import plain_trials


def mean_risk(law, family, trials=400, **settings):
    return run(Experiment(law, family, Settings(**settings)), trials, 1, lambda _: None)


def test_the_floor_is_a_memorizers_mean_over_every_target_and_sample():
    cells, n = 3, 4
    risks = [
        sum(target[cell] for cell in range(cells) if cell not in sample) / cells
        for target in product((0, 1), repeat=cells)
        for sample in product(range(cells), repeat=n)
    ]
    assert RandomLabels(cells).floor(n) == pytest.approx(np.mean(risks))


def test_the_memorizer_reaches_the_floor():
    result = mean_risk(RandomLabels(100), Memorizer(hypotheses="2^100"), 100_000, n=50)
    assert RandomLabels(100).floor(50) == pytest.approx(0.302503, abs=1e-6)
    assert result.true_risk.value == pytest.approx(0.302503, abs=5e-4)
    assert result.realisable and result.empirical_risk.value == 0


@pytest.mark.parametrize("ties", ["first", "random"])
@pytest.mark.parametrize(("noise", "n"), [(0, 6), (0.2, 30), (0.5, 30), (0.9, 15)])
def test_the_shortcut_spreads_as_plain_trials_do(ties, noise, n):
    experiment = Experiment(RandomLabels(10, noise=noise), Memorizer(hypotheses="2^10"), Settings(n=n, ties=ties))
    plain, quick = plain_trials(experiment, generator(1), 1000), experiment.learner.simulate(generator(2), n, 10**4)
    for plain_risks, quick_risks in ((plain.true, quick.true), (plain.empirical, quick.empirical)):
        assert plain_risks.mean() == pytest.approx(quick_risks.mean(), abs=0.015)
        assert plain_risks.std() == pytest.approx(quick_risks.std(), abs=0.01)


@pytest.mark.parametrize("family", [Thresholds(), Intervals(k=3), Memorizer(), Memorizer(hypotheses="2^7")], ids=str)
def test_other_classes_stay_above_the_floor_and_know_no_truth_of_their_members(family):
    result = mean_risk(RandomLabels(10), family, n=8)
    assert RandomLabels(10).floor(8) < result.true_risk.low < 0.51
    assert result.largest_gap is None and result.bayes_risk == 0


def test_a_threshold_is_scored_against_its_trials_target():
    """With one cell, a threshold that has seen many points is nearly right."""
    assert mean_risk(RandomLabels(1), Thresholds(), 50, n=200).true_risk.value < 0.02


def test_noise_and_repeats_raise_the_floor():
    law = RandomLabels(10, noise=0.2)
    result = mean_risk(law, Memorizer(hypotheses="2^10"), n=6, repeats=6)
    assert result.true_risk.value == pytest.approx(0.45 + 0.1 * 0.32, abs=0.015)
    assert law.floor(1) == pytest.approx(0.47) and result.best_in_class_risk == 0.2
