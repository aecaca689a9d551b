import pytest

from tests.support.screens import blank, drawn, pressed
from tests.ui.app.test_playground import playing
from tui_erm.ui.lessons import keys

PLAIN = 'title = "Plain"\nscenario = "threshold"\nsettings = { n = 50 }\ntext = "At N = {n} the term is {term}."'
QUESTION = """title = "Question"
scenario = "circle"
show = ["true"]
reveal = ["true", "empirical"]
ask = "It scores {empirical_risk}, and the best is {best_risk}. Try {key r}. What is its true risk?"
answer = "{true_risk}"
text = "That is overfitting."
"""


def typed(state, *presses):
    for key in presses:
        effect = keys.typing(state, key)
        state = effect(blank(state)) if effect else pressed(state, key)
    return state


def text(state):
    return drawn(state, trials=20).to_text()


def test_a_guess_is_set_beside_the_answer(begun):
    guessed = typed(begun(QUESTION), *"about 35", "backspace", *"0%")
    assert "Type your guess:  about 30%_" in text(guessed)
    assert "Your guess: about 30%    The answer: 50%\n That is overfitting." in text(typed(guessed, "enter"))
    assert "guess" not in text(typed(guessed, "enter", "right"))  # it was a guess about other settings


def test_a_question_gives_nothing_away(begun):
    asking = begun(QUESTION)
    assert "It scores 0%, and the best is hidden." in text(asking)
    chart = "\n".join(text(asking).splitlines()[7:])
    assert "true risk" not in chart
    assert "empirical risk" not in chart
    chart = "\n".join(text(pressed(asking, "enter")).splitlines()[7:-3])
    assert "true risk" in chart
    assert "empirical risk" in chart


def test_only_the_keys_on_screen_keep_their_meaning_in_a_question(begun):
    asking = begun(QUESTION)
    assert [key for key in "qpr?t2i" if not keys.typing(asking, key)] == [*"qpr?"]
    assert [key for key in "qpr?t2i" if not keys.typing(typed(asking, "e"), key)] == ["?"]
    assert "ctrl+c quit" in text(typed(asking, "e"))
    assert typed(asking, *"9" * 99).playing.guess == "9" * 20


@pytest.mark.parametrize(("onward", "back", "reset"), [("enter", "p", "z"), ("pgdn", "pgup", "home")])
def test_either_set_of_keys_moves_through_a_lesson(begun, onward, back, reset):
    first = begun(PLAIN, QUESTION)
    asking = pressed(first, onward)
    assert (asking.playing.index, asking.playing.asking) == (1, True)
    assert pressed(asking, onward, back) == asking
    assert pressed(asking, back).playing.index == 0
    assert "That was the last step" in pressed(asking, onward, onward).message
    moved = pressed(first, "right")
    assert "At N = 70 the term is 24%." in text(moved)
    assert "z resets" in text(moved)
    assert pressed(moved, reset) == first


async def test_the_keyboard_writes_the_guess_and_v_still_types_a_value(begun):
    async with playing() as user:
        user.app.change(begun(QUESTION, PLAIN))
        await user.type("25%")
        await user.sees("Your guess: 25%    The answer: 50%")
        await user.press("enter v")
        await user.type("77")
        await user.sees("At N = 77")


def test_a_steps_parts_do_not_blank_another_view(begun):
    state = begun('scenario = "threshold"\nshow = ["sample"]\ntext = "Look."')
    assert not blank(state).shows("true", usually=True)
    assert blank(pressed(state, "2")).shows("true", usually=True)
