"""The keys that mean something else in a class. They come before the lesson's own."""

from tui_erm.ui.lessons.scope import fills_screen
from tui_erm.ui.lessons.together import chart, moves
from tui_erm.ui.state.action import Action, on_state, saying
from tui_erm.ui.state.state import State
from tui_erm.ui.views.view import KeyHelp

REJOIN = Action(("0",), "Class: rejoin it", on_state(moves.rejoined))
FLIP = Action(("tab",), "Class: swap its chart and the picture", on_state(moves.flipped))
END = Action(("q",), "End the class", "end_class")
WAIT = "The lecturer moves the class on. Press esc to explore meanwhile."


def actions(state: State) -> list[Action]:
    if not (together := state.together):
        return []
    found = [REJOIN, *([FLIP] if chart.exists(state) else []), *([END] if together.leading else [])]
    if not (playing := moves.in_class(state)):
        return found
    onward = ("enter", "pgdn", *(["right"] if fills_screen(state) else []))
    back = ("pgup", *(["left"] if fills_screen(state) else []))
    if together.leading:
        found.append(Action(onward, "Class: on to the guesses, answer or next step", on_state(moves.forward)))
        found.append(Action(back, "Class: back", on_state(moves.back)))
    elif playing.asking:
        found.append(Action(onward, "Class: send your guess", on_state(moves.sent)))
        found.append(Action((*back, "p", "esc", "l"), "Class: stay on the question", saying(moves.HELD)))
    else:
        found.append(Action((*onward, *back, "p"), "Class: the lecturer moves it on", saying(WAIT)))
    return found


def footer(state: State, usual: list[KeyHelp]) -> list[KeyHelp]:
    """`usual` is the footer of one who plays alone."""
    if not moves.in_class(state):
        return usual
    together = moves.together_in(state)
    stage, flip = together.cue.stage, []
    if chart.exists(state):
        flip = [("tab", "picture" if chart.is_shown(state) else "class")]
    if not together.leading:
        replaced = ("enter", "l", "p", "pgup", "esc")
        first = [("esc", "explore")] if stage == "told" else [("enter", "send")]
        return [*first, *flip, *(each for each in usual if each[0] not in replaced)]
    if stage == "told":
        onward = [] if moves.place_in(state).at_end else [("enter", "next")]
        return [*onward, *flip, *usual[1:]]
    return [("enter", "share guesses") if stage == "asked" else usual[0], *flip, ("pgup", "back"), ("esc", "leave")]
