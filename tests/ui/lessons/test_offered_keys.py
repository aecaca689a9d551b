"""Every key that a built-in step offers, pressed to both ends."""

import re

import pytest

from tests.support.lessons import STEPS, at, to_the_end, with_only
from tests.support.screens import blank, pressed
from tui_erm.ui.charts.text import bare, wrap
from tui_erm.ui.lessons import keys, panel, placeholders
from tui_erm.ui.lessons.scope import why_outside
from tui_erm.ui.screen import actions, layout
from tui_erm.ui.state.controls import FOCUS_KEYS

OPPOSITE = {"←": "→", "→": "←", "↑": "↓", "↓": "↑"}
ONWARD = {"enter", "p", "l", "esc"}  # they leave the step


def offered(state):
    """The keys that can be clicked in the text, the footer and any notice, with both ways of each arrow."""
    screen = layout.draw(blank(state), 80, 24)
    found = {spot.argument for spot in screen.spots if spot.action == "key" and spot.y > 0}
    found = {{"left": "←", "right": "→", "up": "↑", "down": "↓"}.get(key, key) for key in found}
    found |= {OPPOSITE[key] for key in found & OPPOSITE.keys()}
    return sorted(key for key in found - ONWARD if not isinstance(actions.for_key(state, key).effect, str))


def ends(title):
    """Each last state that shows the text, with the first one past it or None."""
    opened = at(title)
    if opened.playing.step.alone:
        return []
    names = offered(opened)
    starts = [opened, *(pressed(opened, key) for key in names if key in FOCUS_KEYS and key != opened.focus)]
    return [to_the_end(start, key, 3 if key in "rf" else 120) for start in starts for key in names]


def opening_words(state):
    return bare(placeholders.fill(state.playing.step.text, blank(state)))[:30]


@pytest.mark.parametrize("title", STEPS)
def test_the_text_is_whole_as_far_as_it_shows_and_then_gives_way(title):
    opened, text = at(title), at(title).playing.step.text
    seen = [opened.scenario.experiment, opened.scenario.display]
    for last, beyond in ends(title):
        if last.scenario.experiment not in seen or last.scenario.display not in seen:
            seen += [last.scenario.experiment, last.scenario.display]
            filled = placeholders.fill(text, with_only(last, *panel.needs(last), trials=3))
            assert not re.search(r"[^,] …|n/a|hidden\b", bare(filled).replace("A hidden rule", ""))
            assert len(wrap(filled, 78)) <= panel.TEXT_ROWS
        assert opening_words(last) in layout.draw(blank(last), 80, 24).to_text()
        if beyond:
            screen = layout.draw(blank(beyond), 80, 24)
            assert opening_words(beyond) not in screen.to_text()
            assert "This step was written for" in screen.to_text()
            assert screen.clipped == []
            assert pressed(beyond, keys.RESET) == opened


@pytest.mark.parametrize(
    ("title", "presses", "written_for"),
    [
        ("Bad rules, misleading samples", "r", "a sample picked to go wrong"),
        ("Two kinds of risk", "del", "a disc of your own"),
        ("Two kinds of risk", "k", "a disc of your own"),
        ("The cure: allow fewer rules", "right", "the class memorizer or discs"),
        ("The cure: allow fewer rules", "h right c c c c", "|H| = 101"),
        ("The bound grows slowly with the class", "left", "|H| from 101 to 10M"),
        ("Assumption 2: the world stays the same", "left " * 5, "shift from 0.1 to 1"),
        ("Probably correct", "e", "arrows that move N"),
        ("Shattering", "k", "1 interval"),
        ("What a learner is given", "t", "a screen with the truth hidden"),
    ],
)
def test_a_step_says_what_it_was_written_for(title, presses, written_for):
    state = pressed(at(title), *presses.split())
    assert why_outside(state) == written_for
