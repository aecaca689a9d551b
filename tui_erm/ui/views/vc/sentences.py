"""The board in plain words."""

from tui_erm.core.theory.board import Board
from tui_erm.core.theory.shattering import BOARD_POINTS
from tui_erm.notation import counted, whole
from tui_erm.ui.charts.inks import Glyph, Ink
from tui_erm.ui.charts.text import inked, key
from tui_erm.ui.state.scene import Scene
from tui_erm.ui.views.vc import growth
from tui_erm.ui.views.words import fitting

PLUS, MINUS = inked(Ink.POSITIVE, Glyph.POSITIVE), inked(Ink.NEGATIVE, Glyph.NEGATIVE)


def answer(scene: Scene) -> list[str]:
    board = scene.scenario.display.board
    n = len(board.points)
    if not scene.results.truth:
        ways = f"There are {whole(2**n)} ways to label {counted(n, 'point')} {PLUS} or {MINUS}."
        return [ways, f"How many of them can {board.class_name} give?"]
    return [_these_labels(board), _dimension(board)]


def _is_shattered(board: Board) -> bool:
    return bool(len(board.possible) == 2 ** len(board.points))


def _these_labels(board: Board) -> str:
    n, given = len(board.points), len(board.possible)
    verdict = "Yes, shaded." if board.labels in board.possible else inked(Ink.WARN, "No.")
    points = "this point" if n == 1 else f"these {n} points"
    if _is_shattered(board):
        every = inked(Ink.EMPIRICAL, f"all {whole(given)}")
        return f"{verdict} The class shatters {points}: it gives {every} labellings."
    some = inked(Ink.EMPIRICAL, f"{whole(given)} of the {whole(2**n)}")
    start = f"{verdict} The class gives {points} only {some} labellings"
    return f"{start}." if board.labels in board.possible else fitting(f"{start}: not this one.", f"{start}.")


def _dimension(board: Board) -> str:
    if (dimension := board.shapes.vc_dimension) is None:
        return f"Its VC dimension is {inked(Ink.STRONG, 'infinite')}: it can give any labels to any number of points."
    start = f"Its VC dimension is {inked(Ink.STRONG, dimension)}"
    return f"{start}: the most points to which it can give every labelling."


def hint(scene: Scene) -> str:
    board = scene.scenario.display.board
    flip = f"Press {key('y')} to flip the label in brackets"
    if not scene.results.truth:
        return f"{flip}, or {key('t')} for the answer."
    if board.labels not in board.possible:
        return f"{flip}, or the arrows to move that point."
    if not _is_shattered(board):
        return fitting(f"{flip}, or {key('u')} for labels that no rule gives.")
    if len(board.points) < BOARD_POINTS:
        return f"{flip}, or {key('a')} to add a point."
    return f"{flip}, or {key('c')} for another class."


def details(scene: Scene) -> list[str]:
    board = scene.scenario.display.board
    shapes, n = board.shapes, len(board.points)
    keys = (
        f"Arrows move the point, {key('tab')} selects, {key('y')} flips, {key('a')} adds and {key('del')} removes. "
        f"{key('u')} finds labels that no rule gives, {key('c')} changes the class, and {key('k')} adds an interval."
    )
    if not scene.results.truth:
        return [keys]
    most = growth.most(shapes, n)
    best = "No formula for g(N) is used here" if most is None else f"Placed at best, g({n}) = {whole(most)}"
    return [
        f"These points get {whole(len(board.possible))} of {whole(2**n)} labellings. {best}.",
        f"Sauer's bound, the sum of C(N, i) for i up to the VC dimension, allows {whole(growth.sauer(shapes, n))}.",
        keys,
    ]
