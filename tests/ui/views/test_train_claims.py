"""Whatever the Train view says is true. Each check goes back to the points, the distribution or the formula."""

import math
import random

import numpy as np
from msgspec.structs import replace

import tui_erm
from tests.support.claims import Claims, is_other_rows, rounds_to
from tui_erm.core.learners.trained import Boosting, Logistic, Network, Perceptron
from tui_erm.core.live.lab import Question
from tui_erm.core.live.results import settle
from tui_erm.core.theory.bounds import VCBound
from tui_erm.core.theory.by_count import hypergeometric_uppers
from tui_erm.ui.charts.text import bare, to_ascii
from tui_erm.ui.screen import share
from tui_erm.ui.state import changes
from tui_erm.ui.state.scene import Scene
from tui_erm.ui.state.state import Pace
from tui_erm.ui.views import VIEWS

VIEW = VIEWS["train"]
FAMILIES = (Perceptron(130), Logistic(1), Logistic(2), Network(8, 250, 0.1), Boosting(40), Network(2, 9, 50))
claims = Claims()
that = claims.that


def so_far(scene):
    held = scene.scenario.display.train_step or math.inf
    return [moment for moment in scene.results.training.moments if moment.step <= held]


def rule(scene, step=None):
    stages = [moment.stage for moment in so_far(scene)]
    return next(stage for stage in stages if stage.step == whole(step)).predictor if step else stages[-1].predictor


def errors(scene, step=None):
    sample = scene.results.training.sample
    return np.count_nonzero(rule(scene, step).predict(sample.x) != sample.y)


def true(scene, step=None):
    return scene.results.training.law.true_risk(rule(scene, step), scene.results.training.sample)


def unseen(scene):
    table, noise = scene.scenario.distribution, scene.scenario.value("noise")
    rows = np.setdiff1d(np.arange(len(table.data.labels)), scene.results.training.sample.x)
    return noise + (1 - 2 * noise) * np.mean(rule(scene).predict(rows) != table.data.labels[rows])


def whole(text):
    return int(text.replace(",", ""))


def is_least(scene, step, risk):
    return true(scene, step) == min(moment.true for moment in so_far(scene)) and rounds_to(true(scene, step), risk)


def is_last(scene, step):
    return so_far(scene)[-1] is scene.results.training.moments[-1] and so_far(scene)[-1].step == whole(step)


def margins(scene):
    return np.where(scene.results.training.sample.y, 1, -1) * so_far(scene)[-1].stage.scores.astype(float)


def log_loss(scene):
    return np.logaddexp(0, -margins(scene)).mean()


def is_bound(scene, text, log_size=None, dimension=None):
    n, delta = scene.settings.n, scene.settings.delta
    term = VCBound(dimension).epsilon(n, delta) if dimension else math.sqrt((log_size + math.log(2 / delta)) / (2 * n))
    return rounds_to(errors(scene) / n + term, text)


def is_sharp_bound(scene, dimension, text):
    n, delta = scene.settings.n, scene.settings.delta
    return rounds_to(hypergeometric_uppers(np.array([errors(scene) / n]), n, whole(dimension), delta)[0], text)


def is_test_bound(scene, points, text):
    """It is the one that the Risk view gives for this sample."""
    shown = settle(Question(scene.experiment, frozenset({"shown"}), trials=1)).shown
    return whole(points) == scene.experiment.case.test_points and rounds_to(shown.bound, text)


def on_table(scene):
    return scene.scenario.distribution.domain == "table"


def is_mean_steps(scene, samples, mean, margin, most):
    run = tui_erm.run(scene.scenario, trials=whole(samples)).steps_taken
    close = margin is None or in_words(run.value - run.low, margin) or run.low == 0
    return in_words(run.value, mean) and close and whole(most) == scene.experiment.learner.steps


def curve_risks(scene):
    shown, curve = scene.results.shown, scene.scenario.distribution
    x = np.linspace(-1, 1, 200_001)
    new = curve.sd**2 + np.trapezoid(np.square(shown.predictor.predict(x) - np.sin(np.pi * x)), x) / 2
    return round(np.mean(np.square(shown.predictor.predict(shown.sample.x) - shown.sample.y)), 18), new


def in_words(value, text):
    """Past two digits, a large number is written in full or with a power of ten."""
    return rounds_to(value, text) or math.isclose(value, float(text.replace(",", "")), rel_tol=1e-6)


that("errs on # of its sample", lambda s, risk: rounds_to(errors(s) / s.settings.n, risk))
that("and on # of new points", lambda s, risk: rounds_to(true(s), risk) and not on_table(s))
that("and on # of this table's rows", lambda s, risk: rounds_to(true(s), risk) and on_table(s))
that("and on # of the # other rows", lambda s, risk, rows: rounds_to(unseen(s), risk) and is_other_rows(s, rows))
that("errs on # of the rows not drawn", lambda s, risk: rounds_to(unseen(s), risk))
that("On the rows not drawn #", lambda s, risk: rounds_to(unseen(s), risk))
that(r"It was best at \w+ #, with #", lambda s, step, risk: is_least(s, step, risk) and true(s) > true(s, step))
that(r"Its best so far was at \w+ #, with #", is_least)
that(r"It was best at \w+ #", lambda s, step: true(s, step) == min(each.true for each in s.results.training.moments))
that(r"True risk was least at \w+ #: #", is_least)
that(
    r"best at \w+ #, with \S+ Then it began to overfit its sample",
    lambda s, step: errors(s) < errors(s, step) and errors(s) < true(s) * s.settings.n and not s.settings.shift,
)
that("No point is wrong, so it has stopped, after # step", lambda s, step: is_last(s, step) and not errors(s))
that("hardly move it, so it has stopped, after # step", is_last)
that("It stopped after # step", is_last)
that("Over # samples? it took #(?: ± #)? steps on average, of at most #", is_mean_steps)
that("Its log loss is worse than a coin's", lambda s: log_loss(s) > math.log(2))
that(
    r"At \w+ #: empirical risk #, # errors? on # point",
    lambda s, step, risk, count, n: (
        (whole(step), whole(count), whole(n)) == (so_far(s)[-1].step, errors(s), s.settings.n)
        and rounds_to(errors(s) / s.settings.n, risk)
    ),
)
that("True risk #, exact", lambda s, risk: rounds_to(true(s), risk) and bool(on_table(s) or rule(s).shape))
that("True risk #, by quadrature, within 0.002", lambda s, risk: rounds_to(true(s), risk) and not rule(s).shape)
that(r"ln\(1 \+ e\^\(−y·score\)\), (?:by|one) [\w ]+: now #", lambda s, loss: in_words(log_loss(s), loss))
that(r"ln\(1 \+ e\^\(−y·score\)\), plus the penalty.*: now #", lambda s, loss: float(loss) >= 0.99 * log_loss(s))
that(r"max\(0, −y·score\): now #", lambda s, loss: in_words(np.maximum(0, -margins(s)).mean(), loss))
that(r"least true risk so far was #, at \w+ #", lambda s, risk, step: is_least(s, step, risk))
that(r"of the # \w+ measured", lambda s, count: whole(count) == len(so_far(s)))
that("The Bayes risk is #", lambda s, risk: rounds_to(s.experiment.world.bayes_risk, risk))
ON_ITS = "bound on its (?:true risk|risk over all rows) is #"
that(f"Counting # weights, the (?:invalid )?VC {ON_ITS}", lambda s, d, text: is_bound(s, text, dimension=whole(d)))
that(f"Counting # weights, the (?:invalid )?sharp VC {ON_ITS}", is_sharp_bound)
that(
    rf"Counting # [\w ,]+ of # bits, the (?:invalid )?{ON_ITS}",
    lambda s, count, bits, text: is_bound(s, text, whole(count) * whole(bits) * math.log(2)),
)
that(rf"Told that \|H\| is #, the (?:invalid )?{ON_ITS}", lambda s, k, text: is_bound(s, text, math.log(whole(k))))
that(f"For the final rule, with # more points?, the (?:invalid )?test {ON_ITS}", is_test_bound)
that("is #, which is over 1 and says nothing", lambda s, text: float(text) >= 1)
that("falsely assumes that the points are independent", lambda s: s.settings.repeats > 1)
that("error is # on its sample", lambda s, text: in_words(curve_risks(s)[0], text))
that("and # on new points", lambda s, text: in_words(curve_risks(s)[1], text))
that("Its empirical risk is #", lambda s, text: in_words(curve_risks(s)[0], text))
that("Its true risk is #, exact", lambda s, text: in_words(curve_risks(s)[1], text))
that("No curve can get below #", lambda s, text: rounds_to(s.scenario.distribution.sd**2, text))
that("The fit is .*degree #", lambda s, degree: whole(degree) == s.scenario.value("degree"))


def random_scenario(rng, seed):
    source = ("moons", "perceptron", "tumours", "circle", "sine")[seed % 5]
    settings = {"seed": seed, "n": rng.choice([1, 2, 10, 30, 30, 60, 60, 300])}
    if source == "sine":
        return tui_erm.load(source, degree=rng.choice([2, 3, 6]), **settings)
    settings |= {"bound": "textbook"} if seed % 3 == 0 else {}
    choices = {"noise": [0, 0, 0.1], "repeats": [1, 1, 1, 4], "claimed": [None, None, None, 10]}
    settings |= {name: rng.choice(values) for name, values in choices.items()}
    settings |= {"shift": rng.choice([0, 0, 0.5])} if source == "moons" else {}
    settings |= {"population": seed % 2 == 0} if source == "tumours" else {}
    return tui_erm.load(replace(tui_erm.load(source), families=(FAMILIES[seed // 5 % len(FAMILIES)],)), **settings)


def test_every_sentence_is_true_and_fits_its_row():
    rng = random.Random(0)
    for seed in range(60):
        settled = share.settled(replace(changes.start(random_scenario(rng, seed).showing(view="train")), pace=Pace(8)))
        for step, truth in ((0, True), (0, False), (rng.choice([1, 2, 30]), True), (6, True), (15, True)):
            state = replace(settled.state, scenario=settled.scenario.showing(train_step=step, truth=truth))
            scene = Scene(state, settled.results)
            rows = [*VIEW.sentences(scene), VIEW.hint(scene)]
            claims.hold_in(scene, [*rows, *VIEW.details(scene)])
            assert len(rows) <= 3
            assert max(len(to_ascii(bare(row))) for row in rows) <= 78, rows
    assert claims.unmet == []


def test_a_network_that_errs_more_on_its_sample_is_not_said_to_overfit():
    scenario = tui_erm.load("moons", class_="network", rate=0.001).showing(view="train", train_step=10**6)
    scene = share.settled(replace(changes.start(scenario), pace=Pace(2)))
    assert errors(scene) > true(scene) * scenario.settings.n
    said = bare(" ".join(VIEW.sentences(scene)))
    assert "It was best at" in said and "overfit" not in said
