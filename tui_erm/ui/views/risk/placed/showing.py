"""Being the learner: the placed rule in the picture, and its scores beside the learner's."""

from functools import partial

import numpy as np
from msgspec.structs import replace

from tui_erm.core.numerics.strict import exceeds
from tui_erm.core.placed.score import PlacedScore, placed_score
from tui_erm.core.theory.risk_bounds import RiskBound
from tui_erm.notation import counted, whole
from tui_erm.ui.charts.canvas import Canvas
from tui_erm.ui.charts.chart import Printout
from tui_erm.ui.charts.inks import Ink
from tui_erm.ui.charts.panel import panel
from tui_erm.ui.charts.text import inked, key
from tui_erm.ui.phrases import PENDING
from tui_erm.ui.promise import OF_THE_POINTS, Promise
from tui_erm.ui.state.scene import Scene
from tui_erm.ui.views.names import TRUE, learner, learner_name
from tui_erm.ui.views.pictures import Subject, draw_picture, is_wide, with_picture
from tui_erm.ui.views.promises import bound_word, false_assumptions
from tui_erm.ui.views.risk.placed import placing
from tui_erm.ui.views.view import Columns
from tui_erm.ui.views.words import amount, fitting

NAME_COLUMNS, VALUE_COLUMNS, SCORE_ROWS = 15, 7, 4
Scores = tuple[float, float | None, float | None]  # empirical risk, true risk and bound
MEASURES = (("empirical risk", Ink.EMPIRICAL), ("true risk", Ink.TRUE), ("bound", Ink.BOUND))


def _promise(scene: Scene, placed: PlacedScore) -> Promise:
    """A rule from outside H has a bound of its own, which no claimed |H| enters."""
    return scene.promise if placed.in_class else Promise.of(scene.experiment, OF_THE_POINTS)


def _subject(scene: Scene) -> Subject:
    return replace(Subject.of(scene), rule=scene.experiment.rule, yours=True)


def draw(canvas: Canvas, scene: Scene) -> None:
    area = panel(canvas, "Be the learner: can you find a good rule?", f"N = {whole(scene.settings.n)}")
    if is_wide(scene):
        picture, board = area.above(-SCORE_ROWS)
    else:
        picture, board = area.beside(area.width - 2 - max(30, area.width // 3))
    draw_picture(picture, replace(_subject(scene), handle=placing.handle(scene)))
    _draw_board(scene, board)


def panels(scene: Scene) -> Columns:
    scores = Printout(partial(_draw_board, scene), 78 if is_wide(scene) else 36, tall=0.25)
    return with_picture([scores], _subject(scene))


def _draw_board(scene: Scene, board: Canvas) -> None:
    yours, theirs = board.beside(board.width // 2 - 1) if is_wide(scene) else board.above(SCORE_ROWS + 1)
    placed, shown = placed_score(scene.experiment, scene.results.shown), scene.results.shown
    if not (placed and shown):
        return
    mine = panel(yours, inked(Ink.YOURS, "Your rule"), *_which(scene, placed.by))
    _draw_scores(mine, scene, (placed.empirical, placed.true, placed.bound), _promise(scene, placed))
    if not scene.shows("rival"):
        return
    rival = panel(theirs, learner_name(scene), *_which(scene, scene.experiment.bound))
    if scene.results.truth:
        _draw_scores(rival, scene, (shown.empirical, shown.true, shown.bound), scene.promise)
    else:
        rival.write(0, 0, f"Hidden until you press {key('t')}.", Ink.DIM)


def _which(scene: Scene, bound: RiskBound | None) -> list[str]:
    """For a heading, since the two bounds may be of different kinds."""
    if bound is None or bound.name == "hoeffding" or not scene.shows("bound"):
        return []
    title = scene.experiment.case.fill(bound.title)
    return [f"bound: {title}", title]


def _draw_scores(area: Canvas, scene: Scene, scores: Scores, promise: Promise) -> None:
    """A bar runs to 100%."""
    for row, ((name, ink), value) in enumerate(zip(MEASURES, scores, strict=True)):
        if ink == Ink.BOUND and not scene.shows("bound"):
            continue
        line = area.part(y=row, height=1)
        line.write(0, 0, promise.named(name) if ink == Ink.BOUND else name, ink)
        if value is None:
            line.write(NAME_COLUMNS, 0, "none" if scene.results.truth else "hidden", Ink.DIM)
        elif value >= 1 and ink == Ink.BOUND:
            line.write(NAME_COLUMNS, 0, "says nothing", Ink.DIM)
        else:
            line.write(NAME_COLUMNS, 0, amount(scene, value, ink))
            track = line.part(NAME_COLUMNS + VALUE_COLUMNS)
            track.put(np.s_[:], "─", Ink.FRAME)
            track.put(np.s_[:, : int(np.ceil(value * track.width))], "━", ink)


def sentences(scene: Scene) -> list[str]:
    placed, shown = placed_score(scene.experiment, scene.results.shown), scene.results.shown
    kind = scene.settings.rule.kind if scene.settings.rule else "rule"
    if shown and not placed:
        return [f"This sample is too large to hold as points. Press {key('n')}, and lower N."]
    if not (placed and shown):
        return [f"Your {kind} gets {PENDING}"]
    errors = inked(Ink.WARN if placed.errors else Ink.STRONG, whole(placed.errors))
    score = f"Your {kind} gets {errors} of {counted(shown.sample.n, 'point')} wrong"
    promise = _promise(scene, placed)
    if placed.true is None or shown.true is None:
        hidden = f"Its {TRUE} (errors on new points) is hidden. {_ceiling(scene, placed)}"
        return [f"{score}.", hidden, *false_assumptions(promise)]
    rival = f"{learner(scene)}'s is {amount(scene, shown.true, Ink.TRUE)}"
    risks = f"The {TRUE} of your {kind} is {amount(scene, placed.true, Ink.TRUE)}; {rival}."
    return [risks, _verdict(scene, placed, placed.true, kind), *false_assumptions(promise)]


def _verdict(scene: Scene, placed: PlacedScore, true: float, kind: str) -> str:
    promise, bound = _promise(scene, placed), amount(scene, placed.bound, Ink.BOUND)
    name = bound_word(promise)
    if placed.bound >= 1:
        start = f"The {name}{'' if placed.in_class else f' for every {kind}'} says nothing"
        return fitting(f"{start} at this N: it is 100% or more.", f"{start}: it is 100% or more.")
    if exceeds(true - placed.bound, 0):
        return f"The {name} said at most {bound}, and was {inked(Ink.WARN, 'wrong')}."
    if not promise.valid:
        return f"The {name} said at most {bound}, and happened to be right."
    covered = "every rule of H" if placed.in_class else f"every {kind}"
    return f"The {name} promised at most {bound}: it covers {covered}, whoever picks it."


def _ceiling(scene: Scene, placed: PlacedScore) -> str:
    promise = _promise(scene, placed)
    name = bound_word(promise)
    if placed.bound >= 1:
        return f"The {name} says nothing."
    bound = amount(scene, placed.bound, Ink.BOUND)
    return f"Theory's {name}: at most {bound}." if promise.valid else f"The {name} is {bound}."


def hint(scene: Scene) -> str:
    if scene.results.truth:
        return f"Press {key('r')} to try a new sample, or {key('2')} to see your rule's gap."
    return f"Use the arrows or the mouse to make fewer errors, then press {key('t')} to reveal."
