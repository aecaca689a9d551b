import pytest
from msgspec.structs import replace

from tests.support.screens import blank, opened
from tui_erm.core.live.results import settle
from tui_erm.ui.charts.text import bare
from tui_erm.ui.lessons import placeholders
from tui_erm.ui.lessons.numbers import NUMBERS
from tui_erm.ui.screen import layout
from tui_erm.ui.state.scene import Scene


def filled(state, names=NUMBERS, truth=True):
    texts = {name: f"{{{name}}}" for name in names}
    question = layout.question(state)
    parts = placeholders.parts_needed(" ".join(texts.values()))
    results = settle(replace(question, parts=frozenset(parts), trials=20))
    if not truth:
        state = replace(state, scenario=state.scenario.showing(truth=False))
    return {name: bare(placeholders.fill(text, Scene(state, results))) for name, text in texts.items()}


@pytest.mark.parametrize(
    ("source", "settings", "absent", "present"),
    [
        ("circle", {}, ["term", "bound", "p_broken", "asked.uniform", "k"], ["true_risk", "p_failure"]),
        ("realisable", {"hypotheses": 5, "epsilon": 0.3}, ["realisable.vc_bound"], ["bad", "enough.realisable"]),
        ("coins", {"hypotheses": 4}, ["asked.realisable", "enough.realisable", "bad"], ["uniform.union"]),
        ("intervals", {"n": 20, "select": "srm"}, ["term", "largest_gap", "held_out"], ["bound", "srm_size"]),
        ("intervals", {"n": 20, "select": "holdout"}, ["gap_bound", "p_gap"], ["term", "holdout_risk", "held_out"]),
        ("sine", {"n": 8}, ["hoeffding", "bound", "mean_true_risk", "variance"], ["median_true_risk", "true_risk"]),
        ("moons", {"class": "boosting", "rounds": 2}, ["best_risk", "p_failure", "bad"], ["least_step", "bound"]),
        ("rectangle", {"n": 5, "epsilon": 0.4, "rule": "line:0,0"}, ["deceptive"], ["asked.realisable", "my_bound"]),
        ("threshold", {"hypotheses": 3, "n": 9, "shift": 0.5, "repeats": 3}, ["least_step"], ["p_broken", "draws"]),
    ],
)
def test_every_number_has_a_value_or_says_that_it_has_none(source, settings, absent, present):
    numbers = filled(opened(source, **settings))
    assert [name for name, text in numbers.items() if text in ("", "…", "None") or "nan" in text] == []
    assert [name for name in [*absent, *present] if numbers[name] == "n/a"] == absent


def test_the_learners_view_shows_the_same_numbers_or_hides_them():
    state = opened("realisable", hypotheses=5, epsilon=0.3)
    shown, blind = filled(state), filled(state, truth=False)
    hidden = {name for name in NUMBERS if blind[name] != shown[name]}
    assert {blind[name] for name in hidden} == {"hidden"}
    assert hidden >= {"true_risk", "best_risk", "p_failure", "bad", "realisable.bound", "labellings", "best_size"}
    assert not hidden & {"empirical_risk", "bound", "term", "asked.uniform", "uniform.bound", "srm_size"}


@pytest.mark.parametrize(
    ("source", "settings", "name", "expected"),
    [
        ("realisable", {"hypotheses": "inf"}, "asked.realisable", "291"),
        ("threshold", {}, "asked.uniform", "390"),
        ("threshold", {}, "asked.agnostic", "1,560"),
        ("threshold", {}, "bayes_risk", "18%"),
        ("threshold", {"n": 95, "repeats": 10}, "draws", "10"),
        ("coins", {"n": 100, "claimed": 1}, "term", "14%"),  # √(ln(2/δ)/200)
        ("circle", {}, "p_perfect", "100%"),
        ("coins", {}, "claimed", "none"),
    ],
)
def test_reference_values(source, settings, name, expected):
    assert filled(opened(source, **settings), [name]) == {name: expected}


def test_a_number_is_pending_until_it_is_known():
    assert bare(placeholders.fill("{n} {true_risk} {k} {bound}", blank(opened("circle")))) == "50 … n/a n/a"
