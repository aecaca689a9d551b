"""The Train view's results: the run that is watched, and the fits to other samples."""

from itertools import islice

import numpy as np
import pytest
from msgspec.structs import replace

import tui_erm
from tui_erm.core.live.lab import Lab, Question
from tui_erm.core.live.results import ask, settle
from tui_erm.core.live.training import least_true


def question(source, *parts, paused=False, **settings):
    return Question(tui_erm.load(source, **settings).experiment, frozenset(parts), 1, paused)


@pytest.mark.parametrize(
    ("source", "settings"),
    [
        ("perceptron", {"noise": 0.1, "n": 20}),
        ("moons", {"degree": 3, "repeats": 3}),
        ("moons", {"class_": "boosting", "rounds": 20, "shift": 0.5}),
        ("tumours", {"class_": "network", "width": 2}),
    ],
)
def test_the_run_that_is_watched_ends_in_the_predictor_of_the_other_views(source, settings):
    results = settle(question(source, "training", "shown", **settings))
    training, shown = results.training, results.shown
    last = training.moments[-1]
    assert training.finished
    assert (training.sample.x == shown.sample.x).all()
    assert (last.empirical, last.true, last.unseen) == (shown.empirical, shown.true, shown.unseen)
    assert least_true(training.moments).true == min(each.true for each in training.moments)


def test_the_learners_view_keeps_no_true_risk_no_law_and_no_other_fit():
    results = settle(question("tumours", "training", class_="logistic"))
    hidden = replace(results, others=("a fit",)).without_truth()
    assert [each.empirical for each in hidden.training.moments] == [each.empirical for each in results.training.moments]
    assert {(each.true, each.unseen) for each in hidden.training.moments} == {(None, None)}
    assert hidden.training.law is hidden.others is least_true(hidden.training.moments) is None


def test_a_long_run_shows_from_its_first_step_and_goes_on_while_paused():
    lab = Lab()
    freeze = ask(lab, question("moons", "training", paused=True, class_="network", width=512, n=10**4))
    list(islice(lab.work(), 2))
    training = freeze(False).training
    assert ([each.step for each in training.moments], training.finished) == ([1, 2], False)


def test_the_other_fits_differ_and_stay_put_when_the_sample_changes():
    first, second = (settle(question("sine", "others", "shown", sample=sample)) for sample in (0, 1))
    at = np.array([0.3])
    values = [fit.predict(at)[0] for fit in first.others]
    assert len({*values, first.shown.predictor.predict(at)[0]}) == 13
    assert values == [fit.predict(at)[0] for fit in second.others]


def naive_steps(rng, n):
    """The perceptron on the square, with a target through two random points."""
    (a, b), (c, d) = rng.uniform(-1, 1, (2, 2))
    x = np.column_stack([np.ones(n), rng.uniform(-1, 1, (n, 2))])
    y = np.sign((c - a) * (x[:, 2] - b) - (d - b) * (x[:, 1] - a))
    w, steps = np.zeros(3), 0
    while steps < 10_000 and len(wrong := np.flatnonzero(y * (x @ w) <= 0)):
        point = wrong[rng.integers(len(wrong))]
        w, steps = w + y[point] * x[point], steps + 1
    return steps


def test_the_perceptrons_mean_steps_are_the_textbooks():
    rng = np.random.default_rng(0)
    naive = [naive_steps(rng, 10) for _ in range(1500)]
    steps = tui_erm.run("perceptron", n=10, trials=20_000).steps_taken
    assert steps.value == pytest.approx(np.mean(naive), abs=4 * np.std(naive) / 1500**0.5)
    assert tui_erm.run("perceptron", n=100, trials=5000).steps_taken.value == pytest.approx(110, rel=0.2)


@pytest.mark.parametrize(
    ("source", "settings"), [("moons", {}), ("moons", {"degree": 2}), ("tumours", {"class_": "logistic"})]
)
def test_every_way_to_run_counts_the_steps_that_the_view_shows(source, settings):
    watched = [settle(question(source, "training", sample=sample, **settings)).training for sample in range(20)]
    steps = tui_erm.run(source, trials=200, **settings).steps_taken
    assert steps.value == pytest.approx(np.mean([each.moments[-1].step for each in watched]), abs=1)


def test_a_learner_that_takes_all_its_steps_has_no_mean():
    assert tui_erm.run("moons", class_="boosting", rounds=3, trials=2).steps_taken is None
    assert settle(question("moons", "training", class_="boosting", rounds=3)).training.steps is None
