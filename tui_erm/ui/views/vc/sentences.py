"""The board in plain words: whether a rule of the class gives its labels, and why not."""

from itertools import groupby

from tui_erm.core.theory.board import Board
from tui_erm.core.theory.shattering import BOARD_POINTS
from tui_erm.notation import counted, whole
from tui_erm.ui.charts.inks import Glyph, Ink, Shade
from tui_erm.ui.charts.text import NO_BREAK, inked, key, shaded
from tui_erm.ui.state.scene import Scene
from tui_erm.ui.views.vc import growth

VC = "Vapnik-Chervonenkis (VC) dimension"
PLUS, MINUS = inked(Ink.POSITIVE, Glyph.POSITIVE), inked(Ink.NEGATIVE, Glyph.NEGATIVE)
ONE = {True: f"a {PLUS}", False: f"an {MINUS}"}
TWO = {True: f"two {PLUS}", False: f"two {MINUS}"}
THREE = {True: f"three {PLUS}", False: f"three {MINUS}"}


def answer(scene: Scene) -> list[str]:
    board = scene.scenario.board
    n = len(board.points)
    if not scene.results.truth:
        ways = f"There are {whole(2**n)} ways to label {counted(n, 'point')} {PLUS} or {MINUS}."
        return [ways, f"How many of them can {board.class_name} give?"]
    return [_verdict(scene), _count(board), _dimension(board)]


def _is_shattered(board: Board) -> bool:
    return bool(len(board.possible) == 2 ** len(board.points))


def _verdict(scene: Scene) -> str:
    """The other sentences leave no row for a hint, so a yes brings its own."""
    board = scene.scenario.board
    if board.labels not in board.possible:
        return f"{inked(Ink.WARN, 'No')}: {_why_not(board)}"
    if not scene.shows("rule"):
        return "Yes: a rule of the class gives these labels."
    says = f"{PLUS} on {shaded(Shade.PLUS, NO_BREAK * 2)}" if any(board.labels) else f"only {MINUS}"
    hinted = "" if scene.state.playing else f" {inked(Ink.DIM, _next_try(board))}"
    return f"Yes: the rule drawn says {says}.{hinted}"


def _next_try(board: Board) -> str:
    if not _is_shattered(board):
        return f"Press {key('u')} for labels that no rule gives."
    if len(board.points) < BOARD_POINTS:
        return f"Press {key('y')} to flip a label, {key('a')} to add a point."
    return f"Press {key('c')} for another class."


def _count(board: Board) -> str:
    n, given = len(board.points), whole(len(board.possible))
    points = "this point" if n == 1 else f"these {n} points"
    if _is_shattered(board):
        return f"The class shatters {points}: it gives {inked(Ink.EMPIRICAL, f'all {given}')} labellings."
    some = inked(Ink.EMPIRICAL, f"{given} of the {whole(2**n)}")
    return f"The class gives only {some} labellings. To shatter is to give all."


def _dimension(board: Board) -> str:
    if (dimension := board.shapes.vc_dimension) is None:
        return f"Its {VC} is {inked(Ink.STRONG, 'infinite')}: it shatters any number."
    return f"The most points it can shatter, its {VC}, is {inked(Ink.STRONG, dimension)}."


def hint(scene: Scene) -> str:
    if scene.results.truth:
        return ""
    return f"Press {key('y')} to flip the label in brackets, or {key('t')} for the answer."


def details(scene: Scene) -> list[str]:
    board = scene.scenario.board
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


def _why_not(board: Board) -> str:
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
