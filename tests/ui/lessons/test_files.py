import re
from pathlib import Path

import pytest

import tui_erm
from tests.support.screens import blank, drawn, opened, pressed
from tui_erm.ui import lessons
from tui_erm.ui.lessons import placeholders, touring
from tui_erm.ui.lessons.scope import why_outside
from tui_erm.ui.screen import layout

RELEASED = Path(__file__).parents[2] / "files" / "released" / "lessons"
ITS_VIEW = 'scenario = "circle"\ntext = "N is {n}."\n'
STEP = f'title = "Mine"\n{ITS_VIEW}'


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("{n}", "{true_risc}", r"Did you mean \{true_risk\}"),
        ("{n}", "{n.__class__}", "no live number"),
        ('"circle"', '"square"', "no scenario 'square'"),
        ("text", "txet", "Unknown key `txet`"),
        ("text =", 'view = "side"\ntext =', "Invalid value 'side'"),
        ("text =", 'show = ["bund"]\ntext =', "`show` cannot name 'bund' here. Choose from: true, "),
        ("text =", 'ask = "?"\nshow = []\nreveal = ["bund"]\ntext =', "`reveal` cannot name 'bund'"),
        ("text =", 'answer = "{n}"\ntext =', "has no `ask`"),
        ("text =", 'ask = "Is it {n}?"\nanswer = "{n}"\ntext =', "gives its own answer away"),
        ("text =", 'focus = "k"\ntext =', "`focus` cannot name 'k'"),
        ("text =", "settings = { n = 0 }\ntext =", "out of range"),
        ("text =", "free = { nn = true }\ntext =", "`free` cannot name 'nn'"),
        ("text =", "free = { n = [9, 1] }\ntext =", "its two ends"),
        ("text =", "free = { n = [9] }\ntext =", "its two ends"),
        ("text =", "free = { n = [0, 9] }\ntext =", "out of range"),
        ("text =", "free = { sample = [1, 9] }\ntext =", "can only be true"),
        ("text =", 'free = { rung = ["a", 9] }\ntext =', "whole numbers"),
        ("text =", 'free = { class = ["trees"] }\ntext =', "no class 'trees'"),
        ("text =", "tolerance = 0\ntext =", "`tolerance` belongs to a question"),
        ("text =", 'ask = "?"\ntolerance = 1\nanswer = "many"\ntext =', "holds one number"),
        ("text =", 'ask = "?"\ntolerance = 1\nchoices = ["x", "y"]\ntext =', "not both"),
        ("text =", 'ask = "?"\nchoices = ["x", "y"]\ncorrect = 3\ntext =', "counted from 1"),
        ("text =", 'ask = "?"\nchoices = ["x", "{y}"]\ntext =', "no live number"),
        ("text =", 'diagram = "x"\ntext =', "can have no `scenario`"),
        ('scenario = "circle"', "", "`{n}` needs a `scenario`"),
        ('scenario = "circle"', "truth = false", "`truth` needs a `scenario`"),
        (ITS_VIEW, f'text = "x"\ndiagram = "{"-" * 79}"', "18 rows of 78 columns"),
        (ITS_VIEW, 'text = "x"\ndiagram = "' + "-\\n" * 19 + '"', "18 rows of 78 columns"),
    ],
)
def test_a_broken_lesson_names_the_step_and_the_cause(begun, old, new, message):
    with pytest.raises(tui_erm.InputError, match=rf"step 2 \('Mine'\).*{message}"):
        begun(STEP, STEP.replace(old, new))


def test_a_lessons_text_stays_text(begun):
    nasty = r"[bold]x[/] \u001b[2J \ue004 {{n}} <i>"
    text = drawn(begun(STEP.replace("N is", nasty).replace("Mine", r"\u001b]0;t\u0007")), trials=10).to_text()
    assert "[bold]x[/] [2J {n} <i> 50." in text
    assert all(row.isprintable() for row in text.splitlines())


@pytest.mark.parametrize("path", sorted(RELEASED.glob("*.toml")), ids=lambda path: path.stem)
def test_a_released_lesson_plays_to_its_end_and_asks_with_every_number_known(path):
    lesson = lessons.load(str(path))
    state, seen = touring.begin(opened("threshold"), lesson), 0
    while not state.message:
        assert layout.draw(blank(state), 80, 24).clipped == []
        if state.playing.asking:
            assert not re.search("hidden|n/a", placeholders.fill(state.playing.step.ask, blank(state)))
        state, seen = touring.forward(state), seen + 1
    written = path.read_text("utf-8")
    assert seen == written.count("[[step]]") + written.count("\nask = ")


@pytest.mark.parametrize(
    ("step", "keys", "holds"),
    [(7, ["right", "right"], True), (7, ["left"], False), (7, ["r"], False), (1, ["r"], True), (8, ["f"], True)],
)
def test_a_released_step_keeps_its_words_through_the_keys_that_it_names(step, keys, holds):
    state = touring.begin(opened("threshold"), lessons.load(str(RELEASED / "overfitting.toml")), step - 1)
    state = pressed(touring.forward(state) if state.playing.asking else state, *keys)
    assert (why_outside(state) is None) == holds
