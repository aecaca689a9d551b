"""Keys as terminals really send them: several at once, and from any keyboard."""

import pytest
from textual import events

from tests.ui.app.test_playground import playing


def at_once(user, keys):
    """As in one write, with no pause for the app to catch up."""
    for key in keys.split():
        pasted = key.startswith("paste:")
        user.app.post_message(events.Paste(key[6:]) if pasted else events.Key(key, key if len(key) == 1 else None))


async def click_as_a_terminal_does(user, text, right=0):
    """Pilot's own click names the screen as its target, which closes any dialog."""
    x, y = await user.place(text, right)
    for kind in (events.MouseDown, events.MouseUp):
        user.app.post_message(kind(None, x, y, 0, 0, 1, False, False, False))


@pytest.mark.parametrize(
    ("keys", "n"),
    [
        ("4 5 left 6", 465),
        ("4 5 home 6", 645),
        ("4 5 home end 6", 456),
        ("4 5 ctrl+u 6", 6),
        ("4 5 home delete 6", 65),
        ("4 5 shift+left 6", 46),
        ("4 5 left ctrl+k 6 backspace 7", 47),
        ("4 paste:55 6", 4556),
    ],
)
async def test_a_field_is_edited_in_the_order_of_the_keys(keys, n):
    async with playing() as user:
        before = user.value("n")
        at_once(user, f"n enter {keys} enter")
        await user.until(lambda: user.value("n") != before)
        assert user.value("n") == n


async def test_a_menu_moves_before_it_chooses():
    async with playing() as user:
        at_once(user, "o")
        await user.until(lambda: len(user.app.screen_stack) == 2)
        chosen = []
        user.app.screen.choices = [
            (label, lambda label=label: chosen.append(label)) for label, _ in user.app.screen.choices
        ]
        last, _ = user.app.screen.choices[-1]
        at_once(user, "end enter")
        await user.until(lambda: chosen)
        assert chosen == [last]


@pytest.mark.parametrize(("key", "hinted"), [*((key, True) for key in "тνמىㅜ่"), ("é", False), ("§", False)])
async def test_a_letter_from_another_layout_gets_a_hint(key, hinted):
    async with playing() as user:
        user.app.press(key)
        assert ("Latin keyboard layout" in user.app.state.message) == hinted


@pytest.mark.parametrize("keys", ["question_mark", "ctrl+p", "o", "enter"])
async def test_dialogs_are_ascii_under_any_driver(keys):
    async with playing() as user:
        await user.press(f"g {keys}")
        await user.sees("esc")
        assert user.text.isascii(), user.text


@pytest.mark.parametrize("key", ["o", "ctrl+p"])
async def test_a_menu_survives_a_window_with_no_room(key):
    async with playing() as user:
        await user.press(key)
        for columns in (*range(1, 10), 80):
            await user.pilot.resize_terminal(columns, 5)
        await user.sees("esc cancels")


@pytest.mark.parametrize(
    ("keys", "words"),
    [("question_mark", "esc closes"), ("x 2", "esc closes"), ("g o", "esc cancels"), ("ctrl+p", "esc cancels")],
)
async def test_a_click_on_esc_closes_a_dialog(keys, words):
    async with playing() as user:
        await user.press(keys)
        await click_as_a_terminal_does(user, words, right=6)
        await user.until(lambda: len(user.app.screen_stack) == 1)


async def test_the_other_keys_of_a_dialogs_footer_answer_a_click():
    async with playing() as user:
        await user.press("enter 7")
        await click_as_a_terminal_does(user, "enter accepts")
        await user.until(lambda: user.value("n") == 7)
        await user.press("question_mark")
        await click_as_a_terminal_does(user, "←/→", right=2)
        await user.sees("Focus N")
