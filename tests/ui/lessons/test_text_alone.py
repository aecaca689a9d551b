import pytest
from msgspec.structs import replace

from tests.support.lessons import typed
from tests.support.screens import blank, pressed
from tui_erm.ui.charts.inks import Look
from tui_erm.ui.screen import layout

PAGE = '''title = "Words"
text = "Two  boxes."
diagram = """
    [S] → [h]
     │\t\\u001b{n}
"""
'''
VIEW = 'scenario = "circle"\ntext = "Look."'


def rows(state):
    return [row for row in layout.draw(blank(state), 80, 24).to_text().splitlines() if row]


def test_it_shows_its_words_and_its_diagram_and_no_view(begun):
    title, heading, *body, footer = rows(begun(PAGE, VIEW))
    assert (title.split()[0], heading.split()[0]) == ("mine", "Words")
    assert body == [" Two boxes.", " " * 35 + "[S] → [h]", " " * 35 + " │   {n}"]
    assert footer.split() == ["enter", "next", "esc", "leave", "?", "help", "q", "quit"]


def test_a_diagram_keeps_its_columns_in_ascii(begun):
    assert [row.strip() for row in rows(replace(begun(PAGE), look=Look(ascii=True)))[3:5]] == ["[S] > [h]", "|   {n}"]


def test_the_arrows_turn_the_page_and_leaving_it_gives_the_last_scenario(begun):
    page = pressed(begun(VIEW, PAGE, VIEW), "enter")
    assert [pressed(page, key).playing.index for key in ("left", "right")] == [0, 2]
    assert pressed(page, "esc").scenario.name == "circle"


@pytest.mark.parametrize("key", "2rt")
def test_nothing_changes_unseen_behind_it(begun, key):
    moved = pressed(page := begun(PAGE), key)
    assert "Press z to go back" in rows(moved)[2]
    assert len(rows(moved)) > 15
    assert pressed(moved, "z") == page


def test_it_can_ask(begun):
    asking = begun(PAGE + 'ask = "How many?"\nanswer = "2"\ntolerance = 0')
    assert rows(typed(asking, "2", "enter"))[2:4] == [" Your guess: 2   Right.   The answer: 2", " Two boxes."]
