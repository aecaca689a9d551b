import re

import pytest

from tests.support.lessons import STEPS, asking, at, built_in, with_only
from tests.support.screens import pressed
from tui_erm.ui import lessons
from tui_erm.ui.charts.text import bare, to_ascii, wrap
from tui_erm.ui.lessons import panel, placeholders
from tui_erm.ui.lessons.scope import why_outside
from tui_erm.ui.screen import actions, layout
from tui_erm.ui.state.scene import Scene

EVERY_STEP = [step for name in lessons.BUILT_IN for step in built_in(name).steps]
EXPLAINED_IN = {
    "sample": "What a learner is given",
    "true risk": "Two kinds of risk",
    "distribution": "The learner, in one picture",
    "ERM": "ERM, and the memorizer",
    r"\bN\b": "Does more data help?",
    r"\bclass\b|\bH\b": "The cure: allow fewer rules",
    "realisable": "A class that holds the target",
    "ε|fail": "Approximately correct",
    "δ": "Probably correct",
    r"\bbad\b|misleading": "Bad rules, misleading samples",
    r"\|H\||(?<!union )bound": "The proof: the bound",
    "Bayes|estimation|approximation": "Three rules, three areas",
    r"\bgap|Hoeffding": "One rule: the law of large numbers",
    "uniform law": "All rules at once: the uniform law",
    "PAC": "PAC learning",
    "labelling": "Count labellings instead",
    "shatter": "Shattering",
    r"g\(": "The growth function",
    "SRM|holdout": "Structural risk minimisation",
    r"\bloss": "Linear regression is ERM",
    "log loss": "Logistic regression",
    "penalty": "A penalty against overfitting",
    "ross-validation|folds": "Cross-validation",
}


def test_titles_tell_the_steps_apart():
    assert len(STEPS) == len(EVERY_STEP)


@pytest.mark.parametrize("title", STEPS)
def test_a_step_fits_in_four_rows_with_all_its_numbers(title):
    results = with_only(at(title), *panel.needs(at(title)), trials=10).results
    step = at(title).playing.step
    for state, text in ((asking(title), step.ask), (at(title), step.text), (at(title), step.answer)):
        scene = Scene(state, results)
        filled = placeholders.fill(text, scene)
        assert len(wrap(filled, 78)) <= panel.TEXT_ROWS
        assert not re.search(r"[^,] …|n/a|[{}]", bare(filled))
        assert filled.count(placeholders.HIDDEN) == text.count(placeholders.HIDDEN)
        assert layout.draw(scene, 80, 24).clipped == []


@pytest.mark.parametrize("title", STEPS)
def test_every_key_that_a_step_names_does_something_and_keeps_its_text(title):
    state = at(title)
    for key in placeholders.keys_in(state.playing.step.text):
        effect = actions.for_key(state, key).effect
        if effect != "lessons":
            before, state = state, effect(with_only(state, "training") if key == "j" else with_only(state))
            assert (state != before, state.message) == (True, ""), key
            assert state.playing is None or why_outside(state) is None, key


@pytest.mark.parametrize(("term", "title"), EXPLAINED_IN.items())
def test_a_term_first_appears_in_the_step_that_explains_it(term, title):
    uses = [step.title for step in EVERY_STEP if re.search(term, re.sub(r"{.*?}", "", f"{step.ask} {step.text}"))]
    assert uses[0] == title


def test_every_step_with_a_view_names_its_parts():
    assert [step.title for step in EVERY_STEP if (step.show is None) != step.alone] == []


def test_every_question_gives_a_verdict():
    assert [step.title for step in EVERY_STEP if step.ask and step.tolerance is None and not step.correct] == []


@pytest.mark.parametrize("title", [step.title for step in EVERY_STEP if step.diagram])
def test_a_diagram_keeps_its_shape_in_ascii(title):
    for row in at(title).playing.step.diagram:
        assert (len(to_ascii(row)), "?" in to_ascii(row)) == (len(row), False)


def test_the_lectures_count_of_its_thresholds_is_mentioned_once():
    (step,) = (step for step in EVERY_STEP if "as 60" in step.text)
    assert step.scenario.value("hypotheses").count == 61


def test_another_view_draws_as_usual_in_a_lesson():
    assert "On average ERM" in layout.draw(with_only(pressed(at("Shattering"), "1")), 80, 24).to_text()
