import msgspec
import pytest

from tests.support.lessons import typed, with_only
from tests.support.screens import blank, drawn, pressed
from tests.ui.app.test_playground import playing
from tui_erm.ui.lessons import BUILT_IN, keys, marking, panel
from tui_erm.ui.state.lesson import Guess

PLAIN = """title = "Plain"
scenario = "threshold"
settings = { n = 50 }
free = { n = true }
text = "At N = {n} the term is {term}."
"""
CHOICE = 'scenario = "circle"\nask = "Which?"\nchoices = ["none", "{n} of them", "all"]\ncorrect = 2\ntext = "So."'
QUESTION = """title = "Question"
scenario = "circle"
show = ["true"]
reveal = ["true", "empirical"]
ask = "It scores {empirical_risk}, and the best is {best_risk}. Try {key r}. What is its true risk?"
answer = "{true_risk}"
tolerance = 5
text = "That is overfitting."
"""


def marked(state):
    return marking.recorded(with_only(state, *panel.needs(state), trials=5))


def text(state):
    return drawn(state, trials=20).to_text()


def test_a_guess_is_set_beside_the_answer(begun):
    guessed = typed(begun(QUESTION), *"about 35", "backspace", *"0%")
    assert "Type your guess:  about 30%_" in text(guessed)
    assert "Your guess: about 30%   Too low.   The answer: 50%\n That is overfitting." in text(typed(guessed, "enter"))


@pytest.mark.parametrize(
    ("answer", "tolerance", "verdicts"),
    [
        ("{true_risk}", 5, {"45": "right", "55 %": "right", "1/2": "right", "0.5": "low", "55,1": "high"}),
        ("{true_risk}", 5, {"half": None, "40-60": None, "": None, "1/0": None, "9e999": None, "-50": "low"}),
        ("1,560", 60, {"1500": "right", "1,620.": "right", "1.5e3": "right", "2^11": "high", "1.5k": None}),
        ("0.3", 0.1, {"0.4": "right", "0,2": "right", "30%": "right", "30": "high", ".19": "low"}),
        ("{hoeffding}", 5, {"74": "right", "74%": "right", "0.74": "low"}),
    ],
)
def test_a_guess_is_read_as_people_write_it_and_judged_in_the_answers_unit(begun, answer, tolerance, verdicts):
    asking = begun(f'scenario = "circle"\nask = "?"\nanswer = "{answer}"\ntolerance = {tolerance}\ntext = "So."')
    assert {guess: marked(typed(asking, *guess, "enter")).playing.guess.verdict for guess in verdicts} == verdicts


@pytest.mark.parametrize(("n", "right", "wrong"), [(5000, "0%", "50%"), (1, "196", "2")])
def test_a_chance_is_guessed_in_percent_however_it_is_written(begun, n, right, wrong):
    step = f'scenario = "circle"\nsettings.n = {n}\nask = "?"\nanswer = "{{hoeffding}}"\ntolerance = 5\ntext = "So."'
    guesses = [marked(typed(begun(step), *guess, "enter")).playing.guess for guess in (right, wrong)]
    assert [guess.verdict == "right" for guess in guesses] == [True, False]


def test_a_guess_and_its_verdict_are_plain_data(begun):
    guesses = marked(typed(begun(QUESTION), *"48", "enter")).playing.guesses
    saved = msgspec.json.encode(guesses)
    assert saved == b'[{"text":"48","choice":null,"sent":false,"answer":"50%","verdict":"right"}]'
    assert msgspec.json.decode(saved, type=tuple[Guess, ...]) == guesses


def test_no_verdict_comes_before_the_answer_is_shown_and_known(begun):
    asking = typed(begun(QUESTION), *"48")
    assert marked(asking).playing.guess == Guess("48")
    assert marking.recorded(blank(typed(asking, "enter"))).playing.guess == Guess("48")


def test_a_question_gives_way_to_a_moved_slider_and_comes_back_with_its_guess(begun):
    asking = typed(begun(QUESTION.replace("Try {key r}.", "") + "free = { n = true }"), *"48")
    moved = typed(asking, "right")
    assert "This question was written for N = 50. Press enter to go back to it.\n Your guess: 48" in text(moved)
    assert "It scores" not in text(moved)
    assert typed(moved, "enter") == typed(moved, "home") == asking


@pytest.mark.parametrize("presses", ["c", "right", "2", "t", "z", "pgup enter", "enter p", "enter pgup"])
def test_a_guess_and_its_verdict_survive(begun, presses):
    answered = marked(typed(begun(QUESTION.replace("Try {key r}.", ""), PLAIN), *"48", "enter"))
    later = marked(typed(answered, *presses.split()))
    assert later.playing.guess == Guess("48", answer="50%", verdict="right")
    assert "Your guess: 48%   Right.   The answer" in text(later)


def test_a_question_that_offers_a_key_is_marked_where_it_was_answered(begun):
    step = QUESTION.replace("show =", 'settings = { class = "discs", n = 5 }\nfree = { sample = true }\nshow =')
    answered = marked(typed(begun(step), "r", "9", "enter"))
    reset = marked(typed(answered, "z"))
    assert reset.playing.guess == answered.playing.guess != marked(typed(begun(step), "9", "enter")).playing.guess
    assert f"The answer, as asked: {answered.playing.guess.answer}" in text(reset)


@pytest.mark.parametrize("presses", ["b", "B", "2", "down down", "up up", "c up", "b q p 7"])
def test_a_choice_is_picked_by_its_letter_its_position_or_the_arrows(begun, presses):
    chosen = typed(begun(CHOICE), *presses.split())
    assert "   a  none\n ▸ b  50 of them\n   c  all" in text(chosen)
    assert "Your guess: b   Right.   The answer: b, 50 of them" in text(typed(chosen, "enter"))


def test_a_click_on_a_letter_picks_it_and_a_wrong_choice_is_told_so(begun):
    asking = begun(CHOICE)
    chosen = pressed(asking, drawn(asking, trials=5).spot_at(3, 5).argument)
    assert "Your guess: c   Not so." in text(typed(chosen, "enter"))


def test_choices_with_none_correct_are_a_poll(begun):
    answered = typed(begun(CHOICE.replace("correct = 2", "")), "a", "enter")
    assert " Your guess: a\n So." in text(answered)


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
    assert [key for key in "qpr?t2i" if not keys.typing(asking, key)] == [*"r?"]
    assert [key for key in "qpr?t2i" if not keys.typing(typed(asking, "e"), key)] == ["?"]
    assert "ctrl+c quit" in text(asking)
    assert [typed(asking, *guess).playing.guess.text for guess in ("quite low", "poor")] == ["quite low", "poor"]
    assert typed(asking, *"9" * 99).playing.guess.text == "9" * 20


@pytest.mark.parametrize(("onward", "back", "reset"), [("enter", "p", "z"), ("pgdn", "pgup", "home")])
def test_either_set_of_keys_moves_through_a_lesson(begun, onward, back, reset):
    first = begun(PLAIN, QUESTION)
    asking = pressed(first, onward)
    assert (asking.playing.index, asking.playing.asking) == (1, True)
    assert typed(asking, onward, back, back).playing.index == 0
    assert typed(asking, onward, "pgup") == asking
    assert "That was the last step" in pressed(asking, onward, onward).message
    moved = pressed(first, "right")
    assert "At N = 70 the term is 24%." in text(moved)
    assert pressed(moved, reset) == first


async def test_the_keyboard_writes_the_guess_and_v_still_types_a_value(begun):
    async with playing() as user:
        user.app.change(begun(QUESTION, PLAIN))
        await user.type("25%")
        await user.sees("Your guess: 25%   Too low.   The answer: 50%")
        await user.press("c")
        await user.sees("Your guess: 25%   Too low.   The answer, as asked: 50%")
        await user.press("enter v")
        await user.type("77")
        await user.sees("At N = 77")


def test_a_steps_parts_do_not_blank_another_view(begun):
    state = begun('scenario = "threshold"\nshow = ["sample"]\ntext = "Look."')
    assert not blank(state).shows("true", usually=True)
    assert blank(pressed(state, "2")).shows("true", usually=True)


async def test_going_back_to_a_lesson_brings_its_guess_back(begun):
    async with playing() as user:
        user.app.change(typed(begun(QUESTION), *"25", "esc"))
        await user.press("l")
        await user.sees("Go back to mine, step 1")
        await user.press(str(len(BUILT_IN) + 1))
        await user.sees("Type your guess:  25_")
