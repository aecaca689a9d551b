"""A fixed rule's gaps come from the binomial. Here they are checked against samples drawn point by point."""

import numpy as np
import pytest
from scipy.stats import binom

import tui_erm
from tui_erm.core.live.lab import Question
from tui_erm.core.live.results import settle
from tui_erm.files.scenarios import built_in


def spreads_of(name, trials=400, **settings):
    experiment = tui_erm.load(name, **settings).experiment
    return settle(Question(experiment, frozenset({"spreads"}), trials)).spreads, experiment


@pytest.mark.parametrize("settings", [{}, {"repeats": 7}, {"shift": 0.5}, {"repeats": 4, "shift": 1}])
def test_a_fixed_rules_gaps_are_those_of_real_samples(settings):
    spreads, experiment = spreads_of("threshold", 20_000, n=30, rule="threshold:168", **settings)
    rng, true = np.random.default_rng(0), experiment.world.risk(experiment.rule)
    samples = [experiment.world.draw(rng, 30) for _ in range(3000)]
    gaps = np.array([abs(np.mean((sample.x >= 168) != sample.y) - true) for sample in samples])
    assert spreads.fixed.gaps.mean() == pytest.approx(gaps.mean(), rel=0.06)
    assert spreads.fixed.beyond.value == pytest.approx(np.mean(gaps > 0.1), abs=0.03)
    assert (spreads.fixed.beyond.method == "exact") == (not settings)


def test_a_gap_of_exactly_epsilon_is_not_over_it():
    spreads, _ = spreads_of("coins", n=10, epsilon=0.3)
    assert spreads.fixed.beyond.value == pytest.approx(2 * binom.cdf(1, 10, 0.5))


def test_the_fixed_rule_stays_as_n_and_the_sample_change():
    rules = {spreads_of("threshold", 1, n=n, sample=sample)[0].rule for n, sample in ((20, 0), (390, 0), (20, 3))}
    (rule,) = rules
    assert 0.185 < rule.true < 0.35  # sensible, where the class's first member errs on half


@pytest.mark.parametrize("name", built_in())
def test_gaps_exist_wherever_the_loss_is_bounded(name):
    spreads, experiment = spreads_of(name, 5)
    assert (spreads is not None) == experiment.distribution.loss.bounded
    if spreads and spreads.largest:
        assert (spreads.learned.gaps <= spreads.largest.gaps + 1e-12).all()
