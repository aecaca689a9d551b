"""A row about the class: for the lecturer, the way in and the counts; for a guest who explores, the way back."""

from tui_erm.notation import counted
from tui_erm.ui.charts.canvas import Canvas
from tui_erm.ui.charts.inks import Ink
from tui_erm.ui.charts.text import key
from tui_erm.ui.lessons.together import chart, moves
from tui_erm.ui.state.scene import Scene
from tui_erm.ui.state.state import State


def way_back(state: State) -> str:
    if state.together is None or moves.in_class(state):
        return ""
    return f"The class is on step {state.together.cue.index + 1}. Press {key('0')} to rejoin it."


def draw(body: Canvas, scene: Scene) -> Canvas:
    """At the foot of the body. Returns the room that is left."""
    state = scene.state
    if state.together and state.together.leading:
        body = _draw_invitation(body, state.together.invitation, _counts(scene))
    if (words := way_back(state)) and not state.captioned:
        body, row = body.above(-1)
        row.write(0, 0, words, Ink.STRONG)
    return body


def _draw_invitation(body: Canvas, invitation: str, counts: str) -> Canvas:
    rows = body.wrap(invitation)
    shares_a_row = body.measure(f"{rows[-1]}  {counts}") <= body.width
    body, foot = body.above(-len(rows) - (not shares_a_row))
    foot.paragraph(0, invitation, Ink.STRONG)
    foot.write_right(foot.height - 1, counts)
    return body


def _counts(scene: Scene) -> str:
    together, step = moves.together_in(scene.state), moves.cued_step(scene.state)
    guests, guesses = counted(together.guests, "guest"), together.cue.guesses
    if step.each and together.cue.stage == "told":
        return f"{guests}, {counted(len(together.results), 'sample')}"
    if guesses and (right := chart.right_count(scene)) is not None:
        return f"{guests}, {right} of {len(guesses)} right"
    return f"{guests}, {len(guesses)} answered" if step.ask else guests
