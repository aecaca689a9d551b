"""Whatever the Bounds view says is true of runs made apart from it, one for each bound."""

from functools import cache

import numpy as np
from msgspec.structs import replace

import tui_erm
from tests.support import view_claims
from tests.support.claims import RECORD, Claims, is_record, rounds_to
from tests.support.view_claims import number
from tui_erm.core.studies import run as runs
from tui_erm.core.theory.risk_bounds import RISK_BOUNDS
from tui_erm.ui.state.scene import Scene
from tui_erm.ui.views.bounds.rows import rows, selected

claims = Claims()
that = claims.that
CALLED = {bound.called: name for name, bound in RISK_BOUNDS.items()}
CHOSEN = [
    ("threshold", {}),
    ("threshold", {"claimed": 1, "n": 100}),
    ("threshold", {"repeats": 20}),
    ("threshold", {"n": 1}),
    ("circle", {}),
    ("rectangle", {}),
    ("perceptron", {"n": 10}),
    ("tumours", {"hypotheses": 20}),
    ("intervals", {"select": "srm", "n": 30}),
    ("intervals", {"select": "holdout", "n": 30, "delta": 1e-9}),
]


@cache
def run_of(experiment, bound):
    return runs.run(experiment.having(bound=bound), 40, 1, lambda _: None)


def run(scene, bound=None):
    return run_of(scene.experiment, bound or selected(scene).bound.name)


def valid_means(scene):
    each = {name: run(scene, name).bounds for name in scene.experiment.with_each_bound}
    return {name: bounds.true_risk for name, bounds in each.items() if not bounds.broken_assumptions}


def is_lowest(scene, only_valid, title, mean):
    (name,) = (row.bound.name for row in rows(scene) if row.title == title)
    means = valid_means(scene)
    some_invalid = len(means) < len(scene.experiment.with_each_bound)
    return means[name] == min(means.values()) < 1 and rounds_to(means[name], mean) and bool(only_valid) == some_invalid


def is_true_risk(scene, text):
    return rounds_to(run(scene, "auto").true_risk.value, text)


def errs_on_coins(scene, text):
    fit = scene.results.coins
    return rounds_to(np.mean(fit.predictor.predict(fit.sample.x) != fit.sample.y), text)


def is_complexity(scene, text):
    margin = 3 * np.sqrt(np.log(2 / scene.settings.delta) / (2 * scene.settings.n))
    return rounds_to(run(scene, "rademacher").bounds.term - margin, text)


def is_refused(scene, called):
    try:
        tui_erm.load(scene.scenario, bound=CALLED[called])
    except tui_erm.InputError:
        return True
    return False


def is_between_the_most_and_the_sum(scene, text):
    shares = [run(scene, name).bound_broken / 40 for name in scene.experiment.with_each_bound]
    return max(shares) - 0.005 <= number(text) <= sum(shares) + 0.005


that(r"may break on # of", lambda s, text: rounds_to(s.settings.delta, text) and not run(s).bounds.broken_assumptions)
that(r"lowest( valid one)? is (.+), at #", is_lowest)
that(r"(?:truth is|true risk averages) #", is_true_risk)
that(r"None is valid", lambda s: not valid_means(s))
that(r"each averages 100% or more", lambda s: min(valid_means(s).values()) >= 1)
that(r"invalid|falsely assumes|assumptions fail", lambda s: run(s).bounds.broken_assumptions)
that(r"errs on # of this sample; guessing, 50%", errs_on_coins)
that(r"that lead averages #", is_complexity)
that(r"gives no bound", lambda s: is_refused(s, "Rademacher"))
that(r"training may miss", lambda s: s.scenario.family.kind != "rectangles")
that(r"^The (.+) bound needs .*", is_refused)
that(r", averages #", lambda s, text: rounds_to(run(s).bounds.true_risk, text))
that(r"over # samples", lambda s, trials: number(trials) == 40)
that(
    r"by \|H\| = ([^ ]+),",
    lambda s, size: size == str(s.settings.claimed or s.experiment.learner.capacity.size),
)
that(r"VC dimension #", lambda s, d: number(d) == s.experiment.learner.capacity.vc_dimension)
that(r"with # more", lambda s, points: number(points) == run(s).bounds.test_points)
that(r"by # points? kept", lambda s, held: abs(number(held) - s.settings.holdout * s.settings.n) <= 1)
that(RECORD, lambda s, *texts: is_record(run(s).bound_broken, 40, s.settings.delta, *texts))
that(r"Here it broke on #", is_between_the_most_and_the_sum)


def scenes():
    for state in view_claims.states("bounds", 3, CHOSEN):
        for row in rows(Scene.unanswered(state)):
            picked = replace(state, scenario=state.scenario.showing(selected=row.bound.name))
            yield from view_claims.scenes_of(picked, ["delta"])


def test_every_sentence_is_true_and_fits():
    view_claims.check(claims, scenes())
