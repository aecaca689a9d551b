"""The Train view's results: the run that is watched, and the fits to other samples."""

from dataclasses import replace
from itertools import islice

import numpy as np
import pytest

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
