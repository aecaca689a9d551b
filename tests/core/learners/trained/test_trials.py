"""The trained learners in whole experiments: batches, stages, settings, limits and awkward samples."""

import math

import numpy as np
import pytest
from msgspec.structs import replace

import tui_erm
from tests.support.laws import ARCS, PLANES, TWO_BLOBS, of_trial
from tui_erm.core.distributions.blobs import Blob, Blobs
from tui_erm.core.experiment import Experiment
from tui_erm.core.learners.trained import Boosting, Logistic, Network, Perceptron
from tui_erm.core.numerics.dropping import Dropped, dropping_when
from tui_erm.core.numerics.sampling import generator
from tui_erm.core.sample import Sample
from tui_erm.core.settings import Settings
from tui_erm.core.studies.stream import plain_trials

QUICK = {
    "perceptron": Perceptron(50),
    "logistic": Logistic(),
    "cubic": Logistic(3),
    "network": Network(4, 60),
    "boosting": Boosting(10),
}
every_learner = pytest.mark.parametrize("family", QUICK.values(), ids=QUICK)


def law_named(name):
    return tui_erm.load("tumours", noise=0.1).distribution if name == "table" else PLANES[name]


def scenario_of(family, source="moons", **settings):
    return tui_erm.load(replace(tui_erm.load(source), families=(family,)), **settings)


def trials_of(family, law, n, trials):
    experiment = Experiment(law, family, Settings(n=n))
    return experiment.learner.simulate(generator(0), n, trials) or plain_trials(experiment, generator(0), trials)


@pytest.mark.parametrize("family", [Perceptron(50), Logistic()], ids=repr)
@pytest.mark.parametrize("name", ["arcs", "random line", "circle"])
def test_a_batch_gives_what_plain_trials_give(family, name):
    experiment = Experiment(law_named(name), family, Settings(n=25))
    batch, plain = experiment.learner.simulate(generator(1), 25, 200), plain_trials(experiment, generator(2), 200)
    for ours, theirs in zip(batch, plain, strict=True):
        assert (ours is None) == (theirs is None)
        if ours is not None:
            assert ours.mean() == pytest.approx(theirs.mean(), abs=4 * math.sqrt((ours.var() + theirs.var()) / 200))


def test_side_by_side_each_trial_has_the_risks_of_its_own_sample():
    learner = Logistic().learner(PLANES["random line"])
    batch, samples = learner.simulate(generator(0), 30, 20), PLANES["random line"].draw_batch(generator(0), 30, 20)
    for trial, (x, y) in enumerate(zip(samples.x, samples.y, strict=True)):
        h = learner.fit(Sample(x.T, y, 30, (0,)), generator(0))
        risks = np.mean(h.predict(x.T) != y), of_trial(samples.law, trial).risk(h)
        assert (batch.empirical[trial], batch.true[trial]) == pytest.approx(risks)


@every_learner
@pytest.mark.parametrize("name", ["arcs", "rectangle", "circle"])
def test_a_true_risk_is_the_share_of_many_new_points_that_are_missed(family, name):
    law, learner = PLANES[name], family.learner(PLANES[name])
    h, new = learner.fit(law.draw(generator(0), 60), generator(0)), law.draw(generator(1), 300_000)
    assert law.risk(h) == pytest.approx(np.mean(h.predict(new.x) != new.y), abs=0.004)
    assert (learner.shaped or law.domain == "table") == (law.scoring(h) == "exact")


@pytest.mark.parametrize("family", [Perceptron(400), Logistic(3), Network(4, 400), Boosting(150)], ids=repr)
def test_the_last_stage_is_the_fit_and_earlier_stages_stay_as_they_were(family):
    sample, learner, new = ARCS.draw(generator(0), 80), family.learner(ARCS), ARCS.draw(generator(1), 2000).x
    stages = [(stage, stage.predictor.predict(new)) for stage in learner.stages(sample, generator(5))]
    assert [stage.step for stage, _ in stages[:5]] == [1, 2, 3, 4, 5]
    assert all((stage.predictor.predict(new) == then).all() for stage, then in stages)
    assert (stages[-1][1] == learner.fit(sample, generator(5)).predict(new)).all()
    assert (stages[0][1] != stages[-1][1]).any()


@pytest.mark.parametrize("family", [Logistic(2), Network(4, 60), Boosting(10)], ids=repr)
def test_a_stage_gives_the_loss_that_is_minimised(family):
    sample, learner = ARCS.draw(generator(0), 50), family.learner(ARCS)
    inputs = learner.reader(sample.x)(sample.x)
    run = learner.start(inputs, sample.y, generator(0))
    run.advance(learner.steps)
    chance = 1 / (1 + np.exp(-run.rule().score(inputs).astype(float)))
    penalty = 0.001 * np.square(run.w[1:]).sum() / 2 if family.kind == "logistic" else 0
    *_, last = learner.stages(sample, generator(0))
    assert last.objective == pytest.approx(-np.log(np.where(sample.y, chance, 1 - chance)).mean() + penalty)


# Capacities


@pytest.mark.parametrize(
    ("family", "source", "dimension", "bits", "words"),
    [
        (Perceptron(), "moons", 3, None, "3 weights"),
        (Logistic(3), "moons", 10, None, "10 weights"),
        (Logistic(2), "tumours", 66, None, "66 weights"),
        (Network(), "moons", None, 32 * 65, "65 weights of 32 bits"),
        (Network(2), "tumours", None, 32 * (25 + 20), "45 weights, means and sds of 32 bits"),
        (Boosting(), "moons", None, 100 * (3 * 33 + 4 * 32), "100 trees of 227 bits"),
        (Boosting(1, 1), "tumours", None, 36 + 2 * 32, "1 tree of 100 bits"),
    ],
)
def test_each_learner_counts_its_capacity(family, source, dimension, bits, words):
    scenario = scenario_of(family, source, n=50)
    capacity, bounds = scenario.experiment.learner.capacity, tui_erm.run(scenario, bound="textbook", trials=1).bounds
    assert (capacity.vc_dimension, capacity.size.bits, capacity.counted) == (dimension, bits, words)
    assert bounds.term == pytest.approx(
        math.sqrt((bits * math.log(2) + math.log(40)) / 100) if bits else bounds.vc_term
    )
    assert bounds.p_failure is bounds.p_failure_agnostic is bounds.p_failure_realisable is None


# Settings


@pytest.mark.parametrize(
    ("family", "sizes"), [(Logistic(3), [1, 2, 3]), (Network(6, 60), [1, 2, 4, 6]), (Boosting(5), [1, 2, 4, 5])]
)
def test_a_size_is_picked_among_those_up_to_the_one_set(family, sizes):
    held, srm = (tui_erm.run(scenario_of(family, select=way, n=200), trials=40) for way in ("holdout", "srm"))
    assert list(held.picked) == list(srm.picked) == sizes
    assert held.bounds.term == pytest.approx(math.sqrt(math.log(2 * len(sizes) / 0.05) / 80))
    assert held.picked[1] < 0.7
    assert srm.picked[1] > 0.85  # the larger sizes' terms outweigh their gain


@every_learner
def test_repeats_and_shifts_match_a_simulation_point_by_point(family):
    scenario, rng, risks = scenario_of(family, n=40, repeats=8, shift=0.7), generator(0), []
    here, there = scenario.distribution.draw(rng, 3000), scenario.shifted.draw(rng, 7000)
    new_x, new_y = np.concatenate([here.x, there.x]), np.concatenate([here.y, there.y])
    for _ in range(100):
        few = scenario.distribution.draw(rng, 5)
        sample = Sample(few.x.repeat(8, axis=0), few.y.repeat(8), 40, (0,))
        risks.append(np.mean(family.learner(scenario.distribution).fit(sample, rng).predict(new_x) != new_y))
    result = tui_erm.run(scenario, trials=100)
    assert result.true_risk.value == pytest.approx(np.mean(risks), abs=0.01 + 4 * np.std(risks) / math.sqrt(50))
    assert result.bounds.broken_assumptions == ("independence", "same law")


def test_a_network_that_claims_to_be_one_rule_breaks_its_bound():
    scenario = tui_erm.load("moons", class_="network", n=30, delta=0.5, bound="hoeffding")
    honest, claimed = (tui_erm.run(scenario, claimed=k, trials=60) for k in (None, 1))
    assert claimed.true_risk == honest.true_risk
    assert (honest.bound_broken, claimed.bounds.broken_assumptions) == (0, ("fixed class",))
    assert claimed.bound_broken > 30


def test_on_the_moons_a_line_underfits_and_the_other_two_overfit():
    line, network, trees = (tui_erm.run("moons", class_=place, trials=100) for place in (1, 2, 3))
    assert line.empirical_risk.value > line.bayes_risk + 0.03
    for result in (network, trees):
        assert result.empirical_risk.value < 0.02 < result.bayes_risk < result.true_risk.value - 0.04


def test_workers_change_no_result():
    one, two = (tui_erm.run("moons", class_="boosting", rounds=5, trials=400, workers=count) for count in (1, 2))
    assert one == two


# Awkward samples


@every_learner
@pytest.mark.parametrize("n", [1, 2, 30])
@pytest.mark.parametrize("label", [False, True])
def test_a_sample_of_one_label_is_fitted(family, n, label):
    sample = replace(ARCS.draw(generator(n), n), y=np.full(n, label))
    h = family.learner(ARCS).fit(sample, generator(0))
    assert (h.predict(sample.x) == label).all()
    assert 0 < ARCS.risk(h) < 1
    if family.kind in ("logistic", "boosting"):
        assert ARCS.risk(h) == pytest.approx(0.5, abs=1e-3)  # that label everywhere


@pytest.mark.parametrize("family", [*QUICK.values(), Logistic(1, 0), Logistic(4, 0)], ids=repr)
def test_separable_points_are_separated(family):
    apart = Blobs((Blob(1, (5, 0)), Blob(-1, (-5, 0))))
    batch = trials_of(family, apart, 30, 20)  # so few that each has a bin of its own
    assert batch.empirical.max() == 0
    assert batch.true.mean() < 0.05


@pytest.mark.parametrize("penalty", [0, 1e-9])
def test_more_weights_than_points_fit_every_point(penalty):
    batch = trials_of(Logistic(10, penalty), TWO_BLOBS, 6, 10)
    assert batch.empirical.max() == 0
    assert ((batch.true > 0.15) & (batch.true < 0.85)).all()


def test_degree_zero_says_the_commoner_label():
    uneven = Blobs((Blob(1, (1, 0), weight=9), Blob(-1, (-1, 0))))
    assert trials_of(Logistic(0), uneven, 200, 5).true == pytest.approx(0.1)


@pytest.mark.parametrize("family", [Network(rate=1e6), Boosting(rate=1e6)], ids=repr)
def test_a_wild_rate_gives_a_poor_rule_and_its_right_risk(family):
    sample, new = TWO_BLOBS.draw(generator(0), 200), TWO_BLOBS.draw(generator(1), 300_000)
    *_, last = family.learner(TWO_BLOBS).stages(sample, generator(0))
    assert math.log(2) < last.objective < math.inf
    assert TWO_BLOBS.risk(last.predictor) == pytest.approx(np.mean(last.predictor.predict(new.x) != new.y), abs=0.004)


def test_weights_that_overflow_are_an_error_that_names_the_rate():
    with pytest.raises(tui_erm.InputError, match=r"diverged.*rate = 1e38"):
        Network(rate=1e38).learner(ARCS).fit(ARCS.draw(generator(0), 50), generator(0))


@every_learner
def test_points_far_from_the_origin_give_finite_risks(family):
    far = Blobs((Blob(1, (1e12, 0), 1e11), Blob(-1, (-1e12, 0), 1e11)))
    assert trials_of(family, far, 50, 5).true.mean() < 0.1


# Limits


@pytest.mark.parametrize(
    ("source", "settings", "cause"),
    [
        ("moons", {"degree": 11}, "'11' is out of range; use 0 to 10"),
        ("tumours", {"class_": "logistic", "degree": 5}, "on this many inputs: use at most 4"),
        ("moons", {"class_": "network", "width": 1025}, "use 1 to 1,024"),
        ("moons", {"class_": "boosting", "rounds": 5001}, "use 1 to 5,000"),
        ("moons", {"n": 100_001}, "at most 100,000"),
        ("moons", {"class_": "network", "width": 1024, "n": 10**4}, "at most 9,765"),
        ("perceptron", {"select": "holdout"}, "one size only"),
    ],
)
def test_past_a_limit_the_refusal_states_it(source, settings, cause):
    with pytest.raises(tui_erm.InputError, match=cause):
        tui_erm.load(source, **settings)


def test_a_line_of_numbers_is_refused():
    with pytest.raises(tui_erm.InputError, match="needs the plane or a table"):
        scenario_of(Network(), "threshold")


@pytest.mark.parametrize("family", [Perceptron(10**6), Logistic(10), Network(64, 10**5), Boosting(5000)], ids=repr)
def test_a_long_fit_is_dropped_between_chunks_of_steps(family):
    learner, asked = family.learner(ARCS), []
    learner.prepare()
    sample = ARCS.draw(generator(0), 20_000 if family.kind == "logistic" else 3000)
    with dropping_when(lambda: asked.append(1) or len(asked) > 2), pytest.raises(Dropped):
        learner.fit(sample, generator(0))
