import re
from dataclasses import replace

import pytest

import tui_erm
from tests.support.screens import drawn, opened, pressed
from tui_erm.ui import lessons
from tui_erm.ui.lessons import placeholders, touring
from tui_erm.ui.screen import layout, share
from tui_erm.ui.state.state import Pace

STEPS = [(name, index) for name in lessons.BUILT_IN for index in range(len(lessons.load(name).steps))]
ONE_STEP = 'format = 1\n[[step]]\ntitle = "Mine"\nscenario = "circle"\ntext = "N is {n}."\n'


@pytest.mark.parametrize(("name", "index"), STEPS)
def test_every_step_fits_in_four_rows_with_all_its_numbers(name, index):
    state = touring.begin(opened("threshold"), lessons.load(name), index)
    for stage in [state, *([pressed(state, "pgdn")] if state.playing.asking else [])]:
        canvas = drawn(stage, trials=100)
        rows = canvas.to_text().splitlines()
        assert canvas.clipped == []
        assert not re.search(r"…|n/a|unknown|[{}]", " ".join(rows[2:6]))
        assert re.match(r" (N points \d|Can )", rows[6])  # the controls come straight after the four rows


def test_a_prediction_hides_the_answer_until_the_next_click():
    asking = touring.begin(opened("threshold"), lessons.load("overfitting"), 2)
    assert "0.500" not in drawn(asking).to_text()
    assert "Its true risk is 0.500" in drawn(pressed(asking, "pgdn")).to_text()
    assert pressed(asking, "pgdn", "pgup").playing == asking.playing


def test_numbers_in_the_text_follow_the_controls():
    state = pressed(touring.begin(opened("threshold"), lessons.load("uniform-convergence"), 11), "right")
    assert "At N = 70 and |H| = 61 the term is 0.236." in " ".join(drawn(state).to_text().split())
    assert "home resets" in drawn(state).to_text()
    assert pressed(state, "home").scenario.settings.n == 50


@pytest.mark.parametrize("name", ["circle", "realisable", "coins", "intervals"])
def test_every_live_number_can_be_asked_of_any_scenario(name, tmp_path):
    text = " ".join(f"{{{number}}}" for number in placeholders.NUMBERS)
    (path := tmp_path / "one.toml").write_text(ONE_STEP.replace("circle", name))
    lesson = lessons.load(str(path))
    state = touring.begin(opened(name), replace(lesson, steps=(replace(lesson.steps[0], text=text),)))
    filled = placeholders.fill(text, share.settled(replace(state, pace=Pace(50))))
    assert (len(filled.split(" ")), "…" in filled) == (len(placeholders.NUMBERS), False)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("{n}", "{true_risc}", r"Did you mean \{true_risk\}"),
        ("{n}", "{n.__class__}", "no live number"),
        ('"circle"', '"square"', "no scenario 'square'"),
        ("text", "txet", "Unknown key `txet`"),
        ("text =", 'view = "side"\ntext =', "Invalid value 'side'"),
        ("text =", 'show = ["bund"]\ntext =', "`show` cannot name 'bund' here. Choose from: true, "),
        ("text =", 'focus = "k"\ntext =', "`focus` cannot name 'k'"),
        ("text =", "settings = { n = 0 }\ntext =", "out of range"),
    ],
)
def test_a_broken_lesson_names_the_step_and_the_cause(tmp_path, old, new, message):
    (path := tmp_path / "broken.toml").write_text(ONE_STEP + ONE_STEP.partition("\n")[2].replace(old, new))
    with pytest.raises(tui_erm.InputError, match=rf"step 2 \('Mine'\).*{message}"):
        lessons.load(str(path))


def test_a_lessons_text_stays_text(tmp_path):
    nasty = r"[bold]x[/] \u001b[2J \ue004 {{n}} <i>"
    (path := tmp_path / "nasty.toml").write_text(ONE_STEP.replace("N is", nasty).replace("Mine", r"\u001b]0;t\u0007"))
    scene = share.settled(replace(touring.begin(opened("circle"), lessons.load(str(path))), pace=Pace(10)))
    text = layout.draw(scene, 80, 24).to_text()
    assert "[bold]x[/] [2J {n} <i> 50." in text
    assert all(row.isprintable() for row in text.splitlines())
