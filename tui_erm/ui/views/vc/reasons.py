"""Why no rule of the class gives the board's labels."""

from itertools import groupby

from tui_erm.core.theory.board import Board
from tui_erm.ui.charts.inks import Glyph, Ink
from tui_erm.ui.charts.text import inked

PLUS, MINUS = inked(Ink.POSITIVE, Glyph.POSITIVE), inked(Ink.NEGATIVE, Glyph.NEGATIVE)
ONE = {True: f"a {PLUS}", False: f"an {MINUS}"}
TWO = {True: f"two {PLUS}", False: f"two {MINUS}"}
THREE = {True: f"three {PLUS}", False: f"three {MINUS}"}


def why_not(board: Board) -> str:
    places = [x if board.shapes.on_line else (x, y) for x, y in board.places]
    if len(set(zip(places, board.labels, strict=True))) > len(set(places)):
        return f"{ONE[True]} and {ONE[False]} lie in one place, and a rule gives a place one label."
    if board.kind == "thresholds":
        return f"a threshold says {PLUS} to its right, but here {ONE[True]} lies left of {ONE[False]}."
    if board.kind == "intervals":
        in_order = (label for _, label in sorted(zip(board.places, board.labels, strict=True)))
        runs = sum(label for label, _ in groupby(in_order))
        return f"the {MINUS} points part the {PLUS} points into {runs} runs, and each needs an interval."
    if board.kind == "rectangles":
        return f"any rectangle that holds every {PLUS} also holds {ONE[False]}."
    return _why_no_line(board)


def _why_no_line(board: Board) -> str:
    """In the plane, the fewest points that no line parts lie in one of three ways (Kirchberger, Radon)."""
    labels = board.shapes.conflict(board.places, board.labels)
    most = labels.count(True) > labels.count(False)
    if len(labels) == 3:
        return f"{ONE[not most]} lies directly between {TWO[most]}, so no line can cut it off."
    if labels.count(most) == 3:
        return f"{ONE[not most]} lies inside a triangle of {THREE[most]}, so no line can cut it off."
    return f"{TWO[True]} and {TWO[False]} lie crosswise, like an X, so no line can part them."
