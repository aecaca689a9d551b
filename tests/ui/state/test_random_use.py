"""Seeded random keys, clicks and resizes, without a terminal, so that each can be followed by real work."""

import random
from itertools import count, islice

import numpy as np
import pytest
from msgspec.structs import replace

from tests.support.screens import blank, opened
from tui_erm import InputError
from tui_erm.core.learners.registry import ALL_SETTINGS, FAMILIES
from tui_erm.core.live.lab import Lab
from tui_erm.core.live.results import Results, ask
from tui_erm.core.settings import SETTINGS
from tui_erm.files.scenarios import built_in
from tui_erm.ui import lessons
from tui_erm.ui.charts import raster
from tui_erm.ui.lessons import touring
from tui_erm.ui.screen import actions, layout, mouse
from tui_erm.ui.state import changes, pacing
from tui_erm.ui.state.controls import all_controls
from tui_erm.ui.state.scene import Scene
from tui_erm.ui.views import VIEWS, applies, view_of

EXTREMES = {
    "n": ["1", "2", "1e9", "123456789", "0"],
    "epsilon": ["1e-9", "0.999999", "0.123456789012"],
    "delta": ["1e-300", "0.999"],
    "hypotheses": ["1", "2", "3", "2^1", "2^17", "2^5000", "inf", "9973"],
    "noise": ["0.5", "1", "0"],
    "ties": ["random", "worst"],
    "repeats": ["1", "2", "7", "1e9"],
    "shift": ["0", "0.001", "1"],
    "claimed": ["1", "2^5000", "none"],
    "select": ["srm", "holdout", "cv", "none"],
    "tune": ["penalty", "rate", "depth", "none"],
    "folds": ["2", "1e9"],
    "bound": list(SETTINGS["bound"].steps),
    "test": ["1", "1e9"],
    "cells": ["1", "2", "100000"],
    "population": ["true", "false"],
    "distinct": ["true", "false"],
    "class": list(FAMILIES),
    "seed": ["0", "4294967295"],
    "low": ["-1e12", "199"],
    "high": ["141", "1e12"],
    "include_target": ["true", "false"],
    "k": ["1", "100"],
    "intercept": ["true", "false"],
    "penalty": ["0", "1e-300", "1e9"],
    "steps": ["1", "3"],
    "rate": ["1e-9", "10"],
    "depth": ["1", "6"],
    "neighbours": ["1", "2", "101"],
    "holdout": ["1e-9", "0.999"],
    "degree": ["0", "1", "9"],
    "width": ["1", "3"],
    "rounds": ["1", "3"],
    "rule": ["threshold:-1e12", "disc:0", "line:1e9,1e9", "rectangle:0,0,0,0", "rectangle:-1e9,1e9,0,1e-9", "none"],
}
TRAINING = [
    ("perceptron", "train", None),
    ("moons", "train", "boosting"),
    ("circle", "train", "network"),
    ("tumours", "train", "logistic"),
    ("sine", "train", None),
]


def after_asking(times):
    """Drops a long fit, as the next key would."""
    asked = count()
    return lambda: next(asked) > times


def random_change(rng, scene, canvas):
    state, kind = scene.state.saying(""), rng.random()
    if kind < 0.62:
        effects = [action.effect for action in actions.available(state) if not isinstance(action.effect, str)]
        return rng.choice(effects)(Scene(state, scene.results))
    if kind < 0.8:
        name = rng.choice(list(EXTREMES))
        changed = changes.set_to(state, name, rng.choice(EXTREMES[name]))
        return replace(changed, focus=name) if name in all_controls(changed.scenario) else changed
    if kind < 0.82:
        lesson = lessons.load(rng.choice(lessons.BUILT_IN))
        return touring.begin(state, lesson, rng.randrange(len(lesson.steps)))
    if kind < 0.85 or not (spots := [spot for spot in canvas.spots if spot.action != "key" and spot.width]):
        if applies(state) and view_of(state).tick_seconds(scene):
            return view_of(state).tick(Scene(state, scene.results))
        return pacing.tick(state) if pacing.tick_seconds(state.pace) else state
    spot = rng.choice(spots)
    pressed = mouse.press(
        Scene(state, scene.results), spot, spot.x + rng.randrange(spot.width), spot.y, rng.random() < 0.2
    )
    return mouse.drag(blank(pressed), spot, rng.randrange(-5, 200), rng.randrange(-5, 60)) if kind < 0.9 else pressed


STARTS = [
    *((name, "risk", None) for name in built_in()),
    *(("intervals", view, None) for view in VIEWS if view not in ("risk", "train")),
    *TRAINING,
]


def test_every_control_has_values_to_try():
    assert ALL_SETTINGS.keys() - EXTREMES.keys() == {"sample", "failing"}  # keys move those two


@pytest.mark.parametrize(("name", "view", "kind"), STARTS)
def test_random_use_never_crashes_or_sends_plotext_a_bad_number(name, view, kind, soak, monkeypatch):
    def checked(path, width, height, draw=raster._draw):
        points = np.frombuffer(path, np.int32).reshape(-1, 3)[:, :2]
        assert ((points >= 0) & (points < [2 * width, 4 * height])).all()
        return draw(path, width, height)

    monkeypatch.setattr(raster, "_draw", checked)
    first = replace(opened(name, view, class_=kind), animated=True)
    rng, lab, state, size = random.Random(name if view in ("risk", "train") else view), Lab(), first, (80, 24)
    for turn in range(10_000 // len(STARTS) + 1 if soak else 50 if view == "train" else 100):
        if view == "train" and turn % 20 == 0:  # few keys lead back to it
            state = first
        question, experiment = layout.question(state), state.scenario.experiment
        results = Results.blank(question)
        layout.draw(Scene(state, results), *size)
        if experiment.cost(state.scenario.settings.n) < 1e6 and experiment.learner.parts <= 20_000:
            freeze = ask(lab, question)
            experiment.learner.prepare()
            shares = list(islice(lab.work(after_asking(60)), 40))
            results = freeze(shares[-1:] in ([], [1]))
        scene = Scene(state, results)
        canvas = layout.draw(scene, *size)
        assert "nan" not in canvas.to_text().replace("malignant", "")
        try:
            state = random_change(rng, scene, canvas)
        except InputError as error:
            state = state.saying(str(error), warning=True)
        if rng.random() < 0.1:
            size = rng.choice([(80, 24), (rng.randrange(220), rng.randrange(70)), (rng.randint(80, 220), 24)])
