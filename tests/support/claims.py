"""Checks a view's sentences against its results, over many seeded states.

A view's test lists its claims, each a pattern with a check. Every number in a sentence must lie in some claim,
so a new sentence cannot go unchecked; and every claim must turn up, so a reworded one cannot either.
"""

import math
import random
import re
from decimal import Decimal

from msgspec.structs import replace

from tests.support.screens import opened
from tui_erm import InputError
from tui_erm.files.scenarios import built_in
from tui_erm.ui.charts.text import bare
from tui_erm.ui.screen import share
from tui_erm.ui.state import changes
from tui_erm.ui.state.controls import all_controls, stops
from tui_erm.ui.state.state import Pace
from tui_erm.ui.views import applies

NUMBER = r"(-?\d(?:[\d,]*\d)?(?:\.\d+)?(?:e-?\d+)?%?)"  # in a claim's pattern, write it as #
MOST_COST = 3e6  # rough nanoseconds a trial


def rounds_to(value, text):
    """Whether the value, rounded to the digits that the text shows, gives the text."""
    shown = Decimal(text.removesuffix("%").replace(",", ""))
    scale = 100 if text.endswith("%") else 1
    return abs(float(shown) - scale * value) <= 0.5001 * 10.0 ** shown.as_tuple().exponent


# How often a bound broke: the share, the samples where they are given, and the verdict.
RECORD = r" on # of (?:# )?samples?: (within|over) δ = \S+%(, maybe by chance)?"


def is_record(broke, trials, delta, share, samples, side, by_chance):
    """Chance is no excuse where a bound that breaks on a share δ would seldom do so badly."""
    tail = sum(math.comb(trials, k) * delta**k * (1 - delta) ** (trials - k) for k in range(broke, trials + 1))
    over = broke > delta * trials + 1e-9
    verdict = (side == "over", bool(by_chance)) == (over, over and tail >= 0.025)
    return rounds_to(broke / trials, share) and samples in (None, f"{trials:,}") and verdict


def is_other_rows(scene, count):
    rows, settings = len(scene.scenario.distribution.data.labels), scene.settings
    others = rows - math.ceil(settings.n / settings.repeats)
    return not scene.scenario.value("population") and count == f"{others:,}"


class Claims:
    def __init__(self):
        self._checks, self._met = {}, set()

    def that(self, pattern, check):
        """`check` takes the scene and the pattern's groups, and says whether the claim is true."""
        self._checks[pattern.replace("#", NUMBER)] = check

    def hold_in(self, scene, texts):
        for text in map(bare, texts):
            unchecked = text
            for pattern, check in self._checks.items():
                for found in re.finditer(pattern, text):
                    assert check(scene, *found.groups()), f"{found[0]!r} is false of {share.command_words(scene)}"
                    self._met.add(pattern)
                    unchecked = unchecked[: found.start()] + " " * len(found[0]) + unchecked[found.end() :]
            assert not re.search(r"\d|…|nan\b|None", unchecked), f"no claim covers {unchecked.split()} of {text!r}"

    @property
    def unmet(self):
        return sorted(self._checks.keys() - self._met)


def random_state(view, seed):
    """A built-in scenario with a few controls moved at random, and cheap enough to settle at once."""
    rng = random.Random(f"{view} {seed}")
    state = opened(list(built_in())[seed % len(built_in())], view, seed=seed)
    for _ in range(rng.randrange(5)):
        name = rng.choice([*all_controls(state.scenario), *all_controls(state.scenario)[:4], "class"])
        try:
            if name in ("class", "seed"):
                moved = changes.nudge(state, name, 1)
            else:
                moved = changes.set_to(state, name, rng.choice(stops(state.scenario, name)))
        except InputError:
            continue
        scenario = moved.scenario
        if applies(moved) and scenario.settings.n <= 5000 and scenario.experiment.cost(scenario.settings.n) < MOST_COST:
            state = moved
    return state.saying("")


def random_scene(view, seed, trials=60):
    return share.settled(replace(random_state(view, seed), pace=Pace(trials)))
