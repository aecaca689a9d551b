"""The Train view's pictures, keys and mouse. Results are ready-made, since a fit's last digits vary by processor."""

import csv
import io
import math

import numpy as np
import pytest
from msgspec.structs import replace

from tests.support.screens import blank, opened
from tui_erm import InputError
from tui_erm.core.distributions.curve import Weights
from tui_erm.core.learners.trained import loading
from tui_erm.core.learners.trained.base import Stage
from tui_erm.core.live.results import Facts, Results
from tui_erm.core.live.shown import Shown
from tui_erm.core.live.training import Moment, Training
from tui_erm.core.numerics.sampling import generator
from tui_erm.core.predictor import Predictor
from tui_erm.core.sample import Sample
from tui_erm.core.shapes import HalfPlane
from tui_erm.ui.charts.inks import Look
from tui_erm.ui.screen import actions, layout, mouse, share
from tui_erm.ui.state.scene import Scene
from tui_erm.ui.views import VIEWS
from tui_erm.ui.views.train import playback

VIEW = VIEWS["train"]
STEPS = (1, 2, 3, 5, 10, 20, 50, 100, 200, 500, 1000)
BEST = 50


def spread(n, stride):
    """Evenly scattered between −1 and 1, by no random generator."""
    return 2 * (np.arange(1, n + 1) * stride % 1) - 1


def line(turn):
    shape = HalfPlane(np.array([math.sin(turn), -math.cos(turn), 0.05]))
    return Predictor("a line", shape.at, shape)


def ready_made(state, steps=STEPS):
    """A run whose empirical risk falls to 0, and whose true risk is least at step 50."""
    experiment, n = state.scenario.experiment, state.scenario.settings.n
    law, points = experiment.world.instance(generator(0)), np.array([spread(n, 0.7549), spread(n, 0.5698)]).T
    on_table = experiment.distribution.domain == "table"
    sample = Sample(np.arange(n) if on_table else points, line(0.9).predict(points), n, (0,))
    moments, repeated = [], state.scenario.value("population")
    for step in steps:
        way = math.log(step) / math.log(STEPS[-1])
        h, true = line(0.9 * way), 0.15 + 0.4 * (math.log(step / BEST) / 7) ** 2
        scores = 9 * (points @ h.shape.abc[:2] + 0.05)
        trying = line(2) if state.scenario.family.kind == "perceptron" else None
        stage = Stage(step, h, 0.6 / step, False, scores, trying)
        moments.append(Moment(stage, np.mean(h.predict(points) != sample.y), true, true + 0.04 if repeated else None))
    facts = Facts.of(experiment)
    training = Training(sample, tuple(moments), steps == STEPS, law, test_bound=0.42)
    return Results(layout.question(state), replace(facts, bayes_risk=0.14), settled=True, training=training)


def ready_made_curve(state):
    def polynomial(*w):
        return Predictor("a polynomial of degree 3", Weights(np.array(w)).at)

    experiment, x = state.scenario.experiment, spread(30, 0.618)
    sample = Sample(x, np.sin(np.pi * x) + 0.4 * spread(30, 0.4142), 30, (0,))
    shown = Shown(sample, polynomial(0.1, 2.4, -0.3, -2.3), 0.071, None, experiment.world, 0.123)
    others = tuple(polynomial(0.2 * k, 2.7 - 0.3 * k, -0.4 * k, -2.9) for k in (-1, 1, 2))
    return Results(layout.question(state), Facts.of(experiment), settled=True, shown=shown, others=others)


def training(source="moons", kind="network", **settings):
    return opened(source, "train", class_=kind, **settings)


def scene_of(state):
    return Scene(state, ready_made(state))


def after(state, keys):
    for key in keys.split():
        state = actions.for_key(state, key).effect(scene_of(state.saying("")))
    return state


def step_of(state):
    return playback.seen(scene_of(state))[-1].step


@pytest.mark.parametrize(
    ("source", "kind", "keys"),
    [
        ("moons", "network", ""),
        ("moons", "network", "i"),
        ("moons", "network", "t"),
        ("moons", "network", "g j"),
        ("perceptron", "perceptron", "a . . . ."),
        ("tumours", "network", ""),
    ],
)
def test_train_snapshot(source, kind, keys, matches):
    state = after(replace(training(source, kind), introducing=False), keys)
    matches(state, results=ready_made(state))


def test_a_large_window_snapshot(matches):
    state = training()
    matches(state, (140, 40), ready_made(state))


@pytest.mark.parametrize("keys", ["", "t"])
def test_a_curve_snapshot(keys, matches):
    state = opened("sine", "train")
    state = actions.for_key(state, keys).effect(blank(state)) if keys else state
    matches(state, results=ready_made_curve(state))


def test_in_the_app_it_plays_from_the_first_step_to_the_last_and_rests():
    state, steps = replace(training(), animated=True), []
    while (seconds := VIEW.tick_seconds(scene_of(state))) is not None:
        steps.append((step_of(state), seconds))
        state = VIEW.tick(scene_of(state))
    assert (sorted({step for step, _ in steps}), step_of(state)) == (list(STEPS[:-1]), 1000)
    assert 4 < sum(seconds for _, seconds in steps) < 7
    assert step_of(after(state, "e right")) == 1000  # ε changes no run
    assert [step_of(after(state, keys)) for keys in ("r", "right", "a", "space")] == [1, 1, 1, 1]


def test_it_waits_for_steps_that_are_still_being_taken():
    state = replace(training(), animated=True)
    for _ in range(30):
        state = VIEW.tick(Scene(state, ready_made(state, STEPS[:3])))
    assert step_of(state) == 3


@pytest.mark.parametrize(
    ("keys", "step", "moving"),
    [
        ("space", 1, False),
        (". . .", 5, False),
        (". . . ,", 3, False),
        (",", 1, False),
        (". . space", 3, True),
        ("j", BEST, False),
        ("j r", BEST, False),
        ("j a", 1, True),
        ("end", 1000, False),
        ("end , . .", 1000, False),
        ("1 space 6", 1, False),
        ("1 space 6 space", 1, True),
    ],
)
def test_keys_pause_step_jump_and_replay(keys, step, moving):
    state = after(replace(training(), animated=True), keys)
    assert (step_of(state), VIEW.tick_seconds(scene_of(state)) is not None) == (step, moving)


def test_it_plays_faster_and_slower():
    def step_after_some_ticks(keys):
        state = after(replace(training(), animated=True), keys)
        for _ in range(16):
            state = VIEW.tick(scene_of(state))
        return step_of(state)

    assert step_after_some_ticks("- -") < step_after_some_ticks("") < step_after_some_ticks("+ +")


def test_the_learner_cannot_jump_to_a_best_step_that_it_cannot_see():
    state = after(training(), "t j")
    assert (step_of(state), "true risk" in state.message) == (1000, True)


def test_the_chart_is_a_slider_for_the_step():
    scene = scene_of(training())
    spot = next(spot for spot in layout.draw(scene, 80, 24).spots if spot.action == "steps")
    state = mouse.press(scene, spot, spot.x + (spot.width - 1) // 3, spot.y, False)
    assert (step_of(state), step_of(mouse.drag(scene_of(state), spot, -5, 0))) == (10, 1)


def test_a_held_step_is_in_the_copied_command_and_the_flag_holds_it(cli):
    assert share.command_words(scene_of(after(training(), "j")))[-2:] == ["--train-step", str(BEST)]
    assert "round 7, paused" in cli("snapshot moons --class boosting --view train --train-step 7")[1]


def test_the_numbers_and_the_points_on_screen_are_exported():
    def rows(text):
        return list(csv.DictReader(io.StringIO(text)))

    held, hidden = (rows(share.numbers_csv(scene_of(after(training(), keys)))) for keys in ("j", "t"))
    assert (held[-1]["step"], float(held[-1]["true_risk"])) == (str(BEST), 0.15)
    assert {row["true_risk"] for row in hidden} == {""}
    assert len(rows(share.sample_csv(scene_of(training())))) == 60
    sine = opened("sine", "train")
    middle = rows(share.numbers_csv(Scene(sine, ready_made_curve(sine))))[100]
    assert [float(middle[name]) for name in ("x", "target", "fit", "other_fit_3")] == pytest.approx([0, 0, 0.1, 0.4])
    with pytest.raises(InputError, match="not begun"):
        share.numbers_csv(blank(training()))


@pytest.mark.parametrize(
    ("source", "settings", "advice"),
    [("threshold", {}, "Two moons"), ("circle", {}, "Press c"), ("moons", {"select": "srm"}, "Turn select off")],
)
def test_where_nothing_trains_it_says_where_to_go(source, settings, advice):
    assert advice in " ".join(layout.draw(blank(opened(source, "train", **settings)), 80, 24).to_text().split())


@pytest.mark.parametrize("view", ["risk", "train"])
def test_while_a_learner_loads_the_screen_says_that_it_is_compiling(view, monkeypatch):
    monkeypatch.setattr(loading, "_loaders", {})
    scene = blank(opened("moons", view).saying("A description."))
    assert "compiling it if this is its first use" in layout.draw(scene, 80, 24).to_text()
    scene.experiment.learner.prepare()
    assert "compiling it if this is its first use" not in layout.draw(scene, 80, 24).to_text()


@pytest.mark.parametrize("keys", ["", "i", "t", "a", "a . . i"])
@pytest.mark.parametrize(
    ("source", "kind", "settings"),
    [
        ("moons", "network", {"shift": 0.5, "repeats": 2, "claimed": 10}),
        ("perceptron", "perceptron", {"n": 1}),
        ("tumours", "logistic", {"n": 3000, "population": True}),
    ],
)
def test_nothing_is_cut_off_in_any_window_or_look(source, kind, settings, keys):
    state = after(training(source, kind, **settings), keys)
    results = ready_made(state)
    for size in [(80, 24), (129, 30), (130, 24), (200, 60)]:
        for look in (Look(), Look(ascii=True, colours=0)):
            canvas = layout.draw(Scene(replace(state, look=look), results), *size)
            assert canvas.clipped == [], size
            assert canvas.to_text().isascii() == look.ascii
