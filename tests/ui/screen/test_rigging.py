"""A rigged sample is what its label says, for any learner."""

import re

import pytest
from msgspec.structs import replace

import tui_erm
from tests.support.claims import rounds_to
from tests.support.screens import opened, pressed
from tui_erm.core.live.results import settle
from tui_erm.core.studies import outcome as outcomes
from tui_erm.ui.charts.text import bare
from tui_erm.ui.screen import layout, rigging
from tui_erm.ui.state.scene import Scene


def rigged(name, view="risk", parts=("shown", "rarity"), **settings):
    state = opened(name, view, failing=True, **settings)
    scene = Scene(state, settle(replace(layout.question(state), parts=frozenset(parts))))
    return scene.results, bare(rigging.label(scene))


@pytest.mark.parametrize("sample", range(3))
def test_risk_draws_a_failure_where_one_can_be_reached(sample):
    results, label = rigged("threshold", n=30, sample=sample)
    assert results.shown.law.risk(results.shown.predictor) > results.facts.best_risk + 0.1
    assert label.startswith("Rigged so that ERM fails")


def test_where_none_can_be_reached_it_names_the_gap_that_it_draws():
    results, label = rigged("threshold")
    assert results.shown.largest_gap > 0.1
    assert re.match("Rigged so that some rule's gap exceeds ε.* None turned up where ERM fails", label)


def test_gap_draws_a_gap_even_where_a_failure_could_be_reached():
    results, label = rigged("threshold", "gap", n=60)
    assert (results.shown.given, "a gap exceeds ε" in label) == ("gap", True)


def test_a_learner_that_is_not_erm_gets_a_gap_of_its_own():
    results, label = rigged("moons", parts=["shown"], n=100, **{"class": "logistic"})
    sample, h = results.shown.sample, results.shown.predictor
    assert abs(results.shown.law.risk(h) - (h.predict(sample.x) != sample.y).mean()) > 0.1
    assert "the two risks differ by over ε" in label


def test_the_key_works_for_any_learner():
    assert pressed(opened("moons", **{"class": "network"}), "f").scenario.settings.failing


def test_the_ordinary_sample_is_not_denied_the_mishap_that_it_has(monkeypatch):
    monkeypatch.setattr(outcomes, "_candidates", lambda *_: ())
    *_, outcome = outcomes.failing(tui_erm.load("memorizer").experiment)
    assert outcome.given is not None


def test_the_odds_and_their_interval_are_in_the_same_terms():
    results, label = rigged("threshold", n=20)
    odds = re.search(r"1 sample in (\S+) \((\S+) to (\S+)\)", label).groups()
    chances = (results.rarity.value, results.rarity.high, results.rarity.low)
    assert all(rounds_to(1 / chance, text) for chance, text in zip(chances, odds, strict=True))


def test_the_train_view_which_has_no_label_keeps_the_ordinary_sample():
    assert rigged("sine", "train")[0].shown.given is None
