"""Scenes for checking a view's claims: random states, under each focus, with the truth and without."""

import math
from decimal import Decimal

from msgspec.structs import replace

from tests.support.claims import random_scene, rounds_to
from tests.support.screens import opened
from tui_erm.core.live.lab import Lab
from tui_erm.core.live.results import settle
from tui_erm.ui.charts.text import bare, to_ascii
from tui_erm.ui.screen import layout
from tui_erm.ui.state.scene import Scene
from tui_erm.ui.state.state import Pace
from tui_erm.ui.views import applies, view_of


def states(view, seeds, chosen):
    """The VC view simulates nothing, so it is the cheapest in which to draw a random state."""
    drawn = [random_scene("vc", seed, trials=1).state for seed in range(seeds)]
    every = [*drawn, *(opened(name, **settings) for name, settings in chosen)]
    every = [replace(state, scenario=state.scenario.showing(view=view), pace=Pace(40)) for state in every]
    return [state for state in every if applies(state)]


def scenes_of(state, focuses, without=()):
    lab = Lab()
    for focus in focuses:
        focused = replace(state, focus=state.scenario.family.control if focus == "size" else focus)
        question = layout.question(focused)
        results = settle(replace(question, parts=question.parts - set(without)), lab=lab)
        yield Scene(focused, results)
        yield Scene(replace(focused, scenario=focused.scenario.showing(truth=False)), results)


def check(claims, scenes):
    """Every claim holds and turns up, and each sentence fits one row, even in ASCII."""
    for scene in scenes:
        view = view_of(scene.state)
        rows = [*view.sentences(scene), view.hint(scene)]
        claims.hold_in(scene, [*rows, *view.details(scene)])
        assert len(rows) <= 4, rows
        for row in map(bare, rows):
            assert len(to_ascii(row)) <= 78, row
    assert not claims.unmet, claims.unmet


def number(text):
    return float(text.removesuffix("%").replace(",", "")) / (100 if text.endswith("%") else 1)


def log_is(log, text):
    """Whether the text is e^log, which may lie outside the range of floats."""
    if abs(log) < 600 or log == -math.inf:
        return rounds_to(math.exp(log), text)
    return abs(float(Decimal(text).ln()) - log) < 0.06


def factor_is(log, about, text):
    """One that rests on a simulation keeps one or two digits."""
    if not about:
        return log_is(log, text)
    shown = Decimal(text.replace(",", "")).normalize()
    return len(shown.as_tuple().digits) <= 2 and log_is(log, f"{shown:e}".replace("e+", "e"))


def chance_is(chance, relation, text):
    """A chance that was never seen is given by its upper limit."""
    if relation == "< ":
        return chance.unseen and chance.high <= number(text) <= 1.11 * chance.high
    if relation == "> ":
        return number(text) < chance.value < 1
    if relation == "≈" and chance.high < 2 * chance.low and chance.value < 1:
        return False
    return not chance.unseen and log_is(chance.log, text)


def method_is(chance, text):
    names = {"exact": "exact", "simulated": "never seen" if chance.unseen else "simulated"}
    return names.get(chance.method, "never seen" if chance.unseen else "sampled") in text
