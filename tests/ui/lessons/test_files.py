import re
from pathlib import Path

import pytest

import tui_erm
from tests.support.screens import blank, drawn, opened
from tui_erm.ui import lessons
from tui_erm.ui.lessons import placeholders, touring
from tui_erm.ui.screen import layout

RELEASED = Path(__file__).parents[2] / "files" / "released" / "lessons"
STEP = 'title = "Mine"\nscenario = "circle"\ntext = "N is {n}."\n'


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
