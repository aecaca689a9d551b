"""Rademacher complexity, to be seen: the sample relabelled by coins, and how well the learner still fits it."""

from msgspec.structs import replace

from tui_erm.core.theory.risk_bounds import RISK_BOUNDS
from tui_erm.ui.charts.canvas import Canvas
from tui_erm.ui.charts.inks import Ink
from tui_erm.ui.charts.text import inked
from tui_erm.ui.state.scene import Scene
from tui_erm.ui.views.names import learner
from tui_erm.ui.views.pictures import Subject, draw_picture
from tui_erm.ui.views.words import amount, fitting, share


def subject(scene: Scene) -> Subject:
    fit, hypotheses = scene.results.coins, scene.experiment.hypotheses
    empty = replace(
        Subject.of(scene), title="Labelled by coins", by_coins=True, sample=None, rule=None, law=None, cell_edges=None
    )
    if not fit:
        return empty
    return replace(
        empty, sample=fit.sample, rule=fit.predictor, cell_edges=hypotheses.cell_edges if hypotheses else None
    )


def draw(canvas: Canvas, scene: Scene) -> None:
    draw_picture(canvas, scene, subject(scene))


def sentences(scene: Scene) -> list[str]:
    experiment, fit, standings = scene.experiment, scene.results.coins, scene.results.bounds
    errors = amount(scene, fit.empirical if fit else None, Ink.EMPIRICAL)
    is_bound = experiment.allows(RISK_BOUNDS["rademacher"])
    who = learner(scene) if is_bound else "the learner"
    first = f"On coin labels, {who} errs on {errors} of this sample; guessing, 50%."
    if not is_bound:
        return [first, f"That gives no bound, since {_why_no_bound(scene)}."]
    complexity = inked(Ink.BOUND, share(standings.complexity if standings else None))
    return [
        first,
        fitting(
            f"Twice that lead averages {complexity}: H's Rademacher complexity, which the bound adds.",
            f"Twice that lead averages {complexity}: H's Rademacher complexity. The bound adds it.",
        ),
    ]


def _why_no_bound(scene: Scene) -> str:
    if scene.settings.select:
        return "this learner picks its class by the labels"
    return f"{'training' if scene.experiment.learner.trains else 'this learner'} may miss the best fit"
